package layout

import (
	"math"
	"slices"

	"pinwheel/internal/geom"
)

// layOutMachine arranges a machine's states on a grid, with gaps for the transitions' labels. The
// initial state is the group's first member.
func (a *arranger) layOutMachine(m int) (whole group) {
	var states []group
	indexOf := map[int]int{}
	for _, l := range a.links[Member][m] {
		if !a.done[l.To] {
			indexOf[l.To], states = len(states), append(states, a.layOutTree(l.To))
		}
	}
	var arrows []Link // between indexes in states
	for k, s := range states {
		for _, l := range a.links[Transition][s.members[0]] {
			if to, ok := indexOf[l.To]; ok {
				arrows = append(arrows, Link{From: k, To: to, Label: l.Label})
			}
		}
	}
	columns := int(math.Ceil(math.Sqrt(float64(len(states)))))
	cell := assignCells(len(states), columns, arrows)
	columnTracks, rowTracks := make([]track, columns+1), make([]track, columns+1)
	for k, s := range states {
		x, y := &columnTracks[cell[k]%columns], &rowTracks[cell[k]/columns]
		x.size, y.size = max(x.size, s.bounds.W()), max(y.size, s.bounds.H())
	}
	for _, l := range arrows {
		widenGap(columnTracks, cell[l.From]%columns, cell[l.To]%columns, l.Label.X+44)
		widenGap(rowTracks, cell[l.From]/columns, cell[l.To]/columns, l.Label.Y+68)
	}
	for _, l := range a.links[Transition][m] {
		if to, ok := indexOf[l.To]; ok {
			// The label of a transition from any state is above its target.
			widenGap(rowTracks, cell[to]/columns, max(0, cell[to]/columns-1), l.Label.Y+68)
		}
	}
	for k := range columns {
		columnTracks[k+1].start = columnTracks[k].start + columnTracks[k].size + max(columnTracks[k].gap, 60)
		rowTracks[k+1].start = rowTracks[k].start + rowTracks[k].size + max(rowTracks[k].gap, 60)
	}
	for k, s := range states {
		middle := columnTracks[cell[k]%columns].center()
		if len(states) == 3 && cell[k] >= 2 && slices.Contains(cell, 0) && slices.Contains(cell, 1) {
			middle = (columnTracks[0].center() + columnTracks[1].center()) / 2 // a triangle
		}
		a.merge(&whole, s, geom.V(middle-s.bounds.W()/2, rowTracks[cell[k]/columns].start).Sub(s.bounds.Min))
	}
	return whole
}

// A track is a column or a row of a grid, with the gap after it.
type track struct{ start, size, gap float64 }

func (t track) center() float64 { return t.start + t.size/2 }

// widenGap makes the gap between two tracks large enough for a label.
func widenGap(tracks []track, a, b int, gap float64) {
	if t := &tracks[min(a, b)]; a != b {
		t.gap = max(t.gap, gap)
	}
}

// assignCells gives each state a grid cell, swapping pairs for as long as that shortens the arrows.
// The initial state stays in the top row.
func assignCells(n, columns int, arrows []Link) []int {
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
