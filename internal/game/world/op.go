package world

import (
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
)

// An op is a vm.Op together with what it accesses in the world.
type op struct {
	vm.Op
	access
}

// reading declares the properties that the op reads from other entities.
func (o op) reading(properties ...propertyID) op {
	o.reads = properties
	return o
}

// writing declares the properties that the op writes before the barrier.
func (o op) writing(properties ...propertyID) op {
	o.writes = properties
	return o
}

func (o op) readingSolids() op {
	o.readsSolids = true
	return o
}

func (o op) readingMouse() op {
	o.readsMouse = true
	return o
}

func (o op) withTraits(traits vm.Traits) op {
	o.Traits |= traits
	return o
}

func inGroup(group string, ops ...op) []op {
	for i := range ops {
		ops[i].Group = group
	}
	return ops
}

func pins(list ...vm.Pin) vm.Pins { return list }

// dataOp declares a data op by the value that it gives for one entity.
func dataOp(name string, gives graph.Type, summary string, params, in vm.Pins, value func(lane) geom.Vec2) op {
	return op{Op: vm.Op{Name: name, Kind: vm.Data, Summary: summary, Params: params, In: in, Out: vm.Gives(gives),
		Run: vm.EachVec2(func(b *vm.Batch, i vm.Lane) geom.Vec2 { return value(laneOf(b, i)) })}}
}

// uniformOp declares a data op whose value is the same for every entity, and so is computed once for a batch.
func uniformOp(name string, gives graph.Type, summary string, params vm.Pins, value func(*World, *vm.Batch) geom.Vec2) op {
	return op{Op: vm.Op{Name: name, Kind: vm.Data, Summary: summary, Params: params, Out: vm.Gives(gives),
		Run: func(b *vm.Batch) { b.Fill(0, value(worldOf(b), b)) }}}
}

// actionOp declares an action by what it does to one entity, at once. Act is called only if every input is finite.
func actionOp(name, summary string, params, in vm.Pins, act func(lane)) op {
	return op{Op: vm.Op{Name: name, Kind: vm.Action, Summary: summary, Params: params, In: in, Run: func(b *vm.Batch) {
		for _, i := range b.Sel {
			l := laneOf(b, i)
			if l.inputsFinite() {
				act(l)
			} else {
				l.fault(vm.NotFinite)
			}
		}
	}}}
}

// commandOp declares an action by what it does at the barrier.
func commandOp(name, summary string, params, in vm.Pins, apply func(*World, *vm.Command)) op {
	return op{Op: vm.Op{Name: name, Kind: vm.Action, Summary: summary, Params: params, In: in, Run: vm.DeferAll}}.applying(apply)
}

// applying sets what the op does at the barrier.
func (o op) applying(apply func(*World, *vm.Command)) op {
	o.Apply = func(c *vm.Command) { apply(c.Runtime.Host().(*World), c) }
	return o
}

// checkedBy makes a command fault at once if check returns a message. Unlike a fault at the barrier, that stops its flow.
func (o op) checkedBy(check func(lane) string) op {
	o.Run = func(b *vm.Batch) {
		for _, i := range b.Sel {
			if fault := check(laneOf(b, i)); fault != "" {
				b.Fault(i, fault)
			} else {
				b.Defer(i, 0)
			}
		}
	}
	return o
}

// unlessLocked makes a command skip each entity on which a script has locked a property.
func (o op) unlessLocked(p propertyID) op {
	queue := o.Run
	o.Run = func(b *vm.Batch) {
		all := b.Sel
		for k, i := range all {
			b.Sel = all[k : k+1]
			if worldOf(b).locks.has(b.Entity(i).Slot(), p) {
				b.Skip(i)
			} else {
				queue(b)
			}
		}
	}
	return o
}

// triggerOp declares a trigger. Accepts says whether a signal fires it for an
// entity, and outputs then sets its outputs. Either may be nil.
func triggerOp(name string, on vm.Channel, summary string, params, out vm.Pins, accepts func(lane, *vm.Signal) bool, outputs func(lane, *vm.Signal)) op {
	return op{Op: vm.Op{Name: name, Kind: vm.Trigger, On: on, Summary: summary, Params: params, Out: out, Run: func(b *vm.Batch) {
		for _, i := range b.Sel {
			l := laneOf(b, i)
			if accepts != nil && !accepts(l, &b.Signal) {
				b.Hold(i)
			} else if outputs != nil {
				outputs(l, &b.Signal)
			}
		}
	}}}
}

// taskOp declares a task by its tick for one entity. Tick is called only if every
// input is finite. StateSize is how many numbers each entity keeps for the node.
func taskOp(name, summary string, stateSize int, params, in vm.Pins, tick func(l lane, first bool) vm.Status, cancel func(lane)) op {
	return op{Op: vm.Op{Name: name, Kind: vm.Task, Summary: summary, Words: stateSize, Params: params, In: in,
		Tick: func(b *vm.Batch, i vm.Lane, first bool) vm.Status {
			l := laneOf(b, i)
			if !l.inputsFinite() {
				l.fault(vm.NotFinite)
				return vm.Failed
			}
			return tick(l, first)
		},
		Cancel: func(b *vm.Batch, i vm.Lane) { cancel(laneOf(b, i)) },
	}}
}

// typeParam lets a node choose the type of its pin "value".
func typeParam() vm.Pin { return vm.Choice("type", graph.TypeNames()...) }

// typedValuePin returns the pin "value" of a node that has typeParam.
func typedValuePin(site vm.Site) vm.Pins {
	t, _ := graph.ParseType(writtenChoice(site, "type"))
	return vm.Gives(t)
}

// writtenChoice returns a choice param in its normal spelling, for a node that has not been checked yet.
func writtenChoice(site vm.Site, param string) string {
	return strings.ToLower(strings.TrimSpace(site.Node.Text(param)))
}
