// Package schema describes a project's files in JSON Schema (draft 7), so that
// text editors can complete and check them. The schemas cover structure only.
// What names refer to, and the types of wires, are left to "pinwheel check".
package schema

import (
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/input"
	"pinwheel/internal/source"
)

// Dir is the folder of a project that holds its schemas.
const Dir = "schemas"

// EditorFile is where a project keeps EditorSettings.
const EditorFile = ".vscode/settings.json"

// EditorSettings ties the schemas to their files in Visual Studio Code.
const EditorSettings = `{
  "files.associations": {"*.behavior": "json", "*.scene": "json", "*.prefab": "json"},
  "json.schemas": [
    {"fileMatch": ["*.behavior"], "url": "./schemas/behavior.schema.json"},
    {"fileMatch": ["*.scene"], "url": "./schemas/scene.schema.json"},
    {"fileMatch": ["*.prefab"], "url": "./schemas/prefab.schema.json"},
    {"fileMatch": ["pinwheel.json"], "url": "./schemas/settings.schema.json"}
  ]
}
`

// Files returns the schemas, by project path.
func Files(catalog *ops.Catalog) (map[string][]byte, error) {
	files := map[string][]byte{}
	for name, s := range map[string]object{"behavior": behavior(catalog), "scene": scene(), "prefab": prefab(), "settings": settings()} {
		path := Dir + "/" + name + ".schema.json"
		text, err := json.Marshal(s.with("$schema", "http://json-schema.org/draft-07/schema#"))
		if err != nil {
			return nil, err
		}
		value, problems := source.ParseJSON(path, text)
		if value == nil {
			return nil, errors.New(problems.String())
		}
		// One line for each op or component, so that a refresh makes a small diff.
		files[path] = source.Format(value, func(keys []string) bool {
			return len(keys) < 2 || keys[0] == "definitions" && len(keys) < 4 && (keys[1] == "ops" || keys[1] == "components")
		})
	}
	return files, nil
}

// An object is a schema, or a map of them.
type object map[string]any

func (o object) with(key string, value any) object {
	o[key] = value
	return o
}

func (o object) merge(other object) object {
	maps.Copy(o, other)
	return o
}

func (o object) describe(text string) object { return o.with("description", text) }

func (o object) withDefault(v *source.Value) object {
	return o.with("default", json.RawMessage(v.String()))
}

func typed(names ...string) object { return object{"type": names} }

func text() object   { return typed("string") }
func number() object { return typed("number") }
func vec2() object   { return listOf(number()).with("minItems", 2).with("maxItems", 2) }

func listOf(item object) object { return typed("array").with("items", item) }
func mapOf(value object) object { return typed("object").with("additionalProperties", value) }
func anyOf(of ...object) object { return object{"anyOf": of} }

// ref wraps the reference in "allOf", because draft 7 ignores any key beside a "$ref".
func ref(name string) object { return object{"allOf": []object{{"$ref": "#/definitions/" + name}}} }

// record is an object with these keys and no others.
func record(keys object, required ...string) object {
	s := typed("object").with("properties", keys).with("additionalProperties", false)
	if len(required) > 0 {
		s["required"] = required
	}
	return s
}

func file(title string, version int, keys, definitions object) object { //nolint:unparam // behaviors and scenes have versions of their own
	keys["$schema"] = text()
	keys["version"] = object{"const": version}.describe("The version of the format.")
	return record(keys, "version").with("title", title).with("definitions", definitions)
}

// choice offers some words, and accepts them and their aliases in any letter case, as Pinwheel does.
func choice(words []string, aliases ...string) object {
	var patterns []string
	for _, word := range slices.Concat(words, aliases) {
		var pattern strings.Builder
		for _, r := range word {
			if lower, upper := strings.ToLower(string(r)), strings.ToUpper(string(r)); lower != upper {
				pattern.WriteString("[" + lower + upper + "]")
			} else {
				pattern.WriteString(regexp.QuoteMeta(lower))
			}
		}
		patterns = append(patterns, pattern.String())
	}
	return anyOf(object{"enum": words}, text().with("pattern", `^\s*(`+strings.Join(patterns, "|")+`)\s*$`))
}

func key() object {
	var short []string
	for _, name := range input.Names() {
		if rest := strings.TrimPrefix(strings.TrimPrefix(name, "Digit"), "Arrow"); rest != name {
			short = append(short, rest)
		}
	}
	return choice(input.Names(), short...)
}

func literal(t types.Type) object {
	switch t.Form() {
	case types.NumberForm:
		return number()
	case types.BoolForm:
		return typed("boolean")
	case types.PairForm:
		return vec2()
	case types.EntityForm:
		return typed("string", "null")
	case types.ListForm:
		return listOf(literal(t.Item()))
	case types.RecordForm:
		return typed("object")
	}
	return text()
}

// compoundType is the spelling of a list or a record type, roughly: a pattern cannot match nested braces.
func compoundType() object {
	return text().with("pattern", `^\s*(\w+\s*\[\]|\{[\s\S]+\})(\s*\[\])*\s*$`).with("examples", []string{"float[]", "{name: string, price: float}[]"})
}

// declaration is a type and a default, as a var or a game value has them, with some other keys.
func declaration(aboutDefault string, keys object) object {
	var byType []object
	defaultIs := func(value object) object { return object{"properties": object{"default": value}} }
	for _, t := range types.Simple() {
		byType = append(byType, when("type", t.String(), defaultIs(literal(t))), when("type", types.ListOf(t).String(), defaultIs(listOf(literal(t)))))
	}
	keys["type"] = anyOf(object{"enum": types.Names()}, compoundType())
	keys["default"] = object{}.describe(aboutDefault)
	return record(keys, "type").with("allOf", byType)
}

func has(key string) object { return object{"required": []string{key}} }

// when applies a schema to the objects in which a key has some value.
func when(key, value string, then object) object {
	return object{"if": object{"properties": object{key: object{"const": value}}, "required": []string{key}}, "then": then}
}
