// Package canvas is the node editor. It draws one behavior's flows, trees and state machines with
// their live status, and edits them by mouse and keyboard.
//
//	c := canvas.New(d)
//	for _, request := range c.Draw(u, rect, canvas.Env{Keyboard: true}) { ... }
//
// A file is shown one page at a time. The top page has the flows and the root. A state, a state's
// row or a transition opens as a nested page, with all the nodes that it uses.
//
// A page is measured and laid out once for each graph that the document has, into a diagram of boxes
// and wires. The diagram has a spatial index, so a frame's cost depends only on what is in view.
// Edits made while drawing are deferred to the end of the frame.
//
// How a node looks and connects follows from its op's kind, pins, ports, lists and traits.
//
// Widgets have the ids "canvas/node/KEY" and, under that, "in/PIN", "out/PIN",
// "port/NAME", "enter", "above", "below", "transition", "field/PIN",
// "param/NAME", "var/PIN" and "add/GROUP".
package canvas

import (
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/formulaui"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// Env is what the canvas needs from the editor for one frame.
type Env struct {
	Keyboard bool // whether the canvas has the keyboard focus
	// Choices lists the project's names of one kind, such as valueui.NamesEntity. It may be nil.
	Choices func(ops.Names) []string
	// MenuItems, if set, lists more items for the context menu of the selection.
	MenuItems func() []ui.MenuItem

	Problems    source.Problems // those of other files are ignored
	Faults      []interp.Fault  // likewise
	Breakpoints map[string]bool // by id in this file
	// Dimmed reports whether a node, by its id in this file, is drawn faintly. It may be nil.
	Dimmed func(id string) bool

	// Live is a watched entity whose program has this file, at the top or as a subtree. It may be nil.
	Live      *debug.View
	Frame     int64         // the game's current frame, by which highlights fade
	Overrides *source.Value // the watched entity's; may be nil

	// Outer is the files whose Subtrees lead to this one, outermost first, for the breadcrumb.
	Outer []string
}

// RequestKind says what a Request asks for. Each kind's comment lists the fields that it uses.
type RequestKind uint8

const (
	OpenFile         RequestKind = iota // Name, a path as a Subtree wrote it
	BackToFile                          // Name, one of Env.Outer
	ToggleBreakpoint                    // Name, a node
	RenameNode                          // Name, To: call Doc.RenameNode
	RenameVar                           // Name, To: call Doc.RenameVar
	MakeSubtree                         // Nodes: choose a path and collapse them into that file
)

// A Request is something that the user asked for and that the editor must do, because it involves
// more than this document.
type Request struct {
	Kind     RequestKind
	Name, To string
	Nodes    []string
}

const canvasID ui.ID = "canvas"

// A Canvas is the view of one document: its current page, camera and selection.
type Canvas struct {
	doc           *doc.Doc
	diagram       *diagram
	page          string                        // the key of the node that is open as a page, or "" for the top page
	keys          []string                      // the document's keys when the diagram was built
	lastPositions map[string]map[string]ui.Vec2 // by page and key, for the boxes that the file does not position

	previous boxRects

	camera
	initial         initialView
	draggingMinimap bool
	cameras         map[string]camera // of the other pages
	selection
	live      liveView
	problems  nodeProblems
	abortable abortable
	drag      drag
	palette   palette
	textInput textInput
	prompt    prompt
	formulas  formulaui.Editor
	hover     hover
	drafting  bool // see Drafting

	u        *ui.UI
	env      Env
	rect     ui.Rect // in the window
	deferred []func()
	requests []Request
}

// New makes a canvas for a document.
func New(d *doc.Doc) *Canvas {
	return &Canvas{doc: d, lastPositions: map[string]map[string]ui.Vec2{}, cameras: map[string]camera{}, selection: selection{selectedComment: -1}}
}

// Draw draws the canvas and handles its input for one frame. The result is valid until the next
// call.
func (c *Canvas) Draw(u *ui.UI, r ui.Rect, env Env) []Request {
	if env.Live != nil && c.env.Live == nil && c.atInitialView() {
		c.camera = camera{} // choose the initial view again, to show what is running
	}
	c.u, c.env, c.requests = u, env, c.requests[:0]
	c.resize(r)
	if r.Empty() {
		return nil
	}
	c.syncDiagram()
	c.resolveOverlaps()
	c.live.update(c.doc.File, env)
	c.chooseInitialView()
	c.runDeferred()
	u.PushClip(r)
	u.Fill(r, 0, theme.Canvas)
	background := u.Area(canvasID, r)
	c.panAndZoom(background)
	c.problems.update(c.diagram, c.doc.File, env)
	c.hover = hover{}
	c.paintGrid()
	u.PushView(c.origin(), c.zoom)
	c.paintPage()
	c.handleBackground(background)
	c.updateDrag()
	c.paintPendingWire()
	c.paintTextInput()
	c.paintPrompt()
	u.Pop()
	c.paintOverlay()
	c.paintMinimap()
	u.Pop()
	c.drawPopups()
	c.formulas.Update(u)
	c.syncDiagram()
	if env.Keyboard && c.drag.kind == dragNone {
		c.runShortcuts()
	}
	c.runDeferred()
	c.drafting = c.drafting && c.isPrompting()
	return c.requests
}

// later defers a call to the end of the frame, because it may change the diagram that is being
// drawn.
func (c *Canvas) later(do func()) { c.deferred = append(c.deferred, do) }

func (c *Canvas) runDeferred() {
	for i := 0; i < len(c.deferred); i++ {
		c.deferred[i]()
		c.syncDiagram()
		c.resolveOverlaps()
		c.chooseInitialView()
	}
	c.deferred = c.deferred[:0]
}

// edit runs do at the end of the frame as one undo step, and shows its error as a toast.
func (c *Canvas) edit(do func() error) {
	c.later(func() {
		err := c.doc.WhyReadOnly()
		if err == nil {
			c.doc.Together(func() { err = do() })
		}
		if err != nil {
			c.u.Toast(ui.Sentence(err), theme.Warning)
		}
	})
}

func (c *Canvas) request(r Request) { c.requests = append(c.requests, r) }

// syncDiagram rebuilds the diagram if the document or the page has changed.
func (c *Canvas) syncDiagram() {
	if c.diagram != nil && c.diagram.graph == c.doc.Graph() && c.diagram.page == c.page {
		c.diagram.followNumbers()
		return
	}
	c.followRenames()
	if c.page != "" && !c.isPage(c.page) {
		c.showPage("")
	}
	c.filterSelection(func(key string) bool { return c.doc.Node(key) != nil })
	c.drag = drag{}
	c.diagram = newDiagram(c.u, c.doc, c.page)
	if c.lastPositions[c.page] == nil {
		c.lastPositions[c.page] = map[string]ui.Vec2{}
	}
	c.diagram.arrange(c.lastPositions[c.page])
	if c.selectedComment >= len(c.doc.Comments()) {
		c.selectedComment = -1
	}
}

// followRenames detects nodes whose id has changed, by any means, and keeps them selected and in
// position.
func (c *Canvas) followRenames() {
	before, now := c.keys, c.doc.Keys()
	c.keys = now
	for i := 0; i < len(now) && len(now) == len(before); i++ {
		from, to := before[i], now[i]
		if from == to || c.doc.Node(from) != nil {
			continue
		}
		if k := slices.Index(c.selectedKeys, from); k >= 0 {
			c.selectedKeys[k] = to
		}
		if c.page == from {
			c.page, c.lastPositions[to] = to, c.lastPositions[from]
		}
		if at, ok := c.lastPositions[c.page][from]; ok {
			c.lastPositions[c.page][to] = at
		}
	}
}
