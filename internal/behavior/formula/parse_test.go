package formula

import (
	"fmt"
	"strings"
	"testing"
)

// tree writes an expression with every operator first and every part in parentheses.
func tree(e *Expr) string {
	name := e.Name
	switch e.Kind {
	case Number, Bool:
		return FormatNumber(e.Number)
	case Text:
		return QuoteText(name)
	case Name:
		return QuoteName(name)
	case List, Record, Index:
		name = map[Kind]string{List: "list", Record: "record", Index: "index"}[e.Kind]
	case Field:
		name = "." + name
	case Lambda:
		name += "=>"
	}
	for _, arg := range e.Args {
		name += " " + tree(arg)
	}
	return "(" + name + ")"
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"a ? b : c ? d : e":            "(? a b (? c d e))",
		"a || b && !c == d":            "(or a (and b (not (== c d))))",
		"1 - 2 - 3 * 4 % 5":            "(- (- 1 2) (% (* 3 4) 5))",
		"-2^2^-.5e1":                   "(- (^ 2 (^ 2 (- 5))))",
		"x + 1 in [1, 2,]":             "(in (+ x 1) (list 1 2))",
		"acme.Orbit(1).point.x[0]":     "(index (.x (.point (acme.Orbit 1))) 0)",
		"map(xs, x => x ? 1 : 2)":      "(map xs (x=> (? x 1 2)))",
		`{in: 'it\'s', "b": "\n"}.in`:  `(.in (record (in 'it\'s') (b '\n')))`,
		"`top speed` + `and` + forêt2": "(+ (+ `top speed` `and`) forêt2)",
		"\t1\n+ 2 ":                    "(+ 1 2)",
	} {
		e, err := Parse(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := tree(e); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

func TestErrorsSayWhereAndWhy(t *testing.T) {
	for text, want := range map[string]string{
		"":          "0: it is empty",
		"1 +":       "3: it ends where a value should be",
		"(1":        `2: it ends where ")" should be`,
		"a b":       `2: an operator should come before "b"`,
		"a < b < c": "6: comparisons cannot be chained; write a < b and b < c",
		"hp = 3":    "3: a formula cannot assign; to compare, write ==",
		"2x":        `0: "2x" is not a number; is an operator missing?`,
		"1e999":     "0: the number 1e999 is too large",
		"'a' + 'b":  "6: the closing ' is missing",
		"“a”":       "0: text goes in straight quotes, as in 'text'",
		"a.":        "2: it ends where a name should be",
		"[1](2)":    `3: an operator should come before "("`,
	} {
		_, err := Parse(text)
		if err == nil {
			t.Errorf("%s parses", text)
		} else if got := fmt.Sprintf("%d: %v", err.Start, err); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	for _, part := range []string{"(", "[", "-", "not ", "f(", "1^", "1+", "a.", "a?b:", "x=>", "{a:"} {
		_, err := Parse(strings.Repeat(part, 10_000) + "a")
		if err == nil || !strings.Contains(err.Text, "deeper than the limit of 200") {
			t.Errorf("%q gives %v", part, err)
		}
	}
	if _, err := Parse(strings.Repeat("(", 150) + "1" + strings.Repeat(")", 150)); err != nil {
		t.Error(err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a.b[1] > -2^3 and not f(x => {y: 'z'}, [`a b`]) ? .5 : 1e3")
	f.Fuzz(func(t *testing.T, text string) {
		e, err := Parse(text)
		if err != nil {
			if part := err.Of(text); !strings.Contains(text, part) {
				t.Errorf("the error is about %q, which is not in the text", part)
			}
			return
		}
		for part := range e.All() {
			if part.Kind == Entry {
				continue
			}
			alone, err := Parse(part.Span.Of(text))
			if err != nil || tree(alone) != tree(part) {
				t.Fatalf("the part %q of %q does not parse as itself: %v", part.Span.Of(text), text, err)
			}
		}
		if quoted, err := Parse(QuoteText(text)); err == nil && quoted.Name != text {
			t.Fatalf("%q is quoted wrongly", text)
		}
	})
}
