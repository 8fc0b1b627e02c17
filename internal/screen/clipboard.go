//go:build !js && !ebitenginevmguest

package screen

import (
	"errors"

	"github.com/atotto/clipboard"

	"pinwheel/internal/rawinput"
)

// Clipboard is the system's clipboard.
func Clipboard() rawinput.Clipboard { return systemClipboard{} }

type systemClipboard struct{}

func (systemClipboard) Read() (string, error) { return clipboard.ReadAll() }

func (systemClipboard) Write(text string) error {
	if clipboard.Unsupported {
		return errors.New("install xclip, xsel or wl-clipboard, and start again")
	}
	return clipboard.WriteAll(text)
}
