package explore

import (
	"slices"

	"pinwheel/internal/game/input"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// maxCells bounds the archive of a search that goes on for hours, or in a world without end.
const maxCells = 200_000

// A node is a state of the game, as the way to it from the start.
type node struct {
	parent *node
	moves  moves // of the try that found it, which may go on past it
	frames int   // since the start
	faults int

	snapshot *world.Snapshot // nil once it has been evicted
	used     int             // the round in which the snapshot was last needed
	worth    float64         // of keeping the snapshot, as of the last eviction
}

// nearestSaved returns the node or its nearest ancestor that has a snapshot. The start always has one.
func (n *node) nearestSaved() *node {
	for n.snapshot == nil {
		n = n.parent
	}
	return n
}

// inputSince returns the input of each frame from an ancestor, or from the start if that is nil.
func (n *node) inputSince(ancestor *node) (frames []input.State) {
	var line []*node
	for ; n != ancestor && n.parent != nil; n = n.parent {
		line = append(line, n)
	}
	for _, n := range slices.Backward(line) {
		frames = n.moves.appendFrames(frames, n.frames-n.parent.frames)
	}
	return frames
}

// A place is a location that some try has reached.
type place struct {
	location
	visits   int // by how many tries
	starts   int // how many began here
	cells    []*cell
	best     *cell
	quickest *node
	next     []*place // the squares that a try went straight on to
	leadsOut bool     // a try went from here to another scene
	fatal    bool     // a try lost the player here
}

// A stage is how far a game has come within a level: the facts that last.
type stage struct {
	level  *level
	facts  []fact
	score  int
	health int // the most of any of its cells
	cells  []*cell
	effort int              // how many tries have followed its lead
	aimed  map[*subject]int // how many of those headed for each target
	// targets has where each target that is still there was, when the stage was first seen.
	targets map[*subject]geom.Vec2
}

func (s *stage) merit() int { return s.score + s.health }

// A cell holds one state that has a stage and a place.
type cell struct {
	*node
	stage    *stage
	place    *place // nil if the player is lost
	at       square
	health   int
	lost     bool
	patterns []pressPattern // of the try that found it
	starts   int
	stale    int // the starts since its state was last replaced
}

func (c *cell) merit() int { return c.stage.score + c.health }

// An archive has the states to go back to. It does not change while tries run.
type archive struct {
	featureStats
	places  map[location]*place
	stages  map[uint64]*stage
	byLevel map[*level][]*cell

	// These are in order of discovery.
	placeList  []*place
	stageList  []*stage
	cells      []*cell
	novelCells []*cell // those that showed a value for the first time
}

func newArchive() archive {
	return archive{
		featureStats: featureStats{seen: map[classValue]bool{}, values: map[uint64]int{}, volatile: map[uint64]bool{}},
		places:       map[location]*place{}, stages: map[uint64]*stage{}, byLevel: map[*level][]*cell{},
	}
}

// An admission says whether the archive wants a state, and why.
type admission uint8

const (
	unwanted admission = iota
	replaces           // it is better than the state that its cell has, or that has been tried enough
	newCell
	newPlace
	progress // it is ahead of all others in its place
)

// admit decides on a state that takes some frames to reach. It also returns the cell that the state belongs in, if that exists.
func (a *archive) admit(o *observation, frames int) (admission, *cell) {
	const quickerBy, replaceEqualAfter, replaceAnyAfter, visitsPerStage = 16, 3, 10, 24
	p, stage := a.places[o.location], a.stages[o.key]
	if o.lost {
		return unwanted, nil
	}
	if p != nil {
		if i := slices.IndexFunc(p.cells, func(c *cell) bool { return c.stage == stage }); i >= 0 {
			c := p.cells[i]
			if o.health > c.health || c.stale >= replaceAnyAfter || o.health == c.health && (c.stale >= replaceEqualAfter || frames <= c.frames-quickerBy) {
				return replaces, c
			}
			return unwanted, c
		}
	}
	switch {
	case len(a.cells) >= maxCells:
	case p == nil:
		return newPlace, nil
	case o.score+o.health > p.best.merit():
		return progress, nil
	case stage != nil, o.ahead, len(p.cells) < p.visits/visitsPerStage: // A stage that seems no better may be the only way on.
		return newCell, nil
	}
	return unwanted, nil
}

// add offers a try's candidate to the archive. It reports whether the state was kept, and whether it was in a new place or had a novel fact.
func (a *archive) add(offered *candidate, patterns []pressPattern) (kept, novel bool) {
	hasNovelFact := a.note(offered.facts)
	offered.key, offered.score = a.summarize(offered.location.level, offered.facts)
	decision, c := a.admit(&offered.observation, offered.frames)
	switch {
	case decision == replaces:
		if offered.health > c.health {
			c.starts = 0
		}
		c.node, c.at, c.health, c.patterns, c.stale = offered.node, offered.at, offered.health, patterns, 0
	case decision != unwanted, hasNovelFact && len(a.cells) < maxCells:
		inPlace := c == nil && !offered.lost
		c = &cell{node: offered.node, stage: a.stageOf(offered), at: offered.at, health: offered.health, lost: offered.lost, patterns: patterns}
		a.cells = append(a.cells, c)
		if inPlace {
			a.addToPlace(c, offered.location)
		}
	default:
		return false, false
	}
	if p := c.place; p != nil {
		c.stage.health = max(c.stage.health, c.health)
		if c.merit() > p.best.merit() {
			p.best = c
		}
		if c.frames < p.quickest.frames {
			p.quickest = c.node
		}
	}
	if hasNovelFact {
		a.novelCells = append(a.novelCells, c)
	}
	return true, hasNovelFact || decision == newPlace
}

func (a *archive) stageOf(offered *candidate) *stage {
	if a.stages[offered.key] == nil {
		s := &stage{level: offered.location.level, facts: offered.facts, score: offered.score, targets: offered.targets, aimed: map[*subject]int{}}
		a.stages[offered.key], a.stageList = s, append(a.stageList, s)
	}
	return a.stages[offered.key]
}

func (a *archive) addToPlace(c *cell, at location) {
	if a.places[at] == nil {
		a.places[at] = &place{location: at, best: c, quickest: c.node}
		a.placeList = append(a.placeList, a.places[at])
	}
	c.place = a.places[at]
	c.place.cells = append(c.place.cells, c)
	c.stage.cells = append(c.stage.cells, c)
	a.byLevel[at.level] = append(a.byLevel[at.level], c)
}

// note records the values of some facts, and reports whether any was novel.
func (a *archive) note(facts []fact) (hasNovelFact bool) {
	for _, f := range facts {
		if !a.isNovel(f) {
			continue
		}
		hasNovelFact, a.seen[f.classValue()] = true, true
		a.values[f.class]++
		if a.values[f.class] == maxValues || f.isUnsteady() {
			a.markVolatile(f.class)
		}
	}
	return hasNovelFact
}

// markVolatile takes a class out of every stage. Where stages become alike, new cells go to the oldest.
func (a *archive) markVolatile(class uint64) {
	if a.volatile[class] {
		return
	}
	a.volatile[class] = true
	clear(a.stages)
	for _, s := range slices.Backward(a.stageList) {
		key, score := a.summarize(s.level, s.facts)
		a.stages[key], s.score = s, score
	}
	for _, p := range a.placeList {
		p.best = slices.MaxFunc(p.cells, func(a, b *cell) int { return a.merit() - b.merit() })
	}
}
