package canvas

import (
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
)

// incomingEdge finds the first edge that enters a node, and its index among the edges that leave
// the same port.
func (c *Canvas) incomingEdge(key string) (wire doc.Wire, index, count int) {
	edges := c.doc.Graph().Edges
	at := slices.IndexFunc(edges, func(e graph.Edge) bool { return e.To.ID == key })
	if at < 0 {
		return wire, 0, 0
	}
	for i, e := range edges {
		if e.From.ID == edges[at].From.ID && e.Port() == edges[at].Port() {
			count++
			if i < at {
				index++
			}
		}
	}
	return doc.Wire{From: doc.Endpoint{Node: edges[at].From.ID, Side: doc.ControlOut, Name: edges[at].Port()}, To: doc.Endpoint{Node: key, Side: doc.ControlIn}}, index, count
}

// canShift reports whether the selected node can run earlier (by < 0) or later among its siblings.
func (c *Canvas) canShift(by int) bool {
	var index, count int
	if slot, listed := c.doc.SlotOf(c.singleSelected()); listed {
		index, count = slot.Index, len(c.doc.Node(slot.Owner).Lists[slot.List])
	} else {
		_, index, count = c.incomingEdge(c.singleSelected())
	}
	return !c.doc.ReadOnly() && index+by >= 0 && index+by < count
}

// shiftSelected makes the selected node run earlier (by < 0) or later among its siblings.
func (c *Canvas) shiftSelected(by int) {
	key := c.singleSelected()
	c.edit(func() error {
		if _, listed := c.doc.SlotOf(key); listed {
			c.Shift(key, by)
		} else {
			wire, _, _ := c.incomingEdge(key)
			c.doc.ShiftEdge(wire, by)
		}
		return nil
	})
}

// Shift moves a node within its list. Two children that change order also swap positions on the
// page. It must not be called during Draw.
func (c *Canvas) Shift(key string, by int) {
	d := c.doc
	slot, _ := d.SlotOf(key)
	siblings := d.Listed(slot.Owner, graph.Children)
	d.Together(func() {
		if i := slices.Index(siblings, key); c.diagram != nil && i >= 0 && i+by >= 0 && i+by < len(siblings) {
			c.syncDiagram()
			c.swapBranches(siblings[min(i, i+by)], siblings[max(i, i+by)], siblings[max(i, i+by)+1:])
		}
		d.Shift(key, by)
	})
}

// swapBranches exchanges the positions of two neighboring children, with their descendants. The
// later siblings move right if the pair becomes wider.
func (c *Canvas) swapBranches(first, second string, later []string) {
	dg := c.diagram
	if !slices.ContainsFunc(dg.boxes, func(b *box) bool { return b.positioned }) {
		clear(c.lastPositions[c.page])
		return
	}
	if dg.nodes[first] == nil || dg.nodes[second] == nil || c.centerX(first) >= c.centerX(second) {
		return
	}
	a, b := dg.branchBoxes(first), dg.branchBoxes(second)
	left, right := boundsOf(a), boundsOf(b)
	by := right.W() + max(siblingGap, right.Min.X-left.Max.X)
	firm := slices.Concat(moveBoxes(a, geom.V(by, 0)), moveBoxes(b, geom.V(left.Min.X-right.Min.X, 0)))
	if more := left.Max.X + by - max(left.Max.X, right.Max.X); more > 0 {
		firm = append(firm, moveBoxes(dg.branchBoxes(later...), geom.V(more, 0))...)
	}
	c.savePositions(append(dg.pushAside(firm), dg.boxesWhere(dg.lacksPosition)...), true)
}

// paintReorderButtons draws the buttons that make a selected child run earlier or later.
func (c *Canvas) paintReorderButtons(b *box) {
	slot, listed := c.doc.SlotOf(b.main.key)
	if !listed || slot.List != graph.Children {
		return
	}
	for _, by := range []int{-1, 1} {
		if !c.canShift(by) {
			continue
		}
		id, icon, tip := b.main.id.With("earlier"), draw.IconChevronLeft, "Run earlier"
		if by > 0 {
			id, icon, tip = b.main.id.With("later"), draw.IconChevronRight, "Run later"
		}
		r := geom.Around(b.at.Add(geom.V(b.size.X/2+float64(by)*32, -14)), geom.V(10, 9))
		if c.u.ButtonWith(id, r, ui.ButtonOptions{Icon: icon, Tip: tip}) {
			c.shiftSelected(by)
		}
	}
}
