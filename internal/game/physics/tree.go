package physics

import (
	"math"

	"pinwheel/internal/geom"
)

// A tree is a balanced bounding volume tree. It is slower than a grid, but copes
// with piles, far-flung clusters and wide queries, so the grids fall back on it.
type tree struct {
	items []treeItem
	nodes []treeItem // the bounds and lowest id of each subtree; node k has the children 2k+1 and 2k+2
}

type treeItem struct {
	bounds geom.Rect
	id     int64
}

const leafSize = 8

// A subtree is a node, and the range of items under it.
type subtree struct{ node, first, end int }

func (t *tree) root() subtree  { return subtree{0, 0, len(t.items)} }
func (s subtree) isLeaf() bool { return s.end-s.first <= leafSize }

func (s subtree) halves() (low, high subtree) {
	middle := (s.first + s.end) / 2
	return subtree{2*s.node + 1, s.first, middle}, subtree{2*s.node + 2, middle, s.end}
}

// build arranges t.items, of which there must be at least one.
func (t *tree) build() {
	nodes := 4*len(t.items)/leafSize + 1
	t.nodes = resized(t.nodes, nodes)
	t.split(t.root())
}

func (t *tree) split(s subtree) {
	items := t.items[s.first:s.end]
	node, corners := items[0], geom.Bounds(items[0].bounds.Min)
	for _, item := range items {
		node = treeItem{node.bounds.Union(item.bounds), min(node.id, item.id)}
		corners.Max = geom.V(max(corners.Max.X, item.bounds.Min.X), max(corners.Max.Y, item.bounds.Min.Y))
	}
	corners.Min = node.bounds.Min
	t.nodes[s.node] = node
	if s.isLeaf() {
		return
	}
	low, high := s.halves()
	partitionAt(items, low.end-s.first, corners.H() > corners.W())
	t.split(low)
	t.split(high)
}

// partitionAt is quickselect: it moves the k items that begin first, in x or in y, to the front.
func partitionAt(items []treeItem, k int, byY bool) {
	key := func(i int) float64 {
		if byY {
			return items[i].bounds.Min.Y
		}
		return items[i].bounds.Min.X
	}
	for first, last := 0, len(items)-1; first < last; {
		// The pivot's place looks random, so that no regular layout is the worst case.
		pivot, i, j := key(first+int(uint32(first+31*last)*2654435761%uint32(last-first+1))), first, last
		for i <= j {
			for key(i) < pivot {
				i++
			}
			for pivot < key(j) {
				j--
			}
			if i <= j {
				items[i], items[j] = items[j], items[i]
				i, j = i+1, j-1
			}
		}
		if j < k {
			first = i
		}
		if k < i {
			last = j
		}
	}
}

// replace changes the bounds of the item at an index in t.items.
func (t *tree) replace(index int, bounds geom.Rect) {
	t.items[index].bounds = bounds
	for s := t.root(); ; {
		t.nodes[s.node].bounds = t.nodes[s.node].bounds.Union(bounds)
		if s.isLeaf() {
			return
		}
		low, high := s.halves()
		s = high
		if index < low.end {
			s = low
		}
	}
}

// search appends the ids of the items that overlap an area. It may stop once into is longer than limit.
func (t *tree) search(s subtree, area geom.Rect, limit int, into []int32) []int32 {
	if len(into) > limit || !t.nodes[s.node].bounds.Overlaps(area) {
		return into
	}
	if !s.isLeaf() {
		low, high := s.halves()
		return t.search(high, area, limit, t.search(low, area, limit, into))
	}
	for _, item := range t.items[s.first:s.end] {
		if item.bounds.Overlaps(area) {
			into = append(into, int32(item.id))
		}
	}
	return into
}

// A Nearest is the result of a search for the nearest point.
type Nearest struct {
	ID      int64   // 0 if there is none
	Squared float64 // its distance, squared
	Work    int     // what the search cost beyond the usual; at most MaxNearestWork
}

// MaxNearestWork limits a search. It is reached only where about as many points are almost equally near.
const MaxNearestWork = 1000

func noNearest() Nearest { return Nearest{Squared: math.Inf(1)} }

// beats reports whether a point would be a better answer. The lower id wins a tie.
func (n *Nearest) beats(id int64, squared float64) bool {
	return squared <= n.Squared && (squared < n.Squared || id < n.ID || n.ID == 0)
}

func (item *treeItem) squaredDistance(p geom.Vec2) float64 {
	return item.bounds.Clamp(p).Sub(p).Squared()
}

// nearest improves best with the items of a subtree, other than skip.
func (t *tree) nearest(s subtree, p geom.Vec2, skip int64, best *Nearest) {
	if node := &t.nodes[s.node]; best.Work+leafSize > MaxNearestWork || !best.beats(node.id, node.squaredDistance(p)) {
		return
	}
	if s.isLeaf() {
		best.Work += s.end - s.first
		for _, item := range t.items[s.first:s.end] {
			if squared := item.squaredDistance(p); item.id != skip && best.beats(item.id, squared) {
				best.ID, best.Squared = item.id, squared
			}
		}
		return
	}
	best.Work++
	first, second := s.halves()
	a, b := &t.nodes[first.node], &t.nodes[second.node]
	if bound := (Nearest{ID: a.id, Squared: a.squaredDistance(p)}); bound.beats(b.id, b.squaredDistance(p)) {
		first, second = second, first
	}
	t.nearest(first, p, skip, best)
	t.nearest(second, p, skip, best)
}
