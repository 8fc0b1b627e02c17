package script

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"
)

// write appends to a string being built, and charges for it.
func (r *Runner) write(to *strings.Builder, piece string) {
	r.checkLength(to.Len() + len(piece))
	r.spend(1 + len(piece)/bytesPerStep)
	to.WriteString(piece)
}

// substring returns a copy of a piece of a string, so that a short one does not
// keep a long one in memory.
func (r *Runner) substring(piece string) lua.LValue {
	r.spendString(len(piece))
	return lua.LString(strings.Clone(piece))
}

func checkString(l *lua.LState, n int) string {
	if !lua.LVCanConvToString(l.Get(n)) {
		l.TypeError(n, lua.LTString)
	}
	return toString(l.Get(n))
}

// absoluteIndex resolves an index that may count from the end.
func absoluteIndex(s string, at int) int {
	if at < 0 {
		return len(s) + at + 1
	}
	return at
}

// slice returns what string.sub does.
func slice(s string, first, last int) string {
	first, last = max(absoluteIndex(s, first), 1), min(absoluteIndex(s, last), len(s))
	if first > last {
		return ""
	}
	return s[first-1 : last]
}

func (r *Runner) sub(l *lua.LState) int {
	return r.push(r.substring(slice(checkString(l, 1), r.checkInt(2), r.optInt(3, -1))))
}

func (r *Runner) stringByte(l *lua.LState) int {
	first := r.optInt(2, 1)
	piece := slice(checkString(l, 1), first, r.optInt(3, first))
	r.spendResults(len(piece))
	for _, b := range []byte(piece) {
		l.Push(lua.LNumber(b))
	}
	return len(piece)
}

func (r *Runner) stringLen(l *lua.LState) int { return r.push(lua.LNumber(len(checkString(l, 1)))) }

func (r *Runner) char(l *lua.LState) int {
	r.spend(l.GetTop())
	codes := make([]byte, l.GetTop())
	for i := range codes {
		code := r.checkInt(i + 1)
		if code < 0 || code > 255 {
			l.ArgError(i+1, "a byte is from 0 to 255")
		}
		codes[i] = byte(code)
	}
	return r.push(lua.LString(codes))
}

// textFunction makes a function that returns its argument as changed by edit.
func (r *Runner) textFunction(edit func(string) string) lua.LGFunction {
	return func(l *lua.LState) int {
		s := checkString(l, 1)
		r.spend(1 + len(s)/valuesPerStep)
		edited := edit(s)
		if len(edited) > len(s) { // a letter's other case can have more bytes
			r.spendString(len(edited))
		}
		return r.push(lua.LString(edited))
	}
}

// changeCase returns an edit that converts the letters of any language, and leaves alone the bytes that are not UTF-8.
func changeCase(convert func(rune) rune) func(string) string {
	return func(s string) string {
		changed := make([]byte, 0, len(s))
		for i, letter := range s {
			if letter == utf8.RuneError && !strings.HasPrefix(s[i:], string(utf8.RuneError)) {
				changed = append(changed, s[i])
			} else {
				changed = utf8.AppendRune(changed, convert(letter))
			}
		}
		return string(changed)
	}
}

func reverseBytes(s string) string {
	reversed := []byte(s)
	slices.Reverse(reversed)
	return string(reversed)
}

func (r *Runner) rep(l *lua.LState) int {
	s, count := checkString(l, 1), min(max(r.checkInt(2), 0), maxString+1)
	r.spendString(len(s) * count)
	return r.push(lua.LString(strings.Repeat(s, count)))
}

func (r *Runner) format(l *lua.LState) int {
	var out strings.Builder
	for rest, n := checkString(l, 1), 1; ; {
		plain, after, found := strings.Cut(rest, "%")
		r.write(&out, plain)
		if !found {
			return r.push(lua.LString(out.String()))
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
		return fmt.Sprintf("%"+spec+"d", r.checkInt(n))
	case 'o', 'x', 'X':
		return fmt.Sprintf("%"+spec+string(verb), uint64(r.checkInt(n)))
	case 'c':
		return pad(spec, string([]byte{byte(r.checkInt(n))}))
	case 'e', 'E', 'f', 'g', 'G':
		x, ok := finite(lua.LNumber(r.checkNumber(n)))
		if !ok {
			return pad(spec, toString(lua.LNumber(x)))
		}
		if !strings.Contains(spec, ".") {
			spec += ".6"
		}
		digits := fmt.Sprintf("%"+spec+string(verb), x)
		r.spend(len(digits) * digitCost)
		return digits
	case 's':
		s := r.display(l.CheckAny(n))
		if _, precision, found := strings.Cut(spec, "."); found {
			length, _ := strconv.Atoi(precision) // "" means 0
			s = fmt.Sprintf("%.*s", length, s)
		}
		return pad(spec, s)
	case 'q':
		r.spend(tableCost + len(checkString(l, n))/valuesPerStep)
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`).Replace(checkString(l, n)) + `"`
	}
	l.RaiseError("string.format: %q is not a format", "%"+spec+string(verb))
	return ""
}

// pad fills s with spaces to the width in a format. It counts characters.
func pad(spec, s string) string {
	digits, _, _ := strings.Cut(strings.TrimLeft(spec, "-+ #0"), ".")
	width, _ := strconv.Atoi(digits) // "" means 0
	spaces := strings.Repeat(" ", max(width-utf8.RuneCountInString(s), 0))
	if strings.Contains(spec, "-") {
		return s + spaces
	}
	return spaces + s
}

// searchArguments reads the subject, the pattern and the start of find and match.
func (r *Runner) searchArguments() (*matcher, int) {
	m := r.newMatcher()
	return m, min(max(absoluteIndex(m.subject, r.optInt(3, 1))-1, 0), len(m.subject))
}

func (r *Runner) find(l *lua.LState) int {
	m, from := r.searchArguments()
	if l.ToBool(4) {
		pattern := checkString(l, 2)
		r.spend(len(m.subject) / bytesPerStep)
		if i := strings.Index(m.subject[from:], pattern); i >= 0 {
			return r.push(lua.LNumber(from+i+1), lua.LNumber(from+i+len(pattern)))
		}
	} else if m.search(from) {
		return r.push(lua.LNumber(m.start+1), lua.LNumber(m.end)) + r.push(m.captured()...)
	}
	return r.push(lua.LNil)
}

func (r *Runner) match(*lua.LState) int {
	if m, from := r.searchArguments(); m.search(from) {
		return r.push(m.values()...)
	}
	return r.push(lua.LNil)
}

func (r *Runner) gmatch(l *lua.LState) int {
	m, from, module := r.newMatcher(), 0, r.current.module
	madeByHook := module.loaded
	return r.push(l.NewFunction(func(l *lua.LState) int {
		if module.loaded && !madeByHook {
			l.RaiseError("a hook cannot advance a file-level gmatch%s", useState)
		}
		if m.anchored && from > 0 || !m.search(from) {
			return 0
		}
		from = max(m.end, m.start+1)
		return r.push(m.values()...)
	}))
}

func (r *Runner) gsub(l *lua.LState) int {
	m, with := r.newMatcher(), l.Get(3)
	l.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTTable, lua.LTFunction)
	var out strings.Builder
	count, copied := 0, 0
	for from, limit := 0, r.optInt(4, len(m.subject)+1); count < limit && m.search(from); {
		r.write(&out, m.subject[copied:m.start])
		r.replace(&out, m, with)
		count, copied, from = count+1, m.end, max(m.end, m.start+1)
		if m.anchored {
			break
		}
	}
	r.write(&out, m.subject[copied:])
	return r.push(lua.LString(out.String()), lua.LNumber(count))
}

// replace writes what gsub puts in place of a match.
func (r *Runner) replace(out *strings.Builder, m *matcher, with lua.LValue) {
	matched, values := m.subject[m.start:m.end], m.values()
	var result lua.LValue
	switch with.Type() {
	case lua.LTTable:
		result = r.lua.GetTable(with, values[0])
	case lua.LTFunction:
		result = r.callValue(with, values...)
	default:
		r.expand(out, toString(with), matched, values)
		return
	}
	switch {
	case lua.LVIsFalse(result):
		r.write(out, matched)
	case lua.LVCanConvToString(result):
		r.write(out, toString(result))
	default:
		r.lua.RaiseError("string.gsub: a replacement cannot be %s", describeType(result))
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
			r.write(out, toString(values[c-'1']))
		default:
			r.lua.RaiseError("string.gsub: there is no capture %%%c", c)
		}
		template = rest[1:]
	}
}
