package script

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// write adds to a string in the making, within the limits.
func (r *Runner) write(to *strings.Builder, piece string) {
	r.checkLength(to.Len() + len(piece))
	r.spend(1 + len(piece)/bytesPerStep)
	to.WriteString(piece)
}

// part is a piece of a string as a value. It is a copy, so that a short one
// does not keep a long one in memory.
func (r *Runner) part(piece string) lua.LValue {
	r.spendText(len(piece))
	return lua.LString(strings.Clone(piece))
}

func checkText(l *lua.LState, n int) string {
	if !lua.LVCanConvToString(l.Get(n)) {
		l.TypeError(n, lua.LTString)
	}
	return text(l.Get(n))
}

// position resolves a place that may count from the end.
func position(s string, at int) int {
	if at < 0 {
		return len(s) + at + 1
	}
	return at
}

func between(s string, first, last int) string {
	first, last = max(position(s, first), 1), min(position(s, last), len(s))
	if first > last {
		return ""
	}
	return s[first-1 : last]
}

func (r *Runner) sub(l *lua.LState) int {
	return r.results(r.part(between(checkText(l, 1), checkWhole(l, 2), whole(l, 3, -1))))
}

func (r *Runner) bytes(l *lua.LState) int {
	first := whole(l, 2, 1)
	piece := between(checkText(l, 1), first, whole(l, 3, first))
	r.spendResults(len(piece))
	for _, b := range []byte(piece) {
		l.Push(lua.LNumber(b))
	}
	return len(piece)
}

func (r *Runner) rep(l *lua.LState) int {
	s, count := checkText(l, 1), min(max(checkWhole(l, 2), 0), maxString+1)
	r.spendText(len(s) * count)
	return r.results(lua.LString(strings.Repeat(s, count)))
}

func (r *Runner) format(l *lua.LState) int {
	var out strings.Builder
	for rest, n := checkText(l, 1), 1; ; {
		plain, after, found := strings.Cut(rest, "%")
		r.write(&out, plain)
		if !found {
			return r.results(lua.LString(out.String()))
		}
		sized := strings.TrimLeft(after, "-+ #0")
		rest = strings.TrimLeft(sized, "0123456789.")
		spec := after[:len(after)-len(rest)]
		width, precision, _ := strings.Cut(sized[:len(sized)-len(rest)], ".")
		if rest == "" || len(spec) > 10 || len(width) > 2 || len(precision) > 2 || strings.Contains(precision, ".") {
			l.RaiseError("string.format: %.20q is not a format; a width or a precision has at most two digits", "%"+after)
		}
		if verb := rest[0]; verb == '%' {
			r.write(&out, "%")
		} else {
			n++
			r.spend(callCost)
			r.write(&out, r.formatOne(spec, verb, n))
		}
		rest = rest[1:]
	}
}

func (r *Runner) formatOne(spec string, verb byte, n int) string {
	l := r.lua
	switch verb {
	case 'd', 'i', 'u':
		return fmt.Sprintf("%"+spec+"d", checkWhole(l, n))
	case 'o', 'x', 'X':
		return fmt.Sprintf("%"+spec+string(verb), uint64(checkWhole(l, n)))
	case 'c':
		return string([]byte{byte(checkWhole(l, n))})
	case 'e', 'E', 'f', 'g', 'G':
		x, ok := finite(l.CheckNumber(n))
		if !ok {
			return text(lua.LNumber(x))
		}
		if !strings.Contains(spec, ".") {
			spec += ".6"
		}
		return fmt.Sprintf("%"+spec+string(verb), x)
	case 's':
		return fmt.Sprintf("%"+spec+"s", r.show(l.CheckAny(n)))
	case 'q':
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`).Replace(checkText(l, n)) + `"`
	}
	l.RaiseError("string.format: %q is not a format", "%"+spec+string(verb))
	return ""
}

// searchArguments reads the subject, the pattern and the start of find and match.
func (r *Runner) searchArguments() (*matcher, int) {
	m := r.newMatcher()
	return m, min(max(position(m.subject, whole(r.lua, 3, 1))-1, 0), len(m.subject))
}

func (r *Runner) find(l *lua.LState) int {
	m, from := r.searchArguments()
	if l.ToBool(4) {
		pattern := checkText(l, 2)
		r.spend(len(m.subject) / bytesPerStep)
		if i := strings.Index(m.subject[from:], pattern); i >= 0 {
			return r.results(lua.LNumber(from+i+1), lua.LNumber(from+i+len(pattern)))
		}
	} else if m.search(from) {
		return r.results(lua.LNumber(m.start+1), lua.LNumber(m.end)) + r.results(m.captured()...)
	}
	return r.results(lua.LNil)
}

func (r *Runner) match(*lua.LState) int {
	if m, from := r.searchArguments(); m.search(from) {
		return r.results(m.values()...)
	}
	return r.results(lua.LNil)
}

func (r *Runner) gmatch(l *lua.LState) int {
	m, from, module := r.newMatcher(), 0, r.current.module
	madeByHook := module.loaded
	return r.results(l.NewFunction(func(l *lua.LState) int {
		if module.loaded && !madeByHook {
			l.RaiseError("a hook cannot advance a file-level gmatch%s", useState)
		}
		if m.anchored && from > 0 || !m.search(from) {
			return 0
		}
		from = max(m.end, m.start+1)
		return r.results(m.values()...)
	}))
}

func (r *Runner) gsub(l *lua.LState) int {
	m, with := r.newMatcher(), l.Get(3)
	l.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTTable, lua.LTFunction)
	var out strings.Builder
	count, copied := 0, 0
	for from, most := 0, whole(l, 4, len(m.subject)+1); count < most && m.search(from); {
		r.write(&out, m.subject[copied:m.start])
		r.replace(&out, m, with)
		count, copied, from = count+1, m.end, max(m.end, m.start+1)
		if m.anchored {
			break
		}
	}
	r.write(&out, m.subject[copied:])
	return r.results(lua.LString(out.String()), lua.LNumber(count))
}

// replace writes what gsub puts in place of a match.
func (r *Runner) replace(out *strings.Builder, m *matcher, with lua.LValue) {
	matched, values := m.subject[m.start:m.end], m.values()
	var result lua.LValue
	switch with.Type() {
	case lua.LTTable:
		result = r.lua.GetTable(with, values[0])
	case lua.LTFunction:
		result = r.apply(with, values...)
	default:
		r.expand(out, text(with), matched, values)
		return
	}
	switch {
	case lua.LVIsFalse(result):
		r.write(out, matched)
	case lua.LVCanConvToString(result):
		r.write(out, text(result))
	default:
		r.lua.RaiseError("string.gsub: a replacement cannot be %s", kind(result))
	}
}

// expand writes a template in which %0 is the match and %1 to %9 are its captures.
func (r *Runner) expand(out *strings.Builder, template, matched string, values []lua.LValue) {
	for {
		plain, rest, _ := strings.Cut(template, "%")
		r.write(out, plain)
		if rest == "" {
			return
		}
		switch c := rest[0]; {
		case c == '0':
			r.write(out, matched)
		case c < '0' || c > '9':
			r.write(out, rest[:1])
		case int(c-'1') < len(values):
			r.write(out, text(values[c-'1']))
		default:
			r.lua.RaiseError("string.gsub: there is no capture %%%c", c)
		}
		template = rest[1:]
	}
}
