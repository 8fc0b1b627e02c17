package world

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// A lane is one entity's view of a batch. It is convenient, but an op on a hot path loops over the batch itself.
type lane struct {
	*World
	b    *interp.Batch
	i    interp.Lane
	self interp.Entity
	slot int
}

func worldOf(b *interp.Batch) *World { return b.Host.(*World) }

func laneOf(b *interp.Batch, i interp.Lane) lane {
	return lane{worldOf(b), b, i, b.Entity(i), b.Entity(i).Slot()}
}

// These read the node's kth input.
func (l lane) float(k int) float64 { return l.b.In(k)[l.i] }
func (l lane) vec(k int) geom.Vec2 { return l.b.Vec(k, l.i) }

// entityInput reads the node's first input, as an entity.
func (l lane) entityInput() interp.Entity { return interp.Entity(l.float(0)) }

// nameParam reads the node's first param, which names something such as a tag.
func (l lane) nameParam() heap.Handle { return l.b.Param(0).Handle }

// textParam reads the node's kth param, as text.
func (l lane) textParam(k int) string { return l.b.Param(k).Value.Text }

// nodeState returns the kth of the numbers that the entity keeps for the node.
func (l lane) nodeState(k int) *float64 { return &l.b.State(k)[l.i] }

func (l lane) fault(message string) { l.b.Fault(l.i, message) }
func (l lane) skip()                { l.b.Skip(l.i) }

func (l lane) inputsFinite() bool {
	for k := range l.b.Node.In {
		if !l.vec(k).Finite() {
			return false
		}
	}
	return true
}

// setOutputs sets the node's outputs in order.
func (l lane) setOutputs(values ...geom.Vec2) {
	for k, v := range values {
		l.b.Put(k, l.i, v)
	}
}

// These convert a value to the pair of numbers that a pin carries.
func fromFloat(x float64) geom.Vec2        { return geom.V(x, 0) }
func fromBool(b bool) geom.Vec2            { return geom.V(types.Truth(b), 0) }
func fromEntity(e interp.Entity) geom.Vec2 { return geom.V(float64(e), 0) }

func clamp01(x float64) float64 { return max(0, min(1, x)) }
