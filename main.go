//go:build !pinwheel_player

// Pinwheel is a 2D game sandbox whose logic you edit while you play. With no
// arguments it plays the Platformer sample; F1 opens the editor.
package main

import (
	"embed"

	"pinwheel/internal/templates"
	"pinwheel/tools"
)

//go:embed pinwheel.json scenes assets tests
var sample embed.FS

func main() { tools.Main(tools.Options{Project: templates.Platformer{FS: sample}}) }
