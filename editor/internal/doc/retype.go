package doc

import (
	"slices"
	"strconv"

	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// Retype converts a written value from one type to another, and keeps what it can. Nil stays nil.
func Retype(written *source.Value, from, to types.Type) *source.Value {
	if written == nil {
		return nil
	}
	v, err := types.FromJSON(from, written)
	if err != nil {
		v = types.Infer(written)
	}
	return convert(v, to).JSON()
}

// convert is types.Convert for a person who edits a type: a value may also move into a list or a
// record and back out, and a field that is renamed keeps its value.
func convert(v types.Value, to types.Type) types.Value {
	switch from := v.Type; {
	case from == to:
		return v
	case from.IsList() && to.IsList() && from != types.ListOf(to) && to != types.ListOf(from):
		items := v.Items()
		for i := range items {
			items[i] = convert(items[i], to.Item())
		}
		return types.Compose(to, items)
	case from.IsRecord() && to.IsRecord():
		return convertRecord(v, to)
	case to.IsList() && from != types.ListOf(to) && !v.IsZero():
		return types.Compose(to, []types.Value{convert(v, to.Item())})
	case to.IsRecord() && from.IsSimple():
		return convertRecord(types.Compose(types.RecordOf(types.Field{Name: to.FieldNames()[0], Type: from}), []types.Value{v}), to)
	case !from.IsSimple() && !v.IsZero() && types.Convert(v, to).IsZero():
		return convert(v.Items()[0], to)
	case from == types.String && to == types.Float:
		if x, err := strconv.ParseFloat(v.Text, 64); err == nil && types.FloatValue(x).Finite() {
			return types.FloatValue(x)
		}
	}
	return types.Convert(v, to)
}

func convertRecord(v types.Value, to types.Type) types.Value {
	oldNames, newNames, values := v.Type.FieldNames(), to.FieldNames(), v.Items()
	converted := make([]types.Value, len(newNames))
	for i, f := range to.Fields() {
		k := slices.Index(oldNames, f.Name)
		if k < 0 && len(oldNames) == len(newNames) && !slices.Contains(newNames, oldNames[i]) {
			k = i
		}
		converted[i] = types.Value{Type: f.Type}
		if k >= 0 {
			converted[i] = convert(values[k], f.Type)
		}
	}
	return types.Compose(to, converted)
}
