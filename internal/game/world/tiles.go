package world

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/tiled"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// The limit on the cells that SetTile has changed in a scene.
const maxTileEdits = 1_000_000

// A cellAddress names its layer, so that an edit stays in place when a reload reorders the layers.
type cellAddress struct {
	Map   interp.Entity
	Layer heap.Handle
	X, Y  int32
}

type tileEdit struct {
	Cell cellAddress
	GID  uint32
}

// tileEditColumns holds what SetTile has changed. The edited maps are derived from it.
type tileEditColumns struct {
	tileEdits list[tileEdit] // one for each cell

	editOfCell   map[cellAddress]int          `state:"-"` // an index in tileEdits
	editedMaps   map[interp.Entity]*tiled.Map `state:"-"`
	newTileEdits []tileEdit                   `state:"-"` // made in this barrier, and not yet in editedMaps
}

func (c *tileEditColumns) validate(*project.Content) error {
	if len(c.tileEdits) > maxTileEdits {
		return errors.New("it has too many changed tiles")
	}
	return nil
}

// MapOf returns an entity's tile map as it is now, or nil if it has none. A map never changes: SetTile makes another.
func (w *World) MapOf(e interp.Entity) *tiled.Map {
	t := w.tilemaps.at(e.Slot())
	if t == nil {
		return nil
	}
	if edited := w.editedMaps[e]; edited != nil {
		return edited
	}
	return w.content.Map(t.Path)
}

// applyTileEdits brings editedMaps up to date, with one new version of each map however many cells changed.
func (w *World) applyTileEdits() {
	if len(w.newTileEdits) == 0 {
		return
	}
	byMap := map[interp.Entity][]tiled.Edit{}
	for _, e := range w.newTileEdits {
		if m := w.MapOf(e.Cell.Map); m != nil && w.Alive(e.Cell.Map) {
			edit := tiled.Edit{Layer: m.TileLayer(w.Text(e.Cell.Layer)), At: image.Pt(int(e.Cell.X), int(e.Cell.Y)), GID: e.GID}
			byMap[e.Cell.Map] = append(byMap[e.Cell.Map], edit)
		}
	}
	for e, edits := range byMap {
		w.editedMaps[e] = w.MapOf(e).WithEdits(edits)
	}
	w.newTileEdits = w.newTileEdits[:0]
}

// rebuildEditedMaps applies every edit again, to the maps that the files now give.
func (w *World) rebuildEditedMaps() {
	w.editOfCell = nil
	w.editedMaps = nil
	w.newTileEdits = append(w.newTileEdits[:0], w.tileEdits...)
	if len(w.tileEdits) == 0 {
		return
	}
	w.editOfCell, w.editedMaps = map[cellAddress]int{}, map[interp.Entity]*tiled.Map{}
	for i, e := range w.tileEdits {
		w.editOfCell[e.Cell] = i
	}
	w.applyTileEdits()
}

func (w *World) dropTileEdits(e interp.Entity) {
	if len(w.tileEdits) > 0 && (w.tilemaps.at(e.Slot()) != nil || w.editedMaps[e] != nil) {
		w.tileEdits = slices.DeleteFunc(w.tileEdits, func(edit tileEdit) bool { return edit.Cell.Map == e })
		w.rebuildEditedMaps()
	}
}

// isAbove reports whether one entity's map is drawn over another's. Any map is above the empty entity.
func (w *World) isAbove(e, other interp.Entity) bool {
	return other == 0 || cmp.Or(cmp.Compare(w.tilemaps.at(e.Slot()).Layer, w.tilemaps.at(other.Slot()).Layer), cmp.Compare(e, other)) > 0
}

// setTile changes a cell of the topmost map that has the layer at a point. It returns a fault message, or "".
func (w *World) setTile(layer heap.Handle, at geom.Vec2, id float64) string {
	name, found := w.Text(layer), cellAddress{}
	for e := range w.tilemaps.all() {
		m := w.MapOf(e)
		if m == nil || m.TileLayer(name) < 0 || !w.isAbove(e, found.Map) {
			continue
		}
		if cell, inside := m.CellAt(m.TileLayer(name), at.Sub(w.pos[e.Slot()])); inside {
			found = cellAddress{e, layer, int32(cell.X), int32(cell.Y)}
		}
	}
	switch {
	case found.Map == 0:
		return fmt.Sprintf("no map has a tile layer %.60q at %.0f, %.0f", name, at.X, at.Y)
	case id < 0 || id > math.MaxUint32 || id != math.Floor(id) || !w.MapOf(found.Map).HasTile(uint32(id)):
		return fmt.Sprintf("the tilesets of %s have no tile %v", w.Name(found.Map), id)
	}
	return w.addTileEdit(tileEdit{found, uint32(id)})
}

func (w *World) addTileEdit(edit tileEdit) (fault string) {
	if w.editOfCell == nil {
		w.editOfCell, w.editedMaps = map[cellAddress]int{}, map[interp.Entity]*tiled.Map{}
	}
	switch i, edited := w.editOfCell[edit.Cell]; {
	case edited && w.tileEdits[i] == edit:
		return ""
	case edited:
		w.tileEdits[i] = edit
	case len(w.tileEdits) == maxTileEdits:
		return "the scene is at its limit of 1,000,000 changed tiles"
	default:
		w.editOfCell[edit.Cell] = len(w.tileEdits)
		w.tileEdits = append(w.tileEdits, edit)
	}
	w.newTileEdits = append(w.newTileEdits, edit)
	return ""
}

// A tileQuery asks about the tiles at a point.
type tileQuery struct {
	at        geom.Vec2
	layer     string      // "" for every layer that has no parallax
	positions []geom.Vec2 // of the maps, by slot
}

// eachTile visits the tiles that a query finds: map by map, and each map's from the top down.
func (w *World) eachTile(q tileQuery, visit func(owner interp.Entity, tile tiled.TileInfo)) {
	for _, e := range w.tilemaps.owners {
		m := w.MapOf(e)
		if m == nil {
			continue
		}
		for i := range slices.Backward(m.Layers) {
			if l := &m.Layers[i]; q.layer != l.Name && q.layer != "" || q.layer == "" && l.Parallax != geom.V(1, 1) {
				continue
			}
			if tile := m.TileAt(i, q.at.Sub(q.positions[e.Slot()])); tile.ID != 0 {
				visit(e, tile)
			}
		}
	}
}

// tileAt returns the topmost tile. It counts as solid if any tile under it is, so that a decoration does not hide a wall.
func (w *World) tileAt(q tileQuery) (top tiled.TileInfo) {
	var topOwner interp.Entity
	solid := false
	w.eachTile(q, func(owner interp.Entity, tile tiled.TileInfo) {
		solid = solid || tile.Solid
		if w.isAbove(owner, topOwner) {
			top, topOwner = tile, owner
		}
	})
	top.Solid = solid
	return top
}

// tileProperty returns a property of the topmost tile that has it, or nil.
func (w *World) tileProperty(q tileQuery, name string) (value *source.Value) {
	var topOwner interp.Entity
	w.eachTile(q, func(owner interp.Entity, tile tiled.TileInfo) {
		i := slices.IndexFunc(tile.Properties, func(p source.Field) bool { return p.Key == name })
		if i >= 0 && w.isAbove(owner, topOwner) {
			value, topOwner = tile.Properties[i].Value, owner
		}
	})
	return value
}

// tileQueryWork is what a query or an edit costs, in steps of a budget.
func (w *World) tileQueryWork() (work int) {
	for _, e := range w.tilemaps.owners {
		work++
		if m := w.MapOf(e); m != nil {
			work += len(m.Layers)
		}
	}
	return work
}
