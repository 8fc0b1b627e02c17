package sheet

import (
	"image"
	"math"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// A Grid is how an image divides into frames.
type Grid struct {
	Frame         geom.Vec2 // the size of one
	Columns, Rows int
}

// GridOf divides an image as the game does. A frame size that is not positive means the whole image.
func GridOf(size image.Point, frame geom.Vec2) Grid {
	if frame.X <= 0 || frame.Y <= 0 {
		frame = geom.V(float64(size.X), float64(size.Y))
	}
	columns, rows := world.SheetLayout(size, frame)
	return Grid{frame, columns, rows}
}

// Count returns the number of frames.
func (g Grid) Count() int { return g.Columns * g.Rows }

// Rect returns a frame's pixels. One past the last wraps around, as in the game.
func (g Grid) Rect(frame int) geom.Rect {
	frame %= g.Count()
	return geom.XYWH(float64(frame%g.Columns)*g.Frame.X, float64(frame/g.Columns)*g.Frame.Y, g.Frame.X, g.Frame.Y)
}

// Bounds returns the pixels of all the frames.
func (g Grid) Bounds() geom.Rect { return g.Rect(0).Union(g.Rect(g.Count() - 1)) }

// At returns the frame that holds a pixel, or -1.
func (g Grid) At(pixel geom.Vec2) int {
	column, row := math.Floor(pixel.X/g.Frame.X), math.Floor(pixel.Y/g.Frame.Y)
	if column < 0 || row < 0 || column >= float64(g.Columns) || row >= float64(g.Rows) {
		return -1
	}
	return int(row)*g.Columns + int(column)
}

func opaque(pixels image.Image, x, y int) bool {
	corner := pixels.Bounds().Min
	_, _, _, alpha := pixels.At(corner.X+x, corner.Y+y).RGBA()
	return alpha > 0x1000
}

// OpaqueBounds returns the smallest rectangle that holds all that shows in a part of an image. It is empty if nothing does.
func OpaqueBounds(pixels image.Image, part geom.Rect) geom.Rect {
	var bounds image.Rectangle
	size := pixels.Bounds().Size()
	for y := int(part.Min.Y); y < int(min(part.Max.Y, float64(size.Y))); y++ {
		for x := int(part.Min.X); x < int(min(part.Max.X, float64(size.X))); x++ {
			if opaque(pixels, x, y) {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return geom.FromImageRect(bounds)
}

// Guess returns a sheet with no animations, whose frame size goes by the clear gaps between the image's pictures.
func Guess(file *project.File) Sheet {
	const maxPixels = 2048 * 2048 // a larger image would take too long to read
	s := Sheet{Image: project.AssetRef(file.Path)}
	if file.Image == nil || file.Image.Size.X*file.Image.Size.Y > maxPixels || file.Image.Pixels() == nil {
		return s
	}
	size, pixels := file.Image.Size, file.Image.Pixels()
	frame := image.Pt(
		frameLength(size.X, size.Y, func(along, across int) bool { return opaque(pixels, along, across) }),
		frameLength(size.Y, size.X, func(along, across int) bool { return opaque(pixels, across, along) }))
	if frame == size && size.X >= 3*size.Y && size.X%size.Y == 0 && size.Y <= 64 { // a strip of squares that touch
		frame.X = size.Y
	}
	if frame != size {
		s.FrameSize = geom.V(float64(frame.X), float64(frame.Y))
	}
	return s
}

// frameLength returns the shortest length that divides one side of an image, cuts through no picture, and leaves most frames with one.
func frameLength(length, breadth int, opaque func(along, across int) bool) int {
	const shortest = 8
	used, joined := make([]bool, length), make([]bool, length) // by line: it has a pixel; one touches the line before
	for along := range length {
		for across := 0; across < breadth && !joined[along]; across++ {
			if opaque(along, across) {
				used[along], joined[along] = true, along > 0 && opaque(along-1, across)
			}
		}
	}
	for frame := shortest; frame < length; frame++ {
		if length%frame != 0 {
			continue
		}
		cuts, filled := false, map[int]bool{}
		for along := range length {
			cuts = cuts || along%frame == 0 && joined[along]
			if used[along] {
				filled[along/frame] = true
			}
		}
		if !cuts && 3*len(filled) > 2*(length/frame) {
			return frame
		}
	}
	return length
}

// PictureBounds is what an entity's sprite covers in the world, without the clear margin of its frame.
func PictureBounds(w *world.World, e interp.Entity) geom.Rect {
	sprite := world.Get[world.Sprite](w, e)
	if sprite == nil {
		return geom.Around(w.Locate(e), geom.V(8, 8))
	}
	file := w.Content().Asset(sprite.Image)
	if file == nil || file.Image == nil || file.Image.Pixels() == nil {
		return w.Bounds(e)
	}
	frame := GridOf(file.Image.Size, sprite.FrameSize).Rect(sprite.CurrentFrame(w, e))
	shown := OpaqueBounds(file.Image.Pixels(), frame)
	if shown.Empty() {
		return w.Bounds(e)
	}
	center, half := sprite.Placement(w, e, w.View())
	inWorld := func(pixel geom.Vec2) geom.Vec2 {
		return center.Add(pixel.Sub(frame.Center()).Mul(geom.V(2*half.X/frame.W(), 2*half.Y/frame.H())))
	}
	return geom.Bounds(inWorld(shown.Min), inWorld(shown.Max))
}
