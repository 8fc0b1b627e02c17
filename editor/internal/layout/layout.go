// Package layout places the boxes of a graph so that none overlap and few wires cross.
//
// Flows run left to right with data nodes below and left of their readers, trees run top
// down, and a machine's states sit on a grid. Each connected part is laid out
// alone, and the parts are then packed. Boxes that already have a position keep
// it, and the rest go beside their nearest placed neighbor.
package layout

import (
	"cmp"
	"math"
	"slices"

	"pinwheel/internal/geom"
)

// Hold says how firmly an item keeps its At.
type Hold uint8

const (
	Free   Hold = iota
	Hinted      // kept unless something is in the way
	Fixed
)

// An Item is a box to place.
type Item struct {
	Size, At geom.Vec2
	Hold     Hold
	Stem     float64 // how far below its top control enters
	Exit     float64 // how far below its top control leaves
	Frame    int     // the comment frame that holds it, from 1, or 0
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
	Label    geom.Vec2 // the room that a transition's label needs
}

// The gaps between boxes.
const (
	margin   = 12.0 // the least
	flowGap  = 44.0
	dataGap  = 32.0
	childGap = 18.0
	levelGap = 44.0
	pieceGap = 36.0
)

// longFlow is the width of a leaf with its flow, past which the flow leaves the leaf's row.
const longFlow = 360.0

// FramePad is the room that a comment frame keeps round its boxes, and FrameTitle the more that it needs above.
const (
	FramePad   = 16.0
	FrameTitle = 22.0
)

type arranger struct {
	items []Item
	at    []geom.Vec2
	done  []bool
	out   [Transition + 1][][]Link // by kind and item; Data is filed under its user
	near  [][]int
	led   []bool // another item places it
	wired []bool // it has links other than data
}

// A piece is items laid out relative to one another.
type piece struct {
	members []int
	bounds  geom.Rect
	flow    int // for a leaf, how many of the last members are its flow
}

// Arrange returns each item's top left corner. Free items keep clear of the obstacles.
func Arrange(items []Item, links []Link, obstacles []geom.Rect) []geom.Vec2 {
	n := len(items)
	a := &arranger{items: items, at: make([]geom.Vec2, n), done: make([]bool, n), near: make([][]int, n), led: make([]bool, n), wired: make([]bool, n)}
	if slices.ContainsFunc(items, func(it Item) bool { return it.Hold == Free }) {
		a.file(links)
		a.pack(a.pieces())
	}
	return a.settle(obstacles)
}

func (a *arranger) file(links []Link) {
	for k := range a.out {
		a.out[k] = make([][]Link, len(a.items))
	}
	for _, l := range links {
		a.near[l.From], a.near[l.To] = append(a.near[l.From], l.To), append(a.near[l.To], l.From)
		if l.Kind == Data {
			a.out[Data][l.To] = append(a.out[Data][l.To], l)
			continue
		}
		a.out[l.Kind][l.From] = append(a.out[l.Kind][l.From], l)
		a.wired[l.From], a.wired[l.To] = true, true
		a.led[l.To] = a.led[l.To] || l.Kind != Transition
	}
	for _, l := range links {
		a.led[l.From] = a.led[l.From] || l.Kind == Data && !a.wired[l.From]
	}
	a.keepLongestPaths()
}

// keepLongestPaths leaves each join of a flow to the branch that reaches it last, so no wire runs backward.
func (a *arranger) keepLongestPaths() {
	next, waiting := a.out[Control], make([]int, len(a.items))
	for _, links := range next {
		for _, l := range links {
			waiting[l.To]++
		}
	}
	var queue []int
	for i, w := range waiting {
		if w == 0 {
			queue = append(queue, i)
		}
	}
	reach, parent := make([]float64, len(a.items)), make([]int, len(a.items))
	for k := 0; k < len(queue); k++ {
		for _, l := range next[queue[k]] {
			if x := reach[l.From] + a.items[l.From].Size.X + flowGap; x > reach[l.To] {
				reach[l.To], parent[l.To] = x, l.From
			}
			waiting[l.To]--
			if waiting[l.To] == 0 {
				queue = append(queue, l.To)
			}
		}
	}
	for i := range next {
		next[i] = slices.DeleteFunc(next[i], func(l Link) bool { return waiting[l.To] == 0 && parent[l.To] != i })
	}
}

func (a *arranger) pieces() (pieces []piece) {
	for _, cycles := range []bool{false, true} {
		for i := range a.items {
			if !a.done[i] && (cycles || !a.led[i]) {
				pieces = append(pieces, a.tree(i))
			}
		}
	}
	return a.framed(pieces)
}

// framed stacks the pieces of each comment frame into one, with room for the frame.
func (a *arranger) framed(pieces []piece) (merged []piece) {
	slots := map[int]int{}
	for _, p := range pieces {
		frame := 0
		for _, i := range p.members {
			frame = cmp.Or(frame, a.items[i].Frame)
		}
		if slot, ok := slots[frame]; ok && frame != 0 {
			m := &merged[slot]
			a.join(m, p, geom.V(m.bounds.Min.X, m.bounds.Max.Y+2*margin).Sub(p.bounds.Min))
			continue
		}
		slots[frame], merged = len(merged), append(merged, p)
	}
	for frame, slot := range slots {
		if b := &merged[slot].bounds; frame != 0 {
			*b = b.Grow(FramePad)
			b.Min.Y -= FrameTitle
		}
	}
	return merged
}

// join moves p and makes it part of whole.
func (a *arranger) join(whole *piece, p piece, by geom.Vec2) {
	for _, i := range p.members {
		a.at[i] = a.at[i].Add(by)
	}
	if len(whole.members) == 0 {
		whole.bounds = p.bounds.Move(by)
	}
	whole.members, whole.bounds = append(whole.members, p.members...), whole.bounds.Union(p.bounds.Move(by))
}

// pack sets the pieces in columns, so that the whole is somewhat wider than tall.
func (a *arranger) pack(pieces []piece) {
	area, height := 0.0, 520.0
	for _, p := range pieces {
		area, height = area+(p.bounds.W()+pieceGap)*(p.bounds.H()+pieceGap), max(height, p.bounds.H())
	}
	height = max(height*1.25, math.Sqrt(area))
	var whole piece
	var at geom.Vec2
	for _, p := range pieces {
		if at.Y > 0 && at.Y+p.bounds.H() > height {
			at = geom.V(whole.bounds.Max.X+2*pieceGap, 0)
		}
		a.join(&whole, p, at.Sub(p.bounds.Min))
		at.Y += p.bounds.H() + pieceGap
	}
}

func (a *arranger) rect(i int, at geom.Vec2) geom.Rect {
	return geom.Rect{Min: at, Max: at.Add(a.items[i].Size)}
}

// settle reconciles the ideal places with those that are held.
func (a *arranger) settle(obstacles []geom.Rect) []geom.Vec2 {
	final, placed, taken := make([]geom.Vec2, len(a.items)), make([]bool, len(a.items)), ground{}
	var queue []int
	var bounds geom.Rect
	put := func(i int, at geom.Vec2) {
		r := a.rect(i, geom.V(math.Round(at.X), math.Round(at.Y)))
		if a.items[i].Hold != Fixed {
			r = taken.drop(r, margin-2)
		}
		taken.add(r)
		if len(queue) == 0 {
			bounds = r
		}
		final[i], placed[i], queue, bounds = r.Min, true, append(queue, i), bounds.Union(r)
	}
	for _, hold := range []Hold{Fixed, Hinted} {
		for i, it := range a.items {
			if it.Hold == hold {
				put(i, it.At)
			}
		}
	}
	for k := 0; k < len(queue); k++ {
		i := queue[k]
		for _, j := range a.near[i] {
			if !placed[j] {
				put(j, a.beside(j, i, final, placed))
			}
		}
	}
	for k, r := range obstacles {
		if k == 0 && len(queue) == 0 {
			bounds = r
		}
		bounds = bounds.Union(r)
	}
	top := math.Inf(1)
	for i := range a.items {
		if !placed[i] {
			top = min(top, a.at[i].Y)
		}
	}
	var origin geom.Vec2
	if len(queue)+len(obstacles) > 0 {
		origin = geom.V(bounds.Min.X, bounds.Max.Y+pieceGap-top)
	}
	for i := range a.items {
		if !placed[i] {
			put(i, origin.Add(a.at[i]))
		}
	}
	return final
}

// beside is where a free item goes, given a placed neighbor. A child follows the sibling before it, wherever that was put.
func (a *arranger) beside(item, neighbor int, final []geom.Vec2, placed []bool) geom.Vec2 {
	children := a.out[Child][neighbor]
	if k := slices.IndexFunc(children, func(l Link) bool { return l.To == item }); k > 0 && placed[children[k-1].To] {
		neighbor = children[k-1].To
		if a.items[neighbor].Hold != Free {
			return final[neighbor].Add(geom.V(a.items[neighbor].Size.X+childGap, 0))
		}
	}
	return final[neighbor].Add(a.at[item].Sub(a.at[neighbor]))
}

// ground is the rectangles that are taken, by the cells that they touch.
type ground map[[2]int][]geom.Rect

func cells(r geom.Rect, visit func(cell [2]int)) {
	const size = 256
	for y := math.Floor(r.Min.Y / size); y <= r.Max.Y/size; y++ {
		for x := math.Floor(r.Min.X / size); x <= r.Max.X/size; x++ {
			visit([2]int{int(x), int(y)})
		}
	}
}

func (g ground) add(r geom.Rect) { cells(r, func(cell [2]int) { g[cell] = append(g[cell], r) }) }

// drop moves r down until it is gap clear of all that is taken.
func (g ground) drop(r geom.Rect, gap float64) geom.Rect {
	for {
		top, room := r.Min.Y, r.Grow(gap-0.5)
		cells(room, func(cell [2]int) {
			for _, o := range g[cell] {
				if o.Overlaps(room) {
					top = max(top, math.Ceil(o.Max.Y+gap))
				}
			}
		})
		if top == r.Min.Y {
			return r
		}
		r = r.Move(geom.V(0, top-r.Min.Y))
	}
}
