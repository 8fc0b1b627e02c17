package gameview

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/selection"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/ui/uitest"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/tiled"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

const (
	scene   = "scenes/main.scene"
	tileMap = "assets/maps/a.tmj"
	solid   = 1 // the map's layer
)

func sample(t *testing.T) map[string]string {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, 64, 32))); err != nil {
		t.Fatal(err)
	}
	blank, err := tiled.Blank(tileMap, "assets/sprites/tiles.png", picture.Bytes(), image.Pt(16, 16), image.Pt(30, 20))
	if err == nil {
		blank, err = tiled.PaintCells(tileMap, blank, solid, []tiled.Cell{{X: 2, Y: 15, GID: 5}})
	}
	if err != nil {
		t.Fatal(err)
	}
	return map[string]string{
		"assets/sprites/tiles.png": picture.String(),
		tileMap:                    string(blank),
		scene: `{"version": 1, "entities": [
			{"name": "Sky", "components": {"transform": {"position": [320, 180]}, "sprite": {"frame_size": [640, 360]}}},
			{"name": "Map", "components": {"tilemap": {"path": "maps/a.tmj"}}},
			{"name": "Coin", "components": {"transform": {"position": [200, 100]}, "sprite": {"frame_size": [8, 8]}}},
			{"name": "Crate", "components": {"transform": {"position": [200, 100]}, "sprite": {"frame_size": [64, 64]}, "hitbox": {}}},
			{"name": "Zone", "components": {"transform": {"position": [400, 300]}, "collider": {"trigger": true}}},
			{"name": "Far", "components": {"transform": {"position": [3000, 100]}, "sprite": {}}},
			{"name": "Bug", "prefab": "bug", "components": {"transform": {"position": [100, 40]}}}]}`,
		"assets/prefabs/bug.prefab": `{"version": 1, "components": {"sprite": {"image": "sprites/tiles.png", "frame_size": [16, 16]}, "collider": {"size": [12, 10]}, "body": {},
			"behavior_graph": {"graph_path": "behaviors/bug.behavior"}}}`,
		"assets/behaviors/bug.behavior": `{"version": 1, "root": "brain", "nodes": [
			{"id": "brain", "op": "StateMachine", "states": ["strolling"]},
			{"id": "strolling", "op": "State", "active": ["walk"]},
			{"id": "walk", "op": "SetVelocityX", "in": {"x": {"value": 30}}},
			{"id": "poked", "op": "OnEvent", "params": {"name": "poke"}},
			{"id": "split", "op": "SpawnEntity", "params": {"prefab_id": "bug"}, "in": {"at": {"value": [500, 200]}}}],
			"edges": [{"from": "poked", "to": "split"}]}`,
	}
}

// A rig is a panel over a running game, with the editor's own workspace, and a prefab to drag in.
type rig struct {
	*uitest.Driver
	t         *testing.T
	panel     *Panel
	game      *session.Session
	files     *workspace.Workspace
	selection *selection.Set
	rect      ui.Rect
	view      View
}

func newRig(t *testing.T, texts map[string]string) *rig {
	fs := fstest.MapFS{}
	for name, text := range texts {
		fs[name] = &fstest.MapFile{Data: []byte(text)}
	}
	store, u := &project.Store{FS: fs}, ui.New(nil)
	r := &rig{t: t, panel: New(), rect: geom.XYWH(20, 10, 960, 600+ToolbarHeight)}
	r.game = session.New(world.Load(world.Catalog(), store.Scan()), "main", session.Options{})
	r.files = workspace.New(r.game, store, nil)
	r.selection = selection.New(r.game)
	r.Driver = uitest.New(t, func(in rawinput.Snapshot) *draw.Frame {
		r.files.Sync()
		if !r.view.Dragging {
			r.game.Step(input.State{})
		}
		u.Begin(in)
		u.DragSource(u.Interact("asset", geom.XYWH(1100, 0, 100, 20)), ui.Payload{Kind: PrefabPayload, Value: "bug"})
		r.view = r.panel.Draw(u, r.rect, Env{Session: r.game, Selection: r.selection, Files: r.files, Keyboard: true})
		return u.End()
	})
	r.Step(2)
	return r
}

// at is where a point of the world is on screen.
func (r *rig) at(x, y float64) ui.Vec2 { return r.view.ToScreen(geom.V(x, y)) }

func (r *rig) entity(name string) interp.Entity { return r.game.World().Named(name) }

func (r *rig) on(name string) ui.Vec2 { return r.view.ToScreen(r.game.World().Locate(r.entity(name))) }

func (r *rig) selected(want string) {
	r.t.Helper()
	if got := r.game.Selected(); got != r.entity(want) || want != "" && got == 0 {
		r.t.Fatalf("%q is selected, not %q", r.game.World().Name(got), want)
	}
}

func (r *rig) run(id command.ID) {
	r.panel.Commands().Find(id).Run()
	r.Step(3)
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

// undoes checks that exactly some steps lead back to the files as they were.
func (r *rig) undoes(steps int) {
	r.t.Helper()
	for i := range steps {
		if len(r.files.Unsaved()) == 0 {
			r.t.Fatalf("only %d of %d steps were made", i, steps)
		}
		r.files.Undo()
	}
	if unsaved := r.files.Unsaved(); len(unsaved) > 0 {
		r.t.Fatalf("after %d undos %s is\n%s", steps, unsaved[0].Path, unsaved[0].Bytes())
	}
	r.Step(1)
}

// row is the tiles of some cells, as digits.
func (r *rig) row(path string, layer, y, from, to int) (digits string) {
	m := r.game.World().Content().Map(heap.HandleOf(project.AssetRef(path)))
	for x := from; x <= to; x++ {
		digits += string(rune('0' + m.GID(layer, x, y)))
	}
	return digits
}
