package typecheck

import (
	"cmp"
	"slices"
	"strings"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// CandidateKind says what a Candidate is. Of two that match equally well, the lower comes first.
type CandidateKind uint8

const (
	ParameterCandidate CandidateKind = iota
	VarCandidate
	OutputCandidate // a node, or one of its outputs
	FieldCandidate
	BuiltInCandidate
	TextCandidate // a name in quotes
	KeywordCandidate
	FunctionCandidate
	OpCandidate
)

// A Candidate is one way to go on with a formula.
type Candidate struct {
	Kind      CandidateKind
	Label     string
	Insert    string
	Type      string // in words, if it depends on the arguments
	Signature string // of a function or an op
	Help      string
}

// Completions is what can be written at one place in a formula.
type Completions struct {
	Replaces   formula.Span // the word that a candidate's Insert replaces
	Prefix     string       // the part of that word before the caret, without quotes
	Candidates []Candidate  // those that match Prefix, best first
	// Prompted says that the caret follows a dot or is in quotes, so that only a candidate can come next.
	Prompted bool
	// Call is the innermost function or op whose arguments the caret is in, if there is one.
	Call     Function
	Argument int
}

// Complete lists what can be written at a byte offset in the formula of a pin. The formula may be
// unfinished. Names lists the project's names of a kind, and may be nil.
func (s *Scope) Complete(text string, caret int, pin ops.Pin, names func(ops.Names) []string) Completions {
	word, before := wordAt(text, caret)
	c := &completer{checker: &checker{Scope: s, Formula: &Formula{}}, text: text, brackets: []bracket{{}}, names: names}
	for i := range before {
		c.advance(before[:i+1])
	}
	out := Completions{Replaces: word.Span, Prefix: word.Text}
	out.Call, out.Argument = c.innermostCall()
	last := formula.Token{}
	if len(before) > 0 {
		last = before[len(before)-1]
	}
	switch {
	case word.Kind == formula.TextToken:
		c.addTexts(pin, before, text[word.Start])
		out.Prompted = true
	case word.Kind != formula.NameToken:
	case isSymbol(last, "."):
		c.addMembers(text[c.innermost().operand:last.Start])
		out.Prompted = true
	case endsOperand(last):
		c.addKeywords("and", "or", "in")
	default:
		c.addNames()
	}
	out.Candidates = bestMatches(c.candidates, word.Text)
	return out
}

// wordAt finds the name or the text that is being typed, and the tokens before it. Between
// tokens it gives an empty name.
func wordAt(text string, caret int) (word formula.Token, before []formula.Token) {
	before = formula.Scan(text[:caret])
	before = before[:len(before)-1]
	word = formula.Token{Kind: formula.NameToken, Span: formula.Span{Start: caret, End: caret}}
	if len(before) == 0 || before[len(before)-1].End < caret {
		return word, before
	}
	last := before[len(before)-1]
	typed := last.Of(text)
	switch {
	case last.Kind == formula.BadToken && strings.ContainsAny(typed[:1], "'\"`"):
		word.Text = typed[1:]
		if typed[0] != '`' {
			word.Kind = formula.TextToken
		}
		// With a quote left open somewhere, the next one may not be this word's.
		if rest := formula.Scan(text[last.Start:]); !slices.ContainsFunc(rest, func(t formula.Token) bool { return t.Kind == formula.BadToken }) {
			word.End = last.Start + rest[0].End
		}
	case last.Kind == formula.NumberToken || last.Kind == formula.BadToken:
		word.Kind = last.Kind
	case types.IsWord(typed):
		word.Text = typed
		word.End = len(text) - len(strings.TrimLeftFunc(text[caret:], types.IsWordRune))
	default:
		return word, before
	}
	word.Start = last.Start
	return word, before[:len(before)-1]
}

// A completer follows a formula's tokens up to the caret, since an unfinished formula does not parse.
type completer struct {
	*checker
	text       string
	brackets   []bracket // those that are open, after one that stands for the whole formula
	names      func(ops.Names) []string
	candidates []Candidate
}

// A bracket is what is known inside one open bracket.
type bracket struct {
	callee     string // if it is a call's
	start      int    // the offset after it
	argument   int
	first      string // the first argument, once that has ended
	operand    int    // where the last operand starts, with its fields, indexes and calls
	parameters int    // how many were in scope outside it
}

func (c *completer) innermost() *bracket { return &c.brackets[len(c.brackets)-1] }

func isSymbol(t formula.Token, symbols ...string) bool {
	return t.Kind == formula.SymbolToken && slices.Contains(symbols, t.Text)
}

func endsOperand(t formula.Token) bool {
	return t.Kind == formula.NameToken || t.Kind == formula.NumberToken || t.Kind == formula.TextToken || isSymbol(t, ")", "]", "}", "true", "false", "null")
}

// advance takes in the last of some tokens.
func (c *completer) advance(tokens []formula.Token) {
	t, previous, b := tokens[len(tokens)-1], formula.Token{}, c.innermost()
	if len(tokens) > 1 {
		previous = tokens[len(tokens)-2]
	}
	continues := isSymbol(previous, ".") || endsOperand(previous) && isSymbol(t, ".", "(", "[")
	if !continues {
		b.operand = t.Start
	}
	switch {
	case isSymbol(t, "(", "[", "{"):
		opened := bracket{start: t.End, operand: t.End, parameters: len(c.parameters)}
		if t.Text == "(" {
			opened.callee = strings.TrimSpace(c.text[b.operand:t.Start])
		}
		c.brackets = append(c.brackets, opened)
	case isSymbol(t, ")", "]", "}") && len(c.brackets) > 1:
		c.parameters, c.brackets = c.parameters[:b.parameters], c.brackets[:len(c.brackets)-1]
	case isSymbol(t, ","):
		if b.argument == 0 {
			b.first = c.text[b.start:t.Start]
		}
		b.argument++
		c.parameters = c.parameters[:b.parameters]
	case isSymbol(t, "=>") && previous.Kind == formula.NameToken:
		parameter := &Expr{Name: previous.Text}
		if list := c.checkText(b.first); list.Type.IsList() {
			parameter.Kind, parameter.Type = Parameter, list.Type.Item()
		}
		c.parameters = append(c.parameters, parameter)
	}
}

// checkText checks a finished piece of the formula.
func (c *completer) checkText(text string) *Expr {
	syntax, err := formula.Parse(text)
	if err != nil {
		return invalid()
	}
	return c.check(syntax, noHint)
}

func (c *completer) innermostCall() (f Function, argument int) {
	for _, b := range slices.Backward(c.brackets) {
		if f := c.function(b.callee); f != nil {
			return *f, b.argument
		}
		if op := c.Catalog.Op(b.callee); op != nil && Callable(op) {
			return functionOf(op), b.argument
		}
	}
	return f, 0
}

// functionOf describes a data op as a function.
func functionOf(op *ops.Op) Function {
	return Function{Name: op.Name, Summary: op.Summary, Args: append(op.Params.Names(), op.In.Names()...), Result: op.Out[0].TypeName()}
}

// bestMatches keeps the candidates that have prefix in their label, those that start with it first.
// Of two that are written alike it keeps the earlier, which hides the other.
func bestMatches(candidates []Candidate, prefix string) (kept []Candidate) {
	lower, seen := strings.ToLower(prefix), map[string]bool{}
	for _, c := range candidates {
		if !seen[c.Insert] && strings.Contains(strings.ToLower(c.Label), lower) {
			kept = append(kept, c)
		}
		seen[c.Insert] = true
	}
	rank := func(c Candidate) int {
		return slices.Index([]bool{c.Label == prefix, strings.HasPrefix(c.Label, prefix), strings.HasPrefix(strings.ToLower(c.Label), lower), true}, true)
	}
	slices.SortStableFunc(kept, func(a, b Candidate) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Kind, b.Kind)) })
	return kept
}
