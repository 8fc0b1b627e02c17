package physics

import (
	"pinwheel/internal/geom"
	"pinwheel/internal/parallel"
)

// A Pair is a shape and another that may touch it.
type Pair struct {
	Shape, Other int32
	Certain      bool // they are so close that they must overlap
}

// Neighbors lists, for each of some shapes, the others that may touch it.
type Neighbors struct {
	Pairs []Pair // sorted by Shape. One shape's pairs are in no set order

	starts []int32 // of each shape in Pairs, and then the end
	search neighborSearch
	loop   parallel.Loop
}

// Span returns where a shape's pairs start and end in Pairs.
func (n *Neighbors) Span(shape int) (first, end int32) { return n.starts[shape], n.starts[shape+1] }

// Clear gives each of a number of shapes no pairs.
func (n *Neighbors) Clear(shapes int) {
	n.Pairs, n.starts = n.Pairs[:0], resized(n.starts, shapes+2)
	clear(n.starts)
}

// A neighborSearch looks around each point of one level of an index.
type neighborSearch struct {
	level  *ShapeIndex
	others *ShapeIndex // in which each wanted point is looked up; it may be nil
	sweeps bool        // whether the level's own pairs are found by a sweep, and not in others
	wanted []bool
	limit  int
	parts  []searchPart
}

type searchPart struct {
	near     []int32
	untested []pointPair
	pairs    []Pair
}

// Find finds the neighbors of each indexed shape i for which wanted[i] is set.
// If there are more than limit in all, it lists none and returns false.
//
// It visits the shapes cell by cell, so the cells that it reads stay in the
// processor's cache. In a large world that is several times faster than Near.
func (n *Neighbors) Find(index *ShapeIndex, wanted []bool, limit, cores int) bool {
	n.Clear(len(wanted))
	s := &n.search
	s.wanted, s.limit = wanted, limit
	s.parts = resized(s.parts, max(1, cores))
	for i := range s.parts {
		s.parts[i].pairs = s.parts[i].pairs[:0]
	}
	for s.level = index; s.level != nil; s.level = s.level.coarser() {
		s.others, s.sweeps = index, s.level == index && index.suitsSweep(wanted)
		if s.sweeps {
			s.others = index.coarser()
		}
		n.loop.Run(s, len(s.level.grid.Points), cores)
	}
	count := 0
	for _, part := range s.parts {
		count += len(part.pairs)
	}
	if count > limit {
		return false
	}
	n.sortPairs(count)
	return true
}

// suitsSweep reports whether it pays to visit every small shape, and find each pair once for both of its shapes.
func (x *ShapeIndex) suitsSweep(wanted []bool) bool {
	count := 0
	for _, is := range wanted {
		count += bit(is)
	}
	return !x.grid.crowded && 2*count > len(x.grid.Points)
}

func (s *neighborSearch) RunPart(part, first, end int) {
	p := s.parts[part]
	if s.sweeps {
		s.sweep(first, end, &p)
	}
	extent := geom.V(s.level.maxExtent, s.level.maxExtent)
	for k := first; k < end && s.others != nil && len(p.pairs) <= s.limit; k++ {
		point := s.level.grid.Points[k]
		if !s.wanted[point.ID] {
			continue
		}
		p.near = s.others.Near(geom.Around(point.At, extent), p.near[:0])
		for _, other := range p.near {
			if other != int32(point.ID) {
				p.pairs = append(p.pairs, Pair{Shape: int32(point.ID), Other: other})
			}
		}
	}
	s.parts[part] = p
}

// sortPairs is a counting sort of what the parts found.
func (n *Neighbors) sortPairs(count int) {
	starts, sorted := n.starts, resized(n.Pairs, count)
	for _, part := range n.search.parts {
		for _, p := range part.pairs {
			starts[p.Shape+2]++
		}
	}
	var total int32
	for i, ofShape := range starts {
		total += ofShape
		starts[i] = total
	}
	for _, part := range n.search.parts {
		for _, p := range part.pairs {
			sorted[starts[p.Shape+1]] = p
			starts[p.Shape+1]++
		}
	}
	n.Pairs = sorted
}
