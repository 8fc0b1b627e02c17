package source

import "strings"

// An arena is the memory of one streamed item, which the next item reuses.
type arena struct {
	values []Value
	items  []*Value
	fields []Field
}

func (a *arena) reset() {
	clear(a.values) // so that one which was used without Keep is plainly wrong
	a.values, a.items, a.fields = a.values[:0], a.items[:0], a.fields[:0]
}

func (a *arena) newValue() *Value {
	if len(a.values) == cap(a.values) {
		// Values are in use by their addresses, so those of a full block stay where they are.
		a.values = make([]Value, 0, max(64, 2*cap(a.values)))
	}
	a.values = a.values[:len(a.values)+1]
	v := &a.values[len(a.values)-1]
	v.borrowed = true
	return v
}

// store copies some items to the end of a block, and returns the copy.
func store[T any](block *[]T, items []T) []T {
	first := len(*block)
	*block = append(*block, items...)
	return (*block)[first:len(*block):len(*block)]
}

// Keep returns a value that lasts: a copy of one that StreamJSON has lent, and any other as it is.
func (v *Value) Keep() *Value {
	if v == nil || !v.borrowed {
		return v
	}
	var values, items, fields int
	v.count(&values, &items, &fields)
	into := arena{make([]Value, 0, values), make([]*Value, 0, items), make([]Field, 0, fields)}
	return into.copyOf(v)
}

func (v *Value) count(values, items, fields *int) {
	*values++
	*items += len(v.Items)
	*fields += len(v.Fields)
	for _, item := range v.Items {
		item.count(values, items, fields)
	}
	for _, f := range v.Fields {
		f.Value.count(values, items, fields)
	}
}

// copyOf needs an arena with room for all of the value.
func (a *arena) copyOf(v *Value) *Value {
	kept := a.newValue()
	*kept = *v
	kept.borrowed = false
	switch v.Kind {
	case Number:
		kept.Text = strings.Clone(v.Text)
	case List:
		kept.Items = store(&a.items, v.Items)
		for i, item := range v.Items {
			kept.Items[i] = a.copyOf(item)
		}
	case Object:
		kept.Fields = store(&a.fields, v.Fields)
		for i, f := range v.Fields {
			kept.Fields[i].Value = a.copyOf(f.Value)
		}
	}
	return kept
}
