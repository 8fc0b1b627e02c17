package script

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/source"
)

// A module is what a chunk's file-level code built. That code sees neither the
// game nor an earlier `state`, so the result depends on the chunk alone. It is
// read-only once loaded, so all the chunk's scripts share it, and no snapshot
// has to hold it.
type module struct {
	globals *lua.LTable
	strings lua.LValue // where strings find their methods
	loaded  bool
	initial image // of `state`
	problem *source.Problem

	constants map[*lua.LTable]constant
	byID      map[vm.Symbol]*lua.LTable
	upvalues  map[*lua.Upvalue]bool
}

// A constant is a table that the file built and its functions can reach.
type constant struct {
	name string    // of the variable that leads to it
	id   vm.Symbol // of the path from there, so it holds over a reload
}

// module loads a chunk, or finds it loaded.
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
		r.openLua()
	}
	m := &module{globals: r.newGlobals()}
	m.strings = m.globals.RawGetString("string")
	r.modules[chunk] = m

	loader := &script{record: record{chunk: chunk}, module: m, root: newTable(r.lua), steps: maxSteps}
	file := r.lua.NewFunctionFromProto(chunk.proto)
	file.Env = m.globals
	var guards []lua.LValue
	for _, guard := range r.guards() {
		guards = append(guards, r.lua.NewFunction(guard))
	}
	r.enter(loader, file, guards...)
	if loader.problem == nil {
		m.freeze()
		loader.wrote = true
		r.settle(loader)
	}
	m.loaded, m.initial, m.problem = true, loader.state, loader.problem
	return m
}

// freeze finds every table and variable that a hook could reach, but for `state`.
func (m *module) freeze() {
	m.constants, m.byID, m.upvalues = map[*lua.LTable]constant{}, map[vm.Symbol]*lua.LTable{}, map[*lua.Upvalue]bool{}
	type found struct {
		value lua.LValue
		constant
	}
	queue := []found{{m.globals, constant{name: "_G"}}}
	variable := func(name string, value lua.LValue) {
		queue = append(queue, found{value, constant{name, vm.SymbolOf(name)}})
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
			if _, seen := m.constants[v]; seen {
				continue
			}
			for at.id == 0 || m.byID[at.id] != nil {
				at.id = vm.SymbolOf(fmt.Sprint(at.id, i))
			}
			m.constants[v], m.byID[at.id] = at.constant, v
			queue = append(queue, found{v.Metatable, constant{name: at.name}})
			for key, value := range fields(v) {
				queue = append(queue, found{key, constant{name: at.name}})
				if v != m.globals {
					queue = append(queue, found{value, constant{at.name, vm.SymbolOf(fmt.Sprint(at.id, ".", text(key)))}})
				} else if key != lua.LString("state") {
					variable(text(key), value)
				}
			}
			if v == m.globals {
				variable("string", m.strings)
			}
		}
	}
}

// hook is the global function with that name, or nil.
func (m *module) hook(name string) *lua.LFunction {
	function, _ := m.globals.RawGetString(name).(*lua.LFunction)
	return function
}
