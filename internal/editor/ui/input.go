package ui

import "strings"

// Input is what the user did during one tick.
type Input struct {
	Tick  int     // the only clock: 60 a second
	Size  Vec2    // of the window
	Scale float64 // device pixels in a unit; 0 means 1
	Mac   bool    // Ctrl stands for Cmd, and is shown so

	Mouse   Vec2
	Buttons [3]ButtonState // by Button
	Wheel   Vec2           // in notches; Y is positive away from the user

	Mods      Mods
	Held      []Key
	Keys      []KeyPress
	Text      string // committed this tick, before Keys
	Composing string // the input method's unfinished text
}

// Button is a mouse button.
type Button int

const (
	MouseLeft Button = iota
	MouseRight
	MouseMiddle
)

// ButtonState has both Pressed and Released after a click shorter than a tick.
type ButtonState struct{ Down, Pressed, Released bool }

// Mods is a set of modifier keys.
type Mods uint8

const (
	Ctrl Mods = 1 << iota
	Shift
	Alt
)

// Key is a key's name: "A" to "Z", "0" to "9", "F1" to "F12", an unshifted mark such as "/", or one of
// Enter, Escape, Tab, Space, Backspace, Delete, Insert, Left, Right, Up, Down, Home, End, PageUp, PageDown.
type Key string

// KeyPress is a key going down, or repeating while held.
type KeyPress struct {
	Key    Key
	Mods   Mods
	Repeat bool
}

// ParseChord reads a chord such as "Ctrl+Shift+Z" or "F2". "?" is "Shift+/".
func ParseChord(chord string) KeyPress {
	var press KeyPress
	for part := range strings.SplitSeq(chord, "+") {
		switch part {
		case "Ctrl":
			press.Mods |= Ctrl
		case "Shift":
			press.Mods |= Shift
		case "Alt":
			press.Mods |= Alt
		case "?":
			press.Key, press.Mods = "/", press.Mods|Shift
		default:
			press.Key = Key(part)
		}
	}
	return press
}

// ChordLabel is a chord as this platform writes it.
func (u *UI) ChordLabel(chord string) string {
	if u.in.Mac {
		return strings.Replace(strings.Replace(chord, "Ctrl", "Cmd", 1), "Alt", "Option", 1)
	}
	return chord
}

// Shortcut reports whether the chord was pressed, and takes the press so that only one caller sees it.
func (u *UI) Shortcut(chord string) bool { return !u.KeyboardBusy() && u.take(chord, false) }

// Repeating is [UI.Shortcut] for a chord that also acts while held, such as undo or an arrow.
func (u *UI) Repeating(chord string) bool { return !u.KeyboardBusy() && u.take(chord, true) }

// KeyDown reports whether a key is held.
func (u *UI) KeyDown(key Key) bool {
	for _, held := range u.in.Held {
		if held == key {
			return !u.KeyboardBusy()
		}
	}
	return false
}

// KeyboardBusy reports whether a field, a popup or a dialog has this frame's keys. The game must not get them.
func (u *UI) KeyboardBusy() bool { return u.keyboardBusy }

func (u *UI) take(chord string, repeats bool) bool {
	if len(u.keys) == 0 {
		return false
	}
	want := ParseChord(chord)
	for i, press := range u.keys {
		if press.Key == want.Key && press.Mods == want.Mods && (repeats || !press.Repeat) {
			u.keys = append(u.keys[:i], u.keys[i+1:]...)
			return true
		}
	}
	return false
}

// Clipboard is the system's clipboard.
type Clipboard interface {
	Read() (string, error)
	Write(text string) error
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
