version: "2"
linters:
  default: standard
  enable: [depguard, gochecknoinits, errorlint, misspell, unconvert, unparam, nilerr, bodyclose, copyloopvar]
  settings:
    # Imports run one way: main, tools, editor, game, behavior.
    depguard:
      rules:
        behavior:
          files: ["**/behavior/**", "**/internal/source/**", "**/internal/geom/**", "!**/examples/**"]
          deny:
            - { pkg: pinwheel/internal/game, desc: behavior knows no world }
            - { pkg: pinwheel/editor, desc: behavior knows no editor }
            - { pkg: pinwheel/tools, desc: behavior knows no command line }
            - { pkg: github.com/hajimehoshi/ebiten, desc: behavior knows no Ebitengine }
        game:
          files: ["**/internal/game/**"]
          deny:
            - { pkg: pinwheel/editor, desc: the game knows no editor }
            - { pkg: pinwheel/tools, desc: the game knows no command line }
        editor:
          files: ["**/editor/**"]
          deny:
            - { pkg: pinwheel/tools, desc: the editor knows no command line }
        headless:
          files: ["**/internal/game/**", "**/editor/**", "**/internal/draw/**", "**/internal/typeset/**", "**/internal/rawinput/**", "!**/internal/game/view/**", "!**/testdata/**"]
          deny:
            - { pkg: github.com/hajimehoshi/ebiten, desc: only game/view and screen touch the window }
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  allow-parallel-runners: true
