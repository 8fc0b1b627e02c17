package player

import (
	"slices"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// GameImage is the key, for [draw.Builder.Image], of the rendered game. Any other key but
// [PreviewImage] is the path of an image in the project's assets folder.
const GameImage = "<game>"

// FooterHeight is the strip along the bottom of the window that [Player.Draw] leaves free for an overlay's hint.
const FooterHeight = 22

// A Viewport maps a part of the game's world to a part of the window.
type Viewport struct{ Screen, World geom.Rect }

// Zoom is how many units of the window one pixel of the world takes.
func (v Viewport) Zoom() float64 { return v.Screen.W() / v.World.W() }

// RenderWidth is how many pixels wide to render the game at a display scale. A view that is shown
// below its natural size is rendered up to twice as large and then scaled down smoothly, since
// dropping rows and columns of pixel art makes its letters unreadable.
func (v Viewport) RenderWidth(scale float64) float64 {
	shown := v.Screen.W() * scale
	return max(shown, min(v.World.W(), 2*shown))
}

// ToScreen converts a point of the world to the window.
func (v Viewport) ToScreen(p geom.Vec2) geom.Vec2 {
	return v.Screen.Min.Add(p.Sub(v.World.Min).Scale(v.Zoom()))
}

// RectToScreen converts a rectangle of the world to the window.
func (v Viewport) RectToScreen(r geom.Rect) geom.Rect {
	return geom.Rect{Min: v.ToScreen(r.Min), Max: v.ToScreen(r.Max)}
}

// ToWorld converts a point of the window to the world.
func (v Viewport) ToWorld(p geom.Vec2) geom.Vec2 {
	return v.World.Min.Add(p.Sub(v.Screen.Min).Scale(1 / v.Zoom()))
}

// Draw fits the game into the whole window, with the project's first errors over it.
func (p *Player) Draw(b *draw.Builder) Viewport {
	window, size := b.Window(), p.session.Content().Settings.View
	zoom := min(window.W()/size.X, window.H()/size.Y)
	viewport := Viewport{Screen: geom.Around(window.Center(), size.Scale(zoom/2)), World: p.session.World().View()}
	b.Image(viewport.Screen, GameImage, geom.Rect{}, draw.White)

	room := window.Grow(-theme.Gap)
	room.Max.Y -= FooterHeight
	for _, text := range slices.Backward(p.firstErrors()) {
		room.Max.Y -= 4
		room.Max.Y -= drawError(b, room, text)
	}
	return viewport
}

func (p *Player) firstErrors() (texts []string) {
	const most = 3
	for _, problem := range p.session.Problems() {
		if problem.Severity != source.Error {
			continue
		}
		if len(texts) == most {
			return append(texts, "…and more.")
		}
		texts = append(texts, problem.String())
	}
	return texts
}

// drawError draws a banner of up to three lines at the bottom of room, and returns its height.
func drawError(b *draw.Builder, room geom.Rect, text string) (height float64) {
	style := theme.Body()
	left, width := room.Min.X+2*theme.Pad+theme.IconSize, room.W()-3*theme.Pad-theme.IconSize
	height = min(b.ParagraphHeight(text, style, width), 3*style.LineHeight()) + 12
	top := room.Max.Y - height
	b.Box(geom.XYWH(room.Min.X, top, room.W(), height), theme.Radius, theme.Field.Mix(theme.Failure, 0.15).Alpha(0.94), theme.Failure.Alpha(0.6))
	b.Icon(geom.XYWH(room.Min.X+theme.Pad, top, theme.IconSize, height), draw.IconError, theme.Failure)
	b.Paragraph(geom.XYWH(left, top+5.5, width, height-11), text, style)
	return height
}
