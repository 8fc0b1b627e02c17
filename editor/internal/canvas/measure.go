package canvas

import (
	"math"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// measureLines fills in a node's title and lines, and returns the width that it needs.
func (s *diagram) measureLines(p *nodeView) float64 {
	d, u := s.doc, s.u
	p.title = p.node.Op
	if !doc.HasDefaultID(p.node) {
		p.detail = p.node.ID
	}
	headerExtra := min(u.Width(p.detail, theme.Small()), 110)
	if p.op == nil {
		return u.Width(p.title, titleStyle()) + headerExtra + 64
	}
	if symbol := infixSymbol(p.op, p.node.Text(operatorParam)); symbol != "" {
		p.title += " " + symbol
	}
	in, out := d.Pins(p.key)
	for _, pin := range p.op.Params {
		p.lines = append(p.lines, pinLine{Pin: pin, kind: paramLine, id: p.id.With("param").With(pin.Name)})
	}
	for _, pin := range in {
		p.lines = append(p.lines, pinLine{Pin: pin, kind: inputLine, binding: p.node.Binding(pin.Name), id: p.id.With("field").With(pin.Name)})
	}
	slot, listed := d.SlotOf(p.key)
	if listed && slot.List == graph.Children && d.Node(slot.Owner).Op == "RandomSelector" {
		p.lines = append(p.lines, pinLine{Pin: vm.Float("weight").Or(1), kind: weightLine, id: p.id.With("weight")})
	}
	next := 0
	for _, e := range slices.Concat(d.Endpoints(p.key, doc.ControlOut), d.Endpoints(p.key, doc.DataOut)) {
		if inHeader(p, e) {
			continue
		}
		for next < len(p.lines) && !p.lines[next].wired() {
			next++
		}
		if next == len(p.lines) {
			p.lines = append(p.lines, pinLine{})
		}
		p.lines[next].right = e
		next++
	}
	if p.op.Kind == vm.Data && len(out) == 1 {
		headerExtra = max(headerExtra, valueui.Of(out[0].Type).LiveWidth)
	}
	p.polled = p.op.Params.Index("abort") >= 0 && abortMode(p.node) != "" && s.readsWorld(p.key)
	if p.polled {
		headerExtra += iconWidth
	}
	if d.InTree(p.key) && p.shape == shapeNode {
		headerExtra += 12 // for the priority badge
	}
	return max(104, u.Width(p.title, titleStyle())+headerExtra+iconWidth+33, s.linesWidth(p), noteWidth(u, p.node.Note))
}

// inHeader reports whether an output or a port is drawn on the node's title line.
func inHeader(p *nodeView, e doc.Endpoint) bool {
	return e.Side == doc.ControlOut && e.Name == graph.DefaultPort || e.Side == doc.DataOut && p.op.Kind == vm.Data && len(p.op.Out) <= 1
}

func noteWidth(u *ui.UI, note string) float64 {
	length := u.Width(note, noteStyle())
	return min(length+2*sidePad+1, 160+min(length/12, 70))
}

func (s *diagram) linesWidth(p *nodeView) float64 {
	u, field := s.u, 0.0
	for i := range p.lines {
		l := &p.lines[i]
		p.labelWidth = max(p.labelWidth, u.Width(l.Name, labelStyle())+7)
		width := s.fieldWidth(p, l)
		if l.right.Node != "" {
			width += u.Width(l.right.Name, labelStyle()) + 6
		}
		if t, ok := s.doc.TypeOf(l.right); ok {
			width += valueui.Of(t).LiveWidth
		}
		if l.kind == blankLine {
			width -= p.labelWidth
		}
		field = max(field, width)
	}
	return p.labelWidth + field + 2*sidePad + 3
}

func (s *diagram) fieldWidth(p *nodeView, l *pinLine) float64 {
	value := p.node.Param(l.Name)
	switch {
	case l.kind == blankLine:
		return 0
	case l.wired():
		return valueui.Of(l.Type).LiveWidth + s.u.Width(scalingText(l.binding), theme.Small())
	case l.binding != nil && l.binding.Value == nil:
		return s.u.Width(l.binding.Var+scalingText(l.binding), rowStyle()) + 20 + valueui.Of(l.Type).LiveWidth
	case l.binding != nil:
		value = l.binding.Value
	}
	return valueui.FieldWidth(s.u, l.Pin, value)
}

// placeLines sets a node's rectangle and pins, and returns the y of its bottom edge.
func (s *diagram) placeLines(p *nodeView, top, width float64) float64 {
	d, y := s.doc, top+headerHeight/2
	for _, e := range d.Endpoints(p.key, doc.ControlIn) {
		s.addPin(p, e, geom.V(0, y))
	}
	for _, e := range slices.Concat(d.Endpoints(p.key, doc.ControlOut), d.Endpoints(p.key, doc.DataOut)) {
		if inHeader(p, e) {
			s.addPin(p, e, geom.V(width, y))
		}
	}
	if d.Is(p.key, vm.Machine) {
		s.addPin(p, doc.Endpoint{Node: p.key, Side: doc.ControlOut, Name: transitionPort}, geom.V(width, y))
	}
	y = top + headerHeight
	for _, l := range p.lines {
		if l.kind == inputLine {
			s.addPin(p, doc.Endpoint{Node: p.key, Side: doc.DataIn, Name: l.Name}, geom.V(0, y+lineHeight/2))
		}
		if l.right.Node != "" {
			s.addPin(p, l.right, geom.V(width, y+lineHeight/2))
		}
		y += lineHeight
	}
	if len(p.lines) > 0 {
		y += 5
	}
	y = s.placeNote(p, sidePad, y, width-sidePad)
	p.rect = geom.XYWH(0, top, width, y-top)
	return y
}

// measureNode measures a node with its decorators above and its services below.
func (s *diagram) measureNode(b *box, key string) {
	d := s.doc
	for _, other := range slices.Concat(d.Listed(key, graph.Decorators), []string{key}, d.Listed(key, graph.Services)) {
		if other == key {
			b.main = s.newNodeView(b, key, shapeNode)
		} else if s.nodes[other] == nil {
			s.newNodeView(b, other, shapeAttached)
		}
	}
	for _, p := range b.nodes {
		b.size.X = max(b.size.X, math.Ceil(s.measureLines(p)))
	}
	for i, p := range b.nodes {
		if i > 0 {
			b.size.Y += 2
		}
		b.size.Y = s.placeLines(p, b.size.Y, b.size.X)
	}
	for _, e := range d.Endpoints(key, doc.ChildIn) {
		if key != s.page {
			s.addPin(b.main, e, geom.V(b.size.X/2, 0))
		}
	}
	for _, e := range d.Endpoints(key, doc.ChildOut) {
		s.addPin(b.main, e, geom.V(b.size.X/2, b.size.Y))
	}
}

// maxNoteLines keeps a very long note from covering the page. The node's tooltip has all of it.
const maxNoteLines = 12

func (s *diagram) placeNote(p *nodeView, left, top, right float64) (bottom float64) {
	if p.node.Note == "" {
		return top
	}
	height := min(s.u.ParagraphHeight(p.node.Note, noteStyle(), right-left), maxNoteLines*noteStyle().LineHeight())
	p.note = geom.XYWH(left, top-2, right-left, height)
	return top + height + 4
}

// measureState measures a state with its rows.
func (s *diagram) measureState(b *box, key string) {
	d, u := s.doc, s.u
	p := s.newNodeView(b, key, shapeState)
	b.main, p.title = p, p.node.ID
	width := max(186, u.Width(p.title, titleStyle())+100)
	var rows [3][]*nodeView
	for g := range rows {
		for _, key := range d.Listed(key, graph.Entry+graph.List(g)) {
			if s.nodes[key] != nil {
				continue
			}
			r, inside := s.newNodeView(b, key, shapeRow), map[string]bool{}
			r.title = Title(d, key)
			if !doc.HasDefaultID(r.node) {
				r.detail = Describe(d, key)
			}
			d.MarkReachable(key, inside)
			r.hasContents = len(inside) > 1 || subtreePath(d, key) != ""
			rows[g], width = append(rows[g], r), max(width, min(270, u.Width(r.title, rowStyle())+max(64, min(84, u.Width(r.detail, theme.Small())))+56))
		}
	}
	width = math.Ceil(min(width, 320))
	y := s.placeNote(p, sidePad, headerHeight+2, width-sidePad)
	for g := range rows {
		p.groupHeaders[g] = geom.XYWH(0, y, width, groupHeight)
		y += groupHeight + 1
		for _, r := range rows[g] {
			bottom := s.placeNote(r, 26, y+rowHeight, width-sidePad)
			r.rect, y = geom.XYWH(4, y, width-8, bottom-y), bottom+1
		}
	}
	b.size = geom.V(width, y+5)
	p.rect = ui.Rect{Max: b.size}
	s.addPin(p, doc.Endpoint{Node: key, Side: doc.ControlOut, Name: transitionPort}, geom.V(width, headerHeight/2+1))
	if !d.IsAttached(key) {
		s.addPin(p, doc.Endpoint{Node: key, Side: doc.ChildIn}, geom.V(width/2, 0))
	}
}

const anyStatePrefix = "any state · "

// measureTransition measures a transition's label, and adds a box for it.
func (s *diagram) measureTransition(key string) *box {
	b := &box{}
	p := s.newNodeView(b, key, shapeTransition)
	b.main, p.title = p, Describe(s.doc, key)
	if slot, _ := s.doc.SlotOf(key); s.doc.Is(slot.Owner, vm.Machine) {
		p.title = anyStatePrefix + p.title
	}
	width := math.Ceil(min(s.u.Width(p.title, theme.Small()), 190) + 22 + iconWidth)
	if cond := p.node.Binding(condInput); cond != nil && cond.Value == nil && width < 120 {
		width += 32 + 26*graph.Truth(cond.From != "") // for its operands and its answer
	}
	if p.node.Note != "" {
		width = max(width, min(noteWidth(s.u, p.node.Note), 170))
	}
	b.size = geom.V(width, s.placeNote(p, sidePad, transitionHeight, width-sidePad+1))
	p.rect = ui.Rect{Max: b.size}
	s.boxes = append(s.boxes, b)
	return b
}
