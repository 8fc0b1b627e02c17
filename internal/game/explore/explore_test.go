package explore

import (
	"os"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/game/coverage"
	"pinwheel/internal/game/explore/exploretest"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/geom"
)

func neverStop() bool { return false }

// A rig is a search of one scene, with the play file that it would write.
type rig struct {
	*Search
	store *project.Store
	draft *play.Draft
}

func prepare(t *testing.T, store *project.Store, scene, until string, o Options) rig {
	t.Helper()
	if until != "" {
		c, err := play.ParseCondition(until)
		if err != nil {
			t.Fatal(err)
		}
		o.Goal.Until = []*play.Condition{c}
	}
	draft, _ := play.NewDraft(&play.File{Start: play.Start{Scene: scene}}, 0, sessiontest.Load(t, store), store)
	return rig{New(StartAt(draft.World, 0), o), store, draft}
}

func search(t *testing.T, store *project.Store, scene, until string, o Options) rig {
	t.Helper()
	r := prepare(t, store, scene, until, o)
	r.Run(neverStop)
	return r
}

// text writes what was found, which must pass as a test.
func (r rig) text(t *testing.T) string {
	t.Helper()
	if status := r.Status(); status.Outcome != Reached {
		t.Fatalf("nothing was found: %+v", status)
	}
	r.draft.Play(r.Way())
	r.draft.Expect(r.options.Goal.Until...)
	if err := Verify(r.draft.Text(), r.start.content, r.store); err != nil {
		t.Fatalf("%v\n%s", err, r.draft.Text())
	}
	return string(r.draft.Text())
}

func TestEachKindOfGameIsPlayedWithNoHints(t *testing.T) {
	store := exploretest.Copy(t)
	for _, c := range []struct{ scene, until, line string }{
		{"main", "Prize exists == false", "press ArrowRight"},
		{"main", "Hero x > 230", "press ArrowRight"},
		{"quest", "scene == menu", "press E"},
		{"menu", "game won == true", `click "Win"`},
		{"ledge", "scene == menu", "press Space"},
		{"scripted", "Puppet x > 300", "press L"},
	} {
		for seed := range int64(3) {
			r := search(t, store, c.scene, c.until, Options{Seed: seed, Frames: 100_000})
			if text := r.text(t); !strings.Contains(text, c.line) {
				t.Errorf("%s, seed %d: want %q in:\n%s", c.scene, seed, c.line, text)
			}
		}
	}
}

func TestAClosedRoomIsFilledAndNeverLeft(t *testing.T) {
	r := search(t, exploretest.Copy(t, exploretest.CloseGap()), "main", "Hero x > 230", Options{Frames: 40_000})
	status, picture := r.Status(), r.Picture("main")
	if status.Outcome != NotFound || status.Frames != 40_000 || status.Closest != "Hero x == 196" {
		t.Errorf("got %+v", status)
	}
	// The hero's center can be from 8 to 196 across, and from 8 to 192 down.
	if len(picture.Patches) < 12*13 || slices.ContainsFunc(picture.Patches, func(p Patch) bool { return p.Area.Min.X > 196 || p.DeadEnd }) {
		t.Errorf("got %d patches: %v", len(picture.Patches), picture.Summary())
	}
	if len(picture.Missed) != 1 || picture.Missed[0].Name != "Prize" || picture.Missed[0].Exit {
		t.Errorf("missed %+v", picture.Missed)
	}
}

func TestThePictureShowsWhereAWeakJumpGetsStuck(t *testing.T) {
	r := search(t, exploretest.Copy(t, exploretest.WeakenJump()), "ledge", "", Options{Frames: 30_000})
	picture := r.Picture("ledge")
	if len(picture.Missed) != 1 || !picture.Missed[0].Exit {
		t.Fatalf("missed %+v", picture.Missed)
	}
	if stuck := picture.Patches[picture.Missed[0].Nearest].Area; !stuck.Contains(geom.V(186, 92)) {
		t.Errorf("stuck at %v, want the foot of the wall", stuck)
	}
	for _, p := range picture.Patches {
		if at := p.Area.Center(); at.X > 16 && p.DeadEnd || at.Y > 280 && !p.DeadEnd {
			t.Errorf("at %v, a dead end is %v", at, p.DeadEnd)
		}
		w := r.worldOf(r.workers[0])
		w.Restore(&r.start.snapshot)
		for _, in := range p.Way() {
			w.Step(in, nil)
		}
		if at := w.Locate(w.Named("Jumper")); !p.Area.Grow(0.001).Contains(at) || w.Frame() != int64(p.Frames) {
			t.Errorf("the way to %v ends at %v in frame %d, not %d", p.Area, at, w.Frame(), p.Frames)
		}
	}
}

func TestAnExitThatActsAtOnceCountsAsReached(t *testing.T) {
	if missed := search(t, exploretest.Copy(t), "ledge", "", Options{Frames: 5000}).Picture("ledge").Missed; len(missed) > 0 {
		t.Errorf("missed %+v", missed)
	}
}

func TestTheResultDependsOnTheSeedAlone(t *testing.T) {
	store := exploretest.Copy(t)
	find := func(o Options, stop func() bool) string {
		o.Frames = 100_000
		r := prepare(t, store, "quest", "scene == menu", o)
		for !r.Done() {
			r.Run(stop)
		}
		if r.snapshots.size > r.snapshots.budget {
			t.Errorf("snapshots take %d bytes of %d", r.snapshots.size, r.snapshots.budget)
		}
		r.Shorten(neverStop)
		return r.text(t)
	}
	want, calls := find(Options{Seed: 7}, neverStop), 0
	often := func() bool {
		calls++
		return calls%37 == 0
	}
	for name, got := range map[string]string{
		"five cores":    find(Options{Seed: 7, Cores: 5}, neverStop),
		"little memory": find(Options{Seed: 7, Cores: 2, Memory: 100 << 10}, neverStop),
		"many stops":    find(Options{Seed: 7}, often),
	} {
		if got != want {
			t.Errorf("with %s:\n%s\nwant:\n%s", name, got, want)
		}
	}
	if find(Options{Seed: 8}, neverStop) == want {
		t.Error("another seed found the same")
	}
}

func TestShorteningLeavesLittleThatIsNeedless(t *testing.T) {
	r := search(t, exploretest.Copy(t), "ledge", "scene == menu", Options{Frames: 100_000})
	r.way = slices.Concat(make([]input.State, 200), r.way)
	r.Shorten(neverStop)
	// Running all the way takes 154 frames.
	if text := r.text(t); len(r.way) > 200 || strings.Count(text, "\n") > 12 {
		t.Errorf("%d frames:\n%s", len(r.way), text)
	}
}

func TestFaultsAndStoppedScriptsAreViolations(t *testing.T) {
	store := exploretest.Copy(t)
	for scene, want := range map[string]string{"trapped": "no health component", "scripted": "fell off the stage"} {
		status := search(t, store, scene, "", Options{Goal: Goal{Faults: true}, Frames: 50_000}).Status()
		if status.Outcome != Faulted || !strings.Contains(status.Fault, want) {
			t.Errorf("%s: %+v", scene, status)
		}
	}
	// No test could pass after the script has stopped.
	if status := search(t, store, "scripted", "faults > 0", Options{Frames: 5000}).Status(); status.Outcome != NotFound {
		t.Errorf("got %+v", status)
	}
}

func TestSettingsNarrowTheSearch(t *testing.T) {
	settings := exploretest.Edit{Path: "pinwheel.json", From: `"version": 1,`, To: `"version": 1, "explore": {"inputs": ["left", "Up"], "grid": 4, "player": "Prize", "ignore": ["Gate", "won"], "track": ["open"]},`}
	r := search(t, exploretest.Copy(t, settings), "main", "Hero x > 41", Options{Frames: 3000})
	patches := r.Picture("main").Patches
	if r.Status().Outcome != NotFound || len(patches) != 1 || patches[0].Area != geom.XYWH(280, 100, 4, 4) {
		t.Errorf("got %+v and %v", r.Status(), patches)
	}
	if slices.ContainsFunc(r.levels.get("quest").subjects, func(s *subject) bool { return s.name == "Gate" }) || len(r.values) != 2 {
		t.Errorf("what is ignored is followed, in %d features of game values", len(r.values))
	}
	if problems := r.start.content.Problems; len(problems) > 0 {
		t.Error(problems)
	}
}

func TestCoverageHasWhatNoTryEntered(t *testing.T) {
	store := exploretest.Copy(t, exploretest.CloseGap())
	r := prepare(t, store, "main", "", Options{})
	covered := coverage.New(r.start.content)
	New(r.start, Options{Frames: 3000, Cores: 2, Coverage: covered}).Run(neverStop)
	move, vanish := coverage.Node{File: "assets/behaviors/hero.behavior", ID: "move"}, coverage.Node{File: "assets/behaviors/prize.behavior", ID: "vanish"}
	if covered.Missed(move) || !covered.Missed(vanish) {
		t.Errorf("got %+v", covered.Entries())
	}
}

func TestThePlatformersFirstLevelIsFinished(t *testing.T) {
	store := &project.Store{FS: os.DirFS("../../../testdata/v1")}
	search(t, store, "level1", "scene == level2", Options{Frames: 200_000, Cores: 2}).text(t)
}
