package interp

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/digest"
)

// A Stream is a source of random numbers. It is a 53-bit counter, so it fits a column.
type Stream int64

const streamMask = 1<<53 - 1

// NewStream starts a stream that depends on a seed and a name, and on nothing else.
func NewStream(seed float64, name heap.Handle) Stream {
	return Stream(digest.Mix(digest.Mix(digest.Bits(seed))+uint64(name)) & streamMask)
}

// Next draws a number in [0, 1).
func (s *Stream) Next() float64 {
	*s = (*s + 0x13c6ef372fe94f) & streamMask
	return float64(float64(digest.Mix(uint64(*s))>>11) / (1 << 53))
}
