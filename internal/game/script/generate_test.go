package script

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// A generator writes random Lua programs that end, and that do nothing whose
// result Lua 5.1 leaves open, such as changing a variable in the middle of an
// expression that reads it.
//
// A variable's first letter is its type: n a number, s a string, v any value,
// t a table of numbers, f a function for expressions, and p a procedure. Only
// a procedure changes what is outside it, and only a statement calls one.
type generator struct {
	random   *rand.Rand
	scope    []string
	writable int // variables before this index in scope are only read
	varargs  bool
	inLoop   bool
}

func generate(seed uint64, withGlobals bool) string {
	g := generator{random: rand.New(rand.NewPCG(seed, 0)), scope: []string{"n", "s", "v", "t", "f", "p"}}
	start := "n, s, v, t, f, p = 1, 'a', nil, {1, 2, 3, a = 4}, math.max, out\n"
	if !withGlobals {
		start = "local " + start
	}
	const helpers = `local fuel, saved = 90, {}
		local function tired() fuel = fuel - 1; return fuel < 0 end
		local function count(...) return select("#", ...) end
	`
	return helpers + start + g.block(8, 3) + "for _, f in ipairs(saved) do out(f(1, 2)) end"
}

func (g *generator) pick(choices ...string) string { return choices[g.random.IntN(len(choices))] }

// variable returns one of a type among names, or "" if there is none.
func (g *generator) variable(kind byte, names []string) string {
	matching := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name[0] != kind })
	if len(matching) == 0 {
		return ""
	}
	return g.pick(matching...)
}

// declare adds a variable. There are few names, so it often shadows another.
func (g *generator) declare(kind byte) string {
	name := string(kind) + strconv.Itoa(g.random.IntN(6))
	g.scope = append(g.scope, name)
	return name
}

// expand replaces each of $n, $s, $v and $t with an expression of that type, $m
// with one of many values, and each of @n, @t, @f and so on with a variable.
func (g *generator) expand(template string, depth int) string {
	var code strings.Builder
	for i := 0; i < len(template); i++ {
		switch template[i] {
		case '$':
			i++
			code.WriteString(g.expression(template[i], depth-1))
		case '@':
			i++
			code.WriteString(g.variable(template[i], g.scope))
		default:
			code.WriteByte(template[i])
		}
	}
	return code.String()
}

func (g *generator) expression(kind byte, depth int) string {
	leaves := map[byte][]string{
		'n': {"@n", "@n", "@n", "0", "1", "2", "7", "0.5", "@t.a", "@t[2]"},
		's': {"@s", "@s", "''", "'b'", "'12'"},
		'v': {"@v", "@v", "@n", "@s", "nil", "true", "false", "3", "'c'", "@t.missing"},
		't': {"{3, 2, 1, a = 0}"},
		'm': {"@n", "out()", "unpack(@t, 1, 2)"},
	}[kind]
	if g.varargs && (kind == 'm' || kind == 'v') {
		leaves = append(leaves, "...", "(...)")
	}
	if depth <= 0 || g.random.IntN(5) == 0 {
		return g.expand(g.pick(leaves...), 0)
	}
	return g.expand(g.pick(map[byte][]string{
		'n': {
			"($n + $n)", "($n - $n)", "($n * $n % 97)", "($n / 4)", "($n % 5)", "(($n % 9) ^ 2)", "(- $n)", "#$s", "math.floor($n)",
			"(@f($n, $n))", "(@f($n, $n))", "($v and $n or $n)", "count($v, $m)", "($t)[@n == 1 and 1 or 3]", "(out($n, $v))", "('3' + $n)",
		},
		's': {"($s .. $s):sub(1, 9)", "(show($n) .. $s .. 1):sub(-9)", "($s):upper()", "type(($v))", "($v and $s or $s)"},
		'v': {
			"$n", "$s", "($v and $v)", "($v or $v)", "($v and $v or $v)", "(($v or $v) and $v)", "(not $v)", "(not $v or $v)",
			"($n < $n)", "($n >= $n)", "($s <= $s)", "($v == $v)", "($v ~= $v)", "(out($v))", "(({$v, $m})[2])",
		},
		't': {"{$n, $n, $n, a = $n}", "{a = $n, $n, [2] = $n, [1 + 2] = $n}", "{$n, $n, a = $n, @f($n, $n)}"},
		'm': {"out($v, $m)", "@f($n, $n)", "select(2, $v, $m)", "$v"},
	}[kind]...), depth)
}

// block returns statements in a new scope, and then prints the variables.
func (g *generator) block(statements, depth int) string {
	outer := len(g.scope)
	var code strings.Builder
	for range 1 + g.random.IntN(statements) {
		code.WriteString(g.statement(depth) + ";\n")
	}
	code.WriteString(g.expand("out(@n, @n, @s, @v, @v, @t[1], @t.a);\n", 0))
	g.scope = g.scope[:outer]
	return code.String()
}

// function returns the parameters and the body of an f or a p.
func (g *generator) function(kind byte, depth int) string {
	inner := generator{random: g.random, scope: slices.Clone(g.scope), writable: g.writable, varargs: g.random.IntN(3) == 0}
	if kind == 'f' {
		inner.writable = len(g.scope)
	}
	params := []string{inner.declare('n')}
	if g.random.IntN(2) == 0 {
		params = append(params, inner.declare('n'))
	}
	if inner.varargs {
		params = append(params, "...")
	}
	return fmt.Sprintf("(%s) if tired() then return 0 end\n%s%s end", strings.Join(params, ", "),
		inner.block(3, depth-1), inner.expand(g.pick("return $n", "return $n, $n", "return @f($n, $n)"), 2))
}

// assignment assigns up to three different variables or fields.
func (g *generator) assignment() string {
	var targets, values []string
	for range 1 + g.random.IntN(3)*g.random.IntN(2) {
		kind := "nnnsvvt"[g.random.IntN(7)]
		target := g.variable(kind, g.scope[g.writable:])
		if kind == 't' && target != "" && g.random.IntN(3) > 0 {
			target, kind = target+g.pick(".a", "[1]", "[1 + 1]"), 'n'
		}
		if target != "" && !slices.Contains(targets, target) {
			targets, values = append(targets, target), append(values, g.expression(kind, g.random.IntN(4)))
		}
	}
	if len(targets) == 0 {
		return "out()"
	}
	if g.random.IntN(8) == 0 {
		values = append(values, g.expression('m', 2))
	}
	return strings.Join(targets, ", ") + " = " + strings.Join(values, ", ")
}

func (g *generator) statement(depth int) string {
	choices := 20
	if depth == 0 {
		choices = 9
	}
	switch g.random.IntN(choices) {
	case 0, 1, 2, 3:
		return g.assignment()
	case 4:
		kind := "nsvt"[g.random.IntN(4)]
		value := g.expression(kind, 3)
		return "local " + g.declare(kind) + " = " + value
	case 5:
		values := g.expand(g.pick("$n", "$n, $m", "$n, $v, $v, $m"), 3)
		return fmt.Sprintf("local %s, %s, %s = %s", g.declare('n'), g.declare('v'), g.declare('v'), values)
	case 6:
		return g.expand("out($v, $m)", 4)
	case 7:
		if g.writable > 0 {
			return g.expand("@f($n, $n)", 2)
		}
		return g.expand(g.pick("@p($n, $n, $m)", "out((pcall(@p, $n, $n)))"), 2)
	case 8:
		if g.inLoop {
			return g.expand("if $v then break end", 2)
		}
		return g.expand("saved[#saved + 1] = #saved < 20 and @f or nil", 0)
	case 9, 10:
		return g.expand("if $v then\n", 3) + g.block(3, depth-1) + g.expand(g.pick("else\n", "elseif $v then\n"), 3) + g.block(2, depth-1) + "end"
	case 11, 12:
		kind := "fp"[g.random.IntN(2)]
		function := g.function(kind, depth)
		return "local " + g.declare(kind) + " = function" + function
	case 13:
		kind := "fp"[g.random.IntN(2)]
		return "local function " + g.declare(kind) + g.function(kind, depth)
	case 14:
		inner := generator{random: g.random, scope: slices.Clone(g.scope), writable: g.writable}
		return "out((pcall(function()\n" + inner.block(3, depth-1) + inner.expand(g.pick("error($v)", "return $v + {}", ""), 2) + " end)))"
	case 15:
		return "saved[#saved + 1] = #saved < 20 and function" + g.function('f', 1) + " or nil"
	}
	return g.loop(depth)
}

func (g *generator) loop(depth int) string {
	inner := *g
	inner.scope, inner.inLoop = slices.Clone(g.scope), true
	const stop = "if tired() then break end\n"
	switch g.random.IntN(4) {
	case 0:
		// The counter is copied, since Lua leaves open what assigning it does.
		return g.expand(g.pick("for i = 1, $n % 3 do", "for i = 2, 1, -1 do"), 2) + " local " + inner.declare('n') + " = i\n" + inner.block(3, depth-1) + stop + "end"
	case 1:
		return g.expand(g.pick("for _, x in ipairs($t) do", "for x in next, {$n, $n} do", "for _, x, y, z in pairs({$n}) do"), 2) +
			" local " + inner.declare('n') + " = x\n" + inner.block(3, depth-1) + stop + "end"
	case 2:
		return g.expand("do local i = 0; while $v do\n", 2) + inner.block(3, depth-1) + "i = i + 1; if i > 1 or tired() then break end end end"
	}
	return "do local i = 0; repeat do\n" + inner.block(3, depth-1) + g.expand("end; i = i + 1; local j = i until j > 1 or $v end", 2)
}
