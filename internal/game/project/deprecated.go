package project

import (
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/component"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// Everything in this file goes once its callers use package component and world.Load.

// Legacy is filled in by package world.
var Legacy struct {
	Types func() component.Types
	Fill  func(component.Set) legacy
	Set   func(*Parts) component.Set
	Parts func(component.Set) Parts
}

type legacy = LegacyBlueprint

type LegacyBlueprint struct {
	Tags       []heap.Handle
	Custom     []CustomField
	Animations map[heap.Handle]*Animation
}

// Deprecated: use world.Load.
func Load(catalog *ops.Catalog, files []Change) *Content {
	return NewContent(catalog, Legacy.Types(), files)
}

type Component struct {
	Name, Summary string
	Bit           PartSet
	Fields        []Field
}

type Field struct{ component.Field }

func (f Field) JSON(p *Parts, handles *heap.Heap) *source.Value {
	return f.Field.JSON(Legacy.Set(p), handles)
}

func BitOf(name string) PartSet {
	return 1 << slices.Index([]string{"transform", "velocity", "tags", "collider", "body", "sprite", "text", "camera", "health", "hitbox", "tilemap", "script", "behavior_graph", "custom", "pause"}, name)
}

func Components() (all []Component) {
	for _, t := range Legacy.Types() {
		c := Component{Name: t.Name, Summary: t.Summary, Bit: BitOf(t.Name)}
		for _, f := range t.Fields {
			c.Fields = append(c.Fields, Field{f})
		}
		all = append(all, c)
	}
	return all
}

const (
	NumberField = component.NumberField
	BoolField   = component.BoolField
	Vec2Field   = component.Vec2Field
	TextField   = component.TextField
	ColorField  = component.ColorField
	LayersField = component.LayersField
	JSONField   = component.JSONField
)

//go:fix inline
type Color = component.Color

//go:fix inline
func White() component.Color { return component.White() }

//go:fix inline
func ParseColor(text string) (component.Color, bool) { return component.ParseColor(text) }

type CustomField struct {
	Key   heap.Handle
	Value float64
}

func CustomKey(component, field string) string { return component + "\x00" + field }

type Animation struct {
	Frames []int
	FPS    float64
	Loop   bool
}

// Parts is an entity's components as plain data, with no pointers.
type Parts struct {
	Has       PartSet
	Transform Transform
	Velocity  geom.Vec2
	Collider  Collider
	Body      Body
	Sprite    Sprite
	Text      Text
	Camera    Camera
	Health    Health
	Hitbox    Hitbox
	Tilemap   Tilemap
	Script    heap.Handle
	Pause     Pause
	LegacyBehavior
}

// A PartSet says which components an entity has.
type PartSet uint16

const (
	HasTransform PartSet = 1 << iota
	HasVelocity
	HasTags
	HasCollider
	HasBody
	HasSprite
	HasText
	HasCamera
	HasHealth
	HasHitbox
	HasTilemap
	HasScript
	HasBehavior
	HasCustom
	HasPause
)

type Collider struct {
	Size, Offset                    geom.Vec2
	Radius                          float64
	Layers, Mask                    uint32
	Solid, Trigger, OneWay, Enabled bool
}

type Body struct {
	GravityScale float64

	Airborne float64 // frames since it last stood on something
	Touching uint8   // a physics.Sides
	Crushed  bool
}

type Sprite struct {
	Image, Animation             heap.Handle
	FrameSize, Offset, Parallax  geom.Vec2
	Frame, Layer                 float64
	Color                        component.Color
	FlipX, FlipY, Fixed, RepeatX bool

	Stopped bool
	Elapsed float64 // frames since the animation began
	Request float64 // the request that started it
}

type Text struct {
	Text, Font, Align heap.Handle
	Size, Layer       float64
	Offset            geom.Vec2
	Color, Shadow     component.Color
	Fixed             bool

	Value float64 // what {value} shows
}

type Camera struct {
	Follow          heap.Handle
	Offset, Slack   geom.Vec2
	Smoothing, Zoom float64

	Placed bool // it has found its target once
}

type Health struct {
	Max, InvulnerableSeconds float64

	Lost         float64
	Invulnerable float64 // frames left
}

type Hitbox struct {
	Size, Offset geom.Vec2
	Damage       float64
	Hurts        heap.Handle
	Enabled      bool
}

type Tilemap struct {
	Path  heap.Handle
	Layer float64
}

type Pause struct{ KeepsRunning bool }

// Defaults is the value of every field that a file leaves out.
func Defaults() Parts {
	return Parts{
		Has:       HasTransform | HasVelocity,
		Transform: Transform{Scale: geom.V(1, 1)},
		Collider:  Collider{Size: geom.V(16, 16), Layers: 1, Mask: ^uint32(0), Enabled: true},
		Body:      Body{GravityScale: 1, Airborne: 1 << 20},
		Sprite:    Sprite{Parallax: geom.V(1, 1), Color: component.White()},
		Text:      Text{Align: heap.HandleOf("center"), Size: 10, Layer: 100, Color: component.White()},
		Camera:    Camera{Smoothing: 0.12, Zoom: 1},
		Health:    Health{Max: 1},
		Hitbox:    Hitbox{Size: geom.V(16, 16), Damage: 1, Enabled: true},
		Pause:     Pause{KeepsRunning: true},
	}
}

type LegacyBehavior struct{ Behavior heap.Handle }
