// Package explore plays a game by itself, to find out where a player can get.
//
// It keeps an archive of states, goes back to promising ones, and tries made-up input from there. It needs no hint about the game:
//
//   - The controls are what the project's behaviors and scripts read, and whatever can be clicked.
//   - A place is a square of a level that the player has been in, or a menu.
//   - A fact is a way in which the game differs from how it began: an entity is gone, hurt or in another state, or
//     a var or a game value has changed. A value that is seen for the first time is novel.
//   - A stage is a set of facts that last. Its score adds them up, and rare things count for more than common ones.
//     A fact that has been seen to go back, such as a patrol's, does not last.
//   - A cell is a place in a stage, and holds the healthiest or quickest state that has been found for it.
//
// A try starts from a rare place, from a state with a novel fact, or from the cell of a leading stage that is nearest to a target,
// which is any entity that the player may get something from. It goes on for as long as it finds something.
//
// Tries run in rounds. A round is planned on one goroutine, run on many while the archive stands still, and merged in
// the order of the plan. So the result depends on the seed, and on neither the cores nor the memory.
package explore

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"pinwheel/internal/digest"
	"pinwheel/internal/game/coverage"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

// defaultMemory is how many bytes a search's snapshots may take.
const defaultMemory = 512 << 20

// A Start is the state that a search begins in. It is immutable.
type Start struct {
	content  *project.Content
	scene    string
	snapshot world.Snapshot
	faults   int
}

// StartAt copies a world, in whose run there have been some faults so far.
func StartAt(w *world.World, faults int) *Start {
	s := &Start{content: w.Content(), scene: w.SceneName(), faults: faults}
	w.Save(&s.snapshot)
	return s
}

// Options are a search's settings. Cores, Memory and Coverage do not change what it finds.
type Options struct {
	Goal   Goal
	Seed   int64
	Frames int64 // how many may be tried in all, or 0 for no limit
	// Guide is input that is tried first, such as that of a run that used to work.
	Guide []input.State
	// Focus spends most of the search for new places on the scene that it starts in.
	Focus bool
	// OneScene ends each try as soon as a scene is loaded.
	OneScene bool

	Cores    int                // 0 is 1, which starts no goroutine
	Memory   int                // in bytes, for snapshots; 0 is 512 MB
	Coverage *coverage.Coverage // if set, it is told of every node that a try enters
}

// A Search is used from one goroutine at a time.
type Search struct {
	archive
	options   Options
	start     *Start
	controls  *controls
	levels    *levels
	values    []feature
	closeness *closeness
	planner   planner
	snapshots snapshots
	workers   []*worker

	round   []*try
	claimed atomic.Int64 // how many of the round's tries workers have taken
	rounds  int
	tries   int

	frames      int64
	lastNovel   int64 // the frames tried when a new place or novel fact was last found
	lastNovelIn map[*level]int64
	presses     []pressCount
	touched     map[*subject]bool
	closest     closest
	fault       string
	outcome     Outcome
	way         []input.State
}

// A worker runs tries, one after another, in a world of its own.
type worker struct {
	world *world.World
	try   *try
}

func newRandom(seed int64, stream uint64) *rand.Rand {
	return rand.New(rand.NewPCG(digest.Mix(uint64(seed)), digest.Mix(stream)))
}

// New prepares a search.
func New(start *Start, o Options) *Search {
	s := &Search{archive: newArchive(), options: o, start: start, controls: learnControls(start.content), touched: map[*subject]bool{}, lastNovelIn: map[*level]int64{}}
	s.levels = &levels{content: start.content, controls: s.controls, byName: map[string]*level{}}
	s.planner = planner{archive: &s.archive, random: newRandom(o.Seed, 0), topMerit: map[*level]int{}, fields: map[fieldKey]*field{}, fruitless: map[*subject]int{}}
	s.snapshots.budget = cmp.Or(o.Memory, defaultMemory)
	s.presses = make([]pressCount, len(s.controls.buttons))
	s.closest.gap = math.Inf(1)
	for range max(1, o.Cores) {
		s.workers = append(s.workers, &worker{})
	}
	w := s.worldOf(s.workers[0])
	w.Restore(&start.snapshot)
	s.values, s.closeness = valueFeatures(w), newCloseness(s.firstGap(w))
	s.addRoot(w)
	return s
}

func (s *Search) worldOf(w *worker) *world.World {
	if w.world == nil {
		w.world = s.options.Goal.newWorld(s.start)
		if s.options.Coverage != nil {
			s.options.Coverage.Observe(w.world.Behaviors())
		}
	}
	return w.world
}

func (s *Search) firstGap(w *world.World) float64 {
	faults := s.start.faults
	_, gap := s.options.Goal.test(w, &faults)
	return gap
}

// addRoot gives the archive its first cell, whose snapshot is never evicted.
func (s *Search) addRoot(w *world.World) {
	l := s.levels.get(s.start.scene)
	if s.options.Focus {
		s.planner.focus = l
	}
	now, _ := s.newObserver(l, nil).observe(w, s.firstGap(w))
	now.lost = false
	s.add(&candidate{now, &node{snapshot: &s.start.snapshot, faults: s.start.faults}, l.locateTargets(w)}, nil)
}

// Done reports whether the search has found something, or has tried all the frames that it may.
func (s *Search) Done() bool {
	return s.outcome != NotFound || s.options.Frames > 0 && s.frames >= s.options.Frames
}

// Run searches until it is Done or is told to stop, and may be called again to go on. It calls stop
// before each frame, from as many goroutines as it has cores. Stopping does not change what is found.
func (s *Search) Run(stop func() bool) {
	for !s.Done() && !stop() {
		if s.round == nil {
			s.planRound()
		}
		var others sync.WaitGroup
		for _, w := range s.workers[1:min(len(s.workers), len(s.round))] {
			others.Go(func() { s.work(w, stop) })
		}
		s.work(s.workers[0], stop)
		others.Wait()
		if !slices.ContainsFunc(s.round, func(t *try) bool { return !t.done }) {
			s.mergeRound()
		}
	}
}

func (s *Search) work(w *worker, stop func() bool) {
	for !stop() {
		if w.try != nil && !w.try.done {
			w.try.step()
			continue
		}
		w.try = nil
		next := int(s.claimed.Add(1)) - 1
		if next >= len(s.round) {
			return
		}
		w.try = s.round[next]
		w.try.begin(s.worldOf(w))
	}
}

// planRound starts with small rounds, since each builds on the last. Larger ones keep more cores busy in a long search.
func (s *Search) planRound() {
	const fewest, most, growth = 8, 256, 128
	count, limit := min(fewest+s.tries/growth, most), maxTryFrames
	guided := s.rounds == 0 && len(s.options.Guide) > 0
	if guided {
		count, limit = 1, len(s.options.Guide)
	}
	if s.options.Frames > 0 {
		left := s.options.Frames - s.frames
		count = int(max(1, min(int64(count), left/(maxTryFrames/4))))
		limit = int(min(int64(limit), left/int64(count)))
	}
	s.rounds++
	s.claimed.Store(0)
	s.planner.findElites()
	for range count {
		s.tries++
		p := s.planner.next()
		p.start.nearestSaved().used = s.rounds
		p.start.used = s.rounds + s.rounds/4 // A state that tries start from is worth more than one that was only found.
		patterns := choosePatterns(s.planner.random, p.start.patterns, s.presses)
		s.round = append(s.round, &try{plan: p, search: s, from: p.start.node, seed: uint64(s.tries), patterns: patterns, limit: limit, allowance: s.snapshots.allowance(count)})
	}
	if guided {
		s.round[0].guide = s.options.Guide
	}
}

func (s *Search) mergeRound() {
	for _, t := range s.round {
		s.frames += int64(t.played)
		s.merge(t)
		if t.outcome != NotFound && t.outcome != scriptStopped {
			s.outcome, s.way = t.outcome, t.moves.appendFrames(t.from.inputSince(nil), t.played)
			break
		}
	}
	s.round = nil
	s.snapshots.evict(s.rounds)
}

func (s *Search) merge(t *try) {
	s.snapshots.keep(t.from, t.restored)
	for _, class := range t.reverted {
		s.markVolatile(class)
	}
	for _, c := range t.candidates {
		snapshot := c.snapshot
		c.moves, c.snapshot, c.used = t.moves, nil, s.rounds
		kept, novel := s.add(c, t.patterns)
		if kept {
			s.snapshots.keep(c.node, snapshot)
		} else {
			s.snapshots.recycle(snapshot)
		}
		if novel {
			s.lastNovel, s.lastNovelIn[c.location.level] = s.frames, s.frames
		}
	}
	s.addTrail(t.trail)
	for _, target := range t.touched {
		s.touched[target] = true
		if target == t.target && !t.gained {
			s.planner.fruitless[target]++
		}
	}
	for i, more := range t.presses {
		s.presses[i] = pressCount{s.presses[i].all + more.all, s.presses[i].menus + more.menus}
	}
	if t.closest.gap < s.closest.gap {
		s.closest = t.closest
	}
	s.fault = cmp.Or(s.fault, t.fault)
}

// addTrail counts a try's visits, and records which places lead to which.
func (s *Search) addTrail(trail []visit) {
	var last *place // the last square
	visited := map[*place]bool{}
	for _, step := range trail {
		p := s.places[step.location]
		switch {
		case last == nil:
		case step.location.level != last.level:
			last.leadsOut = true
		case step.lost, step.jumped:
			last.fatal = true
		case p != nil && p != last && p.menu == 0 && !slices.Contains(last.next, p):
			last.next = append(last.next, p)
		}
		last = nil
		if p == nil || step.lost {
			continue
		}
		if p.menu == 0 { // What a menu leads to, such as a restart, is no way on from a square.
			last = p
		}
		if !visited[p] {
			visited[p] = true
			p.visits++
		}
	}
}

// A Status says how a search stands.
type Status struct {
	Outcome Outcome
	Frames  int64    // how many have been tried
	Idle    int64    // how many of those since the last new place or novel fact
	Places  int      // squares and menus
	Scenes  []string // in the order in which they were reached
	Closest string   // the nearest that the goal's numbers came, such as "Hero x == 212", or ""
	Fault   string   // the first that any try met, or ""
}

// Status describes the rounds that have ended.
func (s *Search) Status() Status {
	status := Status{Outcome: s.outcome, Frames: s.frames, Idle: s.frames - s.lastNovel, Places: len(s.placeList), Closest: s.closest.text, Fault: s.fault}
	for _, stage := range s.stageList {
		if !slices.Contains(status.Scenes, stage.level.name) {
			status.Scenes = append(status.Scenes, stage.level.name)
		}
	}
	return status
}

// Way returns the input, from the start, that leads to what was found.
func (s *Search) Way() []input.State { return s.way }

// Close lets go of the snapshots, which a Picture would otherwise keep in memory. The search must not run again.
func (s *Search) Close() {
	for _, n := range s.snapshots.holders {
		n.snapshot = nil
	}
}
