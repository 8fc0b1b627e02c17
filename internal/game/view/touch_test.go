package view

import (
	"testing"

	"pinwheel/internal/game/input"
	"pinwheel/internal/geom"
)

func TestFingersHoldActionsAndOneIsTheMouse(t *testing.T) {
	actionAt := func(p geom.Vec2) input.Keys { return input.Of(map[float64]string{1: "PadLeft", 2: "Z"}[p.X]) }
	var touches Touches
	for i, step := range []struct {
		fingers []finger
		cursor  float64
		want    input.State
	}{
		{[]finger{{1, geom.V(1, 0), true}, {2, geom.V(2, 0), true}}, 0, input.State{Down: input.Of("PadLeft", "Z")}},
		{[]finger{{1, geom.V(7, 0), false}, {3, geom.V(9, 0), true}}, 0, input.State{Down: input.Of("MouseLeft"), Mouse: geom.V(9, 0)}},
		{nil, 0, input.State{Mouse: geom.V(9, 0)}},
		{nil, 5, input.State{Mouse: geom.V(5, 0)}},
	} {
		got := input.State{Mouse: geom.V(step.cursor, 0)}
		touches.fingers = step.fingers
		touches.apply(&got, actionAt)
		if got != step.want {
			t.Errorf("step %d gives %v, want %v", i, got, step.want)
		}
	}
}
