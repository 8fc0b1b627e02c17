package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	maxCaptures = 32
	maxItems    = 256 // in a pattern, which bounds the matcher's recursion
)

// A matcher matches a Lua pattern by backtracking. It replaces the interpreter's
// own, which cannot be charged for its work or interrupted.
type matcher struct {
	runner           *Runner
	subject, pattern string
	anchored         bool
	items            []item // parsed by the first search
	captures         []span
	start, end       int // of the last match
}

type span struct {
	start, end int
	isPosition bool
}

type itemKind uint8

const (
	itemClass         itemKind = iota // one character of a class, perhaps repeated
	itemOpen                          // (
	itemClose                         // )
	itemPosition                      // ()
	itemBackReference                 // %1
	itemBalanced                      // %bxy
	itemFrontier                      // %f[set]
	itemEnd                           // $
)

type item struct {
	kind    itemKind
	class   string // as written
	repeat  byte   // one of *+-?, or 0
	capture int
}

// newMatcher reads the subject and the pattern from the first two arguments.
func (r *Runner) newMatcher() *matcher {
	r.spend(tableCost)
	m := &matcher{runner: r, subject: checkString(r.lua, 1)}
	m.pattern, m.anchored = strings.CutPrefix(checkString(r.lua, 2), "^")
	return m
}

func (m *matcher) malformed(why string) {
	m.runner.lua.RaiseError("the pattern %.40q is malformed: %s", m.pattern, why)
}

func (m *matcher) parse() {
	m.runner.spend(len(m.pattern))
	var open []int
	for p := m.pattern; p != ""; {
		var it item
		switch {
		case strings.HasPrefix(p, "()"):
			it, p = item{kind: itemPosition, capture: len(m.captures)}, p[2:]
			m.captures = append(m.captures, span{isPosition: true})
		case p[0] == '(':
			it, p = item{kind: itemOpen, capture: len(m.captures)}, p[1:]
			m.captures = append(m.captures, span{})
			open = append(open, it.capture)
		case p[0] == ')':
			if len(open) == 0 {
				m.malformed("a ) has no (")
			}
			it, p, open = item{kind: itemClose, capture: open[len(open)-1]}, p[1:], open[:len(open)-1]
		case p == "$":
			it, p = item{kind: itemEnd}, ""
		case strings.HasPrefix(p, "%b"):
			if len(p) < 4 {
				m.malformed("%b needs two characters")
			}
			it, p = item{kind: itemBalanced, class: p[2:4]}, p[4:]
		case strings.HasPrefix(p, "%f["):
			it.kind = itemFrontier
			it.class, p = m.cutClass(p[2:])
		case len(p) > 1 && p[0] == '%' && '0' <= p[1] && p[1] <= '9':
			it, p = item{kind: itemBackReference, capture: int(p[1]) - '1'}, p[2:]
			if it.capture < 0 || it.capture >= len(m.captures) || slices.Contains(open, it.capture) {
				m.malformed("it refers to a capture that it has not made")
			}
		default:
			it.class, p = m.cutClass(p)
			if p != "" && strings.IndexByte("*+-?", p[0]) >= 0 {
				it.repeat, p = p[0], p[1:]
			}
		}
		m.items = append(m.items, it)
		if len(m.items) > maxItems || len(m.captures) > maxCaptures {
			m.runner.abort("a pattern is over the limit of %d items or %d captures", maxItems, maxCaptures)
		}
	}
	if len(open) > 0 {
		m.malformed("a ( has no )")
	}
}

// cutClass splits off a character class: x, %x or [set].
func (m *matcher) cutClass(p string) (class, rest string) {
	end := 1
	switch p[0] {
	case '%':
		end++
		if end > len(p) {
			m.malformed("it ends with %")
		}
	case '[':
		if strings.HasPrefix(p, "[^") {
			end++
		}
		for first := end; end < len(p) && (p[end] != ']' || end == first); end++ {
			if p[end] == '%' {
				end++
			}
		}
		end++
		if end > len(p) {
			m.malformed("a [ has no ]")
		}
	}
	return p[:end], p[end:]
}

// search finds the first match that starts at from or later.
func (m *matcher) search(from int) bool {
	if m.items == nil {
		m.parse()
	}
	for m.start = from; m.start <= len(m.subject); m.start++ {
		if found := m.matches(m.items, m.start); found || m.anchored {
			return found
		}
	}
	return false
}

// matches reports whether items match the subject from at, and if so sets m.end.
func (m *matcher) matches(items []item, at int) bool {
	m.runner.spend(1)
	if len(items) == 0 {
		m.end = at
		return true
	}
	it, rest := items[0], items[1:]
	switch it.kind {
	case itemClass:
		return m.repeats(it, rest, at)
	case itemOpen, itemPosition:
		m.captures[it.capture].start, m.captures[it.capture].end = at, at
	case itemClose:
		m.captures[it.capture].end = at
	case itemBackReference:
		earlier := m.subject[m.captures[it.capture].start:m.captures[it.capture].end]
		m.runner.spend(len(earlier) / bytesPerStep)
		return strings.HasPrefix(m.subject[at:], earlier) && m.matches(rest, at+len(earlier))
	case itemBalanced:
		end := m.balanced(at, it.class[0], it.class[1])
		return end > at && m.matches(rest, end)
	case itemFrontier:
		return !m.inClass(it.class, at-1) && m.inClass(it.class, at) && m.matches(rest, at)
	case itemEnd:
		return at == len(m.subject) && m.matches(rest, at)
	}
	return m.matches(rest, at)
}

// repeats is matches for a class with its quantifier, followed by rest.
func (m *matcher) repeats(it item, rest []item, at int) bool {
	minEnd, limit := at, len(m.subject)
	if it.repeat == 0 || it.repeat == '+' {
		minEnd++
	}
	if it.repeat == 0 || it.repeat == '?' {
		limit = min(limit, at+1)
	}
	for ; ; at++ {
		if it.repeat == '-' && m.matches(rest, at) {
			return true
		}
		if at == limit || !m.inClass(it.class, at) {
			break
		}
	}
	for ; it.repeat != '-' && at >= minEnd; at-- {
		if m.matches(rest, at) {
			return true
		}
	}
	return false
}

// balanced returns the end of the bracketed text that starts at start, or start if there is none.
func (m *matcher) balanced(start int, opens, closes byte) int {
	if start == len(m.subject) || m.subject[start] != opens {
		return start
	}
	for at, depth := start+1, 1; at < len(m.subject); at++ {
		m.runner.spend(1)
		switch m.subject[at] {
		case closes:
			depth--
			if depth == 0 {
				return at + 1
			}
		case opens:
			depth++
		}
	}
	return start
}

// inClass reports whether the byte at an offset is in a class. Outside the subject the byte is 0.
func (m *matcher) inClass(class string, at int) bool {
	m.runner.spend(1 + len(class)/valuesPerStep)
	var c byte
	if at >= 0 && at < len(m.subject) {
		c = m.subject[at]
	}
	switch class[0] {
	case '.':
		return true
	case '%':
		return inNamedClass(class[1], c)
	case '[':
		set, negated := strings.CutPrefix(class[1:len(class)-1], "^")
		return inSet(set, c) != negated
	}
	return class[0] == c
}

func inSet(set string, c byte) bool {
	for found := false; set != ""; {
		switch {
		case set[0] == '%' && len(set) > 1:
			found, set = inNamedClass(set[1], c), set[2:]
		case len(set) > 2 && set[1] == '-':
			found, set = set[0] <= c && c <= set[2], set[3:]
		default:
			found, set = set[0] == c, set[1:]
		}
		if found {
			return true
		}
	}
	return false
}

func inNamedClass(name, c byte) bool {
	const lowercase = 'a' - 'A'
	lower, upper, digit := 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9'
	var in bool
	switch name | lowercase {
	case 'a':
		in = lower || upper
	case 'c':
		in = c < ' ' || c == 0x7f
	case 'd':
		in = digit
	case 'l':
		in = lower
	case 'p':
		in = ' ' < c && c < 0x7f && !lower && !upper && !digit
	case 's':
		in = c == ' ' || '\t' <= c && c <= '\r'
	case 'u':
		in = upper
	case 'w':
		in = lower || upper || digit
	case 'x':
		in = digit || 'a' <= c|lowercase && c|lowercase <= 'f'
	case 'z':
		in = c == 0
	default:
		return name == c
	}
	return in == (name&lowercase != 0)
}

// captured returns the captures of the last match.
func (m *matcher) captured() []lua.LValue {
	values := make([]lua.LValue, len(m.captures))
	for i, c := range m.captures {
		if c.isPosition {
			values[i] = lua.LNumber(c.start + 1)
		} else {
			values[i] = m.runner.substring(m.subject[c.start:c.end])
		}
	}
	return values
}

// values returns the captures, or the whole match if the pattern has none.
func (m *matcher) values() []lua.LValue {
	if len(m.captures) == 0 {
		return []lua.LValue{m.runner.substring(m.subject[m.start:m.end])}
	}
	return m.captured()
}
