package canvas

import (
	"math"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// measureLines fills in a node's lines, and returns the width that it needs.
func (dg *diagram) measureLines(nv *nodeView) float64 {
	d, u := dg.doc, dg.u
	headerExtra := min(u.Width(nv.detail, theme.Small()), 110)
	if nv.op == nil {
		return u.Width(nv.title, titleStyle()) + headerExtra + 64
	}
	dg.addLines(nv)
	// Ports and outputs share the lines of wired inputs, which have no field, and then get lines of their own.
	next := 0
	for _, e := range dg.shownOutputs(nv) {
		if inHeader(nv, e) {
			continue
		}
		for next < len(nv.lines) && !nv.lines[next].wired() {
			next++
		}
		if next == len(nv.lines) {
			nv.lines = append(nv.lines, pinLine{})
		}
		nv.lines[next].right = e
		next++
	}
	if _, out := d.Pins(nv.key); nv.op.Kind == ops.Data && len(out) == 1 {
		headerExtra = max(headerExtra, valueui.Of(out[0].Type).LiveWidth)
	}
	nv.polled = nv.op.Params.Index("abort") >= 0 && abortMode(nv.node) != "" && dg.readsWorld(nv.key)
	if nv.polled {
		headerExtra += iconWidth
	}
	if d.InTree(nv.key) && nv.shape == shapeNode {
		headerExtra += 12 // for the priority badge
	}
	return max(104, u.Width(nv.title, titleStyle())+headerExtra+iconWidth+33, dg.linesWidth(nv), noteWidth(u, nv.node.Note))
}

// isLeaf reports whether a node is a task of a tree or a state that holds no others.
func isLeaf(d *doc.Doc, key string) bool {
	op := d.Op(key)
	return op != nil && d.IsAttached(key) && op.Fits(graph.Children) && !op.Has(graph.Children) && !op.Has(graph.States) && !op.Is(ops.RunsFlow)
}

// inHeader reports whether an output or a port is drawn on the node's title line.
func inHeader(nv *nodeView, e doc.Endpoint) bool {
	return e.Side == doc.ControlOut && e.Name == graph.DefaultPort || e.Side == doc.DataOut && nv.op.Kind == ops.Data && len(nv.op.Out) <= 1
}

func noteWidth(u *ui.UI, note string) float64 {
	length := u.Width(note, noteStyle())
	return min(length+2*sidePad+1, 160+min(length/12, 70))
}

func (dg *diagram) linesWidth(nv *nodeView) float64 {
	u, field := dg.u, 0.0
	for i := range nv.lines {
		line := &nv.lines[i]
		if !doc.NamesItsInput(nv.op) || !nv.hasFormula() {
			nv.labelWidth = max(nv.labelWidth, u.Width(line.Name, labelStyle())+7)
		}
		width := dg.fieldWidth(nv, line)
		if line.right.Node != "" {
			width += u.Width(line.right.Name, labelStyle()) + 6
		}
		if t, ok := dg.doc.TypeOf(line.right); ok {
			width += valueui.Of(t).LiveWidth
		}
		if line.kind == blankLine {
			width -= nv.labelWidth
		}
		field = max(field, width)
	}
	return nv.labelWidth + field + 2*sidePad + 3
}

func (dg *diagram) fieldWidth(nv *nodeView, line *pinLine) float64 {
	if line.kind == blankLine {
		return 0
	}
	switch doc.SourceOf(line.binding) {
	case doc.FromFormula:
		return line.formulaSize.X + liveWidthOfFormula(nv, line)
	case doc.FromWire:
		return valueui.Of(line.Type).LiveWidth + dg.u.Width(dg.distantSource(line.binding)+scalingText(line.binding), theme.Small())
	case doc.FromVar:
		return dg.u.Width(line.binding.Var+scalingText(line.binding), rowStyle()) + 20 + valueui.Of(line.Type).LiveWidth
	case doc.FromLiteral:
		return valueui.FieldWidth(dg.u, line.Pin, line.binding.Value)
	}
	return valueui.FieldWidth(dg.u, line.Pin, nv.node.Param(line.Name))
}

// distantSource names the output that a wire reads, if that is a transition's, which is on a page of its own.
func (dg *diagram) distantSource(b *graph.Binding) string {
	if b.From == dg.page || !dg.doc.Is(b.From, ops.Transition) {
		return ""
	}
	return b.From + "." + dg.doc.WiredOutput(b).Name
}

// placeLines sets a node's rectangle and pins, and returns the y of its bottom edge.
func (dg *diagram) placeLines(nv *nodeView, top, width float64) float64 {
	d, y := dg.doc, top+headerHeight/2
	for _, e := range d.Endpoints(nv.key, doc.ControlIn) {
		dg.addPin(nv, e, geom.V(0, y))
	}
	for _, e := range dg.shownOutputs(nv) {
		if inHeader(nv, e) {
			dg.addPin(nv, e, geom.V(width, y))
		}
	}
	handle := geom.V(width, y)
	y = top + headerHeight
	for i := range nv.lines {
		line := &nv.lines[i]
		line.top = y
		if value := line.literal(nv.node); line.Multiline && value != nil {
			if height := valueui.FieldHeight(dg.u, line.Pin, value, width-nv.labelWidth-2*sidePad-3); height > theme.FieldHeight {
				line.proseHeight = math.Ceil(height)
			}
		}
		if line.takesInput {
			dg.addPin(nv, line.endpoint(nv), geom.V(0, y+lineHeight/2))
			nv.pins[len(nv.pins)-1].isParam = line.kind == paramLine
		}
		if line.right.Node != "" {
			dg.addPin(nv, line.right, geom.V(width, y+lineHeight/2))
		}
		y += line.height()
	}
	if len(nv.lines) > 0 {
		y += 5
	}
	y = dg.placeNote(nv, sidePad, y, width-sidePad)
	nv.rect = geom.XYWH(0, top, width, y-top)
	if d.Is(nv.key, ops.Machine) {
		if slices.ContainsFunc(nv.pins, func(pin pinView) bool { return pin.at == handle }) { // on an edge, its port is there
			handle = geom.V(width-28, y)
		}
		dg.addPin(nv, doc.Endpoint{Node: nv.key, Side: doc.ControlOut, Name: transitionPort}, handle)
	}
	return y
}

// measureNode measures a node with its decorators above and its services below.
func (dg *diagram) measureNode(b *box, key string) {
	d := dg.doc
	for _, other := range slices.Concat(d.Listed(key, graph.Decorators), []string{key}, d.Listed(key, graph.Services)) {
		if other == key {
			b.main = dg.newNodeView(b, key, shapeNode)
		} else if dg.nodes[other] == nil {
			dg.newNodeView(b, other, shapeAttached)
		}
	}
	for _, nv := range b.nodes {
		b.size.X = max(b.size.X, math.Ceil(dg.measureLines(nv)))
	}
	for i, nv := range b.nodes {
		if i > 0 {
			b.size.Y += 2
		}
		b.size.Y = dg.placeLines(nv, b.size.Y, b.size.X)
	}
	for _, e := range d.Endpoints(key, doc.ChildIn) {
		if key != dg.page {
			dg.addPin(b.main, e, geom.V(b.size.X/2, 0))
		}
	}
	for _, e := range d.Endpoints(key, doc.ChildOut) {
		dg.addPin(b.main, e, geom.V(b.size.X/2, b.size.Y))
	}
}

// maxNoteLines keeps a very long note from covering the page. The node's tooltip has all of it.
const maxNoteLines = 12

func (dg *diagram) placeNote(nv *nodeView, left, top, right float64) (bottom float64) {
	if nv.node.Note == "" {
		return top
	}
	height := min(dg.u.ParagraphHeight(nv.node.Note, noteStyle(), right-left), maxNoteLines*noteStyle().LineHeight())
	nv.note = geom.XYWH(left, top-2, right-left, height)
	return top + height + 4
}

// measureState measures a state with its rows.
func (dg *diagram) measureState(b *box, key string) {
	d, u := dg.doc, dg.u
	nv := dg.newNodeView(b, key, shapeState)
	b.main = nv
	width := max(186, u.Width(nv.title, titleStyle())+100)
	var rows [3][]*nodeView
	for g := range rows {
		for _, key := range d.Listed(key, graph.Entry+graph.List(g)) {
			if dg.nodes[key] != nil {
				continue
			}
			row, inside := dg.newNodeView(b, key, shapeRow), map[string]bool{}
			d.MarkReachable(key, inside)
			row.hasContents = len(inside) > 1 || subtreePath(d, key) != ""
			rows[g] = append(rows[g], row)
			detailWidth := max(minDetailWidth, min(84, u.Width(row.detail, theme.Small())))
			width = max(width, min(maxRowWidth, u.Width(row.title, rowStyle())+detailWidth+56))
		}
	}
	width = math.Ceil(min(width, 320))
	y := dg.placeNote(nv, sidePad, headerHeight+2, width-sidePad)
	for g := range rows {
		nv.groupHeaders[g] = geom.XYWH(0, y, width, groupHeight)
		y += groupHeight + 1
		for _, row := range rows[g] {
			bottom := dg.placeNote(row, 26, y+rowHeight, width-sidePad)
			row.rect, y = geom.XYWH(4, y, width-8, bottom-y), bottom+1
		}
	}
	b.size = geom.V(width, y+5)
	nv.rect = ui.Rect{Max: b.size}
	dg.addPin(nv, doc.Endpoint{Node: key, Side: doc.ControlOut, Name: transitionPort}, geom.V(width, headerHeight/2+1))
	if !d.IsAttached(key) {
		dg.addPin(nv, doc.Endpoint{Node: key, Side: doc.ChildIn}, geom.V(width/2, 0))
	}
}

// measureTransition measures a transition's label, and adds a box for it.
func (dg *diagram) measureTransition(key string) *box {
	b := &box{}
	nv := dg.newNodeView(b, key, shapeTransition)
	b.main = nv
	longest := 190.0
	if doc.SourceOf(nv.node.Binding(condInput)) == doc.FromFormula { // the label is all that the page shows of it
		longest = maxFormulaWidth
	}
	width := math.Ceil(min(dg.u.Width(nv.title, theme.Small()), longest) + 22 + iconWidth)
	if cond := nv.node.Binding(condInput); cond != nil && cond.Value == nil && width < 120 {
		width += 32 + 26*types.Truth(cond.From != "") // for its operands and its answer
	}
	if nv.node.Note != "" {
		width = max(width, min(noteWidth(dg.u, nv.node.Note), 170))
	}
	b.size = geom.V(width, dg.placeNote(nv, sidePad, transitionHeight, width-sidePad+1))
	nv.rect = ui.Rect{Max: b.size}
	dg.boxes = append(dg.boxes, b)
	return b
}
