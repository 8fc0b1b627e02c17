package gameview

import (
	"math"
	"strconv"

	"pinwheel/editor/internal/sheet"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// maxMarks is how many outlines or badges of one kind are drawn. More would hide the game, and slow it.
const maxMarks = 1500

func (p *Panel) drawOverlays(res ui.Response) {
	w := p.world()
	if root := p.root(); root != 0 {
		p.drawOrigin(root)
	} else if p.camera.free {
		p.drawViewEdge()
		p.drawDashed(p.view.RectToScreen(w.SceneSettings().Bounds), theme.Running.Alpha(0.7))
	}
	if p.overlays.solids {
		p.drawSolids()
	}
	if p.overlays.colliders || p.overlays.hitboxes || p.tool == arrangeTool {
		p.drawShapes()
	}
	if p.tool == arrangeTool && res.Hovered && !res.Held && len(w.Entities()) <= maxMarks*4 {
		if t := p.targets()[0]; t.rank <= rankInvisible && !p.Selection.Contains(t.entity) {
			p.u.Stroke(p.screenBounds(t.entity).Grow(2), 3, 1, draw.White.Alpha(0.6))
			p.u.Tooltip(p.pictureID(), w.Name(t.entity))
		}
	}
	p.drawBadges()
	switch selected := p.Selection.Entities(); {
	case p.tool > arrangeTool:
	case len(selected) > 1:
		p.drawGroup(selected)
	case len(selected) == 1 && selected[0] != p.root():
		p.drawSelection(selected[0])
	}
	p.drawMarquee()
	if e := p.editableBox(); e != 0 && p.screenBounds(e).Overlaps(p.view.Screen) {
		p.drawAnchors(e)
		begin := func(side geom.Vec2) *drag { return p.beginResize(e, side) }
		p.runHandles(handles{id: p.id.With("handle"), box: p.screenBounds(e).Grow(3), color: draw.White, begin: begin})
	}
}

// drawViewEdge outlines what the game's camera shows, in light over dark so that it is seen in any scene.
func (p *Panel) drawViewEdge() {
	edge := p.view.RectToScreen(p.world().View())
	p.u.Stroke(p.clipToScreen(edge.Grow(1.5)), 0, 3, theme.Shadow)
	p.drawDashed(edge, draw.White.Alpha(0.8))
}

// clipToScreen cuts a rectangle down to about the picture, so that a huge one costs no more to outline.
func (p *Panel) clipToScreen(r ui.Rect) ui.Rect { return r.Intersect(p.view.Screen.Grow(16)) }

func (p *Panel) drawDashed(r ui.Rect, color draw.Color) {
	r = p.clipToScreen(r)
	if !r.Empty() {
		p.u.Line(draw.Pen{Width: 1, Color: color, Dash: 4, Gap: 4}, r.Min, geom.V(r.Max.X, r.Min.Y), r.Max, geom.V(r.Min.X, r.Max.Y), r.Min)
	}
}

func (p *Panel) drawOutline(r ui.Rect, radius float64, color draw.Color) {
	if radius == 0 {
		r = p.clipToScreen(r)
	}
	p.u.Fill(r, radius, color.Alpha(0.18))
	p.u.Stroke(r, radius, 1, color)
}

func (p *Panel) drawSolids() {
	w := p.world()
	for e := range world.All[world.Tilemap](w) {
		m, origin := w.MapOf(e), w.Locate(e)
		if m == nil {
			continue
		}
		solids := m.Solids(p.view.World.Move(origin.Scale(-1)), nil)
		for _, solid := range solids[:min(len(solids), 4*maxMarks)] {
			color := theme.PinFloat
			if solid.OneWay {
				color = theme.PinVec2
			}
			shape := physics.Box(solid.Box.Move(origin))
			shape.Polygon = solid.Polygon
			p.drawShape(shape, color.Alpha(0.8))
		}
	}
}

// drawShapes draws colliders, hitboxes, and markers for invisible entities.
func (p *Panel) drawShapes() {
	w, marks := p.world(), 0
	for _, e := range w.Entities() {
		shape, collides := w.Collider(e)
		reach, hurts := w.Hitbox(e)
		if !p.view.World.Grow(8).Contains(w.Locate(e)) && (!collides || !shape.Bounds().Overlaps(p.view.World)) && !reach.Overlaps(p.view.World) {
			continue
		}
		marks++
		if marks > maxMarks {
			return
		}
		hidden := p.tool == arrangeTool && invisible(w, e) && !w.Hidden(e)
		if collides && (p.overlays.colliders || hidden) {
			p.drawShape(shape, colliderColor(world.Get[world.Collider](w, e)))
			p.drawGroundContact(e, shape)
		}
		if hurts && p.overlays.hitboxes {
			p.drawOutline(p.view.RectToScreen(reach), 0, theme.Failure)
		}
		if hidden && !isBox(w, e) {
			p.drawMarker(e)
		}
	}
}

func colliderColor(c *world.Collider) draw.Color {
	switch {
	case !c.Enabled:
		return theme.TextDim
	case c.Trigger:
		return theme.PinBool
	case c.Solid && c.OneWay:
		return theme.PinVec2
	case c.Solid:
		return theme.PinFloat
	}
	return theme.Success
}

func (p *Panel) drawMarker(e interp.Entity) {
	at := p.view.ToScreen(p.world().Locate(e))
	p.u.Circle(at, 7, theme.Background.Alpha(0.8))
	if world.Get[world.Camera](p.world(), e) != nil {
		p.u.Icon(geom.Around(at, geom.V(6, 6)), draw.IconEye, theme.Text)
	} else {
		p.u.Ring(at, 4, 1.5, theme.Text)
	}
}

// drawBadges marks the entities that have faults or that the debugger has paused.
func (p *Panel) drawBadges() {
	w := p.world()
	rt, marks := w.Behaviors(), 0
	badge := func(e interp.Entity, side float64, icon draw.Icon, color draw.Color) {
		if box := p.screenBounds(e); box.Overlaps(p.view.Screen) {
			at := p.view.Screen.Grow(-9).Clamp(geom.V(box.Center().X+side*(box.W()/2+5), box.Min.Y))
			p.u.Circle(at, 8, theme.Background.Alpha(0.9))
			p.u.Icon(geom.Around(at, geom.V(6, 6)), icon, color)
			marks++
		}
	}
	for _, e := range rt.Faulty(nil) {
		if w.Alive(e) && marks < maxMarks {
			badge(e, 1, draw.IconWarning, theme.Failure)
		}
	}
	for _, e := range w.Entities() {
		if view, ok := w.Debugger().View(e); ok && marks < maxMarks && view.Paused() {
			badge(e, -1, draw.IconPause, theme.Suspended)
		}
	}
}

func (p *Panel) outlineSelected(e interp.Entity) {
	if box := p.screenBounds(e).Grow(3); box.Overlaps(p.view.Screen) {
		p.u.Stroke(p.clipToScreen(box.Grow(1)), 5, 3.5, theme.Shadow.Alpha(0.6))
		p.u.Stroke(p.clipToScreen(box), 4, 1.5, draw.White)
	}
}

func (p *Panel) drawGroup(entities []interp.Entity) {
	for _, e := range entities[:min(len(entities), maxMarks)] {
		p.outlineSelected(e)
	}
	if all := boundsOf(entities, p.screenBounds).Grow(7); all.Overlaps(p.view.Screen) {
		p.drawDashed(all, theme.Accent)
		p.drawLabel(all.Center().X, all.Min.Y-3, p.describe(entities), theme.Text)
	}
}

func (p *Panel) drawSelection(e interp.Entity) {
	w, box := p.world(), p.screenBounds(e).Grow(3)
	if spec, at, shown := p.startPosition(); shown {
		p.drawGhost(spec, at)
	}
	if !box.Overlaps(p.view.Screen) {
		p.drawOffscreenButton(w.Name(e), box.Center())
		return
	}
	p.outlineSelected(e)
	text, color := w.Name(e), theme.Text
	if view, ok := w.Debugger().View(e); ok && p.tool == playTool && view.CurrentState() != "" {
		text, color = view.CurrentState(), theme.Running
	}
	above := p.drawLabel(box.Center().X, box.Min.Y-5, text, color)
	if faults := w.Behaviors().Faults(e).Faults; len(faults) > 0 {
		text := faults[len(faults)-1].Message
		if len(faults) > 1 {
			text += " (and " + strconv.Itoa(len(faults)-1) + " more)"
		}
		p.drawLabel(box.Center().X, above-2, text, theme.Failure)
	}
}

// drawOffscreenButton draws a button at the edge of the picture that leads to the selected entity, which is out of view.
func (p *Panel) drawOffscreenButton(name string, at ui.Vec2) {
	room, icon := p.view.Screen.Grow(-6), draw.IconChevronDown
	switch {
	case at.X < room.Min.X:
		icon = draw.IconChevronLeft
	case at.X > room.Max.X:
		icon = draw.IconChevronRight
	case at.Y < room.Min.Y:
		icon = draw.IconChevronUp
	}
	half := geom.V(min(p.u.ButtonWidth(name)+theme.IconSize-8, room.W()/2)/2, theme.FieldHeight/2)
	center := ui.Inset(room, half.X, half.Y).Clamp(at)
	if p.u.ButtonWith(p.id.With("reveal"), geom.Around(center, half), ui.ButtonOptions{Icon: icon, Label: name, Tip: "Go to it with the free camera"}) {
		p.Reveal()
	}
}

// drawLabel draws a label above the given bottom edge, kept inside the picture. It returns its top edge.
func (p *Panel) drawLabel(x, bottom float64, text string, color draw.Color) float64 {
	const height = 19
	style, room := theme.Small().In(color).Center(), p.view.Screen.Grow(-3)
	width := min(math.Ceil(p.u.Width(text, style))+14, room.W())
	r := geom.XYWH(math.Round(max(room.Min.X, min(x-width/2, room.Max.X-width))), math.Round(max(room.Min.Y, bottom-height)), width, height)
	p.u.Fill(r, theme.Radius, theme.Panel.Alpha(0.92))
	p.u.Label(ui.Inset(r, 5, 0), text, style)
	return r.Min.Y
}

// drawGhost draws a translucent preview of an entity at a position.
func (p *Panel) drawGhost(spec *project.Spec, at geom.Vec2) {
	content, sprite := p.Session.Content(), component.Get[world.Sprite](spec.Components)
	r := p.ghostBox(spec, at)
	if file := content.Asset(sprite.Image); component.Has[world.Sprite](spec.Components) && file != nil && file.Image != nil {
		frame := int(min(sprite.Frame, math.MaxInt32))
		if a := component.Get[world.Animations](spec.Components)[sprite.Animation]; a != nil {
			frame = a.Frames[0]
		}
		from := sheet.GridOf(file.Image.Size, sprite.FrameSize).Rect(frame)
		p.u.Image(r, project.AssetRef(file.Path), from, draw.White.Alpha(0.55))
	}
	p.drawDashed(r.Grow(2), draw.White.Alpha(0.8))
}

func (p *Panel) ghostBox(spec *project.Spec, at geom.Vec2) ui.Rect {
	scale, sprite := spec.Transform.Scale, component.Get[world.Sprite](spec.Components)
	size := sprite.Size(p.world().Content()).Mul(geom.V(math.Abs(scale.X), math.Abs(scale.Y)))
	return p.view.RectToScreen(geom.Around(at.Add(sprite.Offset.Mul(scale)), size.Scale(0.5)))
}
