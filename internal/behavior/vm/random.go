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

// A Hash sums up state, to tell whether two runs agree.
type Hash uint64

func (h *Hash) Int(x int64)     { *h = Hash(mix(uint64(*h)+0x9e3779b97f4a7c15) ^ uint64(x)) }
func (h *Hash) Float(x float64) { h.Int(int64(math.Float64bits(x))) }

func (h *Hash) Floats(xs ...float64) {
	for _, x := range xs {
		h.Float(x)
	}
}

func (h *Hash) Bools(bs ...bool) {
	for _, b := range bs {
		if h.Int(0); b {
			*h ^= 1
		}
	}
}

// Sum is the hash of all that was added.
func (h Hash) Sum() uint64 { return mix(uint64(h)) }
