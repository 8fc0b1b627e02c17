package gameview

import (
	"math"
	"strconv"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// mostMarks is how many outlines or badges of one kind are drawn. More would hide the game, and slow it.
const mostMarks = 1500

func (s *Stage) overlay(res ui.Response) {
	w := s.world()
	if s.camera.free {
		s.dashed(s.view.rect(w.View()), draw.White.Alpha(0.45))
		s.dashed(s.view.rect(w.Settings().Bounds), theme.Running.Alpha(0.7))
	}
	if s.shows.solids {
		s.solids()
	}
	if s.shows.colliders || s.shows.hitboxes || s.tool == arrange {
		s.shapes()
	}
	if s.tool == arrange && res.Hovered && !res.Held && len(w.Entities()) <= mostMarks*4 {
		if t := s.targets()[0]; t.rank <= unseen && t.entity != s.Session.Selected() {
			s.u.Stroke(s.box(t.entity).Grow(2), 3, 1, draw.White.Alpha(0.6))
			s.u.Tooltip(viewID, w.Name(t.entity))
		}
	}
	s.badges()
	if e := s.Session.Selected(); e != 0 && s.tool <= arrange {
		s.selection(e)
	}
}

// near cuts a rectangle down to about the screen, so that a huge one costs no more to outline.
func (s *Stage) near(r ui.Rect) ui.Rect { return r.Intersect(s.view.Screen.Grow(16)) }

func (s *Stage) dashed(r ui.Rect, color draw.Color) {
	if r = s.near(r); !r.Empty() {
		s.u.Line(draw.Pen{Width: 1, Color: color, Dash: 4, Gap: 4}, r.Min, geom.V(r.Max.X, r.Min.Y), r.Max, geom.V(r.Min.X, r.Max.Y), r.Min)
	}
}

func (s *Stage) outline(r ui.Rect, radius float64, color draw.Color) {
	if radius == 0 {
		r = s.near(r)
	}
	s.u.Fill(r, radius, color.Alpha(0.18))
	s.u.Stroke(r, radius, 1, color)
}

func (s *Stage) solids() {
	w := s.world()
	for e, t := range w.Tilemaps() {
		m, origin := w.Content().Map(t.Path), w.Locate(e)
		if m == nil {
			continue
		}
		solids := m.Solids(s.view.World.Move(origin.Scale(-1)), nil)
		for _, solid := range solids[:min(len(solids), 4*mostMarks)] {
			color := theme.PinFloat
			if solid.OneWay {
				color = theme.PinVec2
			}
			s.outline(s.view.rect(solid.Box.Move(origin)), 0, color.Alpha(0.8))
		}
	}
}

// shapes draws colliders, hitboxes, and the markers of what cannot be seen.
func (s *Stage) shapes() {
	w, marks := s.world(), 0
	for _, e := range w.Entities() {
		shape, collides := w.Collider(e)
		hitbox, hurts := w.Hitbox(e)
		if !s.view.World.Grow(8).Contains(w.Locate(e)) && (!collides || !shape.Bounds().Overlaps(s.view.World)) && !hitbox.Overlaps(s.view.World) {
			continue
		}
		if marks++; marks > mostMarks {
			return
		}
		parts := w.Parts(e)
		hidden := s.tool == arrange && invisible(&parts)
		if collides && (s.shows.colliders || hidden) {
			s.outline(s.view.rect(shape.Bounds()), shape.Radius*s.view.Zoom(), colliderColor(parts.Collider))
		}
		if hurts && s.shows.hitboxes {
			s.outline(s.view.rect(hitbox), 0, theme.Failure)
		}
		if hidden {
			s.marker(s.view.ToScreen(w.Locate(e)), &parts)
		}
	}
}

func colliderColor(c project.Collider) draw.Color {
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

func (s *Stage) marker(at ui.Vec2, parts *project.Parts) {
	s.u.Circle(at, 7, theme.Background.Alpha(0.8))
	if parts.Has&project.HasCamera != 0 {
		s.u.Icon(geom.Around(at, geom.V(6, 6)), draw.IconEye, theme.Text)
	} else {
		s.u.Ring(at, 4, 1.5, theme.Text)
	}
}

// badges marks the entities that have faults or that the debugger has paused.
func (s *Stage) badges() {
	w := s.world()
	rt, marks := w.Behaviors(), 0
	badge := func(e vm.Entity, side float64, icon draw.Icon, color draw.Color) {
		if box := s.box(e); box.Overlaps(s.view.Screen) {
			at := s.view.Screen.Grow(-9).Clamp(geom.V(box.Center().X+side*(box.W()/2+5), box.Min.Y))
			s.u.Circle(at, 8, theme.Background.Alpha(0.9))
			s.u.Icon(geom.Around(at, geom.V(6, 6)), icon, color)
			marks++
		}
	}
	for _, e := range rt.Faulty(nil) {
		if w.Alive(e) && marks < mostMarks {
			badge(e, 1, draw.IconWarning, theme.Failure)
		}
	}
	for _, e := range w.Entities() {
		if view, ok := rt.View(e); ok && marks < mostMarks && view.Paused() {
			badge(e, -1, draw.IconPause, theme.Suspended)
		}
	}
}

func (s *Stage) selection(e vm.Entity) {
	w, u, box := s.world(), s.u, s.box(e).Grow(3)
	if spec, at, shown := s.start(); shown {
		s.ghost(spec, at)
	}
	if !box.Overlaps(s.view.Screen) {
		s.signpost(w.Name(e), box.Center())
		return
	}
	u.Stroke(s.near(box.Grow(1)), 5, 3.5, theme.Shadow.Alpha(0.6))
	u.Stroke(s.near(box), 4, 1.5, draw.White)
	text, color := w.Name(e), theme.Text
	if view, ok := w.Behaviors().View(e); ok && s.tool == play && view.CurrentState() != "" {
		text, color = view.CurrentState(), theme.Running
	}
	above := s.label(box.Center().X, box.Min.Y-3, text, color)
	if faults := w.Behaviors().Faults(e).Faults; len(faults) > 0 {
		text := faults[len(faults)-1].Message
		if len(faults) > 1 {
			text += " (and " + strconv.Itoa(len(faults)-1) + " more)"
		}
		s.label(box.Center().X, above-2, text, theme.Failure)
	}
}

// signpost is a button at the edge of the picture that leads to the selected entity, which is beyond it.
func (s *Stage) signpost(name string, at ui.Vec2) {
	room, icon := s.view.Screen.Grow(-6), draw.IconChevronDown
	switch {
	case at.X < room.Min.X:
		icon = draw.IconChevronLeft
	case at.X > room.Max.X:
		icon = draw.IconChevronRight
	case at.Y < room.Min.Y:
		icon = draw.IconChevronUp
	}
	half := geom.V(min(s.u.ButtonWidth(name)+theme.IconSize-8, room.W()/2)/2, theme.FieldHeight/2)
	center := ui.Inset(room, half.X, half.Y).Clamp(at)
	if s.u.ButtonWith("stage/reveal", geom.Around(center, half), ui.ButtonOptions{Icon: icon, Label: name, Tip: "Go to it with the free camera"}) {
		s.Reveal()
	}
}

// label draws a tag that stands on a height, and stays on screen. It returns its top.
func (s *Stage) label(x, bottom float64, text string, color draw.Color) float64 {
	const height = 19
	style, room := theme.Small().In(color).Center(), s.view.Screen.Grow(-3)
	width := min(math.Ceil(s.u.Width(text, style))+14, room.W())
	r := geom.XYWH(math.Round(max(room.Min.X, min(x-width/2, room.Max.X-width))), math.Round(max(room.Min.Y, bottom-height)), width, height)
	s.u.Fill(r, theme.Radius, theme.Panel.Alpha(0.92))
	s.u.Label(ui.Inset(r, 5, 0), text, style)
	return r.Min.Y
}

// ghost shows faintly how an entity would look at a position.
func (s *Stage) ghost(spec *project.Spec, at geom.Vec2) {
	content, sprite := s.Session.Content(), &spec.Sprite
	size, r := s.world().SpriteSize(sprite), s.ghostBox(spec, at)
	if file := content.Asset(sprite.Image); spec.Has&project.HasSprite != 0 && file != nil && file.Image != nil {
		frame := sprite.Frame
		if a := spec.Animations[sprite.Animation]; a != nil {
			frame = float64(a.Frames[0])
		}
		across := max(1, math.Floor(float64(file.Image.Bounds().Dx())/size.X))
		from := geom.XYWH(math.Floor(math.Mod(frame, across))*size.X, math.Floor(frame/across)*size.Y, size.X, size.Y)
		s.u.Image(r, project.AssetRef(file.Path), from, draw.White.Alpha(0.55))
	}
	s.dashed(r.Grow(2), draw.White.Alpha(0.8))
}

func (s *Stage) ghostBox(spec *project.Spec, at geom.Vec2) ui.Rect {
	scale := spec.Transform.Scale
	size := s.world().SpriteSize(&spec.Sprite).Mul(geom.V(math.Abs(scale.X), math.Abs(scale.Y)))
	return s.view.rect(geom.Around(at.Add(spec.Sprite.Offset.Mul(scale)), size.Scale(0.5)))
}
