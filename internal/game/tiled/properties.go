package tiled

import (
	"cmp"
	"fmt"
	"image/color"
	"path"
	"strings"

	"pinwheel/internal/source"
)

// reference is the Kind of a property that holds an object's id, until
// resolveReferences replaces it. None is left in a loaded Map.
const reference = source.Object + 1

// class reads the key "type", which Tiled 1.9 alone calls "class".
func (d *document) class(v *source.Value) string {
	return cmp.Or(d.string(v, "type"), d.string(v, "class"))
}

func (d *document) properties(owner *source.Value) []source.Field {
	var fields []source.Field
	for _, v := range d.objects(owner, "properties") {
		d.Require(v, "a property", "name")
		name := d.string(v, "name")
		fields = append(fields, source.Field{Key: name, Pos: v.Pos, Value: d.propertyValue(v, name)})
	}
	return merge(nil, fields, source.Pos{})
}

func (d *document) propertyValue(v *source.Value, name string) *source.Value {
	what, given := fmt.Sprintf("the property %.60q", name), v.Get("value")
	value := &source.Value{Kind: source.String, Pos: v.Pos}
	switch kind := d.string(v, "type"); kind {
	case "", "string":
		return cmp.Or(given, value)
	case "bool":
		value.Kind, value.Bool = source.Bool, d.Bool(given, what, false)
	case "int", "float":
		value.Kind, value.Number = source.Number, d.Number(given, what, 0)
	case "object":
		value.Kind, value.Number = reference, float64(d.integer(v, "value", 0, 0))
	case "color":
		if d.String(given, what) != "" {
			c := d.color(v, "value", color.NRGBA{})
			value.Text = fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
			if c.A < 255 {
				value.Text += fmt.Sprintf("%02x", c.A)
			}
		}
	case "file":
		// Tiled's paths start at the file that holds them, and Pinwheel's at assets/.
		value.Text = d.String(given, what)
		if file, err := source.Resolve(path.Dir(d.File), value.Text); err == nil {
			value.Text = strings.TrimPrefix(file, "assets/")
		} else if value.Text != "" {
			d.Warnf(v.Pos, "%s: %v", what, err)
		}
	case "class":
		// XML has typed members, and JSON a plain object.
		value.Kind, value.Fields = source.Object, d.Map(given, what)
		if given == nil {
			value.Fields = d.properties(v)
		}
	case "list":
		value.Kind = source.List
		for _, item := range d.objects(v, "value") {
			value.Items = append(value.Items, d.propertyValue(item, name))
		}
	default:
		d.Warnf(v.Pos, "%s has the type %.40q, which is not supported; it is kept as it is written", what, kind)
		return cmp.Or(given, value)
	}
	return value
}

// merge returns the inherited properties overridden by own. The inherited ones
// may come from another file, so they take the position of their new owner.
func merge(inherited, own []source.Field, owner source.Pos) []source.Field {
	var merged []source.Field
	index := map[string]int{}
	put := func(f source.Field) {
		if i, ok := index[f.Key]; ok {
			merged[i] = f
		} else {
			index[f.Key] = len(merged)
			merged = append(merged, f)
		}
	}
	for _, f := range inherited {
		f.Pos = owner
		put(f)
	}
	for _, f := range own {
		put(f)
	}
	return merged
}

// resolveReferences returns a copy of v at a position in the map's file, with
// each reference to an object replaced by its entity name.
func (l *loader) resolveReferences(v *source.Value, at source.Pos, names map[int]string) *source.Value {
	if v.Kind == reference {
		name := names[int(v.Number)]
		if name == "" && v.Number != 0 {
			l.Warnf(at, "a property refers to object %.0f, which the map does not have", v.Number)
		}
		return &source.Value{Kind: source.String, Pos: at, Text: name}
	}
	linked := &source.Value{Kind: v.Kind, Pos: at, Bool: v.Bool, Number: v.Number, Text: v.Text}
	withinLimit := l.reserveParts(l.document, at, len(v.Items)+len(v.Fields))
	if withinLimit {
		for _, item := range v.Items {
			linked.Items = append(linked.Items, l.resolveReferences(item, at, names))
		}
		for _, f := range v.Fields {
			linked.Fields = append(linked.Fields, source.Field{Key: f.Key, Pos: at, Value: l.resolveReferences(f.Value, at, names)})
		}
	}
	return linked
}

// solidity reads the class and the properties of a layer, a tile or an object.
func (d *document) solidity(class string, properties []source.Field) solidity {
	var s solidity
	settingOf := func(word string) *tristate {
		switch strings.ToLower(word) {
		case "solid":
			return &s.solid
		case "one_way":
			return &s.oneWay
		}
		return nil
	}
	if a := settingOf(class); a != nil {
		*a = yes
	}
	for _, f := range properties {
		// Before Tiled had types, every property was text.
		switch a, text := settingOf(f.Key), strings.ToLower(f.Value.Text); {
		case a == nil:
		case f.Value.Bool || text == "true":
			*a = yes
		case f.Value.Is(source.Bool) || text == "false":
			*a = no
		default:
			d.Warnf(f.Pos, "the property %q has no effect unless it is a bool", f.Key)
		}
	}
	return s
}
