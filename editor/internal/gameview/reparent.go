package gameview

import (
	"pinwheel/editor/internal/scenefile"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// AddChild gives an entity a child in the next Draw.
func (p *Panel) AddChild(parent interp.Entity, from scenefile.Starter) {
	p.later(func() {
		if p.world().Alive(parent) && p.succeeded(p.checkEditable(parent)) {
			p.addChild(parent, from)
		}
	})
}

func (p *Panel) addChild(parent interp.Entity, from scenefile.Starter) {
	name := p.world().Name(parent)
	p.addEntity("Add a child to "+name, func(f *scenefile.File) (string, error) { return f.AddChild(p.Session.Content(), name, from) })
}

// Reparent moves an entity in the scene's tree in the next Draw, and keeps its
// place in the world. It goes under a parent and before a sibling. Either may be 0.
func (p *Panel) Reparent(e, parent, before interp.Entity) {
	p.later(func() {
		w := p.world()
		if !w.Alive(e) {
			return
		}
		name, sibling, label := w.Name(e), "", "Move "+w.Name(e)
		if w.Alive(before) {
			sibling = w.Text(w.Spec(before).ShortName)
		}
		center, onScreen := w.Bounds(e).Center(), p.onScreen(e)
		involvesBox := w.Parent(e) != parent && (w.Widget(e) != nil || parent != 0 && w.Widget(parent) != nil)
		err := scenefile.Edit(p.Files, p.path(), label, involvesBox, func(f *scenefile.File) (err error) {
			name, err = f.Reparent(p.Session.Content(), name, w.Name(parent), sibling)
			return err
		})
		if !p.succeeded(err) {
			return
		}
		if involvesBox {
			p.putBack(label, name, center, onScreen)
		}
		p.selectEntities(p.world().Find(heap.HandleOf(name)))
	})
}

// putBack ends the undo step of a move into or out of a box. Only layout tells where a box
// is, so this measures how far the entity has jumped, and undoes that unless a layout places it.
func (p *Panel) putBack(label, name string, center geom.Vec2, wasOnScreen bool) {
	defer p.endUndoStep(label, p.path())
	set := func(keys []string, value *source.Value) {
		p.succeeded(scenefile.Edit(p.Files, p.path(), label, true, func(f *scenefile.File) error { return f.Set(name, keys, value) }))
	}
	e := p.world().Find(heap.HandleOf(name))
	if e == 0 || p.arranged(e) && p.anchorOf(e) == "none" {
		return
	}
	if wasOnScreen && !p.onScreen(e) && isBox(p.world(), e) && p.world().Parent(e) == 0 {
		set([]string{"box", "fixed"}, source.NewBool(true))
	}
	keys, from := p.placeField(e)
	if by := inSpace(p.placeSpace(e), p.toOwnPixels(e, center.Sub(p.world().Bounds(e).Center()))); by != (geom.Vec2{}) {
		set(keys, source.NewVec2(rounded(from.Add(by).Scale(2)).Scale(0.5))) // The center of an odd length is on a half pixel.
	}
}

// applyToPrefab makes what the scene says about the selected entity part of its prefab.
func (p *Panel) applyToPrefab() {
	name := p.world().Name(p.only())
	f, err := scenefile.Load(p.Files, p.path())
	if !p.succeeded(err) {
		return
	}
	if prefab, err := f.ApplyToPrefab(name); p.succeeded(err) {
		p.Files.Edit("Apply "+name+" to its prefab", false, f.Change(), prefab)
	}
}
