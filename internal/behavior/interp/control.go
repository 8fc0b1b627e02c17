package interp

import (
	"slices"

	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
)

// Code is what an op does when it runs.
type Code struct {
	// Run is the code of a trigger, data node, gate or action, over Batch.Sel.
	Run func(*Batch)
	// Scalar, if set, may give a quicker form of Run for a node of a data op, to use on a single lane.
	Scalar func(n *ir.Node) Scalar
	// Tick is a task's code. It is called with first set when the task starts.
	Tick func(b *Batch, lane Lane, first bool) Status
	// Cancel, if set, tells a running task that it is cut off.
	Cancel func(b *Batch, lane Lane)
	// Port, if set, gives the index of the port by which a task on an edge leaves
	// once it has succeeded. It may read the node's state and outputs.
	Port func(b *Batch, lane Lane) int
	// Apply carries out, at the barrier, what Batch.Defer queued.
	Apply func(*Command)

	control *control
}

// A Scalar is a node's one output, given its first and last inputs. None of them is a vec2. It must
// give the bits that Run does, and it cannot fault.
type Scalar func(b *Batch, first, last float64) float64

// OpCode makes Code an ops.Code.
func (Code) OpCode() {}

// A control is how a control node compiles and runs. Every field is optional.
type control struct {
	// layOut allocates what the node needs beyond its own state.
	layOut func(a *assembler, n *node)
	// emit replaces the usual instructions of a node in a flow, after those of its inputs.
	emit func(a *assembler, n *node)
	// carryOn goes on with a node of a flow after a wait, once the edges of one of its ports are done.
	carryOn func(b *Batch, n *node, port int, sel []Lane)
	// ownResults is where a task's own inputs read its outputs, if that differs from where others do.
	ownResults func(n *node) []operand
	// link runs once all tasks are laid out.
	link func(a *assembler, t *task)
	// childTrees makes each child, or row, a tree with a running path of its own.
	childTrees bool

	// enter says where a walk goes from a node that it has just entered. A node without it is a leaf.
	enter func(w *walker, t *task) move
	// beforeChild runs before the node's child is entered. False puts that off until the next step.
	beforeChild func(w *walker, t, child *task) bool
	// childEnded says where a walk goes when a child has ended.
	childEnded func(w *walker, t, child *task, result Status) move
	// admit says whether a decorator lets a walk in.
	admit func(w *walker, t *task) bool
	// start reads a decorator's inputs, once it has admitted a walk or a reload has put it on a running path.
	start func(w *walker, t *task)
	// exit runs when a decorator's child has ended or is canceled.
	exit func(w *walker, t *task)
	// abort may cancel what runs below a node on the running path, and say where to go instead.
	abort func(w *walker, top, t *task, leaf int32) (next move, aborted bool)
	// abortTogether is abort for lanes that step together. It gives those that did not abort.
	abortTogether func(w *walker, top, t *task, leaf int32, sel []Lane) []Lane
	// wakeAt is the tree's age at which abort must next be asked.
	wakeAt func(w *walker, t *task, leaf int32) float64

	// tick and cancel are those of a leaf that needs the walker.
	tick   func(w *walker, t *task, first bool) Status
	cancel func(w *walker, t *task)
	// tickTogether is tick, after the first, for lanes that step together.
	tickTogether func(w *walker, t *task, sel []Lane)

	// prune cancels what a reload removes from inside a running leaf. False restarts the leaf.
	prune func(w *walker, m *mapping, t *task) bool
	// resume adapts the node's state to its new params, after a reload.
	resume func(w *walker, t *task)
	// taskRefs is how many of the first numbers of the node's state are task references, which a reload must map.
	taskRefs int
	// positional says that the children have roles by their order, so one that a reload moves is restarted.
	positional bool
}

// ControlOps lists the ops that steer control.
func ControlOps() []ops.Op {
	return slices.Concat(
		ops.InGroup("Flow", ifOp(), forEachOp(), breakOp()),
		ops.InGroup("Composites", sequenceOp(), selectorOp(), randomSelectorOp(), parallelOp(), subtreeOp(), dynamicSubtreeOp()),
		ops.InGroup("Decorators",
			conditionOp(), cooldownOp(), tagCooldownOp(), setTagCooldownOp(), timeLimitOp(), loopOp(),
			invertOp(), forceSuccessOp(), forceFailureOp(), chanceOp(), serviceOp()),
		ops.InGroup("Tasks", doOp()),
		ops.InGroup("Machines", stateMachineOp(), stateOp(), transitionOp()),
		lazyOps(),
	)
}
