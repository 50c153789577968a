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
    - lll
    - nilerr
    - unconvert
  settings:
    lll:
      line-length: 160
    depguard:
      rules:
        doors:
          files: ["**/starter/*.go", "**/internal/web/*.go", "**/internal/api/*.go", "**/internal/assistant/*.go", "!$test"]
          deny:
            - pkg: medya/internal/db
              desc: a door calls a subject, which holds the SQL
            - pkg: github.com/ClickHouse
              desc: a door calls a subject, which holds the SQL
            - pkg: medya/internal/temporal
              desc: a door calls a subject, which starts the workflows
            - pkg: go.temporal.io
              desc: a door calls a subject, which starts the workflows
        db:
          files: ["**/internal/db/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, golang.org/x, github.com/ClickHouse, medya/schema, medya/internal/model]
        feed:
          files: ["**/internal/feed/**"]
          deny:
            - pkg: medya/internal/crawl
              desc: reading a feed does not depend on fetching it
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
