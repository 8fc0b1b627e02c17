// Package simd runs the hottest loops of a frame four numbers at a time, on processors with AVX2.
//
// Each function does as many of the selected lanes as it can, which may be none, and returns the
// rest. The caller finishes those with a plain Go loop that gives the same bits, and so works on every processor.
package simd

import "pinwheel/internal/geom"

// Lanes is one number for each lane.
type Lanes = [256]float64

// A Selection is the lanes that a loop must do.
type Selection struct {
	Lanes []uint8 // ascending
	// MayFill allows the loop to write its outputs on the lanes in between as well.
	MayFill bool
}

// A Point is a position with an id.
type Point interface {
	~struct {
		At geom.Vec2
		ID int64
	}
}

// FourNearest is the nearest other point to each of four. Squared is NaN or infinite where a plain loop must decide.
type FourNearest struct {
	Squared [4]float64
	ID      [4]int64
}
