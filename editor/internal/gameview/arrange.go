package gameview

import (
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

// A placement is the field of a file that places an entity.
type placement struct {
	entity interp.Entity
	name   string
	keys   []string
	space  project.Space // that the field is relative to
	from   geom.Vec2     // the field's value
}

func (p *Panel) placementOf(e interp.Entity) placement {
	keys, from := p.placeField(e)
	return placement{e, p.world().Name(e), keys, p.placeSpace(e), from}
}

// shift moves an entity in a file by a distance in the world. It keeps to half pixels, where the center of an odd length is.
func (p *Panel) shift(f *scenefile.File, what placement, by geom.Vec2) error {
	by = rounded(inSpace(what.space, p.toOwnPixels(what.entity, by)).Scale(2)).Scale(0.5)
	return f.SetPoint(what.name, what.keys, what.from.Add(by))
}

// A drag is the move or the resizing of an entity or its shape, from the press to the release.
type drag struct {
	placement
	others      []placement // the rest of the selection, which moves with it
	path, label string
	before      []byte             // the file, for Escape
	start       geom.Vec2          // the pointer's position, in the world
	update      func(by geom.Vec2) // is given how far the pointer has moved. It is nil once the drag is canceled
	handle      ui.ID              // on which it began, or "" for a move
	written     geom.Vec2          // the last position or size
	moved       bool               // an undo step is open
	refused     error              // why the entity cannot be changed
}

func (p *Panel) runArrangeTool(res ui.Response) {
	if res.Pressed {
		p.endDrag()
		p.beginGesture()
	}
	p.pickOnClick(res)
	if res.RightClicked {
		targets := p.targets()
		onSelection := slices.ContainsFunc(targets, func(t target) bool { return t.rank <= targets[0].rank && p.Selection.Contains(t.entity) })
		if !onSelection {
			p.selectEntities(targets[0].entity)
		}
		p.menuAt = p.pointer()
		p.u.Open(p.id.With(entityMenu), p.u.Mouse())
	}
	switch left := p.u.Input().Buttons[rawinput.MouseLeft]; {
	case p.marquee != nil:
		p.continueMarquee(res)
	case p.drag == nil:
		p.camera.pan(res.Delta)
	case p.drag.handle == "":
		p.continueDrag(res)
	case !left.Down && !left.Released: // Its handle has gone.
		p.endDrag()
	}
}

// continueDrag takes the response of the widget on which the drag began.
func (p *Panel) continueDrag(res ui.Response) {
	switch d := p.drag; {
	case d == nil:
	case res.Dragging && d.moved && p.u.Shortcut("Escape"):
		p.Files.Edit(d.label, false, project.Change{Path: d.path, Data: d.before})
		d.update, d.moved = nil, false
	case res.Dragging && d.update != nil:
		p.updateDrag(d, res.DragStarted)
	}
	p.view.Dragging = res.Held
	if !res.Held {
		p.endDrag()
	}
}

// beginGesture starts a move or a marquee, or with Space held neither, so that the drag pans.
func (p *Panel) beginGesture() {
	p.marquee = nil
	if p.u.KeyDown("Space") {
		return
	}
	if e := p.grabbed(); e != 0 {
		p.drag = p.beginMove(e)
	} else {
		p.marquee = &marquee{start: p.pointer()}
	}
}

// grabbed returns the entity that a drag from the pointer would move, or 0. Maps and backdrops must be selected first.
func (p *Panel) grabbed() interp.Entity {
	targets, selected := slices.DeleteFunc(p.targets(), func(t target) bool { return p.isOrigin(t.entity) }), p.Selection.Entities()
	front := targets[0]
	// A selected entity wins over any other, except that a selected map or backdrop loses to what is in front of it.
	i := slices.IndexFunc(targets, func(t target) bool { return slices.Contains(selected, t.entity) })
	switch {
	case i >= 0 && (targets[i].rank <= rankInvisible || front.rank > rankInvisible):
		return targets[i].entity
	case front.rank > rankInvisible:
		return 0
	}
	return front.entity
}

func (p *Panel) beginMove(e interp.Entity) *drag {
	var group []interp.Entity
	if p.Selection.Contains(e) {
		group = p.movable()
	}
	// The entity that follows the pointer is the one that was grabbed, or its selected ancestor.
	leader := slices.IndexFunc(group, func(other interp.Entity) bool { return other == e || p.world().IsAncestor(other, e) })
	if leader >= 0 {
		e = group[leader]
	}
	d := p.newDrag(e, "Move")
	if leader >= 0 && len(group) > 1 {
		d.label = "Move " + p.describe(group)
		for _, other := range slices.Delete(group, leader, leader+1) {
			d.others = append(d.others, p.placementOf(other))
		}
	}
	if p.onGhost() || len(d.others) > 0 { // A group keeps the shape that the file gives it, wherever play has taken its members.
		d.placement = p.placementOf(e)
	}
	d.update = func(by geom.Vec2) { p.updateMove(d, by) }
	return d
}

func (p *Panel) newDrag(e interp.Entity, verb string) *drag {
	w := p.world()
	d := &drag{placement: p.placementOf(e), path: p.path(), label: verb + " " + w.Name(e), start: p.pointer()}
	d.before, d.refused = p.Files.Bytes(d.path), p.checkEditable(e)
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
	if first && !p.Selection.Contains(d.entity) {
		p.selectEntities(d.entity)
	}
	if d.refused != nil {
		p.u.SetCursor(draw.CursorForbidden)
		p.u.Hint(ui.Sentence(d.refused), theme.Warning)
		return
	}
	d.update(p.pointer().Sub(d.start))
}

func (p *Panel) updateMove(d *drag, by geom.Vec2) {
	by = inSpace(d.space, p.toOwnPixels(d.entity, by))
	to := p.snap(d.from.Add(by), footOffset(p.world().Spec(d.entity)))
	if p.u.Input().Mods&rawinput.Shift != 0 {
		if math.Abs(by.X) > math.Abs(by.Y) {
			to.Y = math.Round(d.from.Y)
		} else {
			to.X = math.Round(d.from.X)
		}
	}
	p.u.SetCursor(draw.CursorMove)
	p.u.Hint(ui.FormatNumber(to.X)+", "+ui.FormatNumber(to.Y), theme.Selected)
	inWorld := func(at geom.Vec2) geom.Vec2 { return d.space.ToWorld(project.Transform{Position: at}).Position }
	moved := inWorld(to).Sub(inWorld(d.from)).Scale(1 / p.toOwnPixels(d.entity, geom.V(1, 0)).X)
	p.editDragged(d, to, func(f *scenefile.File) error {
		for _, other := range d.others {
			if !p.world().Alive(other.entity) {
				continue
			}
			if err := p.shift(f, other, moved); err != nil {
				return err
			}
		}
		return f.SetPoint(d.name, d.keys, to)
	})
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
