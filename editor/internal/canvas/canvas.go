// Package canvas is the node editor. It draws one behavior's flows, trees and state machines with
// their live status, and edits them by mouse and keyboard.
//
//	c := canvas.New(d)
//	for _, request := range c.Draw(u, rect, canvas.Env{Keyboard: true}) { ... }
//
// A file is shown one page at a time. The top page has the flows and the root. A state, a state's
// row or a transition opens as a nested page, with all the nodes that it uses.
//
// A page is measured and laid out once for each revision of the document, into a diagram of boxes
// and wires. The diagram has a spatial index, so a frame's cost depends only on what is in view.
// Edits made while drawing are deferred to the end of the frame.
//
// How a node looks and connects follows from its op's kind, pins, ports, lists and traits.
//
// Widgets have the ids "canvas/node/KEY" and, under that, "in/PIN", "out/PIN",
// "port/NAME", "enter", "above", "below", "transition", "field/PIN",
// "param/NAME" and "add/GROUP".
package canvas

import (
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// Env is all that a frame needs from outside. The catalog and the vm.Project come with the document.
type Env struct {
	Keyboard bool // whether shortcuts are the canvas's to take
	// Choices lists what the project has of a kind of name, valueui.NamesEntity among them. It may be nil.
	Choices func(vm.Names) []string

	Problems    source.Problems // those of other files are ignored
	Faults      []vm.Fault      // likewise
	Breakpoints map[string]bool // by id in this file

	// Live is a watched entity whose program has this file, at the top or as a subtree. It may be nil.
	Live      *vm.View
	Frame     int64         // the runtime's, by which tints fade
	Overrides *source.Value // that entity's; may be nil

	// Outer is the files whose Subtrees lead to this one, outermost first, for the breadcrumb.
	Outer []string
}

// RequestKind says what a Request asks for, and so which of its fields count.
type RequestKind uint8

const (
	OpenFile         RequestKind = iota // Name, a path as a Subtree wrote it
	BackToFile                          // Name, one of Env.Outer
	ToggleBreakpoint                    // Name, a node
	RenameNode                          // Name, To: call Doc.RenameNode
	RenameVar                           // Name, To: call Doc.RenameVar
	MakeSubtree                         // Nodes: choose a path and call Doc.Extract
)

// A Request is something that the user asked for and that reaches beyond the document.
type Request struct {
	Kind     RequestKind
	Name, To string
	Nodes    []string
}

const canvasID ui.ID = "canvas"

// A Canvas is one document's view: its page, camera and selection.
type Canvas struct {
	doc   *doc.Doc
	scene *scene
	page  string
	keys  []string // the document's, when the scene was built
	hints map[string]map[string]ui.Vec2

	footprint footprint

	camera
	first    firstView
	steering bool              // by the minimap
	cameras  map[string]camera // of the pages that were left
	selection
	live      live
	marks     marks
	abortable abortable
	drag      drag
	palette   palette
	typing    typing
	hover     hover

	u        *ui.UI
	env      Env
	rect     ui.Rect // in the window
	queue    []func()
	requests []Request
}

// New makes a canvas for a document.
func New(d *doc.Doc) *Canvas {
	return &Canvas{doc: d, hints: map[string]map[string]ui.Vec2{}, cameras: map[string]camera{}, selection: selection{comment: -1}}
}

// Draw runs the canvas for a frame. What it returns is good until the next.
func (c *Canvas) Draw(u *ui.UI, r ui.Rect, env Env) []Request {
	if env.Live != nil && c.env.Live == nil && c.untouched() {
		c.camera = camera{} // so that the first view has what is running
	}
	c.u, c.env, c.requests = u, env, c.requests[:0]
	c.resize(r)
	if r.Empty() {
		return nil
	}
	c.sync()
	c.keepClear()
	c.live.follow(c.doc.File, env)
	c.aim()
	c.flush()
	u.PushClip(r)
	u.Fill(r, 0, theme.Canvas)
	background := u.Area(canvasID, r)
	c.steer(background)
	c.marks.follow(c.scene, c.doc.File, env)
	c.hover = hover{}
	c.paintGrid()
	u.PushView(c.origin(), c.zoom)
	c.paintPage()
	c.point(background)
	c.updateDrag()
	c.paintPendingWire()
	c.paintTyping()
	u.Pop()
	c.paintChrome()
	c.paintMinimap()
	u.Pop()
	c.popups()
	if env.Keyboard && c.drag.kind == idle {
		c.shortcuts()
	}
	c.flush()
	return c.requests
}

// later puts off what would change the scene that is being drawn.
func (c *Canvas) later(do func()) { c.queue = append(c.queue, do) }

func (c *Canvas) flush() {
	for i := 0; i < len(c.queue); i++ {
		c.queue[i]()
		c.sync()
		c.keepClear()
		c.aim()
	}
	c.queue = c.queue[:0]
}

// edit makes one undo step at the frame's end, and says why if it is refused.
func (c *Canvas) edit(do func() error) {
	c.later(func() {
		err := doc.ErrReadOnly
		if !c.doc.ReadOnly() {
			c.doc.Together(func() { err = do() })
		}
		if err != nil {
			c.u.Toast(ui.Sentence(err), theme.Warning)
		}
	})
}

func (c *Canvas) request(r Request) { c.requests = append(c.requests, r) }

// sync rebuilds the scene if the document or the page has changed.
func (c *Canvas) sync() {
	if c.scene != nil && c.scene.graph == c.doc.Graph() && c.scene.page == c.page {
		return
	}
	c.followRenames()
	if c.page != "" && !c.opens(c.page) {
		c.turnTo("")
	}
	c.keep(func(key string) bool { return c.doc.Node(key) != nil })
	c.drag = drag{}
	c.scene = newScene(c.u, c.doc, c.page)
	if c.hints[c.page] == nil {
		c.hints[c.page] = map[string]ui.Vec2{}
	}
	c.scene.arrange(c.hints[c.page])
	if c.comment >= len(c.doc.Comments()) {
		c.comment = -1
	}
}

// followRenames notices a node that has a new id, whoever gave it, and keeps it selected and in place.
func (c *Canvas) followRenames() {
	before, now := c.keys, c.doc.Keys()
	c.keys = now
	for i := 0; i < len(now) && len(now) == len(before); i++ {
		from, to := before[i], now[i]
		if from == to || c.doc.Node(from) != nil {
			continue
		}
		if k := slices.Index(c.order, from); k >= 0 {
			c.order[k] = to
		}
		if c.page == from {
			c.page, c.hints[to] = to, c.hints[from]
		}
		if at, ok := c.hints[c.page][from]; ok {
			c.hints[c.page][to] = at
		}
	}
}

// Selection is the selected nodes' keys, oldest first. It must not be changed.
func (c *Canvas) Selection() []string {
	if !slices.ContainsFunc(c.order, func(key string) bool { return c.doc.Node(key) == nil }) {
		return c.order
	}
	c.followRenames()
	c.keep(func(key string) bool { return c.doc.Node(key) != nil })
	return c.order
}

// Select replaces the selection.
func (c *Canvas) Select(keys ...string) {
	c.selection = selection{order: slices.Clone(keys), comment: -1}
	c.keep(func(key string) bool { return c.doc.Node(key) != nil })
}

// Reveal selects a node, and in the next frame turns to its page and brings it into view.
func (c *Canvas) Reveal(key string) {
	c.Select(key)
	c.later(func() {
		for page, seen := "", map[string]bool{}; c.scene.parts[key] == nil && !seen[page]; {
			seen[page] = true
			c.turnTo(page)
			c.sync()
			if holder := c.scene.holder(key); holder != nil {
				page = holder.key
			} else if spot, _ := c.doc.Spot(key); c.opens(spot.Page) {
				page = spot.Page
			}
		}
		if p := c.scene.parts[key]; p != nil {
			c.bringIntoView(p.box.rect())
		}
	})
}

// Open shows, in the next frame, what a double click on a node would: a row's or a transition's page, or a Subtree's file.
func (c *Canvas) Open(key string) {
	c.later(func() {
		if path := subtreePath(c.doc, key); path != "" {
			c.request(Request{Kind: OpenFile, Name: path})
		} else if c.opens(key) {
			c.turnTo(key)
		}
	})
}

// opens reports whether a node can be a page.
func (c *Canvas) opens(key string) bool { return isPage(c.doc, key) }

func (c *Canvas) turnTo(page string) {
	if page != c.page {
		c.cameras[c.page] = c.camera
		c.page, c.camera, c.comment, c.typing = page, c.cameras[page], -1, typing{}
	}
}

type selection struct {
	order   []string
	has     map[string]bool
	comment int // the index of the selected comment frame, or -1
}

func (s *selection) keep(wanted func(key string) bool) {
	before := s.order
	s.order, s.has = nil, make(map[string]bool, len(before))
	for _, key := range before {
		if !s.has[key] && wanted(key) {
			s.order, s.has[key] = append(s.order, key), true
		}
	}
}

// only is the selected node if there is exactly one, or "".
func (s *selection) only() string {
	if len(s.order) != 1 {
		return ""
	}
	return s.order[0]
}
