version: "2"

run:
  tests: true

linters:
  default: standard
  # No misspell: it takes Turkish words for mistakes.
  enable:
    - bodyclose
    - errorlint
    - nilerr
    - unconvert
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
