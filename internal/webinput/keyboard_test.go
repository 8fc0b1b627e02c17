package webinput

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/rawinput"
)

func tap(k *Keyboard, events ...KeyEvent) {
	for _, e := range events {
		k.Down(e)
		k.Up(e)
	}
}

func letters(text string) (events []KeyEvent) {
	for _, r := range text {
		events = append(events, KeyEvent{Code: "Key" + strings.ToUpper(string(r)), Key: string(r)})
	}
	return events
}

func read(k *Keyboard, inField bool) (in rawinput.Snapshot) {
	k.Read(&in, inField)
	return in
}

func TestWhatSharesATickKeepsItsOrder(t *testing.T) {
	var k Keyboard
	k.Click(0, false)
	tap(&k, letters("Wait")...)
	tap(&k, KeyEvent{Code: "Tab", Key: "Tab"})
	tap(&k, KeyEvent{Code: "Minus", Key: "-"}, KeyEvent{Code: "Digit3", Key: "3"})
	k.Insert("é")
	tap(&k, KeyEvent{Code: "NumpadEnter", Key: "Enter"})
	var got []string
	for tick := range 20 {
		// The click opens a field as late as it may.
		if in := read(&k, tick >= settleTicks); in.Text != "" || in.Keys != nil {
			got = append(got, fmt.Sprint(in.Text, in.Keys))
		}
	}
	if want := []string{"Wait[{Tab 0 false}]", "-3é[{Enter 0 false}]"}; !slices.Equal(got, want) {
		t.Errorf("the ticks had %q, want %q", got, want)
	}
}

func TestKeysAreNamedAndTypedByTheLayout(t *testing.T) {
	const ctrl, shift, alt = rawinput.Ctrl, rawinput.Shift, rawinput.Alt
	for _, c := range []struct {
		mac         bool
		event       KeyEvent
		chord, text string
	}{
		{false, KeyEvent{Code: "KeyY", Key: "z", Mods: ctrl}, "Ctrl+Z", ""},
		{false, KeyEvent{Code: "KeyZ", Key: "я", Mods: ctrl}, "Ctrl+Z", ""},
		{false, KeyEvent{Code: "KeyZ", Key: "Z", Mods: ctrl | shift}, "Ctrl+Shift+Z", ""},
		{false, KeyEvent{Code: "Minus", Key: "?", Mods: shift}, "?", "?"},
		{false, KeyEvent{Code: "Comma", Key: ".", Mods: shift}, ".", "."},
		{false, KeyEvent{Code: "BracketRight", Key: "+", Mods: ctrl}, "Ctrl+=", ""},
		{false, KeyEvent{Code: "BracketLeft", Key: "{", Mods: shift}, "Shift+[", "{"},
		{false, KeyEvent{Code: "Numpad4", Key: "ArrowLeft", Mods: alt}, "Alt+Left", ""},
		{false, KeyEvent{Code: "Space", Key: " "}, "Space", " "},
		{false, KeyEvent{Code: "KeyW", Key: "w", Mods: alt}, "Alt+W", ""},
		{false, KeyEvent{Code: "KeyZ", Key: "z", Meta: true}, "Z", ""},
		{true, KeyEvent{Code: "KeyZ", Key: "z", Meta: true}, "Ctrl+Z", ""},
		{true, KeyEvent{Code: "KeyW", Key: "∑", Mods: alt}, "Alt+W", "∑"},
		{true, KeyEvent{Code: "KeyN", Key: "Dead", Mods: alt}, "Alt+N", ""},
	} {
		outside, inside := Keyboard{Mac: c.mac}, Keyboard{Mac: c.mac}
		outside.Down(c.event)
		inside.Down(c.event)
		if in := read(&outside, false); !slices.Equal(in.Keys, []rawinput.KeyPress{rawinput.ParseChord(c.chord)}) || in.Text != "" {
			t.Errorf("%+v pressed %v and typed %q, want %s", c.event, in.Keys, in.Text, c.chord)
		}
		if in := read(&inside, true); in.Text != c.text {
			t.Errorf("%+v typed %q in a field, want %q", c.event, in.Text, c.text)
		}
	}
}

func TestNoKeySticks(t *testing.T) {
	left := KeyEvent{Code: "ArrowLeft", Key: "ArrowLeft", Mods: rawinput.Shift}
	for name, end := range map[string]func(*Keyboard){
		"the focus leaves": (*Keyboard).Blur,
		"Cmd hides the keyups": func(k *Keyboard) {
			k.Down(KeyEvent{Code: "KeyZ", Key: "z", Meta: true})
			k.Up(KeyEvent{Code: "MetaLeft", Key: "Meta"})
		},
	} {
		k := &Keyboard{Mac: true}
		k.Down(left)
		if in := read(k, false); !slices.Equal(in.Held, []rawinput.Key{"Left"}) || in.Mods != rawinput.Shift {
			t.Fatalf("the keys held are %v and %v", in.Held, in.Mods)
		}
		end(k)
		for range 2 * settleTicks {
			read(k, false)
		}
		if in := read(k, false); in.Held != nil || in.Mods != 0 {
			t.Errorf("when %s, %v and %v stay down", name, in.Held, in.Mods)
		}
	}
}

func TestRepeatsDoNotPileUp(t *testing.T) {
	var k Keyboard
	for range 50 {
		k.Down(KeyEvent{Code: "Backspace", Key: "Backspace", Repeat: true})
	}
	presses := 0
	for range 100 {
		presses += len(read(&k, true).Keys)
	}
	if presses != 1 {
		t.Errorf("the repeats of one tick made %d presses", presses)
	}
}
