package main

import (
	"fmt"
	"strings"

	"pinwheel/internal/game/project"
)

// parentFiles is a scene of moving parents, each made from a prefab with two children.
func parentFiles(count int) []project.Change {
	entities := make([]string, count)
	for i := range entities {
		entities[i] = fmt.Sprintf(`{"name": "e%d", "prefab": "knight", "components": {"transform": {"position": [0, %d]}}}`, i, 20*i)
	}
	const knight = `{"version": 1, "components": {"velocity": {"x": 30}, "sprite": {"flip_x": true}}, "children": [
		{"name": "Sword", "components": {"transform": {"position": [8, 0], "rotation": 1}, "sprite": {}}},
		{"name": "Shadow", "components": {"transform": {"position": [0, 9]}, "sprite": {}}}]}`
	return []project.Change{
		{Path: project.ScenePath("main"), Data: []byte(`{"version": 1, "entities": [` + strings.Join(entities, ",\n") + "]}")},
		{Path: project.PrefabPath("knight"), Data: []byte(knight)},
	}
}
