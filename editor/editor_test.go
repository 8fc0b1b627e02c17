package editor

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/console"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

func TestKeysGoToWhatWasClickedLast(t *testing.T) {
	r := newRig(t)
	moves := func(do func()) bool { before := r.place("Player"); do(); return r.place("Player") != before }
	right := func() { r.hold("Right", 5) }
	if !moves(right) {
		t.Error("the game does not start with the keys")
	}
	r.Click("#entities/search")
	if moves(func() { r.Type("dd") }) || moves(func() { r.Key("Escape"); right() }) {
		t.Error("the editor's keys moved the player")
	}
	r.Click("#gameview/picture")
	if r.logged("clicked") != 0 || !moves(right) {
		t.Error("a click on the game is to give it the keys, and no more")
	}
	r.Click("#gameview/picture")
	if r.logged("clicked") != 1 {
		t.Error("the second click is the game's")
	}
	if moves(func() { r.d.In.Held = []rawinput.Key{"S"}; r.Key("Ctrl+S"); r.hold("S", 3) }) {
		t.Error("Ctrl+S moved the player")
	}
	r.Click("#entities/search")
	r.Key("F1")
	if !moves(right) {
		t.Error("closing the editor did not give the game the keys")
	}
}

func TestGivingTheGameTheKeysKeepsTheSelection(t *testing.T) {
	r := newRig(t)
	sky := r.e.game.view.ToScreen(geom.V(160, 150))
	r.ClickAt(r.onScreen("Drifter"), rawinput.MouseLeft)
	for _, at := range []ui.Vec2{r.onScreen("Drifter"), sky} {
		r.ClickAt(r.emptySpot(), rawinput.MouseLeft)
		r.ClickAt(at, rawinput.MouseLeft)
		r.Find("Live on Drifter")
	}
	r.ClickAt(sky, rawinput.MouseLeft)
	if r.e.session.Selected() != 0 {
		t.Error("a second click on nothing keeps the selection")
	}
}

func TestAnEmptyCanvasTakesThePlayerOfANewScene(t *testing.T) {
	r := &rig{user: user{t: t}}
	r.startWith(&project.Store{FS: playground()}, "other")
	r.Find("Click an entity to see its behavior")
	r.set("#entities/scene", "main")
	r.Step(2)
	r.Find("Live on Player")
}

func TestTheEntityListHasAMenu(t *testing.T) {
	r := newRig(t)
	r.ClickAt(r.within("#entities", "Bug"), rawinput.MouseRight)
	r.Click("Delete the entity")
	r.Key("Ctrl+S")
	r.saved(mainScene, "!Bug", "Player")
}

func TestAToastLeavesTheTimelineAndTheInspectorClear(t *testing.T) {
	r := newRig(t)
	r.editHero("70")
	r.Key("Ctrl+S")
	if toast, room := r.Find("#toast/0"), r.Find("#canvas"); room.Union(toast) != room {
		t.Errorf("the toast is at %v, outside %v", toast, room)
	}
}

func TestPauseStepSpeedAndRestart(t *testing.T) {
	r := newRig(t)
	frames := func(want int64, do func()) {
		t.Helper()
		before, heard := r.world().Frame(), r.heard
		do()
		if r.world().Frame()-before != want || int64(r.heard-heard) != want {
			t.Errorf("ran %d frames and sounded %d, want %d", r.world().Frame()-before, r.heard-heard, want)
		}
	}
	r.hold("Right", 10)
	r.Click("#bar/pause")
	frames(0, func() { r.Step(10) })
	frames(2, func() { r.Click("#bar/step"); r.Key("F6") })
	r.Click("#bar/play")
	r.Click("#bar/speed")
	r.Click("0.25×")
	frames(5, func() { r.Step(20) })
	r.Key("Ctrl+]", "Ctrl+]", "Ctrl+]")
	frames(20, func() { r.Step(10) })
	r.Click("#bar/restart")
	if r.place("Player").X != 40 {
		t.Errorf("after a restart the player is at %v", r.place("Player"))
	}
}

func TestABrokenFileShowsOverTheGameAndInProblems(t *testing.T) {
	r := newRig(t)
	r.Key("F1")
	r.Find("~F1")
	r.write(heroFile, strings.Replace(r.disk(heroFile), `"SetVelocity"`, `"SetVelocty"`, 1))
	r.await("~assets/behaviors/hero.behavior:4:")
	r.hold("Right", 5)
	if r.place("Player").X == 40 {
		t.Error("the last good version is not running")
	}
	r.Key("F1")
	r.Click("Problems 1")
	r.Click("#problems/0")
	if _, c := r.e.currentBehavior(); c == nil || len(c.Selection()) != 1 || c.Selection()[0] != "run" {
		t.Error("the click did not go to the node")
	}
	r.Find("~Has errors")
}

func (r *rig) editHero(speed string) {
	r.t.Helper()
	r.selectEntity("Player")
	r.set(node("fast/field/s"), speed)
}

func TestAnEditRunsAtOnceAndSaves(t *testing.T) {
	r := newRig(t)
	r.ClickAt(r.onScreen("Player"), rawinput.MouseLeft)
	r.set(node("fast/field/s"), "600")
	r.Click("#gameview/picture")
	r.hold("Right", 6)
	if r.place("Player").X < 99 || !strings.Contains(r.player.Title(), "unsaved") {
		t.Errorf("the player is at %v in %q", r.place("Player"), r.player.Title())
	}
	r.Key("Ctrl+S")
	r.saved(heroFile, "600")
}

func TestVarEditsReachTheDisk(t *testing.T) {
	r := newRig(t)
	r.e.selectEntity(0)
	r.runCommand("drift.behavior")
	r.set("#inspector/vars/var/pace/value", "17")
	r.Key("Ctrl+S")
	r.saved(driftFile, `"default": 17`)
}

func TestARenameCrossesFilesAndUndoes(t *testing.T) {
	r := newRig(t)
	r.selectEntity("Drifter")
	r.ClickAt(r.head("move"), rawinput.MouseLeft)
	r.Key("F2")
	r.enter("sink")
	r.noProblems()
	r.Key("Ctrl+S")
	r.saved(mainScene, `"sink"`, `!"move"`)
	r.Key("Ctrl+Z", "Ctrl+S")
	for _, name := range []string{mainScene, driftFile} {
		r.saved(name, string(playground()[name].Data))
	}
}

func TestUndoNeverTouchesAnotherDocument(t *testing.T) {
	r := newRig(t)
	r.editHero("600")
	r.selectEntity("Drifter")
	r.set(node("spin/field/rot"), "0.75")
	r.selectEntity("Bug")
	r.set(r.ending("transform/position/x"), "111")
	r.Key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+S")
	r.saved(mainScene, "!111")
	r.saved(driftFile, "0.75")
	r.ClickAt(r.emptySpot(), rawinput.MouseLeft)
	r.Key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+S")
	r.saved(driftFile, "!0.75")
	r.saved(heroFile, "600")
}

func TestAnEditToWhatHasRunOffersARestart(t *testing.T) {
	r := newRig(t)
	r.editHero("70")
	if r.Has("#status/restart") {
		t.Error("an edit to an OnTick flow offers a restart")
	}
	r.selectEntity("Drifter")
	r.set(node("spin/field/rot"), "0.75")
	r.Find("OnSpawn has already run.")
	r.Click("Restart Drifter")
	if got := r.world().Transform(r.world().Named("Drifter")).Rotation; got != 0.75 || r.Has("#status/restart") {
		t.Errorf("after the restart the rotation is %v", got)
	}
}

func TestAFileOffersTheEntitiesThatRunIt(t *testing.T) {
	r := newRig(t)
	r.ClickAt(r.within("#assets", "drift.behavior"), rawinput.MouseLeft)
	r.Click("Watch Drifter")
	r.Find("Live on Drifter")
	r.selectEntity("Player")
	if len(r.e.files.Tabs()) != 1 {
		t.Errorf("looking at files left the tabs %v", workspace.PathsOf(r.e.files.Tabs()))
	}
}

func TestAssets(t *testing.T) {
	r := newRig(t)
	for _, template := range templates() {
		r.runCommand("New " + template.name)
		r.enter("a_" + template.name)
		r.noProblems()
		r.Key("Ctrl+S")
		if template.ext != ".lua" {
			r.saved(template.dir+"/a_"+template.name+template.ext, `"version": 1`)
		}
	}
	r.Drag(r.within("#assets", "drifter.prefab"), r.At("#gameview/picture"))
	if n, scene := len(r.world().Entities()), r.world().SceneName(); n != 1 || scene != "a_scene" {
		t.Errorf("after dropping a prefab in the new scene, %s has %d entities", scene, n)
	}
	r.ClickAt(r.within("#assets", "hero.behavior"), rawinput.MouseLeft)
	r.Key("F2")
	r.enter("drift")
	r.Find("~already a file")
	r.Key("Ctrl+A")
	r.enter("fox")
	r.saved(mainScene, "fox.behavior")
	r.Key("Ctrl+D", "Enter", "Ctrl+S")
	r.saved("assets/behaviors/fox_copy.behavior", "GetInputAxis")
	r.Key("Delete", "Enter")
	r.saved("assets/behaviors/fox_copy.behavior", "!GetInputAxis")
	r.noProblems()
}

func TestADropGivesTheKeysToTheGame(t *testing.T) {
	r := newRig(t)
	r.ClickAt(r.within("#assets", "prefabs"), rawinput.MouseLeft)
	r.Drag(r.within("#assets", "drifter.prefab"), r.At("#gameview/picture"))
	r.Key("Delete")
	if r.e.dialog != nil || r.e.focus != r.e.game {
		t.Errorf("Delete went to the prefab's file: %v", r.e.dialog)
	}
}

func TestClosingAsksFirst(t *testing.T) {
	r := newRig(t)
	r.editHero("600")
	r.Key("Ctrl+W")
	r.Click("Don't save")
	if data := r.e.session.Content().File(heroFile).Data; strings.Contains(string(data), "600") {
		t.Error("the game still runs the dropped edit")
	}
	r.selectEntity("Player")
	r.Click(node("fast/field/s"))
	r.Type("700")
	r.player.RequestClose()
	r.Step(3)
	r.Click("Cancel")
	if r.player.Done() {
		t.Fatal("it quit")
	}
	r.Key("Ctrl+Q")
	r.Click("Save all")
	if !r.player.Done() {
		t.Error("it did not quit")
	}
	r.saved(heroFile, "700")
}

func TestAKillLosesNothing(t *testing.T) {
	r := newRig(t)
	r.editHero("600")
	r.Step(journalTicks)
	r.start()
	r.Click("Restore")
	r.Key("Ctrl+S")
	r.saved(heroFile, "600")
}

func TestAChangeOnDiskUnderEditsAsks(t *testing.T) {
	r := newRig(t)
	r.editHero("600")
	r.write(heroFile, strings.Replace(r.disk(heroFile), "clicked", "theirs", 1))
	r.await("hero.behavior has changed on disk")
	r.Click("Later")
	r.Key("Ctrl+S")
	r.saved(heroFile, "theirs")
	r.Click("Use the disk's")
	r.Key("Ctrl+Z", "Ctrl+S")
	r.saved(heroFile, "600")
}

func TestAFailedSaveSaysWhy(t *testing.T) {
	r := newRig(t)
	r.editHero("600")
	name := filepath.Join(r.dir, heroFile)
	r.must(errors.Join(os.Rename(name, name+"~"), os.Mkdir(name, 0o777)))
	r.Key("Ctrl+S")
	r.Find("~Cannot save assets/behaviors/hero.behavior")
	r.must(errors.Join(os.Remove(name), os.Rename(name+"~", name)))
	r.Click("Try again")
	r.saved(heroFile, "600")
}

func TestTheFirstSaveOfABuiltInProjectCopiesIt(t *testing.T) {
	r := &rig{user: user{t: t, dir: filepath.Join(t.TempDir(), "my game")}}
	r.startWith(&project.Store{FS: playground()}, "main")
	r.editHero("600")
	r.Key("Ctrl+S")
	r.enter(r.dir)
	quoted := console.Quote(r.dir)
	r.Find("~" + quoted[strings.LastIndex(quoted, "game"):]) // The toast wraps at spaces.
	r.saved(heroFile, "600")
	r.saved(mainScene, "Drifter")
	r.write(heroFile, strings.Replace(r.disk(heroFile), `"SetVelocity"`, `"SetVelocty"`, 1))
	r.await("Problems 1")
}

func TestNoTwoCommandsShareAShortcutOrATitle(t *testing.T) {
	r := newRig(t)
	r.selectEntity("Player")
	own := append(r.e.globalCommands(), r.e.closeCommands()...)
	for _, a := range own {
		count := 0
		for _, b := range r.e.commands() {
			if a.Title == b.Title || a.Chord != "" && a.Chord == b.Chord {
				count++
			}
		}
		if count != 1 {
			t.Errorf("%d commands are %q or %q", count, a.Title, a.Chord)
		}
	}
	seen := map[command.ID]bool{"": true}
	for _, c := range r.e.commands() {
		if seen[c.ID] || !slices.Contains(command.Groups(), c.Group) {
			t.Errorf("%q has the id %q and the group %q", c.Title, c.ID, c.Group)
		}
		seen[c.ID] = true
	}
	r.Key("?")
	window := geom.Rect{Max: r.d.In.Size}
	for _, c := range r.e.commands() {
		if item, ok := r.Items().Find(strings.TrimSuffix(c.Title, "…")); c.Chord != "" && (!ok || item.Cut || item.Layer != draw.LayerDialog || item.Rect.Max.Y > r.Find("Close").Min.Y || !window.Contains(item.Rect.Min)) {
			t.Errorf("the sheet does not show %q", c.Title)
		}
	}
}

func TestRandomInputNeverPanics(t *testing.T) {
	words := []string{"a", "State", "OnTick", "Selector", "Wait", "12", "-1e9", "é\"/", "new", "player", "Bug"}
	for seed := range uint64(4) {
		r, random := newRig(t), rand.New(rand.NewPCG(seed, 2))
		if seed%2 == 1 {
			r.dir = copySample(t)
			r.start()
			r.set("#entities/scene", "level1")
		}
		chords := []string{"Enter", "Enter", "Escape", "Escape", "Down", "Right", "Space", "Ctrl+Y"}
		for _, c := range r.e.commands() {
			if c.Chord != "" && c.ID != "file.quit" {
				chords = append(chords, c.Chord)
			}
		}
		somewhere := func() ui.Vec2 {
			if items := r.Items(); len(items) > 0 && random.IntN(5) > 0 {
				return items[random.IntN(len(items))].Rect.Center()
			}
			return geom.V(random.Float64(), random.Float64()).Mul(r.d.In.Size)
		}
		for range 700 {
			switch n := random.IntN(40); {
			case n < 14:
				r.ClickAt(somewhere(), rawinput.MouseLeft)
			case n < 17:
				r.ClickAt(somewhere(), rawinput.MouseRight)
			case n < 23:
				r.Drag(somewhere(), somewhere())
			case n < 25:
				r.d.Wheel(somewhere(), float64(random.IntN(11)-5))
			case n < 29:
				r.enter(words[random.IntN(len(words))])
			case n < 38:
				r.Key(chords[random.IntN(len(chords))])
			case n < 39:
				r.d.Move(somewhere())
				r.d.Down(rawinput.MouseLeft)
				r.d.Move(somewhere())
				r.Key(chords[random.IntN(len(chords))])
				r.d.Up(rawinput.MouseLeft)
			default:
				r.d.In.Size = []ui.Vec2{{X: 1280, Y: 720}, {X: 1280, Y: 720}, {X: 1920, Y: 1080}, {X: 300, Y: 200}}[random.IntN(4)]
			}
			if !r.e.open {
				r.Key("F1")
			}
		}
	}
}
