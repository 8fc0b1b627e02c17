package world

import (
	"time"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/input"
)

// A system is the work that a component does in each frame, for all the entities that have it.
type system struct {
	schedule schedule
	run      func(*World)
}

// A namedSystem is a system's work, with what an auditor calls it.
type namedSystem struct {
	name string
	run  func(*World)
}

// A schedule is a point in the frame at which systems run. Those of one schedule run in the order of componentColumns.
type schedule uint8

const (
	beforeBehaviors schedule = iota
	inPhysics
	afterPhysics // children are in place, and contacts are yet to be found
	inContacts
	beforeBarrier
	afterBarrier

	// These come only when a scene or a reload is loaded.
	afterUnloading // a scene has ended, and the next has not begun
	afterPlacing   // a scene or a reload has placed entities

	scheduleCount
)

func (w *World) runSystems(s schedule) {
	for _, system := range w.systems[s] {
		w.enterSystem(system.name, 0)
		system.run(w)
		w.leaveSystem()
	}
}

// Step runs one frame. The events arrive as if a script had sent them.
func (w *World) Step(in input.State, events []interp.Signal) {
	clock := stopwatch{time.Now()}
	w.enterSystem(SystemFrame, 0)
	w.clearOutput()
	arrived := w.rt.Begin(w.paused)
	if !w.paused {
		w.ticks++
	}
	w.readInput(in)
	w.runScripts(arrived, w.withInterfaceEvents(events))
	w.metrics.Phases[ScriptPhase] = clock.lap()

	w.runSystems(beforeBehaviors)
	w.signalInput()
	w.beginPhase()
	w.enterSystem(SystemBehaviors, 0)
	w.rt.Run(w.signals)
	w.leaveSystem()
	w.metrics.Phases[BehaviorPhase] = clock.lap()

	w.holdIdleBodies()
	w.runSystems(inPhysics)
	w.releaseIdleBodies()
	w.followParents()
	w.runSystems(afterPhysics)
	w.metrics.Phases[PhysicsPhase] = clock.lap()

	w.runSystems(inContacts)
	w.metrics.Phases[ContactPhase] = clock.lap()

	w.runSystems(beforeBarrier)
	w.expireBursts()
	w.advanceFade()
	w.barrier()
	w.runSystems(afterBarrier)
	w.followParents() // contacts' flows, commands and cameras may have moved parents
	w.leaveSystem()
	w.locks.clear()
	w.rt.CollectGarbage(w.markHandles)
	w.metrics.Phases[BarrierPhase] = clock.lap()
	w.metrics.compareWithBudgets(w.options)
}

// followParents is placeChildren as a system of its own.
func (w *World) followParents() {
	w.enterSystem(SystemParent, 0)
	w.placeChildren()
	w.leaveSystem()
}

// markHandles keeps every handle that the world holds at the end of a frame.
func (w *World) markHandles(m *heap.Marker) {
	for _, c := range w.columns {
		c.markHandles(m)
	}
	markRows(w.sounds, m)
}

func (w *World) clearOutput() {
	w.slotChanges = nil
	w.signals, w.sounds, w.metrics = w.signals[:0], w.sounds[:0], Metrics{}
	w.quit = false
}

// runs reports whether an entity takes part in this frame. Only the game's own pause can prevent that.
func (w *World) runs(slot int) bool { return !w.paused || w.runsWhenPaused[slot] }

// sendSignals runs the flows that some signals trigger, as a phase of their own.
func (w *World) sendSignals(signals []interp.Signal) {
	if len(signals) == 0 {
		return
	}
	w.beginPhase()
	w.enterSystem(SystemBehaviors, 0)
	for i := range signals {
		w.rt.Send(&signals[i])
	}
	w.leaveSystem()
	w.rt.EndPhase()
}

// The channels of the world's triggers.
const (
	onKey = ops.FirstChannel + iota
	onClick
	onCollision
	onTrigger
	onEntityClick
	onHover
)
