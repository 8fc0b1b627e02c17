package main

import (
	"log"
	"math/rand/v2"
	"time"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// A busy workload is a tree or a machine that tests a condition in every frame.
type busy struct {
	name, graph string
	start       func(count int) *agents
	step        func(*agents) // the same by hand
	nodes       [2]string     // the running node in each of the agents' two modes
}

// agents is a busy workload's entities, as hand-written Go would keep them.
type agents struct {
	flock
	mode []uint8
	left []int32 // frames of the wait
}

func busyMachines() busy {
	return busy{"busy machines", "pace", newPacers, (*agents).pace, [2]string{"right", "left"}}
}

func busyTrees() busy {
	return busy{"busy trees", "sentry", newSentries, (*agents).watch, [2]string{"rest", "alert"}}
}

// newPacers spreads entities so that after settleFrames about half go each way, mixed at random.
func newPacers(count int) *agents {
	a, random := &agents{mode: make([]uint8, count)}, rand.New(rand.NewPCG(5, 6))
	for i := range count {
		a.pos, a.vel = append(a.pos, geom.V(200*random.Float64()-150, float64(i))), append(a.vel, geom.Vec2{})
	}
	return a
}

const settleFrames = 200

func (a *agents) pace() {
	mode, vel := a.mode[:len(a.pos)], a.vel[:len(a.pos)]
	for i, p := range a.pos {
		if mode[i] == 0 {
			vel[i] = geom.V(60, 0)
			if p.X > 50 {
				mode[i] = 1
			}
		} else {
			vel[i] = geom.V(-60, 0)
			if p.X < -50 {
				mode[i] = 0
			}
		}
	}
}

// newSentries has entities drift across the edge of the range, with about half on each side.
func newSentries(count int) *agents {
	a := &agents{flock: *newFlock(count), mode: make([]uint8, count), left: make([]int32, count)}
	for i, v := range a.vel {
		a.vel[i] = v.Scale(0.25)
	}
	return a
}

func (a *agents) watch() {
	mode, left := a.mode[:len(a.pos)], a.left[:len(a.pos)]
	for i, p := range a.pos {
		switch {
		case p.X*p.X+p.Y*p.Y < 200*200:
			mode[i] = 1
		case mode[i] == 1 || left[i] == 0:
			mode[i], left[i] = 0, 100_000*world.Rate
		default:
			left[i]--
		}
	}
}

func (w busy) files(count int) []project.Change {
	a := w.start(count)
	return files(count, func(i int) string { return motionJSON(a.pos[i], a.vel[i]) + behaviorJSON(w.graph, "") })
}

// compare races the graph against Go, and reports whether they end alike.
func (w busy) compare(count, rounds int) (r result, agree bool) {
	graph := newRewindable(load(w.files(count)), 1)
	for range settleFrames {
		graph.step()
	}
	graph.Save(&graph.start)
	var a *agents
	frame := func() time.Duration {
		spent := timed(func() { w.step(a) })
		a.move()
		return spent
	}
	r = alternate(rounds, graph.behaviorPhase(roundFrames), func() time.Duration {
		a = w.start(count)
		frames(settleFrames, frame)
		return frames(roundFrames, frame)
	})
	for i, e := range graph.Entities() {
		view, _ := graph.Debugger().View(e)
		other := view.Program().Node(w.nodes[1-a.mode[i]])
		if graph.Locate(e).Sub(a.pos[i]).Len() > 1e-9 || view.Status(other) == interp.Running {
			return r, false
		}
	}
	return r, true
}

func (b bench) busy(w busy) {
	const count = 10_000
	r, agree := w.compare(count, b.rounds)
	if !agree {
		log.Fatalf("%s: the baseline disagrees with the graph", w.name)
	}
	row(w.name+", against Go", times(r.ratio(0, 1)), "8×", perItem(r.time(0), count)+" and "+perItem(r.time(1), count)+" an entity")
}
