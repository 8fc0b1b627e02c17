//go:build !ebitenginevmguest

package screen

import "pinwheel/internal/draw"

// probe does nothing outside the builds that package wintest drives.
type probe struct{}

func (probe) report(*draw.Frame) {}

func displayScale(device float64) float64 { return device }
