package ui

import (
	"strings"

	"pinwheel/internal/rawinput"
)

// ChordLabel is a chord as this platform writes it.
func (u *UI) ChordLabel(chord string) string {
	chord = u.available(chord)
	if u.in.Mac {
		return strings.Replace(strings.Replace(chord, "Ctrl", "Cmd", 1), "Alt", "Option", 1)
	}
	return chord
}

// Shortcut reports whether the chord was pressed, and consumes the press so that only one caller sees it.
func (u *UI) Shortcut(chord string) bool { return u.isFree(chord) && u.consume(chord, false) }

// Repeating is [UI.Shortcut] for a chord that also acts while held, such as undo or an arrow.
func (u *UI) Repeating(chord string) bool { return u.isFree(chord) && u.consume(chord, true) }

// isFree reports whether a chord can be a shortcut now, since no widget would take it as typing.
func (u *UI) isFree(chord string) bool {
	return !u.KeyboardBusy() && (!u.wasTypingCode || isShortcut(rawinput.ParseChord(chord)))
}

// KeyDown reports whether a key is held.
func (u *UI) KeyDown(key rawinput.Key) bool {
	for _, held := range u.in.Held {
		if held == key {
			return !u.KeyboardBusy()
		}
	}
	return false
}

// KeyboardBusy reports whether a field, a popup or a dialog has this frame's keys. The game must not get them.
func (u *UI) KeyboardBusy() bool { return u.keyboardBusy }

func (u *UI) consume(chord string, repeats bool) bool {
	if len(u.keys) == 0 {
		return false
	}
	want := rawinput.ParseChord(u.available(chord))
	for i, press := range u.keys {
		if press.Key == want.Key && press.Mods == want.Mods && (repeats || !press.Repeat) {
			u.keys = append(u.keys[:i], u.keys[i+1:]...)
			return true
		}
	}
	return false
}

// Copy puts text on the clipboard. It can be pasted in this program even if the system refuses it.
func (u *UI) Copy(text string) {
	u.copied = text
	u.copiedOnlyHere = u.clipboard == nil || u.clipboard.Write(text) != nil
}

// Paste is the text on the clipboard.
func (u *UI) Paste() string {
	if u.clipboard != nil && !u.copiedOnlyHere {
		if text, err := u.clipboard.Read(); err == nil {
			return text
		}
	}
	return u.copied
}

// PendingKeys reports whether any key press of this frame is not yet consumed, so
// that a caller with many shortcuts can skip asking about each.
func (u *UI) PendingKeys() bool { return len(u.keys) > 0 }
