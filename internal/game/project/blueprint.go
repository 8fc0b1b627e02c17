package project

import (
	"pinwheel/internal/behavior/heap"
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
