// Package input is one frame of a player's keys, gamepad and mouse, as plain
// data that can be recorded and replayed.
package input

import (
	"math/bits"
	"strings"

	"pinwheel/internal/geom"
)

// Keyboard keys have Ebitengine's names, and gamepad buttons those of the standard layout.
// TouchScreen is down for as long as the player is using one, so that a recording has that too.
const names = `A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Alt AltLeft AltRight ArrowDown ArrowLeft ArrowRight ArrowUp
Backquote Backslash Backspace BracketLeft BracketRight CapsLock Comma ContextMenu Control ControlLeft ControlRight
Delete Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 End Enter Equal Escape F1 F2 F3 F4 F5 F6
F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 Home Insert IntlBackslash Meta MetaLeft MetaRight
Minus NumLock Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd NumpadDecimal
NumpadDivide NumpadEnter NumpadEqual NumpadMultiply NumpadSubtract PageDown PageUp Pause Period PrintScreen Quote
ScrollLock Semicolon Shift ShiftLeft ShiftRight Slash Space Tab
PadA PadB PadX PadY PadL1 PadR1 PadL2 PadR2 PadBack PadStart PadL3 PadR3 PadUp PadDown PadLeft PadRight
MouseLeft MouseRight TouchScreen`

// MaxKeys is the capacity of a set of keys. It leaves room for more names.
const MaxKeys = 192

// A Key is a key or a button, as its index in Names.
type Key uint8

// Names lists every key.
func Names() []string { return strings.Fields(names) }

// Parse finds a key by name, in any letter case. "1" and "Left" stand for
// Digit1 and ArrowLeft.
func Parse(name string) (Key, bool) {
	name = strings.TrimSpace(name)
	for _, prefix := range []string{"", "Digit", "Arrow"} {
		wanted, key := prefix+name, Key(0)
		for known := range strings.FieldsSeq(names) {
			if strings.EqualFold(known, wanted) {
				return key, true
			}
			key++
		}
	}
	return 0, false
}

func (k Key) String() string { return Names()[k] }

// Keys is a set of keys.
type Keys [MaxKeys / 64]uint64

// Of returns the set of the keys with these names. It leaves out unknown ones.
func Of(names ...string) (keys Keys) {
	for _, name := range names {
		if k, ok := Parse(name); ok {
			keys.Set(k, true)
		}
	}
	return keys
}

// Set adds a key to the set, or removes it.
func (s *Keys) Set(k Key, in bool) {
	if in {
		s[k/64] |= 1 << (k % 64)
	} else {
		s[k/64] &^= 1 << (k % 64)
	}
}

// Has reports whether a key is in the set.
func (s Keys) Has(k Key) bool { return s[k/64]>>(k%64)&1 != 0 }

// Any reports whether the set is not empty.
func (s Keys) Any() bool { return s != Keys{} }

// Or returns the union of two sets.
func (s Keys) Or(o Keys) Keys { return Keys{s[0] | o[0], s[1] | o[1], s[2] | o[2]} }

// And returns the keys that are in both sets.
func (s Keys) And(o Keys) Keys { return s.Without(s.Without(o)) }

// Without returns the keys that are in s and not in o.
func (s Keys) Without(o Keys) Keys { return Keys{s[0] &^ o[0], s[1] &^ o[1], s[2] &^ o[2]} }

// Intersects reports whether two sets have a key in common.
func (s Keys) Intersects(o Keys) bool { return s.Without(o) != s }

// All yields the keys in the set.
func (s Keys) All(yield func(Key) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(Key(i*64 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

// State is the input of one frame.
type State struct {
	Down   Keys
	Tapped Keys      // pressed in this frame, even if already released again
	Stick  geom.Vec2 // the gamepad's left stick, each component in -1..1
	Mouse  geom.Vec2 // in the view's pixels
}

// Valid reports whether devices could give this input.
func (s State) Valid() bool {
	for k := range s.Down.Or(s.Tapped).All {
		if int(k) >= keyCount() {
			return false
		}
	}
	return s.Stick.Finite() && s.Mouse.Finite()
}

func keyCount() int { return strings.Count(names, " ") + strings.Count(names, "\n") + 1 }

// ClampAxes limits each component of a stick's position to the range -1 to 1.
func ClampAxes(v geom.Vec2) geom.Vec2 { return geom.Around(geom.Vec2{}, geom.V(1, 1)).Clamp(v) }

// Pressed returns the keys that went down since the last frame.
func (s State) Pressed(last State) Keys { return s.Down.Without(last.Down).Or(s.Tapped) }

// Released returns the keys that came up since the last frame. A key that was
// already down and is tapped must have come up first, even if it is down again.
func (s State) Released(last State) Keys {
	stillHeld := last.Down.Without(s.Tapped).Without(last.Down.Without(s.Down))
	newlyHeld := s.Down.Without(last.Down)
	return last.Down.Or(s.Tapped).Without(stillHeld).Without(newlyHeld)
}
