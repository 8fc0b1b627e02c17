//go:build !ebitenginevmguest

package screen

import (
	"io/fs"

	"pinwheel/internal/draw"
)

// probe does nothing outside the builds that package wintest drives.
type probe struct{}

func (probe) report(*draw.Frame) {}

func displayScale(device float64) float64 { return device }

func droppedFiles(dropped fs.FS) fs.FS { return dropped }
