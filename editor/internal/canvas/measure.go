package canvas

import (
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// planLines lists a node's lines, and returns the width that it needs.
func (s *scene) planLines(p *part) float64 {
	d, u := s.doc, s.u
	p.title = p.node.Op
	if !doc.Unnamed(p.node) {
		p.detail = p.node.ID
	}
	head := min(u.Width(p.detail, theme.Small()), 110)
	if p.op == nil {
		return u.Width(p.title, titleStyle()) + head + 64
	}
	if symbol := infix(p.op, p.node.Text(operatorParam)); symbol != "" {
		p.title += " " + symbol
	}
	in, out := d.Pins(p.key)
	for _, pin := range p.op.Params {
		p.lines = append(p.lines, line{Pin: pin, kind: param, id: p.id.With("param").With(pin.Name)})
	}
	for _, pin := range in {
		p.lines = append(p.lines, line{Pin: pin, kind: input, binding: p.node.Binding(pin.Name), id: p.id.With("field").With(pin.Name)})
	}
	place, listed := d.PlaceOf(p.key)
	if listed && place.List == graph.Children && d.Node(place.Owner).Op == "RandomSelector" {
		p.lines = append(p.lines, line{Pin: vm.Float("weight").Or(1), kind: weight, id: p.id.With("weight")})
	}
	next := 0
	for _, e := range slices.Concat(d.Ends(p.key, doc.Port), d.Ends(p.key, doc.Output)) {
		if inHead(p, e) {
			continue
		}
		for next < len(p.lines) && !p.lines[next].wired() {
			next++
		}
		if next == len(p.lines) {
			p.lines = append(p.lines, line{})
		}
		p.lines[next].right = e
		next++
	}
	if p.op.Kind == vm.Data && len(out) == 1 {
		head = max(head, valueui.Of(out[0].Type).LiveWidth)
	}
	p.polled = p.op.Params.Index("abort") >= 0 && aborts(p.node) != "" && s.readsWorld(p.key)
	if p.polled {
		head += iconWidth
	}
	if d.InTree(p.key) && p.shape == plain {
		head += 12 // for the priority badge
	}
	return max(104, u.Width(p.title, titleStyle())+head+iconWidth+33, s.linesWidth(p), noteWidth(u, p.node.Note))
}

// inHead reports whether an output or a port is on the title's line.
func inHead(p *part, e doc.End) bool {
	return e.Side == doc.Port && e.Name == graph.DefaultPort || e.Side == doc.Output && p.op.Kind == vm.Data && len(p.op.Out) <= 1
}

func aborts(n *graph.Node) string {
	if abort := n.Text("abort"); abort != "none" {
		return abort
	}
	return ""
}

func (s *scene) readsWorld(key string) bool {
	read := map[string]bool{}
	s.doc.Reach(key, read)
	for key := range read {
		if s.doc.Is(key, vm.Data) && s.doc.Op(key).Traits&vm.Pure == 0 {
			return true
		}
	}
	return false
}

func noteWidth(u *ui.UI, note string) float64 {
	length := u.Width(note, noteStyle())
	return min(length+2*sidePad+1, 160+min(length/12, 70))
}

func (s *scene) linesWidth(p *part) float64 {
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
		if l.kind == blank {
			width -= p.labelWidth
		}
		field = max(field, width)
	}
	return p.labelWidth + field + 2*sidePad + 3
}

func (s *scene) fieldWidth(p *part, l *line) float64 {
	value := p.node.Param(l.Name)
	switch {
	case l.kind == blank:
		return 0
	case l.wired():
		return valueui.Of(l.Type).LiveWidth + s.u.Width(scaling(l.binding), theme.Small())
	case l.binding != nil && l.binding.Value == nil:
		return s.u.Width(l.binding.Var+scaling(l.binding), rowStyle()) + 20 + valueui.Of(l.Type).LiveWidth
	case l.binding != nil:
		value = l.binding.Value
	}
	return valueui.FieldWidth(s.u, l.Pin, value)
}

// placeLines sets a node's rectangle and pins, and returns its bottom.
func (s *scene) placeLines(p *part, top, width float64) float64 {
	d, y := s.doc, top+headHeight/2
	for _, e := range d.Ends(p.key, doc.Enter) {
		s.addPin(p, e, geom.V(0, y))
	}
	for _, e := range slices.Concat(d.Ends(p.key, doc.Port), d.Ends(p.key, doc.Output)) {
		if inHead(p, e) {
			s.addPin(p, e, geom.V(width, y))
		}
	}
	if d.Is(p.key, vm.Machine) {
		s.addPin(p, doc.End{Node: p.key, Side: doc.Port, Name: transitionPort}, geom.V(width, y))
	}
	y = top + headHeight
	for _, l := range p.lines {
		if l.kind == input {
			s.addPin(p, doc.End{Node: p.key, Side: doc.Input, Name: l.Name}, geom.V(0, y+lineHeight/2))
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
