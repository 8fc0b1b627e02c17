package debug

import (
	"pinwheel/internal/behavior/interp"
)

// DefaultHistory is how many entries a history keeps, unless asked for more.
const DefaultHistory = 64

// A history is a ring of entries.
type history struct {
	readers      int
	ring         []interp.Entry
	first, count int
	version      int
	inStep       bool
	stepRecorded bool
}

func (h *history) at(i int) *interp.Entry { return &h.ring[(h.first+i)%len(h.ring)] }

func (h *history) add(e interp.Entry) {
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

func (w *watch) Recording() bool { return w.history.readers > 0 }

// Record starts a step's entries only once something happens in it.
func (w *watch) Record(e interp.Entry) {
	if !w.Recording() {
		return
	}
	if h := &w.history; h.inStep && !h.stepRecorded {
		h.stepRecorded = true
		h.add(interp.Entry{Frame: e.Frame, Kind: interp.StepStarted})
	}
	w.history.add(e)
}

func (w *watch) StepBegan() {
	w.history.inStep, w.history.stepRecorded = true, false
}

func (w *watch) StepEnded() {
	if w.history.stepRecorded {
		w.Record(interp.Entry{Frame: w.rt.Frame(), Kind: interp.StepEnded})
	}
	w.history.inStep = false
}

// OpenHistory starts recording what an entity does, until a matching
// CloseHistory. The first to open it sets its size; 0 is DefaultHistory.
func (d *Debugger) OpenHistory(e interp.Entity, size int) {
	h := &d.ensureWatch(e).history
	if size <= 0 {
		size = DefaultHistory
	}
	h.readers++
	if h.readers == 1 {
		h.ring = make([]interp.Entry, size)
	}
}

// CloseHistory undoes one OpenHistory.
func (d *Debugger) CloseHistory(e interp.Entity) {
	if w := d.watches[e]; w != nil && w.history.readers > 0 {
		w.history.readers--
		if w.history.readers == 0 {
			w.history = history{}
		}
		d.dropIfUnused(e)
	}
}

// ClearHistory empties an entity's history.
func (d *Debugger) ClearHistory(e interp.Entity) {
	if w := d.watches[e]; w != nil {
		w.history.dropAfter(-1)
	}
}
