package source

// An ObjectBuilder makes a JSON object whose keys stay in the order in which
// they were added. Its zero value is an empty object.
type ObjectBuilder struct{ fields []Field }

// Add adds a key, unless v is nil.
func (b *ObjectBuilder) Add(key string, v *Value) {
	if v != nil {
		b.fields = append(b.fields, Field{Key: key, Value: v})
	}
}

// AddText adds a string.
func (b *ObjectBuilder) AddText(key, text string) { b.Add(key, NewString(text)) }

// AddNumber adds a number.
func (b *ObjectBuilder) AddNumber(key string, x float64) { b.Add(key, NewNumber(x)) }

// AddUnlessEmpty adds a key, unless v is nil or an empty string, list or object.
func (b *ObjectBuilder) AddUnlessEmpty(key string, v *Value) {
	empty := v.Is(String) && v.Text == "" || v.Is(List) && len(v.Items) == 0 || v.Is(Object) && len(v.Fields) == 0
	if !empty {
		b.Add(key, v)
	}
}

// AddTextUnlessEmpty adds a string, unless it is "".
func (b *ObjectBuilder) AddTextUnlessEmpty(key, text string) { b.AddUnlessEmpty(key, NewString(text)) }

// Object returns the object built so far.
func (b *ObjectBuilder) Object() *Value { return NewObject(b.fields...) }
