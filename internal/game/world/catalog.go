package world

import (
	"slices"
	"strings"

	"pinwheel/internal/behavior/core"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
)

// Catalog is a new catalog of every built-in op.
func Catalog() *vm.Catalog {
	c := &vm.Catalog{}
	if err := c.Add(slices.Concat(
		core.Ops(), contactOps(), inputOps(), motionOps(), bodyOps(), entityOps(), spawnOps(), healthOps(), looksOps(), soundOps(), gameOps(), taskOps(),
	)...); err != nil {
		panic(err)
	}
	return c
}

// A lane is one entity's view of a batch, for ops that need not be quick.
type lane struct {
	*World
	b    *vm.Batch
	i    vm.Lane
	self vm.Entity
	slot int
}

func laneOf(b *vm.Batch, i vm.Lane) lane { return lane{Of(b), b, i, b.Entity(i), b.Entity(i).Slot()} }

func (l lane) float(k int) float64     { return l.b.In(k)[l.i] }
func (l lane) vec(k int) geom.Vec2     { return l.b.Vec(k, l.i) }
func (l lane) entity() vm.Entity       { return vm.Entity(l.float(0)) } // its first input
func (l lane) named() vm.Symbol        { return l.b.Param(0).Symbol }   // its first param
func (l lane) word(k int) *float64     { return &l.b.Words(k)[l.i] }
func (l lane) fault(message string)    { l.b.Fault(l.i, message) }
func scalar(x float64) geom.Vec2       { return geom.V(x, 0) }
func truth(b bool) geom.Vec2           { return geom.V(graph.Truth(b), 0) }
func identity(e vm.Entity) geom.Vec2   { return geom.V(float64(e), 0) }
func unit(x float64) float64           { return max(0, min(1, x)) }
func pins(list ...vm.Pin) vm.Pins      { return list }
func with(op vm.Op, t vm.Traits) vm.Op { op.Traits |= t; return op }

// finite faults unless every input is a finite number.
func (l lane) finite() bool {
	for k := range l.b.Node.In {
		if !l.vec(k).Finite() {
			l.fault(vm.NotFinite)
			return false
		}
	}
	return true
}

// read declares a data op by what it gives for one entity.
func read(name string, gives graph.Type, summary string, params, in vm.Pins, value func(lane) geom.Vec2) vm.Op {
	return vm.Op{Name: name, Kind: vm.Data, Summary: summary, Params: params, In: in, Out: vm.Gives(gives),
		Run: vm.EachVec2(func(b *vm.Batch, i vm.Lane) geom.Vec2 { return value(laneOf(b, i)) })}
}

// write declares an action by what it does to one entity, at once. Its inputs are finite.
func write(name, summary string, params, in vm.Pins, act func(lane)) vm.Op {
	return vm.Op{Name: name, Kind: vm.Action, Summary: summary, Params: params, In: in, Run: func(b *vm.Batch) {
		for _, i := range b.Sel {
			if l := laneOf(b, i); l.finite() {
				act(l)
			}
		}
	}}
}

// command declares an action by what it does at the barrier.
func command(name, summary string, params, in vm.Pins, apply func(*World, *vm.Command)) vm.Op {
	return vm.Op{Name: name, Kind: vm.Action, Summary: summary, Params: params, In: in, Run: vm.DeferAll,
		Apply: func(c *vm.Command) { apply(worldOf(c), c) }}
}

// checked makes a command fault at once, so that its flow stops, when check gives a reason.
func checked(op vm.Op, check func(lane) string) vm.Op {
	op.Run = func(b *vm.Batch) {
		for _, i := range b.Sel {
			if fault := check(laneOf(b, i)); fault != "" {
				b.Fault(i, fault)
			} else {
				b.Defer(i, 0)
			}
		}
	}
	return op
}

// trigger declares a trigger by whether it fires for one entity. That also sets its outputs.
func trigger(name string, on vm.Channel, summary string, params, out vm.Pins, fires func(lane, *vm.Signal) bool) vm.Op {
	return vm.Op{Name: name, Kind: vm.Trigger, On: on, Summary: summary, Params: params, Out: out, Run: func(b *vm.Batch) {
		for _, i := range b.Sel {
			if !fires(laneOf(b, i), &b.Signal) {
				b.Hold(i)
			}
		}
	}}
}

// outputs sets the node's outputs in order, and gives true.
func (l lane) outputs(values ...geom.Vec2) bool {
	for k, v := range values {
		l.b.Put(k, l.i, v)
	}
	return true
}

// typeParam lets a node choose the type of its pin "value".
func typeParam() vm.Pin { return vm.Choice("type", graph.TypeNames()...) }

func typedValue(site vm.Site) vm.Pins {
	t, _ := graph.ParseType(strings.ToLower(strings.TrimSpace(site.Node.Text("type"))))
	return vm.Gives(t)
}

// shared declares a data op whose value is the same for every entity, so it is worked out once a batch.
func shared(name string, gives graph.Type, summary string, params vm.Pins, value func(*World, *vm.Batch) geom.Vec2) vm.Op {
	return vm.Op{Name: name, Kind: vm.Data, Summary: summary, Params: params, Out: vm.Gives(gives),
		Run: func(b *vm.Batch) { b.Fill(0, value(Of(b), b)) }}
}
