package editor

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

const (
	ghostImage = "assets/sprites/ghost.png"
	heroPrefab = "assets/prefabs/hero.prefab"
)

// ghostSheet is a file of four frames by two, each 24 pixels square with a block of 10 by 20 in some color.
func ghostSheet(c color.Color) fstest.MapFS {
	pixels := image.NewNRGBA(image.Rect(0, 0, 96, 48))
	for i := range 8 {
		draw.Draw(pixels, image.Rect(7, 3, 17, 23).Add(image.Pt(i%4*24, i/4*24)), image.NewUniform(c), image.Point{}, draw.Src)
	}
	var data bytes.Buffer
	_ = png.Encode(&data, pixels) // A buffer takes anything.
	return fstest.MapFS{"ghost.png": {Data: data.Bytes()}}
}

func magenta() color.RGBA { return color.RGBA{255, 0, 255, 255} }

func (r *rig) drop(files fs.FS) {
	r.d.In.Dropped = files
	r.Step(1)
	r.d.In.Dropped = nil
	r.Step(2)
}

// frame is the middle of a frame of the ghost's sheet.
func (u user) frame(i int) ui.Vec2 {
	r := u.Find("#sheet/image")
	return r.Min.Add(r.Size().Mul(geom.V((float64(i%4)+0.5)/4, (float64(i/4)+0.5)/2)))
}

func copyEmpty(t *testing.T) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../internal/templates/empty")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// animateTheHero goes on from the ghost's sheet, just dropped on the empty template, to the hero's prefab with the sheet on it.
func (u user) animateTheHero() {
	u.Drag(u.frame(0), u.frame(3))
	u.Click("#sheet/add")
	u.enter("run")
	u.Drag(u.frame(7), u.frame(4))
	u.ClickAt(u.frame(6), rawinput.MouseRight)
	u.Drag(u.At("#sheet/steps/2"), u.At("#sheet/steps/0"))
	u.set("#sheet/fps", "12")
	u.Click("Put it on…")
	u.enter("hero.prefab")
	u.runCommand("hero.prefab")
	u.Click("#prefab/collider/tag")
	u.Click("Fit the picture")
	u.Key("Ctrl+Shift+S")
	u.saved(heroPrefab, `"image": "sprites/ghost.png", "frame_size": [24, 24]`, `"idle": {"frames": [0, 1, 2, 3], "fps": 10}`,
		`"run": {"frames": [4, 7, 5], "fps": 12}`, `"collider": {"size": [10, 20], "offset": [0, 1]}`)
	u.saved("assets/prefabs/ghost.prefab", "!sprite")
}

// addATitleMenu makes a scene with a button in its middle, which leads to the scene "main".
func (u user) addATitleMenu() {
	u.runCommand("New scene")
	u.enter("title")
	u.Click("#gameview/add")
	u.enter("Menu")
	u.Key("Shift+Tab")
	u.enter("Button")
	u.Key("Ctrl+N")
	u.enter("start")
	u.add("OnClick")
	u.Drag(u.At(node("on_click/port/exec")), u.emptySpot())
	u.enter("ChangeScene")
	u.enter("main")
	u.Click("Attach to Menu/Button")
	u.Key("Ctrl+Shift+S")
	u.saved("scenes/title.scene", "behaviors/start.behavior")
}

func TestFromTheEmptyTemplateToOnesOwnSprite(t *testing.T) {
	r := &rig{user: user{t: t, dir: copyEmpty(t)}, cache: t.TempDir()}
	r.start()
	r.Key("F1")
	r.drop(ghostSheet(magenta()))
	r.animateTheHero()
	r.noProblems()

	// A child is added, moved and edited in the prefab's picture, and the scene's hero follows.
	r.Drag(r.within("#assets", "gem.png"), r.At("#prefab/picture").Add(geom.V(120, 0)))
	r.Key("Right", "Ctrl+D")
	r.set(r.ending("transform/position/y"), "-20")
	if at := r.place("Hero/Gem 2").Sub(r.place("Hero/Gem")); at != geom.V(16, -20) {
		t.Errorf("the second gem is at %v from the first in\n%s", at, r.e.files.Bytes(heroPrefab))
	}
	r.Key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
	if unsaved := r.e.files.Unsaved(); len(unsaved) > 0 {
		t.Errorf("after undoing it all:\n%s", unsaved[0].Bytes())
	}
	r.addATitleMenu()
	r.noProblems()
}

func TestASheetOfItsOwn(t *testing.T) {
	const prefab = "assets/prefabs/ghost.prefab"
	r := newRig(t)
	r.drop(ghostSheet(magenta()))
	r.set("#sheet/grid/x", "2")
	r.ClickAt(r.frame(7), rawinput.MouseLeft)
	r.Click("#sheet/name")
	r.Key("Ctrl+A")
	r.enter("float")
	r.Click("#sheet/loop")
	r.Click("Clear")
	r.ClickAt(r.frame(0), rawinput.MouseLeft)
	r.Click("#sheet/delete")
	r.ClickAt(r.Find("#sheet/frames").Min.Add(geom.V(3, 3)), rawinput.MouseLeft)
	r.Key("Ctrl+Z")
	r.Click("Add to the scene")
	r.Key("Ctrl+S")
	r.saved(prefab, `"frame_size": [48, 24]`, `"animation": "float"`, `"float": {"frames": [0], "fps": 10, "loop": false}`, "!idle")
	r.saved(mainScene, `"prefab": "ghost"`)
	r.noProblems()
}

func TestImporting(t *testing.T) {
	r := newRig(t)
	first, second := ghostSheet(magenta()), ghostSheet(color.White)
	has := func(name string, files fstest.MapFS) {
		t.Helper()
		if r.disk(name) != string(files["ghost.png"].Data) {
			t.Fatalf("%s is not the image expected", name)
		}
	}
	r.drop(first)
	has(ghostImage, first)
	r.Key("Ctrl+Z")
	r.saved(ghostImage, "!PNG")
	r.drop(first)
	r.drop(second)
	r.Click("Keep both")
	has("assets/sprites/ghost_2.png", second)
	r.drop(second)
	r.Click("Replace")
	has(ghostImage, second)
	r.Key("Ctrl+Z", "Ctrl+S")
	has(ghostImage, first)
	r.drop(fstest.MapFS{"notes.txt": {}})
	r.Find("~Cannot import notes.txt")

	// The command finds a map by the start of its name, and the map brings its image.
	outside := t.TempDir()
	first["levels/cave.tmx"] = &fstest.MapFile{Data: []byte(`<map orientation="orthogonal" width="1" height="1" tilewidth="24" tileheight="24">
		<tileset firstgid="1" name="t" tilewidth="24" tileheight="24" tilecount="8" columns="4"><image source="../ghost.png" width="96" height="48"/></tileset></map>`)}
	r.must(os.CopyFS(outside, first))
	r.runCommand("Import a file")
	r.Type(outside + string(filepath.Separator))
	r.Click("levels" + string(filepath.Separator))
	r.Key("End")
	r.enter("ca")
	has("assets/ghost.png", first)
	r.Drag(r.within("#assets", "cave.tmx"), r.At("#gameview/picture"))
	r.Key("Ctrl+S")
	r.saved(mainScene, `"name": "Cave"`, `"path": "maps/cave.tmx"`)
	r.noProblems()
}

func TestABrokenPrefabShowsItsText(t *testing.T) {
	r := newRig(t)
	r.runCommand("drifter.prefab")
	r.Find("#prefab/picture")
	r.write("assets/prefabs/drifter.prefab", `{"version": 1, "components": {"sprit": {}}}`)
	r.await("~It has errors")
	if r.Has("#prefab/picture") {
		t.Error("the picture of an older version shows")
	}
}

func TestAnEntityBecomesAPrefabWithAPicture(t *testing.T) {
	r := newRig(t)
	r.drop(ghostSheet(magenta()))
	r.selectEntity("Bug")
	r.runCommand("Make a prefab")
	r.Key("Enter")
	r.Drag(r.within("#assets", "ghost.png"), r.At("#prefab/picture"))
	r.Click("#prefab/show/collider")
	r.Key("Ctrl+S")
	r.saved("assets/prefabs/bug.prefab", `"image": "sprites/ghost.png"`, `"frame_size": [24, 24]`, `"collider": {"size": [10, 20], "offset": [0, 1]}`, "!children")
	r.saved(mainScene, `"prefab": "bug"`)
}
