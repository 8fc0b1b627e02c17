package world

import (
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/parallel"
	"pinwheel/internal/simd"
)

// maxPairs limits the pairs of nearby colliders. The limit on entities is
// not enough, since the pairs in a pile grow as the square of its size.
const maxPairs = 4_000_000

// rowsInCache is how many colliders are sure to stay in the processor's cache, and so need no prefetch.
const rowsInCache = 1024

// contactSearch is the working memory of the contact phase. A row is an index in the table of colliders.
type contactSearch struct {
	shapes      []physics.Shape // by row. While it is empty, boxes is out of date
	sweptBoxes  []physics.Shape // by row: a box around all that it passed through. It is empty unless something is swept
	allMeet     bool            // some layer is among the layers and the mask of every collider, as it is by default
	isTrigger   []bool          // by row
	enabledRows []int32
	tileWork    int // that finding tiles has taken in this frame
	boxes       physics.ShapeIndex
	listening   []bool // by row
	hearsStay   []bool // by row: it has a trigger for contacts that last
	mayChange   []bool // by row: its contacts need finding, even if it has as many candidates as it had contacts
	neighbors   physics.Neighbors
	candidates  []candidate // one for each of the neighbors' pairs
	loop        parallel.Loop
	found       []contact
	previous    []contact // the last frame's contacts
	signals     []interp.Signal
}

// previousOf returns a collider's contacts of the last frame, until its FirstContact is updated.
func (s *contactSearch) previousOf(c *Collider) []contact {
	return s.previous[c.FirstContact:][:c.ContactCount]
}

// A candidate is a collider that is near one that listens.
type candidate struct {
	owner    interp.Entity
	row      int32
	meets    bool // the listener's kind and layers allow a contact with it
	overlaps bool
}

func (w *World) anyListensForContacts() bool {
	for p := range w.rt.Programs() {
		if p.Listens(onCollision) || p.Listens(onTrigger) {
			return true
		}
	}
	return false
}

func (w *World) findListeners() {
	s, count := &w.search, len(w.colliders.rows)
	s.listening, s.hearsStay, s.mayChange = cleared(s.listening, count), cleared(s.hearsStay, count), cleared(s.mayChange, count)
	for p, entities := range w.rt.Programs() {
		for _, on := range [...]ops.Channel{onCollision, onTrigger} {
			if p.Listens(on) {
				w.markListeners(entities, on == onTrigger, slices.ContainsFunc(p.Triggers(on), firesOnStay))
			}
		}
	}
}

// markListeners marks those of some entities whose colliders are triggers, or those whose colliders are not.
func (w *World) markListeners(entities []interp.Entity, triggers, hearStay bool) {
	s, index, rows := &w.search, w.colliders.index, w.colliders.rows
	listening := s.listening
	needsFinding := hearStay || len(w.movement.bumps) > 0 || len(w.solids.Maps) > 0
	for _, e := range entities {
		slot := e.Slot()
		if slot >= len(index) || index[slot] == 0 {
			continue
		}
		if row := index[slot] - 1; rows[row].Trigger == triggers && w.runs(slot) {
			listening[row] = true
			if needsFinding {
				s.hearsStay[row], s.mayChange[row] = hearStay, true
			}
		}
	}
}

// indexColliders brings search.shapes and search.boxes up to date, unless they already are.
func (w *World) indexColliders() {
	s := &w.search
	if len(s.shapes) > 0 {
		return
	}
	count := len(w.colliders.rows)
	s.shapes, s.isTrigger = resized(s.shapes, count), resized(s.isTrigger, count)
	shapes, isTrigger, enabledRows := s.shapes[:count], s.isTrigger[:count], s.enabledRows[:0]
	rows, pos, commonLayers := w.colliders.rows, w.pos, allLayers
	for row, e := range w.colliders.owners[:count] {
		c := &rows[row]
		if c.IsPolygon {
			shapes[row] = w.polygonShape(e, c)
		} else {
			shapes[row] = c.plainShape(pos[e.Slot()])
		}
		isTrigger[row] = c.Trigger
		commonLayers &= c.Layers & c.Mask
		if c.Enabled {
			enabledRows = append(enabledRows, int32(row))
		}
	}
	s.enabledRows, s.allMeet = enabledRows, commonLayers != 0
	s.sweptBoxes = s.sweptBoxes[:0]
	if !w.movement.anySwept {
		s.boxes.Build(s.shapes, s.enabledRows)
		return
	}
	for row, e := range w.colliders.owners {
		s.sweptBoxes = append(s.sweptBoxes, w.sweptBox(e, s.shapes[row]))
	}
	s.boxes.Build(s.sweptBoxes, s.enabledRows)
}

// findCandidates lists the colliders near each listener.
func (w *World) findCandidates() {
	s := &w.search
	first := slices.Index(s.listening, true)
	if first < 0 {
		s.neighbors.Clear(len(s.listening))
		return
	}
	w.indexColliders()
	withinLimit := s.neighbors.Find(&s.boxes, s.listening, maxPairs, w.options.Cores)
	if !withinLimit {
		clear(s.listening)
		w.rt.Fault(w.colliders.owners[first], nil, "no contacts were reported: colliders are piled up past the limit of 4,000,000 pairs")
	}
	s.candidates = resized(s.candidates, len(s.neighbors.Pairs))
	s.loop.Run((*pairTests)(&w.colliderColumns), len(s.listening), w.options.Cores)
}

// pairTests makes a candidate of each pair of some rows.
type pairTests colliderColumns

func (t *pairTests) RunPart(_, firstRow, endRow int) {
	const blockSize = 256
	s := &t.search
	rows, owners := t.colliders.rows, t.colliders.owners
	nothingSwept := len(s.sweptBoxes) == 0 // Otherwise a Certain pair is one of swept boxes, not of shapes.
	first, _ := s.neighbors.Span(firstRow)
	_, end := s.neighbors.Span(endRow - 1)
	for ; first < end; first += blockSize {
		pairs, candidates := s.neighbors.Pairs[first:min(first+blockSize, end)], s.candidates[first:]
		listeners := rows[pairs[0].Shape : pairs[len(pairs)-1].Shape+1]
		isDense := len(listeners) < 8*len(pairs) // Otherwise most of those rows are in no pair.
		if len(rows) > rowsInCache && isDense {
			simd.PrefetchAll(listeners)
		}
		// The others are scattered over memory. In a short loop of their own, the processor overlaps the cache misses.
		for i, pair := range pairs {
			candidates[i].owner = owners[pair.Other]
		}
		for i, pair := range pairs {
			c, own := &candidates[i], &rows[pair.Shape]
			c.row = pair.Other
			c.meets = (own.Trigger || !s.isTrigger[pair.Other]) && (s.allMeet || own.filter(owners[pair.Shape]).Meets(rows[pair.Other].filter(c.owner)))
			c.overlaps = pair.Certain && nothingSwept || s.shapes[pair.Shape].Overlaps(&s.shapes[pair.Other])
			if !c.meets || !c.overlaps || contactWith(s.previousOf(own), c.owner) == nil {
				s.mayChange[pair.Shape] = true
			}
		}
	}
}

// prefetchNewContacts starts to load what new contacts in some rows will need. It lies
// scattered over memory, and in a large world the waits for it would come one after another.
func (w *World) prefetchNewContacts(firstRow, endRow int) {
	s := &w.search
	prefetch := func(row int32, e interp.Entity) {
		simd.Prefetch(&s.shapes[row])
		simd.Prefetch(&w.colliders.owners[row])
		simd.Prefetch(&w.movement.colliderStarts[row])
		simd.Prefetch(&w.movement.impactVelocities[row])
		simd.Prefetch(&w.pos[e.Slot()])
		simd.Prefetch(&w.living[e.Slot()])
		simd.Prefetch(&w.colliders.index[e.Slot()])
	}
	simd.PrefetchAll(w.colliders.rows[firstRow:endRow])
	for i, mayChange := range s.mayChange[firstRow:endRow] {
		if !mayChange {
			continue
		}
		row := firstRow + i
		first, end := s.neighbors.Span(row)
		if end-first <= w.colliders.rows[row].ContactCount {
			continue
		}
		prefetch(int32(row), w.colliders.owners[row])
		for _, other := range s.candidates[first:end] {
			prefetch(other.row, other.owner)
		}
	}
}

// cleared returns a slice of zeros that reuses the memory of s.
func cleared[T any](s []T, length int) []T {
	s = resized(s, length)
	clear(s)
	return s
}

// resized returns a slice of some length that reuses the memory of s. Its items are not cleared.
func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }
