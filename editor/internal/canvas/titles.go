package canvas

import (
	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/ops"
)

const anyStatePrefix = "any state · "

// setTitle gives a node its title and detail, which may quote its values and those of the nodes that it uses.
func (dg *diagram) setTitle(nv *nodeView) {
	d := dg.doc
	nv.title, nv.detail, nv.farName = "", "", ""
	switch nv.shape {
	case shapeState:
		nv.title = nv.node.ID
	case shapeRow:
		nv.title, nv.detail = Headline(d, nv.key)
	case shapeTransition:
		nv.title = Describe(d, nv.key)
		if slot, _ := d.SlotOf(nv.key); d.Is(slot.Owner, ops.Machine) {
			nv.title = anyStatePrefix + nv.title
		}
	default:
		nv.title, nv.detail = dg.headerTitle(nv)
	}
}

// headerTitle is the title and detail of a node that is drawn with its lines.
func (dg *diagram) headerTitle(nv *nodeView) (title, detail string) {
	d := dg.doc
	title = nv.node.Op
	if !doc.HasDefaultID(nv.node) {
		detail = nv.node.ID
	}
	if nv.op == nil {
		return title, detail
	}
	// A long caption would be cut short, and the leaf's lines say the same.
	if isLeaf(d, nv.key) && dg.u.Width(Describe(d, nv.key), titleStyle()) <= maxTitleWidth {
		title, detail = Headline(d, nv.key)
	}
	if symbol := infixSymbol(nv.op, nv.node.Text(operatorParam)); symbol != "" {
		title += " " + symbol
	}
	if doc.NamesItsInput(nv.op) && detail != "" {
		return detail, ""
	}
	return title, detail
}

// followNumbers updates the titles in view after numbers have changed in place: see [doc.Doc.Graph].
// The boxes keep their sizes until the drag ends.
func (dg *diagram) followNumbers() {
	if dg.revision == dg.doc.Revision() {
		return
	}
	dg.revision = dg.doc.Revision()
	for _, n := range dg.visibleBoxes {
		for _, nv := range dg.boxes[n].nodes {
			dg.setTitle(nv)
		}
	}
}
