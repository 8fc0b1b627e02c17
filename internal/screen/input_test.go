package screen

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/rawinput"
)

func TestQuickClicksAreNotLost(t *testing.T) {
	// A tick is "." for up, "h" for held, "P" for pressed and held, or "p" for pressed and let go.
	for ticks, want := range map[string]string{"Ph..": "dU", "p..": "dU", "PPh.": "dUdU", "Pp..": "dUdU", "pp.": "dUdU", "hh.": ""} {
		var b button
		got := ""
		for _, tick := range ticks {
			state := b.next(tick == 'h' || tick == 'P', tick == 'P' || tick == 'p')
			if state.Pressed {
				got += "d"
			}
			if state.Released {
				got += "U"
			}
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", ticks, got, want)
		}
	}
}

func TestKeyNames(t *testing.T) {
	for key, want := range map[ebiten.Key]rawinput.Key{
		ebiten.KeyZ: "Z", ebiten.KeyDigit1: "1", ebiten.KeyArrowLeft: "Left", ebiten.KeySlash: "/", ebiten.KeyBackquote: "`",
		ebiten.KeyNumpadEnter: "Enter", ebiten.KeyF9: "F9", ebiten.KeyShiftLeft: "",
	} {
		if got := KeyName(key); got != want {
			t.Errorf("%v is named %q, want %q", key, got, want)
		}
	}
}

func TestShortcutsGoByTheCharacter(t *testing.T) {
	type layout map[ebiten.Key]string
	dvorak := layout{ebiten.KeyQ: "'", ebiten.KeyW: ",", ebiten.KeyX: "q", ebiten.KeyBracketLeft: "/"}
	azerty := layout{ebiten.KeyDigit6: "-", ebiten.KeyM: ",", ebiten.KeyComma: ";", ebiten.KeyMinus: ")", ebiten.KeyDigit0: "à"}
	german, russian := layout{ebiten.KeyBracketRight: "+", ebiten.KeyMinus: "ß"}, layout{ebiten.KeyZ: "я"}
	for _, c := range []struct {
		layout      layout
		held        rawinput.Mods
		key         ebiten.Key
		typed, want string
	}{
		{dvorak, rawinput.Ctrl, ebiten.KeyQ, "", "Ctrl+'"},
		{dvorak, rawinput.Ctrl, ebiten.KeyX, "", "Ctrl+Q"},
		{dvorak, 0, ebiten.KeyW, ",", ","},
		{dvorak, rawinput.Shift, ebiten.KeyBracketLeft, "?", "?"},
		{azerty, rawinput.Ctrl, ebiten.KeyDigit6, "", "Ctrl+-"},
		{azerty, rawinput.Ctrl, ebiten.KeyMinus, "", "Ctrl+"},
		{azerty, rawinput.Ctrl, ebiten.KeyDigit0, "", "Ctrl+0"},
		{azerty, rawinput.Shift, ebiten.KeyM, "?", "?"},
		{azerty, rawinput.Shift, ebiten.KeyComma, ".", "."},
		{azerty, 0, ebiten.KeyIntlBackslash, "<", "<"},
		{german, rawinput.Ctrl, ebiten.KeyBracketRight, "", "Ctrl+="},
		{german, rawinput.Shift, ebiten.KeyMinus, "?", "?"},
		{russian, rawinput.Ctrl, ebiten.KeyZ, "", "Ctrl+Z"},
		{nil, rawinput.Shift, ebiten.KeySlash, "", "?"},
	} {
		got := meaningOf(c.key, c.typed, func(key ebiten.Key) string { return c.layout[key] }).press(c.held, false)
		if got != rawinput.ParseChord(c.want) {
			t.Errorf("%v in %v gave %v, want %s", c.key, c.layout, got, c.want)
		}
	}
}
