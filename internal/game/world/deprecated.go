package world

import (
	"iter"
	"unsafe"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// Everything in this file goes once its callers have moved to the new names.

func init() {
	project.Legacy.Types = ComponentTypes
	project.Legacy.Parts = partsOf
	project.Legacy.Fill = func(s component.Set) (l project.LegacyBlueprint) {
		l.Tags = component.Get[Tags](s)
		for _, f := range component.Get[Custom](s) {
			l.Custom = append(l.Custom, project.CustomField(f))
		}
		for name, a := range component.Get[Animations](s) {
			if l.Animations == nil {
				l.Animations = map[heap.Handle]*project.Animation{}
			}
			l.Animations[name] = (*project.Animation)(a)
		}
		return l
	}
	all := source.NewObject()
	for _, t := range ComponentTypes() {
		if t.Fields != nil {
			all = all.With(t.Name, source.NewObject())
		}
	}
	every := (&component.Reader{Types: ComponentTypes()}).Components(all, nil)
	project.Legacy.Set = func(p *project.Parts) component.Set {
		c := p.Collider
		s := component.Replace(every, p.Transform)
		s = component.Replace(s, Velocity(p.Velocity))
		s = component.Replace(s, Collider{Size: c.Size, Offset: c.Offset, Radius: c.Radius, Layers: c.Layers, Mask: c.Mask, Solid: c.Solid, Trigger: c.Trigger, OneWay: c.OneWay, Enabled: c.Enabled})
		s = component.Replace(s, Body{GravityScale: p.Body.GravityScale})
		s = component.Replace(s, Sprite(p.Sprite))
		s = component.Replace(s, Text(p.Text))
		s = component.Replace(s, Camera{p.Camera.Follow, p.Camera.Offset, p.Camera.Slack, p.Camera.Smoothing, p.Camera.Zoom, false})
		s = component.Replace(s, Health{Max: p.Health.Max, InvulnerableSeconds: p.Health.InvulnerableSeconds})
		s = component.Replace(s, Hitbox(p.Hitbox))
		s = component.Replace(s, Tilemap(p.Tilemap))
		s = component.Replace(s, Script{p.Script})
		s = component.Replace(s, BehaviorGraph{Behavior: p.Behavior})
		return component.Replace(s, Pause(p.Pause))
	}
}

func partsOf(s component.Set) project.Parts {
	p := project.Defaults()
	p.Transform, p.Velocity = component.Get[Transform](s), geom.Vec2(component.Get[Velocity](s))
	p.Script, p.Behavior = component.Get[Script](s).Path, component.Get[BehaviorGraph](s).Behavior
	for t := range s.Types() {
		p.Has |= project.BitOf(t.Name)
		switch t.Name {
		case "collider":
			c := component.Get[Collider](s)
			p.Collider = project.Collider{Size: c.Size, Offset: c.Offset, Radius: c.Radius, Layers: c.Layers, Mask: c.Mask, Solid: c.Solid, Trigger: c.Trigger, OneWay: c.OneWay, Enabled: c.Enabled}
		case "body":
			b := component.Get[Body](s)
			p.Body = project.Body{GravityScale: b.GravityScale, Airborne: b.FramesInAir, Touching: uint8(b.Touching), Crushed: b.Crushed}
		case "sprite":
			p.Sprite = project.Sprite(component.Get[Sprite](s))
		case "text":
			p.Text = project.Text(component.Get[Text](s))
		case "camera":
			c := component.Get[Camera](s)
			p.Camera = project.Camera{Follow: c.Follow, Offset: c.Offset, Slack: c.Slack, Smoothing: c.Smoothing, Zoom: c.Zoom}
		case "health":
			h := component.Get[Health](s)
			p.Health = project.Health{Max: h.Max, InvulnerableSeconds: h.InvulnerableSeconds, Lost: h.Lost, Invulnerable: h.InvulnerableFrames}
		case "hitbox":
			p.Hitbox = project.Hitbox(component.Get[Hitbox](s))
		case "tilemap":
			p.Tilemap = project.Tilemap(component.Get[Tilemap](s))
		case "pause":
			p.Pause = project.Pause(component.Get[Pause](s))
		}
	}
	return p
}

func (w *World) Parts(e interp.Entity) project.Parts { return partsOf(w.Components(e)) }

func legacyRows[Old, T any](t *table[T]) iter.Seq2[interp.Entity, *Old] {
	return func(yield func(interp.Entity, *Old) bool) {
		for e, row := range t.all() {
			if !yield(e, (*Old)(unsafe.Pointer(row))) {
				return
			}
		}
	}
}

func (w *World) Sprites() iter.Seq2[interp.Entity, *project.Sprite] {
	return legacyRows[project.Sprite](&w.sprites)
}
func (w *World) Texts() iter.Seq2[interp.Entity, *project.Text] {
	return legacyRows[project.Text](&w.texts)
}
func (w *World) Tilemaps() iter.Seq2[interp.Entity, *project.Tilemap] {
	return legacyRows[project.Tilemap](&w.tilemaps)
}
func (w *World) SpriteFrame(e interp.Entity, s *project.Sprite) int {
	return (*Sprite)(s).CurrentFrame(w, e)
}
func (w *World) SpriteSize(s *project.Sprite) geom.Vec2 { return (*Sprite)(s).Size(w.content) }
func (w *World) SpritePlace(e interp.Entity, s *project.Sprite, camera geom.Rect) (center, half geom.Vec2) {
	return (*Sprite)(s).Placement(w, e, camera)
}
func (w *World) TextPlace(e interp.Entity, t *project.Text, camera geom.Rect) (geom.Vec2, float64) {
	return (*Text)(t).Placement(w, e, camera)
}
func (w *World) Words(e interp.Entity, t *project.Text) string { return (*Text)(t).DisplayText(w, e) }

//go:fix inline
func (w *World) Extent(e interp.Entity) geom.Rect { return w.Bounds(e) }

//go:fix inline
func (w *World) Shaken() geom.Vec2 { return w.ShakeOffset() }

//go:fix inline
func (w *World) Playing() Sound { return w.Music() }

//go:fix inline
func (w *World) Settings() project.SceneSettings { return w.SceneSettings() }

//go:fix inline
func (w *World) Count(tag string) int { return len(w.Tagged(tag)) }

func (w *World) Custom(e interp.Entity) (all []project.CustomField) {
	for _, f := range w.CustomFields(e) {
		all = append(all, project.CustomField(f))
	}
	return all
}
