package behavior

import (
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// An Event is one that a behavior emitted.
type Event struct {
	Name   string
	Value  float64 // 0 unless the event's type is float
	Sender Entity
	// Data is the value of an event whose type is not float.
	Data Value
}

// Events lists what the last Step emitted, which behaviors hear in the next.
// What Remove sets off between steps is listed with the Step after it.
func (r *Runtime) Events() []Event { return slices.Clone(r.last.events) }

// Log lists the lines that Log nodes wrote, over the same time as Events.
func (r *Runtime) Log() []string { return slices.Clone(r.last.lines) }

// A report is what behaviors have put out. The machine forgets that as a frame
// begins, so what they put out between frames has to be carried over.
type report struct {
	events []Event
	lines  []string
	faults []error
	seen   struct{ events, lines, faults int } // of the machine's present lists
}

// collect adds what is new in the machine's lists.
func (r *report) collect(rt *interp.Runtime) {
	for _, s := range rt.Emitted()[r.seen.events:] {
		event := Event{Name: rt.Heap().Text(s.Name), Value: s.Value, Sender: Entity(s.Other)}
		if s.Type != 0 {
			event.Data = valueOf(rt.EventValue(&s))
		}
		r.events = append(r.events, event)
	}
	for _, l := range rt.Logs()[r.seen.lines:] {
		line := l.Entity + ": " + l.Label
		if l.HasValue {
			line += " " + types.FloatValue(l.Value).String()
		}
		r.lines = append(r.lines, source.OneLine(line))
	}
	for _, f := range rt.NewFaults()[r.seen.faults:] {
		r.faults = append(r.faults, f)
	}
	r.seen.events = len(rt.Emitted())
	r.seen.lines = len(rt.Logs())
	r.seen.faults = len(rt.NewFaults())
}

// remainder starts the next frame's report with what has come since this one was collected.
func (r *report) remainder(rt *interp.Runtime) report {
	rest := report{seen: r.seen}
	rest.collect(rt)
	return report{events: rest.events, lines: rest.lines, faults: rest.faults}
}
