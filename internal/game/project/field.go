package project

import (
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// FieldKind is how a component's field is written.
type FieldKind uint8

const (
	NumberField FieldKind = iota
	BoolField
	Vec2Field
	TextField
	ColorField  // "#rrggbb", "#rrggbbaa", or three or four numbers from 0 to 1
	LayersField // a list of numbers from 1 to 32
	JSONField   // an object, which is not part of Parts
)

// A Field is one key of a component.
type Field struct {
	Name, Summary string
	Kind          FieldKind
	Names         vm.Names
	Choices       []string

	// JSON is the field's value as a file would write it. It is nil for a JSONField.
	JSON  func(*Parts, *vm.Symbols) *source.Value
	read  func(r *reader, v *source.Value, what string, into *Parts)
	patch func(live, before, after *Parts)
}

func field[T comparable](name, summary string, kind FieldKind, at func(*Parts) *T,
	read func(r *reader, v *source.Value, what string, old T) T, write func(T, *vm.Symbols) *source.Value,
) Field {
	return Field{
		Name: name, Summary: summary, Kind: kind,
		JSON: func(p *Parts, symbols *vm.Symbols) *source.Value { return write(*at(p), symbols) },
		read: func(r *reader, v *source.Value, what string, p *Parts) { *at(p) = read(r, v, what, *at(p)) },
		patch: func(live, before, after *Parts) {
			if *at(before) != *at(after) {
				*at(live) = *at(after)
			}
		},
	}
}

// Patch applies to a live entity what changed between two versions of its
// file, field by field, and nothing else.
func (k *Kit) Patch(live, before, after *Parts) {
	live.Has = live.Has&^(before.Has&^after.Has) | after.Has&^before.Has
	defaults := Defaults()
	for _, c := range k.Components {
		old := before
		if before.Has&c.Bit == 0 {
			old = &defaults
		}
		for _, f := range c.Fields {
			if f.patch != nil {
				f.patch(live, old, after)
			}
		}
	}
}

// A reader reads the files whose forms this package defines.
type reader struct {
	source.Reader
	*Kit
	refs []ref
}

// A ref is a place where a file names another.
type ref struct {
	names vm.Names
	name  string
	at    source.Pos
}

func writeNumber(x float64, _ *vm.Symbols) *source.Value { return source.NewNumber(x) }
func writeVec2(v geom.Vec2, _ *vm.Symbols) *source.Value { return source.NewVec2(v) }
func writeText(s vm.Symbol, symbols *vm.Symbols) *source.Value {
	return source.NewString(symbols.Text(s))
}

func number(name, summary string, at func(*Parts) *float64) Field {
	return field(name, summary, NumberField, at, (*reader).Number, writeNumber)
}

// amount is a number that cannot be negative.
func amount(name, summary string, at func(*Parts) *float64) Field {
	return field(name, summary, NumberField, at, func(r *reader, v *source.Value, what string, old float64) float64 {
		x := r.Number(v, what, old)
		if x < 0 {
			r.Errorf(v.Pos, "%s cannot be negative", what)
		}
		return x
	}, writeNumber)
}

func vector(name, summary string, at func(*Parts) *geom.Vec2) Field {
	return field(name, summary, Vec2Field, at, (*reader).Vec2, writeVec2)
}

// extent is a vector that cannot be negative.
func extent(name, summary string, at func(*Parts) *geom.Vec2) Field {
	return field(name, summary, Vec2Field, at, func(r *reader, v *source.Value, what string, old geom.Vec2) geom.Vec2 {
		size := r.Vec2(v, what, old)
		if size.X < 0 || size.Y < 0 {
			r.Errorf(v.Pos, "%s cannot be negative", what)
		}
		return size
	}, writeVec2)
}

func flag(name, summary string, at func(*Parts) *bool) Field {
	return field(name, summary, BoolField, at, (*reader).Bool, func(b bool, _ *vm.Symbols) *source.Value { return source.NewBool(b) })
}

func text(name string, names vm.Names, summary string, at func(*Parts) *vm.Symbol, choices ...string) Field {
	f := field(name, summary, TextField, at, func(r *reader, v *source.Value, what string, _ vm.Symbol) vm.Symbol {
		written := r.String(v, what)
		if choices != nil && v.Is(source.String) {
			if written = strings.ToLower(strings.TrimSpace(written)); !slices.Contains(choices, written) {
				r.Errorf(v.Pos, "%s cannot be %q%s", what, v.Text, source.HintOrList(written, choices))
			}
		}
		return r.Symbols.Intern(written)
	}, writeText)
	f.Names, f.Choices = names, choices
	return f
}

// asset is a path, which is kept in its clean form, relative to assets/.
func asset(name string, names vm.Names, summary string, at func(*Parts) *vm.Symbol) Field {
	f := field(name, summary, TextField, at, func(r *reader, v *source.Value, what string, _ vm.Symbol) vm.Symbol {
		return r.Symbols.Intern(r.asset(v, what, names))
	}, writeText)
	f.Names = names
	return f
}

func (r *reader) asset(v *source.Value, what string, names vm.Names) string {
	written := r.String(v, what)
	if written == "" {
		return ""
	}
	name, err := source.Resolve(AssetsDir, written)
	if err != nil {
		r.Errorf(v.Pos, "%s: %v", what, err)
		return ""
	}
	r.refs = append(r.refs, ref{names, written, v.Pos})
	return AssetRef(name)
}

func color(name, summary string, at func(*Parts) *Color) Field {
	return field(name, summary, ColorField, at, (*reader).color, func(c Color, _ *vm.Symbols) *source.Value { return source.NewString(c.Hex()) })
}

// Hex is "#rrggbb", with "aa" after it unless the color is opaque.
func (c Color) Hex() string {
	var channels [4]byte
	for i, x := range c {
		channels[i] = byte(x*255 + 0.5)
	}
	if channels[3] == 255 {
		return "#" + hex.EncodeToString(channels[:3])
	}
	return "#" + hex.EncodeToString(channels[:])
}

// ParseColor reads what Hex writes.
func ParseColor(text string) (Color, bool) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	bits, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 6 && len(digits) != 8 {
		return Color{}, false
	}
	c := White()
	for i := range len(digits) / 2 {
		c[i] = float64(byte(bits>>(4*len(digits)-8*i-8))) / 255
	}
	return c, true
}

func (r *reader) color(v *source.Value, what string, old Color) Color {
	if v == nil {
		return old
	}
	c, ok := ParseColor(v.Text)
	if len(v.Items) == 3 || len(v.Items) == 4 {
		c, ok = White(), true
		for i, item := range v.Items {
			c[i] = item.Number
			ok = ok && item.Is(source.Number) && c[i] >= 0 && c[i] <= 1
		}
	}
	if !ok || v.Is(source.Number) {
		r.Errorf(v.Pos, `%s must be "#rrggbb", "#rrggbbaa", or three or four numbers from 0 to 1`, what)
	}
	return c
}

func layers(name, summary string, at func(*Parts) *uint32) Field {
	return field(name, summary, LayersField, at, func(r *reader, v *source.Value, what string, _ uint32) (bits uint32) {
		for _, item := range r.List(v, what) {
			if layer := r.Number(item, "a layer", 1); layer < 1 || layer > 32 || layer != float64(int(layer)) {
				r.Errorf(item.Pos, "a layer is a whole number from 1 to 32, not %s", item)
			} else {
				bits |= 1 << (int(layer) - 1)
			}
		}
		return bits
	}, func(bits uint32, _ *vm.Symbols) *source.Value {
		list := source.NewList()
		for layer := range 32 {
			if bits>>layer&1 != 0 {
				list.Items = append(list.Items, source.NewNumber(float64(layer+1)))
			}
		}
		return list
	})
}
