package explore

import (
	"math"
	"slices"

	"pinwheel/internal/game/input"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

const (
	lookEvery    = 4   // frames between looks at the world. The goal is tested in every frame
	maxTryFrames = 480 // however much a try finds

	// How many more frames a try gets when it finds something, and when it loses the player.
	afterNewPlace, afterProgress, afterNews, afterLoss = 24, 20, 64, 8
)

// A find is a state that a try offers to the archive.
type find struct {
	situation
	*node
	targets map[*subject]geom.Vec2
}

// A try goes back to a state and plays on from it. It only reads the search, and its findings are merged afterwards.
type try struct {
	plan
	search    *Search
	from      *node
	seed      uint64
	habits    []habit
	guide     []input.State // if set, it is played in place of the pilot's input
	limit     int           // in frames
	allowance int           // for snapshots, in bytes

	// These are for the worker that runs it.
	world    *world.World
	replay   []input.State // what is left of the way from a snapshot to its start
	pilot    *pilot
	eye      *eye
	last     situation
	deadline int
	nearest  int // the least distance to the target so far
	gap      float64
	faults   int
	offered  map[cellKey]bool
	sighted  map[sighting]bool

	report
}

type cellKey struct {
	spot  spot
	stage uint64
}

// A report is what a try has found.
type report struct {
	done     bool
	outcome  Outcome
	moves    moves
	played   int
	restored *world.Snapshot // of its start, if it had to replay its way there
	finds    []*find
	trail    []footprint
	reverted []uint64
	touched  []*subject
	gained   bool // it got ahead of its start
	tallies  []tally
	closest  closest
	fault    string // the first that it met
}

// A footprint is a spot that a try entered, or the loss of the player.
type footprint struct {
	spot   spot
	lost   bool
	jumped bool // a scene was loaded on the way there
}

// closest is the state in which the goal's numbers were nearest to what is asked.
type closest struct {
	gap  float64
	text string
}

// begin restores the nearest snapshot on the way to the start.
func (t *try) begin(w *world.World) {
	saved := t.from
	for saved.snapshot == nil {
		saved = saved.parent
	}
	w.Restore(saved.snapshot)
	t.world, t.replay = w, t.from.inputSince(saved)
	if len(t.replay) == 0 {
		t.arrive()
	}
}

// arrive prepares to play on from the start.
func (t *try) arrive() {
	s, w := t.search, t.world
	t.pilot = newPilot(s.controls, newRandom(s.options.Seed, t.seed), t.plan, t.habits, w.Input())
	t.deadline, t.nearest, t.faults, t.closest.gap = t.frames, math.MaxInt, t.from.faults, s.closest.gap
	t.offered, t.sighted, t.tallies = map[cellKey]bool{}, map[sighting]bool{}, make([]tally, len(t.habits))
	t.eye = s.newEye(t.start.stage.level, t.start.stage.facts)
	t.last, _ = t.eye.look(w, math.Inf(1))
	t.trail = []footprint{{spot: t.last.spot, lost: t.last.lost}}
}

// step runs one frame.
func (t *try) step() {
	w := t.world
	if len(t.replay) > 0 {
		w.Step(t.replay[0], nil)
		t.replay = t.replay[1:]
		if len(t.replay) == 0 {
			t.restored = t.search.snapshots.save(w)
			t.arrive()
		}
		return
	}
	in := t.nextInput()
	w.Step(in, nil)
	t.moves, t.played = t.moves.add(in), t.played+1
	t.testGoal()
	if t.outcome == NotFound && t.played%lookEvery == 0 && !w.QuitRequested() {
		t.explore()
	}
	t.done = t.outcome != NotFound || w.QuitRequested() || t.played >= t.limit || t.guide == nil && t.played >= t.deadline
}

func (t *try) nextInput() input.State {
	if t.guide != nil {
		return t.guide[t.played]
	}
	return t.pilot.next(t.world, t.eye.player)
}

func (t *try) testGoal() {
	goal := &t.search.options.Goal
	t.outcome, t.gap = goal.test(t.world, &t.faults)
	if t.gap < t.closest.gap {
		t.closest = closest{t.gap, goal.describe(t.world, t.faults)}
	}
	if t.fault == "" && (t.faults > t.from.faults || t.outcome == Faulted || t.outcome == spoiled) {
		t.fault = DescribeFault(t.world)
	}
}

// DescribeFault describes what went wrong in the last frame.
func DescribeFault(w *world.World) string {
	if stopped := w.ScriptProblems(); len(stopped) > 0 {
		return stopped[0].String()
	}
	return w.Behaviors().NewFaults()[0].Error()
}

// explore looks at the world, offers its state to the archive, and decides whether the try is worth going on with.
func (t *try) explore() {
	s := t.search
	now, loaded := t.eye.look(t.world, t.gap)
	before := t.last
	t.last = now
	if !loaded {
		t.reverted = s.appendReverted(t.reverted, before.facts, now.facts, t.world)
	}
	if now.spot != before.spot || now.lost != before.lost || loaded {
		t.trail = append(t.trail, footprint{now.spot, now.lost, loaded})
	}
	t.countPresses(before.spot.menu == 0 && t.world.InMenu())
	if now.lost && !before.lost && t.seed%8 != 0 {
		t.deadline = min(t.deadline, t.played+afterLoss)
	}
	if !now.lost && t.eye.player != 0 {
		t.noteTargets(&now)
	}
	t.gained = t.gained || now.score > t.start.stage.score || loaded
	t.offer(&now)
}

func (t *try) extend(frames int) { t.deadline = max(t.deadline, t.played+frames) }

func (t *try) countPresses(menuOpened bool) {
	for i, key := range t.pilot.buttons {
		if t.pilot.pressed.Intersects(key) {
			t.tallies[i].presses++
			if menuOpened {
				t.tallies[i].menus++
			}
		}
	}
	t.pilot.pressed = input.Keys{}
}

// noteTargets records the targets that the player touches or that are gone, and goes on while it nears its own.
func (t *try) noteTargets(now *situation) {
	l := now.spot.level
	reach := area(t.world, t.eye.player).Grow(l.grid.size / 8)
	for _, target := range l.targets {
		if t.search.touched[target] && target != t.target || slices.Contains(t.touched, target) {
			continue
		}
		if e := t.world.Find(target.handle); e == 0 || area(t.world, e).Overlaps(reach) {
			t.touched = append(t.touched, target)
		}
	}
	if t.pilot.target == nil {
		return
	}
	if l != t.pilot.level || t.world.Find(t.target.handle) == 0 {
		t.pilot.target = nil
	} else if distance := t.field.distance(now.at); distance < t.nearest {
		t.nearest = distance
		t.extend(afterProgress)
	}
}

func (t *try) offer(now *situation) {
	s, frames := t.search, t.from.frames+t.played
	news := false
	for _, f := range now.facts {
		if s.isNews(f) && !t.sighted[f.sighting()] {
			t.sighted[f.sighting()], news = true, true
			if f.worth > 0 && !f.isUnsteady() {
				t.extend(afterNews)
			}
		}
	}
	verdict, _ := s.judge(now, frames)
	key := cellKey{now.spot, now.key}
	if !news && (verdict == unwanted || t.offered[key]) {
		return
	}
	t.offered[key] = true
	if verdict == newPlace || verdict == progress && now.spot.menu != 0 {
		t.extend(afterNewPlace)
	}
	f := &find{situation: *now, node: &node{parent: t.from, frames: frames, faults: t.faults}}
	f.facts = slices.Clone(now.facts)
	f.targets = t.targetsOf(now)
	t.finds = append(t.finds, f)
	t.saveSnapshot(f)
}

// targetsOf returns where the targets that are still there are. It is the stage's own map, if the archive has the stage.
func (t *try) targetsOf(now *situation) map[*subject]geom.Vec2 {
	if known := t.search.stages[now.key]; known != nil {
		return known.targets
	}
	if last := len(t.finds) - 1; last >= 0 && t.finds[last].key == now.key {
		return t.finds[last].targets
	}
	return now.spot.level.locateTargets(t.world)
}

// saveSnapshot stays within the allowance by dropping the snapshots of the earliest finds.
func (t *try) saveSnapshot(f *find) {
	f.snapshot = t.search.snapshots.save(t.world)
	t.allowance -= f.snapshot.Size()
	for _, early := range t.finds {
		if t.allowance < 0 && early.snapshot != nil {
			t.allowance += early.snapshot.Size()
			t.search.snapshots.recycle(early.snapshot)
			early.snapshot = nil
		}
	}
}
