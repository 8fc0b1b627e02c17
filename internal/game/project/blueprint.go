package project

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/fmath"
	"pinwheel/internal/game/component"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A Blueprint is an entity's components as its files give them: its prefab's,
// patched by its own. It is immutable.
type Blueprint struct {
	Components component.Set

	// The linker places entities and compiles their behaviors, so it keeps
	// copies of these two components at hand.
	Transform Transform
	BehaviorGraph
}

// Transform is the value of the transform component.
type Transform struct {
	Position, Scale geom.Vec2
	Rotation        float64
}

// BehaviorGraph is the value of the behavior_graph component.
type BehaviorGraph struct {
	Behavior        heap.Handle   // the file's path from assets/
	Overrides, Vars *source.Value // either may be nil
}

// NewBlueprint makes the blueprint of an entity with these components.
func NewBlueprint(components component.Set) *Blueprint {
	return &Blueprint{
		Components:    components,
		Transform:     component.Get[Transform](components),
		BehaviorGraph: component.Get[BehaviorGraph](components),
	}
}

// A Space is a parent's transform as it applies to its children.
type Space struct {
	Transform
	Mirror geom.Vec2 // -1 on an axis on which the parent's sprite is flipped, and else 1
}

// Space returns the space of the children of an entity that has this transform.
func (t Transform) Space(mirror geom.Vec2) Space { return Space{t, mirror} }

// ToWorld converts a transform that is relative to the space.
func (s Space) ToWorld(t Transform) Transform {
	return Transform{
		Position: s.Position.Add(rotate(t.Position.Mul(s.Scale).Mul(s.Mirror), s.Rotation)),
		Rotation: s.Rotation + t.Rotation,
		Scale:    s.Scale.Mul(t.Scale),
	}
}

// FromWorld is the inverse of ToWorld. A scale of zero has no inverse, so on such an axis the result is the fallback's.
func (s Space) FromWorld(t, fallback Transform) Transform {
	return Transform{
		Position: divideOr(rotate(t.Position.Sub(s.Position), -s.Rotation), s.Scale.Mul(s.Mirror), fallback.Position),
		Rotation: t.Rotation - s.Rotation,
		Scale:    divideOr(t.Scale, s.Scale, fallback.Scale),
	}
}

func rotate(v geom.Vec2, angle float64) geom.Vec2 {
	if angle == 0 {
		return v
	}
	sin, cos := fmath.Sincos(angle)
	return v.Scale(cos).Add(geom.V(-v.Y, v.X).Scale(sin))
}

func divideOr(v, by, fallback geom.Vec2) geom.Vec2 {
	if x := v.X / by.X; geom.Finite(x) {
		fallback.X = x + 0 // adding zero turns -0 into 0
	}
	if y := v.Y / by.Y; geom.Finite(y) {
		fallback.Y = y + 0
	}
	return fallback
}

// Finite reports whether every number of the transform is.
func (t Transform) Finite() bool {
	return t.Position.Finite() && t.Scale.Finite() && geom.Finite(t.Rotation)
}

// Start returns the transform in the world with which the files start an entity.
func (s *Spec) Start() Transform { return s.ParentSpace().ToWorld(s.Transform) }

// Space returns the space in which the files place an entity's children.
func (s *Spec) Space() Space { return s.Start().Space(s.Components.Mirror()) }

// ParentSpace returns the space in which the files place an entity.
func (s *Spec) ParentSpace() Space {
	if s.Parent == nil {
		return WorldSpace()
	}
	return s.Parent.Space()
}

// WorldSpace is the space of the entities that have no parent.
func WorldSpace() Space { return Space{Transform{Scale: geom.V(1, 1)}, geom.V(1, 1)} }
