package source

// A Builder makes a JSON object whose keys keep their order.
type Builder []Field

// JSON is the object so far.
func (b Builder) JSON() *Value { return NewObject(b...) }

// Add adds a key, unless its value is absent.
func (b *Builder) Add(key string, v *Value) {
	if v != nil {
		*b = append(*b, Field{Key: key, Value: v})
	}
}

func (b *Builder) Text(key, text string)        { b.Add(key, NewString(text)) }
func (b *Builder) Number(key string, x float64) { b.Add(key, NewNumber(x)) }

// AddUnlessEmpty adds a text, a list or an object that has something in it.
func (b *Builder) AddUnlessEmpty(key string, v *Value) {
	if v != nil && len(v.Text)+len(v.Items)+len(v.Fields) > 0 {
		b.Add(key, v)
	}
}

// ListOf is a list of what json makes of each item.
func ListOf[T any](items []T, json func(T) *Value) *Value {
	list := NewList()
	for _, item := range items {
		list.Items = append(list.Items, json(item))
	}
	return list
}
