package explore

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// maxSubjects is how many of a scene's entities are followed. Those of the rarest kinds come first.
const maxSubjects = 1024

// A level is a scene as it is when it has just begun. It is immutable.
type level struct {
	name      string
	hasPlayer bool
	gravity   bool
	grid      grid
	subjects  []*subject
	targets   []*subject // the subjects that the player may get something from
}

// A subject is an entity that a scene places, and whose changes are followed.
type subject struct {
	name     string
	handle   heap.Handle
	at       geom.Vec2
	area     geom.Rect
	siblings int // how many of its kind the scene has, itself included
	gone     feature
	features []feature
	sensor   bool // it has a trigger collider, as pickups and exits do
	exit     bool // its behavior names a scene
}

// levels makes each level when it is first asked for, on any goroutine.
type levels struct {
	content  *project.Content
	controls *controls
	mutex    sync.Mutex
	byName   map[string]*level
}

func (all *levels) get(name string) *level {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if all.byName[name] == nil {
		all.byName[name] = all.build(name)
	}
	return all.byName[name]
}

func (all *levels) build(name string) *level {
	w := world.New(all.content, name, world.Options{})
	// One frame lets machines enter their first states, and scenes spawn their players.
	w.Step(input.State{}, nil)
	if w.SceneName() != name {
		w.LoadScene(name)
	}
	player := all.controls.findPlayer(w)
	l := &level{name: name, hasPlayer: player != 0, gravity: w.SceneSettings().Gravity != geom.Vec2{}, grid: newGrid(w, player)}
	followed := slices.DeleteFunc(slices.Clone(w.Entities()), func(e interp.Entity) bool { return !isFollowed(w, e) })
	counts := map[string]int{}
	for _, e := range followed {
		counts[kindOf(w, e)]++
	}
	slices.SortStableFunc(followed, func(a, b interp.Entity) int { return cmp.Compare(counts[kindOf(w, a)], counts[kindOf(w, b)]) })
	for _, e := range followed[:min(len(followed), maxSubjects)] {
		s := l.newSubject(w, e, counts[kindOf(w, e)], e == player)
		l.subjects = append(l.subjects, s)
		if e != player && isTarget(w, e) {
			l.targets = append(l.targets, s)
		}
	}
	return l
}

func hasCode(spec *project.Spec) bool { return spec.Setup != nil || spec.Components.Contains("script") }

// isFollowed leaves out scenery, and what the settings say to ignore.
func isFollowed(w *world.World, e interp.Entity) bool {
	spec, ignored := w.Spec(e), w.Content().Settings.Explore.Ignore
	if !w.Placed(e) || slices.Contains(ignored, w.Name(e)) || slices.Contains(ignored, spec.Prefab) {
		return false
	}
	return hasCode(spec) || spec.Components.Contains("collider")
}

// isTarget leaves out plain walls, and what hurts and cannot be hurt.
func isTarget(w *world.World, e interp.Entity) bool {
	spec := w.Spec(e)
	has := spec.Components.Contains
	if has("hitbox") && !has("health") || w.Widget(e) != nil || w.Parent(e) != 0 && !has("collider") {
		return false
	}
	return has("collider") && (hasCode(spec) || !component.Get[world.Collider](spec.Components).Solid) || has("sprite") && hasCode(spec)
}

// kindOf names what an entity has in common with others like it: its prefab, or else its code.
func kindOf(w *world.World, e interp.Entity) string {
	spec := w.Spec(e)
	return cmp.Or(spec.Prefab, w.Text(spec.Behavior), w.Text(component.Get[world.Script](spec.Components).Path))
}

func (l *level) newSubject(w *world.World, e interp.Entity, siblings int, isPlayer bool) *subject {
	spec := w.Spec(e)
	s := &subject{name: w.Name(e), handle: spec.Name, at: w.Locate(e), area: area(w, e), siblings: siblings}
	s.sensor = component.Get[world.Collider](spec.Components).Trigger
	if spec.Setup != nil {
		for _, n := range spec.Setup.Program.Nodes {
			for i := range n.Params {
				s.exit = s.exit || n.Params[i].Names == ops.NamesScene
			}
		}
	}
	// One key counts for more than all of a level's coins.
	rarity := 1 / (float64(siblings) * math.Sqrt(float64(siblings)))
	maker := featureMaker{w: w, level: l, entity: e, rarity: rarity}
	s.gone, s.features = maker.gone(isPlayer), maker.others(isPlayer)
	return s
}

// locateTargets returns where the targets are that a world still has, and that can be touched.
func (l *level) locateTargets(w *world.World) map[*subject]geom.Vec2 {
	targets := map[*subject]geom.Vec2{}
	for _, target := range l.targets {
		if e := w.Find(target.handle); e != 0 && !isDisabled(w, e) {
			targets[target] = area(w, e).Center()
		}
	}
	return targets
}

func isDisabled(w *world.World, e interp.Entity) bool {
	c := world.Get[world.Collider](w, e)
	return c != nil && !c.Enabled
}

// area returns what a living entity's collider covers, or else about what the entity does.
func area(w *world.World, e interp.Entity) geom.Rect {
	if shape, ok := w.Collider(e); ok {
		return shape.Bounds()
	}
	return w.Bounds(e)
}
