package interp

import (
	"pinwheel/internal/behavior/ir"
)

// Budgets count work, never time, so that a run replays alike.
//
// A unit of work is one instruction for one entity of a full batch, which is a
// few nanoseconds. A step is one item of a loop or a list, or 16 bytes of text.
//
// A group that could exhaust a budget runs metered: on one core, in batches of
// one size, with the budgets checked as it goes. So the same entities are
// stopped whatever the runtime's Options. Any other group only adds up its work.
const (
	MaxFrameWork = 200_000_000 // of all entities in a frame
	maxSteps     = 1_000_000   // of one entity in a frame
	maxStepWork  = 64_000_000  // of all entities' steps in a frame, with the bodies of their loops
	maxHeapSize  = 256 << 20   // bytes of texts, lists and records that are in use

	stepWork        = 4
	taskWork        = 6
	commandWork     = 30
	smallBatchWork  = 3 // added to each instruction where batches may be small
	newValueSteps   = 8 // what it costs to look a value up in the heap, and add it
	bytesInTextStep = 16
)

// A meter counts one core's work in a frame.
type meter struct {
	work         int
	overhead     int  // added to each instruction's work
	laneOverhead int  // added to it for each lane
	metered      bool // the budgets are checked
	off          bool // the code runs only to be traced, and must cost nothing

	loopDepth int // loops under way
	loopWork  int // what work was when their bodies were last charged
}

// A budget is what metered code has used in a frame.
type budget struct {
	stepWork    int
	reported    bool // running out of MaxFrameWork has been made a fault
	period      int  // counts resets
	entitySteps []entitySteps
}

type entitySteps struct{ period, steps int }

// resetBudgets starts a frame, or work between frames.
func (rt *Runtime) resetBudgets() {
	rt.budget = budget{period: rt.budget.period + 1, entitySteps: rt.budget.entitySteps}
	rt.meter().work = 0
}

// meter is the first core's, which takes over the others' work after each job.
func (rt *Runtime) meter() *meter { return &rt.workers[0].meter }

func (m *meter) setMetered(metered bool) {
	m.metered, m.overhead = metered, 0
	if metered {
		m.overhead = smallBatchWork
	}
}

// planBatches decides whether a group runs metered, and gives the size of its batches.
func (rt *Runtime) planBatches(g *group) int {
	m, p := rt.meter(), g.program
	m.setMetered(p.metered || p.maxWork > (MaxFrameWork-m.work)/max(1, len(g.entities)))
	if m.metered {
		return batchSize
	}
	return rt.batchSize
}

const outOfWork = "the rest of this frame's behaviors were skipped: they did more than the limit of 200,000,000 units of work in one frame"

// skipForBudget reports whether the frame's work is used up. The first entity to find that gets a fault.
func (b *Batch) skipForBudget(i Lane, n *ir.Node) bool {
	skip := b.meter.work > MaxFrameWork && b.meter.metered
	if skip {
		b.reportOutOfWork(i, n)
	}
	return skip
}

func (b *Batch) reportOutOfWork(i Lane, n *ir.Node) {
	if !b.rt.budget.reported {
		b.rt.budget.reported = true
		b.queueFault(i, n, outOfWork)
	}
}

// Spend charges work that an op does for one entity, which its MaxWork must
// allow for. If the frame's budget is used up, the node has failed, and Spend
// gives false. Spending 0 first asks whether to begin.
func (b *Batch) Spend(i Lane, work int) bool {
	b.meter.work += work
	skip := b.skipForBudget(i, b.Node)
	if skip {
		b.Block(i)
	}
	return !skip
}

// Spend charges work that the host does outside a batch, such as at the
// barrier. It gives false once the frame's budget is used up.
func (rt *Runtime) Spend(work int) bool {
	rt.meter().work += work
	return rt.meter().work <= MaxFrameWork
}

// Charge counts the steps that a Metered op is about to take for one entity.
// Past a limit it ends the firing with a fault, and gives false.
func (b *Batch) Charge(i Lane, steps int) bool {
	if b.meter.off {
		return true
	}
	budget, slot := &b.rt.budget, b.entities[i].Slot()
	for len(budget.entitySteps) <= slot {
		budget.entitySteps = append(budget.entitySteps, entitySteps{})
	}
	used := &budget.entitySteps[slot]
	if used.period != budget.period {
		*used = entitySteps{period: budget.period}
	}
	if steps > maxSteps-used.steps {
		b.Halt(i, "it is over the limit of 1,000,000 steps for one entity in one frame, counting loop items and list work")
		return false
	}
	used.steps += steps
	budget.stepWork += steps * stepWork
	return b.checkStepWork(i)
}

// TextSteps is the steps that it takes to read or write some bytes of text.
func TextSteps(bytes int) int { return bytes / bytesInTextStep }

func (b *Batch) checkStepWork(i Lane) bool {
	if b.rt.budget.stepWork > maxStepWork && !b.meter.off {
		b.Halt(i, "all entities together are over the limit on loop and list work in one frame, which is about 16,000,000 steps")
		return false
	}
	return true
}

func (b *Batch) beginLoop() {
	if b.meter.loopDepth == 0 {
		b.meter.loopWork = b.meter.work
	}
	b.meter.loopDepth++
}

// chargeLoopBodies counts the instructions that loops have run since it was last called.
func (b *Batch) chargeLoopBodies() {
	if m := b.meter; !m.off {
		b.rt.budget.stepWork += m.work - m.loopWork
		m.loopWork = m.work
	}
}

func (b *Batch) endLoop() {
	b.chargeLoopBodies()
	b.meter.loopDepth--
}

// Halt faults the node on a lane for meeting a limit, and ends the lane's firing.
func (b *Batch) Halt(i Lane, message string) {
	if b.firingDepth == 0 {
		b.Fault(i, message)
		return
	}
	b.queueFault(i, b.Node, message)
	b.exit(i, exitFiring)
}
