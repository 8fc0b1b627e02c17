//go:build js || ebitenginevmguest

package screen

import "pinwheel/internal/editor/ui"

// Clipboard is nil: a browser gives none, and a test must leave its user's alone.
func Clipboard() ui.Clipboard { return nil }
