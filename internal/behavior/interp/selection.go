package interp

import (
	"math"
	"slices"

	"pinwheel/internal/simd"
)

// pushSelection gives room for a selection, until the instruction is done.
func (b *Batch) pushSelection() *[batchSize]Lane {
	if b.selectionCount == len(b.selections) {
		b.selections = append(b.selections, new([batchSize]Lane))
	}
	b.selectionCount++
	return b.selections[b.selectionCount-1]
}

// split may push two selections. Its loop has no branch, since a mixed batch defeats the predictor.
func (b *Batch) split(cond *Lanes, sel []Lane) (then, otherwise []Lane) {
	if len(sel) == 1 && cond[sel[0]] != 0 {
		return sel, nil
	}
	if len(sel) == 1 {
		return nil, sel
	}
	yes, no := b.pushSelection(), b.pushSelection()
	done, count := simd.Split(sel, cond, yes, no)
	_, _, _ = yes[0], no[0], cond[0] // the checks for nil then come before the loop
	for k := done; k < len(sel); k++ {
		i := sel[k]
		yes[Lane(count)], no[Lane(k-count)] = i, i
		count += int(math.Float64bits(cond[i]) >> 61 & 1) // a bit that 1.0 has and 0.0 lacks
	}
	return yes[:count], no[:len(sel)-count]
}

// takeAlike parts the lanes that have the first lane's value from the others. It may push two selections.
func takeAlike[T float64 | int32 | Status](b *Batch, values *[batchSize]T, sel []Lane) (value T, alike, others []Lane) {
	value = values[sel[0]]
	if !slices.ContainsFunc(sel, func(i Lane) bool { return values[i] != value }) {
		return value, sel, nil
	}
	yes, no, count := b.pushSelection(), b.pushSelection(), 0
	_, _ = yes[0], no[0]
	for k, i := range sel {
		yes[Lane(count)], no[Lane(k-count)] = i, i
		if values[i] == value {
			count++
		}
	}
	return value, yes[:count], no[:len(sel)-count]
}

// filter pushes the selection of the lanes that pass a test.
func (b *Batch) filter(sel []Lane, test func(Lane) bool) []Lane {
	passed := b.pushSelection()[:0]
	for _, i := range sel {
		if test(i) {
			passed = append(passed, i)
		}
	}
	return passed
}

// without is sel less a part of it. It may push a selection.
func (b *Batch) without(sel, part []Lane) []Lane {
	switch len(part) {
	case 0:
		return sel
	case len(sel):
		return nil
	}
	var removed [batchSize]bool
	for _, i := range part {
		removed[i] = true
	}
	return b.filter(sel, func(i Lane) bool { return !removed[i] })
}
