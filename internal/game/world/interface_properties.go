package world

import (
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// interfaceProperties are the last rows of propertyTable.
func interfaceProperties() []property {
	return []property{
		{
			Property: Property{Name: "frame", Type: types.Float, Component: "sprite", InExpect: true},
			accessor: accessor{get: (*World).frameAt, set: (*World).setFrame},
			group:    "Looks",
			getOp:    accessorOp{name: "GetSpriteFrame", summary: "The frame of its sheet that the sprite shows."},
			setOp:    accessorOp{"SetSpriteFrame", "Shows one frame of the sprite's sheet, in place of any animation.", ops.Float("frame")},
		},
		{
			Property: Property{Name: "layer", Type: types.Float, Component: "box, sprite or text"},
			accessor: floatField((*World).layerAt, func(layer *float64) *float64 { return layer }),
			group:    "Looks",
			setOp:    accessorOp{"SetLayer", "Sets the layer of the box, or else the sprite, or else the text.", ops.Float("layer")},
		},
		{
			Property: Property{Name: "zoom", Type: types.Float, Component: "camera"},
			accessor: floatField(func(w *World, slot int) *Camera { return w.cameras.at(slot) }, func(c *Camera) *float64 { return &c.Zoom }),
			group:    "Looks",
			setOp:    accessorOp{"SetZoom", "Sets the zoom of this entity's camera.", ops.Float("zoom").Suggest(1)},
		},
		{
			Property: Property{Name: "enabled", Type: types.Bool, Component: "button", InExpect: true},
			accessor: boolField((*World).buttonAt, func(b *Button) *bool { return &b.Enabled }),
			group:    "Interface",
			setOp:    accessorOp{"SetButtonEnabled", "Turns the button on or off.", ops.Bool("enabled")},
		},
		{
			Property: Property{Name: "opacity", Type: types.Float, Component: "box"},
			accessor: computed((*World).boxAt, func(b *Box) geom.Vec2 { return fromFloat(b.Opacity) }, func(_ *World, b *Box, v geom.Vec2) { b.Opacity = clamp01(v.X) }),
			group:    "Interface",
			setOp:    accessorOp{"SetOpacity", "Sets how opaque the box and its descendants are: from 0 to 1.", ops.Float("opacity").Suggest(1)},
		},
		{
			Property: Property{Name: "box_size", Type: types.Vec2, Component: "box"},
			accessor: computed((*World).boxAt, func(b *Box) geom.Vec2 { return b.Size }, func(_ *World, b *Box, v geom.Vec2) { b.Size = v }),
			group:    "Interface",
			setOp:    accessorOp{"SetBoxSize", "Sets the size of the box. 0 fits the content.", ops.Vec2("size")},
		},
		{
			Property: Property{Name: "box_offset", Type: types.Vec2, Component: "box"},
			accessor: computed((*World).boxAt, func(b *Box) geom.Vec2 { return b.Offset }, func(_ *World, b *Box, v geom.Vec2) { b.Offset = v }),
			group:    "Interface",
			setOp:    accessorOp{"SetBoxOffset", "Moves the box from where its anchor or its parent's layout puts it.", ops.Vec2("offset")},
		},
	}
}

func (w *World) frameAt(slot int) (geom.Vec2, bool) {
	switch s := w.sprites.at(slot); {
	case s == nil:
		return geom.Vec2{}, false
	case s.Animation == 0:
		return fromFloat(s.Frame), true
	default:
		return fromFloat(float64(s.CurrentFrame(w, w.living[slot]))), true
	}
}

func (w *World) setFrame(slot int, v geom.Vec2) bool {
	s := w.sprites.at(slot)
	if s != nil {
		s.Frame, s.Animation, s.Request = max(0, v.X), 0, 0
	}
	return s != nil
}

func (w *World) layerAt(slot int) *float64 {
	if b := w.boxes.at(slot); b != nil {
		return &b.Layer
	}
	if s := w.sprites.at(slot); s != nil {
		return &s.Layer
	}
	if t := w.texts.at(slot); t != nil {
		return &t.Layer
	}
	return nil
}
