package canvas

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/ui/uitest"
	"pinwheel/internal/behavior/compile"
	"pinwheel/internal/behavior/core"
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/source"
)

// A rig is a canvas that fills the window, with as much of a shell as its requests need.
type rig struct {
	*uitest.Driver
	t        testing.TB
	u        *ui.UI
	d        *doc.Doc
	c        *Canvas
	env      Env
	opened   string
	rt       *interp.Runtime
	setup    *interp.Setup
	debugger *debug.Debugger
	requests []Request
}

func fixture(t testing.TB, name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const empty = `{"version": 1}`

func newRig(t testing.TB, text string) *rig {
	var catalog ops.Catalog
	if err := catalog.Add(core.Ops()...); err != nil {
		t.Fatal(err)
	}
	r := &rig{t: t, u: ui.New(nil), d: doc.Open("test.behavior", []byte(text), &catalog), env: Env{Keyboard: true}, opened: text}
	r.c = New(r.d)
	r.Driver = uitest.New(t, r.frame)
	return r
}

func (r *rig) frame(in rawinput.Snapshot) *draw.Frame {
	r.u.Begin(in)
	if r.u.Shortcut("Ctrl+Z") {
		r.d.Undo()
	}
	if r.u.Shortcut("Ctrl+Y") || r.u.Shortcut("Ctrl+Shift+Z") {
		r.d.Redo()
	}
	for _, request := range r.c.Draw(r.u, r.u.Window(), r.env) {
		r.requests = append(r.requests, request)
		if request.Kind == RenameNode {
			if _, err := r.d.RenameNode(request.Name, request.To); err != nil {
				r.t.Error(err)
			}
		}
	}
	return r.u.End()
}

func (r *rig) compile(file string, text []byte) *compile.Unit {
	g, problems := graph.Parse(file, text)
	return compile.File(file, g, problems, compile.Options{Catalog: r.d.Catalog(),
		Open: func(path string) (string, *graph.Document, source.Problems, error) {
			g, problems := graph.Parse(path, []byte(fixture(r.t, path)))
			return path, g, problems, nil
		}})
}

func (r *rig) compiles() {
	r.t.Helper()
	if problems := r.compile(r.d.File, r.d.Bytes()).Problems; len(problems) > 0 {
		r.t.Fatalf("%s%s", problems, r.d.Bytes())
	}
}

type nowhere struct{}

func (nowhere) Resolve(interp.Entity, heap.Handle) interp.Entity { return 0 }
func (nowhere) Name(interp.Entity) string                        { return "it" }
func (nowhere) Locate(interp.Entity) geom.Vec2                   { return geom.Vec2{} }
func (nowhere) Program(string) *interp.Program                   { return nil }

// start runs a program on one watched entity.
func (r *rig) start(unit *compile.Unit) {
	if unit.Program == nil {
		r.t.Fatal(unit.Problems)
	}
	var random interp.Stream
	r.rt = interp.New(nowhere{}, interp.Options{})
	r.debugger = debug.New(r.rt)
	r.setup = &interp.Setup{Program: unit.Program}
	r.rt.Attach(1, r.setup, random)
	r.debugger.Watch(1)
}

// reload gives the running entity the document as it is now.
func (r *rig) reload() {
	next, swap := &interp.Setup{Program: r.compile(r.d.File, r.d.Bytes()).Program}, r.rt.BeginSwap(interp.Renames{})
	swap.Move(1, r.setup, next)
	swap.Done()
	r.setup = next
}

func (r *rig) play(frames int) {
	if r.rt == nil {
		r.start(r.compile(r.d.File, r.d.Bytes()))
	}
	for range frames {
		r.rt.Begin(false)
		r.rt.BeginPhase()
		r.rt.Run(nil)
		r.rt.Apply()
	}
	view, _ := r.debugger.View(1)
	r.env.Live, r.env.Frame = &view, r.rt.Frame()
	r.Step(1)
}

func (r *rig) changed() bool { return string(r.d.Bytes()) != r.opened }

func node(path string) string { return "#canvas/node/" + path }

// head is a point on a node's title, clear of its fields.
func (r *rig) head(key string) ui.Vec2 {
	r.t.Helper()
	return r.Find(node(key)).Min.Add(geom.V(34, 10).Scale(r.c.zoom))
}

func (r *rig) choose(key string) { r.t.Helper(); r.ClickAt(r.head(key), rawinput.MouseLeft) }

func (r *rig) pick(label string) { r.Type(label); r.Key("Enter") }

func (r *rig) addAt(x, y float64, op string) {
	r.ClickAt(geom.V(x, y), rawinput.MouseRight)
	r.pick(op)
	r.skipPrompt()
}

// skipPrompt leaves the picker or the field that a new node opens with.
func (r *rig) skipPrompt() {
	r.Step(1)
	if r.u.KeyboardBusy() && !r.c.formulas.IsOpen() && r.c.textInput.kind != editingNewVar {
		r.Key("Escape")
	}
}

func (r *rig) pull(pin string, x, y float64, choice string) {
	r.t.Helper()
	r.Drag(r.At(node(pin)), geom.V(x, y))
	r.pick(choice)
	r.skipPrompt()
}

func (r *rig) with(mods rawinput.Mods, do func()) { r.In.Mods = mods; do(); r.In.Mods = 0 }

// onWire is the middle of the wire between two nodes.
func (r *rig) onWire(from, to string) ui.Vec2 {
	r.t.Helper()
	for _, w := range r.c.diagram.wires {
		if w.from.key == from && w.to.key == to {
			return w.curve.At(0.5).Scale(r.c.zoom).Add(r.c.origin())
		}
	}
	r.t.Fatalf("no wire from %s to %s", from, to)
	return ui.Vec2{}
}

// written checks that the file has each piece of text, and lacks each that starts with "!".
func (r *rig) written(pieces ...string) {
	r.t.Helper()
	for _, piece := range pieces {
		if text, lacks := strings.CutPrefix(piece, "!"); strings.Contains(string(r.d.Bytes()), text) == lacks {
			r.t.Fatalf("want %s in\n%s", piece, r.d.Bytes())
		}
	}
}

// oneStep checks that a gesture changes the file, in exactly one undo step.
func (r *rig) oneStep(gesture func()) {
	r.t.Helper()
	before := string(r.d.Bytes())
	gesture()
	r.skipPrompt()
	after := string(r.d.Bytes())
	r.Key("Ctrl+Z")
	if after == before || string(r.d.Bytes()) != before {
		r.t.Fatalf("not one step: from\n%s\nto\n%s\nand back to\n%s", before, after, r.d.Bytes())
	}
	r.Key("Ctrl+Y")
	if string(r.d.Bytes()) != after {
		r.t.Fatalf("redo gave\n%s", r.d.Bytes())
	}
}

func (r *rig) noOverlaps() {
	r.t.Helper()
	for i, a := range r.c.diagram.boxes {
		for _, b := range r.c.diagram.boxes[:i] {
			if a.rect().Overlaps(b.rect()) {
				r.t.Errorf("%s overlaps %s", a.main.key, b.main.key)
			}
		}
	}
}
