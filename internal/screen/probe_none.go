//go:build !ebitenginevmguest && !js

package screen

import (
	"io/fs"

	"pinwheel/internal/draw"
)

// probe does nothing outside the builds that tests drive.
type probe struct{}

func (probe) report(*draw.Frame) {}

func (probe) wantsPaint() bool { return true }

func displayScale(device float64) float64 { return device }

func droppedFiles(dropped fs.FS) fs.FS { return dropped }
