package script

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/behavior/vm"
)

// An image is plain Lua data as immutable bytes: a value, then the fields of
// each table in the order in which the tables were first met. A table is
// written as its place in that order, so shared and cyclic ones stay so.
type image string

const (
	tagNil byte = iota // also ends a table's fields
	tagFalse
	tagTrue
	tagNumber
	tagString
	tagEntity
	tagTable
	tagConstant // a table that a file built, with its id
)

// An encoder makes images. It is kept for the sake of its buffers.
type encoder struct {
	bytes     []byte
	tables    []visit
	places    map[*lua.LTable]int
	constants map[*lua.LTable]constant
	values    int
}

// A visit is a table and how it was reached.
type visit struct {
	table  *lua.LTable
	parent int
	key    lua.LValue
}

// encode leaves value's image in e.bytes. Its errors call the value name.
func (e *encoder) encode(name string, value lua.LValue, limit int, constants map[*lua.LTable]constant) *fault {
	if e.places == nil {
		e.places = map[*lua.LTable]int{}
	}
	clear(e.places)
	clear(e.tables)
	e.bytes, e.tables, e.constants, e.values = e.bytes[:0], e.tables[:0], constants, 0
	if err := e.value(value, -1, lua.LString(name)); err != nil {
		return err
	}
	for i := 0; i < len(e.tables); i++ {
		table := e.tables[i].table
		e.values += table.Len() // gaps take room too
		for key, value := range fields(table) {
			if arrayIndex(key) == 0 {
				e.values++
			}
			if err := e.value(key, i, key); err != nil {
				return err
			}
			if err := e.value(value, i, key); err != nil {
				return err
			}
			if e.values > limit {
				return &fault{text: fmt.Sprintf("`%s` is over the limit of %d values", name, limit)}
			}
			if len(e.bytes) > maxImage {
				return &fault{text: fmt.Sprintf("`%s` is over the limit of %d MiB", name, maxImage>>20)}
			}
		}
		e.bytes = append(e.bytes, tagNil)
	}
	return nil
}

func (e *encoder) value(value lua.LValue, parent int, key lua.LValue) *fault {
	switch v := value.(type) {
	case lua.LBool:
		tag := tagFalse
		if v {
			tag = tagTrue
		}
		e.bytes = append(e.bytes, tag)
	case lua.LNumber:
		x := float64(v)
		if math.IsNaN(x) {
			x = math.NaN() // its bits depend on the processor
		}
		e.word(tagNumber, math.Float64bits(x))
	case lua.LString:
		e.word(tagString, uint64(len(v)))
		e.bytes = append(e.bytes, v...)
	case entity:
		e.word(tagEntity, uint64(v))
	case *lua.LFunction:
		err := &fault{text: fmt.Sprintf("`%s` is a function; only plain data can be kept or sent", e.path(parent, key))}
		if !v.IsG {
			err.line = v.Proto.LineDefined
		}
		return err
	case *lua.LTable:
		if v.Metatable != lua.LNil {
			return &fault{text: fmt.Sprintf("`%s` has a metatable; only plain data can be kept or sent", e.path(parent, key))}
		}
		place, seen := e.places[v]
		if !seen {
			place, e.places[v] = len(e.tables), len(e.tables)
			e.tables = append(e.tables, visit{v, parent, key})
			if c, ok := e.constants[v]; ok {
				e.word(tagConstant, uint64(c.id))
				break
			}
		}
		e.word(tagTable, uint64(place))
	default:
		e.bytes = append(e.bytes, tagNil)
	}
	return nil
}

func (e *encoder) word(tag byte, bits uint64) {
	e.bytes = binary.LittleEndian.AppendUint64(append(e.bytes, tag), bits)
}

// path names a field as a script would, such as state.items[2].
func (e *encoder) path(parent int, key lua.LValue) string {
	var steps []string
	for ; parent >= 0; parent, key = e.tables[parent].parent, e.tables[parent].key {
		if key.Type() == lua.LTString {
			steps = append(steps, fmt.Sprintf(".%.40s", text(key)))
		} else {
			steps = append(steps, "["+text(key)+"]")
		}
	}
	slices.Reverse(steps)
	return text(key) + strings.Join(steps, "")
}

type decoder struct {
	lua       *lua.LState
	rest      image
	tables    []*lua.LTable // nil for a constant, which is there already
	values    []lua.LValue
	constants map[vm.Symbol]*lua.LTable
}

// decode builds the data anew. A constant that the file no longer has becomes a copy.
func (from image) decode(l *lua.LState, constants map[vm.Symbol]*lua.LTable) lua.LValue {
	d := decoder{lua: l, rest: from, constants: constants}
	root := d.value()
	for i := 0; i < len(d.tables); i++ {
		for key := d.value(); key != lua.LNil; key = d.value() {
			if value := d.value(); d.tables[i] != nil {
				d.tables[i].RawSet(key, value)
			}
		}
	}
	return root
}

func (d *decoder) value() lua.LValue {
	tag := d.take(1)[0]
	switch tag {
	case tagNil:
		return lua.LNil
	case tagFalse, tagTrue:
		return lua.LBool(tag == tagTrue)
	}
	word := binary.LittleEndian.Uint64([]byte(d.take(8)))
	switch tag {
	case tagNumber:
		return lua.LNumber(math.Float64frombits(word))
	case tagString:
		return lua.LString(strings.Clone(string(d.take(int(word))))) // or it would keep the whole image alive
	case tagEntity:
		return entity(word)
	case tagTable:
		if int(word) < len(d.values) {
			return d.values[word]
		}
	case tagConstant:
		if table := d.constants[vm.Symbol(word)]; table != nil {
			d.tables, d.values = append(d.tables, nil), append(d.values, table)
			return table
		}
	}
	table := newTable(d.lua)
	d.tables, d.values = append(d.tables, table), append(d.values, table)
	return table
}

func (d *decoder) take(n int) image {
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

// valid reports whether an encoder could have made the image, with that limit
// on its values. Only a valid image may be decoded.
func (from image) valid(limit int) bool {
	rest, tables := from, 0
	// next consumes one value. For a number, word holds its bits.
	next := func() (tag byte, word uint64, ok bool) {
		if rest == "" {
			return 0, 0, false
		}
		tag, rest = rest[0], rest[1:]
		if tag <= tagTrue {
			return tag, 0, true
		}
		if tag > tagConstant || len(rest) < 8 {
			return 0, 0, false
		}
		word, rest = binary.LittleEndian.Uint64([]byte(rest[:8])), rest[8:]
		switch {
		case tag == tagString && word > uint64(len(rest)), tag == tagTable && word > uint64(tables):
			return 0, 0, false
		case tag == tagString:
			rest = rest[word:]
		case tag == tagConstant, tag == tagTable && word == uint64(tables):
			tables++
		}
		return tag, word, true
	}
	if _, _, ok := next(); !ok || len(from) > 2*maxImage {
		return false
	}
	values := 0
	for table, length := 0, 0; table < tables; {
		tag, word, ok := next()
		if !ok {
			return false
		}
		if tag == tagNil {
			table, length = table+1, 0
			continue
		}
		index := 0
		if tag == tagNumber {
			key := math.Float64frombits(word)
			if math.IsNaN(key) || key > maxIndex && key == math.Floor(key) {
				return false
			}
			index = arrayIndex(lua.LNumber(key))
		}
		if index == 0 {
			values++
		}
		values += max(index-length, 0)
		length = max(length, index)
		if tag, _, ok := next(); !ok || tag == tagNil || values > limit {
			return false
		}
	}
	return rest == ""
}

func (from image) hash(h *vm.Hash) { h.Int(int64(vm.SymbolOf(string(from)))) }
