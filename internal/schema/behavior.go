package schema

import (
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
)

func behavior(catalog *ops.Catalog) object {
	var byOp []object
	for _, op := range catalog.Ops() {
		byOp = append(byOp, when("op", op.Name, nodeOfOp(op)))
	}
	definitions := object{"ops": object{"allOf": byOp}, "key": key(), "any_input": binding(object{})}
	for _, t := range types.Simple() {
		definitions[t.String()+"_input"] = binding(literal(t))
	}
	variable := declaration("Without one, the var starts unset and reads as zero.", object{
		"role": object{"enum": graph.RoleNames()}.describe("What it is to a Subtree node that includes this file. With any but shared, each such node has a copy."),
	})
	edge := record(object{
		"from": text().describe("The id of the node that control leaves."),
		"to":   text().describe("The id of the node that runs next."),
		"out":  text().with("examples", portNames(catalog)).describe("The port that control leaves by."),
		"in":   object{"const": graph.DefaultPort},
	}, "from", "to")
	return file("Pinwheel behavior", graph.Version, object{
		"name":   text(),
		"vars":   mapOf(variable).describe("What each entity remembers."),
		"root":   text().describe("The id of the task, tree or machine that the entity runs."),
		"nodes":  listOf(node(catalog)),
		"edges":  listOf(edge).describe("Control runs along these, in file order."),
		"editor": typed("object").describe("The editor's own. It never changes behavior."),
	}, definitions)
}

func portNames(catalog *ops.Catalog) (names []string) {
	for _, op := range catalog.Ops() {
		names = append(names, op.Ports(false)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func node(catalog *ops.Catalog) object {
	var summaries []string
	for _, op := range catalog.Ops() {
		summaries = append(summaries, op.Summary)
	}
	keys := object{
		"id":     text().with("pattern", "^[^/]+$").describe("Unique in the file, with no slash."),
		"op":     object{"enum": catalog.Names(), "enumDescriptions": summaries},
		"note":   text().describe("Free text, which the editor shows."),
		"params": typed("object").describe("Settings that are fixed while the game runs."),
		"in":     typed("object").describe("Data pins, each bound to a value, a node, a var or a formula."),
		"weight": number().describe("Its share of the draws of a RandomSelector."),
	}
	for list := range graph.ListCount {
		keys[list.String()] = listOf(text()).describe("Node ids, in order.")
	}
	return ref("ops").merge(record(keys, "id", "op"))
}

// nodeOfOp returns the constraints that an op adds to those on every node.
func nodeOfOp(op *ops.Op) object {
	// A name that may be computed is under either "params" or "in", so neither requires it.
	paramPins, inputPins := slices.Clone(op.Params), slices.Clone(op.In)
	var eitherPlace []object
	for i, pin := range op.Params {
		if !op.TakesAsInput(pin) {
			continue
		}
		if pin.Required() {
			under := func(key string) object { return has(key).with("properties", object{key: has(pin.Name)}) }
			eitherPlace = append(eitherPlace, anyOf(under("params"), under("in")))
		}
		paramPins[i] = pin.OrNone()
		inputPins = append(inputPins, pin.OrNone())
	}
	params, needsParams := pins(paramPins, param)
	in, needsInputs := pins(inputPins, func(pin ops.Pin) object {
		if op.Shape != nil || pin.AnyType || !pin.Type.IsSimple() { // its type follows from a param, a var or what feeds it
			return ref("any_input")
		}
		return ref(pin.Type.String() + "_input")
	})
	if op.Is(ops.Includes) { // its inputs are the other file's vars
		in["additionalProperties"] = ref("any_input")
	} else if op.Shape != nil {
		in["patternProperties"] = object{`^vars\.`: ref("any_input")}
	}
	keys, required := object{"op": object{}.describe(op.Summary), "params": params, "in": in}, []string{"op"}
	if needsParams {
		required = append(required, "params")
	}
	if needsInputs {
		required = append(required, "in")
	}
	for list := range graph.ListCount {
		if !op.Has(list) {
			keys[list.String()] = object{"maxItems": 0}
		}
	}
	s := object{"properties": keys, "required": required}
	if eitherPlace != nil {
		s["allOf"] = eitherPlace
	}
	return s
}

func pins(list ops.Pins, schemaOf func(ops.Pin) object) (s object, needed bool) {
	keys := object{}
	var required []string
	for _, pin := range list {
		keys[pin.Name] = schemaOf(pin).describe(pin.String())
		if pin.Required() {
			required = append(required, pin.Name)
		}
	}
	return record(keys, required...), len(required) > 0
}

func param(pin ops.Pin) object {
	s := literal(pin.Type)
	switch {
	case pin.Fields != nil:
		s, _ = pins(pin.Fields, param)
	case pin.Names == ops.NamesType:
		s = anyOf(choice(pin.Choices), compoundType())
	case pin.Choices != nil:
		s = choice(pin.Choices, pin.Aliases...)
	case pin.Names == project.NamesKey:
		s = ref("key")
	}
	if pin.HasDefault {
		return s.withDefault(pin.Default.JSON())
	}
	return s
}

func binding(value object) object {
	derived := anyOf(has("from"), has("var"))
	return record(object{
		"value":   value.describe("A literal."),
		"from":    text().describe("The id of the node to read."),
		"out":     text().describe("Which of its outputs. The default is the first."),
		"var":     text().describe("The var to read."),
		"formula": text().describe("A formula, such as distance(self.position, home) > 80."),
		"scale":   number().describe("Multiplies what is read."),
		"offset":  number().describe("Is added after the scale."),
	}).merge(object{
		"oneOf":        []object{has("value"), has("from"), has("var"), has("formula")},
		"dependencies": object{"out": has("from"), "scale": derived, "offset": derived},
	})
}
