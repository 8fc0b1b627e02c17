package input

import "testing"

func TestPressesAndReleases(t *testing.T) {
	a, none := Of("A"), Keys{}
	for name, c := range map[string]struct{ before, down, tapped, pressed, released Keys }{
		"press":              {none, a, a, a, none},
		"hold":               {a, a, none, none, none},
		"release":            {a, none, none, none, a},
		"press, release":     {none, none, a, a, a},
		"release, press":     {a, a, a, a, a},
		"release, tap again": {a, none, a, a, a},
	} {
		last, now := State{Down: c.before}, State{Down: c.down, Tapped: c.tapped}
		if now.Pressed(last) != c.pressed || now.Released(last) != c.released {
			t.Errorf("%s: pressed %t, released %t", name, now.Pressed(last).Any(), now.Released(last).Any())
		}
	}
}
