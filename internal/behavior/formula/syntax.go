// Package formula is the syntax of formulas: it parses their text into a tree.
// Package typecheck gives the tree its meaning.
package formula

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"pinwheel/internal/behavior/types"
)

// A Span is a range of bytes in a formula's text.
type Span struct{ Start, End int }

// Contains reports whether an offset is inside the span.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset < s.End }

// Of is the part of a text that the span covers.
func (s Span) Of(text string) string { return text[s.Start:s.End] }

// An Error is what is wrong with a part of a formula.
type Error struct {
	Span
	Text string
}

func (e *Error) Error() string { return e.Text }

// Kind is the kind of an Expr.
type Kind uint8

const (
	Number Kind = iota // Number
	Text               // Name is its content
	Bool               // Number is 0 or 1
	Null
	Name        // Name
	List        // Args are the items
	Record      // Args are Entries
	Entry       // Name: Args[0]
	Unary       // Name is "-" or "not"
	Binary      // Name is the operator; "&&" and "||" are given as "and" and "or"
	Conditional // Args[0] ? Args[1] : Args[2]
	Field       // Args[0].Name
	Index       // Args[0][Args[1]]
	Call        // Name(Args...). The name may have dots
	Lambda      // Name => Args[0]
)

// An Expr is one node of a formula's syntax tree.
type Expr struct {
	Kind     Kind
	Span     Span
	Name     string
	NameSpan Span // with any backquotes
	Number   float64
	Args     []*Expr

	depth int
}

// All yields the expression and all that are inside it, outermost first.
func (e *Expr) All() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) { e.walk(yield) }
}

func (e *Expr) walk(yield func(*Expr) bool) bool {
	return yield(e) && !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.walk(yield) })
}

// IsKeyword reports whether a word has a meaning of its own in formulas.
func IsKeyword(word string) bool {
	return slices.Contains([]string{"and", "or", "not", "in", "true", "false", "null"}, word)
}

// QuoteName writes a name, in backquotes if it is not a plain word.
func QuoteName(name string) string {
	if types.IsWord(name) && !IsKeyword(name) {
		return name
	}
	return quote(name, "`")
}

// QuoteText writes a text literal. It has single quotes, which need no escape in JSON.
func QuoteText(text string) string { return quote(text, "'") }

func quote(text, mark string) string {
	return mark + strings.NewReplacer(`\`, `\\`, mark, `\`+mark, "\n", `\n`, "\t", `\t`).Replace(text) + mark
}

// FormatNumber writes a finite number so that it reads back exactly.
func FormatNumber(x float64) string {
	if text := strconv.FormatFloat(x, 'f', -1, 64); len(text) < 20 {
		return text
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

// A Precedence is how tightly an operator binds. An operand of a lower one needs parentheses.
type Precedence uint8

const (
	ConditionalLevel Precedence = iota
	OrLevel
	AndLevel
	NotLevel
	ComparisonLevel
	SumLevel
	ProductLevel
	NegationLevel
	PowerLevel
	OperandLevel // a literal, a name, a call, a field or an index
)

// BinaryLevel is the precedence of a binary operator, if it is one.
func BinaryLevel(operator string) (Precedence, bool) {
	switch operator {
	case "or":
		return OrLevel, true
	case "and":
		return AndLevel, true
	case "==", "!=", "<", "<=", ">", ">=", "in":
		return ComparisonLevel, true
	case "+", "-":
		return SumLevel, true
	case "*", "/", "%":
		return ProductLevel, true
	case "^":
		return PowerLevel, true
	}
	return 0, false
}
