package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

const (
	scene   = "scenes/main.scene"
	bug     = "assets/behaviors/bug.behavior"
	stroll  = "assets/behaviors/stroll.behavior"
	nest    = "assets/behaviors/nest.behavior"
	prefab  = "assets/prefabs/bug.prefab"
	jsonMap = "assets/maps/a.tmj"
	xmlMap  = "assets/maps/b.tmx"
)

// sample has a var "pace" and a node "go" that are named from every place that can name one.
func sample() fstest.MapFS {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		scene: `{"version": 1, "entities": [
			{"name": "Bug", "prefab": "bug", "components": {"text": {"text": "at {pace}"}, "behavior_graph": {"overrides": {"walk/go": {"seconds": 9}}, "vars": {"pace": 3}}}},
			{"name": "Stroller", "components": {"behavior_graph": {"graph_path": "behaviors\\stroll.behavior", "overrides": {"go": {"seconds": 7}}}}},
			{"name": "Nest", "components": {"behavior_graph": {"graph_path": "behaviors/nest.behavior", "overrides": {"go": {"vars.pace": 8}}, "vars": {"pace": 1}}}},
			{"name": "A", "components": {"tilemap": {"path": "maps/a.tmj"}}},
			{"name": "B", "components": {"tilemap": {"path": "maps/b.tmx"}}}]}`,
		prefab: `{"version": 1, "components": {"behavior_graph": {"graph_path": "behaviors/bug.behavior", "overrides": {"walk/go": {"seconds": 5}}, "vars": {"pace": 2}}}}`,
		bug: `{"version": 1, "vars": {"pace": {"type": "float", "default": 1}}, "root": "walk", "nodes": [
			{"id": "walk", "op": "Subtree", "params": {"path": "behaviors/stroll.behavior"}},
			{"id": "split", "op": "OnEvent", "params": {"name": "split"}},
			{"id": "child", "op": "SpawnEntity", "params": {"prefab_id": "bug"}, "in": {"at": {"value": [0, 0]}, "vars.pace": {"var": "pace"}}}],
			"edges": [{"from": "split", "to": "child"}]}`,
		stroll: `{"version": 1, "vars": {"pace": {"type": "float", "default": 1}}, "root": "steps", "nodes": [
			{"id": "steps", "op": "Sequence", "children": ["set", "go"]},
			{"id": "set", "op": "SetVelocityX", "in": {"x": {"var": "pace"}}},
			{"id": "go", "op": "Wait", "in": {"seconds": {"value": 1}}}]}`,
		nest: `{"version": 1, "vars": {"pace": {"type": "float", "default": 0}}, "nodes": [
			{"id": "hatch", "op": "OnEvent", "params": {"name": "hatch"}},
			{"id": "go", "op": "SpawnEntity", "params": {"prefab_id": "bug"}, "in": {"at": {"value": [0, 0]}, "vars.pace": {"value": 4}}}],
			"edges": [{"from": "hatch", "to": "go"}]}`,
		jsonMap: `{"type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [], "layers": [
			{"type": "objectgroup", "name": "é", "objects": [{"id": 1, "name": "pace", "type": "bug", "x": 0, "y": 0, "properties": [{"name": "pace", "type": "float", "value": 6}]}]}]}`,
		xmlMap: `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="o">
			<object id="1" name="Tiled bug" type="bug" x="0" y="0"><properties><property name="pace" type="float" value="7"/></properties></object>
			<object id="2" type="rock" x="0" y="0"><properties><property name="pace" type="float" value="0"/></properties></object></objectgroup></map>`,
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

type rig struct {
	*Workspace
	t          *testing.T
	dir, cache string
	watcher    *project.Watcher
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, dir: t.TempDir(), cache: t.TempDir()}
	if err := os.CopyFS(r.dir, sample()); err != nil {
		t.Fatal(err)
	}
	r.start()
	r.noProblems()
	return r
}

// start is a new run on the same folder. The last is not told, as after a kill.
func (r *rig) start() {
	store, watcher := sessiontest.Watch(r.t, r.dir)
	r.startOn(store, watcher)
}

func (r *rig) startOn(store *project.Store, watcher *project.Watcher) {
	s := session.New(world.Load(world.Catalog(), store.Scan()), "main", session.Options{})
	s.Step(input.State{})
	if r.Workspace != nil {
		r.journal.unlock() // as the system does for a dead process
	}
	r.Workspace = New(s, store, FolderCache(r.cache))
	r.t.Cleanup(r.journal.unlock)
	r.watcher = watcher
}

// reload does the player's part: it loads the changes on disk that the workspace does not take.
func (r *rig) reload() {
	if others := r.FilterReloads(r.watcher.Take()); len(others) > 0 {
		r.session.Load(others, interp.Renames{})
	}
	r.Sync()
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) open(path string) *File { r.Open(path); return r.Current() }

func (r *rig) setWait(seconds float64) *File {
	f := r.open(stroll)
	f.Doc.SetLiteral("go", "seconds", source.NewNumber(seconds))
	r.Sync()
	return f
}

func (r *rig) editScene(label string, ongoing bool, from, to string) {
	r.Edit(label, ongoing, project.Change{Path: scene, Data: []byte(strings.Replace(string(r.Bytes(scene)), from, to, 1))})
}

func (r *rig) disk(path string) string {
	data, _ := os.ReadFile(filepath.Join(r.dir, path))
	return string(data)
}

func (r *rig) write(path, text string) {
	r.must(os.WriteFile(filepath.Join(r.dir, path), []byte(text), 0o666))
}

func (r *rig) running(path string) string {
	if f := r.session.Content().File(path); f != nil {
		return string(f.Data)
	}
	return ""
}

func (r *rig) await(what string, done func() bool) {
	r.t.Helper()
	for start := time.Now(); !done(); r.reload() {
		time.Sleep(5 * time.Millisecond)
		if time.Since(start) > 30*time.Second {
			r.t.Fatalf("never saw %s", what)
		}
	}
}

// drain waits until the watcher has reported all that came before.
func (r *rig) drain() {
	r.t.Helper()
	mark := "-- " + time.Now().String()
	r.write("assets/mark.lua", mark)
	r.await("the mark", func() bool { return r.running("assets/mark.lua") == mark })
}

func (r *rig) noProblems() {
	r.t.Helper()
	isUnsent := func(p source.Problem) bool { return strings.HasSuffix(p.Text, "which is never sent") } // the sample has no senders
	if problems := slices.DeleteFunc(slices.Clone(r.session.Problems()), isUnsent); len(problems) > 0 {
		r.t.Fatal(problems)
	}
}

// has checks that text has each piece, and lacks each that starts with "!".
func (r *rig) has(text string, pieces ...string) {
	r.t.Helper()
	for _, piece := range pieces {
		if part, lacks := strings.CutPrefix(piece, "!"); strings.Contains(text, part) == lacks {
			r.t.Fatalf("want %s in\n%s", piece, text)
		}
	}
}

func (r *rig) asAtFirst() {
	r.t.Helper()
	for name, file := range sample() {
		if string(r.Bytes(name)) != string(file.Data) || r.running(name) != string(file.Data) {
			r.t.Fatalf("%s is now\n%s", name, r.Bytes(name))
		}
	}
}
