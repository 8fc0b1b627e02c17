//go:build !js && ebitenginevmguest

package screen

import "pinwheel/internal/rawinput"

// Clipboard is nil: a test must not overwrite the real one.
func Clipboard() rawinput.Clipboard { return nil }
