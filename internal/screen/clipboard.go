//go:build !js && !ebitenginevmguest

package screen

import (
	"github.com/atotto/clipboard"

	"pinwheel/internal/rawinput"
)

// Clipboard is the system's clipboard.
func Clipboard() rawinput.Clipboard { return systemClipboard{} }

type systemClipboard struct{}

func (systemClipboard) Read() (string, error)   { return clipboard.ReadAll() }
func (systemClipboard) Write(text string) error { return clipboard.WriteAll(text) }
