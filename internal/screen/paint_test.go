package screen

import (
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/gpu"
)

func TestNoNumberPanicsThePainter(t *testing.T) {
	numbers := []float64{0, -5, 10, 1e6, 1e19, 1e300, math.Inf(-1), math.NaN()}
	frame, window := &draw.Frame{Scale: 1}, geom.XYWH(0, 0, 64, 64)
	for _, kind := range []draw.Kind{draw.CmdFill, draw.CmdStroke, draw.CmdShadow, draw.CmdPolygon, draw.CmdLine, draw.CmdText, draw.CmdIcon, draw.CmdImage} {
		for _, a := range numbers {
			for _, b := range numbers {
				corners := gpu.Corners(geom.XYWH(a, 0, b, b))
				frame.Cmds = append(frame.Cmds,
					draw.Cmd{Kind: kind, Clip: window, Rect: geom.XYWH(a, 0, b, b), Radius: 4, Size: 12, Points: corners[:], Text: "A", Icon: draw.IconError},
					draw.Cmd{Kind: kind, Clip: window, Rect: window, Source: geom.XYWH(a, 0, b, b), Radius: a, Width: b, Size: b, Points: corners[:], Text: "A", Icon: draw.IconError})
			}
		}
	}
	var p painter
	picture, painted := ebiten.NewImage(8, 8), 0
	p.paint(ebiten.NewImage(64, 64), frame, func(string) gpu.Texture { painted++; return picture })
	if painted == 0 {
		t.Error("nothing was painted")
	}
}
