package world

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/digest"
	"pinwheel/internal/geom"
)

// A memoryLayout lists the scalars in a type of plain data. Hashing and marking go by
// it, so that a new field cannot be left out of either.
type memoryLayout []scalar

type scalar struct {
	offset, size uintptr
	kind         scalarKind
}

type scalarKind uint8

const (
	bitsScalar        scalarKind = iota // a bool or a number
	stringScalar                        // a Go string, such as the name of a type
	handleScalar                        // a heap.Handle
	maybeHandleScalar                   // the first number of a cell
)

// A cell holds a value of any type, in the form that behaviors use. Its X is a handle if the value is text.
type cell geom.Vec2

func (c cell) numbers() geom.Vec2 { return geom.Vec2(c) }

func layoutFor[T any]() memoryLayout { return layoutOf(reflect.TypeFor[T]()) }

// layoutOf panics unless a type is plain data: bools, numbers, strings, and
// arrays and structs of those. A struct's fields must be exported, to be encoded.
func layoutOf(t reflect.Type) memoryLayout { return memoryLayout(nil).add(t, 0) }

func (l memoryLayout) add(t reflect.Type, offset uintptr) memoryLayout {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[heap.Handle]():
		return append(l, scalar{offset, 8, handleScalar})
	case t == reflect.TypeFor[cell]():
		return append(l, scalar{offset, 8, maybeHandleScalar}, scalar{offset + 8, 8, bitsScalar})
	case kind == reflect.String:
		return append(l, scalar{offset, t.Size(), stringScalar})
	case kind >= reflect.Bool && kind <= reflect.Float64:
		return append(l, scalar{offset, t.Size(), bitsScalar})
	case kind == reflect.Array:
		for i := range uintptr(t.Len()) {
			l = l.add(t.Elem(), offset+i*t.Elem().Size())
		}
		return l
	case kind == reflect.Struct:
		for field := range t.Fields() {
			if !field.IsExported() {
				panic(fmt.Sprintf("the field %s of %s is simulated state, so it must be exported", field.Name, t))
			}
			l = l.add(field.Type, offset+field.Offset)
		}
		return l
	}
	panic(fmt.Sprintf("simulated state must be plain data, and %s is not", t))
}

// hash adds the value at a pointer, which must be of the memoryLayout's type.
func (l memoryLayout) hash(h *digest.Hash, value unsafe.Pointer) {
	for _, s := range l {
		switch p := unsafe.Add(value, s.offset); {
		case s.kind == stringScalar:
			h.Int(int64(digest.Text(*(*string)(p))))
		case s.size == 1:
			h.Int(int64(*(*int8)(p)))
		case s.size == 2:
			h.Int(int64(*(*int16)(p)))
		case s.size == 4:
			h.Int(int64(*(*int32)(p)))
		default:
			h.Int(*(*int64)(p))
		}
	}
}

func (l memoryLayout) onlyHandles() memoryLayout {
	return slices.DeleteFunc(l, func(s scalar) bool { return s.kind != handleScalar && s.kind != maybeHandleScalar })
}

// markHandles keeps the handles in the value at a pointer, which must be of the memoryLayout's type.
func (l memoryLayout) markHandles(value unsafe.Pointer, m *heap.Marker) {
	for _, s := range l {
		switch p := unsafe.Add(value, s.offset); s.kind {
		case handleScalar:
			m.Keep(*(*heap.Handle)(p))
		case maybeHandleScalar:
			m.KeepAll((*[1]float64)(p)[:])
		}
	}
}
