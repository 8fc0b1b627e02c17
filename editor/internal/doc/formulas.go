package doc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// SetFormula makes an input a formula. A param that may be an input becomes one.
func (d *Doc) SetFormula(key, pin, text string) {
	d.Bind(key, graph.Binding{Pin: pin, Formula: source.NewString(text)})
}

// Formula is the checked formula of an input, or nil if the input is not a formula. The caller must
// not change it.
func (d *Doc) Formula(key, pin string) *typecheck.Formula {
	n := d.Node(key)
	if n == nil || SourceOf(n.Binding(pin)) != FromFormula {
		return nil
	}
	b, known := n.Binding(pin), d.types().formulas
	if known[b] == nil {
		known[b] = d.CheckFormula(key, pin, b.Formula.Text)
	}
	return known[b]
}

// CheckFormula checks text as the formula of an input, and changes nothing. Its References include
// the vars and nodes in a part that an error kept the checker from.
func (d *Doc) CheckFormula(key, pin, text string) *typecheck.Formula {
	input, ok := d.Input(key, pin)
	if !ok {
		input.AnyType = true
	}
	checked := d.Scope().Check(text, input)
	if ok && input.AnyType && checked.Expr.Kind != typecheck.Invalid && !d.CanFeed(checked.Expr.Type, key, pin) {
		input.AnyType = false
		checked = d.Scope().Check(text, input)
	}
	if checked.Syntax == nil || checked.Expr.Kind != typecheck.Invalid {
		return checked
	}
	for _, e := range freeNames(checked.Syntax) {
		names := d.resolve(e.Name)
		if names != "" && !slices.ContainsFunc(checked.References, func(r typecheck.Reference) bool { return r.Span == e.NameSpan }) {
			checked.References = append(checked.References, typecheck.Reference{Names: names, Name: e.Name, Span: e.NameSpan})
		}
	}
	return checked
}

// resolve says whether a name in a formula is a var's or a node's, or returns "".
func (d *Doc) resolve(name string) ops.Names {
	switch {
	case d.Scope().Var(name) != nil:
		return ops.NamesVar
	case d.Node(name) != nil && !isBuiltIn(name):
		return typecheck.NamesNode
	}
	return ""
}

func isBuiltIn(name string) bool { return slices.Contains(typecheck.BuiltInNames(), name) }

// freeNames lists the names in an expression that are not parameters of its own lambdas.
func freeNames(e *formula.Expr) (names []*formula.Expr) {
	if e.Kind == formula.Name {
		return []*formula.Expr{e}
	}
	for _, arg := range e.Args {
		names = append(names, freeNames(arg)...)
	}
	return slices.DeleteFunc(names, func(name *formula.Expr) bool { return e.Kind == formula.Lambda && name.Name == e.Name })
}

// References lists the names in all of a node's formulas.
func (d *Doc) References(key string) (refs []typecheck.Reference) {
	if n := d.Node(key); n != nil {
		for _, b := range n.In {
			if SourceOf(&b) == FromFormula && d.Formula(key, b.Pin) != nil {
				refs = append(refs, d.Formula(key, b.Pin).References...)
			}
		}
	}
	return refs
}

// Reads lists the ids that a node's wires and formulas read, once for each time.
func (d *Doc) Reads(key string) (ids []string) {
	if n := d.Node(key); n != nil {
		for _, b := range n.In {
			if SourceOf(&b) == FromWire {
				ids = append(ids, b.From)
			}
		}
	}
	for _, r := range d.References(key) {
		if r.Names == typecheck.NamesNode {
			ids = append(ids, r.Name)
		}
	}
	return ids
}

// Readers lists the nodes whose wires and formulas read a node, once for each time. The caller must
// not change it.
func (d *Doc) Readers(key string) []string {
	ix := d.lookup()
	if ix.readers == nil {
		ix.readers = map[string][]string{}
		for _, reader := range ix.keys {
			for _, id := range d.Reads(reader) {
				ix.readers[id] = append(ix.readers[id], reader)
			}
		}
	}
	return ix.readers[key]
}

// formulaNaming finds a node with a formula that has a name by itself, as it would have a var's.
// It returns "" if there is none.
func (d *Doc) formulaNaming(name string) (key string) {
	for i, key := range d.Keys() {
		for _, b := range d.graph.Nodes[i].In {
			f := d.Formula(key, b.Pin)
			if f != nil && f.Syntax != nil && slices.ContainsFunc(freeNames(f.Syntax), func(e *formula.Expr) bool { return e.Name == name }) {
				return key
			}
		}
	}
	return ""
}

// checkHidesNothing says how a new var would take over a name that formulas use, or returns nil.
func (d *Doc) checkHidesNothing(name string) error {
	what := "the node"
	if isBuiltIn(name) {
		what = "the built-in name"
	} else if d.Node(name) == nil {
		return nil
	}
	if key := d.formulaNaming(name); key != "" {
		return fmt.Errorf("a var named %q would hide %s %[1]q from the formula of %[3]q", name, what, key)
	}
	return nil
}

// IsHidden reports whether a formula could not name a node that had an id, since the name means something else.
func (d *Doc) IsHidden(id string) bool { return isBuiltIn(id) || d.graph.Var(id) != nil }

// A TextEdit replaces a part of a formula.
type TextEdit struct {
	formula.Span
	Text string
}

// ApplyEdits makes edits that do not overlap.
func ApplyEdits(text string, edits []TextEdit) string {
	edits = slices.SortedFunc(slices.Values(edits), func(a, b TextEdit) int { return cmp.Compare(b.Start, a.Start) })
	for _, e := range slices.Compact(edits) {
		text = text[:e.Start] + e.Text + text[e.End:]
	}
	return text
}

// A renaming gives new names, by the kind of name and the old one.
type renaming map[ops.Names]map[string]string

// rewriteFormulas changes the text of each formula in g, whose nodes must be d's, in d's order.
func (d *Doc) rewriteFormulas(g *graph.Document, rewrite func(text string, f *typecheck.Formula) string) {
	for i, key := range d.Keys() {
		for k, b := range g.Nodes[i].In {
			if SourceOf(&b) != FromFormula || d.Formula(key, b.Pin) == nil {
				continue
			}
			if text := rewrite(b.Formula.Text, d.Formula(key, b.Pin)); text != b.Formula.Text {
				g.Nodes[i].In[k].Formula = source.NewString(text)
			}
		}
	}
}

// apply renames the references in one formula. A lambda whose parameter would capture a new name
// gets another parameter.
func (r renaming) apply(text string, f *typecheck.Formula) string {
	var edits []TextEdit
	var introduced []typecheck.Reference
	for _, ref := range f.References {
		to, renamed := r[ref.Names][ref.Name]
		switch {
		case !renamed || to == ref.Name:
		case ref.InText:
			edits = append(edits, TextEdit{ref.Span, formula.QuoteText(to)})
		default:
			edits = append(edits, TextEdit{ref.Span, formula.QuoteName(to)})
			if ref.Names == ops.NamesVar || ref.Names == typecheck.NamesNode {
				introduced = append(introduced, typecheck.Reference{Name: to, Span: ref.Span})
			}
		}
	}
	if len(introduced) > 0 {
		edits = append(edits, AvoidCapture(f.Syntax, introduced)...)
	}
	return ApplyEdits(text, edits)
}

// AvoidCapture renames each lambda's parameter that would capture a name that is about to be
// written into its body. Only the Name and the Span of each reference count.
func AvoidCapture(syntax *formula.Expr, introduced []typecheck.Reference) (edits []TextEdit) {
	taken := map[string]bool{}
	for e := range syntax.All() {
		taken[e.Name] = true
	}
	for _, ref := range introduced {
		taken[ref.Name] = true
	}
	for e := range syntax.All() {
		captures := func(ref typecheck.Reference) bool { return ref.Name == e.Name && e.Span.Contains(ref.Span.Start) }
		if e.Kind != formula.Lambda || !slices.ContainsFunc(introduced, captures) {
			continue
		}
		fresh := UnusedName(e.Name, func(name string) bool { return taken[name] })
		taken[fresh] = true
		for _, use := range append(freeNames(e.Args[0]), e) {
			if use.Name == e.Name {
				edits = append(edits, TextEdit{use.NameSpan, formula.QuoteName(fresh)})
			}
		}
	}
	return edits
}

// LiteralFormula writes a value as a formula. An entity's name and an empty list have their types
// only where those are wanted.
func LiteralFormula(v types.Value) string {
	switch v.Type.Form() {
	case types.NumberForm:
		return formula.FormatNumber(v.X)
	case types.BoolForm:
		return v.String()
	case types.PairForm:
		return "vec(" + formula.FormatNumber(v.X) + ", " + formula.FormatNumber(v.Y) + ")"
	case types.EntityForm, types.TextForm:
		if v.Type == types.Entity && v.Text == "" {
			return "null"
		}
		return formula.QuoteText(v.Text)
	}
	var parts []string
	for _, item := range v.Items() {
		parts = append(parts, LiteralFormula(item))
	}
	if v.Type.IsList() {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	for i, name := range v.Type.FieldNames() {
		parts[i] = formula.QuoteName(name) + ": " + parts[i]
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// NamesItsInput reports whether an op, which may be nil, does nothing but give its one input a name.
func NamesItsInput(op *ops.Op) bool {
	return op != nil && op.Kind == ops.Data && len(op.In) == 1 && op.In[0].AnyType
}
