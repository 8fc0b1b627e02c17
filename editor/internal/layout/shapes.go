package layout

import (
	"math"
	"slices"

	"pinwheel/internal/geom"
)

// cluster lays out an item with the data that it reads and the flow that leaves it.
func (a *arranger) cluster(root int) (p piece) {
	taken, fed, ends, lefts := ground{}, 0, map[int]float64{}, map[int]float64{}
	var place func(i int, at geom.Vec2) (bottom float64)
	place = func(i int, at geom.Vec2) float64 {
		r := taken.drop(a.rect(i, at), margin)
		taken.add(r)
		a.done[i], a.at[i], ends[i] = true, r.Min, r.Max.X
		a.join(&p, a.pieceOf([]int{i}), geom.Vec2{})
		bottom, y := r.Max.Y, r.Min.Y
		if a.led[i] && a.wired[i] && i != root {
			y += a.items[i].Stem + 2*margin // under the control wire
		}
		if _, known := lefts[i]; !known {
			a.setBack(i, lefts)
		}
		for _, l := range a.out[Data][i] {
			if !a.done[l.From] && !a.wired[l.From] {
				y = place(l.From, geom.V(lefts[l.From], y)) + margin
				bottom = max(bottom, y-margin)
			}
		}
		if i == root {
			fed = len(p.members)
		}
		floor := math.Inf(-1)
		for _, l := range a.out[Control][i] {
			if !a.done[l.To] {
				y := max(floor, r.Min.Y+a.items[i].Exit-a.items[l.To].Stem)
				floor = place(l.To, geom.V(max(r.Max.X+flowGap, a.leftmost(l.To, ends)), y)) + 1.5*margin
				bottom = max(bottom, floor-1.5*margin)
			}
		}
		return bottom
	}
	place(root, geom.Vec2{})
	p.flow = len(p.members) - fed
	if len(a.out[Child][root])+len(a.out[Member][root]) == 0 {
		return p
	}
	var cleared piece
	own := a.rect(root, a.at[root])
	a.join(&cleared, a.pieceOf(p.members[:1]), geom.Vec2{})
	// The wires to its children need the space beneath it, so its data and its flow move aside.
	for k, members := range [][]int{p.members[1:fed], p.members[fed:]} {
		if len(members) == 0 {
			continue
		}
		side := a.pieceOf(members)
		var by geom.Vec2
		if k == 1 {
			by.X = max(0, own.Max.X+flowGap-side.bounds.Min.X)
		}
		if !a.led[root] {
			by.Y = min(0, own.Max.Y-side.bounds.Max.Y)
		}
		a.join(&cleared, side, by)
	}
	return cleared
}

// setBack works out the left edge of all the data that a placed item reads, so that each is left of all its users.
func (a *arranger) setBack(user int, lefts map[int]float64) {
	var order []int // sources before their users
	var visit func(i int)
	visit = func(i int) {
		lefts[i] = a.at[user].X
		for _, l := range a.out[Data][i] {
			if _, known := lefts[l.From]; !known && !a.done[l.From] && !a.wired[l.From] {
				visit(l.From)
			}
		}
		order = append(order, i)
	}
	visit(user)
	for _, i := range slices.Backward(order) {
		for _, l := range a.out[Data][i] {
			if !a.done[l.From] && !a.wired[l.From] {
				lefts[l.From] = min(lefts[l.From], lefts[i]-dataGap-a.items[l.From].Size.X)
			}
		}
	}
}

func (a *arranger) pieceOf(members []int) piece {
	p := piece{members: slices.Clip(members), bounds: a.rect(members[0], a.at[members[0]])}
	for _, i := range members {
		p.bounds = p.bounds.Union(a.rect(i, a.at[i]))
	}
	return p
}

// leftmost is as far left as an item can go with no data wire running backward,
// as one from its trigger would. Ends is the right edges that are known, and gains those worked out.
func (a *arranger) leftmost(i int, ends map[int]float64) float64 {
	x := math.Inf(-1)
	for _, l := range a.out[Data][i] {
		if _, known := ends[l.From]; !known && !a.done[l.From] && !a.wired[l.From] {
			ends[l.From] = math.Inf(-1) // stops the recursion in a cycle
			ends[l.From] = a.leftmost(l.From, ends) + a.items[l.From].Size.X
		}
		if end, known := ends[l.From]; known {
			x = max(x, end+dataGap)
		}
	}
	return x
}

// tree lays out an item's cluster, over its children or its states.
func (a *arranger) tree(i int) piece {
	top := a.cluster(i)
	var below piece
	var first, last float64
	// A leaf's long flow goes below the row, so that the siblings stay close together.
	var hanging []hung
	lane := math.Inf(-1) // the right edge of the last such flow's wire
	for k, l := range a.out[Child][i] {
		if a.done[l.To] {
			continue
		}
		child := a.tree(l.To)
		var flow piece
		if own := len(child.members) - child.flow; child.flow > 0 && k < len(a.out[Child][i])-1 && child.bounds.Max.X-a.at[l.To].X > longFlow {
			child, flow = a.pieceOf(child.members[:own]), a.pieceOf(child.members[own:])
		}
		by := geom.V(0, -a.at[l.To].Y)
		if len(below.members) > 0 {
			by.X = max(a.clearance(below, child, by.Y), lane-child.bounds.Min.X)
		}
		a.join(&below, child, by)
		if flow.members != nil {
			edge := a.rect(l.To, a.at[l.To]).Max.X
			hanging, lane = append(hanging, hung{flow, edge + flowGap - a.at[flow.members[0]].X}), edge+flowGap
		}
		last = a.middle(l.To)
		if len(below.members) == len(child.members) {
			first = last
		}
	}
	for _, h := range slices.Backward(hanging) {
		a.join(&below, h.piece, geom.V(h.shift, below.bounds.Max.Y+2*margin-h.bounds.Min.Y))
	}
	if len(below.members) == 0 {
		below = a.machine(i)
		if len(below.members) == 0 {
			return top
		}
		first = a.middle(below.members[0])
		last = first
	}
	a.join(&top, below, geom.V(a.middle(i)-(first+last)/2, top.bounds.Max.Y+levelGap-below.bounds.Min.Y))
	return top
}

// A hung flow waits for its row to be finished.
type hung struct {
	piece
	shift float64 // to the right
}

func (a *arranger) middle(i int) float64 { return a.at[i].X + a.items[i].Size.X/2 }

// clearance is how far right p must move to clear its left siblings, once it has moved down by dy.
// A leaf can thus sit over a neighbor's wide lower levels.
func (a *arranger) clearance(left, p piece, dy float64) float64 {
	if len(left.members)*len(p.members) > 2000 {
		return left.bounds.Max.X + childGap - p.bounds.Min.X
	}
	dx := math.Inf(-1)
	for _, i := range left.members {
		l := a.rect(i, a.at[i])
		for _, j := range p.members {
			// The wires that come down to a box need space too.
			if r := a.rect(j, a.at[j].Add(geom.V(0, dy))); l.Min.Y-levelGap < r.Max.Y+1 && r.Min.Y-levelGap < l.Max.Y+1 {
				dx = max(dx, l.Max.X+childGap-r.Min.X)
			}
		}
	}
	return dx
}

// machine sets a machine's states on a grid, with room for labels between. The first state comes first.
func (a *arranger) machine(m int) (whole piece) {
	var states []piece
	slot := map[int]int{}
	for _, l := range a.out[Member][m] {
		if !a.done[l.To] {
			slot[l.To], states = len(states), append(states, a.tree(l.To))
		}
	}
	var arrows []Link // between indexes in states
	for k, s := range states {
		for _, l := range a.out[Transition][s.members[0]] {
			if to, ok := slot[l.To]; ok {
				arrows = append(arrows, Link{From: k, To: to, Label: l.Label})
			}
		}
	}
	columns := int(math.Ceil(math.Sqrt(float64(len(states)))))
	cell := untangle(len(states), columns, arrows)
	across, down := make([]track, columns+1), make([]track, columns+1)
	for k, s := range states {
		x, y := &across[cell[k]%columns], &down[cell[k]/columns]
		x.size, y.size = max(x.size, s.bounds.W()), max(y.size, s.bounds.H())
	}
	for _, l := range arrows {
		widen(across, cell[l.From]%columns, cell[l.To]%columns, l.Label.X+44)
		widen(down, cell[l.From]/columns, cell[l.To]/columns, l.Label.Y+68)
	}
	for _, l := range a.out[Transition][m] {
		if to, ok := slot[l.To]; ok {
			// The label of a transition from any state is above its target.
			widen(down, cell[to]/columns, max(0, cell[to]/columns-1), l.Label.Y+68)
		}
	}
	for k := range columns {
		across[k+1].start = across[k].start + across[k].size + max(across[k].gap, 60)
		down[k+1].start = down[k].start + down[k].size + max(down[k].gap, 60)
	}
	for k, s := range states {
		middle := across[cell[k]%columns].middle()
		if len(states) == 3 && cell[k] >= 2 && slices.Contains(cell, 0) && slices.Contains(cell, 1) {
			middle = (across[0].middle() + across[1].middle()) / 2 // a triangle
		}
		a.join(&whole, s, geom.V(middle-s.bounds.W()/2, down[cell[k]/columns].start).Sub(s.bounds.Min))
	}
	return whole
}

// A track is a column or a row of a grid, with the gap after it.
type track struct{ start, size, gap float64 }

func (t track) middle() float64 { return t.start + t.size/2 }

// widen makes room for a label between two tracks.
func widen(tracks []track, a, b int, room float64) {
	if t := &tracks[min(a, b)]; a != b {
		t.gap = max(t.gap, room)
	}
}

// untangle gives each state a cell, swapping pairs while that shortens the arrows. The first stays in the top row.
func untangle(n, columns int, arrows []Link) []int {
	if n == 0 {
		return nil
	}
	cell := make([]int, (n+columns-1)/columns*columns)
	for k := range cell {
		cell[k] = k
	}
	cost := func() (sum int) {
		for _, arrow := range arrows {
			from, to := cell[arrow.From], cell[arrow.To]
			dx, dy := from%columns-to%columns, from/columns-to/columns
			sum += dx*dx + dy*dy
		}
		return sum
	}
	for best, improved := cost(), n <= 30; improved; {
		improved = false
		for i := range n {
			for j := i + 1; j < len(cell); j++ {
				cell[i], cell[j] = cell[j], cell[i]
				if now := cost(); now < best && cell[0] < columns {
					best, improved = now, true
				} else {
					cell[i], cell[j] = cell[j], cell[i]
				}
			}
		}
	}
	if 2*cell[0] >= columns { // mirror, so that the initial state is on the left
		for k := range cell {
			cell[k] += columns - 1 - 2*(cell[k]%columns)
		}
	}
	return cell[:n]
}
