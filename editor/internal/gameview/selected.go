package gameview

import (
	"errors"
	"math"
	"slices"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/selection"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/plural"
	"pinwheel/internal/theme"
)

// This file has the edits that apply to all the selected entities, each as one undo step.

// checkEditable returns the reason why an entity cannot be changed in the scene file, or nil.
func (p *Panel) checkEditable(e interp.Entity) error {
	if why := scenefile.WhyNotInScene(scenefile.LatestSpec(p.Session, e)); why != "" {
		return errors.New(why)
	}
	return nil
}

// only returns the selected entity if there is exactly one, and else 0.
func (p *Panel) only() interp.Entity {
	if selected := p.Selection.Entities(); len(selected) == 1 {
		return selected[0]
	}
	return 0
}

// outermost lists the selected entities that the others are inside of. It leaves out a prefab's own entity.
func (p *Panel) outermost() []interp.Entity {
	return selection.Outermost(p.world(), slices.DeleteFunc(p.Selection.Entities(), func(e interp.Entity) bool { return e == p.root() }))
}

// movable is outermost without the entities that the file has no entry for.
func (p *Panel) movable() []interp.Entity {
	return slices.DeleteFunc(p.outermost(), func(e interp.Entity) bool { return p.checkEditable(e) != nil })
}

// describe names one entity, or counts several.
func (p *Panel) describe(entities []interp.Entity) string {
	if len(entities) == 1 {
		return p.world().Name(entities[0])
	}
	return plural.Count(len(entities), "entity")
}

// editEach edits the entries of the selected entities. It says so if some have none.
func (p *Panel) editEach(verb string, edit func(f *scenefile.File, e interp.Entity) error) {
	selected, entities := p.outermost(), p.movable()
	switch left := len(selected) - len(entities); {
	case len(selected) == 0:
		return
	case len(entities) == 0:
		p.succeeded(p.checkEditable(selected[0]))
		return
	case left > 0:
		p.u.Toast("Left out: "+plural.Count(left, "entity")+" that a spawner or a map made.", theme.Warning)
	}
	p.succeeded(scenefile.Edit(p.Files, p.path(), verb+" "+p.describe(entities), false, func(f *scenefile.File) error {
		for _, e := range entities {
			if err := edit(f, e); err != nil {
				return err
			}
		}
		return nil
	}))
}

// editEntity edits one entity's entry.
func (p *Panel) editEntity(e interp.Entity, verb string, edit func(f *scenefile.File, name string) error) {
	if p.world().Alive(e) && p.succeeded(p.checkEditable(e)) {
		name := p.world().Name(e)
		p.succeeded(scenefile.Edit(p.Files, p.path(), verb+" "+name, false, func(f *scenefile.File) error { return edit(f, name) }))
	}
}

func (p *Panel) nudge(by geom.Vec2) {
	p.editEach("Move", func(f *scenefile.File, e interp.Entity) error {
		at := p.placementOf(e)
		step := inSpace(at.space, by).Unit().Scale(by.Len())
		return f.SetPoint(at.name, at.keys, at.from.Add(rounded(step)))
	})
}

func (p *Panel) delete() {
	p.editEach("Delete", func(f *scenefile.File, e interp.Entity) error { return f.Delete(p.world().Name(e)) })
}

// startBounds is what an entity covers where the file puts it.
func (p *Panel) startBounds(e interp.Entity) geom.Rect {
	w := p.world()
	if p.arranged(e) || p.onScreen(e) || !w.Placed(e) {
		return w.Bounds(e)
	}
	return w.Bounds(e).Move(scenefile.LatestSpec(p.Session, e).Start().Position.Sub(w.Locate(e)))
}

func boundsOf(entities []interp.Entity, bounds func(interp.Entity) geom.Rect) geom.Rect {
	all := bounds(entities[0])
	for _, e := range entities[1:] {
		all = all.Union(bounds(e))
	}
	return all
}

// duplicate puts copies of the selected entities beside them, and selects those.
func (p *Panel) duplicate() {
	entities := p.outermost()
	if len(entities) == 0 {
		return
	}
	width := boundsOf(entities, p.startBounds).W()
	if len(entities) == 1 || width > p.view.World.W()/2 {
		width = min(64, p.world().Bounds(entities[0]).W())
	}
	step := geom.V(math.Ceil(width/p.grid)*p.grid, 0)
	p.addEntities("Duplicate "+p.describe(entities), func(f *scenefile.File) (names []string, err error) {
		for _, e := range entities {
			duplicate := p.duplicateEntry
			if p.checkEditable(e) != nil {
				duplicate = p.duplicateAsPrefab
			}
			name, err := duplicate(f, e, step)
			if err != nil {
				return nil, err
			}
			names = append(names, name)
		}
		return names, nil
	})
}

// duplicateAsPrefab copies an entity that the scene file does not list, as its prefab with its vars.
func (p *Panel) duplicateAsPrefab(f *scenefile.File, e interp.Entity, step geom.Vec2) (string, error) {
	w, content, spec := p.world(), p.Session.Content(), scenefile.LatestSpec(p.Session, e)
	if spec.Parent != nil {
		return "", p.checkEditable(e)
	}
	at := spec.Transform.Position
	if !w.Placed(e) {
		at = p.snap(w.Locate(e), 0)
	}
	copied, err := f.Add(content, w.Name(e), spec.Prefab, at.Add(step))
	if prefab := content.Prefab(heap.HandleOf(spec.Prefab)); prefab != nil {
		for _, v := range spec.Vars.Members() {
			if err == nil && !v.Value.Equal(prefab.Vars.Get(v.Key)) {
				err = f.Set(copied, scenefile.VarKeys(v.Key), v.Value)
			}
		}
	}
	return copied, err
}

// duplicateEntry copies an entity of the scene file, and moves the copy by a step unless a layout places it.
func (p *Panel) duplicateEntry(f *scenefile.File, e interp.Entity, step geom.Vec2) (string, error) {
	copied, err := f.Duplicate(p.Session.Content(), p.world().Name(e))
	if err != nil || p.arranged(e) && p.anchorOf(e) == "none" {
		return copied, err
	}
	if point, _ := world.AnchorPoint(p.anchorOf(e)); point.X == 1 { // To the right, it would leave its parent.
		step.X = -step.X
	}
	keys, from := p.placeField(e)
	return copied, f.SetPoint(copied, keys, from.Add(step))
}
