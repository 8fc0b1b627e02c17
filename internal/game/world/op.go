package world

import (
	"strings"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// An op is the declaration of an op that needs a world, with what it accesses there.
type op struct {
	ops.Op
	code interp.Code // Catalog stores it in Op.Code
	access
}

// reading declares the properties that the op reads from other entities.
func (o op) reading(properties ...propertyID) op {
	o.reads = properties
	return o
}

// writing declares the properties that the op writes before the barrier.
func (o op) writing(properties ...propertyID) op {
	o.writes = withDependents(properties)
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

func (o op) withTraits(traits ops.Traits) op {
	o.Traits |= traits
	return o
}

// withKeywords sets ops.Op.Keywords.
func (o op) withKeywords(keywords string) op {
	o.Keywords = keywords
	return o
}

// captioned sets ops.Op.Caption.
func (o op) captioned(caption string) op {
	o.Caption = caption
	return o
}

func inGroup(group string, all ...op) []op {
	for i := range all {
		all[i].Group = group
	}
	return all
}

func pins(list ...ops.Pin) ops.Pins { return list }

// dataOp declares a data op by the value that it gives for one entity.
func dataOp(name string, gives types.Type, summary string, params, in ops.Pins, value func(lane) geom.Vec2) op {
	return op{Op: ops.Op{Name: name, Kind: ops.Data, Summary: summary, Params: params, In: in, Out: ops.Gives(gives)},
		code: interp.Code{Run: interp.EachVec2(func(b *interp.Batch, i interp.Lane) geom.Vec2 { return value(laneOf(b, i)) })}}
}

// uniformOp declares a data op whose value is the same for every entity, and so is computed once for a batch.
func uniformOp(name string, gives types.Type, summary string, params ops.Pins, value func(*World, *interp.Batch) geom.Vec2) op {
	return op{Op: ops.Op{Name: name, Kind: ops.Data, Summary: summary, Params: params, Out: ops.Gives(gives)},
		code: interp.Code{Run: func(b *interp.Batch) { b.Fill(0, value(worldOf(b), b)) }}}
}

// actionOp declares an action by what it does to one entity, at once. Act is called only if every input is finite.
func actionOp(name, summary string, params, in ops.Pins, act func(lane)) op {
	return op{Op: ops.Op{Name: name, Kind: ops.Action, Summary: summary, Params: params, In: in}, code: interp.Code{Run: func(b *interp.Batch) {
		for _, i := range b.Sel {
			l := laneOf(b, i)
			if l.inputsFinite() {
				act(l)
			} else {
				l.fault(interp.NotFinite)
			}
		}
	}}}
}

// commandOp declares an action by what it does at the barrier.
func commandOp(name, summary string, params, in ops.Pins, apply func(*World, *interp.Command)) op {
	return op{Op: ops.Op{Name: name, Kind: ops.Action, Summary: summary, Params: params, In: in}, code: interp.Code{Run: interp.DeferAll}}.applying(apply)
}

// batchOp declares an op by its code for a whole batch.
func batchOp(declared ops.Op, run func(*interp.Batch)) op {
	return op{Op: declared, code: interp.Code{Run: run}}
}

// applying sets what the op does at the barrier.
func (o op) applying(apply func(*World, *interp.Command)) op {
	o.code.Apply = func(c *interp.Command) { apply(c.Runtime.Host().(*World), c) }
	return o
}

// checkedBy makes a command fault at once if check returns a message. Unlike a fault at the barrier, that stops its flow.
func (o op) checkedBy(check func(lane) string) op {
	o.code.Run = func(b *interp.Batch) {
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
	queue := o.code.Run
	o.code.Run = func(b *interp.Batch) {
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
func triggerOp(name string, on ops.Channel, summary string, params, out ops.Pins, accepts func(lane, *interp.Signal) bool, outputs func(lane, *interp.Signal)) op {
	return op{Op: ops.Op{Name: name, Kind: ops.Trigger, On: on, Summary: summary, Params: params, Out: out}, code: interp.Code{Run: func(b *interp.Batch) {
		for _, i := range b.Sel {
			l := laneOf(b, i)
			if accepts != nil && !accepts(l, &b.Signal) {
				b.Block(i)
			} else if outputs != nil {
				outputs(l, &b.Signal)
			}
		}
	}}}
}

// taskOp declares a task by its tick for one entity. Tick is called only if every
// input is finite. StateSize is how many numbers each entity keeps for the node.
func taskOp(name, summary string, stateSize int, params, in ops.Pins, tick func(l lane, first bool) interp.Status, cancel func(lane)) op {
	return op{Op: ops.Op{Name: name, Kind: ops.Task, Summary: summary, State: stateSize, Params: params, In: in}, code: interp.Code{
		Tick: func(b *interp.Batch, i interp.Lane, first bool) interp.Status {
			l := laneOf(b, i)
			if !l.inputsFinite() {
				l.fault(interp.NotFinite)
				return interp.Failed
			}
			return tick(l, first)
		},
		Cancel: func(b *interp.Batch, i interp.Lane) { cancel(laneOf(b, i)) },
	}}
}

// writtenChoice returns a choice param in its normal spelling, for a node that has not been checked yet.
func writtenChoice(site ops.Site, param string) string {
	return strings.ToLower(strings.TrimSpace(site.Node.Text(param)))
}

func textPin(name, byDefault string) ops.Pin {
	return ops.Pin{Name: name, Type: types.String, HasDefault: true, Default: types.StringValue(byDefault)}
}
