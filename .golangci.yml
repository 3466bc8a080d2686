version: "2"
run:
  tests: true
  timeout: 10m
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - forbidigo
    - gochecknoinits
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print.*|os\.Exit|os\.Stdout|os\.Stderr|print|println)$
          msg: only cmd/ecsc prints or exits
  exclusions:
    rules:
      - path: ^cmd/ecsc/main\.go$
        linters: [forbidigo]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
