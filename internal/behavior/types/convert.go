package types

import (
	"slices"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// Convert makes a value of another type, keeping as much as it can: a record's
// fields go by name, and a list's items one by one. What cannot be kept is zero.
//
// Nothing in a graph converts implicitly. This is for a reload that changes a
// type, and for the values of scripts and play files, which declare none.
func Convert(v Value, to Type) Value {
	switch from := v.Type; {
	case from == to:
		return v
	case from.IsList() && to.IsList():
		items := v.Items()
		for i := range items {
			items[i] = Convert(items[i], to.Item())
		}
		return Compose(to, items)
	case from.IsRecord() && to.IsRecord():
		return ConvertOnto(v, Value{Type: to})
	case from == Vec2 && to.IsList():
		return Convert(Compose(ListOf(Float), []Value{FloatValue(v.X), FloatValue(v.Y)}), to)
	case from == Vec2 && to.IsRecord():
		return Convert(Compose(RecordOf(Field{Name: "x"}, Field{Name: "y"}), []Value{FloatValue(v.X), FloatValue(v.Y)}), to)
	case to == Vec2 && from.IsRecord():
		x, _ := v.Field("x")
		y, _ := v.Field("y")
		return Vec2Value(geom.V(Convert(x, Float).X, Convert(y, Float).X))
	case to == Vec2 && from == ListOf(Float) && len(v.Items()) == 2:
		return Vec2Value(geom.V(v.Items()[0].X, v.Items()[1].X))
	case from == String && to == Entity, from == Entity && to == String:
		return Value{Type: to, Text: v.Text}
	case from == Float && to == String:
		return StringValue(FormatNumber(v.X))
	case from == Bool && to == Float, from == Float && to == Bool:
		return Value{Type: to, X: Truth(v.X != 0)}
	}
	return Value{Type: to}
}

// ConvertOnto is Convert to the type of base. The fields that a record lacks are taken from base.
func ConvertOnto(v, base Value) Value {
	if !v.Type.IsRecord() || !base.Type.IsRecord() {
		return Convert(v, base.Type)
	}
	names, from, to := v.Type.FieldNames(), v.Items(), base.Items()
	for i, f := range base.Type.Fields() {
		if k := slices.Index(names, f.Name); k >= 0 {
			to[i] = ConvertOnto(from[k], to[i])
		}
	}
	return Compose(base.Type, to)
}

// Migrates reports whether a reload keeps a value whose type has changed from one to another.
func Migrates(from, to Type) bool {
	if from.IsList() && to.IsList() {
		return Migrates(from.Item(), to.Item())
	}
	return from == to || from.IsRecord() && to.IsRecord()
}

// merge is a type to which values of both types convert with little loss: for
// two records, the one with the fields of both.
func merge(a, b Type) Type {
	switch {
	case a == b:
		return a
	case a.IsList() && b.IsList():
		return ListOf(merge(a.Item(), b.Item()))
	case a.IsRecord() && b.IsRecord():
		fields := a.Fields()
		for _, f := range b.Fields() {
			if i := slices.IndexFunc(fields, func(o Field) bool { return o.Name == f.Name }); i >= 0 {
				fields[i].Type = merge(fields[i].Type, f.Type)
			} else {
				fields = append(fields, f)
			}
		}
		if merged := RecordOf(fields...); len(merged) <= MaxSpelling {
			return merged
		}
	case b.Form() > a.Form(): // an empty list says little, and looks like a list of floats
		return b
	}
	return a
}

// InferList makes a list of values whose types may differ.
func InferList(items []Value) Value {
	item := Float
	for i, v := range items {
		if i == 0 {
			item = v.Type
		}
		item = merge(item, v.Type)
	}
	converted := make([]Value, len(items))
	for i, v := range items {
		converted[i] = Convert(v, item)
	}
	return Compose(ListOf(item), converted)
}

// InferRecord makes a record of named values. It leaves out those whose names are not words.
func InferRecord(names []string, values []Value) Value {
	var fields []Field
	var kept []Value
	length := 0
	for i, name := range names {
		length += len(name+": , ") + len(values[i].Type.String())
		if IsWord(name) && length <= MaxSpelling {
			fields = append(fields, Field{Name: name, Type: values[i].Type})
			kept = append(kept, values[i])
		}
	}
	if fields == nil {
		return InferList(nil)
	}
	return Compose(RecordOf(fields...), kept)
}

// Infer reads JSON that has no declared type, for Convert.
func Infer(json *source.Value) Value {
	switch json.Kind {
	case source.Number:
		return FloatValue(json.Number)
	case source.Bool:
		return BoolValue(json.Bool)
	case source.String:
		return StringValue(json.Text)
	case source.List:
		items := make([]Value, min(len(json.Items), MaxItems))
		for i := range items {
			items[i] = Infer(json.Items[i])
		}
		return InferList(items)
	case source.Object:
		names, values := make([]string, len(json.Fields)), make([]Value, len(json.Fields))
		for i, f := range json.Fields {
			names[i], values[i] = f.Key, Infer(f.Value)
		}
		return InferRecord(names, values)
	}
	return Value{Type: Entity}
}
