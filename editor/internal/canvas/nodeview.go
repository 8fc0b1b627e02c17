package canvas

import (
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/theme"
)

// The dimensions of a node, in page units.
const (
	headerHeight     = 26.0
	lineHeight       = 23.0
	rowHeight        = 21.0
	groupHeight      = 19.0
	transitionHeight = 22.0
	sidePad          = 11.0
	iconWidth        = 18.0
	pinHitRadius     = 9.0
	minCommentSize   = 60.0
	maxTitleWidth    = 190.0
	maxRowWidth      = 290.0
	minDetailWidth   = 64.0
)

// A shape is one of the ways in which a node is drawn.
type shape uint8

const (
	shapeNode     shape = iota
	shapeAttached       // a decorator or a service, stacked on its task
	shapeState
	shapeRow        // a task in a state's Entry, Active or Exit group
	shapeTransition // the label on a transition's arrow
)

// A nodeView is one node as drawn. Its coordinates are relative to its box.
type nodeView struct {
	key   string
	node  *graph.Node
	op    *ops.Op // nil if unknown
	id    ui.ID
	shape shape
	box   *box

	rect, note    ui.Rect
	title, detail string
	farName       string // caches zoomedOutName
	lines         []pinLine
	labelWidth    float64
	pins          []pinView
	groupHeaders  [3]ui.Rect // of a state's Entry, Active and Exit groups
	priority      int        // from 1 in a tree
	polled        bool       // a condition that is tested in every step
	hasContents   bool       // a row whose page shows more than the row itself
}

func (nv *nodeView) bounds() ui.Rect { return nv.rect.Move(nv.box.at) }

type lineKind uint8

const (
	blankLine lineKind = iota // only its right side is used
	paramLine
	inputLine
	weightLine
)

// A pinLine is one line of a node: a param or an input at the left, and perhaps an output or a port
// at the right.
type pinLine struct {
	ops.Pin
	kind    lineKind
	binding *graph.Binding
	id      ui.ID
	right   doc.Endpoint // its Node is "" if there is none
	top     float64

	takesInput  bool    // it is an input, or a param that becomes one when it is wired
	formulaSize ui.Vec2 // zero if it has no formula
	proseHeight float64 // of a text of several lines
}

func (line *pinLine) height() float64 {
	return max(lineHeight, line.formulaSize.Y+3, line.proseHeight+3)
}

func (line *pinLine) endpoint(nv *nodeView) doc.Endpoint {
	return doc.Endpoint{Node: nv.key, Side: doc.DataIn, Name: line.Name}
}

func (line *pinLine) wired() bool { return doc.SourceOf(line.binding) == doc.FromWire }

// transitionPort is the name of the handle from which the user drags a new transition. No op
// declares it.
const transitionPort = "transition"

// A pinView is an endpoint as drawn.
type pinView struct {
	doc.Endpoint
	id    ui.ID
	at    ui.Vec2
	color draw.Color
	wired bool

	valueType types.Type // of a data pin
	isParam   bool       // it shows only when it could be used
}

func (dg *diagram) newNodeView(b *box, key string, shape shape) *nodeView {
	nv := &nodeView{key: key, node: dg.doc.Node(key), op: dg.doc.Op(key), id: canvasID.With("node").With(key), shape: shape, box: b}
	dg.nodes[key], b.nodes = nv, append(b.nodes, nv)
	dg.setTitle(nv)
	return nv
}

func (dg *diagram) addPin(nv *nodeView, e doc.Endpoint, at ui.Vec2) {
	id := nv.id.With([...]string{"out", "in", "port", "enter", "below", "above"}[e.Side])
	if e.Side == doc.ControlOut && e.Name == transitionPort {
		id = nv.id.With(transitionPort)
	} else if e.Name != "" {
		id = id.With(e.Name)
	}
	pin := pinView{Endpoint: e, id: id, at: at, color: theme.PinControl}
	if t, ok := dg.doc.TypeOf(e); ok {
		pin.color, pin.valueType = valueui.Of(t).Color, t
	}
	nv.pins = append(nv.pins, pin)
}
