version: "2"
run:
  relative-path-mode: gomod
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - intrange
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      # Messages to a terminal have nowhere to report their own failure.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    revive:
      rules:
        - name: package-comments
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,testing.TB" }]
        - name: error-strings
        - name: indent-error-flow
        - name: receiver-naming
        - name: var-naming
    # Imports run one way: main → internal/cli → handlers → templates → games.
    depguard:
      rules:
        games:
          files: ["**/games/**", "!$test"]
          deny:
            - { pkg: github.com/cellar-games/cellar/handlers, desc: rules know nothing of the site }
            - { pkg: github.com/cellar-games/cellar/templates, desc: rules know nothing of the site }
            - { pkg: github.com/cellar-games/cellar/static, desc: rules know nothing of the site }
            - { pkg: github.com/cellar-games/cellar/internal, desc: rules know nothing of the site }
            - { pkg: net/http, desc: rules know nothing of HTTP }
            - { pkg: html, desc: markup lives in templates }
            - { pkg: database/sql, desc: rules know nothing of storage }
            - { pkg: crypto/rand, desc: randomness arrives as an argument }
        templates:
          files: ["**/templates/**", "**/static/**"]
          deny:
            - { pkg: github.com/cellar-games/cellar/handlers, desc: handlers import templates }
            - { pkg: github.com/cellar-games/cellar/internal, desc: templates take typed views }
        handlers:
          files: ["**/handlers/**"]
          deny:
            - { pkg: github.com/cellar-games/cellar/internal/cli, desc: the command line imports handlers }
        store:
          files: ["**/internal/store/**", "**/internal/work/**"]
          deny:
            - { pkg: github.com/cellar-games/cellar/handlers, desc: handlers import the store }
            - { pkg: github.com/cellar-games/cellar/templates, desc: the store draws nothing }
        echo:
          files: ["$all", "!**/handlers/**"]
          deny:
            - { pkg: github.com/labstack/echo, desc: Echo stays inside handlers }
  exclusions:
    rules:
      - { linters: [errcheck], text: "Error return value of .*\\.Close. is not checked", source: "^\\s*defer " }
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
