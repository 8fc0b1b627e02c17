package ops

import (
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// A Site is what an op's Shape may ask about a node's surroundings.
type Site struct {
	Node    *graph.Node
	Var     func(name string) *graph.Var
	Project Project // may be nil
	// InputType, if set, is the type of what feeds one of the node's inputs, if anything does.
	InputType func(pin string) (types.Type, bool)
	// Open, if set, is the behavior at a path, or nil.
	Open func(path string) *graph.Document
}

// TypeParam is the type that the node's param "type" names, and whether the node has one.
func (s Site) TypeParam() (types.Type, bool) {
	t, _ := parseTypeParam(s.Node.Text("type"))
	return t, s.Node.Param("type") != nil
}

// parseTypeParam is types.FromText, but a simple type may be in any letter case, as any choice may.
func parseTypeParam(text string) (types.Type, error) {
	if t, ok := types.Parse(strings.ToLower(text)); ok && t.IsSimple() {
		return t, nil
	}
	return types.FromText(text)
}

// TypeOf is the type of what feeds an input, or else fallback.
func (s Site) TypeOf(pin string, fallback types.Type) types.Type {
	if s.InputType != nil {
		if t, ok := s.InputType(pin); ok {
			return t
		}
	}
	return fallback
}

// Declarations is what formulas may ask about a project. A Project may implement it.
type Declarations interface {
	// GameValues lists the game values that are declared or built in, as a name and a type each.
	GameValues() Pins
	// EntityVars lists each name and type that some behavior gives a var, once.
	EntityVars() Pins
}

// A Project is what the compiler may ask about the files around a behavior.
type Project interface {
	// Check says what is wrong with a name, as the end of a sentence, or gives "".
	Check(names Names, name string) (string, source.Severity)
	// PrefabVars lists the vars of a prefab's behavior, if there is such a prefab.
	PrefabVars(id string) ([]graph.Var, bool)
}

// A Checker is one node, as its op's Check sees it.
type Checker interface {
	ID() string
	Op() *Op
	// Text is the value of a string param.
	Text(param string) string
	// Literal is the value of an input, if it is a plain one that no entity overrides.
	Literal(input string) (types.Value, bool)
	// Count is the number of nodes in one of the node's lists.
	Count(graph.List) int
	// Owner is the node that lists this one, or nil.
	Owner() Checker
	// Errorf reports an error at a param or an input, or at the node if param is "". The
	// format goes on from `node "id" (Op)`.
	Errorf(param, format string, args ...any)
	// Warnf is Errorf for a warning.
	Warnf(param, format string, args ...any)
}

// A Fusion runs two data nodes in one loop. It must give the same bits as the two would.
type Fusion struct {
	Name string // for listings
	With string // the other node's op
	// With Siblings set, the two nodes have one input, the same, and feed one
	// node. Otherwise the other is pure, and feeds only this one's first input.
	Siblings bool
	// Code gives the code for two nodes, or nil if the fusion does not apply to them.
	// It must not read the value of a number, since a patch can change that.
	Code func(node, other Constants) Code
}

// Constants is what is known about a node before the game runs.
type Constants interface {
	// Param is the node's kth param.
	Param(k int) types.Value
	// IsConstant reports whether the node's kth input is the same for every entity and frame.
	IsConstant(k int) bool
}
