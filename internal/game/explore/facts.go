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

	notableWorth = changeWorth / 4 // the least that is worth following up by itself
)

// A feature measures one thing about an entity or the game, as a number.
type feature struct {
	id       uint64
	class    uint64      // the same for the entities of one kind
	level    *level      // nil for the game's
	owner    heap.Handle // the name of its entity, or 0
	start    float64
	worth    float64 // of any change, or of each unit if it counts
	counts   bool
	persists bool // its entity is remembered when its scene is left
	tracked  bool // it is part of the stage even if it goes back and forth
	read     func(*world.World, interp.Entity) float64
}

// A fact is a feature that is not at its starting value.
type fact struct {
	*feature
	value float64
}

func (f fact) points() int {
	if f.counts {
		return int(math.Ceil(min(f.worth*max(0, f.value-f.start), goneWorth)))
	}
	return int(math.Ceil(f.worth))
}

// A classValue is a value that some feature with a class has had.
type classValue struct {
	class uint64
	value float64
}

func (f fact) classValue() classValue { return classValue{f.class, math.Floor(f.value)} }

// isUnsteady reports whether the value itself shows that the feature does not measure progress.
func (f fact) isUnsteady() bool {
	return f.counts && (f.value < f.start || f.value != math.Floor(f.value))
}

// featureStats is what the search has learned about features.
type featureStats struct {
	seen   map[classValue]bool
	values map[uint64]int // how many different ones each class has had
	// volatile has the classes that were seen to go back or to take many values, as those of clocks and patrols do.
	volatile map[uint64]bool
}

// maxValues is how many values of a class count as novel.
const maxValues = 24

func (stats *featureStats) isNovel(f fact) bool {
	return (f.tracked || stats.values[f.class] < maxValues && !f.isUnsteady() || stats.values[f.class] < maxValues/4) && !stats.seen[f.classValue()]
}

func (stats *featureStats) lasts(f fact) bool {
	return f.tracked || f.worth > 0 && !f.isUnsteady() && !stats.volatile[f.class]
}

// summarize returns a digest of the facts that last, and what they are worth.
func (stats *featureStats) summarize(l *level, facts []fact) (key uint64, score int) {
	key = digest.Text(l.name)
	for _, f := range facts {
		if stats.lasts(f) {
			key += digest.Mix(f.id ^ digest.Mix(math.Float64bits(f.value)))
			score += f.points()
		}
	}
	return key, score
}

// appendReverted appends the classes of the features that went back between two observations of one scene.
func (stats *featureStats) appendReverted(into []uint64, before, now []fact, w *world.World) []uint64 {
	for i, was := range before {
		if !stats.lasts(was) || was.tracked {
			continue
		}
		same := i // It usually has the same place in both lists.
		if i >= len(now) || now[i].feature != was.feature {
			same = slices.IndexFunc(now, func(f fact) bool { return f.feature == was.feature })
		}
		wentBack := same < 0 && (was.owner == 0 || w.Find(was.owner) != 0)
		if wentBack || same >= 0 && was.counts && now[same].value < was.value {
			into = append(into, was.class)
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
		// Features start from how an entity is after its first frame.
		if in, ok := w.Behaviors().Instance(e); len(s.features) > 0 && (!ok || in.Started()) {
			facts = appendReadings(facts, s.features, w, e)
		}
	}
	return facts
}

func appendReadings(facts []fact, features []feature, w *world.World, e interp.Entity) []fact {
	for i := range features {
		if value := features[i].read(w, e); value != features[i].start {
			facts = append(facts, fact{&features[i], value})
		}
	}
	return facts
}

// A featureMaker makes the features of one entity of a level that has just begun.
type featureMaker struct {
	w      *world.World
	level  *level
	entity interp.Entity
	rarity float64
}

func (m featureMaker) feature(what string, worth float64, read func(*world.World, interp.Entity) float64) feature {
	f := feature{
		id:    digest.Text(m.level.name + "\x00" + m.w.Name(m.entity) + "\x00" + what),
		class: digest.Text(kindOf(m.w, m.entity) + "\x00" + what),
		level: m.level, owner: m.w.Spec(m.entity).Name, worth: worth * m.rarity, read: read,
	}
	f.start, f.persists = read(m.w, m.entity), m.w.Spec(m.entity).Components.Contains("persist")
	return f
}

func (m featureMaker) gone(isPlayer bool) feature {
	f := m.feature("gone", goneWorth, func(*world.World, interp.Entity) float64 { return 0 })
	if isPlayer {
		f.worth = 0
	}
	return f
}

func (m featureMaker) others(isPlayer bool) (all []feature) {
	if h := world.Get[world.Health](m.w, m.entity); h != nil && !isPlayer {
		const steps = 16 // so that a huge health does not make a huge number of stages
		f := m.feature("damage", damageWorth/steps, func(w *world.World, e interp.Entity) float64 { return math.Ceil(steps * (1 - healthLeft(w, e))) })
		f.counts, f.tracked = true, true
		all = append(all, f)
	}
	collider := world.Get[world.Collider](m.w, m.entity)
	if collider != nil && !isPlayer && (collider.Solid || !collider.Enabled) {
		f := m.feature("disabled", changeWorth, func(w *world.World, e interp.Entity) float64 { return types.Truth(isDisabled(w, e)) })
		f.tracked = true // A door that opens and closes makes two stages.
		all = append(all, f)
	}
	if collider != nil && !isPlayer && collider.Solid {
		// Each place of a lift is novel, and each place of a crate another stage. None is progress.
		f := m.feature("place "+m.w.Name(m.entity), 0, func(w *world.World, e interp.Entity) float64 {
			at := m.level.grid.squareAt(w.Locate(e))
			return float64(at.x<<26 + at.y)
		})
		f.tracked = component.Get[world.Body](m.w.Spec(m.entity).Components).Pushable
		all = append(all, f)
	}
	if p := m.w.Behaviors().Program(m.entity); p != nil {
		all = append(all, m.ofProgram(p)...)
	}
	return all
}

// ofProgram makes features for a behavior's vars, the state of its machine, and the tasks that its flows wait for.
func (m featureMaker) ofProgram(p *interp.Program) (all []feature) {
	settings := &m.w.Content().Settings.Explore
	for _, v := range p.Vars {
		if v.Type == types.Vec2 || v.Type == types.Entity || slices.Contains(settings.Ignore, v.Name) {
			continue
		}
		name := heap.HandleOf(v.Name)
		f := m.feature("var "+v.Name, changeWorth, func(w *world.World, e interp.Entity) float64 {
			_, numbers, _ := w.Behaviors().VarNumbers(e, name)
			return numbers.X
		})
		f.tracked = slices.Contains(settings.Track, v.Name)
		if v.Type == types.Float {
			f.counts, f.worth = true, countWorth
		}
		all = append(all, f)
	}
	instance := func(w *world.World, e interp.Entity) (interp.Instance, bool) {
		in, ok := w.Behaviors().Instance(e)
		return in, ok && in.Program() == p
	}
	if p.RootMachine() != nil {
		all = append(all, m.feature("state", changeWorth, func(w *world.World, e interp.Entity) float64 {
			if in, ok := instance(w, e); ok {
				return float64(heap.HandleOf(in.CurrentState()))
			}
			return 0
		}))
	}
	for _, n := range p.Nodes {
		if n.Waits {
			f := m.feature("task "+n.ID, changeWorth, func(w *world.World, e interp.Entity) float64 {
				in, ok := instance(w, e)
				return types.Truth(ok && in.TaskStatus(n) == interp.Running)
			})
			f.persists = false
			all = append(all, f)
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

// valueFeatures makes features for the game values, apart from those that hold a player's options and records.
func valueFeatures(w *world.World) (all []feature) {
	c := w.Content()
	names := c.Choices(project.NamesValue)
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
		if !tracked && (declared.Saved || project.IsBuiltInValue(name) || slices.Contains(c.Settings.Explore.Ignore, name)) {
			continue
		}
		// A value that is not declared may turn out to have any type, so it has a feature for numbers and one for the rest.
		for _, counts := range []bool{true, false} {
			f := feature{id: digest.Text(fmt.Sprint(name, counts)), worth: changeWorth, counts: counts, tracked: tracked}
			f.read = func(w *world.World, _ interp.Entity) float64 {
				t, numbers, _ := w.ValueNumbers(name)
				if (t == types.Float) != counts || t == types.Vec2 || t == types.Entity {
					return 0
				}
				return numbers.X
			}
			if counts {
				f.worth = countWorth
			}
			f.class, f.start = f.id, f.read(w, 0)
			all = append(all, f)
		}
	}
	return all
}
