// Package digest is the 64-bit hash with which two runs are compared. It is
// the same on every platform, and is not meant to resist an attacker.
package digest

import "math"

// A Hash accumulates values. The zero value is ready to use.
type Hash uint64

// Int adds an integer.
func (h *Hash) Int(x int64) { *h = Hash(Mix(uint64(*h)+0x9e3779b97f4a7c15) ^ uint64(x)) }

// Float adds the bits of a number.
func (h *Hash) Float(x float64) { h.Int(int64(Bits(x))) }

// Bits returns the bits of a number. Every NaN gives the same, since processors differ in the NaN that they make.
func Bits(x float64) uint64 {
	if math.IsNaN(x) {
		x = math.NaN()
	}
	return math.Float64bits(x)
}

// Floats adds the bits of each number.
func (h *Hash) Floats(xs ...float64) {
	for _, x := range xs {
		h.Float(x)
	}
}

// Bools adds each bool.
func (h *Hash) Bools(bs ...bool) {
	for _, b := range bs {
		if b {
			h.Int(1)
		} else {
			h.Int(0)
		}
	}
}

// Sum is the hash of all that was added.
func (h Hash) Sum() uint64 { return Mix(uint64(h)) }

// Mix scrambles 64 bits, so that inputs one bit apart give unrelated outputs.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Text hashes a string with FNV-1a, and mixes the result.
func Text(text string) uint64 {
	h := uint64(14695981039346656037)
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * 1099511628211
	}
	return Mix(h)
}
