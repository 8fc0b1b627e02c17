package formula

import "slices"

// SignedNumber is the value of an expression that is a number, with or without a minus sign.
func (e *Expr) SignedNumber() (float64, bool) {
	if e.Kind == Unary && e.Name == "-" && e.Args[0].Kind == Number {
		return 0 - e.Args[0].Number, true
	}
	return e.Number, e.Kind == Number
}

// A Pair is the expressions that have the same place in two formulas.
type Pair struct{ Old, New *Expr }

// Match pairs all the expressions of two formulas that are alike but for their numbers.
// It gives nil for any other two, or if one does not parse. A signed number is one expression.
func Match(oldText, newText string) (pairs []Pair) {
	old, _ := Parse(oldText)
	now, _ := Parse(newText)
	var match func(a, b *Expr) bool
	match = func(a, b *Expr) bool {
		pairs = append(pairs, Pair{a, b})
		_, wasNumber := a.SignedNumber()
		_, isNumber := b.SignedNumber()
		if wasNumber || isNumber {
			return wasNumber && isNumber
		}
		return a.Kind == b.Kind && a.Name == b.Name && a.Number == b.Number && slices.EqualFunc(a.Args, b.Args, match)
	}
	if old == nil || now == nil {
		return nil
	}
	alike := match(old, now)
	if !alike {
		return nil
	}
	return pairs
}

// MovedSpans maps the spans of the old expressions to those of the new.
func MovedSpans(pairs []Pair) map[Span]Span {
	moved := map[Span]Span{}
	for _, p := range pairs {
		moved[p.Old.Span], moved[p.Old.NameSpan] = p.New.Span, p.New.NameSpan
	}
	delete(moved, Span{}) // a number has a name only if it has a sign
	return moved
}
