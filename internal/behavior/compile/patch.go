package compile

import (
	"slices"
	"strings"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/passes"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// A writtenInput is an input as its file has it. In a subtree, it has an ir.Input for each use of the file.
type writtenInput struct {
	file string
	node source.Pos
	pin  string
}

// noteChecked records that a check depends on an input's value.
func (c *compiler) noteChecked(n *node, in *ir.Input) {
	c.checked[writtenInput{n.File, n.Pos, in.Name}] = true
}

// WithNumbers is what File would give for doc and o after an edit to the unit's file or to a subtree's,
// made without compiling again. Nothing else may have changed. It gives nil if the edit
// might change a problem, or more of the program than its numbers.
func (u *Unit) WithNumbers(file string, edit graph.NumberEdit, doc func() *graph.Document, o Options) *Unit {
	if u.problemsMayChange(file, edit) {
		return nil
	}
	next := *u
	next.doc, next.options = doc, o
	if u.Program == nil {
		return &next
	}
	p := patcher{unit: u, Graph: u.Program.Fork()}
	applied := p.apply(file, edit)
	if !applied {
		return nil
	}
	next.Program = u.Program.Patched(p.Graph)
	next.variants = map[string]*Unit{}
	for key, variant := range u.variants {
		if patched := variant.WithNumbers(file, edit, doc, o); patched != nil { // Setup compiles any other again
			next.variants[key] = patched
		}
	}
	return &next
}

func (u *Unit) problemsMayChange(file string, edit graph.NumberEdit) bool {
	if edit.MayMove(file, u.Problems) {
		return true
	}
	if edit.New == nil {
		return false
	}
	for k, b := range edit.New.In {
		old := edit.Old.In[k]
		if u.checked[writtenInput{file, edit.Pos, b.Pin}] && (differ(b.Value, old.Value) || differ(b.Formula, old.Formula)) {
			return true
		}
	}
	return numberOr(edit.New.Weight, 1) < 0
}

// differ compares values as they are written, so 0 and -0 differ. Either may be nil.
func differ(a, b *source.Value) bool { return a.String() != b.String() }

func numberOr(written *source.Value, omitted float64) float64 {
	if written == nil {
		return omitted
	}
	return written.Number
}

// A patcher changes the numbers in a fork of a unit's graph. Its methods give false if only
// compiling can make the change, and the fork must then be thrown away.
type patcher struct {
	*ir.Graph
	unit *Unit
}

func (p patcher) apply(file string, edit graph.NumberEdit) bool {
	if edit.Var != nil {
		return p.patchDefault(file, edit.Var)
	}
	for _, n := range p.Nodes {
		if n.Pos != edit.Pos || n.File != file || n.Reader != nil {
			continue
		}
		patched := p.patchNode(n, edit.Old, edit.New)
		if !patched {
			return false
		}
	}
	var evaluator interp.Evaluator
	return passes.Refold(p.Graph, p.unit.Program.Graph, evaluator.Evaluate)
}

func (p patcher) patchDefault(file string, declared *graph.Var) bool {
	value, err := types.FromJSON(declared.Type, declared.Default)
	for i := range p.Vars {
		if v := &p.Vars[i]; v.File == file && v.Pos == declared.Pos {
			v.Default = value
		}
	}
	isDefaultOfPin := declared.Role == graph.Input && file != p.File
	return err == nil && !isDefaultOfPin
}

func (p patcher) patchNode(n *ir.Node, old, now *graph.Node) bool {
	if n.IsTask() && differ(now.Weight, old.Weight) {
		p.PatchNode(n).Weight = numberOr(now.Weight, 1)
	}
	ok := true
	for k, f := range now.Params {
		if ok && differ(f.Value, old.Params[k].Value) && !p.isOverridden(n, f.Key) {
			ok = p.patchParam(fieldOf(n, f.Key), f.Value)
		}
	}
	for k, b := range now.In {
		if ok && !p.isOverridden(n, b.Pin) {
			ok = p.patchBinding(n, old.In[k], b)
		}
	}
	return ok
}

func (p patcher) isOverridden(n *ir.Node, name string) bool {
	return p.unit.overrides[Field{n.ID, name}] != nil
}

// patchParam takes only a float, since ops read any other param from the graph.
func (p patcher) patchParam(in *ir.Input, written *source.Value) bool {
	return in.Type == types.Float && in.Fields == nil && p.patchLiteral(in, written)
}

func (p patcher) patchBinding(n *ir.Node, old, now graph.Binding) bool {
	in := fieldOf(n, now.Pin)
	switch {
	case differ(now.Value, old.Value):
		return p.patchLiteral(in, now.Value)
	case differ(now.Formula, old.Formula):
		return p.patchFormula(n, in, now.Formula.Text)
	case differ(now.Scale, old.Scale) || differ(now.Offset, old.Offset):
		return p.patchScale(n, in, now)
	}
	return true
}

func (p patcher) patchScale(n *ir.Node, in *ir.Input, now graph.Binding) bool {
	patched := p.PatchInput(in)
	patched.Scale, patched.Offset = numberOr(now.Scale, 1), numberOr(now.Offset, 0)
	return patched.Scaled() == in.Scaled() && passes.FusesAlike(p.Graph, p.unit.Program.Graph, n)
}

func (p patcher) patchLiteral(in *ir.Input, written *source.Value) bool {
	value, err := types.FromJSON(in.Type, written)
	p.PatchInput(in).Value = value
	return err == nil && !in.Wired() // a list that names entities is put together by nodes
}

func (p patcher) patchFormula(n *ir.Node, in *ir.Input, text string) bool {
	old := p.CurrentInput(in).Formula
	pairs := formula.Match(old.Text, text)
	for _, pair := range pairs {
		was, _ := pair.Old.SignedNumber()
		now, _ := pair.New.SignedNumber()
		if now == was {
			continue
		}
		patched := p.patchNumber(n, old.Parts, pair.Old.Span, now)
		if !patched {
			return false
		}
	}
	moved := formula.MovedSpans(pairs)
	p.PatchInput(in).Formula = old.WithText(text, moved)
	for _, part := range p.Nodes {
		if part.Reader == n && strings.HasPrefix(part.ID, partPrefix(n, in.Name)) {
			current := p.PatchNode(part)
			current.Span = moved[current.Span]
			current.Text = current.Span.Of(text)
		}
	}
	return true
}

// patchNumber changes one number of a node's formula. Equal calls in a formula are
// one node, so it fails if the number's call was equal to another, or now is.
func (p patcher) patchNumber(n *ir.Node, parts []ir.Part, at formula.Span, number float64) bool {
	found := false // a number that is a call's param is no part
	for _, part := range parts {
		if part.Span != at {
			continue
		}
		p.PatchInput(part.Input).Value = types.FloatValue(number)
		wasEqual := slices.ContainsFunc(parts, func(other ir.Part) bool { return other.Input == part.Input && other.Span != at })
		isEqual := slices.ContainsFunc(p.Nodes, func(other *ir.Node) bool { return other.Reader == n && p.areEqualCalls(part.Consumer, other) })
		if wasEqual || isEqual || part.Input.Source != ir.Literal {
			return false
		}
		found = true
	}
	return found
}

// areEqualCalls reports whether two different nodes have the same op and inputs.
func (p patcher) areEqualCalls(a, b *ir.Node) bool {
	if a == b || a.Op != b.Op || len(a.In) != len(b.In) {
		return false
	}
	for k := range a.In {
		x, y := p.CurrentInput(&a.In[k]), p.CurrentInput(&b.In[k])
		if x.Source != y.Source || x.From != y.From || x.Index != y.Index || x.Value != y.Value {
			return false
		}
	}
	return true
}
