package editor

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/ui/uitest"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/player"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/safefile"
)

const (
	mainScene = "scenes/main.scene"
	heroFile  = "assets/behaviors/hero.behavior"
	driftFile = "assets/behaviors/drift.behavior"
)

// playground is a small project: a player who moves by the arrows, a drifter, and a bug with no behavior.
func playground() fstest.MapFS {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"pinwheel.json": `{"version": 1, "title": "Playground", "view": [320, 180]}`,
		mainScene: `{"version": 1, "entities": [
			{"name": "Player", "components": {"transform": {"position": [40, 90]}, "tags": ["player"], "sprite": {"frame_size": [16, 16]}, "behavior_graph": {"graph_path": "behaviors/hero.behavior"}}},
			{"name": "Drifter", "prefab": "drifter", "components": {"transform": {"position": [160, 30]}, "behavior_graph": {"overrides": {"move": {"y": 0}}, "vars": {"pace": 2}}}},
			{"name": "Bug", "components": {"transform": {"position": [280, 90]}, "sprite": {"frame_size": [16, 16]}}}]}`,
		"scenes/other.scene":            `{"version": 1, "entities": [{"name": "Elsewhere"}]}`,
		"assets/prefabs/drifter.prefab": `{"version": 1, "components": {"sprite": {"frame_size": [16, 16]}, "behavior_graph": {"graph_path": "behaviors/drift.behavior"}}}`,
		heroFile: `{"version": 1, "nodes": [
			{"id": "tick", "op": "OnTick"}, {"id": "axis", "op": "GetInputAxis"},
			{"id": "fast", "op": "ScaleVec2", "in": {"v": {"from": "axis"}, "s": {"value": 60}}},
			{"id": "run", "op": "SetVelocity", "in": {"vel": {"from": "fast"}}},
			{"id": "click", "op": "OnMouseClick"}, {"id": "say", "op": "Log", "params": {"label": "clicked"}}],
			"edges": [{"from": "tick", "to": "run"}, {"from": "click", "to": "say"}]}`,
		driftFile: `{"version": 1, "vars": {"pace": {"type": "float", "default": 1}}, "nodes": [
			{"id": "born", "op": "OnSpawn"}, {"id": "move", "op": "SetVelocityY", "in": {"y": {"value": 0}}},
			{"id": "spin", "op": "SetRotation", "in": {"rot": {"value": 0}}}],
			"edges": [{"from": "born", "to": "move"}, {"from": "move", "to": "spin"}]}`,
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

// A device is the mouse and the keyboard, of a driver or of a real window.
type device interface {
	At(query string) ui.Vec2
	Find(query string) ui.Rect
	Has(query string) bool
	Items() draw.Items
	Click(query string)
	ClickAt(p ui.Vec2, b rawinput.Button)
	DoubleClick(query string)
	Drag(from, to ui.Vec2)
	Key(chords ...string)
	Type(text string)
	Step(n int)
}

// A user works on a project in a folder, and knows only what is on screen and on disk.
type user struct {
	device
	t   *testing.T
	dir string
}

func (u user) must(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

func (u user) disk(name string) string {
	data, _ := os.ReadFile(filepath.Join(u.dir, name))
	return string(data)
}

func (u user) write(name, text string) {
	u.must(os.WriteFile(filepath.Join(u.dir, name), []byte(text), 0o666))
}

// saved checks that a file on disk has each piece, and lacks each that starts with "!".
func (u user) saved(name string, pieces ...string) {
	u.t.Helper()
	for _, piece := range pieces {
		if part, lacks := strings.CutPrefix(piece, "!"); strings.Contains(u.disk(name), part) == lacks {
			u.t.Fatalf("want %s in %s:\n%s", piece, name, u.disk(name))
		}
	}
}

func (u user) enter(text string) { u.t.Helper(); u.Type(text); u.Key("Enter") }

func (u user) set(query, text string) { u.t.Helper(); u.Click(query); u.enter(text) }

func (u user) runCommand(title string) { u.t.Helper(); u.Key("Ctrl+P"); u.enter(title) }

// within is a text inside a widget.
func (u user) within(widget, query string) ui.Vec2 {
	u.t.Helper()
	item, ok := u.Items().In(u.Find(widget)).Find(query)
	if !ok {
		u.t.Fatalf("no %s in %s: %v", query, widget, u.Items())
	}
	return item.Rect.Center()
}

func (u user) selectEntity(name string) {
	u.t.Helper()
	u.ClickAt(u.within("#entities", name), rawinput.MouseLeft)
}

// ending is the widget of the inspector whose id ends so.
func (u user) ending(suffix string) string {
	u.t.Helper()
	for _, item := range u.Items() {
		if strings.HasPrefix(item.ID, "inspector/") && strings.HasSuffix(item.ID, suffix) {
			return "#" + item.ID
		}
	}
	u.t.Fatalf("the inspector has no %s: %v", suffix, u.Items())
	return ""
}

func node(path string) string { return "#canvas/node/" + path }

// head is a point on a node's title, clear of its fields.
func (u user) head(key string) ui.Vec2 { u.t.Helper(); return u.Find(node(key)).Min.Add(geom.V(30, 8)) }

// emptySpot is the first place on the canvas with no node near.
func (u user) emptySpot() ui.Vec2 {
	u.t.Helper()
	area, items := u.Find("#canvas"), u.Items()
	for y := area.Max.Y - 50; y > area.Min.Y+50; y -= 20 {
		for x := area.Min.X + 12; x < area.Max.X; x += 20 {
			if p := geom.V(x, y); !slices.ContainsFunc(items, func(item draw.Item) bool {
				return strings.HasPrefix(item.ID, "canvas/") && item.Rect.Grow(30).Contains(p)
			}) {
				return p
			}
		}
	}
	u.t.Fatal("the canvas is full")
	return ui.Vec2{}
}

// tidy closes any picker, lays everything out and brings it into view.
func (u user) tidy() {
	if slices.ContainsFunc(u.Items(), func(item draw.Item) bool { return strings.HasSuffix(item.ID, "/popup") }) {
		u.Key("Escape")
	}
	u.ClickAt(u.emptySpot(), rawinput.MouseLeft)
	u.Key("Ctrl+L", "F")
}

func (u user) add(op string) { u.ClickAt(u.emptySpot(), rawinput.MouseRight); u.enter(op); u.tidy() }

// pull drops a wire on nothing, and picks what it leads to.
func (u user) pull(pin, op string) {
	u.t.Helper()
	u.Drag(u.At(node(pin)), u.emptySpot())
	u.enter(op)
	u.tidy()
}

// addChild drops a wire at the far right, where a child runs last.
func (u user) addChild(parent, op string) {
	u.t.Helper()
	area := u.Find("#canvas")
	u.Drag(u.At(node(parent+"/below")), geom.V(area.Max.X-8, area.Center().Y))
	u.enter(op)
	u.tidy()
}

// A rig is an editor with no window, and the platform that its player runs on.
type rig struct {
	user
	d      *uitest.Driver
	player *player.Player
	e      *editor
	cache  string
	in     rawinput.Snapshot
	heard  int
}

func newRig(t *testing.T) *rig {
	r := &rig{user: user{t: t, dir: t.TempDir()}, cache: t.TempDir()}
	r.must(os.CopyFS(r.dir, playground()))
	r.start()
	return r
}

// start is a new run on the same folder. The previous run gets no chance to clean up, as after a kill.
func (r *rig) start() {
	store, watcher := sessiontest.Watch(r.t, r.dir)
	r.startWith(store, "main")
	r.player.SetWatcher(watcher)
}

func (r *rig) startWith(store *project.Store, scene string) {
	r.player = player.New(session.New(world.Load(world.Catalog(), store.Scan()), scene, session.Options{}), nil, r)
	if r.e != nil {
		r.cache = journalsOf(r.t, r.cache)
	}
	r.show(Options{Store: store, CacheDir: r.cache, Open: true})
	r.Step(2)
}

// show puts an editor on the rig's player.
func (r *rig) show(o Options) {
	r.e = newEditor(r.player, o)
	r.t.Cleanup(r.e.release)
	r.d = uitest.New(r.t, func(in rawinput.Snapshot) *draw.Frame { r.in = in; return r.player.Tick(in) })
	r.device = r.d
}

// journalsOf copies a cache folder's journals to a new one, where no living editor has them locked.
func journalsOf(t *testing.T, cache string) string {
	copied := t.TempDir()
	names, _ := fs.Glob(os.DirFS(cache), "*/*.unsaved")
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(cache, name))
		if err == nil {
			err = safefile.WriteFile(filepath.Join(copied, name), data, 0)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return copied
}

func (r *rig) ReadInput(devices player.Devices, _ player.Viewport) (s input.State) {
	held := slices.Clone(r.in.Held)
	for _, press := range r.in.Keys {
		held = append(held, press.Key)
	}
	for _, key := range held {
		if devices.Keyboard {
			s.Down = s.Down.Or(input.Of(string(key)))
		}
	}
	if devices.MouseButtons && r.in.Buttons[rawinput.MouseLeft].Down {
		s.Down = s.Down.Or(input.Of("MouseLeft"))
	}
	return s
}

func (r *rig) UpdateMusic(*world.World, bool) {}

func (r *rig) PlaySounds(*world.World) { r.heard++ }

func (r *rig) ToggleFullscreen() {}

func (r *rig) world() *world.World { return r.e.session.World() }

func (r *rig) place(name string) geom.Vec2 { return r.world().Locate(r.world().Named(name)) }

func (r *rig) onScreen(name string) ui.Vec2 { return r.e.game.view.ToScreen(r.place(name)) }

func (r *rig) hold(key rawinput.Key, ticks int) {
	r.d.In.Held = []rawinput.Key{key}
	r.Step(ticks)
	r.d.In.Held = nil
	r.Step(1)
}

func (r *rig) await(query string) {
	r.t.Helper()
	for start := time.Now(); !r.Has(query) && time.Since(start) < 30*time.Second; r.Step(1) {
		time.Sleep(5 * time.Millisecond)
	}
	r.Find(query)
}

func (r *rig) noProblems() {
	r.t.Helper()
	if problems := r.e.problems.collect(); len(problems) > 0 {
		r.t.Fatalf("%v\n%s", problems, r.e.files.Current().Bytes())
	}
}

func (r *rig) logged(label string) (count int) {
	for _, line := range r.e.session.Log() {
		if line.Label == label {
			count++
		}
	}
	return count
}
