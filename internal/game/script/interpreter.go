package script

import (
	"regexp"

	lua "github.com/yuin/gopher-lua"
)

// resetLua replaces the interpreters, since a stack overflow can leave one
// unusable. Tables and functions belong to none of them, and stay valid.
func (r *Runner) resetLua() {
	l := r.newInterpreter()
	r.lua, r.interpreters, r.depth = l, []*lua.LState{l}, 0
}

func (r *Runner) newInterpreter() *lua.LState {
	l := lua.NewState(lua.Options{
		SkipOpenLibs: true, CallStackSize: maxCalls,
		RegistrySize: 512, RegistryGrowStep: 512, RegistryMaxSize: maxRegisters,
	})
	if r.stringMeta == nil {
		r.stringMeta = r.newStringMetatable(l)
		r.addresses = regexp.MustCompile(`(table|function): 0x[0-9a-f]+`)
	}
	l.SetMetatable(lua.LString(""), r.stringMeta)
	l.SetContext(newMeter(r))
	return l
}

// push pushes values and returns their count, as a built-in returns results.
func (r *Runner) push(values ...lua.LValue) int {
	for _, v := range values {
		r.lua.Push(v)
	}
	return len(values)
}

// callValue calls a Lua value from a built-in, for one result.
func (r *Runner) callValue(function lua.LValue, args ...lua.LValue) lua.LValue {
	r.spend(callCost)
	r.lua.Push(function)
	r.lua.Call(r.push(args...), 1)
	result := r.lua.Get(-1)
	r.lua.Pop(1)
	return result
}

// callMetamethod calls the first operand's metamethod for an event, or else the second's.
// It skips strings, whose metamethods are the callers of this.
func (r *Runner) callMetamethod(event string, a, b lua.LValue) (result lua.LValue, found bool) {
	for _, operand := range [...]lua.LValue{a, b} {
		if handler := r.lua.GetMetaField(operand, event); handler != lua.LNil && operand.Type() != lua.LTString {
			return r.callValue(handler, a, b), true
		}
	}
	return nil, false
}

// line returns the line that the innermost Lua function is running.
func (r *Runner) line() int {
	for depth := r.depth; depth >= 0; depth-- {
		for level := range maxCalls {
			line, exists := lineAt(r.interpreters[depth], level)
			if line > 0 {
				return line
			}
			if !exists {
				break
			}
		}
	}
	return r.current.hookLine
}

// lineAt returns the line at a level of the call stack, where level 0 is the
// running function. A built-in has no line above 0.
func lineAt(l *lua.LState, level int) (line int, exists bool) {
	frame, exists := l.GetStack(level)
	if !exists {
		return 0, false
	}
	_, _ = l.GetInfo("l", frame, lua.LNil) // it fails only for an unknown letter
	return frame.CurrentLine, true
}
