package world

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// A Panel fills its box with a color or an image.
type Panel struct {
	Image          heap.Handle
	FrameSize      geom.Vec2
	Frame, Slice   float64
	Color, Outline component.Color
}

type panelColumns struct {
	panels table[Panel]
}

func (c *panelColumns) declare() componentDecl {
	return inTable(&c.panels, &component.Format[Panel]{
		Name: "panel", Summary: "Fills its box with a color, or with an image in nine slices. On the screen, it stops clicks.",
		Default: Panel{Slice: 4, Color: component.White()},
		Fields: []component.FieldOf[Panel]{
			component.RGBA("color", "Fills it, or multiplies its image.", func(p *Panel) *component.Color { return &p.Color }),
			component.RGBA("outline", "Of a line of one pixel inside its edges.", func(p *Panel) *component.Color { return &p.Outline }),
			component.Asset("image", project.NamesImage, "A PNG or JPEG file.", func(p *Panel) *heap.Handle { return &p.Image }),
			component.NonNegative("slice", "The side of the image's corners, which do not stretch.", func(p *Panel) *float64 { return &p.Slice }),
			component.Size("frame_size", "Of one frame of a sheet. A button uses four in turn: normal, hovered, pressed and disabled.", func(p *Panel) *geom.Vec2 { return &p.FrameSize }),
			component.NonNegative("frame", "The frame of the sheet.", func(p *Panel) *float64 { return &p.Frame }),
		},
	})
}
