package editor

import (
	"sync"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

// A reportingClipboard tells the user the first time that the system's clipboard refuses a copy.
type reportingClipboard struct {
	rawinput.Clipboard
	u    *ui.UI
	once sync.Once
}

// newUI makes the editor's UI. The clipboard may be nil.
func newUI(clipboard rawinput.Clipboard) *ui.UI {
	if clipboard == nil {
		return ui.New(nil)
	}
	c := &reportingClipboard{Clipboard: clipboard}
	c.u = ui.New(c)
	return c.u
}

func (c *reportingClipboard) Write(text string) error {
	err := c.Clipboard.Write(text)
	if err != nil {
		c.once.Do(func() { c.u.Toast("What you copy can be pasted only in this window: "+err.Error()+".", theme.Warning) })
	}
	return err
}
