package interp

import (
	"pinwheel/internal/behavior/types"
)

// A Request is a kind of work that a task asks a service of the host for.
type Request uint8

const (
	PathRequest Request = iota
	AnimationRequest
)

// NewRequestID gives a number above 0 that the entity has not had since it started.
func (b *Batch) NewRequestID(i Lane) float64 {
	owner := b.walker.outermost()
	owner.column(colRequests)[owner.lane]++
	return owner.column(colRequests)[owner.lane]
}

// BeginRequest notes that the running task has made a request, and gives its id.
func (b *Batch) BeginRequest(i Lane, kind Request) float64 {
	owner, id := b.walker.outermost(), b.NewRequestID(i)
	owner.column(colPendingPath + int(kind))[owner.lane] = id
	b.record(i, RequestIssued, b.Node, types.FloatValue(id))
	return id
}

// EndRequest notes that a request has ended: Succeeded, Failed if it was refused,
// or Canceled if its task no longer wants it.
func (b *Batch) EndRequest(i Lane, kind Request, id float64, how Status) {
	owner := b.walker.outermost()
	if pending := &owner.column(colPendingPath + int(kind))[owner.lane]; *pending == id {
		*pending = 0
	}
	switch how {
	case Succeeded:
		b.record(i, RequestCompleted, b.Node, types.FloatValue(id))
	case Failed:
		b.record(i, RequestRefused, b.Node, types.FloatValue(id))
	}
}
