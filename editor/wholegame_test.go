package editor

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/wintest"
)

// TestAGameIsMadeInTheWindow starts from the empty template, and touches no file of the project.
// The game has a title menu, a hero with the user's sprite, and a key that hides the hero.
func TestAGameIsMadeInTheWindow(t *testing.T) {
	program := wintest.NewProgram("pinwheel")
	defer program.Close()
	dir, art, cache := copyEmpty(t), t.TempDir(), t.TempDir()
	w := program.Start(t, wintest.Options{Args: []string{"play", dir}, Env: []string{"XDG_CACHE_HOME=" + cache, "LocalAppData=" + cache}})
	u := windowed{user{w, t, dir}, w}
	defer func() {
		if t.Failed() {
			u.keep("failure")
		}
	}()
	u.must(os.CopyFS(art, ghostSheet(magenta())))

	u.Key("F1")
	w.Drop(art)
	u.animateTheHero()
	u.bindAKeyThatHides()
	u.addATitleMenu()
	u.saveAndRunATest()

	u.choose("Project", "Export the game…")
	u.Click("Export")
	w.Await("The game is exported")
	w.Kill()
	exported, _ := filepath.Glob(filepath.Join(dir, "exports", "ghost-walk-*"))
	if len(exported) != 1 {
		t.Fatalf("exported %v", exported)
	}
	if runtime.GOOS == "darwin" {
		exported, _ = filepath.Glob(filepath.Join(exported[0], "Contents", "MacOS", "*"))
	}

	u.must(os.RemoveAll(filepath.Join(dir, "assets")))
	u.w = program.Start(t, wintest.Options{Binary: exported[0], Dir: t.TempDir()})
	u.device = u.w
	u.playTheExport()
}

// keep saves a screenshot, for go test -artifacts.
func (u windowed) keep(name string) { u.w.Save(filepath.Join(u.t.ArtifactDir(), name+".png")) }

// choose picks an item from a menu of the top bar.
func (u user) choose(menu, item string) { u.t.Helper(); u.Click(menu); u.Click(item) }

// beside is the field to the right of a label. If the label is not in view, it scrolls the inspector.
func (u windowed) beside(label string) string {
	u.t.Helper()
	for tries := 0; tries < 20 && !u.Has(label); tries++ {
		u.w.Wheel(u.Find("#split/right").Center().Add(geom.V(8, 0)), -2)
	}
	r := u.Find(label)
	i := slices.IndexFunc(u.Items(), func(item draw.Item) bool {
		return item.ID != "" && item.Rect.Min.X >= r.Max.X && item.Rect.H() < 2*r.H()+8 && item.Rect.Contains(geom.V(item.Rect.Min.X, r.Center().Y)) &&
			!strings.HasSuffix(item.ID, "/revert")
	})
	if i < 0 {
		u.t.Fatalf("nothing is beside %q: %v", label, u.Items())
	}
	return "#" + u.Items()[i].ID
}

// addFlow adds a trigger, picks what it waits for, and adds an action after it.
func (u user) addFlow(trigger, signal, action string) {
	u.t.Helper()
	u.ClickAt(u.emptySpot(), rawinput.MouseRight)
	u.enter(trigger)
	u.enter(signal)
	u.Drag(u.At(node(doc.DefaultID(trigger)+"/port/exec")), u.emptySpot())
	u.enter(action)
}

func (u windowed) bindAKeyThatHides() {
	u.choose("Project", "Project settings")
	u.replace(u.beside("Title"), "Ghost Walk")
	u.set(u.beside("INPUT ACTIONS"), "boo")
	u.Step(2)
	u.Key("B")
	u.keep("settings")

	u.selectEntity("Hero")
	u.Click("Edit Behavior")
	u.addFlow("OnAction", "boo", "Hide")
	u.keep("flow")
}

func (u windowed) addATitleMenu() {
	u.choose("File", "New scene…")
	u.enter("title")
	u.choose("Scene", "Add an entity")
	u.enter("Menu")
	u.choose("Scene", "Add a child to it")
	u.enter("Button")
	u.set(u.beside("event"), "play")
	u.keep("menu")

	u.Key("F3")
	u.selectEntity("Menu")
	u.Click("Attach a behavior")
	u.Click("New…")
	u.enter("title")
	u.Step(3)
	u.addFlow("OnEvent", "play", "ChangeScene")
	u.enter("main")
	u.choose("Scene", "Make a prefab of it")
	u.Click("Make it")
	u.keep("prefab")

	u.choose("Project", "Project settings")
	u.set(u.beside("Starting scene"), "title")
	u.choose("File", "Save all")
	u.saved("assets/prefabs/menu.prefab", `"event": "play"`, "behaviors/title.behavior")
	u.Find("Problems 0")
}

func (u windowed) pressPlay() { u.Key("Enter"); u.Step(10) }

func (u windowed) walkRight() {
	u.w.Hold("Right")
	u.Step(30)
	u.w.Release("Right")
}

func (u windowed) saveAndRunATest() {
	u.Key("F1")
	u.pressPlay()
	u.walkRight()
	u.Key("F1")
	u.Click("Save as a test")
	u.w.Await("#timeline/name")
	u.enter("haunt")
	u.w.Await("Saved tests/haunt.play")
	u.saved("tests/haunt.play", `expect scene == "main"`, "expect Hero position == [160, 88]")
	u.choose("Project", "Run the tests")
	u.w.Await("2 tests passed.")
	u.keep("tests")
}

// ghost is the middle of the hero's sprite in the window, and whether it shows.
func (u windowed) ghost() (at ui.Vec2, shows bool) {
	shot, count := u.w.Screenshot(), 0.0
	for y := 0; y < shot.Bounds().Dy(); y += 2 {
		for x := 0; x < shot.Bounds().Dx(); x += 2 {
			if r, g, b, _ := shot.At(x, y).RGBA(); r == 0xffff && g == 0 && b == 0xffff {
				at, count = at.Add(geom.V(float64(x), float64(y))), count+1
			}
		}
	}
	return at.Scale(1 / max(1, count)), count > 100
}

func (u windowed) playTheExport() {
	u.Step(5)
	if _, shows := u.ghost(); shows {
		u.t.Error("the export does not start at its menu")
	}
	u.pressPlay()
	start, _ := u.ghost()
	u.walkRight()
	if end, shows := u.ghost(); !shows || start.X == 0 || end.X < start.X+100 {
		u.t.Errorf("in the export, the ghost went from %v to %v", start, end)
	}
	u.keep("export")
	u.Key("B")
	if _, shows := u.ghost(); shows {
		u.t.Error("in the export, the bound key does not hide the ghost")
	}
}
