package gameview

import (
	"errors"
	"slices"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/polygon"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// A pointDrag is the move of one point of a collider's polygon, from the press to the release.
type pointDrag struct {
	points []geom.Vec2 // as a file writes them. It is nil once the drag is canceled
	index  int
	before []byte // the scene, for Escape
	moved  bool   // an undo step is open
}

const reshapeLabel = "Reshape the collider"

// selectedPolygon returns the points of the selected entity's collider, if it has any, and where their origin is in the world.
func (p *Panel) selectedPolygon() (points []geom.Vec2, origin geom.Vec2) {
	if e := p.only(); e != 0 {
		if shape, _ := p.world().Collider(e); shape.Polygon != nil {
			center := shape.Polygon.Bounds.Center()
			return shape.Polygon.Points(center), shape.Center.Sub(center)
		}
	}
	return nil, geom.Vec2{}
}

func edgeMiddle(points []geom.Vec2, i int) geom.Vec2 {
	return points[i].Lerp(points[(i+1)%len(points)], 0.5)
}

// handleAtPointer returns the index of the point under the pointer, or of the edge whose middle is, or -1.
func (p *Panel) handleAtPointer(points []geom.Vec2, origin geom.Vec2) (index int, onEdge bool) {
	near := func(at geom.Vec2) bool { return p.view.ToScreen(origin.Add(at)).Sub(p.u.Mouse()).Len() <= 7 }
	if i := slices.IndexFunc(points, near); i >= 0 {
		return i, false
	}
	for i := range points {
		if near(edgeMiddle(points, i)) {
			return i, true
		}
	}
	return -1, false
}

// editPolygon drags, adds and removes the points of the selected collider. It reports whether it has used the pointer.
func (p *Panel) editPolygon(res ui.Response) bool {
	points, origin := p.selectedPolygon()
	index, onEdge := p.handleAtPointer(points, origin)
	switch {
	case p.pointDrag != nil:
		p.dragPoint(res, origin, points != nil)
	case index < 0 || p.drag != nil:
		return false
	case res.RightClicked && !onEdge:
		p.succeeded(p.setPoints(slices.Delete(points, index, index+1), false))
	case res.Pressed:
		if onEdge {
			points, index = slices.Insert(points, index+1, edgeMiddle(points, index)), index+1
		}
		p.pointDrag = &pointDrag{points: points, index: index, before: p.Files.Bytes(p.path())}
	default:
		if res.Hovered {
			p.u.SetCursor(draw.CursorMove)
			p.u.Tooltip(p.pictureID(), "Drag a point to move it, or the middle of an edge to add one. Right-click a point to remove it")
		}
		return false
	}
	p.view.Dragging = p.pointDrag != nil
	return true
}

func (p *Panel) dragPoint(res ui.Response, origin geom.Vec2, stillSelected bool) {
	d := p.pointDrag
	switch {
	case !res.Dragging || d.points == nil || !stillSelected:
	case d.moved && p.u.Shortcut("Escape"):
		p.Files.Edit(reshapeLabel, false, project.Change{Path: p.path(), Data: d.before})
		*d = pointDrag{}
	default:
		to := p.snap(p.pointer(), 0).Sub(origin)
		if to != d.points[d.index] {
			points := slices.Clone(d.points)
			points[d.index] = to
			if err := p.setPoints(points, true); err != nil {
				p.u.SetCursor(draw.CursorForbidden)
				p.u.Hint(ui.Sentence(err), theme.Warning)
				break
			}
			d.points, d.moved = points, true
		}
		p.u.Hint(ui.FormatNumber(to.X)+", "+ui.FormatNumber(to.Y), theme.Selected)
	}
	if !res.Held {
		if d.moved {
			p.endUndoStep(reshapeLabel, p.path())
		}
		p.pointDrag = nil
	}
}

// setPoints writes the selected entity's polygon in the scene.
func (p *Panel) setPoints(points []geom.Vec2, ongoing bool) error {
	e := p.only()
	if err := p.checkEditable(e); err != nil {
		return err
	}
	if len(points) > polygon.MaxPoints || polygon.New(points) == nil {
		return errors.New("a collider must stay convex, with 3 to 32 points")
	}
	return scenefile.Edit(p.Files, p.path(), reshapeLabel, ongoing, func(f *scenefile.File) error {
		return f.Set(p.world().Name(e), []string{collider, "points"}, pointsJSON(points))
	})
}

func pointsJSON(points []geom.Vec2) *source.Value {
	list := source.NewList()
	for _, point := range points {
		list.Items = append(list.Items, source.NewVec2(point))
	}
	return list
}

func (p *Panel) drawPolygonHandles() {
	points, origin := p.selectedPolygon()
	if len(points) > 0 {
		shape, _ := p.world().Collider(p.only())
		p.drawShape(shape, draw.White)
	}
	for i, point := range points {
		p.u.Ring(p.view.ToScreen(origin.Add(edgeMiddle(points, i))), 3, 1.5, draw.White)
		p.u.Circle(p.view.ToScreen(origin.Add(point)), 5, theme.Background)
		p.u.Circle(p.view.ToScreen(origin.Add(point)), 4, draw.White)
	}
}

// drawShape outlines a collider or a tile's solid. A polygon also shows the normal of each slope.
func (p *Panel) drawShape(shape physics.Shape, color draw.Color) {
	if shape.Polygon == nil {
		p.drawOutline(p.view.RectToScreen(shape.Bounds()), shape.Radius*p.view.Zoom(), color)
		return
	}
	outline := shape.Polygon.Points(shape.Center)
	for i, point := range outline {
		outline[i] = p.view.ToScreen(point)
	}
	p.drawEdgedLine(color, append(outline, outline[0])...)
	for _, e := range shape.Polygon.Slants {
		p.drawNormal(shape.Center.Add(e.From).Add(e.Along().Scale(e.Length/2)), e.Normal.Scale(12), color)
	}
}

// drawNormal draws a line from a point of the world. Its length is in pixels of the screen.
func (p *Panel) drawNormal(at, line geom.Vec2, color draw.Color) {
	from := p.view.ToScreen(at)
	p.drawEdgedLine(color, from, from.Add(line))
}

// drawEdgedLine draws a line with a dark edge, so that it shows on any picture.
func (p *Panel) drawEdgedLine(color draw.Color, points ...geom.Vec2) {
	p.u.Line(draw.Pen{Width: 3.5, Color: theme.Background}, points...)
	p.u.Line(draw.Pen{Width: 1.5, Color: color}, points...)
}

// drawGroundContact marks where a body stands, with the ground's normal.
func (p *Panel) drawGroundContact(e interp.Entity, shape physics.Shape) {
	if body := world.Get[world.Body](p.world(), e); body != nil && body.Touching&physics.Below != 0 {
		at := shape.Farthest(body.Ground.Scale(-1))
		p.drawNormal(at, body.Ground.Scale(22), theme.Warning)
		p.u.Circle(p.view.ToScreen(at), 3, theme.Warning)
	}
}
