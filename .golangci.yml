version: "2"

run:
  tests: true

linters:
  default: standard
  # No misspell: it takes Turkish words for mistakes.
  enable:
    - bodyclose
    - depguard
    - errorlint
    - nilerr
    - unconvert
  settings:
    depguard:
      rules:
        doors:
          files: ["**/starter/*.go", "**/internal/web/*.go", "**/internal/api/*.go", "!$test"]
          deny:
            - pkg: medya/internal/store
              desc: a door calls internal/service, which holds the rules
            - pkg: github.com/ClickHouse
              desc: a door calls internal/service, which holds the rules
            - pkg: medya/internal/temporal
              desc: a door calls internal/service, which holds the rules
            - pkg: go.temporal.io
              desc: a door calls internal/service, which holds the rules
        model:
          files: ["**/internal/model/**"]
          list-mode: strict
          allow: [$gostd, golang.org/x, medya/internal/model, medya/internal/words]
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
