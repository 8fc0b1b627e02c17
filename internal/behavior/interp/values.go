package interp

import (
	"sync"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// Value makes a Value out of the numbers that hold it in a column.
func (rt *Runtime) Value(t types.Type, v geom.Vec2) types.Value {
	switch t.Form() {
	case types.TextForm:
		return types.Value{Type: t, Text: rt.heap.Text(heap.Handle(v.X))}
	case types.ListForm:
		item, numbers := t.Item(), rt.heap.Tuple(heap.Handle(v.X))
		items := make([]types.Value, len(numbers)/item.Width())
		for i := range items {
			items[i] = rt.Value(item, NumbersAt(numbers, i*item.Width(), item.Width()))
		}
		return types.Compose(t, items)
	case types.RecordForm:
		var fields []types.Value
		numbers := rt.heap.Tuple(heap.Handle(v.X))
		for _, f := range t.Fields() {
			fields = append(fields, rt.Value(f.Type, NumbersAt(numbers, f.Offset, f.Type.Width())))
		}
		return types.Compose(t, fields)
	case types.EntityForm:
		if v.X != 0 {
			return types.Value{Type: t, X: v.X, Text: rt.host.Name(Entity(v.X))}
		}
	}
	return types.Value{Type: t, X: v.X, Y: v.Y}
}

// NumbersAt reads an item or a field of a tuple. Past the tuple's end it is
// zero, as all fields are of the empty tuple, which is the zero record.
func NumbersAt(tuple []float64, offset, width int) geom.Vec2 {
	switch {
	case offset+width > len(tuple):
		return geom.Vec2{}
	case width == 2:
		return geom.V(tuple[offset], tuple[offset+1])
	}
	return geom.V(tuple[offset], 0)
}

// AppendNumbers adds an item or a field to a tuple.
func AppendNumbers(tuple []float64, v geom.Vec2, width int) []float64 {
	if width == 2 {
		return append(tuple, v.X, v.Y)
	}
	return append(tuple, v.X)
}

// Numbers is the opposite of Value. An entity with no id is looked up by name.
func (rt *Runtime) Numbers(v types.Value) geom.Vec2 { return rt.numbersFor(0, v) }

// numbersFor is Numbers, with names looked up as an entity means them.
func (rt *Runtime) numbersFor(e Entity, v types.Value) geom.Vec2 {
	return store(rt.heap, v, func(name string) float64 { return float64(rt.host.Resolve(e, rt.heap.Intern(name))) })
}

// literalNumbers is a literal as a column holds it. An entity is the handle of its name.
func literalNumbers(h *heap.Heap, v types.Value) geom.Vec2 {
	return store(h, v, func(name string) float64 { return float64(h.Intern(name)) })
}

func store(h *heap.Heap, v types.Value, entityNamed func(string) float64) geom.Vec2 {
	switch form := v.Type.Form(); {
	case form == types.TextForm:
		return geom.V(float64(h.Intern(v.Text)), 0)
	case form == types.EntityForm && v.X == 0 && v.Text != "":
		return geom.V(entityNamed(v.Text), 0)
	case form >= types.ListForm:
		var tuple []float64
		for _, item := range v.Items() {
			tuple = AppendNumbers(tuple, store(h, item, entityNamed), item.Type.Width())
		}
		return geom.V(float64(internTuple(h, LayoutOf(v.Type), tuple)), 0)
	}
	return geom.V(v.X, v.Y)
}

// A Layout is how the values of a list or record type are kept in a tuple.
type Layout struct {
	IsRecord   bool
	Width      int // of a list's item, or of a whole record
	HasHandles bool
}

// LayoutOf is the layout of a list or record type.
func LayoutOf(t types.Type) Layout {
	if !t.IsRecord() {
		return Layout{Width: t.Item().Width(), HasHandles: t.Item().OnHeap()}
	}
	l := Layout{IsRecord: true}
	for _, f := range t.Fields() {
		l.Width += f.Type.Width()
		l.HasHandles = l.HasHandles || f.Type.OnHeap()
	}
	return l
}

// internTuple gives equal values one handle: -0 is stored as 0, and a record of zeros as the empty tuple.
func internTuple(h *heap.Heap, l Layout, tuple []float64) heap.Handle {
	allZero := true
	for i := range tuple {
		tuple[i] += 0
		allZero = allZero && tuple[i] == 0
	}
	if l.IsRecord && allZero {
		return 0
	}
	return h.InternTuple(tuple, l.HasHandles)
}

// Convert changes a value's type, as types.Convert does.
func (rt *Runtime) Convert(v geom.Vec2, from, to types.Type) geom.Vec2 {
	if from == to {
		return v
	}
	convert := func() geom.Vec2 { return rt.Numbers(types.Convert(rt.Value(from, v), to)) }
	if from.IsSimple() || !types.Compatible(from, to) { // it may look entities up by name, which is not worth remembering
		return convert()
	}
	c := &rt.conversions
	c.lock.Lock()
	defer c.lock.Unlock()
	key := conversion{v.X, from, to}
	result, done := c.done[key]
	if !done {
		if c.done == nil {
			c.done = map[conversion]geom.Vec2{}
		}
		result = convert()
		c.done[key] = result
	}
	return result
}

// conversions remembers lists and records whose fields were reordered, until the end of the frame,
// so that a crowd that reads one long list converts it once.
type conversions struct {
	lock sync.Mutex
	done map[conversion]geom.Vec2
}

type conversion struct {
	handle   float64
	from, to types.Type
}

// ConvertCompatible is the value if it is of a type that is Compatible with the one wanted, and else zero.
func (rt *Runtime) ConvertCompatible(v geom.Vec2, from, to types.Type) geom.Vec2 {
	switch {
	case from == to:
		return v
	case !types.Compatible(from, to):
		return geom.Vec2{}
	}
	return rt.Convert(v, from, to)
}
