package tiled

import (
	"errors"
	"image"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

type tileset struct {
	fitsGrid, keepsAspect bool
	offset                geom.Vec2
}

// Load reads the map at a project path, and every file it needs, through read.
func Load(path string, read func(path string) ([]byte, error)) (*Map, source.Problems) {
	return nil, source.Problems{{File: path, Text: errors.ErrUnsupported.Error()}}
}

// A Cell is a place in a tile layer and the tile to put there. A GID of 0 erases.
type Cell struct {
	X, Y int
	GID  uint32
}

// Paint sets one cell of the tile layer with that name.
func Paint(path string, data []byte, layer string, x, y int, gid uint32) ([]byte, error) {
	return nil, errors.ErrUnsupported
}

// PaintCells sets cells of the layer at that index in Map.Layers.
func PaintCells(path string, data []byte, layer int, cells []Cell) ([]byte, error) {
	return nil, errors.ErrUnsupported
}

// Blank is a new JSON map over a tileset image.
func Blank(path, imagePath string, imageData []byte, tileSize, cells image.Point) ([]byte, error) {
	return nil, errors.ErrUnsupported
}
