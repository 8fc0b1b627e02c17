// Package rawinput is a snapshot of the keyboard, the mouse and the window, as plain data. Package
// screen fills it from Ebitengine, and tests fill it by hand.
package rawinput

import (
	"io/fs"
	"strings"

	"pinwheel/internal/geom"
)

// Snapshot is what the user did during one tick.
type Snapshot struct {
	Tick   int       // the only clock: 60 a second
	Size   geom.Vec2 // of the window
	Scale  float64   // device pixels in a unit; 0 means 1
	Mac    bool      // Ctrl stands for Cmd, and is shown so
	InPage bool      // the window is a browser's, which keeps some chords for itself

	Mouse   geom.Vec2
	Buttons [3]ButtonState // by Button
	Wheel   geom.Vec2      // in notches; Y is positive away from the user

	Mods      Mods
	Held      []Key
	Keys      []KeyPress
	Text      string // committed this tick, before Keys
	Composing string // the input method's unfinished text

	Dropped fs.FS // the files and folders that were dropped on the window, or nil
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

// IsFunction reports whether the key is one of F1 to F12.
func (k Key) IsFunction() bool { return len(k) > 1 && k[0] == 'F' }

// Punctuation is the characters of a US keyboard, besides letters and digits, that need no Shift.
const Punctuation = `/\-=,.;'[]` + "`"

// KeyPrinted returns the key that has a character, or "" if no US key has it without Shift.
func KeyPrinted(character string) Key {
	if character == "+" { // Ctrl++ zooms in, as Ctrl+= does.
		return "="
	}
	upper := strings.ToUpper(character)
	if len(character) != 1 || !strings.Contains("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"+Punctuation, upper) {
		return ""
	}
	return Key(upper)
}

// KeyPress is a key going down, or repeating while held.
type KeyPress struct {
	Key    Key
	Mods   Mods
	Repeat bool
}

// ParseChord reads a chord such as "Ctrl+Shift+Z" or "F2". "?", "<" and ">" stand for their keys on a US keyboard, with Shift.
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
		case "<":
			press.Key, press.Mods = ",", press.Mods|Shift
		case ">":
			press.Key, press.Mods = ".", press.Mods|Shift
		default:
			press.Key = Key(part)
		}
	}
	return press
}

// Clipboard is the system's clipboard.
type Clipboard interface {
	Read() (string, error)
	Write(text string) error
}
