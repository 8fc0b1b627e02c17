package screen

import (
	"errors"
	"syscall/js"

	"pinwheel/internal/dom"
	"pinwheel/internal/rawinput"
)

// Clipboard is the system's clipboard, as far as a page may use it with no permission, in a frame and without HTTPS.
func Clipboard() rawinput.Clipboard {
	c := &pageClipboard{}
	dom.Listen(js.Global(), "paste", func(e js.Value) {
		e.Call("preventDefault")
		c.text = e.Get("clipboardData").Call("getData", "text/plain").String()
	})
	dom.Listen(js.Global(), "copy", func(e js.Value) {
		e.Call("preventDefault")
		e.Get("clipboardData").Call("setData", "text/plain", c.text)
	})
	return c
}

// A pageClipboard holds what was last copied here, or pasted with the browser's shortcut.
type pageClipboard struct{ text string }

func (c *pageClipboard) Read() (string, error) { return c.text, nil }

func (c *pageClipboard) Write(text string) error {
	c.text = text
	if !dom.Document().Call("execCommand", "copy").Bool() {
		return errors.New("the browser refused its clipboard")
	}
	return nil
}
