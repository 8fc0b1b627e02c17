package canvas

import (
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

func (c *Canvas) boxPositions() map[string]ui.Vec2 {
	positions := map[string]ui.Vec2{}
	for _, b := range c.diagram.boxes[:c.diagram.movable] {
		positions[b.main.key] = b.at
	}
	return positions
}

func (c *Canvas) copy() { c.u.Copy(c.doc.Copy(c.selectedKeys, c.boxPositions())) }

func (c *Canvas) paste() {
	text, to := c.u.Paste(), doc.Position{At: c.insertionPoint(), Page: c.page}
	c.edit(func() error {
		c.insertCopies(func() ([]string, error) { return c.doc.Paste(text, to) })
		return nil
	})
}

func (c *Canvas) duplicate() {
	r := c.selectionBounds()
	to := doc.Position{At: geom.V(r.Min.X+24, r.Max.Y+16), Page: c.page}
	c.edit(func() error {
		c.insertCopies(func() ([]string, error) { return c.doc.Duplicate(c.selectedKeys, c.boxPositions(), to) })
		return nil
	})
}

// insertCopies calls insert to add copies of nodes, attaches those that belong in a list to the
// selected node or its machine, moves them off other nodes, and selects them.
func (c *Canvas) insertCopies(insert func() ([]string, error)) {
	d, positions, machine, selected := c.doc, c.diagram.positionsWhere(c.diagram.lacksPosition), c.currentMachine(), c.singleSelected()
	keys, err := insert()
	if err != nil {
		c.u.Toast(ui.Sentence(err), theme.Warning)
		return
	}
	for _, key := range keys {
		_, placed := d.Position(key)
		candidates := []doc.ListSlot{doc.LastSlot(machine, graph.States), doc.LastSlot(selected, graph.Decorators), doc.LastSlot(selected, graph.Services), doc.LastSlot(selected, graph.Transitions)}
		if !placed {
			candidates = append(candidates, doc.LastSlot(selected, graph.Active))
		}
		if !d.IsUnreferenced(key) {
			continue
		}
		attached := attachToFirst(d, key, candidates)
		if !attached && !placed {
			positions[key] = doc.Position{At: c.insertionPoint(), Page: c.page}
		}
	}
	d.Move(positions)
	c.syncDiagram()
	if copies := c.diagram.boxesWhere(func(b *box) bool { return slices.Contains(keys, b.main.key) }); len(copies) > 0 {
		c.diagram.moveBelowOverlaps(copies)
		c.panToShow(boundsOf(copies))
		c.savePositions(copies, true)
	}
	c.Select(slices.DeleteFunc(keys, func(key string) bool {
		nv := c.diagram.nodes[key]
		return nv == nil || nv != nv.box.main && slices.Contains(keys, nv.box.main.key)
	})...)
}

// attachToFirst puts a node in the first of some lists that accepts it, and reports whether one did.
func attachToFirst(d *doc.Doc, key string, slots []doc.ListSlot) bool {
	for _, slot := range slots {
		if err := d.Attach(key, slot); err == nil {
			return true
		}
	}
	return false
}
