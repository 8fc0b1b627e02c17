package tiled

import (
	"bytes"
	"image/color"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// maxNumber keeps every coordinate finite and every count within an int32.
const maxNumber = 1e9

// A document is a map, tileset or template file, as a tree in the shape of
// Tiled's JSON whichever format it was saved in.
type document struct {
	source.Reader
	text   []byte
	isJSON bool
	root   *source.Value       // nil if the file cannot be read
	arrays map[source.Pos]span // the inside of each JSON array of cells, which the tree leaves empty
	warned map[string]bool
}

// A span is a range of a document's text.
type span struct{ start, end int }

// parse reads a file that should hold a "map", "tileset" or "template".
func parse(file string, data []byte, kind string) *document {
	d := &document{Reader: source.Reader{File: file}, warned: map[string]bool{}}
	var err error
	d.text, err = source.Text(data)
	if err != nil {
		d.Errorf(source.Pos{}, "%v", err)
		return d
	}
	var root *source.Value
	d.isJSON = !bytes.HasPrefix(bytes.TrimSpace(d.text), []byte("<"))
	if d.isJSON {
		root, d.Problems = source.ParseJSON(file, d.withoutCells())
	} else {
		root = d.parseXML()
	}
	if root == nil {
		return d
	}
	switch found := d.string(root, "type"); {
	case !root.Is(source.Object):
		d.Errorf(root.Pos, "a Tiled %s %s", kind, source.Mismatch("an object in { }", root))
	case found != "" && found != kind:
		d.Errorf(root.Pos, "this is a %.40q file, not a Tiled %s", found, kind)
	default:
		d.root = root
	}
	return d
}

// withoutCells returns the text with the inside of each "data" array blanked out,
// since a Value for each cell would take gigabytes. Positions are unchanged.
func (d *document) withoutCells() []byte {
	text, locator := bytes.Clone(d.text), source.Locator{Text: d.text}
	d.arrays = map[source.Pos]span{}
	for rest := text; ; {
		var found bool
		_, rest, found = bytes.Cut(rest, []byte(`"data"`))
		if !found {
			return text
		}
		rest = bytes.TrimLeft(rest, ": \t\r\n")
		if !bytes.HasPrefix(rest, []byte("[")) {
			continue
		}
		start := len(text) - len(rest) + 1
		end := start
		for ; end < len(text) && !strings.ContainsRune(`[]{}"`, rune(text[end])); end++ {
			if text[end] != '\n' {
				text[end] = ' '
			}
		}
		d.arrays[locator.At(start-1)] = span{start, end}
	}
}

// warnOnce reports only the first warning on a topic, which a file may repeat many times.
func (d *document) warnOnce(topic string, at source.Pos, format string, args ...any) {
	if !d.warned[topic] {
		d.warned[topic] = true
		d.Warnf(at, format, args...)
	}
}

// The methods below read one key of an object, and return the fallback if it is absent or wrong.

func (d *document) string(object *source.Value, key string) string {
	return d.String(object.Get(key), `"`+key+`"`)
}

func (d *document) bool(object *source.Value, key string, fallback bool) bool {
	return d.Bool(object.Get(key), `"`+key+`"`, fallback)
}

func (d *document) number(object *source.Value, key string, fallback float64) float64 {
	v := object.Get(key)
	x := d.Number(v, `"`+key+`"`, fallback)
	if v != nil && math.Abs(x) > maxNumber {
		d.Errorf(v.Pos, "%q is %.30s, past the limit of a billion", key, v)
		return fallback
	}
	return x
}

func (d *document) vec(object *source.Value, x, y string, fallback geom.Vec2) geom.Vec2 {
	return geom.V(d.number(object, x, fallback.X), d.number(object, y, fallback.Y))
}

func (d *document) fraction(object *source.Value, key string, fallback float64) float64 {
	return max(0, min(1, d.number(object, key, fallback)))
}

func (d *document) integer(object *source.Value, key string, minimum, fallback int) int {
	v, x := object.Get(key), d.number(object, key, float64(fallback))
	switch {
	case v == nil:
	case x != math.Trunc(x):
		d.Errorf(v.Pos, "%q must be a whole number, not %.30s", key, v)
	case x < float64(minimum):
		d.Errorf(v.Pos, "%q must be at least %d, not %.30s", key, minimum, v)
	default:
		return int(x)
	}
	return fallback
}

// requiredInteger is integer for a key that must be present. what names the
// object in the message, and the fallback is the minimum.
func (d *document) requiredInteger(object *source.Value, what, key string, minimum int) int {
	d.Require(object, what, key)
	return d.integer(object, key, minimum, minimum)
}

// choice reads one of choices, of which the first is the fallback.
func (d *document) choice(object *source.Value, key string, choices ...string) string {
	text := d.string(object, key)
	if slices.Contains(choices, text) {
		return text
	}
	if text != "" {
		d.Errorf(object.Get(key).Pos, "the %s %.40q is not supported%s", key, text, source.HintOrList(text, choices))
	}
	return choices[0]
}

// objects reads a list of objects.
func (d *document) objects(object *source.Value, key string) []*source.Value {
	list := object.Get(key)
	if list.Is(source.Object) {
		d.Errorf(list.Pos, "%q is in the JSON format of Tiled before 1.2, which is not supported; save the file again in a newer Tiled", key)
		return nil
	}
	items := d.List(list, `"`+key+`"`)
	for _, item := range items {
		if !item.Is(source.Object) {
			d.Errorf(item.Pos, "each of %q %s", key, source.Mismatch("an object in { }", item))
			return nil
		}
	}
	return items
}

// color reads Tiled's #RRGGBB or #AARRGGBB.
func (d *document) color(object *source.Value, key string, fallback color.NRGBA) color.NRGBA {
	text := d.string(object, key)
	if text == "" {
		return fallback
	}
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	argb, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		d.Errorf(object.Get(key).Pos, "%q must be a color, #RRGGBB or #AARRGGBB, not %.40q", key, text)
		return fallback
	}
	return color.NRGBA{R: uint8(argb >> 16), G: uint8(argb >> 8), B: uint8(argb), A: uint8(argb >> 24)}
}

// path reads a reference to another file as a project path. Its fallback is "".
func (d *document) path(object *source.Value, key string) string {
	resolved, err := source.Resolve(path.Dir(d.File), d.string(object, key))
	if v := object.Get(key); err != nil && v.Is(source.String) {
		d.Errorf(v.Pos, "%q: %v", key, err)
	}
	return resolved
}
