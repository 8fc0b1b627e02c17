package world

import (
	"cmp"
	"slices"

	"pinwheel/internal/behavior/core"
	"pinwheel/internal/behavior/ops"
)

// Catalog returns a new catalog of every built-in op.
func Catalog() *ops.Catalog {
	all := core.Ops()
	for _, o := range worldOps() {
		o.Code = o.code
		all = append(all, o.Op)
	}
	c := &ops.Catalog{}
	if err := c.Add(all...); err != nil {
		panic(err) // two built-in ops have one name
	}
	fields, _ := entityFields()
	c.AddEntityFields(fields...)
	return c
}

// CatalogWith returns Catalog, plus the ops in another catalog that a Go user wrote.
func CatalogWith(users *ops.Catalog) (*ops.Catalog, error) {
	c := Catalog()
	for _, o := range users.Ops() {
		if !o.Is(ops.Foreign) {
			continue
		}
		if err := c.Add(*o); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// worldOps lists the ops that need a world, in the order of the palette and the manual.
func worldOps() []op {
	all := slices.Concat(inputOps(), motionOps(), entityOps(), childOps(), spawnOps(), looksOps(), soundOps(), gameOps(), taskOps())
	for _, c := range newState().declareComponents() {
		all = append(all, c.ops...)
	}
	for _, accessor := range propertyOps() {
		if !slices.ContainsFunc(all, func(listed op) bool { return listed.Name == accessor.Name }) {
			all = append(all, accessor)
		}
	}
	_, fieldOps := entityFields()
	all = append(all, fieldOps...)
	groups := []string{"Triggers", "Input", "Motion", "Body", "Entities", "Children", "Spawning", "Health", "Looks", "Interface", "Sound", "Game", "Saves", "Tiles", "Tasks"}
	rank := func(o op) uint { return uint(slices.Index(groups, o.Group)) } // any other group comes last
	slices.SortStableFunc(all, func(a, b op) int { return cmp.Compare(rank(a), rank(b)) })
	return all
}
