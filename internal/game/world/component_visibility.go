package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/component"
	"pinwheel/internal/geom"
)

// Visibility says whether an entity and its descendants are drawn. It changes nothing else about them.
type Visibility struct{ Visible bool }

// Any entity can be hidden. The component only says how one starts.
type visibilityColumns struct {
	hidden bySlot[bool] // whatever its ancestors are
}

func (c *visibilityColumns) declare() componentDecl {
	format := &component.Format[Visibility]{
		Name: "visibility", Summary: "Whether it starts shown. Hiding an entity hides its children.",
		Default: Visibility{Visible: true},
		Fields: []component.FieldOf[Visibility]{
			component.Bool("visible", "A hidden entity is not drawn, but still runs and collides.", func(v *Visibility) *bool { return &v.Visible }),
		},
	}
	return componentDecl{
		format: format.Type(),
		add:    func(e interp.Entity, from component.Set) { c.setHidden(e, startsHidden(from)) },
		patch: func(e interp.Entity, before, after component.Set) {
			if startsHidden(before) != startsHidden(after) {
				c.setHidden(e, startsHidden(after))
			}
		},
		current: func(e interp.Entity, from component.Set) component.Set {
			return component.Replace(from, Visibility{!c.hidden[e.Slot()]})
		},
		ops: inGroup("Looks",
			showOp("Show", "Shows an entity, by default this one, at the end of the frame.", true).captioned("show[ {entity}]"),
			showOp("Hide", "Hides an entity, by default this one, and its children, at the end of the frame.", false).captioned("hide[ {entity}]"),
		),
	}
}

func startsHidden(s component.Set) bool {
	return component.Has[Visibility](s) && !component.Get[Visibility](s).Visible
}

func (c *visibilityColumns) setHidden(e interp.Entity, hidden bool) { c.hidden[e.Slot()] = hidden }

// Hidden reports whether a living entity, or one of its ancestors, is hidden.
func (w *World) Hidden(e interp.Entity) bool {
	for ; e != 0; e = w.Parent(e) {
		if w.hidden[e.Slot()] {
			return true
		}
	}
	return false
}

func showOp(name, summary string, show bool) op {
	return commandOp(name, summary, nil, pins(ops.EntityPin("entity").OrNone()), func(w *World, c *interp.Command) {
		if e := entityOrSelf(c, 0); w.Alive(e) && !w.locks.has(e.Slot(), visible) {
			w.setHidden(e, !show)
		}
	})
}

func visibleProperty() property {
	return property{
		Property: Property{Name: "visible", Type: types.Bool},
		accessor: computed(func(w *World, slot int) *bool { return &w.hidden[slot] },
			func(hidden *bool) geom.Vec2 { return fromBool(!*hidden) },
			func(_ *World, hidden *bool, v geom.Vec2) { *hidden = v.X == 0 }),
		group: "Looks",
		field: formulaField{name: "visible", summary: "Whether it is set to show."},
		getOp: accessorOp{name: "IsVisible", summary: "Whether this entity is set to show. A hidden parent still hides it."},
		setOp: accessorOp{"SetVisible", "Shows or hides this entity and its children.", ops.Bool("visible")},
	}
}
