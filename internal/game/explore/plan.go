package explore

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A planner chooses where each try starts, and what it heads for. All its costs are whole numbers.
type planner struct {
	*archive
	random *rand.Rand
	focus  *level // if set, most tries that look for new places start in it

	elites    []*stage
	topMerit  map[*level]int
	fields    map[fieldKey]*field
	fruitless map[*subject]int // how often a try reached each target and gained nothing
}

type fieldKey struct {
	level *level
	goal  square
}

// A plan is how one try begins.
type plan struct {
	start  *cell
	target *subject // may be nil
	field  *field   // toward the target
	frames int      // how long it goes on if it finds nothing
}

func (p *planner) next() plan {
	var next plan
	switch roll := p.random.IntN(100); {
	case roll < 15:
		next = p.followNovelty()
	case roll < 45:
		next = p.seekNewPlaces()
	default:
		next = p.followLead()
	}
	c := next.start
	c.starts++
	c.stale++
	if c.place != nil {
		c.place.starts++
	}
	// Every second try from a cell is twice as long, every fourth four times, and so on, to see out long waits.
	const shortest, maxDoublings = 28, 4
	next.frames = shortest << min(bits.TrailingZeros(uint(c.starts)), maxDoublings)
	return next
}

// followNovelty starts where something was first seen. Once those states have had their turns, it starts anywhere, or follows a lead.
func (p *planner) followNovelty() plan {
	const turns = 3
	c := cheapest(p.random, p.novelCells, func(c *cell) int { return 4*c.starts + p.random.IntN(4) })
	switch roll := p.random.IntN(4); {
	case c != nil && (c.starts < turns || roll == 0):
		return p.sometimesAimed(c)
	case roll == 1:
		return p.sometimesAimed(p.cells[p.random.IntN(len(p.cells))])
	}
	return p.followLead()
}

// seekNewPlaces starts from a place that few tries have seen.
func (p *planner) seekNewPlaces() plan {
	focused := p.focus != nil && p.random.IntN(8) > 0
	rare := cheapest(p.random, p.placeList, func(place *place) int {
		cost := (1 + place.visits + 2*place.starts) * (8 + p.random.IntN(24))
		if focused && place.level != p.focus {
			cost += 1 << 24
		}
		return cost
	})
	return p.sometimesAimed(rare.best)
}

func (p *planner) sometimesAimed(c *cell) plan {
	if p.random.IntN(2) == 0 {
		return plan{start: c}
	}
	return p.aim(c.stage, c)
}

// followLead takes a stage that is ahead and has not had much effort, and heads for one of its targets from nearby.
func (p *planner) followLead() plan {
	// How much being ahead matters varies, since what looks like progress may be a dead end.
	weight := 1 << (2 * p.random.IntN(4))
	const startCost, maxCrowding = 4, 12
	lead := p.chooseLead(weight)
	lead.effort++
	next := p.aim(lead, lead.cells[len(lead.cells)-1])
	if next.target == nil || p.random.IntN(8) == 0 {
		return plan{start: cheapest(p.random, lead.cells, func(c *cell) int { return startCost*c.starts + p.random.IntN(8) - c.health/8 })}
	}
	top := lead.merit()
	next.start = cheapest(p.random, p.byLevel[lead.level], func(c *cell) int {
		behind := max(top-c.merit(), (c.stage.score-lead.score)/2)
		return next.field.distance(c.at) + behind*weight/unitWeight + startCost*c.starts + min(c.place.starts, maxCrowding) + p.random.IntN(4)
	})
	return next
}

// unitWeight is the weight at which a point of merit counts as one square.
const unitWeight = 16

// chooseLead takes an elite. The more effort that has had, the likelier it is to take any stage of its level
// instead, since the elite may have come too far with too little health, or done things in the wrong order.
// Stages are compared within a level, since a new one starts with no score.
func (p *planner) chooseLead(weight int) *stage {
	const effortCost, crampedCells, patience = 4, 8, 40
	cost := func(s *stage) int {
		effort := s.effort
		if len(s.cells) < crampedCells { // It may be a menu, or a fade to another scene.
			effort *= 4
		}
		return effortCost*effort + (p.topMerit[s.level]-s.merit())*weight/unitWeight
	}
	elite := cheapest(p.random, p.elites, cost)
	if p.random.IntN(patience+min(elite.effort, 2*patience)) < patience {
		return elite
	}
	weight = min(weight, unitWeight/4)
	other := cheapest(p.random, p.stageList, func(s *stage) int {
		if len(s.cells) == 0 || s.level != elite.level {
			return math.MaxInt
		}
		return cost(s)
	})
	if len(other.cells) == 0 { // A sample of a long list may have no stage of the level.
		return elite
	}
	return other
}

// findElites finds each level's best stage, and for each notable fact, the best that has it.
// So a stage with the one thing that is needed is followed, though others have more things.
func (p *planner) findElites() {
	type niche struct {
		level   *level
		feature *feature // nil for the best of all
	}
	best := map[niche]*stage{}
	compete := func(n niche, s *stage) {
		if holder := best[n]; holder == nil || s.merit() >= holder.merit() {
			best[n] = s
		}
	}
	for _, s := range p.stageList {
		if len(s.cells) == 0 {
			continue
		}
		compete(niche{level: s.level}, s)
		for _, f := range s.facts {
			if f.points() >= notableWorth && p.lasts(f) {
				compete(niche{s.level, f.feature}, s)
			}
		}
	}
	isElite := map[*stage]bool{}
	for n, s := range best {
		isElite[s], p.topMerit[n.level] = true, best[niche{level: n.level}].merit()
	}
	p.elites = slices.DeleteFunc(slices.Clone(p.stageList), func(s *stage) bool { return !isElite[s] })
}

// aim chooses a target that a stage still has. It prefers what is near, rare, and not yet tried in vain.
func (p *planner) aim(s *stage, from *cell) plan {
	const nearness, maxFields = 40, 64
	if len(s.targets) == 0 || !s.level.hasPlayer {
		return plan{start: from}
	}
	grid := &s.level.grid
	alike := map[uint64]int{} // by kind, so that each kind gets about the same share
	for t := range s.targets {
		alike[t.gone.class]++
	}
	target := cheapest(p.random, s.level.targets, func(t *subject) int {
		at, exists := s.targets[t]
		if !exists {
			return math.MaxInt
		}
		distance := min(from.at.stepsTo(grid.squareAt(at)), 1000)
		return (nearness + distance) * (4 + s.aimed[t]) * (2 + min(p.fruitless[t], 10)) * alike[t.gone.class] * (4 + p.random.IntN(4))
	})
	s.aimed[target]++
	key := fieldKey{s.level, grid.squareAt(s.targets[target])}
	if len(p.fields) >= maxFields {
		clear(p.fields)
	}
	if p.fields[key] == nil {
		p.fields[key] = grid.fieldTo(key.goal)
	}
	return plan{start: from, target: target, field: p.fields[key]}
}

// cheapest returns the item with the lowest cost, and the last among equals. Of a long list, it looks at
// the last items and at as many others at random.
func cheapest[T any](random *rand.Rand, items []T, cost func(T) int) (best T) {
	const sample = 2048
	lowest := math.MaxInt
	for i := max(0, len(items)-2*sample); i < len(items); i++ {
		item := items[i]
		if len(items) > 2*sample && i < len(items)-sample {
			item = items[random.IntN(len(items)-sample)]
		}
		if c := cost(item); c <= lowest {
			best, lowest = item, c
		}
	}
	return best
}
