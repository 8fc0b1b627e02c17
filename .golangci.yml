version: "2"
linters:
  default: standard
  enable: [depguard, forbidigo, gochecknoinits, errorlint, misspell, unconvert, unparam, nilerr, bodyclose, copyloopvar]
  settings:
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^(os\.(Root\.)?(WriteFile|Rename|Remove|RemoveAll|Create|OpenFile|Truncate|CopyFS)|atomic\.(WriteFile|ReplaceFile))$
          msg: change a user's files through internal/safefile
    # Imports run one way: main, tools, editor, player, game, behavior.
    depguard:
      rules:
        behavior:
          files: ["**/behavior/**", "**/internal/source/**", "**/internal/geom/**", "**/internal/fmath/**", "!**/examples/**"]
          deny:
            - { pkg: pinwheel/internal/game, desc: behaviors must not depend on the game }
            - { pkg: github.com/hajimehoshi/ebiten, desc: behaviors must not depend on Ebitengine }
        engine:
          files: ["${base-path}/internal/**", "${base-path}/behavior/**", "${base-path}/game/**"]
          deny:
            - { pkg: pinwheel/editor, desc: the player and the engine must run without the editor }
            - { pkg: pinwheel/tools, desc: the player and the engine must run without the command line }
        game:
          files: ["**/internal/game/**"]
          deny:
            - { pkg: pinwheel/internal/player, desc: the game must run without the player }
        editor:
          files: ["${base-path}/editor/**"]
          deny:
            - { pkg: pinwheel/tools, desc: the editor must not depend on the command line }
        headless:
          files:
            - "$all"
            - "!**/internal/game/view/**"
            - "!**/internal/glyphs/**"
            - "!**/internal/gpu/**"
            - "!**/internal/player/window/**"
            - "!**/internal/screen/**"
            - "!**/internal/wintest/host/**"
            - "!**/testdata/**"
            - "!**/examples/**"
          deny:
            - { pkg: github.com/hajimehoshi/ebiten, desc: this package must be testable with no display }
  exclusions:
    presets: [std-error-handling]
    rules:
      # Tests and the project's own generators touch no user's files.
      - linters: [forbidigo]
        path: _test\.go$|testdata/|^internal/(safefile|wintest|browsertest)/|^tools/(art|bench|docs|gif)/
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  allow-parallel-runners: true
