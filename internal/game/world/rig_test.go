package world

import (
	"fmt"
	"strings"
	"testing"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// fileSet is a project's files. JSON is written with ' for ", and without its outer braces and version.
type fileSet map[string]string

func (files fileSet) changes() (changes []project.Change) {
	for path, text := range files {
		if kind := project.KindOf(path); kind != project.Script && kind != project.Map && kind != project.Sound {
			text = `{"version": 1, ` + text + "}"
		}
		if project.KindOf(path) != project.Script {
			text = strings.ReplaceAll(text, "'", `"`)
		}
		changes = append(changes, project.Change{Path: path, Data: []byte(text)})
	}
	return changes
}

const mainScene = "scenes/main.scene"

// scene lists entities as "Name: components".
func scene(settings string, entities ...string) string {
	for i, e := range entities {
		name, components, _ := strings.Cut(e, ":")
		entities[i] = fmt.Sprintf("{'name': '%s', 'components': {%s}}", name, components)
	}
	return settings + "'entities': [" + strings.Join(entities, ", ") + "]"
}

func at(x, y float64) string { return fmt.Sprintf("'transform': {'position': [%v, %v]}", x, y) }

func runs(name string) string { return ", 'behavior_graph': {'graph_path': '" + name + ".behavior'}" }

// flow is a trigger and a chain of nodes, each written without its id. They are called n0, n1, ...
// One that begins with * is a data node, and is left off the chain.
func flow(prefix string, nodes ...string) string {
	var edges []string
	last := 0
	for i, n := range nodes {
		n, isData := strings.CutPrefix(n, "*")
		nodes[i] = fmt.Sprintf("{'id': 'n%d', 'op': %s}", i, n)
		if i > 0 && !isData {
			edges, last = append(edges, fmt.Sprintf("{'from': 'n%d', 'to': 'n%d'}", last, i)), i
		}
	}
	return prefix + "'nodes': [" + strings.Join(nodes, ", ") + "], 'edges': [" + strings.Join(edges, ", ") + "]"
}

// root is a behavior of one task.
func root(node string) string { return "'root': 'n0', 'nodes': [{'id': 'n0', 'op': " + node + "}]" }

// walls is a map of 16 px cells, solid where a row has #.
func walls(rows ...string) string {
	var objects []string
	for y, row := range rows {
		for x, c := range row {
			if c == '#' {
				objects = append(objects, fmt.Sprintf("{'id': %d, 'type': 'solid', 'x': %d, 'y': %d, 'width': 16, 'height': 16}", len(objects)+1, 16*x, 16*y))
			}
		}
	}
	return fmt.Sprintf("{'orientation': 'orthogonal', 'width': %d, 'height': %d, 'tilewidth': 16, 'tileheight': 16, 'tilesets': [], "+
		"'layers': [{'type': 'objectgroup', 'name': 'walls', 'objects': [%s]}]}", len(rows[0]), len(rows), strings.Join(objects, ", "))
}

type rig struct {
	*World
	t      *testing.T
	keys   input.State
	log    []string
	faults []string
}

func startGame(t *testing.T, files fileSet) *rig {
	t.Helper()
	content := Load(Catalog(), files.changes())
	if content.Problems.HasErrors() {
		t.Fatal(content.Problems)
	}
	return &rig{World: New(content, "main", Options{}), t: t}
}

func (r *rig) run(frames int) {
	for range frames {
		r.Step(r.keys, nil)
		for _, l := range r.rt.Logs() {
			entry := fmt.Sprintf("%d:%s", r.Frame(), l.Label)
			if l.HasValue {
				entry += fmt.Sprintf("=%.4g", l.Value)
			}
			r.log = append(r.log, entry)
		}
		for _, f := range r.rt.NewFaults() {
			r.faults = append(r.faults, f.Message)
		}
	}
}

func (r *rig) edit(files fileSet) { r.Reload(r.content.With(files.changes()), interp.Renames{}) }

func (r *rig) wantLog(want string) {
	r.t.Helper()
	if got := strings.Join(r.log, " "); got != want || len(r.faults)+len(r.ScriptProblems()) > 0 {
		r.t.Errorf("the log is [%s], want [%s]; faults %q %s", got, want, r.faults, r.ScriptProblems())
	}
}

func (r *rig) wantAt(name string, x, y float64) {
	r.t.Helper()
	if got := r.Locate(r.Named(name)); got.Sub(geom.V(x, y)).Len() > 1e-6 {
		r.t.Errorf("frame %d: %s is at %v, want %v, %v", r.Frame(), name, got, x, y)
	}
}

// view looks at the entity E.
func (r *rig) view() debug.View { v, _ := r.debugger.View(r.Named("E")); return v }

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %+v, want %+v", what, got, want)
	}
}
