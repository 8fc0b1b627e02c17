package interp

import "math"

// pushSelection gives room for a selection, until the instruction is done.
func (b *Batch) pushSelection() *[batchSize]Lane {
	if b.selectionCount == len(b.selections) {
		b.selections = append(b.selections, new([batchSize]Lane))
	}
	b.selectionCount++
	return b.selections[b.selectionCount-1]
}

// split pushes two selections. It has no branch, since a mixed batch defeats the predictor.
func (b *Batch) split(cond *Lanes, sel []Lane) (then, otherwise []Lane) {
	yes, no := b.pushSelection(), b.pushSelection()
	count, _, _, _ := 0, yes[0], no[0], cond[0] // the checks for nil then come before the loop
	for k, i := range sel {
		yes[Lane(count)], no[Lane(k-count)] = i, i
		count += int(math.Float64bits(cond[i]) >> 61 & 1) // a bit that 1.0 has and 0.0 lacks
	}
	return yes[:count], no[:len(sel)-count]
}

// splitEqual parts the lanes that have a value from the others. It may push two selections.
func splitEqual[T float64 | Status](b *Batch, values *[batchSize]T, value T, sel []Lane) (equal, others []Lane) {
	count := 0
	for _, i := range sel {
		if values[i] == value {
			count++
		}
	}
	switch count {
	case 0:
		return nil, sel
	case len(sel):
		return sel, nil
	}
	yes, no, count := b.pushSelection(), b.pushSelection(), 0
	for k, i := range sel {
		yes[Lane(count)], no[Lane(k-count)] = i, i
		if values[i] == value {
			count++
		}
	}
	return yes[:count], no[:len(sel)-count]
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

// without is the lanes of sel that are not among some others. It may push a selection.
func (b *Batch) without(sel, others []Lane) []Lane {
	if len(others) == 0 {
		return sel
	}
	var removed [batchSize]bool
	for _, i := range others {
		removed[i] = true
	}
	return b.filter(sel, func(i Lane) bool { return !removed[i] })
}
