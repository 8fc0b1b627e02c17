package project

import (
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
)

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
	Script    vm.Symbol
	Behavior  vm.Symbol
	Pause     Pause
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

// Color is red, green, blue and alpha, each from 0 to 1.
type Color [4]float64

// White leaves an image as it is.
func White() Color { return Color{1, 1, 1, 1} }

type Transform struct {
	Position, Scale geom.Vec2
	Rotation        float64
}

// A Collider is a circle if it has a radius, and else a box. Scale and rotation do not affect it.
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
	Image, Animation             vm.Symbol
	FrameSize, Offset, Parallax  geom.Vec2
	Frame, Layer                 float64
	Color                        Color
	FlipX, FlipY, Fixed, RepeatX bool

	Stopped bool
	Elapsed float64 // frames since the animation began
	Request float64 // the request that started it
}

type Text struct {
	Text, Font, Align vm.Symbol
	Size, Layer       float64
	Offset            geom.Vec2
	Color, Shadow     Color
	Fixed             bool

	Value float64 // what {value} shows
}

type Camera struct {
	Follow          vm.Symbol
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
	Hurts        vm.Symbol
	Enabled      bool
}

type Tilemap struct {
	Path  vm.Symbol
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
		Sprite:    Sprite{Parallax: geom.V(1, 1), Color: White()},
		Text:      Text{Align: vm.SymbolOf("center"), Size: 10, Layer: 100, Color: White()},
		Camera:    Camera{Smoothing: 0.12, Zoom: 1},
		Health:    Health{Max: 1},
		Hitbox:    Hitbox{Size: geom.V(16, 16), Damage: 1, Enabled: true},
		Pause:     Pause{KeepsRunning: true},
	}
}
