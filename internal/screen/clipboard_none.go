//go:build js || ebitenginevmguest

package screen

import "pinwheel/internal/rawinput"

// Clipboard is nil: a browser gives none, and a test must leave its user's alone.
func Clipboard() rawinput.Clipboard { return nil }
