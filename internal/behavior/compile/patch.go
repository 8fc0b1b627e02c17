package compile

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/passes"
	"pinwheel/internal/behavior/types"
)

// WithNumbers is what File would give for doc and o after an edit to the unit's file or to a subtree's,
// made without compiling again. Nothing else may have changed. It gives nil if the unit has
// errors, if a problem might move, or if a check or a pass depended on one of the numbers.
func (u *Unit) WithNumbers(file string, edit graph.NumberEdit, doc func() *graph.Document, o Options) *Unit {
	if u.Program == nil || edit.MayMove(file, u.Problems) {
		return nil
	}
	patches := ir.Patches{}
	for _, n := range u.Program.Nodes { // a subtree's node is there once for each use of its file
		if n.Pos != edit.Pos || n.File != file || n.Reader != nil {
			continue
		}
		for _, f := range edit.Values {
			if u.overrides[Field{n.ID, f.Key}] != nil {
				continue
			}
			in := fieldOf(n, f.Key)
			value, err := types.FromJSON(in.Type, f.Value)
			if err != nil || !u.canPatch(n, in) {
				return nil
			}
			patches[in] = value
		}
	}
	next := *u
	next.Program, next.doc, next.options, next.variants = u.Program.Patched(patches), doc, o, map[string]*Unit{}
	for key, variant := range u.variants {
		if patched := variant.WithNumbers(file, edit, doc, o); patched != nil { // Setup compiles any other again
			next.variants[key] = patched
		}
	}
	return &next
}

// canPatch reports whether only the running program depends on a literal's value. Ops read a vec2 param from the graph.
func (u *Unit) canPatch(n *ir.Node, in *ir.Input) bool {
	isOperand := in.Type == types.Float || in.Type == types.Vec2 && n.Op.Params.Index(in.Name) < 0
	return isOperand && !u.checked[in] && !passes.UsedLiterals(n)
}
