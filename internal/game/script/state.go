package script

import (
	"cmp"
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// prepare builds a script's Lua tables from its record, after it was attached,
// reloaded or restored.
func (r *Runner) prepare(s *script) {
	s.module = r.module(s.chunk)
	m := s.module
	if m.problem != nil {
		s.problem = m.problem
		return
	}
	build := func(from image) *lua.LTable { return from.decode(r.lua, m.byID).(*lua.LTable) }
	if s.state == "" {
		s.state, s.initial = m.initial, m.initial
	}
	s.root = build(s.state)
	if s.reloaded {
		m.addNewKeys(s.root, build(s.initial), build(m.initial), map[*lua.LTable]bool{})
		s.wrote = true
		r.settle(s)
		if s.problem == nil {
			s.initial = m.initial
		}
	}
	s.reloaded = false
}

// addNewKeys gives state the names that the file now starts it with, and did
// not before. So what the script has removed does not come back.
func (m *module) addNewKeys(state, before, now *lua.LTable, seen map[*lua.LTable]bool) {
	if _, readOnly := m.constants[state]; readOnly || seen[now] {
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

// settle checks `state` and takes its image. If it cannot be kept, the script
// stops with the last image that could.
func (r *Runner) settle(s *script) {
	if !s.wrote {
		return
	}
	s.wrote = false
	e, constants := &r.encoder, s.module.constants
	if c, ok := constants[s.root]; ok {
		s.stop(s.hookLine, fmt.Sprintf("`state` cannot be the same table as the file-level %q, which is read-only; give it a table of its own, and use it by the name `state`", c.name))
	} else if err := e.encode("state", s.root, maxStateValues, constants); err != nil {
		s.stop(cmp.Or(err.line, s.hookLine), err.text)
	} else {
		if string(e.bytes) != string(s.state) {
			s.state = image(e.bytes)
		}
		for _, v := range e.tables {
			_, readOnly := constants[v.table]
			_, known := s.tidy[v.table]
			if _, deleted := s.deletes[v.table]; !readOnly && (deleted || !known) {
				r.rebuild(v.table)
			}
		}
		s.tidy, e.places = e.places, s.tidy
	}
	s.deletes = nil
}

// rebuild makes a table exactly what decoding its image would. A table
// remembers its deleted keys, and would give one that comes back its old place
// in pairs, which a restored table could not.
func (r *Runner) rebuild(table *lua.LTable) {
	fresh := newTable(r.lua)
	for key, value := range fields(table) {
		fresh.RawSet(key, value)
	}
	*table = *fresh
}

// noteDelete marks a table for rebuilding. A deleted name leaves a trace that slows next.
func (s *script) noteDelete(table *lua.LTable, leavesTrace bool) {
	if s.deletes == nil {
		s.deletes = map[*lua.LTable]int{}
	}
	traces := s.deletes[table]
	if leavesTrace {
		traces++
	}
	s.deletes[table] = traces
}
