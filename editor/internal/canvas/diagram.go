package canvas

import (
	"cmp"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
)

// A diagram is one page of one revision of the document, measured and laid out.
type diagram struct {
	u     *ui.UI
	doc   *doc.Doc
	graph *graph.Document
	page  string

	revision int // of the document, when the titles were set

	boxes      []*box // from the back to the front; transitions' labels come last
	movable    int    // how many of boxes are not labels
	nodes      map[string]*nodeView
	wires      []*wireView
	comments   []commentFrame
	containers map[string]*nodeView // see containerOf; nil until first used

	minimap minimap

	boxIndex, wireIndex spatialIndex
	visibleBoxes        []int
	visibleWires        []int
}

func newDiagram(u *ui.UI, d *doc.Doc, page string) *diagram {
	dg := &diagram{u: u, doc: d, graph: d.Graph(), revision: d.Revision(), page: page, nodes: map[string]*nodeView{}}
	dg.addPageNodes()
	dg.movable = len(dg.boxes)
	for _, b := range dg.boxes[:dg.movable] {
		dg.addTransitions(b.main)
	}
	for _, b := range dg.boxes[:dg.movable] {
		if d.InFlow(b.main.key) {
			dg.assignPriorities(b.main.key, 0)
		}
	}
	dg.addWires()
	for i, c := range d.Comments() {
		if c.Page == page || page == "" && !isPage(d, c.Page) {
			c.Rect.Max = geom.V(max(c.Rect.Max.X, c.Rect.Min.X+minCommentSize), max(c.Rect.Max.Y, c.Rect.Min.Y+minCommentSize))
			dg.comments = append(dg.comments, commentFrame{c, i})
		}
	}
	// The largest goes at the back, so that it hides none inside it.
	slices.SortStableFunc(dg.comments, func(a, b commentFrame) int { return cmp.Compare(b.Rect.W()*b.Rect.H(), a.Rect.W()*a.Rect.H()) })
	return dg
}

// addPageNodes adds the page's root, the nodes that are positioned on the page, and all that those
// use. The top page also gets the nodes that no other page would show.
func (dg *diagram) addPageNodes() {
	d, root := dg.doc, dg.page
	if root == "" {
		root = dg.graph.Root.ID
	}
	dg.addNode(root)
	dg.assignPriorities(root, 0)
	for _, key := range d.Keys() {
		_, anywhere := d.Position(key)
		if _, here := dg.savedPosition(key); here && !d.IsAttached(key) || !anywhere && dg.page == "" && d.IsUnreferenced(key) {
			dg.addNode(key)
		}
	}
	if dg.page != "" || len(dg.nodes) == len(d.Keys()) {
		return
	}
	reached := map[string]bool{}
	for _, key := range d.Keys() {
		if _, anywhere := d.Position(key); dg.nodes[key] != nil || anywhere && !d.IsAttached(key) {
			d.MarkReachable(key, reached)
		}
	}
	for _, key := range d.Keys() {
		if !reached[key] && !d.IsAttached(key) {
			d.MarkReachable(key, reached)
			dg.addNode(key)
		}
	}
}

// addNode adds a box for a node, and for every node on this page that it leads to or reads.
func (dg *diagram) addNode(key string) {
	d := dg.doc
	if d.Node(key) == nil || dg.nodes[key] != nil {
		return
	}
	b := &box{}
	dg.boxes = append(dg.boxes, b)
	if d.Is(key, ops.State) && key != dg.page {
		dg.measureState(b, key)
	} else {
		dg.measureNode(b, key)
	}
	for _, nv := range b.nodes {
		if nv.shape == shapeRow {
			continue
		}
		for l := range graph.ListCount {
			for _, owned := range d.Listed(nv.key, l) {
				if !isPage(d, owned) || l == graph.States || l == graph.Children {
					dg.addNode(owned)
				}
			}
		}
		for _, e := range d.Edges(nv.key) {
			if !d.IsAttached(e.To.ID) {
				dg.addNode(e.To.ID)
			}
		}
		for _, read := range d.Reads(nv.key) {
			if d.Is(read, ops.Data) {
				dg.addNode(read)
			}
		}
	}
}

// assignPriorities numbers a tree's nodes in depth-first order, starting after before, and returns
// the last number.
func (dg *diagram) assignPriorities(key string, before int) int {
	nv, children := dg.nodes[key], dg.doc.Listed(key, graph.Children)
	if nv == nil || before == 0 && len(children) == 0 {
		return before
	}
	before++
	nv.priority = before
	for _, child := range children {
		before = dg.assignPriorities(child, before)
	}
	return before
}

// containerOf is the row or transition on this page whose own page shows a node, or nil.
func (dg *diagram) containerOf(key string) *nodeView {
	if dg.containers == nil {
		dg.containers = map[string]*nodeView{}
		for _, b := range dg.boxes {
			for _, nv := range b.nodes {
				if nv.shape == shapeRow || nv.shape == shapeTransition {
					inside := map[string]bool{}
					dg.doc.MarkReachable(nv.key, inside)
					for key := range inside {
						dg.containers[key] = nv
					}
				}
			}
		}
	}
	return dg.containers[key]
}
