// Package webinput turns a browser's keyboard events into the input of each tick.
//
// A page may be slow, so that many events share a tick. They are queued, and given out in their
// order: keys that follow a click or a shortcut wait until it has had time to open its field.
package webinput

import (
	"slices"
	"strings"
	"unicode/utf8"

	"pinwheel/internal/rawinput"
)

// settleTicks is the longest that the editor takes to open a field after a click or a key.
const settleTicks = 3

// A KeyEvent is a DOM KeyboardEvent.
type KeyEvent struct {
	Code   string // the key's place, such as "KeyZ"
	Key    string // what it means in the user's layout, such as "y" or "ArrowLeft"
	Mods   rawinput.Mods
	Meta   bool // Cmd, or the Windows key
	Repeat bool
}

// A Keyboard is given events as they come, and is read once in each tick.
type Keyboard struct {
	Mac bool

	queue     []step
	tick      int
	readyAt   int // the tick at which the queue moves again
	mods      rawinput.Mods
	tickMods  rawinput.Mods // all that were held since the last tick
	held      []heldKey
	composing string
}

type heldKey struct {
	code string
	name rawinput.Key
}

// A step applies one event to a tick's input.
type step func(in *rawinput.Snapshot, inField bool)

// Down takes a keydown event.
func (k *Keyboard) Down(e KeyEvent) {
	k.setMods(e.Mods, e.Meta)
	press, text := pressOf(e, k.mods), k.textOf(e)
	// Repeats that outran the ticks would go on after the key is up.
	if press.Key == "" && text == "" || e.Repeat && len(k.queue) > 0 {
		return
	}
	k.queue = append(k.queue, func(in *rawinput.Snapshot, inField bool) {
		if inField && text != "" {
			in.Text += text
			return
		}
		if press.Key == "" {
			return
		}
		in.Keys = append(in.Keys, press)
		k.readyAt = k.tick + settleTicks
		if e.Repeat {
			k.readyAt = k.tick + 1
		} else if !e.Meta { // macOS sends no keyup while Cmd is down.
			k.held = append(k.held, heldKey{e.Code, press.Key})
		}
	})
}

// Up takes a keyup event.
func (k *Keyboard) Up(e KeyEvent) {
	k.setMods(e.Mods, e.Meta)
	k.release(func(key heldKey) bool { return key.code == e.Code || e.Key == "Meta" })
}

// Blur lets go of every key, since a page that has lost the focus is not told when they come up.
func (k *Keyboard) Blur() {
	k.mods = 0
	k.release(func(heldKey) bool { return true })
}

func (k *Keyboard) release(which func(heldKey) bool) {
	k.queue = append(k.queue, func(*rawinput.Snapshot, bool) { k.held = slices.DeleteFunc(k.held, which) })
}

// Click takes the press or the release of a mouse button, with the modifiers that were held for it.
func (k *Keyboard) Click(mods rawinput.Mods, meta bool) {
	k.setMods(mods, meta)
	settled := k.tick + 1 + settleTicks
	k.queue = append(k.queue, func(*rawinput.Snapshot, bool) { k.readyAt = max(k.readyAt, settled) })
}

// Compose takes an input method's unfinished text.
func (k *Keyboard) Compose(text string) {
	k.queue = append(k.queue, func(*rawinput.Snapshot, bool) { k.composing = text })
}

// Insert takes text that came from no one key, such as an input method's result.
func (k *Keyboard) Insert(text string) {
	k.queue = append(k.queue, func(in *rawinput.Snapshot, inField bool) {
		k.composing = ""
		if inField {
			in.Text += text
		}
	})
}

// Read fills in a tick's keys and text. While a text field is open, the characters typed are the field's.
func (k *Keyboard) Read(in *rawinput.Snapshot, inField bool) {
	k.tick++
	for len(k.queue) > 0 && k.tick >= k.readyAt {
		next := k.queue[0]
		k.queue = k.queue[1:]
		next(in, inField)
	}
	for _, key := range k.held {
		in.Held = append(in.Held, key.name)
	}
	in.Mac, in.Mods, in.Composing = k.Mac, k.tickMods, k.composing
	k.tickMods = k.mods
}

func (k *Keyboard) setMods(mods rawinput.Mods, meta bool) {
	k.mods = mods
	if k.Mac && meta {
		k.mods |= rawinput.Ctrl
	}
	k.tickMods |= k.mods
}

// textOf is the character that a key types, or "". On a Mac, Option is one of the ways to reach a character.
func (k *Keyboard) textOf(e KeyEvent) string {
	isCommand := e.Meta || e.Mods&rawinput.Ctrl != 0 || e.Mods&rawinput.Alt != 0 && !k.Mac
	if isCommand || utf8.RuneCountInString(e.Key) != 1 {
		return ""
	}
	return e.Key
}

// pressOf names a key by its character if a US keyboard has that, so that Ctrl+Z is where Z is
// printed, and otherwise by its place. A modifier has no name.
func pressOf(e KeyEvent, mods rawinput.Mods) rawinput.KeyPress {
	press := rawinput.KeyPress{Mods: mods, Repeat: e.Repeat}
	switch printed := rawinput.KeyPrinted(e.Key); {
	case len(e.Key) == 1 && strings.Contains(",.?<>", e.Key) && mods&^rawinput.Shift == 0:
		press = rawinput.ParseChord(e.Key)
		press.Repeat = e.Repeat
	case e.Key == " ":
		press.Key = "Space"
	case printed != "":
		press.Key = printed
	case slices.Contains([]string{"Shift", "Control", "Alt", "AltGraph", "Meta"}, e.Key):
	case len(e.Key) > 1 && e.Key[0] < utf8.RuneSelf && e.Key != "Dead":
		press.Key = rawinput.Key(strings.TrimPrefix(e.Key, "Arrow"))
	default:
		press.Key = nameOfPlace(e.Code)
	}
	return press
}

func nameOfPlace(code string) rawinput.Key {
	places := []string{"Slash", "Backslash", "Minus", "Equal", "Comma", "Period", "Semicolon", "Quote", "BracketLeft", "BracketRight", "Backquote"}
	if i := slices.Index(places, code); i >= 0 {
		return rawinput.Key(rawinput.Punctuation[i : i+1])
	}
	return rawinput.Key(strings.TrimPrefix(strings.TrimPrefix(code, "Key"), "Digit"))
}
