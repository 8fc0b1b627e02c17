package world

import (
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
)

// LoadStore is Load for all the files of a store. A name in one of its play files is then not taken for a typo.
func LoadStore(catalog *ops.Catalog, store *project.Store) *project.Content {
	return project.NewContent(catalog, ComponentTypes(), store.Scan(), store.ReadPlays()...)
}
