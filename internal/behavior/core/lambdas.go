package core

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// compareKeys orders the values of a lambda, which are numbers or texts.
func compareKeys(b *interp.Batch, keys []float64) func(j, k int) int {
	if b.Node.In[2].Type != types.String {
		return func(j, k int) int { return cmp.Compare(keys[j], keys[k]) }
	}
	h := b.Runtime().Heap()
	return func(j, k int) int { return strings.Compare(h.Text(heap.Handle(keys[j])), h.Text(heap.Handle(keys[k]))) }
}

// chargeComparisons charges for comparing each key some number of times.
func chargeComparisons(b *interp.Batch, i interp.Lane, keys []float64, times int) bool {
	steps := len(keys)
	for k := 0; b.Node.In[2].Type == types.String && k < len(keys); k++ {
		steps += interp.TextSteps(b.Runtime().Heap().DeepSize(heap.Handle(keys[k]))) / 4
	}
	return b.Charge(i, steps*times)
}

func sortBy(b *interp.Batch, i interp.Lane, items, keys []float64) {
	allowed := chargeComparisons(b, i, keys, bits.Len(uint(len(keys)))/4)
	if !allowed {
		return
	}
	order := make([]int, len(keys))
	for k := range order {
		order[k] = k
	}
	byKey := compareKeys(b, keys)
	slices.SortFunc(order, func(j, k int) int { return cmp.Or(byKey(j, k), j-k) })
	l, tuple := list{items, itemWidth(b)}, b.Scratch()
	for _, k := range order {
		tuple = append(tuple, l.slice(k, k+1)...)
	}
	b.PutTuple(i, tuple)
}

// extremeBy gives the first item whose key is the least, or with a sign of -1 the greatest.
func extremeBy(sign int) interp.Lambda {
	return interp.Lambda{Finish: func(b *interp.Batch, i interp.Lane, items, keys []float64) {
		best := 0
		if b.Node.In[2].Type == types.String {
			allowed := chargeComparisons(b, i, keys, 1)
			byKey := compareKeys(b, keys)
			for k := 1; allowed && k < len(keys); k++ {
				if byKey(k, best)*sign < 0 {
					best = k
				}
			}
		} else {
			for k, key := range keys {
				if cmp.Compare(key, keys[best])*sign < 0 {
					best = k
				}
			}
		}
		b.Put(0, i, list{items, itemWidth(b)}.at(best))
	}}
}

// untilTest is any, which stops at a test that holds, or all, which stops at one that does not.
func untilTest(stopsAt float64) interp.Lambda {
	return interp.Lambda{
		Stops: func(test float64) bool { return test == stopsAt },
		Finish: func(b *interp.Batch, i interp.Lane, _, tests []float64) {
			b.Out(0)[i] = 1 - stopsAt
			if len(tests) > 0 {
				b.Out(0)[i] = tests[len(tests)-1]
			}
		},
	}
}

func lambdas() []ops.Op {
	return []ops.Op{
		interp.Lambda{Finish: func(b *interp.Batch, i interp.Lane, _, values []float64) {
			b.PutTuple(i, append(b.Scratch(), values...))
		}}.Op("#map"),
		interp.Lambda{Finish: func(b *interp.Batch, i interp.Lane, items, tests []float64) {
			l, tuple := list{items, itemWidth(b)}, b.Scratch()
			for k, test := range tests {
				if test != 0 {
					tuple = append(tuple, l.slice(k, k+1)...)
				}
			}
			b.PutTuple(i, tuple)
		}}.Op("#filter"),
		interp.Lambda{Finish: func(b *interp.Batch, i interp.Lane, _, tests []float64) {
			count := 0.0
			for _, test := range tests {
				count += test
			}
			b.Out(0)[i] = count
		}}.Op("#count"),
		untilTest(1).Op("#any"),
		untilTest(0).Op("#all"),
		interp.Lambda{Finish: sortBy}.Op("#sort_by"),
		extremeBy(1).Op("#min_by"),
		extremeBy(-1).Op("#max_by"),
	}
}
