package script

import (
	"errors"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/fmath"
)

// parseNumber reads a numeral as Lua 5.1 does. The interpreter's own reads 010 as octal.
func parseNumber(text string) (float64, bool) {
	text = strings.ToLower(strings.Trim(text, " \t\n\v\f\r"))
	if strings.Contains(text, "x") && !strings.Contains(text, "p") {
		text += "p0" // Go reads hexadecimal only with an exponent
	}
	x, err := strconv.ParseFloat(text, 64)
	goOnly := strings.ContainsAny(text, "_n") // 1_0, inf and nan
	return x, !goOnly && (err == nil || errors.Is(err, strconv.ErrRange))
}

// toNumber returns a number as it is, a numeric string as its number, and anything else as nil.
func (r *Runner) toNumber(v lua.LValue) lua.LValue {
	switch s := v.(type) {
	case lua.LNumber:
		return v
	case lua.LString:
		r.spend(callCost + len(s)*digitCost)
		if x, ok := parseNumber(string(s)); ok {
			return lua.LNumber(x)
		}
	}
	return lua.LNil
}

// checkNumber returns a built-in's nth argument as a number.
func (r *Runner) checkNumber(n int) float64 {
	x, ok := r.toNumber(r.lua.Get(n)).(lua.LNumber)
	if !ok {
		r.lua.TypeError(n, lua.LTNumber)
	}
	return float64(x)
}

// checkInt returns a built-in's nth argument as an integer. It clamps first,
// because converting a number out of range gives different results on different processors.
func (r *Runner) checkInt(n int) int {
	x := r.checkNumber(n)
	if math.IsNaN(x) {
		return 0
	}
	return int(max(-1<<53, min(x, 1<<53)))
}

// optInt is checkInt for an argument that may be nil.
func (r *Runner) optInt(n, fallback int) int {
	if r.lua.Get(n) == lua.LNil {
		return fallback
	}
	return r.checkInt(n)
}

func (r *Runner) tonumber(l *lua.LState) int {
	base := r.optInt(2, 10)
	if base == 10 {
		return r.push(r.toNumber(l.CheckAny(1)))
	}
	if base < 2 || base > 36 {
		l.ArgError(2, "a base is from 2 to 36")
	}
	digits := checkString(l, 1)
	r.spend(callCost + len(digits))
	digits = strings.ToLower(strings.TrimSpace(digits))
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	n, err := strconv.ParseInt(digits, base, 64)
	if err != nil {
		return r.push(lua.LNil)
	}
	return r.push(lua.LNumber(n))
}

// modulo is the operator %, as Lua 5.1 defines it.
func modulo(a, b float64) float64 { return a - fmath.Mul(math.Floor(a/b), b) }

// operator makes a built-in that does an arithmetic operator's work on its two
// arguments: on numbers and numeric strings, or else through a metamethod.
func (r *Runner) operator(name string, apply func(a, b float64) float64) lua.LGFunction {
	return func(l *lua.LState) int {
		a, b := l.Get(1), l.Get(2)
		x, xOK := r.toNumber(a).(lua.LNumber)
		y, yOK := r.toNumber(b).(lua.LNumber)
		if xOK && yOK {
			return r.push(lua.LNumber(apply(float64(x), float64(y))))
		}
		result, found := r.callMetamethod("__"+name, a, b)
		if !found {
			l.RaiseError("cannot perform %s operation between %s and %s", name, typeName(a), typeName(b))
		}
		return r.push(result)
	}
}

// newStringMetatable takes over arithmetic on strings, which the interpreter
// would do with its own parser and without charge. % and ^ are always guards.
func (r *Runner) newStringMetatable(l *lua.LState) *lua.LTable {
	meta := newTable(l)
	meta.RawSetString("__metatable", lua.LFalse)
	meta.RawSetString("__add", l.NewFunction(r.operator("add", func(a, b float64) float64 { return a + b })))
	meta.RawSetString("__sub", l.NewFunction(r.operator("sub", func(a, b float64) float64 { return a - b })))
	meta.RawSetString("__mul", l.NewFunction(r.operator("mul", fmath.Mul)))
	meta.RawSetString("__div", l.NewFunction(r.operator("div", func(a, b float64) float64 { return a / b })))
	meta.RawSetString("__unm", l.NewFunction(func(l *lua.LState) int {
		x, ok := r.toNumber(l.Get(1)).(lua.LNumber)
		if !ok {
			l.RaiseError("cannot negate a string that is not a number")
		}
		return r.push(-x)
	}))
	return meta
}

// mathLibrary returns the functions of the table `math`.
func (r *Runner) mathLibrary() library {
	unary := func(f func(float64) float64) lua.LGFunction {
		return func(*lua.LState) int { return r.push(lua.LNumber(f(r.checkNumber(1)))) }
	}
	binary := func(f func(x, y float64) float64) lua.LGFunction {
		return func(*lua.LState) int { return r.push(lua.LNumber(f(r.checkNumber(1), r.checkNumber(2)))) }
	}
	return library{
		"abs": unary(math.Abs), "ceil": unary(math.Ceil), "floor": unary(math.Floor), "sqrt": unary(math.Sqrt),
		"sin": unary(fmath.Sin), "cos": unary(fmath.Cos), "tan": unary(fmath.Tan),
		"asin": unary(fmath.Asin), "acos": unary(fmath.Acos), "atan": unary(fmath.Atan), "atan2": binary(fmath.Atan2),
		"sinh": unary(fmath.Sinh), "cosh": unary(fmath.Cosh), "tanh": unary(fmath.Tanh),
		"exp": unary(fmath.Exp), "log": unary(fmath.Log), "log10": unary(fmath.Log10), "pow": binary(fmath.Pow),
		"deg":  unary(func(x float64) float64 { return x * 180 / math.Pi }),
		"rad":  unary(func(x float64) float64 { return x * math.Pi / 180 }),
		"max":  r.extreme(func(x, best float64) bool { return x > best }),
		"min":  r.extreme(func(x, best float64) bool { return x < best }),
		"fmod": binary(r.fmod), "modf": r.modf, "frexp": r.frexp, "ldexp": r.ldexp,
		"random": r.random, "randomseed": r.randomseed,
	}
}

// extreme makes math.max or math.min.
func (r *Runner) extreme(beats func(x, best float64) bool) lua.LGFunction {
	return func(l *lua.LState) int {
		r.spend(l.GetTop())
		best := r.checkNumber(1)
		for n := 2; n <= l.GetTop(); n++ {
			if x := r.checkNumber(n); beats(x, best) {
				best = x
			}
		}
		return r.push(lua.LNumber(best))
	}
}

// fmod charges for math.Mod, which loops once for each bit of the quotient.
func (r *Runner) fmod(x, y float64) float64 {
	_, xExponent := math.Frexp(x)
	_, yExponent := math.Frexp(y)
	r.spend(max(xExponent-yExponent, 0))
	return math.Mod(x, y)
}

func (r *Runner) modf(*lua.LState) int {
	x := r.checkNumber(1)
	integer, fraction := math.Modf(x)
	if math.IsInf(x, 0) {
		fraction = math.Copysign(0, x) // Go gives NaN
	}
	return r.push(lua.LNumber(integer), lua.LNumber(fraction))
}

func (r *Runner) frexp(*lua.LState) int {
	fraction, exponent := math.Frexp(r.checkNumber(1))
	return r.push(lua.LNumber(fraction), lua.LNumber(exponent))
}

func (r *Runner) ldexp(*lua.LState) int {
	return r.push(lua.LNumber(math.Ldexp(r.checkNumber(1), r.checkInt(2))))
}

func (r *Runner) random(l *lua.LState) int {
	r.requireHook("math.random")
	if l.GetTop() == 0 {
		return r.push(lua.LNumber(r.current.random.Next()))
	}
	low, high := 1, r.checkInt(1)
	if l.GetTop() > 1 {
		low, high = high, r.checkInt(2)
	}
	if low > high {
		l.RaiseError("math.random: there is no whole number from %d to %d", low, high)
	}
	return r.push(lua.LNumber(low + int(r.current.random.Next()*float64(high-low+1))))
}

func (r *Runner) randomseed(*lua.LState) int {
	r.requireHook("math.randomseed")
	r.current.random = interp.NewStream(r.checkNumber(1), 0)
	return 0
}
