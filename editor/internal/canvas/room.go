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
	leastGap   = 12.0 // between any two boxes
	siblingGap = 18.0
	wireGap    = 24.0 // the least in which a wire reads well
	spliceGap  = 44.0
)

// A footprint is where a page's boxes were at one revision, by key.
type footprint struct {
	page     string
	revision int
	rects    map[string]ui.Rect
}

// keepClear makes room for the boxes that the last edit has grown, as part of that edit, whoever made it.
func (c *Canvas) keepClear() {
	before := c.footprint
	if before.page == c.page && before.revision == c.doc.Revision() {
		return
	}
	if before.page == c.page && before.rects != nil {
		c.doc.Amend(func() { c.roomForGrowth(before.rects) })
		c.sync()
	}
	c.footprint = footprint{c.page, c.doc.Revision(), make(map[string]ui.Rect, c.scene.movable)}
	for _, b := range c.scene.boxes[:c.scene.movable] {
		c.footprint.rects[b.main.key] = b.rect()
	}
}

func (c *Canvas) roomForGrowth(before map[string]ui.Rect) {
	s := c.scene
	// A box that only got wider moves nothing, so that editing a value changes one line of the file.
	// A renamed box counts as new.
	grown := s.those(func(b *box) bool { was, known := before[b.main.key]; return b.size.Y > was.H() && (known || b.pinned) })
	if len(grown) == 0 {
		return
	}
	for _, b := range s.boxes[:s.movable] {
		if was, known := before[b.main.key]; known && !b.pinned {
			b.at = was.Min // undo the automatic layout's own move
		}
	}
	firm := slices.Clone(grown)
	for _, b := range grown {
		if was, known := before[b.main.key]; known {
			firm = append(firm, s.lowerChildren(b, was.H())...)
		}
	}
	moved := s.pushAside(firm)
	c.widenFrames(before, moved)
	c.record(moved, false)
}

// lowerChildren keeps a box's children as far below it as when it had another height, if they are now too near.
func (s *scene) lowerChildren(parent *box, height float64) []*box {
	bottom, key := parent.rect().Max.Y, parent.main.key
	children := s.doc.Listed(key, graph.Children)
	if !slices.ContainsFunc(children, func(child string) bool {
		p := s.parts[child]
		return p != nil && p.box.at.Y >= parent.at.Y+height && p.box.at.Y < bottom+wireGap
	}) {
		return nil
	}
	return slide(s.branch(children...), geom.V(0, parent.size.Y-height))
}

// those lists the movable boxes that pass a test.
func (s *scene) those(wanted func(*box) bool) []*box { return filterBoxes(s.boxes[:s.movable], wanted) }

func filterBoxes(boxes []*box, wanted func(*box) bool) []*box {
	return slices.DeleteFunc(slices.Clone(boxes), func(b *box) bool { return !wanted(b) })
}

// branch is the boxes that some nodes lead to and read, less the data that the rest of the page reads too.
func (s *scene) branch(tops ...string) []*box {
	reached, shared := map[string]bool{}, map[string]bool{}
	for _, key := range tops {
		s.doc.Reach(key, reached)
		shared[key] = true // stops the searches below
	}
	for key, p := range s.parts {
		for _, in := range p.node.In {
			if !reached[key] && s.doc.Is(in.From, vm.Data) {
				s.doc.Reach(in.From, shared)
			}
		}
	}
	for _, key := range tops {
		delete(shared, key)
	}
	return s.those(func(b *box) bool { return reached[b.main.key] && !shared[b.main.key] })
}

func slide(boxes []*box, by ui.Vec2) []*box {
	for _, b := range boxes {
		b.at = b.at.Add(by)
	}
	return boxes
}

func extent(boxes []*box) (r ui.Rect) {
	for _, b := range boxes {
		r = union(r, b.rect())
	}
	return r
}

// pushAside moves what the firm boxes cover right, or down if it is lower and that is nearer, and so on. It returns all of them.
func (s *scene) pushAside(firm []*box) []*box {
	settled := map[*box]bool{}
	for _, b := range firm {
		settled[b] = true
	}
	for i := 0; i < len(firm); i++ {
		for _, b := range s.boxes[:s.movable] {
			if settled[b] || !b.rect().Overlaps(firm[i].rect()) {
				continue
			}
			for over := firm[i]; over != nil; over = covering(firm, b.rect()) {
				if by := over.rect().Max.Sub(b.at); by.X < by.Y || b.at.Y <= over.at.Y {
					b.at.X += by.X + siblingGap
				} else {
					b.at.Y += by.Y + wireGap
				}
			}
			settled[b], firm = true, append(firm, b)
		}
	}
	return firm
}

func covering(boxes []*box, r ui.Rect) *box {
	if i := slices.IndexFunc(boxes, func(b *box) bool { return b.rect().Overlaps(r) }); i >= 0 {
		return boxes[i]
	}
	return nil
}

// dropClear moves some boxes down together until they cover no other.
func (s *scene) dropClear(boxes []*box) {
	others := s.those(func(b *box) bool { return !slices.Contains(boxes, b) })
	for i := 0; i < len(boxes); i++ {
		if over := covering(others, boxes[i].rect().Grow(4)); over != nil {
			slide(boxes, geom.V(0, over.rect().Max.Y+leastGap-boxes[i].at.Y))
			i = -1
		}
	}
}

// widenFrames keeps boxes inside the comment frames that held them.
func (c *Canvas) widenFrames(before map[string]ui.Rect, boxes []*box) {
	for _, f := range c.scene.frames {
		wider := f.Comment
		for _, b := range boxes {
			if was, known := before[b.main.key]; known && holds(f.Rect, was) && !holds(wider.Rect, b.rect()) {
				wider.Rect = wider.Rect.Union(b.rect().Grow(leastGap))
			}
		}
		if wider != f.Comment {
			c.doc.SetComment(f.index, wider)
		}
	}
}

// record keeps the places of boxes that have been moved. Those that the file does not place join it only if pin is set.
func (c *Canvas) record(boxes []*box, pin bool) {
	spots := map[string]doc.Spot{}
	for _, b := range boxes {
		c.hints[c.page][b.main.key] = b.at
		if b.pinned || pin && c.scene.unplaced(b) {
			spots[b.main.key] = doc.Spot{At: b.at, Page: c.page}
		}
	}
	c.doc.Move(spots)
	c.scene = nil
	c.sync()
}

// openGap parts the ends of a wire, if the node that was spliced into it does not fit between them.
func (c *Canvas) openGap(key string, l doc.Link) {
	c.sync()
	s := c.scene
	if s.parts[key] == nil || s.parts[l.From.Node] == nil || s.parts[l.To.Node] == nil {
		return
	}
	b, from, to := s.parts[key].box, s.parts[l.From.Node].box.rect(), s.parts[l.To.Node].box.rect()
	r, firm := b.rect().Grow(leastGap), []*box{b}
	across := r.Min.X >= from.Max.X && r.Max.X <= to.Min.X
	switch side := l.From.Side; {
	case side == doc.Below && (r.Min.Y < from.Max.Y || r.Max.Y > to.Min.Y):
		b.at = geom.V(to.Center().X-b.size.X/2, to.Min.Y)
		firm = append(firm, slide(s.branch(l.To.Node), geom.V(0, b.size.Y+spliceGap))...)
	case side == doc.Port && !across:
		b.at = to.Min
		firm = append(firm, slide(s.branch(l.To.Node), geom.V(b.size.X+spliceGap, 0))...)
	case side == doc.Output && !across && c.doc.Is(l.From.Node, vm.Data):
		b.at = geom.V(from.Max.X-b.size.X, from.Min.Y)
		firm = append(firm, slide(s.branch(l.From.Node), geom.V(-b.size.X-spliceGap, 0))...)
	default:
		s.dropClear(firm)
	}
	moved := s.pushAside(firm)
	c.widenFrames(c.footprint.rects, moved)
	c.record(moved, true)
}

// swap gives two neighboring children each other's place, with all below them. Later ones make way if that takes more room.
func (c *Canvas) swap(first, second string, later []string) {
	s := c.scene
	if !slices.ContainsFunc(s.boxes, func(b *box) bool { return b.pinned }) {
		clear(c.hints[c.page])
		return
	}
	if s.parts[first] == nil || s.parts[second] == nil || c.middleOf(first) >= c.middleOf(second) {
		return
	}
	a, b := s.branch(first), s.branch(second)
	left, right := extent(a), extent(b)
	by := right.W() + max(siblingGap, right.Min.X-left.Max.X)
	firm := slices.Concat(slide(a, geom.V(by, 0)), slide(b, geom.V(left.Min.X-right.Min.X, 0)))
	if more := left.Max.X + by - max(left.Max.X, right.Max.X); more > 0 {
		firm = append(firm, slide(s.branch(later...), geom.V(more, 0))...)
	}
	c.record(append(s.pushAside(firm), s.those(s.unplaced)...), true)
}
