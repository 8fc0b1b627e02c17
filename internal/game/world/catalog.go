package world

import (
	"cmp"
	"slices"

	"pinwheel/internal/behavior/core"
	"pinwheel/internal/behavior/vm"
)

// Catalog returns a new catalog of every built-in op.
func Catalog() *vm.Catalog {
	ops := core.Ops()
	for _, o := range worldOps() {
		ops = append(ops, o.Op)
	}
	c := &vm.Catalog{}
	if err := c.Add(ops...); err != nil {
		panic(err) // two built-in ops have one name
	}
	return c
}

// CatalogWith returns Catalog, plus the ops in another catalog that a Go user wrote.
func CatalogWith(users *vm.Catalog) (*vm.Catalog, error) {
	c := Catalog()
	for _, o := range users.Ops() {
		if o.Traits&vm.Foreign == 0 {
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
	ops := slices.Concat(inputOps(), motionOps(), entityOps(), spawnOps(), looksOps(), soundOps(), gameOps(), taskOps())
	for _, c := range newState().declareComponents() {
		ops = append(ops, c.ops...)
	}
	for _, accessor := range propertyOps() {
		if !slices.ContainsFunc(ops, func(listed op) bool { return listed.Name == accessor.Name }) {
			ops = append(ops, accessor)
		}
	}
	groups := []string{"Triggers", "Input", "Motion", "Body", "Entities", "Spawning", "Health", "Looks", "Sound", "Game", "Tasks"}
	rank := func(o op) uint { return uint(slices.Index(groups, o.Group)) } // any other group comes last
	slices.SortStableFunc(ops, func(a, b op) int { return cmp.Compare(rank(a), rank(b)) })
	return ops
}
