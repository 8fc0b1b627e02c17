package explore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/input"
	"pinwheel/internal/geom"
	"pinwheel/internal/plural"
)

// A Picture is what a search knows of one scene. It is immutable, and may go to another goroutine.
type Picture struct {
	Scene   string
	Idle    int64    // how many frames have been tried since anything new was found in it
	Patches []Patch  // where the player has been
	Missed  []Missed // the exits first
}

// A Patch is a square that the player has reached.
type Patch struct {
	Area geom.Rect
	// Frames is how long the quickest known way there takes.
	Frames int
	// DeadEnd says that no try has got from here to another scene, or back to where the player came in, nor lost the player.
	DeadEnd bool

	way *node
}

// Way returns the input that leads from the search's start to the patch.
func (p *Patch) Way() []input.State { return p.way.inputSince(nil) }

// Missed is a pickup or an exit that the player has never touched.
type Missed struct {
	Name string
	At   geom.Vec2
	Exit bool
	// Nearest is the index of the patch that comes nearest to it.
	Nearest int
}

// Picture describes a scene as of the last round. It is empty if the scene has not been reached or has no player.
func (s *Search) Picture(scene string) *Picture {
	picture := &Picture{Scene: scene}
	places := slices.DeleteFunc(slices.Clone(s.placeList), func(p *place) bool { return p.level.name != scene || p.menu != 0 })
	if len(places) == 0 {
		return picture
	}
	l, deadEnds := places[0].level, findDeadEnds(places)
	picture.Idle = s.frames - s.lastNovelIn[l]
	indexes := map[square]int{}
	for _, p := range places {
		patch := Patch{Area: l.grid.rect(p.square), Frames: p.quickest.frames, DeadEnd: deadEnds[p], way: p.quickest}
		i, known := indexes[p.square]
		if !known {
			indexes[p.square] = len(picture.Patches)
			picture.Patches = append(picture.Patches, patch)
			continue
		}
		// The square was reached both on the ground and in the air.
		other := &picture.Patches[i]
		other.DeadEnd = other.DeadEnd && patch.DeadEnd
		if patch.Frames < other.Frames {
			other.Frames, other.way = patch.Frames, patch.way
		}
	}
	for _, target := range l.targets {
		if (target.sensor || target.exit) && !s.touched[target] {
			picture.Missed = append(picture.Missed, Missed{target.name, target.at, target.exit, nearest(l, target, places, indexes)})
		}
	}
	slices.SortStableFunc(picture.Missed, func(a, b Missed) int { return cmp.Compare(types.Truth(b.Exit), types.Truth(a.Exit)) })
	return picture
}

// nearest prefers a place where the player can stand.
func nearest(l *level, target *subject, places []*place, indexes map[square]int) int {
	const airborneCost = 8
	goal := l.grid.squareAt(target.at)
	distance := goal.stepsTo
	if target.siblings == 1 || target.exit { // A field for every coin would take too long.
		distance = l.grid.fieldTo(goal).distance
	}
	cost := func(p *place) int {
		if p.airborne {
			return distance(p.square) + airborneCost
		}
		return distance(p.square)
	}
	return indexes[slices.MinFunc(places, func(a, b *place) int { return cost(a) - cost(b) }).square]
}

// findDeadEnds returns the places from which no known step leads on. A place that has
// hardly been tried counts as a way on, and so does the first where the player stood.
func findDeadEnds(places []*place) map[*place]bool {
	const enoughVisits = 12
	from, deadEnds := map[*place][]*place{}, map[*place]bool{}
	var open []*place
	entrance := max(0, slices.IndexFunc(places, func(p *place) bool { return !p.airborne }))
	for i, p := range places {
		for _, next := range p.next {
			from[next] = append(from[next], p)
		}
		tried := p.visits >= enoughVisits || p.airborne && len(p.next) > 0
		deadEnds[p] = i != entrance && !p.leadsOut && !p.fatal && tried
		if !deadEnds[p] {
			open = append(open, p)
		}
	}
	for len(open) > 0 {
		last := open[len(open)-1]
		open = open[:len(open)-1]
		for _, p := range from[last] {
			if deadEnds[p] {
				deadEnds[p], open = false, append(open, p)
			}
		}
	}
	return deadEnds
}

// Summary returns a few lines about what was not reached.
func (p *Picture) Summary() (lines []string) {
	const maxNames = 6
	var pickups []string
	for _, m := range p.Missed {
		if !m.Exit {
			pickups = append(pickups, m.Name)
			continue
		}
		at := p.Patches[m.Nearest].Area.Center()
		lines = append(lines, fmt.Sprintf("%s: never reached the exit %s at [%.0f, %.0f]; came nearest at [%.0f, %.0f]", p.Scene, m.Name, m.At.X, m.At.Y, at.X, at.Y))
	}
	if len(pickups) > maxNames {
		pickups = append(pickups[:maxNames], fmt.Sprintf("and %d more", len(pickups)-maxNames))
	}
	if len(pickups) > 0 {
		lines = append(lines, fmt.Sprintf("%s: never touched %s", p.Scene, strings.Join(pickups, ", ")))
	}
	if stuck := slices.DeleteFunc(slices.Clone(p.Patches), func(patch Patch) bool { return !patch.DeadEnd }); len(stuck) > 0 {
		at := stuck[0].Area.Center()
		lines = append(lines, fmt.Sprintf("%s: found no way on from %s, such as [%.0f, %.0f]", p.Scene, plural.Count(len(stuck), "square"), at.X, at.Y))
	}
	return lines
}
