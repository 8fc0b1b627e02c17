//go:build pinwheel_player

package typeset

import "golang.org/x/image/font/gofont/gobold"

// builtInFile is always the font of a game's texts, since the others would only make a web game's download larger.
func builtInFile(Font) []byte { return gobold.TTF }
