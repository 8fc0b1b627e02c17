package interp

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// An Observer follows a runtime's entities, and chooses which of them are traced.
// Tracing never changes a result.
type Observer interface {
	// FrameBegan is called at the end of Begin.
	FrameBegan()
	// Attached is called when an entity starts to run a program, also by a reset
	// or a reload. It reports whether the entity is to be traced.
	Attached(Entity, *Program) bool
	// Released is called once an entity has no behavior.
	Released(Entity)
	// Tracer is an entity's tracer, or nil. It is called on several cores at once.
	Tracer(Entity) Tracer
	// Mark keeps the heap values that the observer holds.
	Mark(*heap.Marker)
}

// A Tracer is told what one entity does, on whichever core runs it.
type Tracer interface {
	// NodeRan is called when a node of a flow has run.
	NodeRan(n *ir.Node, result Status)
	// TaskEntered is called when a task starts.
	TaskEntered(n *ir.Node)
	// PinsRead gives the values of a node's inputs, then of its outputs. Unless
	// first is set, those of inputs that are read only at a task's start are stale.
	PinsRead(n *ir.Node, values []geom.Vec2, first bool)
	// Faulted is called when a fault is recorded for a node, which may be of another program.
	Faulted(n *ir.Node)
	// StepBegan and StepEnded enclose the root's step.
	StepBegan()
	StepEnded()
	// Recording reports whether the tracer wants entries.
	Recording() bool
	Record(Entry)
	// Reset is called when the entity's behavior is put back to its start.
	Reset()
	// Reloaded is called when the entity moves to another program. For each
	// node of the old one, nodes has the new one that takes its place, or nil.
	Reloaded(from, to *Program, nodes []*ir.Node)
}

// EntryKind says what an Entry records. The numbers are stable.
type EntryKind uint8

const (
	StepStarted EntryKind = iota // a step in which nothing happens is not recorded
	StepEnded
	NodeEntered
	NodeLeft        // Value is its status
	Result          // of the root or a state; Value is the status
	TransitionFired // Value is the destination's id
	VarRead         // by a Condition; Name and Value are the var's
	VarWritten      // and changed
	RequestIssued   // Value is the request's id
	RequestCompleted
	RequestRefused
	SubtreePushed // Value is the path
	SubtreePopped
)

func (k EntryKind) String() string {
	return [...]string{
		"step started", "step ended", "entered", "left", "result", "transition fired", "var read", "var written",
		"request issued", "request completed", "request refused", "subtree pushed", "subtree popped",
	}[k]
}

// An Entry is one thing that an entity did.
type Entry struct {
	Frame int64
	Node  string
	Kind  EntryKind
	Name  string
	Value types.Value
}

// SetObserver gives the runtime its one observer.
func (rt *Runtime) SetObserver(o Observer) { rt.observer = o }

// Observer is what SetObserver was last given.
func (rt *Runtime) Observer() Observer { return rt.observer }

// SetTraced starts or stops tracing an entity. Restore stops all tracing.
func (rt *Runtime) SetTraced(e Entity, traced bool) {
	if in, ok := rt.find(e); ok {
		in.setRowFlag(rowTraced, traced)
	}
}

func (rt *Runtime) tracer(e Entity) Tracer {
	if rt.observer == nil {
		return nil
	}
	return rt.observer.Tracer(e)
}

// traceRun reports what a node of a flow has just done on the traced lanes.
func (b *Batch) traceRun(n *node, sel []Lane) {
	for _, i := range sel {
		result := b.marks[i]
		if b.tracers[i] == nil || n.Op.Kind == ops.Trigger && result == Failed {
			continue
		}
		if result == Resting {
			result = Succeeded
		}
		if result != Failed && b.exits[i] != exitFiring || n.Reader == nil { // a part that faults has no value
			b.tracePins(n, i, true)
		}
		b.tracers[i].NodeRan(n.Node, result)
	}
}

// traceFinished is traceRun for a control node, on the lanes where it has not faulted.
func (b *Batch) traceFinished(n *node, sel []Lane) {
	if b.traced {
		b.traceRun(n, b.remaining(sel))
	}
}

func (b *Batch) tracePins(n *node, i Lane, first bool) {
	if b.tracers[i] == nil {
		return
	}
	b.pinValues = b.pinValues[:0]
	for _, o := range n.in {
		b.pinValues = append(b.pinValues, b.read(o, i))
	}
	for _, o := range n.out {
		b.pinValues = append(b.pinValues, b.read(o, i))
	}
	b.tracers[i].PinsRead(n.Node, b.pinValues, first)
}

func (b *Batch) recording(i Lane) bool {
	return b.traced && b.tracers[i] != nil && b.tracers[i].Recording()
}

func (b *Batch) record(i Lane, kind EntryKind, n *ir.Node, value types.Value) {
	if b.recording(i) {
		b.tracers[i].Record(Entry{Frame: b.rt.frame, Node: n.ID, Kind: kind, Value: value})
	}
}

func (b *Batch) recordStatus(i Lane, kind EntryKind, n *ir.Node, s Status) {
	b.record(i, kind, n, types.StringValue(s.String()))
}

func (b *Batch) recordVar(i Lane, kind EntryKind, n *ir.Node, index int) {
	if b.recording(i) {
		name := b.group.program.Vars[index].Name
		b.tracers[i].Record(Entry{Frame: b.rt.frame, Node: n.ID, Kind: kind, Name: name, Value: b.rt.varValue(b.instance(i), index)})
	}
}
