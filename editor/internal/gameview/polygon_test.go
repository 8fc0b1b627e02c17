package gameview

import (
	"testing"

	"pinwheel/internal/rawinput"
)

func TestAPolygonsPointsAreDraggedAddedAndRemoved(t *testing.T) {
	r := newRig(t, map[string]string{scene: `{"version": 1, "entities": [
		{"name": "Ramp", "components": {"transform": {"position": [200, 200]}, "collider": {"points": [[0, 0], [96, -48], [96, 0]]}}}]}`})
	r.panel.tool = arrangeTool
	r.game.Select(r.entity("Ramp"))
	drag := func(x, y, toX, toY float64) {
		r.Move(r.at(x, y))
		r.Down(rawinput.MouseLeft)
		r.Move(r.at(toX, toY))
		r.Step(1)
		r.Up(rawinput.MouseLeft)
		r.Step(2)
	}
	drag(296, 152, 297, 135)
	r.wrote(scene, "[[0, 0], [96, -64], [96, 0]]", "[200, 200]")
	drag(248, 200, 280, 184) // it would be concave
	r.wrote(scene, "[[0, 0], [96, -64], [96, 0]]")
	drag(248, 200, 248, 224)
	r.wrote(scene, "[[0, 0], [96, -64], [96, 0], [48, 24]]")
	for _, x := range []float64{296, 200} { // the second would leave two points
		r.Move(r.at(x, 200))
		r.Down(rawinput.MouseRight)
		r.Up(rawinput.MouseRight)
		r.Step(2)
		r.wrote(scene, "[[0, 0], [96, -64], [48, 24]]")
	}
	r.undoes(3)
}
