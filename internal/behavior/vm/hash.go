package vm

import "math"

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
