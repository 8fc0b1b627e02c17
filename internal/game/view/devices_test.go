package view

import (
	"testing"

	"pinwheel/internal/game/input"
	"pinwheel/internal/geom"
)

// A fakePad holds its buttons 0, 9 and 12, and pushes its second axis up.
type fakePad struct{ isStandard bool }

func (p fakePad) standard() bool                      { return p.isStandard }
func (fakePad) button(n int) (down, justPressed bool) { return n == 0 || n == 9 || n == 12, n == 0 }
func (fakePad) axis(n int) float64                    { return float64(-n) }

func TestAGamepadWorksWithOrWithoutAStandardLayout(t *testing.T) {
	for standard, down := range map[bool]input.Keys{true: input.Of("PadA", "PadStart", "PadUp"), false: input.Of("PadA", "PadStart")} {
		var got input.State
		NewDevices().readPad(fakePad{standard}, &got)
		if want := (input.State{Down: down, Tapped: input.Of("PadA"), Stick: geom.V(0, -1)}); got != want {
			t.Errorf("with standard %t: got %v, want %v", standard, got, want)
		}
	}
}
