package script

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// A thrown wraps the value of an error that a script raised itself, so that it
// is not taken for one of the interpreter's messages.
type thrown struct{ lua.LValue }

// abort stops the running script and does not return. Unlike an error, pcall cannot catch it.
func (r *Runner) abort(format string, args ...any) {
	r.stop(r.current, r.line(), fmt.Sprintf(format, args...))
	r.lua.RaiseError("stopped")
}

// throw raises a value as an error. A message gets the file and line of a level of the call stack.
func (r *Runner) throw(value lua.LValue, level int) {
	r.current.hookLine = r.line()
	if level > 0 && lua.LVCanConvToString(value) {
		message := toString(value)
		if line, _ := lineAt(r.lua, level); line > 0 {
			message = fmt.Sprintf("%s:%d: %s", r.current.chunk.file, line, message)
		}
		value = lua.LString(message)
	}
	r.lua.Error(thrown{value}, 0)
}

func (r *Runner) error(l *lua.LState) int {
	r.throw(l.Get(1), min(r.optInt(2, 1), maxCalls))
	return 0
}

func (r *Runner) assert(l *lua.LState) int {
	if lua.LVIsFalse(l.CheckAny(1)) {
		message := l.Get(2)
		if message == lua.LNil {
			message = lua.LString("assertion failed!")
		}
		r.throw(message, 1)
	}
	r.spend(l.GetTop() / valuesPerStep)
	return l.GetTop()
}

func (r *Runner) pcall(l *lua.LState) int {
	l.CheckAny(1)
	value, failed := r.try()
	if failed {
		return r.push(lua.LFalse, value)
	}
	return l.GetTop()
}

func (r *Runner) xpcall(l *lua.LState) int {
	handler := l.CheckFunction(2)
	l.SetTop(1)
	value, failed := r.try()
	if failed {
		return r.push(lua.LFalse, r.callValue(handler, value))
	}
	return l.GetTop()
}

// try calls a built-in's first argument with the rest. It replaces them with
// true and the results, or else returns the value of the error.
//
// The call runs in an interpreter of its own, because an error closes every
// upvalue in its interpreter. The callers' locals would then no longer be
// shared with the functions that captured them.
func (r *Runner) try() (value lua.LValue, failed bool) {
	caller, count := r.lua, r.lua.GetTop()
	r.spend(callCost + count/valuesPerStep)
	if r.depth == maxCalls {
		r.abort("%s", overflowMessage())
	}
	if r.depth+1 == len(r.interpreters) {
		r.interpreters = append(r.interpreters, r.newInterpreter())
	}
	callee := r.interpreters[r.depth+1]
	caller.XMoveTo(callee, count)

	r.lua, r.depth = callee, r.depth+1
	err := protectedCall(callee, count-1, lua.MultRet)
	r.lua, r.depth = caller, r.depth-1
	if err != nil {
		return r.catch(err), true
	}
	r.spend(callee.GetTop() / valuesPerStep)
	caller.Push(lua.LTrue)
	callee.XMoveTo(caller, callee.GetTop())
	return nil, false
}

// protectedCall is PCall, which itself panics if the stack fills up just as a function starts.
func protectedCall(l *lua.LState, args, results int) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("stack overflow")
		}
	}()
	return l.PCall(args, results, nil)
}

// catch returns the value that pcall gives for an error. If the error is a
// limit's, catch passes it on and does not return.
func (r *Runner) catch(err error) lua.LValue {
	r.spend(catchCost)
	value, overflow := r.errorValue(err)
	if overflow {
		line, message := r.splitError(err)
		r.stop(r.current, line, message)
	}
	r.checkLength(len(toString(value)))
	r.spend(len(toString(value)))
	return value
}

// errorValue returns the value that an error carries, and whether it is a stack overflow.
func (r *Runner) errorValue(err error) (value lua.LValue, overflow bool) {
	message := err.Error()
	if e, ok := errors.AsType[*lua.ApiError](err); ok {
		if own, ok := e.Object.(thrown); ok {
			return own.LValue, false
		}
		message = e.Object.String()
	}
	// Addresses differ from run to run. The space follows a position that may be empty.
	message = strings.TrimPrefix(r.addresses.ReplaceAllString(message, "$1"), " ")
	return lua.LString(message), strings.HasSuffix(message, "stack overflow") || strings.HasSuffix(message, "registry overflow")
}

// splitError returns an error's line and its message, reworded where the interpreter's is obscure.
func (r *Runner) splitError(err error) (int, string) {
	value, overflow := r.errorValue(err)
	line, message := r.current.hookLine, toString(value)
	if rest, ok := strings.CutPrefix(message, r.current.chunk.file+":"); ok {
		number, rest, _ := strings.Cut(rest, ": ")
		if n, err := strconv.Atoi(number); err == nil {
			line, message = n, rest
		}
	}
	switch {
	case overflow:
		message = overflowMessage()
	case message == "attempt to call a non-function object":
		message = "attempt to call something that is not a function; is its name spelled right?"
	case strings.HasPrefix(message, "attempt to index a non-table object(userdata)"):
		message = "an entity has no fields or methods; pass it to a function of Entity, as in Entity.get_position(e)"
	}
	return line, message
}

func overflowMessage() string {
	return fmt.Sprintf("over the limit of %d calls inside each other, or of the values they hold; is there an endless recursion?", maxCalls)
}
