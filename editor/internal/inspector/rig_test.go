package inspector

import (
	"strings"
	"testing"
	"testing/fstest"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/ui/uitest"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

const (
	scene    = "scenes/main.scene"
	prefab   = "assets/prefabs/bug.prefab"
	behavior = "assets/behaviors/bug.behavior"
)

func sample() map[string]string {
	return map[string]string{
		scene: `{"version": 1, "entities": [
			{"name": "Bug", "prefab": "bug", "components": {"transform": {"position": [10, 20]}}},
			{"name": "Rock"},
			{"name": "Map", "components": {"tilemap": {"path": "maps/a.tmx"}}}]}`,
		prefab: `{"version": 1, "components": {"tags": ["enemy"], "sprite": {"layer": 2}, "collider": {}, "custom": {"Stats": {"luck": 1}},
			"behavior_graph": {"graph_path": "behaviors/bug.behavior"}}}`,
		behavior: `{"version": 1, "vars": {"fear": {"type": "float", "default": 1}, "home": {"type": "vec2"}}, "root": "brain", "nodes": [
			{"id": "brain", "op": "StateMachine", "states": ["calm", "afraid"]},
			{"id": "calm", "op": "State", "active": ["walk", "rest"], "transitions": ["flee"]},
			{"id": "walk", "op": "SetVelocityX", "in": {"x": {"value": 60}}},
			{"id": "rest", "op": "Wait", "in": {"seconds": {"value": 100}}},
			{"id": "flee", "op": "Transition", "params": {"to": "afraid"}, "in": {"cond": {"from": "scared"}}},
			{"id": "scared", "op": "Compare", "params": {"op": ">"}, "in": {"a": {"var": "fear"}, "b": {"value": 5}}},
			{"id": "afraid", "op": "State", "active": ["dither"]},
			{"id": "dither", "op": "RandomSelector", "children": ["left", "right"]},
			{"id": "left", "op": "Wait", "in": {"seconds": {"value": 1}}},
			{"id": "right", "op": "Wait", "in": {"seconds": {"value": 2}}},
			{"id": "poked", "op": "OnEvent", "params": {"name": "poke"}},
			{"id": "split", "op": "SpawnEntity", "params": {"prefab_id": "bug"}, "in": {"at": {"value": [0, 0]}}},
			{"id": "jump", "op": "SetVelocityY", "in": {"y": {"value": -9}}}],
			"edges": [{"from": "poked", "to": "split"}, {"from": "poked", "to": "jump"}]}`,
		"assets/behaviors/idle.behavior": `{"version": 1}`,
		"assets/maps/a.tmx": `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="o">
			<object id="1" name="Mapped" type="bug" x="4" y="4"/></objectgroup></map>`,
	}
}

// A rig is an inspector over a running game, with the editor's own workspace. Its window is tall enough for any page.
type rig struct {
	*uitest.Driver
	Env
	t     *testing.T
	files *workspace.Workspace
	file  *workspace.File
	width float64
}

func newRig(t *testing.T, texts map[string]string) *rig {
	fs := fstest.MapFS{}
	for name, text := range texts {
		fs[name] = &fstest.MapFile{Data: []byte(text)}
	}
	store := &project.Store{FS: fs}
	r := &rig{t: t, width: Width}
	r.Session = session.New(world.Load(world.Catalog(), store.Scan()), "main", session.Options{})
	r.files = workspace.New(r.Session, store, nil)
	r.files.Open(behavior)
	r.file = r.files.Current()
	r.Files, r.Doc, r.Canvas = r.files, r.file.Doc, canvas.New(r.file.Doc)
	r.SelectPart = func(name string) { r.PrefabParts = []string{name} }
	u, inspector := ui.New(nil), New()
	r.Driver = uitest.New(t, func(in rawinput.Snapshot) *draw.Frame {
		r.files.Sync()
		r.Session.Step(input.State{})
		u.Begin(in)
		for _, request := range inspector.Draw(u, geom.XYWH(0, 0, r.width, in.Size.Y), r.Env) {
			rename := map[canvas.RequestKind]func(*workspace.File, string, string) error{canvas.RenameNode: r.files.RenameNode, canvas.RenameVar: r.files.RenameVar}
			if err := rename[request.Kind](r.file, request.Name, request.To); err != nil {
				t.Error(err)
			}
		}
		return u.End()
	})
	r.In.Size.Y = 2400
	r.Step(2)
	return r
}

func (r *rig) pick(entity string) {
	r.Session.Select(r.Session.World().Named(entity))
	r.Canvas.Select()
	r.Step(3)
}

func (r *rig) node(keys ...string) {
	r.Canvas.Select(keys...)
	r.Step(3)
}

// enter types into a field or a picker.
func (r *rig) enter(id, text string) {
	r.t.Helper()
	r.Click(id)
	r.Key("Ctrl+A")
	r.Type(text)
	r.Key("Enter")
}

// wrote checks that a file has each piece, and lacks each that starts with "!".
func (r *rig) wrote(path string, pieces ...string) {
	r.t.Helper()
	text := string(r.files.Bytes(path))
	for _, piece := range pieces {
		if part, lacks := strings.CutPrefix(piece, "!"); strings.Contains(text, part) == lacks {
			r.t.Fatalf("want %s in\n%s", piece, text)
		}
	}
}

func (r *rig) sees(queries ...string) {
	r.t.Helper()
	for _, query := range queries {
		r.Find(query)
	}
}

func (r *rig) live(entity string) component.Set {
	return r.Session.World().Components(r.Session.World().Named(entity))
}
