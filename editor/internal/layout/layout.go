// Package layout places the boxes of a graph so that none overlap and few wires cross.
//
// Flows run left to right with data nodes below and left of their readers, trees run top
// down, also from a node of a flow, and a machine's states sit on a grid. Each connected part is laid out
// alone, and the parts are then packed. Boxes that already have a position keep
// it, and the rest go beside their nearest placed neighbor.
package layout

import (
	"cmp"
	"math"
	"slices"

	"pinwheel/internal/geom"
)

// Constraint says whether the layout may move an item from its At.
type Constraint uint8

const (
	Free      Constraint = iota // At is ignored
	Preferred                   // kept unless something is in the way
	Fixed
)

// An Item is a box to place.
type Item struct {
	Size, At   geom.Vec2
	Constraint Constraint
	EntryY     float64 // how far below its top control enters
	ExitY      float64 // how far below its top control leaves
	Frame      int     // the comment frame that holds it, from 1, or 0
}

// Kind is what a link means.
type Kind uint8

const (
	Control    Kind = iota
	Data            // from the source to its reader
	Child           // from the parent, in order
	Member          // from a machine to its states, in order
	Transition      // between states
)

// A Link joins two items, by index.
type Link struct {
	From, To int
	Kind     Kind
	Label    geom.Vec2 // the size of a transition's label
}

// The gaps between boxes.
const (
	minGap   = 12.0 // between any two
	flowGap  = 44.0
	dataGap  = 32.0
	childGap = 18.0
	levelGap = 44.0
	groupGap = 36.0
)

// longFlow is the width of a leaf and its flow beyond which the flow is moved below the leaf's row.
const longFlow = 360.0

// FramePad is the padding between a comment frame and its boxes. FrameTitle is the extra padding at the top.
const (
	FramePad   = 16.0
	FrameTitle = 22.0
)

// An arranger holds the state of one call to Arrange.
type arranger struct {
	items      []Item
	ideal      []geom.Vec2 // each item's position, before constraints and obstacles count
	done       []bool
	links      [Transition + 1][][]Link // by kind and source item, except that Data is by the item that reads
	neighbors  [][]int
	hasParent  []bool // it is positioned relative to another item
	hasControl []bool // it has a link that is not Data
}

// A group is some items that have been laid out relative to one another.
type group struct {
	members   []int
	bounds    geom.Rect
	flowCount int // for a leaf, how many of the last members are its flow
}

// Arrange returns each item's top left corner. Free items keep clear of the obstacles.
func Arrange(items []Item, links []Link, obstacles []geom.Rect) []geom.Vec2 {
	n := len(items)
	a := &arranger{items: items, ideal: make([]geom.Vec2, n), done: make([]bool, n), neighbors: make([][]int, n), hasParent: make([]bool, n), hasControl: make([]bool, n)}
	if slices.ContainsFunc(items, func(it Item) bool { return it.Constraint == Free }) {
		a.indexLinks(links)
		a.pack(a.layOutGroups())
	}
	return a.applyConstraints(obstacles)
}

func (a *arranger) indexLinks(links []Link) {
	for k := range a.links {
		a.links[k] = make([][]Link, len(a.items))
	}
	for _, l := range links {
		a.neighbors[l.From], a.neighbors[l.To] = append(a.neighbors[l.From], l.To), append(a.neighbors[l.To], l.From)
		if l.Kind == Data {
			a.links[Data][l.To] = append(a.links[Data][l.To], l)
			continue
		}
		a.links[l.Kind][l.From] = append(a.links[l.Kind][l.From], l)
		a.hasControl[l.From], a.hasControl[l.To] = true, true
		a.hasParent[l.To] = a.hasParent[l.To] || l.Kind != Transition
	}
	for _, l := range links {
		a.hasParent[l.From] = a.hasParent[l.From] || l.Kind == Data && !a.hasControl[l.From]
	}
	a.keepLongestPaths()
}

// keepLongestPaths keeps, for a node that several branches lead to, only the link from the longest,
// so that no wire runs right to left.
func (a *arranger) keepLongestPaths() {
	next, inDegree := a.links[Control], make([]int, len(a.items))
	for _, links := range next {
		for _, l := range links {
			inDegree[l.To]++
		}
	}
	var queue []int
	for i, w := range inDegree {
		if w == 0 {
			queue = append(queue, i)
		}
	}
	distance, parent := make([]float64, len(a.items)), make([]int, len(a.items))
	for k := 0; k < len(queue); k++ {
		for _, l := range next[queue[k]] {
			if x := distance[l.From] + a.items[l.From].Size.X + flowGap; x > distance[l.To] {
				distance[l.To], parent[l.To] = x, l.From
			}
			inDegree[l.To]--
			if inDegree[l.To] == 0 {
				queue = append(queue, l.To)
			}
		}
	}
	for i := range next {
		next[i] = slices.DeleteFunc(next[i], func(l Link) bool { return inDegree[l.To] == 0 && parent[l.To] != i })
	}
}

// layOutGroups lays out each connected part of the graph by itself. Parts that are cycles have no
// root, and go last.
func (a *arranger) layOutGroups() (groups []group) {
	for _, cycles := range []bool{false, true} {
		for i := range a.items {
			if !a.done[i] && (cycles || !a.hasParent[i]) {
				groups = append(groups, a.layOutTree(i))
			}
		}
	}
	return a.mergeByFrame(groups)
}

// mergeByFrame stacks the groups of each comment frame into one, with padding for the frame.
func (a *arranger) mergeByFrame(groups []group) (merged []group) {
	indexOf := map[int]int{}
	for _, g := range groups {
		frame := 0
		for _, i := range g.members {
			frame = cmp.Or(frame, a.items[i].Frame)
		}
		if k, ok := indexOf[frame]; ok && frame != 0 {
			m := &merged[k]
			a.merge(m, g, geom.V(m.bounds.Min.X, m.bounds.Max.Y+2*minGap).Sub(g.bounds.Min))
			continue
		}
		indexOf[frame], merged = len(merged), append(merged, g)
	}
	for frame, k := range indexOf {
		if b := &merged[k].bounds; frame != 0 {
			*b = b.Grow(FramePad)
			b.Min.Y -= FrameTitle
		}
	}
	return merged
}

// merge moves g by an offset and adds it to whole.
func (a *arranger) merge(whole *group, g group, by geom.Vec2) {
	for _, i := range g.members {
		a.ideal[i] = a.ideal[i].Add(by)
	}
	if len(whole.members) == 0 {
		whole.bounds = g.bounds.Move(by)
	}
	whole.members, whole.bounds = append(whole.members, g.members...), whole.bounds.Union(g.bounds.Move(by))
}

// pack arranges the groups in columns, so that the whole is somewhat wider than tall.
func (a *arranger) pack(groups []group) {
	area, height := 0.0, 520.0
	for _, g := range groups {
		area, height = area+(g.bounds.W()+groupGap)*(g.bounds.H()+groupGap), max(height, g.bounds.H())
	}
	height = max(height*1.25, math.Sqrt(area))
	var whole group
	var at geom.Vec2
	packed := make([]bool, len(a.items))
	for _, g := range groups {
		if at.Y > 0 && at.Y+g.bounds.H() > height {
			at = geom.V(whole.bounds.Max.X+2*groupGap, 0)
		}
		by := at.Sub(g.bounds.Min)
		by.X = max(by.X, a.shiftPastSources(g, packed))
		a.merge(&whole, g, by)
		for _, i := range g.members {
			packed[i] = true
		}
		at.Y += g.bounds.H() + groupGap
	}
}

func (a *arranger) rect(i int, at geom.Vec2) geom.Rect {
	return geom.Rect{Min: at, Max: at.Add(a.items[i].Size)}
}

func (a *arranger) groupOf(members []int) group {
	g := group{members: slices.Clip(members), bounds: a.rect(members[0], a.ideal[members[0]])}
	for _, i := range members {
		g.bounds = g.bounds.Union(a.rect(i, a.ideal[i]))
	}
	return g
}
