package canvas

import (
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/layout"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/ops"
)

// arrange positions the boxes. Those with no position in the file stay at their last positions, so
// that an edit does not rearrange the page.
func (dg *diagram) arrange(lastPositions map[string]ui.Vec2) {
	items, links := dg.layoutInput()
	for i, b := range dg.boxes[:dg.movable] {
		items[i].At, b.positioned = dg.savedPosition(b.main.key)
		if b.positioned {
			items[i].Constraint = layout.Fixed
		} else if at, ok := lastPositions[b.main.key]; ok {
			items[i].At, items[i].Constraint = at, layout.Preferred
		}
	}
	var obstacles []ui.Rect
	for _, f := range dg.comments {
		obstacles = append(obstacles, f.Rect)
	}
	for i, at := range layout.Arrange(items, links, obstacles) {
		dg.boxes[i].at = at
		if !dg.boxes[i].positioned {
			lastPositions[dg.boxes[i].main.key] = at
		}
	}
	dg.route()
}

// layoutInput describes the page for package layout.
func (dg *diagram) layoutInput() (items []layout.Item, links []layout.Link) {
	indexOf := make(map[*box]int, dg.movable)
	for i, b := range dg.boxes[:dg.movable] {
		item := layout.Item{Size: b.size, EntryY: b.main.rect.Min.Y + headerHeight/2}
		for _, nv := range slices.Backward(b.nodes) {
			for _, pin := range slices.Backward(nv.pins) {
				if pin.Side == doc.ControlOut && pin.wired {
					item.ExitY = pin.at.Y
				}
			}
		}
		indexOf[b], items = i, append(items, item)
	}
	for _, w := range dg.wires {
		from, fromOK := indexOf[w.from.box]
		if to, ok := indexOf[w.to.box]; ok && fromOK {
			l := layout.Link{From: from, To: to, Kind: w.kind}
			if w.label != nil {
				l.Label = w.label.size
			}
			links = append(links, l)
		}
	}
	return items, links
}

// layOut lays out the whole page from scratch. Comment frames stay around the nodes that they
// contain.
func (c *Canvas) layOut() {
	c.edit(func() error {
		dg := c.diagram
		items, links := dg.layoutInput()
		members := make([][]*box, len(dg.comments))
		var obstacles []ui.Rect
		for k, f := range dg.comments {
			for i, b := range dg.boxes[:dg.movable] {
				if encloses(f.Rect, b.rect()) {
					items[i].Frame, members[k] = k+1, append(members[k], b)
				}
			}
			if len(members[k]) == 0 {
				obstacles = append(obstacles, f.Rect)
			}
		}
		for i, at := range layout.Arrange(items, links, obstacles) {
			dg.boxes[i].at = at
		}
		c.doc.Move(dg.positionsWhere(func(b *box) bool { return b.positioned || dg.lacksPosition(b) || !c.doc.Is(b.main.key, ops.Data) }))
		for k, f := range dg.comments {
			if len(members[k]) > 0 {
				f.Rect = frameAround(boundsOf(members[k]))
				c.doc.SetComment(f.index, f.Comment)
			}
		}
		c.camera = camera{}
		return nil
	})
}
