package doc

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

func TestADragInPlaceWritesWhatSeparateEditsDo(t *testing.T) {
	var nodes []string
	for i := range maxCopiedNodes {
		nodes = append(nodes, fmt.Sprintf(`{"id": "timer%d", "op": "OnTimer", "params": {"interval_seconds": 1}, "note": "é\n}"},
			{"id": "scale%[1]d", "op": "ScaleVec2", "in": {"v": {"value": [1, 1]}, "s": {"value": 1.0}}}`, i))
	}
	text := `{"version": 1, "nodes": [` + strings.Join(nodes, ",") + `]}`
	dragged, edited, random := open(text), open(text), rand.New(rand.NewPCG(1, 1))
	for _, i := range []int{0, 77, maxCopiedNodes - 1} {
		before, opened := dragged.Graph(), string(dragged.Bytes())
		for range 6 {
			x, logic := 1000*random.Float64(), dragged.LogicRevision()
			edit := func(d *Doc) {
				d.SetParam(fmt.Sprint("timer", i), "interval_seconds", source.NewNumber(x))
				d.SetLiteral(fmt.Sprint("scale", i), "v", source.NewVec2(geom.V(x, 2)))
			}
			dragged.Gesture("drag", false, func() { edit(dragged) })
			edit(edited)
			if dragged.Graph() != before || dragged.LogicRevision() == logic || string(dragged.Bytes()) != string(edited.Bytes()) {
				t.Fatalf("dragging node %d to %v gives\n%s", i, x, dragged.Bytes())
			}
		}
		dragged.Gesture("drag", true, func() {})
		if dragged.Graph() == before {
			t.Error("the graph is not replaced when the drag ends")
		}
		dragged.Undo()
		if string(dragged.Bytes()) != opened {
			t.Error("one undo does not take the drag back")
		}
		dragged.Redo()
	}
}
