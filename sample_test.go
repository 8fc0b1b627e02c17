package main

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

func sampleFiles() []project.Change { return (&project.Store{FS: sample}).Scan() }

func TestShippedFilesAreCleanAndCanonical(t *testing.T) {
	for _, problem := range world.Load(world.Catalog(), sampleFiles()).Problems {
		t.Error(problem)
	}
	formatted := 0
	for _, f := range sampleFiles() {
		if !slices.ContainsFunc([]string{".behavior", ".scene", ".prefab", ".json"}, func(ext string) bool { return strings.HasSuffix(f.Path, ext) }) {
			continue
		}
		formatted++
		if canonical, _ := project.Format(f.Path, f.Data); !bytes.Equal(canonical, f.Data) {
			t.Errorf("%s is not canonical; run pinwheel fmt", f.Path)
		}
	}
	if formatted == 0 {
		t.Error("no file is embedded")
	}
}

// playFile runs a play file to its end, and calls each after every frame.
func playFile(t *testing.T, name string, each func(*world.World)) {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	file, problems := play.Parse(name, data)
	if len(problems) > 0 || file.Expectations() == 0 {
		t.Fatalf("%d expectations, problems: %v", file.Expectations(), problems)
	}
	s := session.New(world.Load(world.Catalog(), sampleFiles()), cmp.Or(file.Scene, "main"), file.Options(session.Options{WatchAll: file.ExpectsNodes(), Forget: true}))
	player := play.Player{File: file, Session: s}
	for s.World().Frame() < file.Frames() {
		if problems := player.Step(); len(problems) > 0 {
			t.Fatal(problems)
		}
		each(s.World())
	}
}

func requireNoFault(t *testing.T, w *world.World) {
	t.Helper()
	if faults, stopped := w.Behaviors().NewFaults(), w.ScriptProblems(); len(faults)+len(stopped) > 0 {
		t.Fatalf("frame %d: faults %v, stopped scripts %v", w.Frame(), faults, stopped)
	}
}

func TestPlayFilesPassWithNoFault(t *testing.T) {
	names := (&project.Store{FS: os.DirFS(".")}).Plays()
	if !slices.Contains(names, "tests/playthrough.play") {
		t.Fatalf("the play-through is not among %v", names)
	}
	for _, name := range names {
		if strings.HasPrefix(name, "tests/") {
			t.Run(name, func(t *testing.T) { playFile(t, name, func(w *world.World) { requireNoFault(t, w) }) })
		}
	}
}

// The play-through also has to pass after all these detours.
func TestSnapshotsInMidPlayRunTheSameAgain(t *testing.T) {
	var snapshot world.Snapshot
	var scenes []string
	playFile(t, "tests/playthrough.play", func(w *world.World) {
		scenes = slices.Compact(append(scenes, w.SceneName()))
		if w.Frame()%200 != 0 {
			return
		}
		w.Save(&snapshot)
		var runs [2][]uint64
		for i := range runs {
			for frame := range 120 {
				w.Step(input.State{Down: input.Of("ArrowRight", []string{"Space", "ArrowDown"}[frame/20%2])}, nil)
				runs[i] = append(runs[i], w.Hash())
			}
			w.Restore(&snapshot)
		}
		if !slices.Equal(runs[0], runs[1]) || runs[0][0] == runs[0][119] {
			t.Errorf("from frame %d, the two runs differ or nothing moved", w.Frame())
		}
	})
	if !slices.Equal(scenes, []string{"main", "level1", "level2", "ending"}) {
		t.Errorf("the play-through went through %v", scenes)
	}
}

// A stage is the sample's prefabs on a bare floor, so that a test of them does not depend on a level.
// The floor's top is at y = 108, where a character's center is at y = 100, and it ends at x = 400.
type stage struct {
	*world.World
	t *testing.T
}

func placed(name, prefab string, x, y float64) string {
	return fmt.Sprintf(`{"name": %q, "prefab": %q, "components": {"transform": {"position": [%g, %g]}}}`, name, prefab, x, y)
}

func newStage(t *testing.T, entities ...string) stage {
	t.Helper()
	scene := `{"version": 1, "gravity": [0, 900], "entities": [` + strings.Join(entities, ",") + `,
		{"name": "Floor", "components": {"transform": {"position": [0, 116]}, "collider": {"size": [800, 16], "solid": true}}}]}`
	content := world.Load(world.Catalog(), append(sampleFiles(), project.Change{Path: project.ScenePath("stage"), Data: []byte(scene)}))
	if content.Problems.HasErrors() {
		t.Fatal(content.Problems)
	}
	return stage{world.New(content, "stage", world.Options{}), t}
}

func (s stage) run(frames int, keys ...string) {
	s.t.Helper()
	for range frames {
		s.Step(input.State{Down: input.Of(keys...)}, nil)
		requireNoFault(s.t, s.World)
	}
}

// until runs up to the end of the first frame in which something holds.
func (s stage) until(what string, holds func() bool, keys ...string) {
	s.t.Helper()
	for range 600 {
		s.run(1, keys...)
		if holds() {
			return
		}
	}
	s.t.Fatalf("in ten seconds, it never happened that %s", what)
}

func (s stage) velocity(name string) geom.Vec2 { return s.Velocity(s.Named(name)) }

func (s stage) sprite(name string) *world.Sprite {
	return world.Get[world.Sprite](s.World, s.Named(name))
}

func (s stage) healthLost(name string) float64 {
	return world.Get[world.Health](s.World, s.Named(name)).Lost
}
func (s stage) x(name string) float64 { return s.Locate(s.Named(name)).X }
func (s stage) y(name string) float64 { return s.Locate(s.Named(name)).Y }

func (s stage) state(name string) string {
	view, _ := s.Debugger().View(s.Named(name))
	return view.CurrentState()
}

func (s stage) untilState(name, state string) {
	s.t.Helper()
	s.until(name+" was "+state, func() bool { return s.state(name) == state })
}

// record gives a function that counts how often a task of an entity has been entered from now on.
func (s stage) record(name string) func(node string) int {
	e := s.Named(name)
	s.Debugger().OpenHistory(e, 4096)
	return func(node string) (count int) {
		view, _ := s.Debugger().View(e)
		history, _ := view.History(nil)
		for _, entry := range history {
			if entry.Kind == interp.NodeEntered && entry.Node == node {
				count++
			}
		}
		return count
	}
}

func TestJumpMovesThePlayerInTheFrameOfThePress(t *testing.T) {
	s := newStage(t, placed("Player", "player", 0, 100))
	s.run(10)
	before := s.y("Player")
	s.run(1, "Space")
	if s.y("Player") >= before || s.state("Player") != "jumping" {
		t.Errorf("y went from %g to %g, in state %s", before, s.y("Player"), s.state("Player"))
	}
}

func TestCoyoteTime(t *testing.T) {
	for late, jumps := range map[int]bool{0: true, 4: true, 8: false} {
		s := newStage(t, placed("Player", "player", 380, 100))
		s.until("the player left the ledge", func() bool { return s.y("Player") > 100 }, "ArrowRight")
		s.run(late)
		s.run(1, "Space")
		if (s.velocity("Player").Y < 0) != jumps {
			t.Errorf("pressed %d frames after the ledge: jumped is %t", late, !jumps)
		}
	}
}

func TestJumpBuffering(t *testing.T) {
	drop := newStage(t, placed("Player", "player", 0, 20))
	drop.until("the player landed", func() bool { return drop.y("Player") == 100 })
	for early, jumps := range map[int]bool{1: true, 5: true, 12: false} {
		s := newStage(t, placed("Player", "player", 0, 20))
		s.run(int(drop.Frame()) - early)
		s.run(early+1, "Space")
		if (s.y("Player") < 100) != jumps {
			t.Errorf("pressed %d frames before landing: jumped is %t", early, !jumps)
		}
	}
}

func TestMovingPlatformCarriesThePlayer(t *testing.T) {
	s := newStage(t, placed("Player", "player", 5, 38), placed("Platform", "platform", 0, 50))
	s.run(2)
	ahead, farthest := s.x("Player")-s.x("Platform"), 0.0
	for range 300 {
		s.run(1)
		if now := s.x("Player") - s.x("Platform"); math.Abs(now-ahead) > 1e-6 || s.y("Player") != 38 {
			t.Fatalf("frame %d: the player slid from %g to %g, at y %g", s.Frame(), ahead, now, s.y("Player"))
		}
		farthest = max(farthest, s.x("Player"))
	}
	if farthest < 96 || s.x("Player") > 10 {
		t.Errorf("the player went as far as %g and came back to %g", farthest, s.x("Player"))
	}
}

func TestStompDefeatsAndBounces(t *testing.T) {
	for _, enemy := range []string{"walker", "guard", "moth"} {
		t.Run(enemy, func(t *testing.T) {
			s := newStage(t, placed("Player", "player", 2, 70), placed("Enemy", enemy, 0, 100))
			s.untilState("Player", "bouncing")
			s.until("the enemy was gone", func() bool { return s.Named("Enemy") == 0 })
			if lost := s.healthLost("Player"); lost != 0 {
				t.Errorf("the player lost %g hearts", lost)
			}
		})
	}
}

func TestSideContactHurtsThePlayer(t *testing.T) {
	s := newStage(t, placed("Player", "player", 30, 100), placed("Walker", "walker", 0, 100))
	s.untilState("Player", "hurt")
	if s.healthLost("Player") != 1 || s.velocity("Player").X <= 0 || s.state("Walker") != "patrolling" {
		t.Errorf("the player lost %g hearts and moves at %v; the walker is %s", s.healthLost("Player"), s.velocity("Player"), s.state("Walker"))
	}
}

func TestStompedWalkerIsDefeatedExactlyOnce(t *testing.T) {
	s := newStage(t, placed("Player", "player", 4, 70), placed("Walker", "walker", 0, 100))
	entered := s.record("Walker")
	s.untilState("Player", "bouncing")
	stomp := s.Frame() - 1
	s.untilState("Player", "grounded") // it comes down through the walker a second time
	if math.Abs(s.x("Player")-s.x("Walker")) > 8 {
		t.Fatal("the player did not land on the walker again")
	}
	if _, hurts := s.Hitbox(s.Named("Walker")); s.velocity("Walker").X != 0 || hurts || s.sprite("Walker").Animation != heap.HandleOf("defeated") {
		t.Errorf("the walker moves at %v, with its hitbox enabled: %v, and sprite %+v", s.velocity("Walker"), hurts, s.sprite("Walker"))
	}
	view, _ := s.Debugger().View(s.Named("Walker"))
	if last := view.RanAt(view.Program().Node("stompable/stop_hurting")); last != stomp {
		t.Errorf("stomped in frame %d, it last stopped hurting in frame %d", stomp, last)
	}
	for _, node := range []string{"stop", "look_defeated"} {
		if count := entered(node); count != 1 {
			t.Errorf("%s ran %d times", node, count)
		}
	}
}

func TestGuardIsPushedIntoInvestigatingAndReturns(t *testing.T) {
	s := newStage(t, placed("Player", "player", -120, 100), placed("Guard", "guard", 0, 100))
	entered := s.record("Guard")
	s.run(1)
	s.Behaviors().SetVar(s.Named("Guard"), heap.HandleOf("sight"), types.FloatValue(0))
	s.run(20, "Space") // landing is the noise
	s.untilState("Guard", "investigating")
	s.until("the guard went to look", func() bool { return s.x("Guard") < -60 })
	s.untilState("Guard", "on_duty")
	s.run(10)
	if math.Abs(s.x("Guard")) > 1e-6 || entered("senses") != 1 {
		t.Errorf("the guard is at x = %g, and on_duty's Entry ran %d times", s.x("Guard"), entered("senses"))
	}
}

func TestGuardStompedWhileReturningToDutyIsDefeated(t *testing.T) {
	s := newStage(t, placed("Player", "player", 80, 100), placed("Guard", "guard", 0, 100))
	s.untilState("Guard", "alarmed")
	guard := s.Named("Guard")
	s.Behaviors().SetVar(guard, heap.HandleOf("sight"), types.FloatValue(0))
	s.until("the guard turned red", func() bool { return s.sprite("Guard").Color != component.White() })
	s.until("the guard calmed down", func() bool { return s.sprite("Guard").Color == component.White() })
	s.Behaviors().SetVar(guard, heap.HandleOf("stomped"), types.BoolValue(true))
	s.untilState("Guard", "defeated")
}

func TestScoreScriptAwardsALife(t *testing.T) {
	entities := []string{placed("Player", "player", 0, 100), placed("Level", "level", 0, 0)}
	for i := range 26 {
		entities = append(entities, placed(fmt.Sprint("Coin ", i), "coin", 20+4*float64(i), 100))
	}
	s := newStage(t, entities...)
	s.run(100, "ArrowRight")
	coins, _ := s.Value("coins")
	if lives, _ := s.Value("lives"); coins != types.FloatValue(26) || lives != types.FloatValue(6) {
		t.Errorf("%v coins and %v lives", coins, lives)
	}
}

func TestBossUsesEveryAttack(t *testing.T) {
	s := newStage(t, placed("Player", "player", 0, 100), placed("Boss", "boss", 100, 92))
	s.Behaviors().PauseEntity(s.Named("Player"))
	entered := s.record("Boss")
	s.run(40 * world.Rate)
	for _, attack := range []string{"leap/slam", "throw/burr", "charge/rush"} {
		if entered(attack) == 0 {
			t.Errorf("%s never ran", attack)
		}
	}
}

func TestBossShockwavesTravelBothWays(t *testing.T) {
	s := newStage(t, placed("Player", "player", 0, 100), placed("Boss", "boss", 100, 92))
	s.until("the boss leapt", func() bool { return s.y("Boss") < 80 })
	s.run(45, "ArrowRight") // out from under it
	s.until("the boss slammed", func() bool { return s.Named("shockwave") != 0 })
	s.run(3)
	if len(s.Tagged("shot")) < 2 {
		t.Errorf("%d of the two waves are left", len(s.Tagged("shot")))
	}
}

func TestBeingKnockedBackIsNotAStomp(t *testing.T) {
	s := newStage(t, placed("Player", "player", 0, 100), placed("Boss", "boss", 100, 92))
	s.until("the player was hurt twice", func() bool { return s.healthLost("Player") == 2 })
	s.run(60)
	if s.healthLost("Boss") != 0 {
		t.Error("a player who pressed nothing hurt the boss")
	}
}

func TestManualExamplesRunOnAWalker(t *testing.T) {
	for _, page := range []string{"docs/trees.md", "docs/machines.md"} {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		_, example, _ := strings.Cut(string(text), "```json")
		example, _, _ = strings.Cut(example, "```")
		s := newStage(t, placed("Walker", "walker", 0, 100))
		content := s.Content().With([]project.Change{{Path: "assets/behaviors/walker.behavior", Data: []byte(example)}})
		for _, problem := range content.Problems {
			if strings.HasSuffix(problem.File, "walker.behavior") {
				t.Errorf("%s: %v", page, problem)
			}
		}
		s.Reload(content, interp.Renames{})
		s.run(60)
		if s.x("Walker") < 25 {
			t.Errorf("%s: in a second, the example patrolled only to x = %g", page, s.x("Walker"))
		}
	}
}
