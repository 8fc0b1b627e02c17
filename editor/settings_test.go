package editor

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/gamezip"
	"pinwheel/internal/geom"
	"pinwheel/internal/player"
	"pinwheel/internal/rawinput"
)

func (u user) replace(query, text string) {
	u.t.Helper()
	u.Click(query)
	u.Key("Ctrl+A")
	u.enter(text)
}

func TestTheSettingsPage(t *testing.T) {
	r := newRig(t)
	r.must(os.Remove(filepath.Join(r.dir, project.SettingsFile)))
	r.start()
	r.d.In.Size.Y = 1000
	r.Key("Ctrl+,")
	r.replace("#project/title", "Moon Run")
	r.set("#project/view/x", "3")
	r.set("#project/start_scene", "other")
	r.Click("#project/random_seed")

	// Keys that the editor or its dialogs use are bound like any other, and the game waits meanwhile.
	r.set("#project/actions/add", "dash")
	r.Step(2)
	frame := r.world().Frame()
	r.Step(5)
	if r.world().Frame() != frame {
		t.Error("the game runs while a key is awaited")
	}
	r.Key("Escape")
	for _, key := range []string{"F1", "Enter"} {
		r.Click("#project/actions/action/dash/bind")
		r.Step(2)
		r.Key(key)
	}
	r.Click("#project/actions/action/jump/Z")
	r.Click("#project/actions/action/jump/bind")
	r.set("#project/actions/prompt/pick", "PadB")
	r.Click("#project/actions/action/left/A")
	r.Click("#project/actions/action/left/remove")

	r.set("#project/values/add", "gems")
	r.Click("#project/values/var/gems")
	r.Click("#project/values/var/gems/saved")
	r.Key("Ctrl+S")
	r.noProblems()
	r.saved(project.SettingsFile, `"title": "Moon Run"`, `"view": [16, 360]`, `"start_scene": "other"`, `"random_seed": true`,
		`"dash": ["Escape", "F1", "Enter"]`, `"jump": ["Space", "PadA", "PadB"]`, `!"left"`, `"gems": {"type": "float", "default": 0, "saved": true}`)
	r.Key("Ctrl+Z")
	if r.e.session.Content().Settings.Values[0].Saved {
		t.Error("undo did nothing")
	}

	// The starting scene follows a rename.
	r.Key("Ctrl+S")
	r.must(r.e.files.RenameFile("scenes/other.scene", "scenes/moon.scene"))
	r.saved(project.SettingsFile, `"start_scene": "moon"`)
}

func TestTheGameWaitsUntilABoundKeyIsReleased(t *testing.T) {
	r := newRig(t)
	r.d.In.Size.Y = 1000
	r.Key("Ctrl+,")
	r.set("#project/actions/add", "dash")
	r.Step(2)
	frame := r.world().Frame()
	r.hold("B", 5)
	if r.world().Frame() != frame {
		t.Error("the game ran while the key was down")
	}
	r.Step(1)
	if r.world().Frame() == frame {
		t.Error("the game still waits")
	}
}

func TestBrokenSettingsAreMendedAsText(t *testing.T) {
	r := newRigWith(t, map[string]string{project.SettingsFile: `{"version": 1, "title": "Odd"`})
	r.Key("Ctrl+,")
	r.Click("#text/" + project.SettingsFile)
	r.Type("}")
	r.Step(typingPauseTicks + 2)
	r.noProblems()
	r.Click("#status/text")
	r.within("#project/title", "Odd")
}

func TestExportFromTheEditor(t *testing.T) {
	r := newRig(t)
	r.Key("Ctrl+,")
	r.replace("#project/title", "Moon Run")
	r.Key("Ctrl+Shift+E")
	r.Click("#export/folder")
	r.Type("assets/out")
	r.Find("~Choose a folder outside")
	r.Key("Ctrl+A")
	r.enter("builds")
	r.await("The game is exported")
	games, _ := filepath.Glob(filepath.Join(r.dir, "builds", "moon-run-*"))
	if len(games) != 1 {
		t.Fatalf("exported %v", games)
	}
	r.Key("Enter")
	data, err := os.ReadFile(games[0])
	r.must(err)
	settings, err := fs.ReadFile(gamezip.Unpack(bytes.NewReader(data), int64(len(data))).Project, project.SettingsFile)
	if err != nil || !bytes.Contains(settings, []byte("Moon Run")) {
		t.Errorf("the export lacks the unsaved title: %s, %v", settings, err)
	}

	// A failure comes back to the choices, and says why.
	r.must(os.RemoveAll(games[0]))
	r.must(os.WriteFile(games[0], []byte("mine"), 0o666))
	r.Key("Ctrl+Shift+E")
	r.Click("Export")
	r.await("~exists")
}

// reopen starts another editor with the same cache.
func (r *rig) reopen() {
	store := r.e.files.Store()
	r.player = player.New(session.New(world.Load(world.Catalog(), store.Scan()), "main", session.Options{}), nil, r)
	r.e = newEditor(r.player, Options{Store: store, CacheDir: r.cache, Open: true})
	r.t.Cleanup(r.e.release)
	r.Step(3)
}

func TestTheEditorIsAsItWasLeft(t *testing.T) {
	r := newRigWith(t, map[string]string{counterFile: strings.Repeat("-- a line\n", 200)})
	r.e.showLine(counterFile, 150)
	r.Step(1)
	r.runCommand("drift.behavior")
	r.runCommand("hero.behavior")
	r.Drag(r.At("#split/left"), r.At("#split/left").Add(geom.V(-60, 0)))
	r.ClickAt(r.head("say"), rawinput.MouseLeft)
	r.Key("F9")
	r.d.Wheel(r.head("say"), -2)
	canvas, say, tabs := r.Find("#canvas"), r.Find(node("say")), workspace.PathsOf(r.e.files.Tabs())
	before, _ := os.ReadDir(r.dir)

	r.must(os.Remove(filepath.Join(r.dir, driftFile)))
	r.e.release()
	r.reopen()
	if want := slices.DeleteFunc(tabs, func(path string) bool { return path == driftFile }); !slices.Equal(workspace.PathsOf(r.e.files.Tabs()), want) {
		t.Errorf("the tabs are %v, want %v", workspace.PathsOf(r.e.files.Tabs()), want)
	}
	if r.Find("#canvas") != canvas || r.Find(node("say")) != say {
		t.Errorf("the canvas is at %v with the node at %v, want %v and %v", r.Find("#canvas"), r.Find(node("say")), canvas, say)
	}
	if after, _ := os.ReadDir(r.dir); len(after) != len(before) {
		t.Errorf("the project now has %v", after)
	}
	r.Find("Live on Player")
	r.ClickAt(r.At("#gameview/picture"), rawinput.MouseLeft)
	r.ClickAt(r.At("#gameview/picture"), rawinput.MouseLeft)
	r.within("#entities/0", "paused")
	r.runCommand("counter.lua")
	r.Find("~Line 150.")

	for _, damaged := range []string{`{"Tabs": 3`, `{"Tabs": ["../x", ""], "BottomTab": 99, "Panes": {"left": {"Size": -1e300}}, "Views": {"` + heroFile + `": {"Canvas": {"Page": "gone", "Cameras": {"": {"Zoom": -1}}}}}}`} {
		r.e.files.Remember(memoryFile, []byte(damaged))
		r.reopen()
		r.Find("Live on Player")
	}
}

func TestToastsKeepOffTheMinimap(t *testing.T) {
	r := newRig(t)
	r.d.Wheel(r.head("say"), 6)
	r.e.u.Toast("Saved", 0)
	r.Step(1)
	if toast, minimap := r.Find("#toast/0"), r.Find("#canvas/minimap"); !toast.Intersect(minimap).Empty() {
		t.Errorf("the toast at %v covers the minimap at %v", toast, minimap)
	}
}
