package vm

import "math"

// mix scrambles 64 bits, so that inputs one bit apart give unrelated outputs.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// A Stream is a source of random numbers. It is a 53-bit counter, so it fits
// a state word.
type Stream int64

// NewStream starts a stream that depends on a seed and a name, and on nothing else.
func NewStream(seed float64, name Symbol) Stream {
	return Stream(mix(mix(math.Float64bits(seed))+uint64(name)) & low53)
}

// Next draws a number in [0, 1).
func (s *Stream) Next() float64 {
	*s = (*s + 0x13c6ef372fe94f) & low53
	return float64(mix(uint64(*s))>>11) / (1 << 53)
}
