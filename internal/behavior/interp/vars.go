package interp

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

func (rt *Runtime) findVar(e Entity, name heap.Handle) (instance, int, bool) {
	in, ok := rt.find(e)
	if !ok {
		return in, 0, false
	}
	index := in.program.VarIndex(name)
	return in, index, index >= 0
}

// Var reads an entity's var.
func (rt *Runtime) Var(e Entity, name heap.Handle) (value types.Value, set, exists bool) {
	in, index, ok := rt.findVar(e, name)
	if !ok {
		return value, false, false
	}
	return rt.varValue(in, index), in.varIsSet(index), true
}

// StoredVar reads an entity's var as a column holds it, which copies no list.
func (rt *Runtime) StoredVar(e Entity, name heap.Handle) (t types.Type, v geom.Vec2, exists bool) {
	in, index, ok := rt.findVar(e, name)
	if !ok {
		return t, v, false
	}
	return in.program.Vars[index].Type, in.readVar(index), true
}

// VarNumbers is Var without the work of copying a text, a list or a record out of the heap. The
// numbers change only when the value does.
func (rt *Runtime) VarNumbers(e Entity, name heap.Handle) (t types.Type, numbers geom.Vec2, set bool) {
	in, index, ok := rt.findVar(e, name)
	if !ok {
		return t, numbers, false
	}
	return in.program.Vars[index].Type, in.readVar(index), in.varIsSet(index)
}

func (rt *Runtime) varValue(in instance, index int) types.Value {
	return rt.Value(in.program.Vars[index].Type, in.readVar(index))
}

// SetVar writes an entity's var. It gives false, and writes nothing, if there
// is no such var of that type or the value is not finite.
func (rt *Runtime) SetVar(e Entity, name heap.Handle, value types.Value) bool {
	in, index, ok := rt.findVar(e, name)
	if !ok || !types.Compatible(in.program.Vars[index].Type, value.Type) || !value.Finite() {
		return false
	}
	v := rt.Numbers(types.Convert(value, in.program.Vars[index].Type))
	changed := in.writeVar(index, v, true)
	if tracer := rt.tracer(e); changed && tracer != nil && tracer.Recording() {
		tracer.Record(Entry{Frame: rt.frame, Kind: VarWritten, Name: in.program.Vars[index].Name, Value: rt.varValue(in, index)})
	}
	return true
}

// StartVar is SetVar for a spawner, before the entity's first frame. A reload
// of the var's default leaves such a value alone.
func (rt *Runtime) StartVar(e Entity, name heap.Handle, t types.Type, v geom.Vec2) {
	if in, index, ok := rt.findVar(e, name); ok && in.program.Vars[index].Type == t {
		in.writeVar(index, v, true)
		*in.varFlags(index) |= flagFromSpawner
	}
}

// ClearVar unsets an entity's var.
func (rt *Runtime) ClearVar(e Entity, name heap.Handle) {
	if in, index, ok := rt.findVar(e, name); ok {
		in.writeVar(index, geom.Vec2{}, false)
	}
}
