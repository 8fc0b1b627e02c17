package vm

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/geom"
)

func (rt *Runtime) findVar(e Entity, name Symbol) (instance, int, bool) {
	in, ok := rt.find(e)
	if !ok {
		return in, 0, false
	}
	index := in.program.VarIndex(name)
	return in, index, index >= 0
}

// Var reads an entity's var.
func (rt *Runtime) Var(e Entity, name Symbol) (value graph.Value, set, exists bool) {
	in, index, ok := rt.findVar(e, name)
	if !ok {
		return value, false, false
	}
	x, y, set := in.readVar(index)
	return rt.Value(in.program.Vars[index].Type, geom.V(x, y)), set, true
}

// SetVar writes an entity's var. It gives false, and writes nothing, if there
// is no such var of that type or the value is not finite.
func (rt *Runtime) SetVar(e Entity, name Symbol, value graph.Value) bool {
	in, index, ok := rt.findVar(e, name)
	v := rt.Numbers(value)
	if !ok || in.program.Vars[index].Type != value.Type || !v.Finite() {
		return false
	}
	if in.writeVar(index, v.X, v.Y, true) {
		rt.watches[e].record(Entry{Frame: rt.frame, Kind: VarWritten, Name: in.program.Vars[index].Name, Value: rt.Value(value.Type, v)})
	}
	return true
}

// StartVar is SetVar for a spawner, before the entity's first frame. A reload
// of the var's default leaves such a value alone.
func (rt *Runtime) StartVar(e Entity, name Symbol, t graph.Type, v geom.Vec2) {
	if in, index, ok := rt.findVar(e, name); ok && in.program.Vars[index].Type == t {
		in.writeVar(index, v.X, v.Y, true)
		*in.varFlags(index) |= bitPinned
	}
}

// ClearVar unsets an entity's var.
func (rt *Runtime) ClearVar(e Entity, name Symbol) {
	if in, index, ok := rt.findVar(e, name); ok {
		in.writeVar(index, 0, 0, false)
	}
}

// Value makes a value that a person can read out of the numbers that hold it.
func (rt *Runtime) Value(t graph.Type, v geom.Vec2) graph.Value {
	value := graph.Value{Type: t, X: v.X, Y: v.Y}
	switch t {
	case graph.String:
		return graph.StringValue(rt.symbols.Text(Symbol(v.X)))
	case graph.Entity:
		value.Text = rt.host.Name(Entity(v.X))
	}
	return value
}

// Numbers is the opposite of Value. An entity with no id is looked up by name.
func (rt *Runtime) Numbers(v graph.Value) geom.Vec2 {
	switch {
	case v.Type == graph.String:
		return geom.V(float64(rt.symbols.Intern(v.Text)), 0)
	case v.Type == graph.Entity && v.X == 0 && v.Text != "":
		return geom.V(float64(rt.host.Find(SymbolOf(v.Text))), 0)
	}
	return geom.V(v.X, v.Y)
}
