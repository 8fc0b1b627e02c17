package vm_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"pinwheel/internal/behavior/compile"
	"pinwheel/internal/behavior/core"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A rig is a host with nothing in it but behaviors.
type rig struct {
	*vm.Runtime
	t        *testing.T
	catalog  *vm.Catalog
	files    map[string]string
	programs map[string]*vm.Program
	entities []vm.Entity
	log      []string
}

type rigHost struct{ *rig }

func (rigHost) Find(vm.Symbol) vm.Entity          { return 0 }
func (rigHost) Name(vm.Entity) string             { return "E" }
func (rigHost) Locate(vm.Entity) geom.Vec2        { return geom.Vec2{} }
func (h rigHost) Program(path string) *vm.Program { return h.programs[path] }

func newRig(t *testing.T, ops ...vm.Op) *rig {
	r := &rig{t: t, catalog: &vm.Catalog{}, files: map[string]string{}, programs: map[string]*vm.Program{}}
	if err := r.catalog.Add(append(core.Ops(), ops...)...); err != nil {
		t.Fatal(err)
	}
	r.Runtime = vm.New(rigHost{r}, vm.Options{})
	return r
}

func (r *rig) open(path string) (string, *graph.Document, source.Problems, error) {
	if r.files[path] == "" {
		return "", nil, nil, fs.ErrNotExist
	}
	doc, problems := graph.Parse(path, []byte(r.files[path]))
	return path, doc, problems, nil
}

// compile takes a file's text without its braces and version, with ' for ".
func (r *rig) compile(path, body string) *vm.Program {
	r.t.Helper()
	return r.compileText(path, `{"version": 1, `+strings.ReplaceAll(body, "'", `"`)+"}")
}

func (r *rig) compileText(path, text string) *vm.Program {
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

func (r *rig) add(p *vm.Program) vm.Entity {
	e := vm.NewEntity(int64(len(r.entities)+1), len(r.entities))
	r.entities = append(r.entities, e)
	r.Attach(e, &vm.Setup{Program: p}, vm.NewStream(1, vm.Symbol(e)))
	return e
}

// start is a rig with one watched entity.
func start(t *testing.T, body string, ops ...vm.Op) (*rig, vm.Entity) {
	t.Helper()
	r := newRig(t, ops...)
	e := r.add(r.compile("main", body))
	r.OpenHistory(e, 1000)
	return r, e
}

func (r *rig) step(frames int, events ...string) {
	var signals []vm.Signal
	for _, name := range events {
		signals = append(signals, vm.Signal{On: vm.OnEvent, Name: vm.SymbolOf(name)})
	}
	for range frames {
		r.Begin(false)
		r.BeginPhase()
		r.Run(signals)
		r.Apply()
		signals = nil
		for _, l := range r.Logs() {
			r.log = append(r.log, fmt.Sprintf("%d:%s", r.Frame(), l.Label))
		}
	}
}

func (r *rig) swapTo(p *vm.Program, renames vm.Renames) {
	swap := r.BeginSwap(renames)
	for _, e := range r.entities {
		swap.Move(e, &vm.Setup{Program: r.Program(e)}, &vm.Setup{Program: p})
	}
	swap.Done()
}

func (r *rig) reload(body string) {
	r.t.Helper()
	r.swapTo(r.compile("main", body), vm.Renames{})
}

func (r *rig) view(e vm.Entity) vm.View { v, _ := r.View(e); return v }

func (r *rig) status(e vm.Entity, id string) vm.Status {
	return r.view(e).Status(r.Program(e).Node(id))
}

func (r *rig) set(e vm.Entity, name string, value graph.Value) {
	r.t.Helper()
	if !r.SetVar(e, vm.SymbolOf(name), value) {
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
	var h vm.Hash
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
