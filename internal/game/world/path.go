package world

import (
	"errors"
	"slices"

	"pinwheel/internal/behavior/interp"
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

// findPath searches the first tile map in which there is a path. It fills in
// corners, and returns their number. With no map at all, the path is a straight line.
func (w *World) findPath(from, to geom.Vec2, corners []geom.Vec2) int {
	if len(w.tilemaps.rows) == 0 {
		corners[0] = to
		return 1
	}
	for e := range w.tilemaps.all() {
		m := w.MapOf(e)
		if m == nil {
			continue
		}
		if found := w.pathfinder.Find(physics.PlacedMap{Map: m, Origin: w.pos[e.Slot()]}, from, to); found != nil {
			return copy(corners, found)
		}
	}
	return 0
}

func answerPathRequest(w *World, c *interp.Command) {
	if w.Alive(c.Entity) {
		p := path{Request: c.Extra}
		p.Count = int32(w.findPath(w.Locate(c.Entity), c.In(0), p.Corners[:]))
		w.paths.put(c.Entity, p)
	}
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
		*l.nodeState(pathTargetX), *l.nodeState(pathTargetY), *l.nodeState(pathPending) = target.X, target.Y, 1
		l.sendRequest(interp.PathRequest)
	}
	return interp.Running
}
