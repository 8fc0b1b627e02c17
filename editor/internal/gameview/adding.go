package gameview

import (
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/sheet"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// addEntities makes an edit that adds entities to the file, and selects them.
func (p *Panel) addEntities(label string, edit func(f *scenefile.File) ([]string, error)) {
	var names []string
	err := scenefile.Edit(p.Files, p.path(), label, false, func(f *scenefile.File) (err error) {
		names, err = edit(f)
		return err
	})
	if p.succeeded(err) {
		p.selectNamed(names)
		p.Reveal()
	}
}

func (p *Panel) addEntity(label string, edit func(f *scenefile.File) (string, error)) {
	p.addEntities(label, func(f *scenefile.File) ([]string, error) {
		name, err := edit(f)
		return []string{name}, err
	})
}

func (p *Panel) selectNamed(names []string) {
	entities := make([]interp.Entity, len(names))
	for i, name := range names {
		entities[i] = p.world().Find(heap.HandleOf(name))
	}
	p.selectEntities(entities...)
}

// Place adds an entity in the middle of the view in the next Draw, and takes up the arrange tool.
func (p *Panel) Place(from scenefile.Starter) {
	p.Arrange()
	p.later(func() { p.place(from, p.view.World.Center()) })
}

// add adds an entity from the palette. A part of the interface joins the menu or the row that the
// selection is in, since a modal menu would keep every click from a button outside it.
func (p *Panel) add(from scenefile.Starter) {
	if parent := p.selectedLayout(); parent != 0 && from.IsItem() {
		p.addChild(parent, from)
		return
	}
	p.place(from, p.menuAt)
}

// selectedLayout is the nearest of the selected entity and its ancestors that has a layout and can be edited, or 0.
func (p *Panel) selectedLayout() interp.Entity {
	w := p.world()
	for e := p.only(); e != 0; e = w.Parent(e) {
		if component.Has[world.Layout](w.Spec(e).Components) && p.checkEditable(e) == nil {
			return e
		}
	}
	return 0
}

// place adds an entity at a point of the world.
func (p *Panel) place(from scenefile.Starter, at geom.Vec2) {
	if from.Interface {
		at = p.toScreenPixels(at)
	}
	at = p.dropPosition(from.Prefab, at)
	if root := p.root(); root != 0 {
		at = p.world().Spec(root).Space().FromWorld(project.Transform{Position: at}, project.Transform{}).Position
	}
	p.addEntity("Add an entity", func(f *scenefile.File) (string, error) {
		return f.Place(p.Session.Content(), from, at)
	})
}

// toScreenPixels converts a point of the world to the point of the game's screen that is over it.
func (p *Panel) toScreenPixels(at geom.Vec2) geom.Vec2 {
	game := p.world().View()
	return at.Sub(game.Min).Scale(p.Session.Content().Settings.View.X / game.W())
}

// dropPosition is the position for a prefab that is dropped at a point of the world.
func (p *Panel) dropPosition(prefab string, at geom.Vec2) geom.Vec2 {
	spec := p.Session.Content().Prefab(heap.HandleOf(prefab))
	if spec == nil {
		return p.snap(at, 0)
	}
	if fixedToScreen(spec.Components) {
		at = p.toScreenPixels(at)
	}
	return p.snap(at, footOffset(spec))
}

// acceptPrefab adds a prefab that is dropped on the panel, and shows where it would land.
func (p *Panel) acceptPrefab() {
	payload, over, dropped := p.u.DropTarget(p.view.Screen, PrefabPayload)
	if dropped {
		p.place(scenefile.FromPrefab(payload.Value), p.pointer())
	} else if spec := p.Session.Content().Prefab(heap.HandleOf(payload.Value)); over && spec != nil {
		at := p.pointer()
		if !fixedToScreen(spec.Components) {
			at = p.dropPosition(payload.Value, at)
		}
		p.drawGhost(spec, at)
	}
	p.view.Dragging = p.view.Dragging || over
}

// acceptFile adds an entity for an image or a map that is dropped on the panel. A map goes at the origin.
// A prefab that has no picture yet takes the image itself.
func (p *Panel) acceptFile() {
	payload, over, dropped := p.u.DropTarget(p.view.Screen, FilePayload)
	content := p.Session.Content()
	switch file := content.File(payload.Value); {
	case !over || file == nil:
	case !dropped:
		p.u.Stroke(p.view.Screen, 0, 2, theme.Accent)
		p.view.Dragging = true
	case project.KindOf(file.Path) == project.Map:
		p.place(scenefile.FromMap(file.Path), geom.Vec2{})
	case p.root() != 0 && p.isBlank(p.root()):
		spec := content.Prefab(heap.HandleOf(project.IDOf(p.prefab)))
		p.editEntity(p.root(), "Set the image of", func(f *scenefile.File, _ string) error { return sheet.For(content, file).Write(f, content, spec) })
		p.selectEntities(p.root())
	default:
		p.place(scenefile.FromFile(file.Path, "sprite", sheet.For(content, file).JSON()), p.pointer())
	}
}

// isBlank reports whether an entity shows nothing, or only the plain box of a sprite with no image.
func (p *Panel) isBlank(e interp.Entity) bool {
	w := p.world()
	if sprite := world.Get[world.Sprite](w, e); sprite != nil {
		return sprite.Image == 0
	}
	return invisible(w, e) && !isBox(w, e) && len(w.Spec(e).Children) == 0
}
