package schema

import (
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
)

func scene() object {
	entity := record(object{
		"name":       text().with("minLength", 1).about("Unique in the scene."),
		"prefab":     text().about("The id of a prefab, which the components patch."),
		"components": ref("components"),
	}, "name")
	bounds := record(object{"min_x": number(), "min_y": number(), "max_x": number(), "max_y": number()}, "min_x", "min_y", "max_x", "max_y")
	return file("Pinwheel scene", project.Version, object{
		"seed":       number().about("Another seed gives other random numbers."),
		"gravity":    vec2().about("Pixels a second squared. y points down."),
		"bounds":     bounds.about("The camera stays inside these."),
		"background": color().about("Shows where nothing is drawn."),
		"audio_refs": listOf(text()).about("Sounds to load with the scene, relative to assets/."),
		"entities":   listOf(entity),
	}, object{"components": components()})
}

func prefab() object {
	return file("Pinwheel prefab", project.Version, object{"components": ref("components")}, object{"components": components()})
}

func settings() object {
	side := number().with("minimum", 16).with("maximum", project.MaxImageSide)
	return file("Pinwheel project settings", project.Version, object{
		"title":   text().about("Of the window or the web page."),
		"view":    vec2().with("items", side).about("The width and height that the player sees, in pixels."),
		"actions": mapOf(listOf(ref("key"))).about("Names for keys and buttons."),
		"values":  mapOf(anyOf(typed("number", "boolean", "string"), vec2())).about("What the values that outlive a scene start as."),
	}, object{"key": key()})
}

func components() object {
	all, defaults, symbols := object{}, project.Defaults(), &vm.Symbols{}
	for _, c := range project.Components() {
		var s object
		switch c.Bit {
		case project.HasTags:
			s = listOf(text())
		case project.HasCustom:
			s = mapOf(mapOf(number()))
		default:
			keys := object{}
			for _, f := range c.Fields {
				form := field(f).about(f.Summary)
				if keys[f.Name] = form; f.JSON != nil && f.Kind != project.TextField {
					form.orElse(f.JSON(&defaults, symbols))
				}
			}
			s = record(keys)
		}
		all[c.Name] = anyOf(s, typed("null").about("Takes the prefab's away.")).about(c.Summary)
	}
	return record(all)
}

func field(f project.Field) object {
	switch f.Kind {
	case project.NumberField:
		return number()
	case project.BoolField:
		return typed("boolean")
	case project.Vec2Field:
		return vec2()
	case project.ColorField:
		return color()
	case project.LayersField:
		return listOf(typed("integer").with("minimum", 1).with("maximum", 32))
	case project.TextField:
		if f.Choices != nil {
			return choice(f.Choices)
		}
		return text()
	}
	switch f.Name {
	case "animations":
		return mapOf(record(object{
			"frames": listOf(typed("integer").with("minimum", 0)).with("minItems", 1),
			"fps":    number().with("exclusiveMinimum", 0),
			"loop":   typed("boolean"),
		}, "frames"))
	case "overrides":
		return mapOf(typed("object"))
	}
	return typed("object")
}

func color() object {
	channels := listOf(number().with("minimum", 0).with("maximum", 1)).with("minItems", 3).with("maxItems", 4)
	return anyOf(text().with("pattern", `^\s*#?([0-9a-fA-F]{2}){3,4}\s*$`), channels)
}
