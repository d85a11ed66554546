version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - intrange
    - makezero
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    # The layout of docs/architecture.md. Tests may reach across it to set up their data.
    # A package is matched by prefix, or exactly if it ends in $, and the longer match decides.
    depguard:
      rules:
        cmd:
          list-mode: lax
          files: ["${config-path}/cmd/**", "!$test"]
          deny: [{ pkg: github.com/cgtdb/cgtdb/, desc: cmd does not import tools }]
          allow:
            - github.com/cgtdb/cgtdb/cmd/
            - github.com/cgtdb/cgtdb/nightly
            - github.com/cgtdb/cgtdb/ingest
            - github.com/cgtdb/cgtdb/query
            - github.com/cgtdb/cgtdb/internal/
            - github.com/cgtdb/cgtdb/solver
            - github.com/cgtdb/cgtdb/migrations
            - github.com/cgtdb/cgtdb/docs
        tools:
          list-mode: lax
          files: ["${config-path}/tools/**", "!$test"]
          deny: [{ pkg: github.com/cgtdb/cgtdb/, desc: tools do not import cmd }]
          allow:
            - github.com/cgtdb/cgtdb/tools/
            - github.com/cgtdb/cgtdb/nightly
            - github.com/cgtdb/cgtdb/ingest
            - github.com/cgtdb/cgtdb/query
            - github.com/cgtdb/cgtdb/internal/
            - github.com/cgtdb/cgtdb/solver
            - github.com/cgtdb/cgtdb/migrations
            - github.com/cgtdb/cgtdb/docs
        nightly:
          list-mode: lax
          files: ["${config-path}/nightly/**", "!$test"]
          deny: [{ pkg: github.com/cgtdb/cgtdb/, desc: nightly imports only what lies below it }]
          allow:
            - github.com/cgtdb/cgtdb/nightly
            - github.com/cgtdb/cgtdb/ingest
            - github.com/cgtdb/cgtdb/query
            - github.com/cgtdb/cgtdb/internal/
            - github.com/cgtdb/cgtdb/solver
            - github.com/cgtdb/cgtdb/migrations
            - github.com/cgtdb/cgtdb/docs
        ingest:
          list-mode: lax
          files: ["${config-path}/ingest/**", "!$test"]
          deny: [{ pkg: github.com/cgtdb/cgtdb/, desc: ingest imports only what lies below it and not query }]
          allow:
            - github.com/cgtdb/cgtdb/ingest
            - github.com/cgtdb/cgtdb/internal/
            - github.com/cgtdb/cgtdb/solver
            - github.com/cgtdb/cgtdb/migrations
            - github.com/cgtdb/cgtdb/docs
        query:
          list-mode: lax
          files: ["${config-path}/query/**", "!$test"]
          deny: [{ pkg: github.com/cgtdb/cgtdb/, desc: query imports only what lies below it and not ingest }]
          allow:
            - github.com/cgtdb/cgtdb/query
            - github.com/cgtdb/cgtdb/internal/
            - github.com/cgtdb/cgtdb/solver
            - github.com/cgtdb/cgtdb/migrations
            - github.com/cgtdb/cgtdb/docs
        internal:
          list-mode: lax
          files: ["${config-path}/internal/**", "!$test"]
          deny: [{ pkg: github.com/cgtdb/cgtdb/, desc: internal holds foundations only }]
          allow:
            - github.com/cgtdb/cgtdb/internal/
            - github.com/cgtdb/cgtdb/solver
            - github.com/cgtdb/cgtdb/migrations
            - github.com/cgtdb/cgtdb/docs
        embedded-files:
          list-mode: lax
          files: ["${config-path}/migrations/**", "${config-path}/docs/**", "!$test"]
          deny: [{ pkg: github.com/cgtdb/cgtdb/, desc: these packages only embed files }]
        plain-solver:
          list-mode: lax
          files: ["${config-path}/internal/naive/**", "!$test"]
          deny: [{ pkg: github.com/cgtdb/cgtdb/, desc: the plain solver is a check only while it shares no code }]
          allow:
            - github.com/cgtdb/cgtdb/internal/naive
        baseline:
          list-mode: strict
          files: ["${config-path}/tools/baseline/**", "!$test"]
          allow: [$gostd] # or a faster solver would move the targets with it
        solver:
          list-mode: strict
          # That file asks the kernel for large pages.
          files: ["${config-path}/solver/**", "!$test", "!${config-path}/solver/internal/memo/pages_linux.go"]
          allow: [$gostd, golang.org/x/sync, golang.org/x/text, go.starlark.net, github.com/cgtdb/cgtdb/solver]
          deny:
            - { pkg: database, desc: the solver has no SQL }
            - { pkg: bufio, desc: the solver has no I/O }
            - { pkg: io, desc: the solver has no I/O }
            - { pkg: log, desc: the solver has no I/O }
            - { pkg: net, desc: the solver has no I/O }
            - { pkg: os, desc: the solver has no I/O }
            - { pkg: syscall, desc: the solver has no I/O }
        registry:
          list-mode: lax
          files:
            - $all
            - "!$test"
            - "!${config-path}/solver/**"
            - "!${config-path}/cmd/**"
            - "!${config-path}/tools/**"
            - "!${config-path}/internal/testdb/**"
            - "!${config-path}/internal/scripts/**"
          deny: [{ pkg: github.com/cgtdb/cgtdb/solver/rulesets, desc: take a solver.Registry from the caller }]
        # Any package of solver/ that is not listed here is taken for a ruleset's own.
        rulesets:
          list-mode: lax
          files:
            - $all
            - "!$test"
            - "!${config-path}/solver/**"
            - "!${config-path}/tools/**"
            - "!${config-path}/query/claims/**"
          deny: [{ pkg: github.com/cgtdb/cgtdb/solver/, desc: ask the ruleset through an interface of package solver }]
          allow:
            - github.com/cgtdb/cgtdb/solver/compare$
            - github.com/cgtdb/cgtdb/solver/conway$
            - github.com/cgtdb/cgtdb/solver/form$
            - github.com/cgtdb/cgtdb/solver/input$
            - github.com/cgtdb/cgtdb/solver/picture$
            - github.com/cgtdb/cgtdb/solver/rulesets$
    errcheck:
      exclude-functions:
        - (github.com/jackc/pgx/v5.Tx).Rollback # deferred, and a no-op after Commit
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,*testing.B,testing.TB" }]
        - name: error-return
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
