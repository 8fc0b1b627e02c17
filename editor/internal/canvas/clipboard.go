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

// An excerpt is what the selection takes along when it is copied.
type excerpt struct {
	keys   []string
	frames []int // indexes in the document's comments, in order
	bounds ui.Rect
}

// selectedExcerpt is the selected comment frame with all that is inside it, or else the selected
// nodes with each frame that holds some of them and nothing else.
func (c *Canvas) selectedExcerpt() excerpt {
	dg, e := c.diagram, excerpt{keys: slices.Clone(c.selectedKeys), bounds: c.selectionBounds()}
	var outer ui.Rect
	if i := slices.IndexFunc(dg.comments, func(f commentFrame) bool { return f.index == c.selectedComment }); i >= 0 {
		outer = dg.comments[i].Rect
		for _, b := range dg.boxesIn(outer) {
			e.keys = append(e.keys, b.main.key)
		}
	}
	for _, f := range dg.comments {
		held := dg.boxesIn(f.Rect)
		allSelected := len(held) > 0 && !slices.ContainsFunc(held, func(b *box) bool { return !c.isSelected[b.main.key] })
		if allSelected || encloses(outer, f.Rect) {
			e.frames, e.bounds = append(e.frames, f.index), union(e.bounds, f.Rect)
		}
	}
	slices.Sort(e.frames)
	return e
}

func (c *Canvas) copy() {
	e := c.selectedExcerpt()
	c.u.Copy(c.doc.Copy(e.keys, c.boxPositions(), e.frames...))
}

func (c *Canvas) cut() {
	c.copy()
	e := c.selectedExcerpt()
	c.edit(func() error {
		c.savePagePositions()
		for _, i := range slices.Backward(e.frames) {
			c.doc.DeleteComment(i)
		}
		c.doc.Delete(e.keys...)
		c.Select()
		return nil
	})
}

func (c *Canvas) paste() {
	text, to := c.u.Paste(), doc.Position{At: c.insertionPoint(), Page: c.page}
	c.edit(func() error {
		c.insertCopies(func() ([]string, error) { return c.doc.Paste(text, to) })
		return nil
	})
}

func (c *Canvas) duplicate() {
	e := c.selectedExcerpt()
	to := doc.Position{At: geom.V(e.bounds.Min.X+24, e.bounds.Max.Y+16), Page: c.page}
	c.edit(func() error {
		c.insertCopies(func() ([]string, error) { return c.doc.Duplicate(e.keys, c.boxPositions(), to, e.frames...) })
		return nil
	})
}

// insertCopies calls insert to add copies of nodes, attaches those that belong in a list to the
// selected node or its machine, moves them off other nodes, and selects them.
func (c *Canvas) insertCopies(insert func() ([]string, error)) {
	d, positions, machine, selected := c.doc, c.diagram.positionsWhere(c.diagram.lacksPosition), c.currentMachine(), c.singleSelected()
	oldFrames := len(d.Comments())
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
	c.placeCopies(keys, oldFrames)
	c.Select(slices.DeleteFunc(keys, func(key string) bool {
		nv := c.diagram.nodes[key]
		return nv == nil || nv != nv.box.main && slices.Contains(keys, nv.box.main.key)
	})...)
}

// placeCopies moves new nodes, and the comment frames from an index on, off the rest of the page
// and into view.
func (c *Canvas) placeCopies(keys []string, firstFrame int) {
	dg := c.diagram
	copies := dg.boxesWhere(func(b *box) bool { return slices.Contains(keys, b.main.key) })
	frames := slices.DeleteFunc(slices.Clone(dg.comments), func(f commentFrame) bool { return f.index < firstFrame })
	all := slices.Clone(copies)
	for _, f := range frames {
		all = append(all, &box{at: f.Rect.Min, size: f.Rect.Size()})
	}
	if len(all) == 0 {
		return
	}
	dg.moveBelowOverlaps(all)
	c.panToShow(boundsOf(all))
	for i, f := range frames {
		f.Rect = all[len(copies)+i].rect()
		c.doc.SetComment(f.index, f.Comment)
	}
	c.savePositions(copies, true)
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
