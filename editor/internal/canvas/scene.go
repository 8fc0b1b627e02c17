package canvas

import (
	"cmp"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/layout"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
)

// A scene is one page of one revision, measured.
type scene struct {
	u     *ui.UI
	doc   *doc.Doc
	graph *graph.Document
	page  string

	boxes   []*box // from the back to the front; transitions' labels come last
	movable int    // how many are not labels
	parts   map[string]*part
	wires   []*wire
	frames  []frame
	holders map[string]*part // for the nodes on deeper pages; nil until asked for

	outline outline

	boxIndex, wireIndex index
	shownBoxes          []int
	shownWires          []int
}

// A box is what moves as one: a node with its decorators and services, or a state with its rows.
type box struct {
	at, size ui.Vec2
	main     *part
	parts    []*part
	pinned   bool // the file has its position on this page
}

func (b *box) rect() ui.Rect { return ui.Rect{Min: b.at, Max: b.at.Add(b.size)} }

type frame struct {
	doc.Comment
	index int
}

// isPage reports whether a node is shown in brief, and so opens as a page.
func isPage(d *doc.Doc, key string) bool {
	p, listed := d.PlaceOf(key)
	return listed && (doc.IsRow(p.List) && d.Is(p.Owner, vm.State) || p.List == graph.Transitions && d.Is(key, vm.Transition)) ||
		d.Is(key, vm.State)
}

func subtreePath(d *doc.Doc, key string) string {
	if op := d.Op(key); op != nil {
		for _, p := range op.Params {
			if p.Names == vm.NamesBehavior {
				return d.Node(key).Text(p.Name)
			}
		}
	}
	return ""
}

func newScene(u *ui.UI, d *doc.Doc, page string) *scene {
	s := &scene{u: u, doc: d, graph: d.Graph(), page: page, parts: map[string]*part{}}
	s.gather()
	s.movable = len(s.boxes)
	for _, b := range s.boxes[:s.movable] {
		s.addTransitions(b.main)
	}
	s.connect()
	for i, c := range d.Comments() {
		if c.Page == page || page == "" && !isPage(d, c.Page) {
			c.Rect.Max = geom.V(max(c.Rect.Max.X, c.Rect.Min.X+leastFrame), max(c.Rect.Max.Y, c.Rect.Min.Y+leastFrame))
			s.frames = append(s.frames, frame{c, i})
		}
	}
	// The largest goes at the back, so that it hides none inside it.
	slices.SortStableFunc(s.frames, func(a, b frame) int { return cmp.Compare(b.Rect.W()*b.Rect.H(), a.Rect.W()*a.Rect.H()) })
	return s
}

// spot is where the file puts a node on this page. One whose page is gone falls to the top.
func (s *scene) spot(key string) (ui.Vec2, bool) {
	spot, ok := s.doc.Spot(key)
	return spot.At, ok && (spot.Page == s.page || s.page == "" && !isPage(s.doc, spot.Page))
}

// gather finds the page's nodes: its anchor, what was put on it, and what those use.
// The top page also takes whatever no page would show.
func (s *scene) gather() {
	d, anchor := s.doc, s.page
	if anchor == "" {
		anchor = s.graph.Root.ID
	}
	s.add(anchor)
	s.number(anchor, 0)
	for _, key := range d.Keys() {
		_, anywhere := d.Spot(key)
		if _, here := s.spot(key); here && !d.HasRole(key) || !anywhere && s.page == "" && d.Loose(key) {
			s.add(key)
		}
	}
	if s.page != "" || len(s.parts) == len(d.Keys()) {
		return
	}
	reached := map[string]bool{}
	for _, key := range d.Keys() {
		if _, anywhere := d.Spot(key); s.parts[key] != nil || anywhere && !d.HasRole(key) {
			d.Reach(key, reached)
		}
	}
	for _, key := range d.Keys() {
		if !reached[key] && !d.HasRole(key) {
			d.Reach(key, reached)
			s.add(key)
		}
	}
}

// add gives a node a box, and then all that it leads to on this page.
func (s *scene) add(key string) {
	d := s.doc
	if d.Node(key) == nil || s.parts[key] != nil {
		return
	}
	b := &box{}
	s.boxes = append(s.boxes, b)
	if d.Is(key, vm.State) && key != s.page {
		s.buildCard(b, key)
	} else {
		s.buildStack(b, key)
	}
	for _, p := range b.parts {
		if p.shape == row {
			continue
		}
		for l := range graph.ListCount {
			for _, owned := range d.Listed(p.key, l) {
				if !isPage(d, owned) || l == graph.States || l == graph.Children {
					s.add(owned)
				}
			}
		}
		for _, e := range d.Edges(p.key) {
			if !d.HasRole(e.To.ID) {
				s.add(e.To.ID)
			}
		}
		for _, in := range p.node.In {
			if d.Is(in.From, vm.Data) {
				s.add(in.From)
			}
		}
	}
}

// number gives a tree's nodes their priorities, in depth-first order.
func (s *scene) number(key string, before int) int {
	p, children := s.parts[key], s.doc.Listed(key, graph.Children)
	if p == nil || before == 0 && len(children) == 0 {
		return before
	}
	before++
	p.priority = before
	for _, child := range children {
		before = s.number(child, before)
	}
	return before
}

// holder is the row or transition of this page inside which a node is shown, or nil.
func (s *scene) holder(key string) *part {
	if s.holders == nil {
		s.holders = map[string]*part{}
		for _, b := range s.boxes {
			for _, p := range b.parts {
				if p.shape == row || p.shape == pill {
					inside := map[string]bool{}
					s.doc.Reach(p.key, inside)
					for key := range inside {
						s.holders[key] = p
					}
				}
			}
		}
	}
	return s.holders[key]
}

// arrange places the boxes. Those with no position in the file stay where
// hints last saw them, so that an edit does not shuffle the page.
func (s *scene) arrange(hints map[string]ui.Vec2) {
	items, links := s.problem()
	for i, b := range s.boxes[:s.movable] {
		items[i].At, b.pinned = s.spot(b.main.key)
		if b.pinned {
			items[i].Hold = layout.Fixed
		} else if at, ok := hints[b.main.key]; ok {
			items[i].At, items[i].Hold = at, layout.Hinted
		}
	}
	var obstacles []ui.Rect
	for _, f := range s.frames {
		obstacles = append(obstacles, f.Rect)
	}
	for i, at := range layout.Arrange(items, links, obstacles) {
		s.boxes[i].at = at
		if !s.boxes[i].pinned {
			hints[s.boxes[i].main.key] = at
		}
	}
	s.route()
}

// problem is the page as package layout sees it.
func (s *scene) problem() (items []layout.Item, links []layout.Link) {
	slot := make(map[*box]int, s.movable)
	for i, b := range s.boxes[:s.movable] {
		item := layout.Item{Size: b.size, Stem: b.main.rect.Min.Y + headHeight/2}
		for _, p := range slices.Backward(b.parts) {
			for _, pin := range slices.Backward(p.pins) {
				if pin.Side == doc.Port && pin.wired {
					item.Exit = pin.at.Y
				}
			}
		}
		slot[b], items = i, append(items, item)
	}
	for _, w := range s.wires {
		from, fromOK := slot[w.from.box]
		if to, ok := slot[w.to.box]; ok && fromOK {
			l := layout.Link{From: from, To: to, Kind: w.kind}
			if w.label != nil {
				l.Label = w.label.size
			}
			links = append(links, l)
		}
	}
	return items, links
}

// spots is where the boxes are that pass a test, as the file would keep them.
func (s *scene) spots(wanted func(*box) bool) map[string]doc.Spot {
	spots := map[string]doc.Spot{}
	for _, b := range s.boxes[:s.movable] {
		if wanted(b) {
			spots[b.main.key] = doc.Spot{At: b.at, Page: s.page}
		}
	}
	return spots
}

// unplaced reports whether the file has no position for a box on any page.
func (s *scene) unplaced(b *box) bool { _, placed := s.doc.Spot(b.main.key); return !placed }

func (s *scene) everything() ui.Rect {
	r := extent(s.boxes)
	for _, f := range s.frames {
		r = union(r, f.Rect)
	}
	return r
}

func union(a, b ui.Rect) ui.Rect {
	if a.Empty() {
		return b
	}
	return a.Union(b)
}

func holds(outer, inner ui.Rect) bool { return outer.Union(inner) == outer }
