package view

import (
	"testing"

	"pinwheel/internal/game/input"
	"pinwheel/internal/geom"
)

func TestFingersHoldActionsAndOneIsTheMouse(t *testing.T) {
	actionAt := func(p geom.Vec2) input.Keys { return input.Of(map[float64]string{1: "PadLeft", 2: "Z"}[p.X]) }
	touches, click, enter := NewTouches(), input.Of("MouseLeft"), input.Of("Enter")
	touching := func(keys ...string) input.Keys { return input.Of(append(keys, "TouchScreen")...) }
	for _, step := range []struct {
		name          string
		fingers       []finger
		devices, want input.State
	}{
		{name: "nothing yet"},
		{"two buttons", []finger{{1, geom.V(1, 0), true}, {2, geom.V(2, 0), true}}, input.State{}, input.State{Down: touching("PadLeft", "Z"), Tapped: input.Of("PadLeft", "Z")}},
		{"one slides off, and another points", []finger{{1, geom.V(7, 0), false}, {3, geom.V(9, 0), true}}, input.State{}, input.State{Down: touching("MouseLeft"), Tapped: click, Mouse: geom.V(9, 0)}},
		{"the pointer's id is reused on a button", []finger{{3, geom.V(2, 0), true}}, input.State{}, input.State{Down: touching("Z"), Tapped: input.Of("Z"), Mouse: geom.V(9, 0)}},
		{"all are lifted", nil, input.State{}, input.State{Down: touching(), Mouse: geom.V(9, 0)}},
		{"the mouse moves", nil, input.State{Mouse: geom.V(5, 0)}, input.State{Down: touching(), Mouse: geom.V(5, 0)}},
		{"a key is pressed", nil, input.State{Tapped: enter}, input.State{Tapped: enter}},
	} {
		got := step.devices
		touches.apply(&got, step.fingers, actionAt)
		if got != step.want {
			t.Errorf("%s: got %v, want %v", step.name, got, step.want)
		}
	}
}
