package player_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/player"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/wintest"
)

const heroFile = "assets/behaviors/hero.behavior"

// hero logs a line whenever the left mouse button is clicked.
const hero = `{"version": 1, "nodes": [{"id": "click", "op": "OnMouseClick"}, {"id": "say", "op": "Log", "params": {"label": "clicked"}}],
	"edges": [{"from": "click", "to": "say"}]}`

// platform records what the player asks of the devices.
type platform struct {
	next         input.State // returned by one ReadInput
	devices      player.Devices
	sounds       int
	musicRunning bool
	fullscreen   bool
}

func (p *platform) ReadInput(devices player.Devices, _ player.Viewport) (s input.State) {
	s, p.next, p.devices = p.next, input.State{}, devices
	return s
}
func (p *platform) PlaySounds(*world.World)                  { p.sounds++ }
func (p *platform) UpdateMusic(_ *world.World, running bool) { p.musicRunning = running }
func (p *platform) ToggleFullscreen()                        { p.fullscreen = !p.fullscreen }

// overlay gives the player a fixed Control, and keeps every reload from it.
type overlay struct {
	control        player.Control
	onFrame        func()
	reloads        int
	closeRequested bool
}

func (o *overlay) FilterReloads(changes []project.Change) []project.Change {
	o.reloads += len(changes)
	return nil
}
func (o *overlay) BeginTick(rawinput.Snapshot) player.Control { return o.control }
func (o *overlay) FrameSimulated()                            { o.onFrame() }
func (o *overlay) EndTick() (*draw.Frame, player.Viewport)    { return nil, player.Viewport{} }
func (o *overlay) Title(game string) string                   { return game + "!" }
func (o *overlay) CloseRequested()                            { o.closeRequested = true }

type rig struct {
	*player.Player
	platform
	t   *testing.T
	dir string
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, dir: t.TempDir()}
	err := os.CopyFS(r.dir, fstest.MapFS{
		"pinwheel.json":     {Data: []byte(`{"version": 1, "title": "Test", "view": [320, 180]}`)},
		"scenes/main.scene": {Data: []byte(`{"version": 1, "entities": [{"name": "Hero", "components": {"behavior_graph": {"graph_path": "behaviors/hero.behavior"}}}]}`)},
		heroFile:            {Data: []byte(hero)},
	})
	if err != nil {
		t.Fatal(err)
	}
	store, watcher := sessiontest.Watch(t, r.dir)
	r.Player = player.New(session.New(world.Load(world.Catalog(), store.Scan()), "main", session.Options{}), watcher, &r.platform)
	return r
}

func (r *rig) withOverlay(speed float64) *overlay {
	o := &overlay{control: player.Control{Speed: speed}, onFrame: func() {}}
	r.SetOverlay(o)
	return o
}

func (r *rig) tick(keys ...rawinput.KeyPress) *draw.Frame {
	return r.Tick(rawinput.Snapshot{Size: geom.V(1000, 360), Keys: keys})
}

// frames runs some ticks, and returns how many frames they simulated.
func (r *rig) frames(ticks int) int {
	before := r.Session().World().Frame()
	for range ticks {
		r.tick()
	}
	return int(r.Session().World().Frame() - before)
}

func TestAGameSetsItsSpeedAndQuits(t *testing.T) {
	r := newRig(t)
	r.Session().Load([]project.Change{{Path: heroFile, Data: []byte(`{"version": 1, "nodes": [
		{"id": "start", "op": "OnTick"}, {"id": "hurry", "op": "SetGameSpeed", "in": {"speed": {"value": 3}}},
		{"id": "click", "op": "OnMouseClick"}, {"id": "quit", "op": "Quit"}],
		"edges": [{"from": "start", "to": "hurry"}, {"from": "click", "to": "quit"}]}`)}}, interp.Renames{})
	if got := r.frames(3); got != 7 || r.Done() {
		t.Errorf("three ticks played %d frames, want 1 + 3 + 3; done is %v", got, r.Done())
	}
	r.next.Tapped = input.Of("MouseLeft")
	r.tick()
	if !r.Done() {
		t.Error("the game did not quit")
	}
}

// breakHero writes a behavior with an error, and runs ticks until done.
func (r *rig) breakHero(done func() bool) {
	r.t.Helper()
	if err := os.WriteFile(filepath.Join(r.dir, heroFile), []byte(strings.Replace(hero, "Log", "Lgo", 1)), 0o666); err != nil {
		r.t.Fatal(err)
	}
	for start := time.Now(); !done(); r.tick() {
		if time.Since(start) > 30*time.Second {
			r.t.Fatal("the change was never seen")
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func TestAGamePlaysWithNoOverlay(t *testing.T) {
	r := newRig(t)
	if n := r.frames(10); n != 10 || r.sounds != 10 || !r.musicRunning || r.devices != (player.Devices{Keyboard: true, MouseButtons: true}) {
		t.Errorf("ran %d frames on %+v", n, r.platform)
	}
	frame := r.tick(rawinput.ParseChord("F1"), rawinput.ParseChord("F11"))
	if len(frame.Cmds) != 1 || frame.Cmds[0].Text != player.GameImage || frame.Cmds[0].Rect != geom.XYWH(180, 0, 640, 360) {
		t.Errorf("drew %+v", frame.Cmds)
	}
	r.RequestClose()
	if !r.fullscreen || !r.Done() || r.Title() != "Test" {
		t.Errorf("fullscreen %t, done %t, title %q", r.fullscreen, r.Done(), r.Title())
	}
}

func TestAChangedFileReloadsAndItsErrorShows(t *testing.T) {
	r := newRig(t)
	r.breakHero(func() bool {
		_, shown := r.tick().Items().Find("~hero.behavior:1:")
		return shown
	})
}

func TestSpeedIsFramesToATick(t *testing.T) {
	for speed, want := range map[float64]int{0: 0, 0.25: 5, 1: 20, 4: 80} {
		r := newRig(t)
		r.withOverlay(speed)
		if got := r.frames(20); got != want || r.sounds != want || r.musicRunning != (speed > 0) {
			t.Errorf("at speed %v it ran %d frames on %+v", speed, got, r.platform)
		}
	}
}

func TestATapCountsOnceAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{0.25, 4} {
		r := newRig(t)
		r.withOverlay(speed)
		r.next.Tapped = input.Of("MouseLeft")
		r.frames(20)
		if log := r.Session().Log(); len(log) != 1 {
			t.Errorf("at speed %v the game logged %v", speed, log)
		}
	}
}

func TestPausingDropsTheRestOfTheTicksFrames(t *testing.T) {
	r := newRig(t)
	o := r.withOverlay(4)
	o.onFrame = func() { r.SetPaused(true) }
	if n := r.frames(5); n != 1 || r.musicRunning {
		t.Errorf("ran %d frames on %+v", n, r.platform)
	}
	o.onFrame = func() {}
	r.SetPaused(false)
	if n := r.frames(1); n != 4 {
		t.Errorf("ran %d frames on resuming", n)
	}
	r.StepFrame()
	if n := r.frames(3); n != 0 || r.sounds != 6 {
		t.Errorf("after a step it ran %d more frames, and %d in all", n, r.sounds)
	}
}

func TestAnOverlayDecidesOnInputReloadsAndClosing(t *testing.T) {
	r := newRig(t)
	o, content := r.withOverlay(1), r.Session().Content()
	r.breakHero(func() bool { return o.reloads > 0 })
	r.RequestClose()
	if r.Session().Content() != content || r.devices != (player.Devices{}) || r.Done() || !o.closeRequested || r.Title() != "Test!" {
		t.Errorf("done %t, title %q, overlay %+v, platform %+v", r.Done(), r.Title(), o, r.platform)
	}
}

func TestThePlayerLinksNeitherTheEditorNorTheCommandLine(t *testing.T) {
	wintest.NeedGo(t)
	out, err := exec.Command("go", "list", "-deps", "./...").Output()
	if err != nil || !strings.Contains(string(out), "pinwheel/internal/game/view\n") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	for pkg := range strings.FieldsSeq(string(out)) {
		for _, banned := range []string{"pinwheel/editor", "pinwheel/tools", "github.com/alecthomas/kong"} {
			if strings.HasPrefix(pkg, banned) {
				t.Errorf("the player imports %s", pkg)
			}
		}
	}
}

func TestASmallPictureIsRenderedWithAllItsPixels(t *testing.T) {
	for _, c := range []struct{ world, scale, want float64 }{{320, 1, 400}, {480, 1, 480}, {480, 2, 800}, {9000, 1, 800}} {
		v := player.Viewport{Screen: geom.XYWH(0, 0, 400, 225), World: geom.XYWH(0, 0, c.world, 100)}
		if got := v.RenderWidth(c.scale); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

// The editor stops the game while it waits for a key to bind.
func TestATapWhileTheGameWaitsNeverReachesIt(t *testing.T) {
	r := newRig(t)
	o := r.withOverlay(0)
	r.next.Tapped = input.Of("MouseLeft")
	r.tick()
	o.control.Speed = 1
	r.frames(2)
	if log := r.Session().Log(); len(log) > 0 {
		t.Errorf("the game heard it: %v", log)
	}
}
