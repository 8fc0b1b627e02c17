package script

import (
	"cmp"
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// instantiate builds a script's Lua values from its record, after it was attached,
// reloaded or restored.
func (r *Runner) instantiate(s *script) {
	s.module = r.module(s.chunk)
	m := s.module
	if m.problem != nil {
		r.stop(s, m.problem.Line, m.problem.Text)
		return
	}
	build := func(from serialized) *lua.LTable { return from.decode(r.lua, m.byID).(*lua.LTable) }
	if s.state == "" {
		s.state, s.initial = m.initial, m.initial
		r.spendOutsideHook(s, len(s.state)/valuesPerStep)
		if s.problem != nil {
			return
		}
	}
	s.stateTable = build(s.state)
	if s.reloaded {
		m.addNewKeys(s.stateTable, build(s.initial), build(m.initial), map[*lua.LTable]bool{})
		s.wrote = true
		r.commitState(s)
		if s.problem == nil {
			s.initial = m.initial
		}
	}
	s.reloaded = false
}

// addNewKeys copies into state the string keys that the file's starting state
// has now and did not have before. A key that the script removed stays removed.
func (m *module) addNewKeys(state, before, now *lua.LTable, seen map[*lua.LTable]bool) {
	if _, readOnly := m.frozen[state]; readOnly || seen[now] {
		return
	}
	seen[now] = true
	for key, value := range fields(now) {
		old := lua.LNil
		if before != nil {
			old = before.RawGet(key)
		}
		switch kept := state.RawGet(key).(type) {
		case *lua.LNilType:
			if old == lua.LNil && key.Type() == lua.LTString {
				state.RawSet(key, value)
			}
		case *lua.LTable:
			if inner, ok := value.(*lua.LTable); ok {
				oldInner, _ := old.(*lua.LTable)
				m.addNewKeys(kept, oldInner, inner, seen)
			}
		}
	}
}

// commitState serializes `state`, if it may have changed. If it is not plain
// data or is too large, the script stops and keeps its previous state.
func (r *Runner) commitState(s *script) {
	if !s.wrote {
		return
	}
	s.wrote = false
	deletedKeys := s.deletedKeys
	s.deletedKeys = nil
	e, frozen := &r.encoder, s.module.frozen
	if c, ok := frozen[s.stateTable]; ok {
		r.stop(s, s.hookLine, fmt.Sprintf("`state` cannot be the same table as the file-level %q, which is read-only; give it a table of its own, and use it by the name `state`", c.name))
		return
	}
	if err := e.encode("state", s.stateTable, maxStateValues, frozen); err != nil {
		r.stop(s, cmp.Or(err.line, s.hookLine), err.text)
		return
	}
	if string(e.bytes) != string(s.state) {
		s.state = serialized(e.bytes)
	}
	for _, v := range e.tables {
		_, readOnly := frozen[v.table]
		_, known := s.committed[v.table]
		if _, deleted := deletedKeys[v.table]; !readOnly && (deleted || !known) {
			r.compact(v.table)
		}
	}
	s.committed, e.indexes = e.indexes, s.committed
	r.spendOutsideHook(s, len(e.tables)*keyCost+2*e.values+len(e.bytes)/bytesPerStep)
}

// compact makes a table exactly what decoding its serialized form would give.
// The interpreter remembers deleted keys, and gives one that is set again its old
// place in the order of pairs, which a restored table could not do.
func (r *Runner) compact(table *lua.LTable) {
	fresh := newTable(r.lua)
	for key, value := range fields(table) {
		fresh.RawSet(key, value)
	}
	*table = *fresh
}

// noteDelete marks a table for compacting, and counts its deleted hash keys, which slow next.
func (s *script) noteDelete(table *lua.LTable, isHashKey bool) {
	if s.deletedKeys == nil {
		s.deletedKeys = map[*lua.LTable]int{}
	}
	count := s.deletedKeys[table]
	if isHashKey {
		count++
	}
	s.deletedKeys[table] = count
}
