package canvas

import (
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
)

const (
	minGap     = 12.0 // between any two boxes
	siblingGap = 18.0
	wireGap    = 24.0 // the shortest wire that is easy to see
	spliceGap  = 44.0 // beside a node that was inserted into a wire
)

// boxRects records where a page's boxes were at one revision of the document, by key.
type boxRects struct {
	page     string
	revision int
	graph    *graph.Document
	rects    map[string]ui.Rect
}

// resolveOverlaps moves boxes out of the way of those that the last edit made taller. The moves
// join that edit's undo step, even if another panel made it.
func (c *Canvas) resolveOverlaps() {
	before := c.previous
	// A drag changes a large graph in place, so overlaps wait for its end.
	if before.page == c.page && (before.revision == c.doc.Revision() || before.graph == c.doc.Graph()) {
		return
	}
	if before.page == c.page && before.rects != nil {
		c.doc.Amend(func() { c.moveAwayFromGrown(before.rects) })
		c.syncDiagram()
	}
	c.previous = boxRects{c.page, c.doc.Revision(), c.doc.Graph(), make(map[string]ui.Rect, c.diagram.movable)}
	for _, b := range c.diagram.boxes[:c.diagram.movable] {
		c.previous.rects[b.main.key] = b.rect()
	}
}

func (c *Canvas) moveAwayFromGrown(before map[string]ui.Rect) {
	dg := c.diagram
	// A box that only got wider moves nothing, so that editing a value changes one line of the file.
	// A formula can widen it by much more than a value can, so that counts. A renamed box counts as new.
	grown := dg.boxesWhere(func(b *box) bool {
		was, known := before[b.main.key]
		widened := b.size.X > was.W()+0.5 && slices.ContainsFunc(b.nodes, (*nodeView).hasFormula)
		return (b.size.Y > was.H() || widened) && (known || b.positioned)
	})
	if len(grown) == 0 {
		return
	}
	for _, b := range dg.boxes[:dg.movable] {
		if was, known := before[b.main.key]; known && !b.positioned {
			b.at = was.Min // undo the automatic layout's own move
		}
	}
	fixed := slices.Clone(grown)
	for _, b := range grown {
		if was, known := before[b.main.key]; known {
			fixed = append(fixed, dg.lowerChildren(b, was.H())...)
		}
	}
	moved := dg.pushAside(fixed)
	c.growCommentFrames(before, moved)
	c.savePositions(moved, false)
}

// lowerChildren moves a box's children down by as much as it has grown from height, if they are now
// too close. It returns the boxes that it moved.
func (dg *diagram) lowerChildren(parent *box, height float64) []*box {
	bottom, key := parent.rect().Max.Y, parent.main.key
	children := dg.doc.Listed(key, graph.Children)
	if !slices.ContainsFunc(children, func(child string) bool {
		nv := dg.nodes[child]
		return nv != nil && nv.box.at.Y >= parent.at.Y+height && nv.box.at.Y < bottom+wireGap
	}) {
		return nil
	}
	return moveBoxes(dg.branchBoxes(children...), geom.V(0, parent.size.Y-height))
}

// pushAside moves every box that overlaps a fixed one to the right or down, whichever is nearer,
// and then treats it as fixed too. It returns the fixed boxes and the moved ones.
func (dg *diagram) pushAside(fixed []*box) []*box {
	settled := map[*box]bool{}
	for _, b := range fixed {
		settled[b] = true
	}
	for i := 0; i < len(fixed); i++ {
		for _, b := range dg.boxes[:dg.movable] {
			if settled[b] || !b.rect().Overlaps(fixed[i].rect()) {
				continue
			}
			for obstacle := fixed[i]; obstacle != nil; obstacle = firstOverlapping(fixed, b.rect()) {
				if by := obstacle.rect().Max.Sub(b.at); by.X < by.Y || b.at.Y <= obstacle.at.Y {
					b.at.X += by.X + siblingGap
				} else {
					b.at.Y += by.Y + wireGap
				}
			}
			settled[b], fixed = true, append(fixed, b)
		}
	}
	return fixed
}

// moveBelowOverlaps moves some boxes down together until they overlap no other.
func (dg *diagram) moveBelowOverlaps(boxes []*box) {
	others := dg.boxesWhere(func(b *box) bool { return !slices.Contains(boxes, b) })
	for i := 0; i < len(boxes); i++ {
		if obstacle := firstOverlapping(others, boxes[i].rect().Grow(4)); obstacle != nil {
			moveBoxes(boxes, geom.V(0, obstacle.rect().Max.Y+minGap-boxes[i].at.Y))
			i = -1
		}
	}
}

// makeSpaceForSplice moves the two ends of a wire apart, if the node that was inserted into it does
// not fit between them.
func (c *Canvas) makeSpaceForSplice(key string, wire doc.Wire) {
	c.syncDiagram()
	dg := c.diagram
	if dg.nodes[key] == nil || dg.nodes[wire.From.Node] == nil || dg.nodes[wire.To.Node] == nil {
		return
	}
	b, from, to := dg.nodes[key].box, dg.nodes[wire.From.Node].box.rect(), dg.nodes[wire.To.Node].box.rect()
	r, fixed := b.rect().Grow(minGap), []*box{b}
	fitsBetween := r.Min.X >= from.Max.X && r.Max.X <= to.Min.X
	switch side := wire.From.Side; {
	case side == doc.ChildOut && (r.Min.Y < from.Max.Y || r.Max.Y > to.Min.Y):
		b.at = geom.V(to.Center().X-b.size.X/2, to.Min.Y)
		fixed = append(fixed, moveBoxes(dg.branchBoxes(wire.To.Node), geom.V(0, b.size.Y+spliceGap))...)
	case side == doc.ControlOut && !fitsBetween:
		b.at = to.Min
		fixed = append(fixed, moveBoxes(dg.branchBoxes(wire.To.Node), geom.V(b.size.X+spliceGap, 0))...)
	case side == doc.DataOut && !fitsBetween && c.doc.Is(wire.From.Node, ops.Data):
		b.at = geom.V(from.Max.X-b.size.X, from.Min.Y)
		fixed = append(fixed, moveBoxes(dg.branchBoxes(wire.From.Node), geom.V(-b.size.X-spliceGap, 0))...)
	default:
		dg.moveBelowOverlaps(fixed)
	}
	moved := dg.pushAside(fixed)
	c.growCommentFrames(c.previous.rects, moved)
	c.savePositions(moved, true)
}
