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
