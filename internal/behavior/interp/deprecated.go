package interp

import (
	"pinwheel/internal/behavior/heap"
)

//go:fix inline
func (b *Batch) Words(k int) *Lanes { return b.State(k) }

//go:fix inline
func (b *Batch) Hold(i Lane) { b.Block(i) }

//go:fix inline
func (b *Batch) Issue(i Lane, kind Request) float64 { return b.BeginRequest(i, kind) }

//go:fix inline
func (b *Batch) Settle(i Lane, kind Request, id float64, how Status) { b.EndRequest(i, kind, id, how) }

//go:fix inline
func (rt *Runtime) Held(e Entity) bool { return rt.SkipsFrame(e) }

//go:fix inline
func (rt *Runtime) Later(e Entity, work func()) { rt.Defer(e, work) }

//go:fix inline
func (rt *Runtime) Pause(e Entity) { rt.PauseEntity(e) }

//go:fix inline
func (rt *Runtime) Step(e Entity) { rt.StepEntity(e) }

//go:fix inline
func (rt *Runtime) Resume(e Entity) { rt.ResumeEntity(e) }

//go:fix inline
func (rt *Runtime) Symbols() *heap.Heap { return rt.Heap() }
