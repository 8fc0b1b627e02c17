package canvas

import (
	"cmp"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
)

// A diagram is one page of one revision of the document, measured and laid out.
type diagram struct {
	u     *ui.UI
	doc   *doc.Doc
	graph *graph.Document
	page  string

	boxes      []*box // from the back to the front; transitions' labels come last
	movable    int    // how many are not labels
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
	s := &diagram{u: u, doc: d, graph: d.Graph(), page: page, nodes: map[string]*nodeView{}}
	s.addPageNodes()
	s.movable = len(s.boxes)
	for _, b := range s.boxes[:s.movable] {
		s.addTransitions(b.main)
	}
	s.addWires()
	for i, c := range d.Comments() {
		if c.Page == page || page == "" && !isPage(d, c.Page) {
			c.Rect.Max = geom.V(max(c.Rect.Max.X, c.Rect.Min.X+minCommentSize), max(c.Rect.Max.Y, c.Rect.Min.Y+minCommentSize))
			s.comments = append(s.comments, commentFrame{c, i})
		}
	}
	// The largest goes at the back, so that it hides none inside it.
	slices.SortStableFunc(s.comments, func(a, b commentFrame) int { return cmp.Compare(b.Rect.W()*b.Rect.H(), a.Rect.W()*a.Rect.H()) })
	return s
}

// addPageNodes adds the page's root, the nodes that are positioned on the page, and all that those
// use. The top page also gets the nodes that no other page would show.
func (s *diagram) addPageNodes() {
	d, root := s.doc, s.page
	if root == "" {
		root = s.graph.Root.ID
	}
	s.addNode(root)
	s.assignPriorities(root, 0)
	for _, key := range d.Keys() {
		_, anywhere := d.Position(key)
		if _, here := s.savedPosition(key); here && !d.IsAttached(key) || !anywhere && s.page == "" && d.IsUnreferenced(key) {
			s.addNode(key)
		}
	}
	if s.page != "" || len(s.nodes) == len(d.Keys()) {
		return
	}
	reached := map[string]bool{}
	for _, key := range d.Keys() {
		if _, anywhere := d.Position(key); s.nodes[key] != nil || anywhere && !d.IsAttached(key) {
			d.MarkReachable(key, reached)
		}
	}
	for _, key := range d.Keys() {
		if !reached[key] && !d.IsAttached(key) {
			d.MarkReachable(key, reached)
			s.addNode(key)
		}
	}
}

// addNode adds a box for a node, and for every node on this page that it leads to or reads.
func (s *diagram) addNode(key string) {
	d := s.doc
	if d.Node(key) == nil || s.nodes[key] != nil {
		return
	}
	b := &box{}
	s.boxes = append(s.boxes, b)
	if d.Is(key, vm.State) && key != s.page {
		s.measureState(b, key)
	} else {
		s.measureNode(b, key)
	}
	for _, p := range b.nodes {
		if p.shape == shapeRow {
			continue
		}
		for l := range graph.ListCount {
			for _, owned := range d.Listed(p.key, l) {
				if !isPage(d, owned) || l == graph.States || l == graph.Children {
					s.addNode(owned)
				}
			}
		}
		for _, e := range d.Edges(p.key) {
			if !d.IsAttached(e.To.ID) {
				s.addNode(e.To.ID)
			}
		}
		for _, in := range p.node.In {
			if d.Is(in.From, vm.Data) {
				s.addNode(in.From)
			}
		}
	}
}

// assignPriorities numbers a tree's nodes in depth-first order, starting after before, and returns
// the last number.
func (s *diagram) assignPriorities(key string, before int) int {
	p, children := s.nodes[key], s.doc.Listed(key, graph.Children)
	if p == nil || before == 0 && len(children) == 0 {
		return before
	}
	before++
	p.priority = before
	for _, child := range children {
		before = s.assignPriorities(child, before)
	}
	return before
}

// containerOf is the row or transition on this page whose own page shows a node, or nil.
func (s *diagram) containerOf(key string) *nodeView {
	if s.containers == nil {
		s.containers = map[string]*nodeView{}
		for _, b := range s.boxes {
			for _, p := range b.nodes {
				if p.shape == shapeRow || p.shape == shapeTransition {
					inside := map[string]bool{}
					s.doc.MarkReachable(p.key, inside)
					for key := range inside {
						s.containers[key] = p
					}
				}
			}
		}
	}
	return s.containers[key]
}
