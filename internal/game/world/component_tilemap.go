package world

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/tiled"
)

// A Tilemap is a Tiled map with its top left corner at the entity's position.
// The linker turns the map's objects into entities, because Path names a map.
type Tilemap struct {
	Path  heap.Handle
	Layer float64
}

type tilemapColumns struct {
	tilemaps table[Tilemap]
}

func (c *tilemapColumns) declare() componentDecl {
	return inTable(&c.tilemaps, &component.Format[Tilemap]{
		Name: "tilemap", Summary: "A Tiled map, with its top left corner at the entity's position.",
		Fields: []component.FieldOf[Tilemap]{
			component.Asset("path", project.NamesMap, "A .tmj or .tmx file.", func(t *Tilemap) *heap.Handle { return &t.Path }),
			component.Number("layer", "Higher layers are drawn on top.", func(t *Tilemap) *float64 { return &t.Layer }),
		},
	})
}

// MapOf returns an entity's tile map as it is now, or nil if it has none. A map never changes: SetTile makes another.
func (w *World) MapOf(e interp.Entity) *tiled.Map {
	if t := w.tilemaps.at(e.Slot()); t != nil {
		return w.content.Map(t.Path)
	}
	return nil
}
