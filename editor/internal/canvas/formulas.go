package canvas

import (
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/formulaui"
	"pinwheel/editor/internal/layout"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/theme"
)

// maxFormulaWidth is the width at which a formula on a node wraps.
const maxFormulaWidth = 270.0

// liveWidthOfFormula is the room for a formula's value, which a node that names it has in its header instead.
func liveWidthOfFormula(nv *nodeView, line *pinLine) float64 {
	if doc.NamesItsInput(nv.op) {
		return 0
	}
	return valueui.Of(line.Type).LiveWidth + 3
}

func (c *Canvas) formulaInput(nv *nodeView, line *pinLine) formulaui.Input {
	return formulaui.Input{
		Doc: c.doc, Node: nv.key, Pin: line.Pin, Names: c.env.Choices,
		Live:    formulaui.Live{View: c.live.view, Node: c.live.programNode(nv), Frame: c.live.frame},
		Explain: line.Name == condInput && (c.isSelected[nv.key] || c.u.Hot().Within(nv.id)),
	}
}

// listenForFormula lets "=" start a formula in a line's field, or in the palette that was opened on it.
func (c *Canvas) listenForFormula(nv *nodeView, line *pinLine, r ui.Rect) {
	typing := c.u.Input().Text != "" || c.env.Keyboard && c.u.PendingKeys()
	if !typing && !c.formulas.IsOpen() {
		return
	}
	id := line.id
	if c.u.IsOpen(paletteID) && c.palette.from == line.endpoint(nv) && c.palette.splice == nil {
		id = paletteID
	}
	c.formulas.Listen(c.u, id, r, c.formulaInput(nv, line))
}

// paintFormula draws an input's formula, with its live value at the right.
func (c *Canvas) paintFormula(nv *nodeView, line *pinLine, r ui.Rect) {
	live := ui.CutRight(&r, liveWidthOfFormula(nv, line))
	c.u.Label(ui.CutTop(&live, lineHeight-3), c.live.inputText(nv, line.Name), theme.Small().In(valueui.Of(line.Type).Color).Right())
	res := c.formulas.Field(c.u, line.id, r, c.formulaInput(nv, line))
	if c.u.Hot().Within(line.id) {
		c.hoverInput(nv, line)
	}
	switch res.Hovered.Names {
	case ops.NamesVar:
		c.hover.varName = res.Hovered.Name
	case typecheck.NamesNode:
		if read := c.diagram.nodes[res.Hovered.Name]; read != nil {
			c.u.Stroke(read.bounds().Grow(3), read.radius()+3, 1.5, theme.Success)
		}
	}
	c.beginPanOnSpace(res.Response)
	if res.RightClicked {
		c.openPalette(palette{from: line.endpoint(nv), varsOnly: true})
	}
	if res.DragStarted && c.drag.kind == dragNone && !c.doc.ReadOnly() {
		c.beginNodeDrag(nv, res.Start)
	}
}

// editFormula opens an input for typing a formula, at the end of the frame.
func (c *Canvas) editFormula(e doc.Endpoint) {
	c.later(func() {
		nv := c.diagram.nodes[e.Node]
		if nv == nil {
			return
		}
		if i := slices.IndexFunc(nv.lines, func(line pinLine) bool { return line.takesInput && line.Name == e.Name }); i >= 0 {
			c.openFormula(nv.lines[i].id, nv, &nv.lines[i], nv.fieldRect(&nv.lines[i]))
		}
	})
}

// openFormula opens the editor of formulas over a part of the page.
func (c *Canvas) openFormula(id ui.ID, nv *nodeView, line *pinLine, over ui.Rect) {
	c.u.PushView(c.origin(), c.zoom)
	c.formulas.Open(c.u, id, over, c.formulaInput(nv, line))
	c.u.Pop()
}

// addFormulaWires adds a dashed wire from each output that an input's formula reads.
func (dg *diagram) addFormulaWires(to doc.Endpoint) {
	for _, from := range dg.outputsReadBy(to) {
		if w := dg.addDataWire(from, to); w != nil {
			w.inFormula = true
		}
	}
}

func (dg *diagram) addDataWire(from, to doc.Endpoint) *wireView {
	w := dg.addWire(layout.Data, from, to)
	if w == nil {
		return nil
	}
	w.color = theme.Failure
	if t, ok := dg.doc.TypeOf(from); ok {
		w.color, w.valueType = valueui.Of(t).Color, t
	}
	return w
}

// outputsReadBy lists the outputs that an input's formula names, each once.
func (dg *diagram) outputsReadBy(input doc.Endpoint) (outputs []doc.Endpoint) {
	checked := dg.doc.Formula(input.Node, input.Name)
	if checked == nil || checked.Syntax == nil {
		return nil
	}
	fieldAfter := map[formula.Span]string{}
	for e := range checked.Syntax.All() {
		if e.Kind == formula.Field {
			fieldAfter[e.Args[0].Span] = e.Name
		}
	}
	for _, r := range checked.References {
		_, out := dg.doc.Pins(r.Name)
		if r.Names != typecheck.NamesNode || len(out) == 0 || r.Name == input.Node {
			continue
		}
		output := doc.Endpoint{Node: r.Name, Side: doc.DataOut, Name: out[max(0, out.Index(fieldAfter[r.Span]))].Name}
		if !slices.Contains(outputs, output) {
			outputs = append(outputs, output)
		}
	}
	return outputs
}

func (nv *nodeView) hasFormula() bool {
	return slices.ContainsFunc(nv.lines, func(line pinLine) bool { return doc.SourceOf(line.binding) == doc.FromFormula })
}
