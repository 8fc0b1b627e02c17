package schema

import (
	"encoding/json"

	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

// entityDefinitions are the definitions that scenes and prefabs share.
func entityDefinitions() object {
	child := entityKeys("Unique among its siblings. It patches the prefab's child of that name, if there is one.")
	child["removed"] = typed("boolean").describe("Takes away the prefab's child of that name.")
	return object{"components": components(), "child": record(child, "name")}
}

func entityKeys(aboutName string) object {
	return object{
		"name":       text().with("minLength", 1).describe(aboutName),
		"prefab":     text().describe("The id of a prefab, which the components and children patch."),
		"components": ref("components"),
		"children":   children(),
	}
}

func children() object {
	return listOf(ref("child")).describe("Entities that move with this one. Their transforms are relative to it.")
}

func scene() object {
	entity := record(entityKeys("Unique in the scene."), "name")
	bounds := record(object{"min_x": number(), "min_y": number(), "max_x": number(), "max_y": number()}, "min_x", "min_y", "max_x", "max_y")
	return file("Pinwheel scene", project.Version, object{
		"seed":       number().describe("Another seed gives other random numbers."),
		"gravity":    vec2().describe("Pixels a second squared. y points down."),
		"bounds":     bounds.describe("The camera stays inside these."),
		"background": color().describe("Shows where nothing is drawn."),
		"audio_refs": listOf(text()).describe("Sounds to load with the scene, relative to assets/."),
		"entities":   listOf(entity),
	}, entityDefinitions())
}

func prefab() object {
	return file("Pinwheel prefab", project.Version, object{"components": ref("components"), "children": children()}, entityDefinitions())
}

func settings() object {
	side := number().with("minimum", project.MinViewSide).with("maximum", project.MaxImageSide)
	declared := declaration("Without one, it starts as the zero of its type.", object{"saved": typed("boolean").describe("Keeps it from one run to the next.")})
	return file("Pinwheel project settings", project.Version, object{
		"id":          text().describe("What the game's saves are kept under. Without it, they go by the title."),
		"icon":        text().describe("An image under assets/, for the window, the executable and the web page."),
		"random_seed": typed("boolean").describe("Gives each run, and each start of a scene, different luck."),
		"start_scene": text().describe("The name of the scene that the game starts in. Without it, main."),
		"title":       text().describe("Of the window or the web page."),
		"view":        vec2().with("items", side).describe("The width and height that the player sees, in pixels."),
		"actions":     mapOf(listOf(ref("key"))).describe("Names for keys and buttons."),
		"explore":     exploreSettings(),
		"values":      mapOf(anyOf(typed("number", "boolean", "string"), vec2(), declared)).describe("What the values that outlive a scene start as."),
	}, object{"key": key()})
}

func exploreSettings() object {
	return record(object{
		"player": text().describe("The name of the entity, or of the prefab, whose position counts."),
		"grid":   number().with("minimum", project.MinExploreGrid).with("maximum", project.MaxExploreGrid).describe("The side of the squares that tell places apart, in pixels."),
		"inputs": listOf(text()).describe("The only actions and keys to try."),
		"ignore": listOf(text()).describe("Entities, prefabs, vars and game values that make no difference."),
		"track":  listOf(text()).describe("Vars and game values of which each value is another situation."),
	}).describe("Narrows or adds to what Explore works out by itself.")
}

func components() object {
	all := object{}
	for _, t := range world.ComponentTypes() {
		all[t.Name] = anyOf(componentValue(t), typed("null").describe("Takes the prefab's away.")).describe(t.Summary)
	}
	return record(all)
}

func componentValue(t *component.Type) object {
	if t.Schema != "" {
		return parse(t.Schema)
	}
	keys := object{}
	for _, f := range t.Fields {
		s := field(f).describe(f.Summary)
		if f.Kind != component.JSONField && f.Kind != component.TextField {
			s = s.withDefault(f.Default())
		}
		keys[f.Name] = s
	}
	return record(keys)
}

func field(f component.Field) object {
	switch f.Kind {
	case component.NumberField:
		return number()
	case component.BoolField:
		return typed("boolean")
	case component.Vec2Field:
		return vec2()
	case component.ColorField:
		return color()
	case component.LayersField:
		return listOf(typed("integer").with("minimum", 1).with("maximum", 32))
	case component.TextField:
		if f.Choices != nil {
			return choice(f.Choices)
		}
		if f.Syntax == component.FormulaSyntax {
			return parse(`{"type": ["string", "number", "boolean"]}`)
		}
		return text()
	}
	return parse(f.Schema)
}

// parse reads a schema that a component's declaration spells out.
func parse(schema string) (s object) {
	if err := json.Unmarshal([]byte(schema), &s); err != nil {
		panic("a component declares a schema that is not JSON: " + err.Error())
	}
	return s
}

func color() object {
	channels := listOf(number().with("minimum", 0).with("maximum", 1)).with("minItems", 3).with("maxItems", 4)
	return anyOf(text().with("pattern", `^\s*#?([0-9a-fA-F]{2}){3,4}\s*$`), channels)
}
