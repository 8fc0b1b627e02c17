package canvas

import (
	"math"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// The dimensions of a node, in page units.
const (
	headHeight  = 26.0
	lineHeight  = 23.0
	rowHeight   = 21.0
	groupHeight = 19.0
	pillHeight  = 22.0
	sidePad     = 11.0
	iconWidth   = 18.0
	pinReach    = 9.0 // from a pin's middle to the edge of its hit area
	leastFrame  = 60.0
)

func titleStyle() draw.TextStyle { s := theme.Title(); s.Size = 13; return s }
func labelStyle() draw.TextStyle { s := theme.Dim(); s.Size = 12; return s }
func rowStyle() draw.TextStyle   { s := theme.Body(); s.Size = 12.5; return s }
func noteStyle() draw.TextStyle  { return theme.Small().In(theme.TextDim.Mix(theme.PinVec2, 0.3)) }

type shape uint8

const (
	plain shape = iota
	strip       // a decorator or a service on its node
	card        // a state
	row         // on a card
	pill        // a transition's label
)

// A part is one node as drawn. Its places are relative to its box.
type part struct {
	key   string
	node  *graph.Node
	op    *vm.Op // nil if unknown
	id    ui.ID
	shape shape
	box   *box

	rect, note    ui.Rect
	title, detail string
	lines         []line
	labelWidth    float64
	pins          []pin
	groups        [3]ui.Rect // a card's headings
	priority      int        // from 1 in a tree
	polled        bool
	deep          bool // deep: a row with more inside
}

func (p *part) bounds() ui.Rect { return p.rect.Move(p.box.at) }

type lineKind uint8

const (
	blank lineKind = iota // only its right side is used
	param
	input
	weight
)

// A line is a field or a wired input at the left, and perhaps an output or a port at the right.
type line struct {
	vm.Pin
	kind    lineKind
	binding *graph.Binding
	id      ui.ID
	right   doc.End // its Node is "" if there is none
}

func (l *line) wired() bool { return l.binding != nil && l.binding.From != "" }

// transitionPort names the handle from which transitions are drawn.
const transitionPort = "transition"

type pin struct {
	doc.End
	id    ui.ID
	at    ui.Vec2
	color draw.Color
	wired bool
}

func (s *scene) newPart(b *box, key string, shape shape) *part {
	p := &part{key: key, node: s.doc.Node(key), op: s.doc.Op(key), id: canvasID.With("node").With(key), shape: shape, box: b}
	s.parts[key], b.parts = p, append(b.parts, p)
	return p
}

func (s *scene) addPin(p *part, e doc.End, at ui.Vec2) {
	id := p.id.With([...]string{"out", "in", "port", "enter", "below", "above"}[e.Side])
	if e.Side == doc.Port && e.Name == transitionPort {
		id = p.id.With(transitionPort)
	} else if e.Name != "" {
		id = id.With(e.Name)
	}
	color := theme.PinControl
	if t, ok := s.doc.TypeOf(e); ok {
		color = valueui.Of(t).Color
	}
	p.pins = append(p.pins, pin{End: e, id: id, at: at, color: color})
}

// buildStack measures a node with its decorators above and its services below.
func (s *scene) buildStack(b *box, key string) {
	d := s.doc
	for _, other := range slices.Concat(d.Listed(key, graph.Decorators), []string{key}, d.Listed(key, graph.Services)) {
		if other == key {
			b.main = s.newPart(b, key, plain)
		} else if s.parts[other] == nil {
			s.newPart(b, other, strip)
		}
	}
	for _, p := range b.parts {
		b.size.X = max(b.size.X, math.Ceil(s.planLines(p)))
	}
	for i, p := range b.parts {
		if i > 0 {
			b.size.Y += 2
		}
		b.size.Y = s.placeLines(p, b.size.Y, b.size.X)
	}
	for _, e := range d.Ends(key, doc.Above) {
		if key != s.page {
			s.addPin(b.main, e, geom.V(b.size.X/2, 0))
		}
	}
	for _, e := range d.Ends(key, doc.Below) {
		s.addPin(b.main, e, geom.V(b.size.X/2, b.size.Y))
	}
}

// mostNoteLines keeps a very long note from burying the page. Its tooltip has the rest.
const mostNoteLines = 12

func (s *scene) placeNote(p *part, left, top, right float64) (bottom float64) {
	if p.node.Note == "" {
		return top
	}
	height := min(s.u.ParagraphHeight(p.node.Note, noteStyle(), right-left), mostNoteLines*noteStyle().LineHeight())
	p.note = geom.XYWH(left, top-2, right-left, height)
	return top + height + 4
}

// buildCard measures a state with its rows.
func (s *scene) buildCard(b *box, key string) {
	d, u := s.doc, s.u
	p := s.newPart(b, key, card)
	b.main, p.title = p, p.node.ID
	width := max(186, u.Width(p.title, titleStyle())+100)
	var rows [3][]*part
	for g := range rows {
		for _, key := range d.Listed(key, graph.Entry+graph.List(g)) {
			if s.parts[key] != nil {
				continue
			}
			r, inside := s.newPart(b, key, row), map[string]bool{}
			r.title = Title(d, key)
			if !doc.Unnamed(r.node) {
				r.detail = Describe(d, key)
			}
			d.Reach(key, inside)
			r.deep = len(inside) > 1 || subtreePath(d, key) != ""
			rows[g], width = append(rows[g], r), max(width, min(270, u.Width(r.title, rowStyle())+max(64, min(84, u.Width(r.detail, theme.Small())))+56))
		}
	}
	width = math.Ceil(min(width, 320))
	y := s.placeNote(p, sidePad, headHeight+2, width-sidePad)
	for g := range rows {
		p.groups[g] = geom.XYWH(0, y, width, groupHeight)
		y += groupHeight + 1
		for _, r := range rows[g] {
			bottom := s.placeNote(r, 26, y+rowHeight, width-sidePad)
			r.rect, y = geom.XYWH(4, y, width-8, bottom-y), bottom+1
		}
	}
	b.size = geom.V(width, y+5)
	p.rect = ui.Rect{Max: b.size}
	s.addPin(p, doc.End{Node: key, Side: doc.Port, Name: transitionPort}, geom.V(width, headHeight/2+1))
	if !d.HasRole(key) {
		s.addPin(p, doc.End{Node: key, Side: doc.Above}, geom.V(width/2, 0))
	}
}

const anyState = "any state · "

// buildPill measures a transition's label.
func (s *scene) buildPill(key string) *box {
	b := &box{}
	p := s.newPart(b, key, pill)
	b.main, p.title = p, Describe(s.doc, key)
	if place, _ := s.doc.PlaceOf(key); s.doc.Is(place.Owner, vm.Machine) {
		p.title = anyState + p.title
	}
	width := math.Ceil(min(s.u.Width(p.title, theme.Small()), 190) + 22 + iconWidth)
	if cond := p.node.Binding(condInput); cond != nil && cond.Value == nil && width < 120 {
		width += 32 + 26*graph.Truth(cond.From != "") // for its operands and its answer
	}
	if p.node.Note != "" {
		width = max(width, min(noteWidth(s.u, p.node.Note), 170))
	}
	b.size = geom.V(width, s.placeNote(p, sidePad, pillHeight, width-sidePad+1))
	p.rect = ui.Rect{Max: b.size}
	s.boxes = append(s.boxes, b)
	return b
}
