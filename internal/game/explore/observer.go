package explore

import (
	"math"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// A location is where the player is: a square of a level, or else a menu.
type location struct {
	level    *level
	square   square
	airborne bool
	menu     uint64 // if not 0, the square is left out
}

// An observation is what the search reads from a world.
type observation struct {
	location location
	position geom.Vec2 // the player's
	at       square    // the player's, even in a menu
	health   int       // from 0 to healthWorth
	lost     bool      // the player is dead or gone
	ahead    bool      // it is notably ahead of where its try began
	facts    []fact
	key      uint64 // of its stage
	score    int
}

// An observer reads one world again and again as it runs.
type observer struct {
	search  *Search
	level   *level
	player  interp.Entity // may be 0
	newest  interp.Entity
	carried []fact    // of the other levels, as they were left
	buffers [2][]fact // the facts of the last observation, and of the one before
}

// newObserver starts in a level. The facts tell it how the other levels were left.
func (s *Search) newObserver(l *level, facts []fact) *observer {
	return &observer{search: s, level: l, carried: factsOutside(l, facts)}
}

// factsOutside returns the facts that the other levels will still have when the player comes back.
func factsOutside(l *level, facts []fact) []fact {
	return slices.DeleteFunc(slices.Clone(facts), func(f fact) bool { return !f.persists || f.level == l })
}

// observe returns an observation, given the goal's gap, and whether a scene has been loaded
// since the last observation. The facts are good until the observation after the next.
func (o *observer) observe(w *world.World, gap float64) (now observation, loaded bool) {
	s := o.search
	if all := w.Entities(); len(all) > 0 {
		loaded, o.newest = o.newest != 0 && all[0] > o.newest, all[len(all)-1]
	}
	if w.SceneName() != o.level.name {
		o.level, loaded = s.levels.get(w.SceneName()), true
		o.carried = factsOutside(o.level, o.buffers[0])
	}
	now.facts = o.level.appendFacts(append(o.buffers[1][:0], o.carried...), w)
	now.facts = appendReadings(now.facts, s.values, w, 0)
	if !math.IsInf(gap, 1) {
		now.facts = append(now.facts, s.closeness.fact(gap))
	}
	o.buffers = [...][]fact{now.facts, o.buffers[0]}
	now.key, now.score = s.summarize(o.level, now.facts)
	o.locatePlayer(w, &now)
	return now, loaded
}

func (o *observer) locatePlayer(w *world.World, now *observation) {
	l := o.level
	if !w.Alive(o.player) {
		o.player = o.search.controls.findPlayer(w)
	}
	now.lost = l.hasPlayer
	if o.player != 0 {
		body := world.Get[world.Body](w, o.player)
		now.position, now.health = area(w, o.player).Center(), int(math.Ceil(healthWorth*healthLeft(w, o.player)))
		now.at, now.lost = l.grid.squareAt(now.position), now.health == 0 || l.hasFallenOut(now.position)
		now.location = location{level: l, square: now.at, airborne: l.gravity && body != nil && body.Touching&physics.Below == 0}
	}
	if o.player == 0 || w.InMenu() {
		now.location = location{level: l, menu: w.InterfaceDigest() | 1}
	}
}

// hasFallenOut reports whether gravity has taken the player well below everything in the level.
func (l *level) hasFallenOut(at geom.Vec2) bool {
	const margin = 16
	return l.gravity && l.hasPlayer && (at.Y-l.grid.bounds.Max.Y)/l.grid.size > margin
}
