package world

import (
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/geom"
)

// A route is the path service's answer to an entity's last request: the first
// corners of the way. A longer way is asked for again when these run out.
type route struct {
	Request     float64
	Next, Count int32 // Count is 0 if there is no way
	Corners     [16]geom.Vec2
}

// The words of FollowPath, after those of its request.
const (
	pathGoalX = iota + requestWords
	pathGoalY
	pathPending
	pathWords
)

// A target that moves is looked for again no more often than this, in frames.
const repathFrames = 15

// way finds a path over the first tile map that holds both ends. With no map
// at all, the way is straight.
func (w *World) way(from, to geom.Vec2, corners []geom.Vec2) int {
	if len(w.tilemaps.rows) == 0 {
		corners[0] = to
		return 1
	}
	for e, t := range w.tilemaps.all() {
		if m := w.content.Map(t.Path); m != nil {
			if found := w.paths.Find(physics.PlacedMap{Map: m, Origin: w.pos[e.Slot()]}, from, to); found != nil {
				return copy(corners, found)
			}
		}
	}
	return 0
}

func findRoute(c *vm.Command) {
	if w := worldOf(c); w.Alive(c.Entity) {
		r := route{Request: c.Extra}
		r.Count = int32(w.way(w.Locate(c.Entity), c.In(0), r.Corners[:]))
		w.routes.put(c.Entity, true, r)
	}
}

func endPath(l lane, how vm.Status) vm.Status {
	if *l.word(pathPending) != 0 {
		l.settle(vm.PathRequest, how)
	}
	*l.word(pathPending) = 0
	l.steer(geom.Vec2{}, geom.V(1, 1))
	return how
}

func followPath(l lane, first bool) vm.Status {
	at, target, r := l.pos[l.slot], l.vec(0), l.routes.at(l.slot)
	if target.Sub(at).Len() <= max(arrived, l.float(2)) {
		return endPath(l, vm.Succeeded)
	}
	if !first && l.waiting() {
		return vm.Running
	}
	answered := !first && r != nil && r.Request == *l.word(requestID)
	if answered && r.Count == 0 {
		return endPath(l, vm.Failed)
	}
	if answered && *l.word(pathPending) != 0 {
		*l.word(pathPending) = 0
		l.settle(vm.PathRequest, vm.Succeeded)
	}
	var v geom.Vec2
	if answered {
		for r.Next < r.Count && r.Corners[r.Next].Sub(at).Len() <= arrived {
			r.Next++
		}
		if answered = r.Next < r.Count; answered {
			v = toward(r.Corners[r.Next].Sub(at), l.float(1))
		}
	}
	l.steer(v, geom.V(1, 1))
	moved := target != geom.V(*l.word(pathGoalX), *l.word(pathGoalY))
	if !answered || moved && float64(l.Frame())-*l.word(requestAt) >= repathFrames {
		*l.word(pathGoalX), *l.word(pathGoalY), *l.word(pathPending) = target.X, target.Y, 1
		l.request(vm.PathRequest)
	}
	return vm.Running
}
