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
	"pinwheel/internal/theme"
)

// A drag is the move of an entity, from the press to the release.
type drag struct {
	entity     interp.Entity
	name, path string
	before     []byte    // the scene, for Escape
	from       geom.Vec2 // the entity's position
	start      geom.Vec2 // the pointer's, in the world
	foot       float64   // see footOffset
	moved      bool      // an undo step is open
	refused    error     // why the entity cannot be moved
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
	switch d := p.drag; {
	case d == nil:
		p.camera.pan(res.Delta)
	case res.Dragging && d.moved && p.u.Shortcut("Escape"):
		p.Files.Edit("Move "+d.name, false, project.Change{Path: d.path, Data: d.before})
		p.drag = &drag{}
	case res.Dragging && d.entity != 0:
		p.updateDrag(d, res.DragStarted)
	}
	p.view.Dragging = p.drag != nil && res.Held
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
	w := p.world()
	d := &drag{entity: t.entity, name: w.Name(t.entity), path: p.scenePath(), from: w.Locate(t.entity), start: p.pointer()}
	if p.onGhost() {
		_, d.from, _ = p.startPosition()
	}
	d.before, d.refused, d.foot = p.Files.Bytes(d.path), p.checkEditable(t.entity), footOffset(w.Spec(t.entity))
	return d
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
	by := p.pointer().Sub(d.start)
	if fixedToScreen(p.world().Components(d.entity)) {
		by = by.Scale(p.Session.Content().Settings.View.X / p.world().View().W())
	}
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
	if !d.moved || to != scenefile.LatestSpec(p.Session, d.entity).Transform.Position {
		d.refused = scenefile.Edit(p.Files, d.path, "Move "+d.name, true, func(f *scenefile.File) error { return f.Move(d.name, to) })
		d.moved = d.moved || d.refused == nil
	}
}

// endDrag ends a drag, and its undo step.
func (p *Panel) endDrag() {
	if d := p.drag; d != nil && d.moved {
		p.endUndoStep("Move "+d.name, d.path)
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
func (p *Panel) editSelected(verb string, edit func(f *scenefile.File, name string, at geom.Vec2) error) {
	if e := p.Session.Selected(); e != 0 && p.succeeded(p.checkEditable(e)) {
		name, at := p.world().Name(e), scenefile.LatestSpec(p.Session, e).Transform.Position
		p.succeeded(scenefile.Edit(p.Files, p.scenePath(), verb+" "+name, false, func(f *scenefile.File) error { return edit(f, name, at) }))
	}
}

func (p *Panel) nudge(by geom.Vec2) {
	p.editSelected("Move", func(f *scenefile.File, name string, at geom.Vec2) error { return f.Move(name, at.Add(by)) })
}

func (p *Panel) delete() {
	p.editSelected("Delete", func(f *scenefile.File, name string, _ geom.Vec2) error { return f.Delete(name) })
}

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
	if !p.world().Placed(e) {
		at = p.snap(p.world().Locate(e), 0)
	}
	at.X += math.Ceil(min(64, p.world().Bounds(e).W())/p.grid) * p.grid
	p.addEntity("Duplicate "+name, func(f *scenefile.File) (string, error) {
		if !elsewhere {
			return f.Duplicate(content, name, at)
		}
		copied, err := f.Add(content, name, spec.Prefab, at)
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

// place adds an entity from a prefab, or an empty one if prefab is "".
func (p *Panel) place(prefab string, at geom.Vec2) {
	p.addEntity("Add an entity", func(f *scenefile.File) (string, error) {
		return f.Add(p.Session.Content(), "", prefab, p.dropPosition(prefab, at))
	})
}

// dropPosition is the position for a prefab that is dropped at a point of the world.
func (p *Panel) dropPosition(prefab string, at geom.Vec2) geom.Vec2 {
	spec, game := p.Session.Content().Prefab(heap.HandleOf(prefab)), p.world().View()
	if spec == nil {
		return p.snap(at, 0)
	}
	if fixedToScreen(spec.Components) {
		at = at.Sub(game.Min).Scale(p.Session.Content().Settings.View.X / game.W())
	}
	return p.snap(at, footOffset(spec))
}

// acceptPrefab adds a prefab that is dropped on the panel, and shows where it would land.
func (p *Panel) acceptPrefab() {
	payload, over, dropped := p.u.DropTarget(p.view.Screen, PrefabPayload)
	if dropped {
		p.place(payload.Value, p.pointer())
	} else if spec := p.Session.Content().Prefab(heap.HandleOf(payload.Value)); over && spec != nil {
		at := p.pointer()
		if !fixedToScreen(spec.Components) {
			at = p.dropPosition(payload.Value, at)
		}
		p.drawGhost(spec, at)
	}
	p.view.Dragging = p.view.Dragging || over
}
