package refactor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// ToFormula turns the data nodes among keys into formulas, and returns the nodes that then have them.
//
// A node with one user becomes a part of that user's formula. Any other becomes a Formula node, so
// that it still runs once a firing, unless several of its outputs may be read: then it stays.
func ToFormula(d *doc.Doc, keys []string) (changed []string, err error) {
	w := &formulaWriter{d: d, inlined: map[string]bool{}, written: map[string]bool{}}
	var kept []string
	whyKept := errors.New("select the data nodes to turn into a formula")
	for _, key := range keys {
		if !d.Is(key, ops.Data) || d.Node(key).ID != key {
			continue
		}
		if why := checkInlines(d, key); why != nil {
			kept, whyKept = append(kept, key), why
		} else {
			w.inlined[key] = true
		}
	}
	var nodes []graph.Node
	for _, key := range d.Keys() {
		n, err := w.rewrite(key, slices.Contains(kept, key))
		if err != nil {
			return nil, err
		}
		if n != nil {
			nodes, changed = append(nodes, *n), append(changed, key)
		}
	}
	switch {
	case len(w.written) < len(w.inlined):
		return nil, errors.New("these nodes have a problem, such as a cycle of wires; fix that first")
	case len(nodes) == 0:
		return nil, whyKept
	}
	d.Together(func() {
		d.Put(changed, nodes)
		d.Remove(w.inlined)
	})
	return changed, nil
}

// checkInlines says why a data node cannot become a part of its user's formula, or returns nil.
func checkInlines(d *doc.Doc, key string) error {
	readers := d.Readers(key)
	if len(readers) != 1 {
		return fmt.Errorf("%q has %d users, so it stays a node, which runs once for all of them", key, len(readers))
	}
	reader, perItem := readers[0], false
	for _, b := range d.Node(reader).In {
		if f := d.Formula(reader, b.Pin); f != nil {
			eachOutput(f.Expr, func(e *typecheck.Expr, inLambda bool) { perItem = perItem || inLambda && e.Name == key })
		}
	}
	if perItem {
		return fmt.Errorf("%q runs once, and in the formula of %q it would be worked out for each item", key, reader)
	}
	return checkRepeats(d, reader, fmt.Sprintf("%q", key), effectsOfNode(d, key))
}

// A formulaWriter writes data nodes as text.
type formulaWriter struct {
	d       *doc.Doc
	inlined map[string]bool // the nodes that become parts of formulas
	written map[string]bool // those of them that have been

	owner string   // the node whose formulas are being written
	notes []string // of the nodes that went into them
}

// rewrite gives the new form of a node, or nil if it has none. With whole set, it is to become a Formula node if it can.
func (w *formulaWriter) rewrite(key string, whole bool) (*graph.Node, error) {
	d := w.d
	_, out := d.Pins(key)
	whole = whole && len(out) == 1 && !doc.NamesItsInput(d.Op(key))
	if w.inlined[key] || !whole && !w.readsInlined(key) {
		return nil, nil
	}
	n := d.Node(key).Clone()
	w.owner, w.notes = key, []string{n.Note}
	if whole {
		text, err := w.node(key, 0)
		if err != nil {
			return nil, err
		}
		n = graph.Node{ID: n.ID, Op: doc.OpFormula, In: []graph.Binding{{Pin: "value", Formula: source.NewString(text)}}}
	}
	for i, b := range n.In {
		if whole || !w.inlined[b.From] && doc.SourceOf(&b) != doc.FromFormula {
			continue
		}
		pin, _ := d.Input(key, b.Pin)
		text, err := w.input(key, pin)
		if err != nil {
			return nil, err
		}
		if d.CheckFormula(key, b.Pin, text).Expr.Kind == typecheck.Invalid {
			return nil, fmt.Errorf("%q of %q has a problem; fix that first", b.Pin, key)
		}
		n.In[i] = graph.Binding{Pin: b.Pin, Formula: source.NewString(text)}
	}
	n.Note = strings.Join(slices.DeleteFunc(w.notes, func(note string) bool { return note == "" }), "\n")
	return &n, nil
}

func (w *formulaWriter) readsInlined(key string) bool {
	return slices.ContainsFunc(w.d.Reads(key), func(id string) bool { return w.inlined[id] })
}

// InputFormula writes what feeds an input of a node as a formula that means the same.
func InputFormula(d *doc.Doc, key string, pin ops.Pin) (string, error) {
	return (&formulaWriter{d: d, owner: key}).input(key, pin)
}

// input writes what feeds a pin.
func (w *formulaWriter) input(key string, pin ops.Pin) (string, error) {
	b := w.d.Node(key).Binding(pin.Name)
	switch doc.SourceOf(b) {
	case doc.Unbound:
		if !pin.HasDefault {
			return "", fmt.Errorf("%q of %q has no value", pin.Name, key)
		}
		return doc.LiteralFormula(pin.Default), nil
	case doc.FromLiteral:
		v, err := types.FromJSON(pin.Type, b.Value)
		if err != nil {
			return "", fmt.Errorf("%q of %q %w", pin.Name, key, err)
		}
		return doc.LiteralFormula(v), nil
	case doc.FromVar:
		return scaled(formula.QuoteName(b.Var), pin.Type, b), nil
	case doc.FromFormula:
		return w.formula(key, b)
	}
	index := wiredIndex(w.d, b)
	if index < 0 {
		return "", fmt.Errorf("%q of %q is wired to an output that does not exist", pin.Name, key)
	}
	text, err := w.output(b.From, index)
	return scaled(text, pin.Type, b), err
}

func (w *formulaWriter) output(key string, index int) (string, error) {
	if !w.inlined[key] {
		return outputName(w.d, key, index)
	}
	w.written[key] = true
	w.notes = append(w.notes, w.d.Node(key).Note)
	return w.node(key, index)
}

// formula writes the inlined nodes that a formula reads into it.
func (w *formulaWriter) formula(key string, b *graph.Binding) (string, error) {
	f, err := checkedFormula(w.d, key, b.Pin)
	if err != nil {
		return "", err
	}
	text := b.Formula.Text
	var edits []doc.TextEdit
	eachOutput(f.Expr, func(e *typecheck.Expr, _ bool) {
		if w.inlined[e.Name] {
			part, partErr := w.output(e.Name, e.Index)
			edits, err = append(edits, doc.TextEdit{Span: e.Span, Text: parenthesized(text[:e.Span.Start], part, text[e.Span.End:])}), cmp.Or(err, partErr)
		}
	})
	return strings.TrimSpace(doc.ApplyEdits(text, edits)), err
}

// node writes one output of a data node, in the shortest way that compiles to the same op.
func (w *formulaWriter) node(key string, index int) (string, error) {
	d := w.d
	if err := checkNotOverridden(d, key); err != nil {
		return "", err
	}
	n, op := d.Node(key), d.Op(key)
	params, inputs, err := w.arguments(key)
	if err != nil {
		return "", err
	}
	if doc.NamesItsInput(op) {
		return inputs[0], nil
	}
	var candidates []string
	for _, template := range templates(d, n, op) {
		if strings.Count(template, hole) == len(inputs) {
			candidates = append(candidates, fill(template, inputs...))
		}
	}
	args := append(params, inputs...)
	call := op.Name + "(" + strings.Join(args[:w.argumentsNeeded(key)], ", ") + ")"
	if _, out := d.Pins(key); len(out) > 1 {
		call += "." + formula.QuoteName(out[index].Name)
	}
	problem := "has a problem; fix that first"
	for _, text := range append(candidates, call) {
		checked := d.Scope().Check(text, ops.Pin{AnyType: true})
		switch e := checked.Expr; {
		case e.Kind != typecheck.Call && len(checked.Problems) > 0:
			problem = "cannot be a formula: " + checked.Problems[0].Text
		case e.Kind != typecheck.Call:
		case skips(e):
			return text, checkSkips(d, w.owner, text, e)
		case isSameCall(d, key, index, e):
			return text, nil
		}
	}
	return "", fmt.Errorf("%q %s", key, problem)
}

// arguments writes a node's params and its inputs.
func (w *formulaWriter) arguments(key string) (params, inputs []string, err error) {
	d, n := w.d, w.d.Node(key)
	for _, pin := range d.Op(key).Params {
		setting, err := pin.Read(n.Param(pin.Name))
		text := doc.LiteralFormula(setting.Value)
		if n.Binding(pin.Name) != nil {
			text, err = w.input(key, pin)
		} else if err != nil {
			err = fmt.Errorf("%q of %q %w", pin.Name, key, err)
		}
		if err != nil {
			return nil, nil, err
		}
		params = append(params, text)
	}
	in, _ := d.Scope().Pins(n)
	for _, pin := range in[:max(0, w.argumentsNeeded(key)-len(params))] {
		text, err := w.input(key, pin)
		if err != nil {
			return nil, nil, err
		}
		inputs = append(inputs, text)
	}
	for _, pin := range in[len(inputs):] {
		inputs = append(inputs, doc.LiteralFormula(pin.Default))
	}
	return params, inputs, nil
}

// argumentsNeeded counts a node's params and inputs up to the last that it must have, or has.
func (w *formulaWriter) argumentsNeeded(key string) (count int) {
	n := w.d.Node(key)
	in, _ := w.d.Scope().Pins(n)
	for i, pin := range slices.Concat(w.d.Op(key).Params, in) {
		if pin.Required() || n.Param(pin.Name) != nil || n.Binding(pin.Name) != nil {
			count = i + 1
		}
	}
	return count
}

// skips reports whether an expression is an "and", an "or" or a "? :".
func skips(e *typecheck.Expr) bool {
	return slices.ContainsFunc(e.In, func(pin ops.Pin) bool { return pin.Lazy }) && !e.Op.Is(ops.Metered)
}

// isSameCall reports whether a call has a node's op, params and type.
func isSameCall(d *doc.Doc, key string, index int, e *typecheck.Expr) bool {
	n := d.Node(key)
	if _, out := d.Pins(key); e.Op != d.Op(key) || e.Index != index || e.Type != out[index].Type {
		return false
	}
	for i, pin := range e.Op.Params {
		ofNode, _ := pin.Read(n.Param(pin.Name))
		ofCall, _ := pin.Read(e.Params[i].Written)
		isComputed := n.Binding(pin.Name) != nil
		if isComputed && e.Params[i].Computed == nil && ofCall.Value.Text == "" || !isComputed && pin.Names != ops.NamesType && ofNode.Value != ofCall.Value {
			return false
		}
	}
	return true
}
