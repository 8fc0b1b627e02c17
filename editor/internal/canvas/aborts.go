package canvas

import (
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
)

// abortable caches the nodes that the selected condition can abort, which the canvas shades.
type abortable struct {
	graph     *graph.Document
	condition string
	nodes     map[string]bool
}

func (a *abortable) by(d *doc.Doc, condition string) map[string]bool {
	if a.graph != d.Graph() || a.condition != condition {
		*a = abortable{d.Graph(), condition, findAbortable(d, condition)}
	}
	return a.nodes
}

func findAbortable(d *doc.Doc, condition string) map[string]bool {
	slot, listed := d.SlotOf(condition)
	if !listed || slot.List != graph.Decorators {
		return nil
	}
	nodes := map[string]bool{}
	var addTree func(key string)
	addTree = func(key string) {
		nodes[key] = true
		for _, child := range d.Listed(key, d.ChildList(key)) {
			addTree(child)
		}
	}
	mode := abortMode(d.Node(condition))
	if mode == "self" || mode == "both" {
		addTree(slot.Owner)
	}
	if parent, ok := d.SlotOf(slot.Owner); ok && parent.List == graph.Children && (mode == "lower" || mode == "both") {
		siblings := d.Listed(parent.Owner, graph.Children)
		for _, later := range siblings[slices.Index(siblings, slot.Owner)+1:] {
			addTree(later)
		}
	}
	return nodes
}

// abortMode is a condition's "abort" param, or "" if it aborts nothing.
func abortMode(n *graph.Node) string {
	if abort := n.Text("abort"); abort != "none" {
		return abort
	}
	return ""
}

// readsWorld reports whether a node depends on a data node, or a call in a formula, that is not pure.
func (dg *diagram) readsWorld(key string) bool {
	read := map[string]bool{}
	dg.doc.MarkReachable(key, read)
	for key := range read {
		if dg.doc.Is(key, ops.Data) && !dg.doc.Op(key).Is(ops.Pure) {
			return true
		}
		for _, b := range dg.doc.Node(key).In {
			if f := dg.doc.Formula(key, b.Pin); f != nil && callsImpureOp(f.Expr, map[*typecheck.Expr]bool{}) {
				return true
			}
		}
	}
	return false
}

func callsImpureOp(e *typecheck.Expr, seen map[*typecheck.Expr]bool) bool {
	if e == nil || e.Kind != typecheck.Call || seen[e] {
		return false
	}
	seen[e] = true
	return !e.Op.Is(ops.Pure) || slices.ContainsFunc(e.Args, func(arg *typecheck.Expr) bool { return callsImpureOp(arg, seen) })
}
