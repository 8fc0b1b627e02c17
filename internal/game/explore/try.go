package explore

import (
	"cmp"
	"math"
	"slices"

	"pinwheel/internal/fmath"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

const (
	observeEvery = 4   // frames between observations. The goal is tested in every frame
	maxTryFrames = 480 // however much a try finds

	// How many more frames a try gets when it finds something, and when it loses the player.
	afterNewPlace, afterProgress, afterNovelty, afterLoss = 24, 20, 64, 8
)

// A candidate is a state that a try offers to the archive.
type candidate struct {
	observation
	*node
	targets map[*subject]geom.Vec2
}

// A try goes back to a state and plays on from it. It only reads the search, and its findings are merged afterwards.
type try struct {
	plan
	search    *Search
	from      *node
	seed      uint64
	patterns  []pressPattern
	guide     []input.State // if set, it is played in place of the generated input
	limit     int           // in frames
	allowance int           // for snapshots, in bytes

	// These are for the worker that runs it.
	world       *world.World
	replay      []input.State // what is left of the way from a snapshot to its start
	generator   *generator
	observer    *observer
	last        observation
	deadline    int
	nearest     int // the least distance to the target so far
	gap         float64
	faults      int
	offered     map[cellKey]bool
	novelValues map[classValue]bool

	report
}

type cellKey struct {
	location location
	stage    uint64
}

// A report is what a try has found.
type report struct {
	done       bool
	outcome    Outcome
	moves      moves
	played     int
	restored   *world.Snapshot // of its start, if it had to replay its way there
	candidates []*candidate
	trail      []visit
	reverted   []uint64
	touched    []*subject
	gained     bool // it got ahead of its start
	presses    []pressCount
	closest    closest
	fault      string // the first that it met
}

// A visit is a location that a try entered, or the loss of the player.
type visit struct {
	location location
	lost     bool
	jumped   bool // a scene was loaded on the way there
}

// closest is the state in which the goal's numbers were nearest to what is asked.
type closest struct {
	gap  float64
	text string
}

// begin restores the nearest snapshot on the way to the start.
func (t *try) begin(w *world.World) {
	saved := t.from.nearestSaved()
	w.Restore(saved.snapshot)
	t.world, t.replay = w, t.from.inputSince(saved)
	if len(t.replay) == 0 {
		t.arrive()
	}
}

// arrive prepares to play on from the start.
func (t *try) arrive() {
	s, w := t.search, t.world
	t.generator = newGenerator(s.controls, newRandom(s.options.Seed, t.seed), t.plan, t.patterns, w.Input())
	t.deadline, t.nearest, t.faults, t.closest.gap = t.frames, math.MaxInt, t.from.faults, s.closest.gap
	t.offered, t.novelValues, t.presses = map[cellKey]bool{}, map[classValue]bool{}, make([]pressCount, len(t.patterns))
	t.observer = s.newObserver(t.start.stage.level, t.start.stage.facts)
	t.last, _ = t.observer.observe(w, math.Inf(1))
	t.trail = []visit{{location: t.last.location, lost: t.last.lost}}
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
	if t.outcome == NotFound && t.played%observeEvery == 0 && !w.QuitRequested() {
		t.explore()
	}
	t.done = t.outcome != NotFound || w.QuitRequested() || t.played >= t.limit || t.guide == nil && t.played >= t.deadline
}

func (t *try) nextInput() input.State {
	if t.guide != nil {
		return t.guide[t.played]
	}
	return t.generator.next(t.world, t.observer.player)
}

func (t *try) testGoal() {
	goal := &t.search.options.Goal
	t.outcome, t.gap = goal.test(t.world, &t.faults)
	if t.gap < t.closest.gap {
		t.closest = closest{t.gap, goal.describe(t.world, t.faults)}
	}
	if t.fault == "" && (t.faults > t.from.faults || t.outcome == Faulted || t.outcome == scriptStopped) {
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

// explore observes the world, offers its state to the archive, and decides whether the try is worth going on with.
func (t *try) explore() {
	s := t.search
	now, loaded := t.observer.observe(t.world, t.gap)
	now.ahead = now.score >= t.start.stage.score+notableWorth
	before := t.last
	t.last = now
	if !loaded {
		t.reverted = s.appendReverted(t.reverted, before.facts, now.facts, t.world)
	}
	if now.location != before.location || now.lost != before.lost || loaded {
		t.trail = append(t.trail, visit{now.location, now.lost, loaded})
	}
	t.countPresses(before.location.menu == 0 && t.world.InMenu())
	if now.lost && !before.lost && t.seed%8 != 0 {
		t.deadline = min(t.deadline, t.played+afterLoss)
	}
	switch {
	case loaded || now.lost && !before.lost:
		t.noteLastTarget(&before)
	case !now.lost && t.observer.player != 0:
		t.noteTargets(&now)
	}
	t.gained = t.gained || now.score > t.start.stage.score || loaded
	if loaded && s.options.OneScene {
		t.deadline = t.played
		return
	}
	t.offer(&now)
}

func (t *try) extend(frames int) { t.deadline = max(t.deadline, t.played+frames) }

func (t *try) countPresses(menuOpened bool) {
	for i, key := range t.generator.buttons {
		if t.generator.pressed.Intersects(key) {
			t.presses[i].all++
			if menuOpened {
				t.presses[i].menus++
			}
		}
	}
	t.generator.pressed = input.Keys{}
}

// noteTargets records the targets that the player touches or that are gone, and goes on while it nears its own.
func (t *try) noteTargets(now *observation) {
	l := now.location.level
	reach := area(t.world, t.observer.player).Grow(fmath.Mul(l.grid.size, 0.125))
	for _, target := range l.targets {
		if t.search.touched[target] && target != t.target || slices.Contains(t.touched, target) {
			continue
		}
		if e := t.world.Find(target.handle); e == 0 || area(t.world, e).Overlaps(reach) && !isDisabled(t.world, e) {
			t.touched = append(t.touched, target)
		}
	}
	if t.generator.target == nil {
		return
	}
	if l != t.generator.level || t.world.Find(t.target.handle) == 0 {
		t.generator.target = nil
	} else if distance := t.field.distance(now.at); distance < t.nearest {
		t.nearest = distance
		t.extend(afterProgress)
	}
}

// noteLastTarget records what ended the scene or the player between two observations: the nearest target, if one was close.
func (t *try) noteLastTarget(before *observation) {
	const closeSquares = 2
	l := before.location.level
	if before.location.menu != 0 || len(l.targets) == 0 {
		return
	}
	distance := func(s *subject) float64 { return s.area.Clamp(before.position).Sub(before.position).Len() }
	nearest := slices.MinFunc(l.targets, func(a, b *subject) int { return cmp.Compare(distance(a), distance(b)) })
	if distance(nearest) <= closeSquares*l.grid.size {
		t.touched = append(t.touched, nearest)
	}
}

func (t *try) offer(now *observation) {
	s, frames := t.search, t.from.frames+t.played
	hasNovelFact := false
	for _, f := range now.facts {
		if s.isNovel(f) && !t.novelValues[f.classValue()] {
			t.novelValues[f.classValue()], hasNovelFact = true, true
			if f.worth > 0 && !f.isUnsteady() {
				t.extend(afterNovelty)
			}
		}
	}
	admission, _ := s.admit(now, frames)
	key := cellKey{now.location, now.key}
	if !hasNovelFact && (admission == unwanted || t.offered[key]) {
		return
	}
	t.offered[key] = true
	if admission == newPlace || admission == progress && now.location.menu != 0 {
		t.extend(afterNewPlace)
	}
	c := &candidate{observation: *now, node: &node{parent: t.from, frames: frames, faults: t.faults}}
	c.facts = slices.Clone(now.facts)
	c.targets = t.targetsOf(now)
	t.candidates = append(t.candidates, c)
	t.saveSnapshot(c)
}

// targetsOf returns where the targets that are still there are. It is the stage's own map, if the archive has the stage.
func (t *try) targetsOf(now *observation) map[*subject]geom.Vec2 {
	if known := t.search.stages[now.key]; known != nil {
		return known.targets
	}
	if last := len(t.candidates) - 1; last >= 0 && t.candidates[last].key == now.key {
		return t.candidates[last].targets
	}
	return now.location.level.locateTargets(t.world)
}

// saveSnapshot stays within the allowance by dropping the snapshots of the earliest candidates.
func (t *try) saveSnapshot(c *candidate) {
	c.snapshot = t.search.snapshots.save(t.world)
	t.allowance -= c.snapshot.Size()
	for _, early := range t.candidates {
		if t.allowance < 0 && early.snapshot != nil {
			t.allowance += early.snapshot.Size()
			t.search.snapshots.recycle(early.snapshot)
			early.snapshot = nil
		}
	}
}
