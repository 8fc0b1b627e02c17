package gameview

import (
	"errors"
	"math"
	"slices"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// A drag is the move or the resizing of an entity, from the press to the release.
type drag struct {
	entity            interp.Entity
	name, path, label string
	before            []byte        // the scene, for Escape
	keys              []string      // of the field that places the entity
	space             project.Space // that the field is relative to
	from              geom.Vec2     // the field's value
	start             geom.Vec2     // the pointer's position, in the world
	foot              float64       // see footOffset
	resize            *resize       // nil for a move
	written           geom.Vec2     // the last position or size
	moved             bool          // an undo step is open
	refused           error         // why the entity cannot be changed
}

func (p *Panel) runArrangeTool(res ui.Response) {
	if res.Pressed {
		p.endDrag()
		p.drag = p.beginDrag()
	}
	p.pickOnClick(res)
	if res.RightClicked {
		targets := p.targets()
		onSelection := slices.ContainsFunc(targets, func(t target) bool { return t.entity == p.Session.Selected() && t.rank <= targets[0].rank })
		if !onSelection {
			p.selectEntity(targets[0].entity)
		}
		p.menuAt = p.pointer()
		p.u.Open(entityMenu, p.u.Mouse())
	}
	if p.drag == nil {
		p.camera.pan(res.Delta)
	} else if p.drag.resize == nil {
		p.continueDrag(res)
	} else if p.editableBox() != p.drag.entity { // Its handles are gone.
		p.endDrag()
	}
}

// continueDrag takes the response of the widget on which the drag began.
func (p *Panel) continueDrag(res ui.Response) {
	switch d := p.drag; {
	case d == nil:
	case res.Dragging && d.moved && p.u.Shortcut("Escape"):
		p.Files.Edit(d.label, false, project.Change{Path: d.path, Data: d.before})
		p.drag = nil
		if d.resize == nil {
			p.drag = &drag{} // With none, the rest of the gesture would pan.
		}
	case res.Dragging && d.entity != 0:
		p.updateDrag(d, res.DragStarted)
	}
	p.view.Dragging = res.Held
	if !res.Held {
		p.endDrag()
	}
}

// beginDrag returns the drag that a press starts, or nil. Maps and backdrops must be selected first, so that a drag on them pans.
func (p *Panel) beginDrag() *drag {
	targets := p.targets()
	t := targets[0]
	// The selected entity wins over any other, except that a selected map or backdrop loses to what is in front of it.
	i := slices.IndexFunc(targets, func(t target) bool { return t.entity == p.Session.Selected() })
	if i >= 0 && targets[i].entity != 0 && (targets[i].rank <= rankInvisible || t.rank > rankInvisible) {
		t = targets[i]
	} else if t.rank > rankInvisible {
		return nil
	}
	d := p.newDrag(t.entity, "Move")
	if p.onGhost() {
		_, d.from = p.placeField(t.entity)
	}
	return d
}

func (p *Panel) newDrag(e interp.Entity, verb string) *drag {
	w := p.world()
	d := &drag{entity: e, name: w.Name(e), path: p.scenePath(), label: verb + " " + w.Name(e), space: p.placeSpace(e), start: p.pointer()}
	d.before, d.refused, d.foot = p.Files.Bytes(d.path), p.checkEditable(e), footOffset(w.Spec(e))
	d.keys, d.from = p.placeField(e)
	if !p.arranged(e) {
		d.from = d.space.FromWorld(w.Transform(e), w.Spec(e).Transform).Position
	}
	return d
}

// placeSpace returns the space of the field that places an entity. It moves with the parent, unless play has parted the two.
func (p *Panel) placeSpace(e interp.Entity) project.Space {
	w, spec := p.world(), scenefile.LatestSpec(p.Session, e)
	if p.arranged(e) && w.Widget(e).Root == e { // It is anchored to the view.
		return project.WorldSpace()
	}
	if parent := w.Parent(e); parent != 0 && spec.Parent != nil && w.Spec(parent).Name == spec.Parent.Name {
		return w.ParentSpace(e)
	}
	return spec.ParentSpace()
}

// inSpace converts a distance in the world to one in a space.
func inSpace(space project.Space, by geom.Vec2) geom.Vec2 {
	space.Position = geom.Vec2{}
	return space.FromWorld(project.Transform{Position: by}, project.Transform{}).Position
}

func (p *Panel) updateDrag(d *drag, first bool) {
	if !p.world().Alive(d.entity) {
		return
	}
	if first {
		p.selectEntity(d.entity)
	}
	if d.refused != nil {
		p.u.SetCursor(draw.CursorForbidden)
		p.u.Hint(ui.Sentence(d.refused), theme.Warning)
		return
	}
	by := p.toOwnPixels(d.entity, p.pointer().Sub(d.start))
	if d.resize != nil {
		p.updateResize(d, by)
	} else {
		p.updateMove(d, inSpace(d.space, by))
	}
}

func (p *Panel) updateMove(d *drag, by geom.Vec2) {
	to := p.snap(d.from.Add(by), d.foot)
	if p.u.Input().Mods&rawinput.Shift != 0 {
		if math.Abs(by.X) > math.Abs(by.Y) {
			to.Y = math.Round(d.from.Y)
		} else {
			to.X = math.Round(d.from.X)
		}
	}
	p.u.SetCursor(draw.CursorMove)
	p.u.Hint(ui.FormatNumber(to.X)+", "+ui.FormatNumber(to.Y), theme.Selected)
	p.editDragged(d, to, func(f *scenefile.File) error { return f.Set(d.name, d.keys, source.NewVec2(to)) })
}

// editDragged adds an edit to the drag's undo step, unless the value that it writes has not changed.
func (p *Panel) editDragged(d *drag, value geom.Vec2, edit func(*scenefile.File) error) {
	if !d.moved || value != d.written {
		d.refused = scenefile.Edit(p.Files, d.path, d.label, true, edit)
		d.moved, d.written = d.moved || d.refused == nil, value
	}
}

// endDrag ends a drag, and its undo step.
func (p *Panel) endDrag() {
	if d := p.drag; d != nil && d.moved {
		p.endUndoStep(d.label, d.path)
	}
	p.drag = nil
}

// endUndoStep closes an ongoing step with an edit that changes nothing.
func (p *Panel) endUndoStep(label, path string) {
	data := p.Files.Bytes(path)
	p.Files.Edit(label, false, project.Change{Path: path, Data: data, Removed: data == nil})
}

// fixedToScreen reports whether an entity is drawn in screen space, and so ignores the camera.
func fixedToScreen(components component.Set) bool {
	if box := component.Get[world.Box](components); component.Has[world.Box](components) {
		return box.Fixed || box.Anchor != heap.HandleOf("none")
	}
	if component.Has[world.Sprite](components) {
		return component.Get[world.Sprite](components).Fixed
	}
	return component.Get[world.Text](components).Fixed
}

// footOffset is how far a body's collider reaches below its position. It is 0 for any other entity.
func footOffset(spec *project.Spec) float64 {
	switch c := component.Get[world.Collider](spec.Components); {
	case !component.Has[world.Body](spec.Components) || !component.Has[world.Collider](spec.Components):
		return 0
	case c.Radius > 0:
		return c.Offset.Y + c.Radius
	default:
		return c.Offset.Y + c.Size.Y/2
	}
}

// snap puts a position on the grid, or its foot if that is nearer, so that things can stand on tiles. Alt snaps to pixels.
func (p *Panel) snap(pt geom.Vec2, foot float64) geom.Vec2 {
	grid := p.grid
	if p.u.Input().Mods&rawinput.Alt != 0 || grid == 1 {
		grid, foot = 1, 0
	}
	round := func(x float64) float64 { return math.Round(x/grid)*grid + 0 } // Adding zero clears the sign of -0.
	y := round(pt.Y)
	if standing := round(pt.Y+foot) - foot; math.Abs(standing-pt.Y) < math.Abs(y-pt.Y) {
		y = standing
	}
	return geom.V(round(pt.X), y)
}

// checkEditable returns the reason why an entity cannot be changed in the scene file, or nil.
func (p *Panel) checkEditable(e interp.Entity) error {
	if why := scenefile.WhyNotInScene(scenefile.LatestSpec(p.Session, e)); why != "" {
		return errors.New(why)
	}
	return nil
}

// editSelected edits the selected entity's entry in the scene.
func (p *Panel) editSelected(verb string, edit func(f *scenefile.File, name string) error) {
	if e := p.Session.Selected(); e != 0 && p.succeeded(p.checkEditable(e)) {
		name := p.world().Name(e)
		p.succeeded(scenefile.Edit(p.Files, p.scenePath(), verb+" "+name, false, func(f *scenefile.File) error { return edit(f, name) }))
	}
}

func (p *Panel) nudge(by geom.Vec2) {
	p.editSelected("Move", func(f *scenefile.File, name string) error {
		e := p.Session.Selected()
		keys, from := p.placeField(e)
		step := inSpace(p.placeSpace(e), by).Unit().Scale(by.Len())
		return f.Set(name, keys, source.NewVec2(from.Add(rounded(step))))
	})
}

func (p *Panel) delete() { p.editSelected("Delete", (*scenefile.File).Delete) }

// addEntity makes an edit that adds an entity to the scene, and selects the new entity.
func (p *Panel) addEntity(label string, edit func(f *scenefile.File) (string, error)) {
	var name string
	err := scenefile.Edit(p.Files, p.scenePath(), label, false, func(f *scenefile.File) (err error) {
		name, err = edit(f)
		return err
	})
	if p.succeeded(err) {
		p.selectEntity(p.world().Find(heap.HandleOf(name)))
		p.Reveal()
	}
}

// duplicate copies the selected entity. One that the scene file does not list is copied as its prefab, with its vars.
func (p *Panel) duplicate() {
	e, content := p.Session.Selected(), p.Session.Content()
	if e == 0 {
		return
	}
	name, spec, elsewhere := p.world().Name(e), scenefile.LatestSpec(p.Session, e), p.checkEditable(e) != nil
	at := spec.Transform.Position
	if elsewhere && spec.Parent != nil {
		p.succeeded(p.checkEditable(e))
		return
	}
	if !p.world().Placed(e) {
		at = p.snap(p.world().Locate(e), 0)
	}
	step := geom.V(math.Ceil(min(64, p.world().Bounds(e).W())/p.grid)*p.grid, 0)
	p.addEntity("Duplicate "+name, func(f *scenefile.File) (string, error) {
		if !elsewhere {
			return p.duplicateEntry(f, e, step)
		}
		copied, err := f.Add(content, name, spec.Prefab, at.Add(step))
		if prefab := content.Prefab(heap.HandleOf(spec.Prefab)); prefab != nil {
			for _, v := range spec.Vars.Members() {
				if err == nil && !v.Value.Equal(prefab.Vars.Get(v.Key)) {
					err = f.Set(copied, scenefile.VarKeys(v.Key), v.Value)
				}
			}
		}
		return copied, err
	})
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
	return copied, f.Set(copied, keys, source.NewVec2(from.Add(step)))
}

// place adds an entity at a point of the world.
func (p *Panel) place(from scenefile.Starter, at geom.Vec2) {
	if from.Components != nil {
		at = p.toScreenPixels(at)
	}
	p.addEntity("Add an entity", func(f *scenefile.File) (string, error) {
		return f.Place(p.Session.Content(), from, p.dropPosition(from.Prefab, at))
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
