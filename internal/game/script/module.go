package script

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/source"
)

// A module is what a chunk's file-level code built. That code sees neither the
// game nor an earlier `state`, so the result depends on the chunk alone. It is
// read-only once loaded, so all the chunk's scripts share it, and no snapshot
// has to hold it.
type module struct {
	globals *lua.LTable
	strings lua.LValue // the table `string`, in which strings find their methods
	loaded  bool
	initial serialized // `state` as file-level code left it
	problem *source.Problem

	frozen   map[*lua.LTable]frozenTable
	byID     map[heap.Handle]*lua.LTable
	upvalues map[*lua.Upvalue]bool
}

// A frozenTable describes a table that file-level code built and that hooks can
// reach. It is read-only.
type frozenTable struct {
	name string      // of the variable that leads to it
	id   heap.Handle // of the path from there, so it is the same after a reload
}

// module returns a chunk's module, running its file-level code the first time.
func (r *Runner) module(chunk *Chunk) *module {
	if m := r.modules[chunk]; m != nil {
		return m
	}
	for old := range r.modules {
		if old.file == chunk.file && !slices.ContainsFunc(r.scripts, func(s *script) bool { return s.chunk == old }) {
			delete(r.modules, old)
		}
	}
	if r.lua == nil {
		r.resetLua()
	}
	m := &module{globals: r.newGlobals()}
	m.strings = m.globals.RawGetString("string")
	r.modules[chunk] = m

	// Loading takes nothing from the shared budget, since whether a module is
	// already loaded differs between a world and one restored from its snapshot.
	loader := &script{record: record{chunk: chunk}, module: m, stateTable: newTable(r.lua), steps: maxSteps, reserve: maxFrameSteps}
	file := r.lua.NewFunctionFromProto(chunk.proto)
	file.Env = m.globals
	var guards []lua.LValue
	for _, guard := range r.guards() {
		guards = append(guards, r.lua.NewFunction(guard))
	}
	r.callAs(loader, file, guards...)
	if loader.problem == nil {
		m.freeze()
		loader.wrote = true
		r.commitState(loader)
	}
	m.loaded, m.initial, m.problem = true, loader.state, loader.problem
	return m
}

// freeze marks as read-only every table and upvalue that a hook could reach, except `state`.
func (m *module) freeze() {
	m.frozen = map[*lua.LTable]frozenTable{}
	m.byID = map[heap.Handle]*lua.LTable{}
	m.upvalues = map[*lua.Upvalue]bool{}
	type found struct {
		value lua.LValue
		frozenTable
	}
	queue := []found{{m.globals, frozenTable{name: "_G"}}}
	variable := func(name string, value lua.LValue) {
		queue = append(queue, found{value, frozenTable{name, heap.HandleOf(name)}})
	}
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		switch v := at.value.(type) {
		case *lua.LFunction:
			for n, upvalue := range v.Upvalues {
				if !v.IsG && !m.upvalues[upvalue] {
					m.upvalues[upvalue] = true
					variable(v.Proto.DbgUpvalues[n], upvalue.Value())
				}
			}
		case *lua.LTable:
			if _, seen := m.frozen[v]; seen {
				continue
			}
			for at.id == 0 || m.byID[at.id] != nil {
				at.id = heap.HandleOf(fmt.Sprint(at.id, i))
			}
			m.frozen[v], m.byID[at.id] = at.frozenTable, v
			queue = append(queue, found{v.Metatable, frozenTable{name: at.name}})
			for key, value := range fields(v) {
				queue = append(queue, found{key, frozenTable{name: at.name}})
				if v != m.globals {
					queue = append(queue, found{value, frozenTable{at.name, heap.HandleOf(fmt.Sprint(at.id, ".", toString(key)))}})
				} else if key != lua.LString("state") {
					variable(toString(key), value)
				}
			}
			if v == m.globals {
				variable("string", m.strings)
			}
		}
	}
}

// hook returns the global function with that name, or nil.
func (m *module) hook(name string) *lua.LFunction {
	function, _ := m.globals.RawGetString(name).(*lua.LFunction)
	return function
}
