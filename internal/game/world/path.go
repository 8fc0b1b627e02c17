package world

import (
	"errors"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// A path is the answer to an entity's last path request. It holds only the first
// corners of a long path, and the entity asks again when it has passed them.
type path struct {
	Request     float64
	Next, Count int32 // Count is 0 if the target cannot be reached
	Corners     [16]geom.Vec2
}

type pathColumns struct {
	paths table[path]
}

func (c *pathColumns) validate(*project.Content) error {
	if slices.ContainsFunc(c.paths.rows, func(p path) bool { return p.Next < 0 || int(p.Count) > len(p.Corners) }) {
		return errors.New("a path's corners are out of range")
	}
	return nil
}

// The node state of FollowPath, after that of its request.
const (
	pathTargetX = iota + requestStateSize
	pathTargetY
	pathPending // 1 while the request has not been settled
	pathStateSize
)

// The least number of frames between two requests for a target that moves.
const repathFrames = 15

// findPath searches the first tile map in which there is a path that fits an
// entity. It fills in corners, and returns their number and the work that it took.
// With no map at all, the path is a straight line.
func (w *World) findPath(e interp.Entity, from, to geom.Vec2, corners []geom.Vec2) (count, work int) {
	if len(w.tilemaps.rows) == 0 {
		corners[0] = to
		return 1, 0
	}
	var box geom.Rect
	if c := w.colliders.at(e.Slot()); c != nil && c.Enabled && w.bodies.at(e.Slot()) != nil && c.filter(e).MeetsTiles() {
		box = geom.Around(w.centerOffset(e, c), c.boundsSize().Scale(0.5))
	}
	for _, holder := range w.tilemaps.owners {
		m := w.MapOf(holder)
		if m == nil || work > physics.MaxPathWork {
			continue
		}
		found := w.pathfinder.Find(physics.PlacedMap{Map: m, Origin: w.pos[holder.Slot()]}, from, to, box)
		work += w.pathfinder.Work
		if found != nil {
			return copy(corners, found), work
		}
	}
	return 0, work
}

// answerPathRequest gives no answer once the frame's work is used up. FollowPath then asks again.
func answerPathRequest(w *World, c *interp.Command) {
	if hasBudget := w.rt.Spend(0); !hasBudget || !w.Alive(c.Entity) {
		return
	}
	p := path{Request: c.Extra}
	count, work := w.findPath(c.Entity, w.Locate(c.Entity), c.In(0), p.Corners[:])
	p.Count = int32(count)
	w.paths.put(c.Entity, p)
	if withinBudget := w.rt.Spend(work); !withinBudget {
		c.Fault("the rest of this frame's path searches were put off: they passed the limit of 200,000,000 units of work in one frame")
	}
}

func luaNextStep(c luaCall) error {
	var corners [2]geom.Vec2
	from := c.point(0)
	count, work := c.w.findPath(c.Self, from, c.point(2), corners[:])
	c.Spend(c.w.scriptPathSteps(work))
	p := path{Count: int32(count), Corners: [16]geom.Vec2{corners[0], corners[1]}}
	if corner, ok := p.nextCorner(from); ok {
		c.Return(types.Vec2Value(corner))
	} else if count > 0 { // it is there already
		c.Return(types.Vec2Value(corners[0]))
	}
	return nil
}

// scriptPathSteps is what a script pays for a search. The first release charged a fixed
// price, so that is the most that one costs, until all of a frame's have done too much work.
func (w *World) scriptPathSteps(work int) int {
	const fixedPrice = 10_000
	w.scriptPathWork += work
	steps := 1 + work/workPerLuaStep
	if w.scriptPathWork > interp.MaxFrameWork {
		return steps
	}
	return min(steps, fixedPrice)
}

// nextCorner moves on past the corners that the entity has reached. It returns false if none is left.
func (p *path) nextCorner(at geom.Vec2) (geom.Vec2, bool) {
	for ; p.Next < p.Count; p.Next++ {
		if corner := p.Corners[p.Next]; !(corner.Sub(at).Len() <= arrivalDistance) {
			return corner, true
		}
	}
	return geom.Vec2{}, false
}

func settlePathRequest(l lane, status interp.Status) {
	if *l.nodeState(pathPending) != 0 {
		*l.nodeState(pathPending) = 0
		l.settleRequest(interp.PathRequest, status)
	}
}

func stopFollowingPath(l lane, status interp.Status) interp.Status {
	settlePathRequest(l, status)
	l.steer(geom.Vec2{}, bothAxes())
	return status
}

func followPath(l lane, first bool) interp.Status {
	at, target, speed, within := l.pos[l.slot], l.vec(0), l.float(1), l.float(2)
	if target.Sub(at).Len() <= max(arrivalDistance, within) {
		return stopFollowingPath(l, interp.Succeeded)
	}
	if !first && l.awaitingAnswer() {
		return interp.Running
	}
	var corner, v geom.Vec2
	hasCorner := false
	if p := l.paths.at(l.slot); !first && p != nil && p.Request == *l.nodeState(requestID) {
		if p.Count == 0 {
			return stopFollowingPath(l, interp.Failed)
		}
		settlePathRequest(l, interp.Succeeded)
		corner, hasCorner = p.nextCorner(at)
	}
	if hasCorner {
		v = velocityToward(corner.Sub(at), speed)
	}
	l.steer(v, bothAxes())
	targetMoved := target != geom.V(*l.nodeState(pathTargetX), *l.nodeState(pathTargetY))
	if !hasCorner || targetMoved && float64(l.Frame())-*l.nodeState(requestFrame) >= repathFrames {
		*l.nodeState(pathTargetX) = target.X
		*l.nodeState(pathTargetY) = target.Y
		*l.nodeState(pathPending) = 1
		l.sendRequest(interp.PathRequest)
	}
	return interp.Running
}
