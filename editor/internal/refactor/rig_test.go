package refactor

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

const mainFile = "assets/main.behavior"

// A rig is a project whose three entities run one open behavior.
type rig struct {
	*doc.Doc
	t       *testing.T
	content *project.Content
}

// json makes a file of its fields, which have ' for " and ` for '.
func json(fields string) []byte {
	return []byte(`{"version": 1, ` + strings.NewReplacer("'", `"`, "`", "'").Replace(fields) + "}")
}

func newRig(t *testing.T, behavior string, otherFiles map[string]string) *rig {
	t.Helper()
	var entities []string
	for i, name := range []string{"A", "B", "C"} {
		entities = append(entities, fmt.Sprintf(`{'name': '%s', 'components': {'tags': ['bug'], 'transform': {'position': [%d, %d]},
			'behavior_graph': {'graph_path': 'main.behavior'}}}`, name, 7*i-7, i*i))
	}
	files := map[string]string{
		mainFile: behavior, "pinwheel.json": `'values': {'gold': 4}`, "scenes/main.scene": `'entities': [` + strings.Join(entities, ", ") + `]`,
	}
	maps.Copy(files, otherFiles)
	fs := fstest.MapFS{}
	for path, fields := range files {
		fs[path] = &fstest.MapFile{Data: json(fields)}
	}
	r := &rig{t: t, content: world.Load(world.Catalog(), (&project.Store{FS: fs}).Scan())}
	r.Doc = doc.Open(mainFile, json(behavior), r.content.Catalog)
	r.reload()
	return r
}

// reload gives the project the open file and some others, which must compile.
func (r *rig) reload(others ...doc.Change) {
	r.t.Helper()
	changes := []project.Change{{Path: mainFile, Data: r.Bytes()}}
	text := string(r.Bytes())
	for _, c := range others {
		changes, text = append(changes, project.Change{Path: c.Path, Data: c.After}), text+string(c.After)
	}
	r.content = r.content.With(changes)
	r.Project = r.content
	if r.content.Problems.HasErrors() {
		r.t.Fatalf("%s\n%s", r.content.Problems, text)
	}
}

// play returns the exact numbers that the entities log in each frame, and how many faults they have.
func (r *rig) play(frames, batchSize int, watched bool) string {
	w := world.New(r.content, "main", world.Options{BatchSize: batchSize})
	if watched {
		w.Debugger().WatchAll()
	}
	var trace strings.Builder
	for frame := range frames {
		w.Step(input.State{}, nil)
		for _, l := range w.Behaviors().Logs() {
			fmt.Fprintf(&trace, "%d:%s=%x ", frame, l.Label, l.Value)
		}
		fmt.Fprintln(&trace, len(w.Behaviors().NewFaults()))
	}
	return trace.String()
}

func (r *rig) wrote(text []byte, pieces ...string) {
	r.t.Helper()
	for _, piece := range pieces {
		if want, lacks := strings.CutPrefix(piece, "!"); strings.Contains(string(text), want) == lacks {
			r.t.Errorf("want %s in\n%s", piece, text)
		}
	}
}

func (r *rig) refused(err error, reason string) {
	r.t.Helper()
	if err == nil || !strings.Contains(err.Error(), reason) || r.CanUndo() {
		r.t.Errorf("got %v, want a refusal with %q and no edit, in\n%s", err, reason, r.Bytes())
	}
}

// chain is the edges of paths such as "a b", or "if.then c d" for a port.
func chain(paths ...string) string {
	var edges []string
	for _, path := range paths {
		ids := strings.Fields(path)
		for i := range ids[1:] {
			from, port, hasPort := strings.Cut(ids[i], ".")
			to, _, _ := strings.Cut(ids[i+1], ".")
			if !hasPort {
				port = "exec"
			}
			edges = append(edges, fmt.Sprintf("{'from': '%s', 'out': '%s', 'to': '%s'}", from, port, to))
		}
	}
	return "'edges': [" + strings.Join(edges, ", ") + "]"
}

func log(id, formula string) string {
	return fmt.Sprintf("{'id': '%s', 'op': 'Log', 'params': {'label': '%[1]s'}, 'in': {'value': {'formula': '%s'}}}", id, formula)
}

func set(id, name, formula string) string {
	return fmt.Sprintf("{'id': '%s', 'op': 'SetVar', 'params': {'name': '%s'}, 'in': {'value': {'formula': '%s'}}}", id, name, formula)
}

func named(id, formula string) string {
	return fmt.Sprintf("{'id': '%s', 'op': 'Formula', 'in': {'value': {'formula': '%s'}}}", id, formula)
}

// flow is a file with some vars, a trigger "tick", and other nodes.
func flow(edges string, nodes ...string) string {
	return `'vars': {'n': {'type': 'float', 'default': 2}, 'my v': {'type': 'vec2', 'default': [3, -1]}, 'on': {'type': 'bool'},
		'list': {'type': 'float[]', 'default': [1, 0, 2.5]}}, 'nodes': [{'id': 'tick', 'op': 'OnTick'}, ` + strings.Join(nodes, ",\n") + "], " + edges
}
