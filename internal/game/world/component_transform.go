package world

import (
	"errors"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// Transform is the value of the transform component. Package project defines it, to place a map's objects.
type Transform = project.Transform

type transformColumns struct {
	pos       bySlot[geom.Vec2]
	rotations bySlot[float64]
	scales    bySlot[geom.Vec2]
	moves     moves `state:"-"`
}

func (c *transformColumns) declare() componentDecl {
	format := &component.Format[Transform]{
		Name: "transform", Summary: "Where the entity is. Every entity has one, and a child's is relative to its parent.", Required: true,
		Default: Transform{Scale: geom.V(1, 1)},
		Fields: []component.FieldOf[Transform]{
			component.Vec2("position", "Its center, in pixels.", func(t *Transform) *geom.Vec2 { return &t.Position }),
			component.Number("rotation", "Radians, clockwise.", func(t *Transform) *float64 { return &t.Rotation }),
			component.Vec2("scale", "Of its looks. Colliders do not scale.", func(t *Transform) *geom.Vec2 { return &t.Scale }),
		},
	}
	return componentDecl{
		format: format.Type(),
		add:    func(e interp.Entity, from component.Set) { c.setTransform(e, component.Get[Transform](from)) },
		patch: func(e interp.Entity, before, after component.Set) {
			live := c.Transform(e)
			format.Patch(&live, component.Get[Transform](before), component.Get[Transform](after))
			c.setTransform(e, live)
		},
		restart: func(w *World, e interp.Entity, from component.Set) {
			t := component.Get[Transform](from)
			t.Position = w.Relative(e).Position
			w.setRelative(e, t)
		},
		current: func(e interp.Entity, from component.Set) component.Set {
			return component.Replace(from, c.Transform(e))
		},
	}
}

// Transform returns a living entity's transform.
func (c *transformColumns) Transform(e interp.Entity) Transform {
	slot := e.Slot()
	return Transform{Position: c.pos[slot], Rotation: c.rotations[slot], Scale: c.scales[slot]}
}

func (c *transformColumns) setTransform(e interp.Entity, t Transform) {
	slot := e.Slot()
	c.pos[slot], c.rotations[slot], c.scales[slot] = t.Position, t.Rotation, t.Scale
	c.moves.noteMoved(slot)
}

func (c *transformColumns) setPosition(e interp.Entity, to geom.Vec2) {
	c.pos[e.Slot()] = to
	c.moves.noteMoved(e.Slot())
}

// Locate returns a living entity's position.
func (c *transformColumns) Locate(e interp.Entity) geom.Vec2 { return c.pos[e.Slot()] }

func (c *transformColumns) validate(*project.Content) error { return checkFinite(c.pos) }

func checkFinite(vectors []geom.Vec2) error {
	if slices.ContainsFunc(vectors, func(v geom.Vec2) bool { return !v.Finite() }) {
		return errors.New("a position or a velocity is not finite")
	}
	return nil
}
