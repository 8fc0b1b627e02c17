package physics

import (
	"testing"

	"pinwheel/internal/geom"
)

func TestAShapeThatIsNotIndexedKeepsNoNeighborsFromBefore(t *testing.T) {
	shape := Box(geom.XYWH(0, 0, 8, 8))
	var index ShapeIndex
	var neighbors Neighbors
	index.Build([]Shape{shape, shape, shape}, []int32{0, 1, 2})
	index.FindNeighbors([]bool{true, true, true}, 100, &neighbors)
	index.Build([]Shape{shape, shape}, []int32{1})
	index.FindNeighbors([]bool{true, true}, 100, &neighbors)
	if got := neighbors.Of(0); len(got) > 0 {
		t.Errorf("got %v", got)
	}
}
