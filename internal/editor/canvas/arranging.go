package canvas

import (
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/editor/doc"
	"pinwheel/internal/editor/layout"
	"pinwheel/internal/editor/ui"
	"pinwheel/internal/geom"
)

// siblingEdge is the one edge that enters a node, with its place among those of its port.
func (c *Canvas) siblingEdge(key string) (l doc.Link, index, count int) {
	edges := c.doc.Graph().Edges
	at := slices.IndexFunc(edges, func(e graph.Edge) bool { return e.To.ID == key })
	if at < 0 {
		return l, 0, 0
	}
	for i, e := range edges {
		if e.From.ID == edges[at].From.ID && e.Port() == edges[at].Port() {
			if count++; i < at {
				index++
			}
		}
	}
	return doc.Link{From: doc.End{Node: edges[at].From.ID, Side: doc.Port, Name: edges[at].Port()}, To: doc.End{Node: key, Side: doc.Enter}}, index, count
}

func (c *Canvas) canShift(by int) bool {
	var index, count int
	if place, listed := c.doc.PlaceOf(c.only()); listed {
		index, count = place.Index, len(c.doc.Node(place.Owner).Lists[place.List])
	} else {
		_, index, count = c.siblingEdge(c.only())
	}
	return !c.doc.ReadOnly() && index+by >= 0 && index+by < count
}

// shift changes the selected node's turn. Two children that swap turns swap places too, with all below them.
func (c *Canvas) shift(by int) {
	key := c.only()
	c.edit(func() error {
		d := c.doc
		place, listed := d.PlaceOf(key)
		if !listed {
			l, _, _ := c.siblingEdge(key)
			d.ShiftEdge(l, by)
			return nil
		}
		siblings := d.Listed(place.Owner, graph.Children)
		if i := slices.Index(siblings, key); i >= 0 && i+by >= 0 && i+by < len(siblings) {
			c.swap(siblings[min(i, i+by)], siblings[max(i, i+by)])
		}
		d.Shift(key, by)
		return nil
	})
}

func (c *Canvas) swap(first, second string) {
	s := c.scene
	if !slices.ContainsFunc(s.boxes, func(b *box) bool { return b.pinned }) {
		clear(c.hints[c.page])
		return
	}
	a, b := map[string]bool{}, map[string]bool{}
	c.doc.Reach(first, a)
	c.doc.Reach(second, b)
	inA := func(x *box) bool { return a[x.main.key] && !b[x.main.key] }
	inB := func(x *box) bool { return b[x.main.key] && !a[x.main.key] }
	left, right := s.bounds(inA), s.bounds(inB)
	if left.Min.X >= right.Min.X {
		return
	}
	spots := s.spots(func(x *box) bool { return inA(x) || inB(x) || s.unplaced(x) })
	for key, spot := range spots {
		if x := s.parts[key].box; inA(x) {
			spot.At.X += right.Max.X - left.Max.X
		} else if inB(x) {
			spot.At.X -= right.Min.X - left.Min.X
		}
		spots[key] = spot
	}
	c.doc.Move(spots)
}

func framing(r ui.Rect) ui.Rect {
	r = r.Grow(layout.FramePad)
	r.Min.Y -= layout.FrameTitle
	return r
}

func (c *Canvas) addComment() {
	r := c.scene.bounds(c.selected)
	if at := c.pointer(); r.Empty() {
		r = geom.XYWH(at.X, at.Y, 260, 120)
	}
	c.edit(func() error {
		c.doc.Move(c.scene.spots(c.scene.unplaced))
		c.doc.SetComment(-1, doc.Comment{Text: "Comment", Rect: framing(r), Page: c.page})
		c.Select()
		c.comment, c.hover = len(c.doc.Comments())-1, hover{}
		c.rename()
		return nil
	})
}

// layOut arranges the whole page afresh. Comment frames go with the nodes that they hold.
func (c *Canvas) layOut() {
	c.edit(func() error {
		s := c.scene
		items, links := s.problem()
		members := make([]map[*box]bool, len(s.frames))
		var obstacles []ui.Rect
		for k, f := range s.frames {
			members[k] = map[*box]bool{}
			for i, b := range s.boxes[:s.movable] {
				if holds(f.Rect, b.rect()) {
					items[i].Frame, members[k][b] = k+1, true
				}
			}
			if len(members[k]) == 0 {
				obstacles = append(obstacles, f.Rect)
			}
		}
		for i, at := range layout.Arrange(items, links, obstacles) {
			s.boxes[i].at = at
		}
		c.doc.Move(s.spots(func(b *box) bool { return b.pinned || s.unplaced(b) || !c.doc.Is(b.main.key, vm.Data) }))
		for k, f := range s.frames {
			if len(members[k]) > 0 {
				f.Rect = framing(s.bounds(func(b *box) bool { return members[k][b] }))
				c.doc.SetComment(f.index, f.Comment)
			}
		}
		c.camera = camera{}
		return nil
	})
}

// makeRoom pushes down the placed boxes that a node's box has grown over. The layout does that for the rest.
func (c *Canvas) makeRoom(key string) {
	c.sync()
	s, pushed := c.scene, map[*box]bool{}
	if s.parts[key] == nil || s.parts[key].shape == pill {
		return
	}
	for queue := []*box{s.parts[key].box}; len(queue) > 0; queue = queue[1:] {
		over := queue[0].rect()
		for _, b := range s.boxes[:s.movable] {
			if b.pinned && b.at.Y > over.Min.Y && b.rect().Overlaps(over) {
				b.at.Y, pushed[b], queue = over.Max.Y+24, true, append(queue, b)
			}
		}
	}
	c.doc.Move(s.spots(func(b *box) bool { return pushed[b] }))
}
