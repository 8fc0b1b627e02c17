package world

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
)

// A Tilemap is a Tiled map with its top left corner at the entity's position.
// The linker turns the map's objects into entities, because Path names a map.
type Tilemap struct {
	Path  heap.Handle
	Layer float64
}

type tilemapColumns struct {
	tilemaps table[Tilemap]
	tileEditColumns
}

func (c *tilemapColumns) declare() componentDecl {
	d := inTable(&c.tilemaps, &component.Format[Tilemap]{
		Name: "tilemap", Summary: "A Tiled map, with its top left corner at the entity's position.",
		Fields: []component.FieldOf[Tilemap]{
			component.Asset("path", project.NamesMap, "A .tmj or .tmx file.", func(t *Tilemap) *heap.Handle { return &t.Path }),
			component.Number("layer", "Higher layers are drawn on top.", func(t *Tilemap) *float64 { return &t.Layer }),
		},
	})
	restart, despawn := d.restart, d.despawn
	d.restart = func(w *World, e interp.Entity, from component.Set) {
		w.dropTileEdits(e)
		restart(w, e, from)
	}
	d.despawn = func(w *World, e interp.Entity) {
		w.dropTileEdits(e)
		despawn(w, e)
	}
	d.reload = func(w *World, change *entityChange) {
		if component.Get[Tilemap](change.from.Components).Path != component.Get[Tilemap](change.to.Components).Path {
			w.dropTileEdits(change.entity)
		}
	}
	d.systems = []system{{afterBarrier, (*World).applyTileEdits}}
	d.ops, d.lua = tileOps(), tileFuncs()
	return d
}
