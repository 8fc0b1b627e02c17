package canvas

import (
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
)

// savedPosition is the file's position for a node on this page. A node whose page no longer exists
// goes on the top page.
func (dg *diagram) savedPosition(key string) (ui.Vec2, bool) {
	position, ok := dg.doc.Position(key)
	return position.At, ok && (position.Page == dg.page || dg.page == "" && !isPage(dg.doc, position.Page))
}

// positionsWhere is the positions of the boxes that pass a test, in the form that the file stores.
func (dg *diagram) positionsWhere(wanted func(*box) bool) map[string]doc.Position {
	positions := map[string]doc.Position{}
	for _, b := range dg.boxes[:dg.movable] {
		if wanted(b) {
			positions[b.main.key] = doc.Position{At: b.at, Page: dg.page}
		}
	}
	return positions
}

// lacksPosition reports whether the file has no position for a box on any page.
func (dg *diagram) lacksPosition(b *box) bool {
	_, placed := dg.doc.Position(b.main.key)
	return !placed
}

// savePositions stores the positions of boxes that have moved. A box that has no position in the
// file gets one only if addMissing is set.
func (c *Canvas) savePositions(boxes []*box, addMissing bool) {
	positions := map[string]doc.Position{}
	for _, b := range boxes {
		c.lastPositions[c.page][b.main.key] = b.at
		if b.positioned || addMissing && c.diagram.lacksPosition(b) {
			positions[b.main.key] = doc.Position{At: b.at, Page: c.page}
		}
	}
	c.doc.Move(positions)
	c.diagram = nil
	c.syncDiagram()
}

// savePagePositions writes a nested page's automatic positions to the file. Without one, a node
// that an edit disconnects would move to the top page.
func (c *Canvas) savePagePositions() {
	if c.page != "" {
		c.doc.Move(c.diagram.positionsWhere(c.diagram.lacksPosition))
	}
}
