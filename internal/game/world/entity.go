package world

import (
	"slices"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// Entities lists the living, oldest first. The caller must not change it.
func (w *World) Entities() []vm.Entity { return w.order }

// Spec is what a living entity was made from, as the files are now.
func (w *World) Spec(e vm.Entity) *project.Spec { return w.content.Specs[w.records[e.Slot()].Spec] }

// Placed reports whether the scene put a living entity there, and no behavior spawned it.
func (w *World) Placed(e vm.Entity) bool { return w.records[e.Slot()].Placed }

// reserve makes room for more entities at once, so that a large scene's columns are not copied as they grow.
func (w *World) reserve(count int) {
	slots := max(0, count-len(w.free))
	w.records, w.living, w.order = slices.Grow(w.records, slots), slices.Grow(w.living, slots), slices.Grow(w.order, count)
	w.pos, w.vel, w.force = slices.Grow(w.pos, slots), slices.Grow(w.vel, slots), slices.Grow(w.force, slots)
	if len(w.byName) == 0 {
		w.byName = make(map[vm.Symbol]vm.Entity, count)
	}
}

// create makes an entity whose behavior and script are yet to be started.
func (w *World) create(spec *project.Spec, placed bool) vm.Entity {
	slot := len(w.records)
	if last := len(w.free) - 1; last >= 0 {
		slot, w.free = int(w.free[last]), w.free[:last]
	} else {
		w.records, w.tags.heads, w.custom.heads = append(w.records, record{}), append(w.tags.heads, 0), append(w.custom.heads, 0)
		w.living = append(w.living, 0)
		w.pos, w.vel, w.force = append(w.pos, geom.Vec2{}), append(w.vel, geom.Vec2{}), append(w.force, geom.Vec2{})
	}
	w.Serial++
	e := vm.NewEntity(w.Serial, slot)
	w.living[slot], w.records[slot] = e, record{ID: e, Name: spec.Name, Spec: spec.Index, Placed: placed}
	w.order, w.vel[slot], w.force[slot] = append(w.order, e), geom.Vec2{}, geom.Vec2{}
	w.setParts(e, &spec.Parts)
	for _, tag := range spec.Tags {
		w.tags.set(slot, tag, 0)
	}
	for _, f := range spec.Custom {
		w.custom.set(slot, f.Key, f.Value)
	}
	if placed {
		w.byName[spec.Name] = e
	}
	return e
}

// start gives an entity its behavior and its script.
func (w *World) start(e vm.Entity, seed float64) {
	spec := w.Spec(e)
	if spec.Setup != nil {
		w.rt.Attach(e, spec.Setup, vm.NewStream(seed, spec.Name))
	}
	w.attachScript(e, seed)
	if image := spec.Sprite.Image; spec.Has&project.HasSprite != 0 && image != 0 {
		if f := w.content.Asset(image); f == nil || f.Image == nil {
			w.rt.Fault(e, nil, "the sprite's image "+quote(w.text(image))+" is missing")
		}
	}
}

// Parts is a living entity's components as they are now.
func (w *World) Parts(e vm.Entity) project.Parts {
	slot, spec := e.Slot(), w.Spec(e)
	p := spec.Parts
	p.Transform = w.Transform(e)
	p.Velocity = w.vel[slot]
	if c := w.colliders.at(slot); c != nil {
		p.Collider = c.Collider
	}
	gather(&p.Body, w.bodies.at(slot))
	gather(&p.Sprite, w.sprites.at(slot))
	gather(&p.Text, w.texts.at(slot))
	gather(&p.Camera, w.cameras.at(slot))
	gather(&p.Health, w.healths.at(slot))
	gather(&p.Hitbox, w.hitboxes.at(slot))
	gather(&p.Tilemap, w.tilemaps.at(slot))
	return p
}

func gather[T any](to, from *T) {
	if from != nil {
		*to = *from
	}
}

func (w *World) setParts(e vm.Entity, p *project.Parts) {
	slot := e.Slot()
	r := &w.records[slot]
	w.pos[slot], w.vel[slot] = p.Transform.Position, p.Velocity
	r.Scale, r.Rotation, r.Exempt = p.Transform.Scale, p.Transform.Rotation, p.RunsWhenPaused()
	var c collider
	gather(&c, w.colliders.at(slot))
	c.Collider = p.Collider
	w.colliders.put(e, p.Has&project.HasCollider != 0, c)
	w.bodies.put(e, p.Has&project.HasBody != 0, p.Body)
	w.sprites.put(e, p.Has&project.HasSprite != 0, p.Sprite)
	w.texts.put(e, p.Has&project.HasText != 0, p.Text)
	w.cameras.put(e, p.Has&project.HasCamera != 0, p.Camera)
	w.healths.put(e, p.Has&project.HasHealth != 0, p.Health)
	w.hitboxes.put(e, p.Has&project.HasHitbox != 0, p.Hitbox)
	w.tilemaps.put(e, p.Has&project.HasTilemap != 0, p.Tilemap)
}

// kill leaves only an entity's place, and its tags for the contacts that end.
func (w *World) kill(e vm.Entity) {
	slot := e.Slot()
	r := &w.records[slot]
	if w.living[slot] = 0; r.Placed {
		delete(w.byName, r.Name)
	}
	w.setParts(e, &project.Parts{Transform: w.Transform(e)})
	w.custom.clear(slot)
	w.scripts.Detach(e)
}

// bury lets go of what is left of killed entities, all but their slots.
func (w *World) bury(entities []vm.Entity) {
	for _, e := range entities {
		w.rt.Release(e)
		w.bounces.remove(e)
		w.lifetimes.remove(e)
		w.routes.remove(e)
		w.vel[e.Slot()], w.force[e.Slot()] = geom.Vec2{}, geom.Vec2{}
	}
	if len(entities) > 0 {
		w.buried = append(w.buried, entities...)
		w.order = slices.DeleteFunc(w.order, func(e vm.Entity) bool { return !w.Alive(e) })
	}
}

func (w *World) freeBuried() {
	for _, e := range w.buried {
		w.tags.clear(e.Slot())
		w.custom.clear(e.Slot())
		w.records[e.Slot()], w.free = record{}, append(w.free, int32(e.Slot()))
	}
	w.buried = w.buried[:0]
}

// remove takes entities away with no OnDespawn.
func (w *World) remove(entities []vm.Entity) {
	for _, e := range entities {
		w.kill(e)
	}
	w.bury(entities)
}

func (w *World) indexNames() {
	clear(w.byName)
	for _, e := range w.order {
		if r := &w.records[e.Slot()]; r.Placed {
			w.byName[r.Name] = e
		}
	}
}

// Tags lists a living entity's tags, in the order they were added.
func (w *World) Tags(e vm.Entity) (tags []string) {
	for tag := range w.tags.all(e.Slot()) {
		tags = append(tags, w.text(tag))
	}
	return tags
}

// Custom lists a living entity's custom fields, in the order they were added.
func (w *World) Custom(e vm.Entity) (fields []project.CustomField) {
	for key, value := range w.custom.all(e.Slot()) {
		fields = append(fields, project.CustomField{Key: key, Value: value})
	}
	return fields
}

// Count is how many entities have a tag.
func (w *World) Count(tag string) (count int) {
	symbol := vm.SymbolOf(tag)
	for _, e := range w.order {
		if w.tags.has(e.Slot(), symbol) {
			count++
		}
	}
	return count
}
