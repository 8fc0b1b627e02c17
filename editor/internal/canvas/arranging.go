package canvas

import (
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/layout"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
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
			count++
			if i < at {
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

// shift changes the selected node's turn.
func (c *Canvas) shift(by int) {
	key := c.only()
	c.edit(func() error {
		if _, listed := c.doc.PlaceOf(key); listed {
			c.Shift(key, by)
		} else {
			l, _, _ := c.siblingEdge(key)
			c.doc.ShiftEdge(l, by)
		}
		return nil
	})
}

// Shift moves a node along its list. Two children that swap turns swap places too. It is not for use during Draw.
func (c *Canvas) Shift(key string, by int) {
	d := c.doc
	place, _ := d.PlaceOf(key)
	siblings := d.Listed(place.Owner, graph.Children)
	d.Together(func() {
		if i := slices.Index(siblings, key); c.scene != nil && i >= 0 && i+by >= 0 && i+by < len(siblings) {
			c.sync()
			c.swap(siblings[min(i, i+by)], siblings[max(i, i+by)], siblings[max(i, i+by)+1:])
		}
		d.Shift(key, by)
	})
}

func framing(r ui.Rect) ui.Rect {
	r = r.Grow(layout.FramePad)
	r.Min.Y -= layout.FrameTitle
	return r
}

func (c *Canvas) addComment() {
	r := c.selectionBounds()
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
		members := make([][]*box, len(s.frames))
		var obstacles []ui.Rect
		for k, f := range s.frames {
			for i, b := range s.boxes[:s.movable] {
				if holds(f.Rect, b.rect()) {
					items[i].Frame, members[k] = k+1, append(members[k], b)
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
				f.Rect = framing(extent(members[k]))
				c.doc.SetComment(f.index, f.Comment)
			}
		}
		c.camera = camera{}
		return nil
	})
}
