package world

import (
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// A formulaField makes a property a field of entities in formulas, such as other.health.
type formulaField struct {
	name, summary string
	op            string // the op that reads it from any entity. With none, a hidden one is made
}

// entityFields returns the fields of entities in formulas, and the hidden ops that they need.
func entityFields() (fields []ops.EntityField, hidden []op) {
	entity := pins(ops.EntityPin("entity"))
	addHidden := func(o op) string {
		hidden = append(hidden, o.withTraits(ops.Hidden))
		return o.Name
	}
	for row, p := range propertyTable() {
		if p.field.name == "" {
			continue
		}
		id := propertyID(row)
		f := ops.EntityField{Name: p.field.name, Summary: p.field.summary, OfAny: p.field.op, OfSelf: p.getOp.name}
		if f.OfAny == "" {
			f.OfAny = addHidden(dataOp("#entity."+f.Name, p.Type, f.Summary, nil, entity,
				func(l lane) geom.Vec2 { return l.getOf(l.entityInput(), id) }).reading(id))
		}
		if f.OfSelf == "" {
			f.OfSelf = addHidden(dataOp("#self."+f.Name, p.Type, f.Summary, nil, nil, func(l lane) geom.Vec2 { return l.get(id) }))
		}
		fields = append(fields, f)
	}
	name := dataOp("#entity.name", types.String, "Its name in the scene, or the id of the prefab that it was spawned from.", nil, entity, getName)
	return append(fields,
		ops.EntityField{Name: "name", Summary: name.Summary, OfAny: addHidden(name)},
		ops.EntityField{Name: "alive", Summary: "Whether it exists.", OfAny: "IsAlive"},
		ops.EntityField{Name: "parent", Summary: "Its parent, or empty.", OfAny: addHidden(parentFieldOp()), OfSelf: "GetParent"},
		ops.EntityField{Name: "children", Summary: "Its children, in order.", OfAny: addHidden(childrenFieldOp())},
	), hidden
}

func getName(l lane) geom.Vec2 {
	if e := l.entityInput(); l.hasSlot(e) {
		return fromFloat(float64(l.records[e.Slot()].Name))
	}
	return geom.Vec2{}
}

// currentStateAt returns the id of the state that an entity's root machine is in.
func (w *World) currentStateAt(slot int) (geom.Vec2, bool) {
	instance, ok := w.rt.Instance(w.records[slot].ID)
	if !ok {
		return geom.Vec2{}, false
	}
	return fromFloat(float64(w.Intern(instance.CurrentState()))), true
}
