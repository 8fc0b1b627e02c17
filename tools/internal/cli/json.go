package cli

import "pinwheel/internal/source"

// object builds a JSON object whose keys keep their order.
type object []source.Field

func (o object) json() *source.Value { return source.NewObject(o...) }

func (o *object) add(key string, v *source.Value) { *o = append(*o, source.Field{Key: key, Value: v}) }
func (o *object) text(key, text string)           { o.add(key, source.NewString(text)) }
func (o *object) number(key string, x float64)    { o.add(key, source.NewNumber(x)) }

func (o *object) addUnlessEmpty(key string, v *source.Value) {
	if v != nil && len(v.Items)+len(v.Fields) > 0 {
		o.add(key, v)
	}
}
