package scenefile

import (
	"path"
	"strings"

	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// A Starter is what a new entity is made from: a prefab, some components, or nothing.
type Starter struct {
	Name       string // what the entity is called, unless that is taken
	Prefab     string
	Components *source.Value
	Interface  bool // it is a part of the interface
}

// IsItem reports whether it is a part of the interface that goes inside a menu, as a button does and a panel does not.
func (s Starter) IsItem() bool { return s.Interface && s.Components.Get("panel") == nil }

// FromPrefab returns the starter of a prefab, or of an empty entity if the id is "".
func FromPrefab(id string) Starter {
	if id == "" {
		return Starter{Name: "Entity"}
	}
	return Starter{Name: nameFor(id), Prefab: id}
}

// FromFile returns the starter of an entity that has one component, and is named after a file.
func FromFile(file, componentName string, value *source.Value) Starter {
	return Starter{Name: nameFor(strings.TrimSuffix(file, path.Ext(file))), Components: source.NewObject().With(componentName, value)}
}

// FromMap returns the starter of an entity that shows a map. It is below sprites, whose layer is 0 unless they say otherwise.
func FromMap(file string) Starter {
	return FromFile(file, "tilemap", source.NewObject().With("path", source.NewString(project.AssetRef(file))).With("layer", source.NewNumber(-1)))
}

// Starters lists an empty entity, the project's prefabs, and the parts of the interface.
func Starters(content *project.Content) []Starter {
	all := []Starter{FromPrefab("")}
	for _, id := range content.Choices(project.NamesPrefab) {
		all = append(all, FromPrefab(id))
	}
	for _, part := range [][2]string{
		{"Panel", `{"box": {"size": [96, 64], "padding": [4, 4]}, "panel": {"color": "#2a3048"}}`},
		{"Menu", `{"box": {"padding": [8, 8], "modal": true}, "panel": {"color": "#2a3048"}, "layout": {}}`},
		{"Row", `{"box": {}, "layout": {"direction": "row"}}`},
		{"Button", `{"button": {}, "text": {"text": "Button"}}`},
		{"Label", `{"box": {}, "text": {"text": "Label"}}`},
		{"Bar", `{"bar": {}}`},
		{"Slider", `{"slider": {"value": "pinwheel_master_volume"}}`},
	} {
		components, _ := source.ParseJSON("", []byte(part[1]))
		all = append(all, Starter{Name: part[0], Components: components, Interface: true})
	}
	return all
}
