package typecheck

import (
	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// Kind is the kind of an Expr.
type Kind uint8

const (
	Invalid   Kind = iota // it has an error
	Literal               // Value
	Var                   // Name
	Output                // output Index of the node Name
	Parameter             // of a lambda; Declaration is the same for all its uses
	Call                  // output Index of Op
)

// An Expr is one part of a checked formula. One that appears twice in a tree is worked out once.
type Expr struct {
	Kind Kind
	Type types.Type
	// Span is empty for a part that the text only implies, such as the subtraction in direction(a, b).
	Span        formula.Span
	Value       types.Value
	Name        string
	Index       int
	Declaration *Expr

	Op      *ops.Op
	In, Out ops.Pins
	Params  []Param // one for each of the op's
	Args    []*Expr // one for each of In; nil if it is left out
}

// A Param is one param of a Call.
type Param struct {
	Written  *source.Value // as a node would have it; nil for the default, or if it is Computed
	Computed *Expr
}

// A Reference is a name in a formula, with what it stands for.
type Reference struct {
	// Names is ops.NamesVar, NamesNode, NamesGameValue, NamesEntityVar, or whatever an op's param names.
	Names ops.Names
	Name  string
	Span  formula.Span // with any quotes
	// InText says that the name is written as text, as in nearest('enemy').
	InText bool
}

// The kinds of name that only formulas have, or that the host's ops must spell alike.
const (
	NamesNode      ops.Names = "node"
	NamesGameValue ops.Names = "game value"
	NamesEntityVar ops.Names = "entity var"
)

// A Problem is an error or a warning about a part of a formula.
type Problem struct {
	formula.Error
	Severity source.Severity
}

// A Formula is the outcome of checking one formula.
type Formula struct {
	Syntax     *formula.Expr // nil if it does not parse
	Expr       *Expr         // Invalid if there is an error
	Problems   []Problem
	References []Reference
}
