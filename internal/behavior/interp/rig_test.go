package interp_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"pinwheel/internal/behavior/compile"
	"pinwheel/internal/behavior/core"
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/digest"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A rig is a host with nothing in it but behaviors.
type rig struct {
	*interp.Runtime
	*debug.Debugger
	t        *testing.T
	catalog  *ops.Catalog
	files    map[string]string
	programs map[string]*interp.Program
	entities []interp.Entity
	log      []string
}

type rigHost struct{ *rig }

func (rigHost) Resolve(interp.Entity, heap.Handle) interp.Entity { return 0 }
func (rigHost) Name(interp.Entity) string                        { return "E" }
func (rigHost) Locate(interp.Entity) geom.Vec2                   { return geom.Vec2{} }
func (h rigHost) Program(path string) *interp.Program            { return h.programs[path] }

func newRig(t *testing.T, extra ...ops.Op) *rig { return newRigWith(t, interp.Options{}, extra...) }

func newRigWith(t *testing.T, o interp.Options, extra ...ops.Op) *rig {
	r := &rig{t: t, catalog: &ops.Catalog{}, files: map[string]string{}, programs: map[string]*interp.Program{}}
	if err := r.catalog.Add(append(core.Ops(), extra...)...); err != nil {
		t.Fatal(err)
	}
	r.Runtime = interp.New(rigHost{r}, o)
	r.Debugger = debug.New(r.Runtime)
	return r
}

func (r *rig) open(path string) (string, *graph.Document, source.Problems, error) {
	if r.files[path] == "" {
		return "", nil, nil, fs.ErrNotExist
	}
	doc, problems := graph.Parse(path, []byte(r.files[path]))
	return path, doc, problems, nil
}

// compile takes a file's text without its braces and version, with ' for ", and ` for '.
func (r *rig) compile(path, body string) *interp.Program {
	r.t.Helper()
	return r.compileText(path, `{"version": 1, `+strings.NewReplacer("'", `"`, "`", "'").Replace(body)+"}")
}

func (r *rig) compileText(path, text string) *interp.Program {
	r.t.Helper()
	r.files[path] = text
	_, doc, problems, _ := r.open(path)
	unit := compile.File(path, doc, problems, compile.Options{Catalog: r.catalog, Open: r.open})
	if unit.Program == nil {
		r.t.Fatalf("%s\n%s", unit.Problems, text)
	}
	r.programs[path] = unit.Program
	return unit.Program
}

func (r *rig) add(p *interp.Program) interp.Entity {
	e := interp.NewEntity(int64(len(r.entities)+1), len(r.entities))
	r.entities = append(r.entities, e)
	r.Attach(e, &interp.Setup{Program: p}, interp.NewStream(1, heap.Handle(e)))
	return e
}

// start is a rig with one watched entity.
func start(t *testing.T, body string, extra ...ops.Op) (*rig, interp.Entity) {
	t.Helper()
	r := newRig(t, extra...)
	e := r.add(r.compile("main", body))
	r.OpenHistory(e, 1000)
	return r, e
}

func (r *rig) step(frames int, events ...string) {
	var signals []interp.Signal
	for _, name := range events {
		signals = append(signals, interp.Signal{On: ops.OnEvent, Name: heap.HandleOf(name)})
	}
	for range frames {
		r.stepWith(signals...)
		signals = nil
	}
}

func (r *rig) stepWith(signals ...interp.Signal) {
	r.Begin(false)
	r.BeginPhase()
	r.Run(signals)
	r.Apply()
	r.CollectGarbage(func(*heap.Marker) {})
	for _, l := range r.Logs() {
		line := fmt.Sprintf("%d:%s", r.Frame(), l.Label)
		if l.HasValue {
			line += "=" + types.FormatNumber(l.Value)
		}
		r.log = append(r.log, line)
	}
}

func (r *rig) swapTo(p *interp.Program, renames interp.Renames) {
	swap := r.BeginSwap(renames)
	for _, e := range r.entities {
		swap.Move(e, &interp.Setup{Program: r.Program(e)}, &interp.Setup{Program: p})
	}
	swap.Done()
}

func (r *rig) reload(body string) {
	r.t.Helper()
	r.swapTo(r.compile("main", body), interp.Renames{})
}

func (r *rig) view(e interp.Entity) debug.View {
	v, _ := r.View(e)
	return v
}

func (r *rig) status(e interp.Entity, id string) interp.Status {
	return r.view(e).Status(r.Program(e).Node(id))
}

func (r *rig) set(e interp.Entity, name string, value types.Value) {
	r.t.Helper()
	if !r.SetVar(e, heap.HandleOf(name), value) {
		r.t.Fatalf("cannot set %s", name)
	}
}

func (r *rig) wantLog(want string) {
	r.t.Helper()
	if got := strings.Join(r.log, " "); got != want {
		r.t.Errorf("the log is [%s], want [%s]", got, want)
	}
}

func (r *rig) hash() uint64 {
	var h digest.Hash
	for _, e := range r.entities {
		r.HashEntity(&h, e)
	}
	r.Hash(&h)
	return h.Sum()
}

// logs is a Log node for each id, labelled with it.
func logs(ids ...string) string {
	var nodes []string
	for _, id := range ids {
		nodes = append(nodes, fmt.Sprintf("{'id': '%s', 'op': 'Log', 'params': {'label': '%[1]s'}}", id))
	}
	return strings.Join(nodes, ", ")
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %+v, want %+v", what, got, want)
	}
}
