// Package binding evaluates the formulas that components hold, such as a bar's
// value. They have the syntax of a graph's formulas, but they belong to no
// behavior: a name is looked up when the formula is read, since what it means
// depends on the entity's ancestors.
//
// Evaluation never fails and changes nothing. What has no meaning, such as a
// name that nothing has, is Unknown, and counts as zero.
package binding

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/source"
)

// arities gives the least and the most arguments of each function.
func arities() map[string][2]int {
	return map[string][2]int{
		"abs": {1, 1}, "ceil": {1, 1}, "floor": {1, 1}, "round": {1, 1}, "min": {2, 2}, "max": {2, 2},
		"len": {1, 1}, "text": {1, 2}, "vec": {2, 2},
	}
}

// Parse reads a formula, and rejects what only a graph's formulas can do.
func Parse(text string) (*formula.Expr, error) {
	root, syntaxErr := formula.Parse(text)
	if syntaxErr != nil {
		return nil, syntaxErr
	}
	for e := range root.All() {
		if err := checkSupported(e, text); err != nil {
			return nil, err
		}
	}
	return root, nil
}

func checkSupported(e *formula.Expr, text string) error {
	switch e.Kind {
	case formula.List, formula.Record, formula.Lambda:
		return fmt.Errorf("only a graph's formula can have %.60q; keep the value in a var or a game value", e.Span.Of(text))
	case formula.Call:
		arity, known := arities()[e.Name]
		if !known {
			return fmt.Errorf("a component's formula has no function %.60q%s", e.Name, source.HintOrList(e.Name, slices.Sorted(maps.Keys(arities()))))
		}
		if len(e.Args) < arity[0] || len(e.Args) > arity[1] {
			return fmt.Errorf("%s has the wrong number of arguments in %.60q", e.Name, e.Span.Of(text))
		}
	}
	return nil
}

// Names yields the names that a formula looks up. For game.NAME it yields NAME.
func Names(root *formula.Expr) iter.Seq[string] {
	return func(yield func(string) bool) {
		for e := range root.All() {
			isName := e.Kind == formula.Name && e.Name != gameName || isGameValue(e)
			if isName && !yield(e.Name) {
				return
			}
		}
	}
}

const gameName = "game"

func isGameValue(e *formula.Expr) bool {
	return e.Kind == formula.Field && e.Args[0].Kind == formula.Name && e.Args[0].Name == gameName
}

// Target returns the one name of a formula that can be written to: NAME or game.NAME.
func Target(e *formula.Expr) (name string, inGame, ok bool) {
	if e == nil {
		return "", false, false
	}
	return e.Name, isGameValue(e), e.Kind == formula.Name || isGameValue(e)
}

// Placeholders yields what is inside each {placeholder} of a text.
func Placeholders(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			_, inside, after, found := cutPlaceholder(text)
			if !found || !yield(inside) {
				return
			}
			text = after
		}
	}
}

// cutPlaceholder splits a text around its first {placeholder}.
func cutPlaceholder(text string) (before, inside, after string, found bool) {
	before, after, opened := strings.Cut(text, "{")
	inside, after, closed := strings.Cut(after, "}")
	return before, inside, after, opened && closed
}
