package editor

import (
	"fmt"

	"pinwheel/editor/internal/ui"
)

// The smallest window that the editor can be used in.
const minWindowWidth, minWindowHeight = 900, 450

// windowTooSmall is for pages only, whose size is often chosen by a phone or by the site that frames them.
func (e *editor) windowTooSmall() bool {
	in := e.u.Input()
	return in.InPage && !e.allowSmallWindow && (in.Size.X < minWindowWidth || in.Size.Y < minWindowHeight)
}

// drawTooSmall draws the game, and over it why there is no editor.
func (e *editor) drawTooSmall() {
	e.drawClosed()
	if e.dialog != nil {
		return
	}
	size, title := e.u.Input().Size, "Too narrow for the editor"
	if size.X >= minWindowWidth {
		title = "Too short for the editor"
	}
	text := fmt.Sprintf("The editor needs a window of %d by %d, and this one is %.0f by %.0f. Enlarge it, go fullscreen, or zoom the page out.", minWindowWidth, minWindowHeight, size.X, size.Y)
	switch e.u.Dialog("small", ui.Dialog{Title: title, Text: text, Buttons: []string{"Fullscreen", "Open anyway", "Play"}}) {
	case 0:
		e.player.ToggleFullscreen()
	case 1:
		e.allowSmallWindow = true
	case 2:
		e.toggle()
	}
}
