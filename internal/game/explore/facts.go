package explore

import (
	"fmt"
	"math"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/digest"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

// What a lasting change is worth, for an entity that is the only one of its kind. The unit is that of distances:
// a state that is ahead by 100 is preferred to one that is 99 squares nearer to where a try is heading.
const (
	goneWorth   = 1200
	damageWorth = 600 // for all of another entity's health
	changeWorth = 150 // for a state, a flag, a text or a list
	countWorth  = 2   // for each unit that a whole number has risen by
	healthWorth = 150 // for all of the player's health
)

// A gauge measures one thing about an entity or the game, as a number.
type gauge struct {
	id      uint64
	trait   uint64      // the same for the entities of one kind
	level   *level      // nil for the game's
	owner   heap.Handle // the name of its entity, or 0
	start   float64
	worth   float64 // of any change, or of each unit if it counts
	counts  bool
	tracked bool // it is part of the stage even if it goes back and forth
	read    func(*world.World, interp.Entity) float64
}

// A fact is a gauge that is not at its starting value.
type fact struct {
	*gauge
	value float64
}

func (f fact) points() int {
	if f.counts {
		return int(math.Ceil(min(f.worth*max(0, f.value-f.start), goneWorth)))
	}
	return int(math.Ceil(f.worth))
}

// A sighting is a value that some gauge with a trait has had.
type sighting struct {
	trait uint64
	value float64
}

func (f fact) sighting() sighting { return sighting{f.trait, math.Floor(f.value)} }

// isUnsteady reports whether the value itself shows that the gauge does not measure progress.
func (f fact) isUnsteady() bool {
	return f.counts && (f.value < f.start || f.value != math.Floor(f.value))
}

// traits is what the search has learned about gauges.
type traits struct {
	seen   map[sighting]bool
	values map[uint64]int // how many different ones each trait has had
	// volatile has the traits that were seen to go back or to take many values, as those of clocks and patrols do.
	volatile map[uint64]bool
}

// maxValues is how many values of a trait count as news.
const maxValues = 24

func (t *traits) isNews(f fact) bool {
	return (f.tracked || t.values[f.trait] < maxValues && !f.isUnsteady() || t.values[f.trait] < maxValues/4) && !t.seen[f.sighting()]
}

func (t *traits) lasts(f fact) bool {
	return f.tracked || f.worth > 0 && !f.isUnsteady() && !t.volatile[f.trait]
}

// summarize returns a digest of the facts that last, and what they are worth.
func (t *traits) summarize(l *level, facts []fact) (key uint64, score int) {
	key = digest.Text(l.name)
	for _, f := range facts {
		if t.lasts(f) {
			key += digest.Mix(f.id ^ digest.Mix(math.Float64bits(f.value)))
			score += f.points()
		}
	}
	return key, score
}

// appendReverted appends the traits of the gauges that went back between two looks at one scene.
func (t *traits) appendReverted(into []uint64, before, now []fact, w *world.World) []uint64 {
	for i, was := range before {
		if !t.lasts(was) || was.tracked {
			continue
		}
		same := i // It usually has the same place in both lists.
		if i >= len(now) || now[i].gauge != was.gauge {
			same = slices.IndexFunc(now, func(f fact) bool { return f.gauge == was.gauge })
		}
		wentBack := same < 0 && (was.owner == 0 || w.Find(was.owner) != 0)
		if wentBack || same >= 0 && was.counts && now[same].value < was.value {
			into = append(into, was.trait)
		}
	}
	return into
}

// appendFacts appends the facts of a level's entities.
func (l *level) appendFacts(facts []fact, w *world.World) []fact {
	for _, s := range l.subjects {
		e := w.Find(s.handle)
		if e == 0 {
			facts = append(facts, fact{&s.gone, 1})
			continue
		}
		facts = appendReadings(facts, s.gauges, w, e)
	}
	return facts
}

func appendReadings(facts []fact, gauges []gauge, w *world.World, e interp.Entity) []fact {
	for i := range gauges {
		if value := gauges[i].read(w, e); value != gauges[i].start {
			facts = append(facts, fact{&gauges[i], value})
		}
	}
	return facts
}

// A gaugeMaker makes the gauges of one entity of a level that has just begun.
type gaugeMaker struct {
	w      *world.World
	level  *level
	entity interp.Entity
	rarity float64
}

func (m gaugeMaker) gauge(what string, worth float64, read func(*world.World, interp.Entity) float64) gauge {
	g := gauge{
		id:    digest.Text(m.level.name + "\x00" + m.w.Name(m.entity) + "\x00" + what),
		trait: digest.Text(kindOf(m.w, m.entity) + "\x00" + what),
		level: m.level, owner: m.w.Spec(m.entity).Name, worth: worth * m.rarity, read: read,
	}
	g.start = read(m.w, m.entity)
	return g
}

func (m gaugeMaker) gone(isPlayer bool) gauge {
	g := m.gauge("gone", goneWorth, func(*world.World, interp.Entity) float64 { return 0 })
	if isPlayer {
		g.worth = 0
	}
	return g
}

func (m gaugeMaker) others(isPlayer bool) (all []gauge) {
	if h := world.Get[world.Health](m.w, m.entity); h != nil && !isPlayer {
		const steps = 16 // so that a huge health does not make a huge number of stages
		g := m.gauge("damage", damageWorth/steps, func(w *world.World, e interp.Entity) float64 { return math.Ceil(steps * (1 - healthLeft(w, e))) })
		g.counts, g.tracked = true, true
		all = append(all, g)
	}
	if c := world.Get[world.Collider](m.w, m.entity); c != nil && c.Solid && !isPlayer {
		// A door may open, and a lift or a crate may move. Each place of those is news, and none is progress.
		open := m.gauge("open", changeWorth, func(w *world.World, e interp.Entity) float64 {
			c := world.Get[world.Collider](w, e)
			return types.Truth(c == nil || !c.Enabled)
		})
		moved := m.gauge("place "+m.w.Name(m.entity), 0, func(w *world.World, e interp.Entity) float64 {
			at := m.level.grid.squareAt(w.Locate(e))
			return float64(at.x<<26 + at.y)
		})
		open.tracked, moved.tracked = true, component.Get[world.Body](m.w.Spec(m.entity).Components).Pushable
		all = append(all, open, moved)
	}
	if p := m.w.Behaviors().Program(m.entity); p != nil {
		all = append(all, m.ofProgram(p)...)
	}
	return all
}

// ofProgram makes gauges for a behavior's vars, the state of its machine, and the tasks that its flows wait for.
func (m gaugeMaker) ofProgram(p *interp.Program) (all []gauge) {
	settings := &m.w.Content().Settings.Explore
	for _, v := range p.Vars {
		if v.Type == types.Vec2 || v.Type == types.Entity || slices.Contains(settings.Ignore, v.Name) {
			continue
		}
		name := heap.HandleOf(v.Name)
		g := m.gauge("var "+v.Name, changeWorth, func(w *world.World, e interp.Entity) float64 {
			_, numbers, _ := w.Behaviors().VarNumbers(e, name)
			return numbers.X
		})
		g.tracked = slices.Contains(settings.Track, v.Name)
		if v.Type == types.Float {
			g.counts, g.worth = true, countWorth
		}
		all = append(all, g)
	}
	instance := func(w *world.World, e interp.Entity) (interp.Instance, bool) {
		in, ok := w.Behaviors().Instance(e)
		return in, ok && in.Program() == p
	}
	if p.RootMachine() != nil {
		all = append(all, m.gauge("state", changeWorth, func(w *world.World, e interp.Entity) float64 {
			if in, ok := instance(w, e); ok {
				return float64(heap.HandleOf(in.CurrentState()))
			}
			return 0
		}))
	}
	for _, n := range p.Nodes {
		if n.Waits {
			all = append(all, m.gauge("task "+n.ID, changeWorth, func(w *world.World, e interp.Entity) float64 {
				in, ok := instance(w, e)
				return types.Truth(ok && in.TaskStatus(n) == interp.Running)
			}))
		}
	}
	return all
}

// healthLeft is from 0 to 1. It is 1 for an entity that has no health to lose.
func healthLeft(w *world.World, e interp.Entity) float64 {
	if h := world.Get[world.Health](w, e); h != nil && h.Max > 0 {
		return 1 - h.Lost/h.Max
	}
	return 1
}

// valueGauges makes gauges for the game values, apart from those that hold a player's options and records.
func valueGauges(w *world.World) (all []gauge) {
	c := w.Content()
	names, options := c.Choices(project.NamesValue), project.BuiltInValues()
	for _, path := range c.Paths() {
		if chunk := c.Script(path); chunk != nil {
			names = slices.Concat(names, chunk.FirstArguments("Game.set"), chunk.FirstArguments("Game.add"))
		}
	}
	names = append(names, c.Settings.Explore.Track...)
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		declared, _ := c.Settings.Value(name)
		tracked := slices.Contains(c.Settings.Explore.Track, name)
		builtIn := slices.ContainsFunc(options[:], func(v project.GameValue) bool { return v.Name == name })
		if !tracked && (declared.Saved || builtIn || slices.Contains(c.Settings.Explore.Ignore, name)) {
			continue
		}
		// A value that is not declared may turn out to have any type, so it has a gauge for numbers and one for the rest.
		for _, counts := range []bool{true, false} {
			g := gauge{id: digest.Text(fmt.Sprint(name, counts)), worth: changeWorth, counts: counts, tracked: tracked}
			g.read = func(w *world.World, _ interp.Entity) float64 {
				t, numbers, _ := w.ValueNumbers(name)
				if (t == types.Float) != counts || t == types.Vec2 || t == types.Entity {
					return 0
				}
				return numbers.X
			}
			if counts {
				g.worth = countWorth
			}
			g.trait, g.start = g.id, g.read(w, 0)
			all = append(all, g)
		}
	}
	return all
}
