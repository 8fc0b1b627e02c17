package world

import (
	"errors"
	"strings"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
	"pinwheel/internal/simd"
)

// An accessor reads and writes a property, in the form that behaviors use: a
// float or a bool is in X. Get and set return false if the entity lacks the
// component. Set must be given a finite value.
type accessor struct {
	get func(w *World, slot int) (geom.Vec2, bool)
	set func(w *World, slot int, v geom.Vec2) bool
	// column is set if the property is a whole column. Its ops then loop over that directly.
	column func(*World) []geom.Vec2
}

// motionColumn makes the accessor of a whole column that decides where an entity is drawn.
func motionColumn(column func(*World) []geom.Vec2) accessor {
	return accessor{
		column: column,
		get:    func(w *World, slot int) (geom.Vec2, bool) { return column(w)[slot], true },
		set: func(w *World, slot int, v geom.Vec2) bool {
			column(w)[slot] = v
			w.moves.noteMoved(slot)
			return true
		},
	}
}

// computed makes an accessor from functions of a component. Row returns nil for an entity that lacks it.
func computed[T any](row func(w *World, slot int) *T, get func(*T) geom.Vec2, set func(*World, *T, geom.Vec2)) accessor {
	return accessor{
		get: func(w *World, slot int) (geom.Vec2, bool) {
			if r := row(w, slot); r != nil {
				return get(r), true
			}
			return geom.Vec2{}, false
		},
		set: func(w *World, slot int, v geom.Vec2) bool {
			r := row(w, slot)
			if r != nil {
				set(w, r, v)
			}
			return r != nil
		},
	}
}

func floatField[T any](row func(w *World, slot int) *T, field func(*T) *float64) accessor {
	return computed(row, func(r *T) geom.Vec2 { return fromFloat(*field(r)) }, func(_ *World, r *T, v geom.Vec2) { *field(r) = v.X })
}

func boolField[T any](row func(w *World, slot int) *T, field func(*T) *bool) accessor {
	return computed(row, func(r *T) geom.Vec2 { return fromBool(*field(r)) }, func(_ *World, r *T, v geom.Vec2) { *field(r) = v.X != 0 })
}

func missingComponent(name string) string { return "the entity has no " + name + " component" }

// get reads a property of the lane's entity. It is zero if the entity lacks the component.
func (l lane) get(p propertyID) geom.Vec2 {
	v, _ := l.properties[p].get(l.World, l.slot)
	return v
}

// set writes a property of the lane's entity for a behavior. The node is skipped
// if a script has locked the property, and faults if the write is impossible.
func (l lane) set(p propertyID, v geom.Vec2) {
	switch {
	case !v.Finite():
		l.fault(interp.NotFinite)
	case l.locks.has(l.slot, p):
		l.skip()
	default:
		written := l.properties[p].set(l.World, l.slot, v)
		if !written {
			l.faultMissing(l.properties[p].Component)
		}
	}
}

// faultMissing faults for a missing component, except in OnDespawn, where every component is gone.
func (l lane) faultMissing(component string) {
	if l.Alive(l.self) {
		l.fault(missingComponent(component))
	}
}

// getterOp returns a property's Get op. A list of ops calls it only to give the
// op a place in its group: one that no list places comes last in the group.
func getterOp(id propertyID) op {
	p := propertyTable()[id]
	o := dataOp(p.getOp.name, p.Type, p.getOp.summary, nil, nil, func(l lane) geom.Vec2 { return l.get(id) })
	if column := p.column; column != nil {
		o.code.Run = func(b *interp.Batch) { loadColumn(b, column(worldOf(b))) }
	}
	o.Group = p.group
	return o
}

// setterOp is like getterOp, for the Set op.
func setterOp(id propertyID) op {
	p := propertyTable()[id]
	o := actionOp(p.setOp.name, p.setOp.summary, nil, pins(p.setOp.input), func(l lane) { l.set(id, l.vec(0)) })
	if column := p.column; column != nil {
		o.code.Run = func(b *interp.Batch) { storeColumn(b, column(worldOf(b)), id) }
	}
	o.Group = p.group
	return o.writing(id).captioned(p.Name + " = {" + p.setOp.input.Name + "}")
}

func propertyOps() (all []op) {
	for id, p := range propertyTable() {
		if p.getOp.name != "" {
			all = append(all, getterOp(propertyID(id)))
		}
		if p.setOp.name != "" {
			all = append(all, setterOp(propertyID(id)))
		}
	}
	return all
}

// loadColumn and storeColumn are on the hot path of nearly every graph.
func loadColumn(b *interp.Batch, column []geom.Vec2) {
	x, y := b.OutXY(0)
	entities := b.Entities()
	for _, i := range simd.Gather(b.Selection(), x, y, entities, interp.SlotMask, column) {
		v := column[entities[i].Slot()]
		x[i], y[i] = v.X, v.Y
	}
}

func storeColumn(b *interp.Batch, column []geom.Vec2, p propertyID) {
	x, y := b.InXY(0)
	rest := b.Sel
	if worldOf(b).locks.empty() {
		rest = simd.Scatter(rest, x, y, b.Entities(), interp.SlotMask, column)
		rest = storeWhileFinite(rest, b.Entities(), x, y, column)
	}
	for _, i := range rest {
		laneOf(b, i).set(p, geom.V(x[i], y[i]))
	}
}

// storeWhileFinite returns the lanes that it did not store. It is a function of
// its own because a loop with no call in it keeps its variables in registers.
func storeWhileFinite(sel []interp.Lane, entities []interp.Entity, x, y *interp.Lanes, column []geom.Vec2) []interp.Lane {
	for k, i := range sel {
		v := geom.V(x[i], y[i])
		if !geom.Finite(v.X + v.Y) {
			return sel[k:]
		}
		column[entities[i].Slot()] = v
	}
	return nil
}

func propertyFuncs() (funcs []luaFunc) {
	for id, p := range propertyTable() {
		if p.Name != "" {
			funcs = append(funcs, p.luaGetter(), p.luaSetter(propertyID(id)))
		}
	}
	return funcs
}

func (p property) inWords() string { return strings.ReplaceAll(p.Name, "_", " ") }

func (p property) luaGetter() luaFunc {
	returns := p.Type.String()
	switch p.Type {
	case types.Float:
		returns = "number"
	case types.Vec2:
		returns = "x, y"
	}
	return entityFunc("get_"+p.Name, "", returns, "Reads its "+p.inWords()+".", func(c luaCall) error {
		if v, ok := p.get(c.w, c.slot()); ok {
			c.Return(c.w.rt.Value(p.Type, v))
		}
		return nil
	})
}

func (p property) luaSetter(id propertyID) luaFunc {
	params := "value:" + p.Type.String()
	if p.Type == types.Vec2 {
		params = "x:float y:float"
	}
	return entityFunc("set_"+p.Name, params, "", "Sets its "+p.inWords()+".", func(c luaCall) error {
		w, slot := c.w, c.slot()
		written := p.set(w, slot, geom.V(c.number(1), c.numberOr(2, 0)))
		if !written {
			return errors.New(missingComponent(p.Component))
		}
		w.locks.lock(slot, id)
		if w.colliders.at(slot) != nil || w.tilemaps.at(slot) != nil {
			w.solidsIndexed = false
		}
		return nil
	})
}
