package editor

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/game/project"
	"pinwheel/internal/wintest"
)

func copySample(t *testing.T) string {
	dir := t.TempDir()
	store, err := project.Open("..")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := store.CopyTo(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

// A windowed user has the real program in front of them.
type windowed struct {
	user
	w *wintest.Window
}

// liveX is where the inspector says that the selected entity is now.
func (u user) liveX() (x float64) {
	u.t.Helper()
	r := u.Find("Position now")
	r.Max.X += 200
	for _, item := range u.Items().In(r) {
		if _, err := fmt.Sscanf(item.Text, "%g,", &x); err == nil {
			return x
		}
	}
	u.t.Fatalf("no live position in %v", u.Items())
	return 0
}

func TestInTheWindow(t *testing.T) {
	program := wintest.NewProgram("pinwheel")
	defer program.Close()
	start := func(t *testing.T, dir, cache string, args ...string) windowed {
		env := []string{"XDG_CACHE_HOME=" + cache, "LocalAppData=" + cache}
		w := program.Start(t, wintest.Options{Args: append([]string{"play", dir}, args...), Env: env})
		return windowed{user{w, t, dir}, w}
	}

	t.Run("a dropped sheet, and a menu", func(t *testing.T) {
		u, art := start(t, copyEmpty(t), t.TempDir()), t.TempDir()
		u.must(os.CopyFS(art, ghostSheet(magenta())))
		u.w.Drop(art)
		u.animateTheHero()
		u.Click("#prefab/show/collider")
		shot, game := u.w.Screenshot(), u.Find("#gameview/picture")
		hero := game.Min.Add(ui.Vec2{X: 120, Y: 88}.Scale(game.W() / 320))
		for _, at := range []ui.Vec2{hero, u.At("#prefab/picture").Add(ui.Vec2{X: 9, Y: 9})} {
			if c := color.RGBAModel.Convert(shot.At(int(at.X), int(at.Y))); c != magenta() {
				t.Errorf("at %v the ghost is %v", at, c)
			}
		}
		u.addATitleMenu()
		u.Click("#gameview/play")
		u.Click("#gameview/picture")
		u.Step(3)
		u.within("#entities", "Hero")
	})

	t.Run("an enemy's speed", func(t *testing.T) {
		u := start(t, copySample(t), t.TempDir(), "--scene", "level1")
		u.Find("~F1")
		u.Key("F1")
		u.set("#entities/search", "Walker 2")
		travel := func() (far float64) {
			for range 5 {
				before := u.liveX()
				u.Step(4)
				far = max(far, math.Abs(u.liveX()-before))
			}
			return far
		}
		slow := travel()
		u.DoubleClick(node("walk"))
		u.set(node("walk/field/speed"), "123")
		u.selectEntity("Walker 2")
		if fast := travel(); slow == 0 || fast < 2*slow {
			t.Errorf("it went %v, and then %v", slow, fast)
		}
		u.Key("Ctrl+S")
		u.saved("assets/behaviors/walker.behavior", `"speed": {"value": 123}`)
		if code := u.w.Exit(func(w *wintest.Window) { w.Key("Ctrl+Q") }); code != 0 {
			t.Errorf("it quit with status %d", code)
		}
	})

	t.Run("a flow from nothing, and a kill", func(t *testing.T) {
		dir, cache := t.TempDir(), t.TempDir()
		if err := os.CopyFS(dir, playground()); err != nil {
			t.Fatal(err)
		}
		u := start(t, dir, cache, "--edit")
		u.buildChase()
		u.Drag(u.within("#assets", "mine.behavior"), u.within("#entities", "Bug"))
		u.Step(30)
		if x := u.liveX(); x > 255 {
			t.Errorf("the bug is at %v", x)
		}
		u.w.Kill()

		u = start(t, dir, cache)
		u.Step(2)
		u.Click("Restore")
		u.Key("Ctrl+S")
		u.saved(mainScene, "mine.behavior")
		u.saved(newFile, "OnTick", `"speed": {"value": 60}`, `"tag": "player"`)
		built := u.disk(newFile)
		u.w.Kill()

		u = start(t, dir, cache, "--edit")
		u.selectEntity("Bug")
		u.Find("Live on Bug")
		u.Key("Ctrl+S")
		u.saved(newFile, built)
	})

	t.Run("children and a menu", func(t *testing.T) {
		dir := t.TempDir()
		if err := os.CopyFS(dir, playground()); err != nil {
			t.Fatal(err)
		}
		user{t: t, dir: dir}.writeKnights()
		u := start(t, dir, t.TempDir(), "--edit")
		u.Click("#gameview/arrange")
		u.arrangeTreeAndMenu()
	})

	t.Run("files changed on disk", func(t *testing.T) {
		u := start(t, copySample(t), t.TempDir(), "--scene", "level1")
		u.w.Hold("Right")
		u.Step(20)
		u.w.Release("Right")
		u.Step(40)
		u.Key("F1", "Ctrl+J")
		u.Click("Log")
		u.set("#entities/search", "Player")
		u.Key("Ctrl+J")
		at := u.liveX()
		u.Key("Ctrl+J")
		byRename := func(name, text string) {
			u.write(name+"~", text)
			u.must(os.Rename(filepath.Join(u.dir, name+"~"), filepath.Join(u.dir, name)))
		}
		for i, write := range []func(name, text string){u.write, byRename} {
			label, paint := fmt.Sprint("version ", i), color.RGBA{R: 255, G: uint8(255 * i), B: uint8(255 - 255*i), A: 255}
			if u.shows(paint) {
				t.Fatalf("%v shows already", paint)
			}
			write("assets/sprites/hero.png", u.filled("assets/sprites/hero.png", paint))
			write("assets/behaviors/walker.behavior", fmt.Sprintf(`{"version": 1, "edges": [{"from": "t", "to": "l"}],
				"nodes": [{"id": "t", "op": "OnTick"}, {"id": "l", "op": "Log", "params": {"label": %q}}]}`, label))
			u.w.Await(label)
			if !u.shows(paint) {
				t.Errorf("the player is not %v", paint)
			}
		}
		u.Key("Ctrl+J")
		if now := u.liveX(); now != at {
			t.Errorf("the player went from %v to %v", at, now)
		}
	})
}

// filled is a PNG the size of a project's, in one color.
func (u user) filled(name string, paint color.RGBA) string {
	size, err := png.DecodeConfig(strings.NewReader(u.disk(name)))
	u.must(err)
	picture := image.NewRGBA(image.Rect(0, 0, size.Width, size.Height))
	draw.Draw(picture, picture.Rect, image.NewUniform(paint), image.Point{}, draw.Src)
	var out bytes.Buffer
	u.must(png.Encode(&out, picture))
	return out.String()
}

// shows reports whether the game view has a patch of a color.
func (u windowed) shows(paint color.RGBA) bool {
	shot, view, count := u.w.Screenshot(), u.Find("#gameview/picture"), 0
	for p := (ui.Vec2{Y: view.Min.Y}); p.Y < view.Max.Y; p.Y++ {
		for p.X = view.Min.X; p.X < view.Max.X; p.X++ {
			if color.RGBAModel.Convert(shot.At(int(p.X), int(p.Y))) == paint {
				count++
			}
		}
	}
	return count > 100
}
