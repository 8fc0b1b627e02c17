package formula

import (
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/behavior/types"
)

// The limits of one formula.
const (
	maxLength = 64 << 10
	MaxDepth  = 200
)

// Parse reads a formula. It stops at the first error.
func Parse(text string) (*Expr, *Error) {
	if len(text) > maxLength {
		return nil, &Error{Span{0, len(text)}, "it is over the limit of 64 KiB"}
	}
	p := &parser{text: text, tokens: Scan(text)}
	if p.peek().Kind == EndToken {
		return nil, &Error{Span{0, len(text)}, "it is empty"}
	}
	e := p.expression()
	if p.peek().Kind != EndToken {
		p.unexpected("an operator")
	}
	if p.err != nil {
		return nil, p.err
	}
	return e, nil
}

// After an error a parser sees only the end of the text, so every loop ends.
type parser struct {
	text    string
	tokens  []Token
	at      int
	end     int // of the last token taken
	nesting int
	err     *Error
}

func (p *parser) fail(at Span, format string, args ...any) {
	if p.err == nil {
		p.err = &Error{at, fmt.Sprintf(format, args...)}
	}
	p.at = len(p.tokens) - 1
}

func (p *parser) unexpected(wanted string) {
	switch t := p.peek(); t.Kind {
	case BadToken:
		p.fail(t.Span, "%s", t.Text)
	case EndToken:
		p.fail(t.Span, "it ends where %s should be", wanted)
	default:
		p.fail(t.Span, "%s should come before %.40q", wanted, t.Of(p.text))
	}
}

func (p *parser) peek() Token { return p.peekAt(0) }

func (p *parser) peekAt(ahead int) Token { return p.tokens[min(p.at+ahead, len(p.tokens)-1)] }

func (t Token) is(symbol string) bool { return t.Kind == SymbolToken && t.Text == symbol }

func (p *parser) sees(symbol string) bool { return p.peek().is(symbol) }

func (p *parser) take() Token {
	t := p.peek()
	p.at, p.end = min(p.at+1, len(p.tokens)-1), t.End
	return t
}

func (p *parser) expect(symbol string) {
	if !p.sees(symbol) {
		p.unexpected(fmt.Sprintf("%q", symbol))
	}
	p.take()
}

func (p *parser) tooDeep(at Span) {
	p.fail(at, "it nests deeper than the limit of %d; split it among Formula nodes", MaxDepth)
}

// node makes an expression that runs from start to the last token taken.
func (p *parser) node(kind Kind, start int, name Token, args ...*Expr) *Expr {
	e := &Expr{Kind: kind, Span: Span{start, p.end}, Name: name.Text, NameSpan: name.Span, Args: args}
	for _, arg := range args {
		e.depth = max(e.depth, arg.depth+1)
	}
	if e.depth > MaxDepth {
		p.tooDeep(e.Span)
	}
	return e
}

// nested runs a rule that can come back to itself, within the limit.
func (p *parser) nested(rule func() *Expr) *Expr {
	if p.nesting == MaxDepth {
		p.tooDeep(p.peek().Span)
		return &Expr{}
	}
	p.nesting++
	e := rule()
	p.nesting--
	return e
}

func (p *parser) expression() *Expr { return p.nested(p.conditional) }

func (p *parser) conditional() *Expr {
	start := p.peek().Start
	if p.peek().Kind == NameToken && p.peekAt(1).is("=>") {
		parameter := p.take()
		p.take()
		return p.node(Lambda, start, parameter, p.expression())
	}
	cond := p.binary(OrLevel)
	if !p.sees("?") {
		return cond
	}
	mark := p.take()
	then := p.expression()
	p.expect(":")
	return p.node(Conditional, start, mark, cond, then, p.expression())
}

func (p *parser) seesOperator(level Precedence) bool {
	found, ok := BinaryLevel(p.peek().Text)
	return ok && found == level && p.peek().Kind == SymbolToken
}

// binary parses the operators of one level, and all that bind more tightly.
func (p *parser) binary(level Precedence) *Expr {
	start := p.peek().Start
	switch {
	case level == NotLevel && p.sees("not"), level == NegationLevel && p.sees("-"):
		operator := p.take()
		return p.node(Unary, start, operator, p.nested(func() *Expr { return p.binary(level) }))
	case level == PowerLevel:
		return p.power()
	}
	left := p.binary(level + 1)
	for p.seesOperator(level) {
		operator := p.take()
		left = p.node(Binary, start, operator, left, p.binary(level+1))
		if level == ComparisonLevel && p.seesOperator(level) {
			p.fail(p.peek().Span, "comparisons cannot be chained; write a < b and b < c")
		}
	}
	return left
}

func (p *parser) power() *Expr {
	start := p.peek().Start
	base := p.postfix()
	if !p.sees("^") {
		return base
	}
	operator := p.take()
	return p.node(Binary, start, operator, base, p.nested(func() *Expr { return p.binary(NegationLevel) }))
}

func (p *parser) postfix() *Expr {
	start := p.peek().Start
	e := p.operand()
	for {
		switch {
		case p.sees("."):
			p.take()
			e = p.node(Field, start, p.fieldName(), e)
		case p.sees("["):
			p.take()
			index := p.expression()
			p.expect("]")
			e = p.node(Index, start, Token{}, e, index)
		case p.sees("("):
			e = p.call(start, e)
		default:
			return e
		}
	}
}

// fieldName takes a name, which here may be a keyword.
func (p *parser) fieldName() Token {
	if t := p.peek(); t.Kind != NameToken && !IsKeyword(t.Of(p.text)) {
		p.unexpected("a name")
	}
	return p.take()
}

func (p *parser) call(start int, callee *Expr) *Expr {
	var words []string
	e := callee
	for ; e.Kind == Field; e = e.Args[0] {
		words = append(words, e.Name)
	}
	if e.Kind != Name {
		p.unexpected("an operator")
	}
	words = append(words, e.Name)
	slices.Reverse(words)
	p.take()
	args := p.separated(")", p.expression)
	return p.node(Call, start, Token{Span: callee.Span, Text: strings.Join(words, ".")}, args...)
}

// separated parses items with commas between them, and the closing bracket.
func (p *parser) separated(closing string, item func() *Expr) []*Expr {
	var items []*Expr
	for !p.sees(closing) && p.peek().Kind != EndToken {
		items = append(items, item())
		if !p.sees(",") {
			break
		}
		p.take()
	}
	p.expect(closing)
	return items
}

func (p *parser) operand() *Expr {
	t := p.peek()
	if t.Kind == EndToken || t.Kind == BadToken || t.Kind == SymbolToken && !slices.Contains([]string{"true", "false", "null", "(", "[", "{"}, t.Text) {
		p.unexpected("a value")
		return &Expr{}
	}
	p.take()
	switch {
	case t.Kind == NumberToken:
		return &Expr{Kind: Number, Span: t.Span, Number: t.Number}
	case t.Kind == TextToken:
		return p.node(Text, t.Start, t)
	case t.Kind == NameToken:
		return p.node(Name, t.Start, t)
	case t.is("null"):
		return p.node(Null, t.Start, t)
	case t.is("("):
		e := p.expression()
		p.expect(")")
		return e
	case t.is("["):
		return p.node(List, t.Start, Token{}, p.separated("]", p.expression)...)
	case t.is("{"):
		return p.node(Record, t.Start, Token{}, p.separated("}", p.entry)...)
	}
	return &Expr{Kind: Bool, Span: t.Span, Number: types.Truth(t.is("true"))}
}

func (p *parser) entry() *Expr {
	name := p.peek()
	if name.Kind == TextToken { // as JSON writes it
		p.take()
	} else {
		p.fieldName()
	}
	p.expect(":")
	return p.node(Entry, name.Start, name, p.expression())
}
