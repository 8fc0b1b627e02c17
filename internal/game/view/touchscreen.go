//go:build !js

package view

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"pinwheel/internal/geom"
)

// A touchScreen is Ebitengine's touches.
type touchScreen struct{}

func newTouchScreen() *touchScreen { return &touchScreen{} }

func (*touchScreen) isPrimary() bool { return false }

// fingers returns those that are down, in the window's pixels.
func (*touchScreen) fingers() (down []finger) {
	for _, id := range ebiten.AppendTouchIDs(nil) {
		x, y := ebiten.TouchPosition(id)
		down = append(down, finger{int(id), geom.V(float64(x), float64(y)), inpututil.TouchPressDuration(id) == 1})
	}
	return down
}
