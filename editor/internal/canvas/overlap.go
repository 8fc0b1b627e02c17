package canvas

import (
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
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
	rects    map[string]ui.Rect
}

// resolveOverlaps moves boxes out of the way of those that the last edit made taller. The moves
// join that edit's undo step, even if another panel made it.
func (c *Canvas) resolveOverlaps() {
	before := c.previous
	if before.page == c.page && before.revision == c.doc.Revision() {
		return
	}
	if before.page == c.page && before.rects != nil {
		c.doc.Amend(func() { c.moveAwayFromGrown(before.rects) })
		c.syncDiagram()
	}
	c.previous = boxRects{c.page, c.doc.Revision(), make(map[string]ui.Rect, c.diagram.movable)}
	for _, b := range c.diagram.boxes[:c.diagram.movable] {
		c.previous.rects[b.main.key] = b.rect()
	}
}

func (c *Canvas) moveAwayFromGrown(before map[string]ui.Rect) {
	s := c.diagram
	// A box that only got wider moves nothing, so that editing a value changes one line of the file.
	// A renamed box counts as new.
	grown := s.boxesWhere(func(b *box) bool {
		was, known := before[b.main.key]
		return b.size.Y > was.H() && (known || b.positioned)
	})
	if len(grown) == 0 {
		return
	}
	for _, b := range s.boxes[:s.movable] {
		if was, known := before[b.main.key]; known && !b.positioned {
			b.at = was.Min // undo the automatic layout's own move
		}
	}
	fixed := slices.Clone(grown)
	for _, b := range grown {
		if was, known := before[b.main.key]; known {
			fixed = append(fixed, s.lowerChildren(b, was.H())...)
		}
	}
	moved := s.pushAside(fixed)
	c.growCommentFrames(before, moved)
	c.savePositions(moved, false)
}

// lowerChildren moves a box's children down by as much as it has grown from height, if they are now
// too close. It returns the boxes that it moved.
func (s *diagram) lowerChildren(parent *box, height float64) []*box {
	bottom, key := parent.rect().Max.Y, parent.main.key
	children := s.doc.Listed(key, graph.Children)
	if !slices.ContainsFunc(children, func(child string) bool {
		p := s.nodes[child]
		return p != nil && p.box.at.Y >= parent.at.Y+height && p.box.at.Y < bottom+wireGap
	}) {
		return nil
	}
	return moveBoxes(s.branchBoxes(children...), geom.V(0, parent.size.Y-height))
}

// pushAside moves every box that overlaps a fixed one to the right or down, whichever is nearer,
// and then treats it as fixed too. It returns the fixed boxes and the moved ones.
func (s *diagram) pushAside(fixed []*box) []*box {
	settled := map[*box]bool{}
	for _, b := range fixed {
		settled[b] = true
	}
	for i := 0; i < len(fixed); i++ {
		for _, b := range s.boxes[:s.movable] {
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
func (s *diagram) moveBelowOverlaps(boxes []*box) {
	others := s.boxesWhere(func(b *box) bool { return !slices.Contains(boxes, b) })
	for i := 0; i < len(boxes); i++ {
		if obstacle := firstOverlapping(others, boxes[i].rect().Grow(4)); obstacle != nil {
			moveBoxes(boxes, geom.V(0, obstacle.rect().Max.Y+minGap-boxes[i].at.Y))
			i = -1
		}
	}
}

// makeSpaceForSplice moves the two ends of a wire apart, if the node that was inserted into it does
// not fit between them.
func (c *Canvas) makeSpaceForSplice(key string, l doc.Wire) {
	c.syncDiagram()
	s := c.diagram
	if s.nodes[key] == nil || s.nodes[l.From.Node] == nil || s.nodes[l.To.Node] == nil {
		return
	}
	b, from, to := s.nodes[key].box, s.nodes[l.From.Node].box.rect(), s.nodes[l.To.Node].box.rect()
	r, fixed := b.rect().Grow(minGap), []*box{b}
	fitsBetween := r.Min.X >= from.Max.X && r.Max.X <= to.Min.X
	switch side := l.From.Side; {
	case side == doc.ChildOut && (r.Min.Y < from.Max.Y || r.Max.Y > to.Min.Y):
		b.at = geom.V(to.Center().X-b.size.X/2, to.Min.Y)
		fixed = append(fixed, moveBoxes(s.branchBoxes(l.To.Node), geom.V(0, b.size.Y+spliceGap))...)
	case side == doc.ControlOut && !fitsBetween:
		b.at = to.Min
		fixed = append(fixed, moveBoxes(s.branchBoxes(l.To.Node), geom.V(b.size.X+spliceGap, 0))...)
	case side == doc.DataOut && !fitsBetween && c.doc.Is(l.From.Node, vm.Data):
		b.at = geom.V(from.Max.X-b.size.X, from.Min.Y)
		fixed = append(fixed, moveBoxes(s.branchBoxes(l.From.Node), geom.V(-b.size.X-spliceGap, 0))...)
	default:
		s.moveBelowOverlaps(fixed)
	}
	moved := s.pushAside(fixed)
	c.growCommentFrames(c.previous.rects, moved)
	c.savePositions(moved, true)
}
