//go:build unix

package export_test

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/wintest"
)

func wallPurple(r, g, b uint8) bool { return r > 120 && g < 120 && b > 150 }

func TestFromNewThroughTheEditorToAnExport(t *testing.T) {
	// An export of a program that tests can drive can be driven too.
	driven, err := build(t.TempDir(), "-tags", "ebitenginevmguest", "pinwheel")
	must(t, err)
	launcher := wintest.NewProgram("./testdata/launch")
	t.Cleanup(launcher.Close)
	home := t.TempDir()
	start := func(dir string, args ...string) *wintest.Window {
		return launcher.Start(t, wintest.Options{Args: args, Dir: dir, Env: []string{"HOME=" + home, "XDG_CACHE_HOME=" + home}})
	}

	dir, gem, wall := newProject(t, "empty"), image.Pt(15, 3), image.Pt(10, 7)
	edits := func(name string, w *wintest.Window) (hasGem, hasWall bool) {
		shot := keep(t, name, w.Screenshot())
		return count(shot, gem, gemBlue) > 80, count(shot, wall, wallPurple) > 2000
	}
	w := start(dir, driven.path)
	if hasGem, hasWall := edits("the template", w); hasGem || hasWall {
		t.Fatal("the cells to edit are not bare floor")
	}
	at := func(cell image.Point) geom.Vec2 {
		view := w.Find("#gameview/picture")
		fromCenter := geom.V(float64(16*cell.X+8-160), float64(16*cell.Y+8-90))
		return view.Center().Add(fromCenter.Scale(min(view.W()/320, view.H()/180)))
	}
	w.Key("F1")
	w.Click("prefabs")
	w.Drag(w.At("gem.prefab"), at(gem))
	w.Click("#gameview/paint")
	w.Click("#gameview/tile")
	w.Click("#gameview/tiles/5")
	w.ClickAt(at(wall), rawinput.MouseLeft)
	w.Key("Ctrl+Shift+S")
	keep(t, "saved", w.Screenshot())
	w.Kill()

	game, withEditor := filepath.Join(t.TempDir(), "game"), filepath.Join(t.TempDir(), "game")
	driven.in(dir).run(t, 0, "Exported", "export", "--out", game)
	driven.in(dir).run(t, 0, "Exported", "export", "--out", withEditor, "--editor")
	must(t, os.RemoveAll(dir))

	elsewhere := newProject(t, "topdown")
	w = start(elsewhere, game)
	if hasGem, hasWall := edits("the export", w); !hasGem || !hasWall {
		t.Errorf("in the export, the gem shows: %t; the wall shows: %t", hasGem, hasWall)
	}
	w.Key("F1")
	if w.Has("#gameview/picture") {
		t.Error("F1 opened the editor in an export that did not ask for it")
	}
	program{path: game}.run(t, 2, "without the editor", "--edit")

	w = start(elsewhere, withEditor)
	w.Key("F1")
	w.Find("#gameview/picture")
	keep(t, "the export with its editor", w.Screenshot())
}
