package script

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/digest"
)

// A serialized is plain Lua data as immutable bytes: a value, then the fields of
// each table in the order in which the tables were first met. A table is
// written as its index in that order, which preserves sharing and cycles.
type serialized string

const (
	tagNil byte = iota // also ends a table's fields
	tagFalse
	tagTrue
	tagNumber
	tagString
	tagEntity
	tagTable
	tagFrozen // a frozen table, by its id
)

// An encoder serializes values, reusing its buffers.
type encoder struct {
	bytes   []byte
	tables  []tablePath
	indexes map[*lua.LTable]int
	frozen  map[*lua.LTable]frozenTable
	values  int
}

// A tablePath is a table and the field through which it was first reached.
type tablePath struct {
	table  *lua.LTable
	parent int
	key    lua.LValue
}

// encode serializes value into e.bytes. limit is the most values allowed, and
// name is what errors call the value.
func (e *encoder) encode(name string, value lua.LValue, limit int, frozen map[*lua.LTable]frozenTable) *lineError {
	if e.indexes == nil {
		e.indexes = map[*lua.LTable]int{}
	}
	clear(e.indexes)
	clear(e.tables)
	e.bytes, e.tables, e.frozen, e.values = e.bytes[:0], e.tables[:0], frozen, 0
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
				return &lineError{text: fmt.Sprintf("`%s` is over the limit of %d values", name, limit)}
			}
			if len(e.bytes) > maxSerialized {
				return &lineError{text: fmt.Sprintf("`%s` is over the limit of %d MiB", name, maxSerialized>>20)}
			}
		}
		e.bytes = append(e.bytes, tagNil)
	}
	return nil
}

func (e *encoder) value(value lua.LValue, parent int, key lua.LValue) *lineError {
	switch v := value.(type) {
	case lua.LBool:
		tag := tagFalse
		if v {
			tag = tagTrue
		}
		e.bytes = append(e.bytes, tag)
	case lua.LNumber:
		e.word(tagNumber, digest.Bits(float64(v)))
	case lua.LString:
		e.word(tagString, uint64(len(v)))
		e.bytes = append(e.bytes, v...)
	case entity:
		e.word(tagEntity, uint64(v))
	case *lua.LFunction:
		err := &lineError{text: fmt.Sprintf("`%s` is a function; only plain data can be kept or sent", e.path(parent, key))}
		if !v.IsG {
			err.line = v.Proto.LineDefined
		}
		return err
	case *lua.LTable:
		if v.Metatable != lua.LNil {
			return &lineError{text: fmt.Sprintf("`%s` has a metatable; only plain data can be kept or sent", e.path(parent, key))}
		}
		index, seen := e.indexes[v]
		if !seen {
			index, e.indexes[v] = len(e.tables), len(e.tables)
			e.tables = append(e.tables, tablePath{v, parent, key})
			if c, ok := e.frozen[v]; ok {
				e.word(tagFrozen, uint64(c.id))
				break
			}
		}
		e.word(tagTable, uint64(index))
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
			steps = append(steps, fmt.Sprintf(".%.40s", toString(key)))
		} else {
			steps = append(steps, "["+toString(key)+"]")
		}
	}
	slices.Reverse(steps)
	return toString(key) + strings.Join(steps, "")
}

type decoder struct {
	lua    *lua.LState
	rest   serialized
	tables []*lua.LTable // to fill; nil for a frozen one
	values []lua.LValue
	frozen map[heap.Handle]*lua.LTable
}

// decode builds a copy of the data. A frozen table is not copied, unless the
// file no longer has it.
func (from serialized) decode(l *lua.LState, frozen map[heap.Handle]*lua.LTable) lua.LValue {
	d := decoder{lua: l, rest: from, frozen: frozen}
	root := d.value()
	for i := 0; i < len(d.tables); i++ {
		for key := d.value(); key != lua.LNil; key = d.value() {
			value := d.value()
			if d.tables[i] != nil {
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
		return lua.LString(strings.Clone(string(d.take(int(word))))) // a substring would keep all the bytes in memory
	case tagEntity:
		return entity(word)
	case tagTable:
		if int(word) < len(d.values) {
			return d.values[word]
		}
	case tagFrozen:
		if table := d.frozen[heap.Handle(word)]; table != nil {
			d.tables, d.values = append(d.tables, nil), append(d.values, table)
			return table
		}
	}
	table := newTable(d.lua)
	d.tables, d.values = append(d.tables, table), append(d.values, table)
	return table
}

func (d *decoder) take(n int) serialized {
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

// valid reports whether an encoder could have made these bytes, with that limit
// on their values. Only valid bytes may be decoded.
func (from serialized) valid(limit int) bool {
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
		if tag > tagFrozen || len(rest) < 8 {
			return 0, 0, false
		}
		word, rest = binary.LittleEndian.Uint64([]byte(rest[:8])), rest[8:]
		switch {
		case tag == tagString && word > uint64(len(rest)), tag == tagTable && word > uint64(tables):
			return 0, 0, false
		case tag == tagString:
			rest = rest[word:]
		case tag == tagFrozen, tag == tagTable && word == uint64(tables):
			tables++
		}
		return tag, word, true
	}
	if _, _, ok := next(); !ok || len(from) > 2*maxSerialized {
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

func (from serialized) hash(h *digest.Hash) { h.Int(int64(heap.HandleOf(string(from)))) }
