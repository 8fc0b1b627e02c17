package canvas

import (
	"slices"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/ops"
)

// A box is what moves as a unit: a node with its decorators and services, a state with its rows, or
// a transition's label.
type box struct {
	at, size   ui.Vec2
	main       *nodeView
	nodes      []*nodeView
	positioned bool // the file gives its position on this page
}

func (b *box) rect() ui.Rect { return ui.Rect{Min: b.at, Max: b.at.Add(b.size)} }

// boxesWhere lists the movable boxes that pass a test.
func (dg *diagram) boxesWhere(wanted func(*box) bool) []*box {
	return filterBoxes(dg.boxes[:dg.movable], wanted)
}

// boxesIn lists the movable boxes that are wholly inside r.
func (dg *diagram) boxesIn(r ui.Rect) []*box {
	return dg.boxesWhere(func(b *box) bool { return encloses(r, b.rect()) })
}

func filterBoxes(boxes []*box, wanted func(*box) bool) []*box {
	return slices.DeleteFunc(slices.Clone(boxes), func(b *box) bool { return !wanted(b) })
}

// branchBoxes lists the boxes that some nodes lead to or read, except the data nodes that the rest
// of the page also reads.
func (dg *diagram) branchBoxes(roots ...string) []*box {
	reached, shared := map[string]bool{}, map[string]bool{}
	for _, key := range roots {
		dg.doc.MarkReachable(key, reached)
		shared[key] = true // stops the searches below
	}
	for key := range dg.nodes {
		for _, read := range dg.doc.Reads(key) {
			if !reached[key] && dg.doc.Is(read, ops.Data) {
				dg.doc.MarkReachable(read, shared)
			}
		}
	}
	for _, key := range roots {
		delete(shared, key)
	}
	return dg.boxesWhere(func(b *box) bool { return reached[b.main.key] && !shared[b.main.key] })
}

func moveBoxes(boxes []*box, by ui.Vec2) []*box {
	for _, b := range boxes {
		b.at = b.at.Add(by)
	}
	return boxes
}

// boundsOf encloses some boxes. It is empty if there are none.
func boundsOf(boxes []*box) (r ui.Rect) {
	for _, b := range boxes {
		r = union(r, b.rect())
	}
	return r
}

// pageBounds encloses all boxes and comment frames.
func (dg *diagram) pageBounds() ui.Rect {
	r := boundsOf(dg.boxes)
	for _, f := range dg.comments {
		r = union(r, f.Rect)
	}
	return r
}

func firstOverlapping(boxes []*box, r ui.Rect) *box {
	if i := slices.IndexFunc(boxes, func(b *box) bool { return b.rect().Overlaps(r) }); i >= 0 {
		return boxes[i]
	}
	return nil
}

// centerX is the x of a node's center, or 0 if it is not on this page.
func (c *Canvas) centerX(key string) float64 {
	if nv := c.diagram.nodes[key]; nv != nil {
		return nv.box.rect().Center().X
	}
	return 0
}

// union is Rect.Union, except that an empty a counts as nothing.
func union(a, b ui.Rect) ui.Rect {
	if a.Empty() {
		return b
	}
	return a.Union(b)
}

func encloses(outer, inner ui.Rect) bool { return outer.Union(inner) == outer }
