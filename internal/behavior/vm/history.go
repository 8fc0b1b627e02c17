package vm

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/geom"
)

// DefaultHistory is how many entries a history keeps, unless asked for more.
const DefaultHistory = 64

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
	Value graph.Value
}

// A history is a ring of entries.
type history struct {
	readers      int
	ring         []Entry
	first, count int
	version      int
	inStep       bool
	stepShown    bool
}

func (h *history) at(i int) *Entry { return &h.ring[(h.first+i)%len(h.ring)] }

func (h *history) add(e Entry) {
	if h.count == len(h.ring) {
		h.first, h.count = (h.first+1)%len(h.ring), h.count-1
	}
	*h.at(h.count) = e
	h.count++
	h.version++
}

func (h *history) dropAfter(frame int64) {
	for h.count > 0 && h.at(h.count-1).Frame > frame {
		h.count--
		h.version++
	}
}

func (w *watch) record(e Entry) {
	if w == nil || w.history.readers == 0 {
		return
	}
	if h := &w.history; h.inStep && !h.stepShown {
		h.stepShown = true
		h.add(Entry{Frame: e.Frame, Kind: StepStarted})
	}
	w.history.add(e)
}

func (w *watch) beginStep() {
	if w != nil {
		w.history.inStep, w.history.stepShown = true, false
	}
}

func (w *watch) endStep(frame int64) {
	if w == nil {
		return
	}
	if w.history.stepShown {
		w.record(Entry{Frame: frame, Kind: StepEnded})
	}
	w.history.inStep = false
}

func (b *Batch) record(i Lane, kind EntryKind, n *Node, value graph.Value) {
	if b.observed {
		b.watches[i].record(Entry{Frame: b.rt.frame, Node: n.ID, Kind: kind, Value: value})
	}
}

func (b *Batch) recordVar(i Lane, kind EntryKind, n *Node, index int) {
	if w := b.watches[i]; w != nil && w.history.readers > 0 {
		v := &b.group.program.Vars[index]
		x, y, _ := b.instance(i).readVar(index)
		w.record(Entry{b.rt.frame, n.ID, kind, v.Name, b.rt.Value(v.Type, geom.V(x, y))})
	}
}

// OpenHistory starts recording what an entity does, until a matching
// CloseHistory. The first to open it sets its size; 0 is DefaultHistory.
func (rt *Runtime) OpenHistory(e Entity, size int) {
	h := &rt.claim(e).history
	if size <= 0 {
		size = DefaultHistory
	}
	if h.readers++; h.readers == 1 {
		h.ring = make([]Entry, size)
	}
}

// CloseHistory undoes one OpenHistory.
func (rt *Runtime) CloseHistory(e Entity) {
	if w := rt.watches[e]; w != nil && w.history.readers > 0 {
		if w.history.readers--; w.history.readers == 0 {
			w.history = history{}
		}
		rt.dropIfUnclaimed(e)
	}
}

// ClearHistory empties an entity's history.
func (rt *Runtime) ClearHistory(e Entity) {
	if w := rt.watches[e]; w != nil {
		w.history.dropAfter(-1)
	}
}
