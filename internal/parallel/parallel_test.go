package parallel

import (
	"slices"
	"testing"
)

// partOf holds, for each index, one more than the sum of the parts that ran it.
type partOf []int

func (p partOf) RunPart(part, first, end int) {
	for i := first; i < end; i++ {
		p[i] += part + 1
	}
}

func TestEachIndexRunsOnceAndPartsAreInOrder(t *testing.T) {
	var loop Loop
	for _, count := range []int{1, minPartSize, 2 * minPartSize, 5*minPartSize + 3} {
		for _, cores := range []int{0, 8, 2} {
			ran := make(partOf, count)
			loop.Run(ran, count, cores)
			if ran[0] != 1 || !slices.IsSorted(ran) || ran[count-1] != Parts(count, cores) {
				t.Errorf("%d indexes on %d cores ran in parts %v", count, cores, slices.Compact(ran))
			}
		}
	}
}
