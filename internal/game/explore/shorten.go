package explore

import (
	"math"
	"slices"
	"sync"

	"pinwheel/internal/game/input"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// An edit changes the frames from one index up to another. With no keys, it cuts them out.
type edit struct {
	from, to int
	keys     input.Keys
	hold     bool // the keys are held down, rather than let go
	// local says that the edit works if the player moves just as before for a while. The rest of the way is not played.
	local bool
}

func (e edit) apply(frames []input.State) []input.State {
	frames = slices.Clone(frames)
	if !e.keys.Any() {
		return slices.Delete(frames, e.from, e.to)
	}
	for i := e.from; i < e.to; i++ {
		in := &frames[i]
		in.Down, in.Tapped = in.Down.Without(e.keys), in.Tapped.Without(e.keys)
		if e.hold {
			in.Down = in.Down.Or(e.keys)
		}
	}
	return frames
}

// A waypoint is how things stand after a frame of the way.
type waypoint struct {
	location location
	position geom.Vec2 // the player's
	score    int
	inMenu   bool
}

// A shortener tries edits of a search's way, and keeps those with the same outcome. It
// goes through each list of edits from the end of the way, so that its checkpoints stay good.
type shortener struct {
	*Search
	stop   func() bool
	budget int // in frames

	waypoints    []waypoint
	checkpoints  []*node // by frame, with snapshots
	mostEntities int
	retrace      bool // the way has changed since those were made
}

// Shorten removes what it can from the Way: keys that do nothing, waits and detours. It plays the
// way several times over, and more often the fewer entities the game has, unless it is told to stop.
func (s *Search) Shorten(stop func() bool) {
	const leastReplays, work, workPerFrame, shortestSpan = 12, 8_000_000, 30, 32
	length := len(s.way)
	sh := &shortener{Search: s, stop: stop, retrace: true}
	sh.trace()
	sh.budget = max(leastReplays*length, work/(workPerFrame+sh.mostEntities))
	sh.try(func() []edit { return sh.releases(length) })
	for _, key := range sh.keysUsed(0, len(s.way)) {
		sh.dropIdlePresses(key)
	}
	sh.try(sh.loops)
	for span := length / 2; span >= shortestSpan; span /= 2 {
		sh.try(func() []edit { return sh.releases(span) })
	}
	for before := math.MaxInt; sh.complexity() < before; {
		before = sh.complexity()
		sh.try(func() []edit { return sh.presses(sh.keysUsed(0, len(s.way)), false) })
		sh.try(sh.loops)
		sh.try(sh.trims)
	}
}

// complexity is the number of frames, and of changes of input.
func (s *shortener) complexity() int { return len(s.way) + len(slices.Compact(slices.Clone(s.way))) }

func (s *shortener) keysUsed(from, to int) (all []input.Keys) {
	var used input.Keys
	for _, in := range s.way[from:to] {
		used = used.Or(in.Down).Or(in.Tapped)
	}
	for key := range used.All {
		var only input.Keys
		only.Set(key, true)
		all = append(all, only)
	}
	return all
}

// releases lets go of each key for each span of some length.
func (s *shortener) releases(span int) (edits []edit) {
	for from := 0; from < len(s.way); from += span {
		to := min(from+span, len(s.way))
		for _, key := range s.keysUsed(from, to) {
			edits = append(edits, edit{from: from, to: to, keys: key})
		}
	}
	return edits
}

// dropIdlePresses removes a key's presses that do not move the player, which is quick to tell. If one of them mattered after all, it keeps them all.
func (s *shortener) dropIdlePresses(key input.Keys) {
	before := s.way
	s.try(func() []edit { return s.presses([]input.Keys{key}, true) })
	if slices.Equal(s.way, before) {
		return
	}
	whole := s.test(s.worldOf(s.workers[0]), edit{})
	s.way, s.budget = whole.way, s.budget-whole.cost
	if whole.way == nil {
		s.way = before
	}
}

// presses removes each press of some keys, and each short gap between two.
func (s *shortener) presses(keys []input.Keys, local bool) (edits []edit) {
	const shortGap = 30
	for _, key := range keys {
		isDown := func(i int) bool { return s.way[i].Down.Or(s.way[i].Tapped).Intersects(key) }
		for from, to := 0, 0; from < len(s.way); from = to {
			for to < len(s.way) && isDown(to) == isDown(from) {
				to++
			}
			if isDown(from) || from > 0 && to < len(s.way) && to-from <= shortGap && s.way[to].Down.Intersects(key) {
				edits = append(edits, edit{from: from, to: to, keys: key, hold: !isDown(from), local: local})
			}
		}
	}
	return edits
}

// loops cuts out what lies between two frames in which the player is at the same point, with about the same score.
func (s *shortener) loops() (edits []edit) {
	const stride, shortest, furthest = 8, 8, 2400
	for to := len(s.way) - 1; to > shortest; to -= stride {
		end := s.waypoints[to-1]
		for from := max(1, to-furthest); from <= to-shortest; from++ {
			start := s.waypoints[from-1]
			if start.location == end.location && end.score-start.score < changeWorth && start.position.Sub(end.position).Len() <= end.location.level.grid.size/8 {
				edits = append(edits, edit{from: from, to: to})
				break
			}
		}
	}
	return edits
}

// trims cuts out each stretch of unchanging input, and else its second half.
func (s *shortener) trims() (edits []edit) {
	for from, to := 0, 0; from < len(s.way); from = to {
		for to < len(s.way) && s.way[to] == s.way[from] {
			to++
		}
		if to < len(s.way) {
			edits = append(edits, edit{from: from, to: to}, edit{from: (from + to) / 2, to: to})
		}
	}
	return slices.Compact(edits)
}

func (s *shortener) finished() bool { return s.budget <= 0 || s.stop() }

// try tests the edits that a function lists. Each core tests one at a time. Those after the first that works are
// tested again and not charged, so the result is that of one core.
func (s *shortener) try(list func() []edit) {
	if s.finished() {
		return
	}
	s.trace()
	if s.finished() {
		return
	}
	edits := list()
	slices.SortStableFunc(edits, func(a, b edit) int { return b.from - a.from })
	for len(edits) > 0 && !s.finished() {
		trials := make([]trial, min(len(edits), len(s.workers)))
		var running sync.WaitGroup
		for i := range trials {
			running.Go(func() { trials[i] = s.test(s.worldOf(s.workers[i]), edits[i]) })
		}
		running.Wait()
		for _, t := range trials {
			done := edits[0]
			edits, s.budget = edits[1:], s.budget-t.cost
			if t.way != nil {
				edits = s.accept(done, t.way, edits)
			}
			if t.way != nil || s.budget <= 0 {
				break
			}
		}
	}
}

// accept takes an edited way, and returns the edits that still apply.
func (s *shortener) accept(done edit, way []input.State, edits []edit) []edit {
	s.way, s.retrace = way, true
	end := len(way)
	if !done.keys.Any() {
		s.waypoints, end = slices.Delete(s.waypoints, done.from, done.to), min(end, done.from)
	}
	return slices.DeleteFunc(edits, func(e edit) bool { return e.to > end })
}

// trace plays the way, to make its waypoints and checkpoints.
func (s *shortener) trace() {
	const mostCheckpoints, closestCheckpoints = 48, 16
	if !s.retrace {
		return
	}
	for _, old := range s.checkpoints {
		s.snapshots.recycle(old.snapshot)
	}
	w := s.worldOf(s.workers[0])
	w.Restore(&s.start.snapshot)
	count := max(1, min(mostCheckpoints, s.snapshots.allowance(1)/s.start.snapshot.Size()))
	every := max(closestCheckpoints, len(s.way)/count+1)
	faults, observer := s.start.faults, s.newObserver(s.levels.get(s.start.scene), nil)
	s.waypoints, s.checkpoints, s.retrace = s.waypoints[:0], nil, false
	s.budget -= len(s.way)
	for i, in := range s.way {
		if s.stop() {
			return
		}
		if i%every == 0 {
			s.checkpoints = append(s.checkpoints, &node{frames: i, faults: faults, snapshot: s.snapshots.save(w)})
		}
		w.Step(in, nil)
		faults += len(w.Behaviors().NewFaults())
		s.mostEntities = max(s.mostEntities, len(w.Entities()))
		now, _ := observer.observe(w, math.Inf(1))
		s.waypoints = append(s.waypoints, waypoint{now.location, now.position, now.score, w.InMenu()})
	}
}

// A trial is the result of testing an edit.
type trial struct {
	way  []input.State // nil if the edit does not work
	cost int           // in frames. It does not depend on where the checkpoints are, since that depends on the memory
}

// test gives up as soon as the player strays far from where it was on the old way.
func (s *shortener) test(w *world.World, e edit) (t trial) {
	const straySquares, localFrames, fixedCost = 5, 12, 16
	way := e.apply(s.way)
	after := slices.IndexFunc(s.checkpoints, func(c *node) bool { return c.frames > e.from })
	if after < 0 {
		after = len(s.checkpoints)
	}
	start := s.checkpoints[after-1]
	w.Restore(start.snapshot)
	faults, player := start.faults, s.controls.findPlayer(w)
	for i := start.frames; i < len(way) && !s.stop(); i++ {
		w.Step(way[i], nil)
		t.cost = fixedCost + max(0, i-e.from)
		switch outcome, _ := s.options.Goal.test(w, &faults); {
		case outcome == s.outcome:
			t.way = way[:i+1]
			return t
		case outcome != NotFound, w.QuitRequested():
			return t
		}
		if !w.Alive(player) {
			player = s.controls.findPlayer(w)
		}
		old, strayed := s.waypoints[i+len(s.way)-len(way)], 0.0
		if l := old.location.level; i >= e.from && player != 0 && old.location.menu == 0 && l.name == w.SceneName() {
			strayed = area(w, player).Center().Sub(old.position).Len() / l.grid.size
		}
		switch {
		case strayed > straySquares, e.local && (strayed > 0 || player == 0 || w.InMenu() != old.inMenu && i >= e.from):
			return t
		case e.local && i >= e.to+localFrames:
			t.way = way
			return t
		}
	}
	return t
}
