package schema

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
)

func behavior(catalog *vm.Catalog) object {
	var byOp, byType []object
	for _, op := range catalog.Ops() {
		byOp = append(byOp, when("op", op.Name, fitting(op)))
	}
	definitions := object{"ops": object{"allOf": byOp}, "key": key(), "any_input": binding(anyLiteral())}
	for i, name := range graph.TypeNames() {
		definitions[name+"_input"] = binding(literal(graph.Type(i)))
		byType = append(byType, when("type", name, object{"properties": object{"default": literal(graph.Type(i))}}))
	}
	variable := record(object{
		"type":    object{"enum": graph.TypeNames()},
		"default": object{}.about("Without one, the var starts unset and reads as zero."),
	}, "type").with("allOf", byType)
	edge := record(object{
		"from": text().about("The id of the node that control leaves."),
		"to":   text().about("The id of the node that runs next."),
		"out":  text().with("examples", []string{graph.DefaultPort, "then", "else"}).about("The port that control leaves by."),
		"in":   object{"const": graph.DefaultPort},
	}, "from", "to")
	return file("Pinwheel behavior", graph.Version, object{
		"name":   text(),
		"vars":   mapOf(variable).about("What each entity remembers."),
		"root":   text().about("The id of the task, tree or machine that the entity runs."),
		"nodes":  listOf(node(catalog)),
		"edges":  listOf(edge).about("Control runs along these, in file order."),
		"editor": typed("object").about("The editor's own. It never changes behavior."),
	}, definitions)
}

func node(catalog *vm.Catalog) object {
	var summaries []string
	for _, op := range catalog.Ops() {
		summaries = append(summaries, op.Summary)
	}
	keys := object{
		"id":     text().with("pattern", "^[^/]+$").about("Unique in the file, with no slash."),
		"op":     object{"enum": catalog.Names(), "enumDescriptions": summaries},
		"note":   text().about("Free text, which the editor shows."),
		"params": typed("object").about("Settings that are fixed while the game runs."),
		"in":     typed("object").about("Data pins, each bound to a value, a node or a var."),
		"weight": number().about("Its share of the draws of a RandomSelector."),
	}
	for list := range graph.ListCount {
		keys[list.String()] = listOf(text()).about("Node ids, in order.")
	}
	return ref("ops").merge(record(keys, "id", "op"))
}

// fitting is what a node of one op must be, beyond any node.
func fitting(op *vm.Op) object {
	params, needsParams := pins(op.Params, param)
	in, needsInputs := pins(op.In, func(pin vm.Pin) object {
		if op.Shape != nil { // its type follows from a param, or from a var
			return ref("any_input")
		}
		return ref(pin.Type.String() + "_input")
	})
	if op.Shape != nil {
		in["patternProperties"] = object{`^vars\.`: ref("any_input")}
	}
	keys, required := object{"op": object{}.about(op.Summary), "params": params, "in": in}, []string{"op"}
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
	return object{"properties": keys, "required": required}
}

func pins(list vm.Pins, form func(vm.Pin) object) (s object, needed bool) {
	keys := object{}
	var required []string
	for _, pin := range list {
		keys[pin.Name] = form(pin).about(pin.String())
		if pin.Required() {
			required = append(required, pin.Name)
		}
	}
	return record(keys, required...), len(required) > 0
}

func param(pin vm.Pin) object {
	s := literal(pin.Type)
	switch {
	case pin.Fields != nil:
		s, _ = pins(pin.Fields, param)
	case pin.Choices != nil:
		s = choice(pin.Choices, pin.Aliases...)
	case pin.Names == project.NamesKey:
		s = ref("key")
	}
	if pin.HasDefault {
		return s.orElse(pin.Default.JSON())
	}
	return s
}

func binding(value object) object {
	has := func(key string) object { return object{"required": []string{key}} }
	derived := anyOf(has("from"), has("var"))
	return record(object{
		"value":  value.about("A literal."),
		"from":   text().about("The id of the node to read."),
		"out":    text().about("Which of its outputs. The default is the first."),
		"var":    text().about("The var to read."),
		"scale":  number().about("Multiplies what is read."),
		"offset": number().about("Is added after the scale."),
	}).merge(object{
		"oneOf":        []object{has("value"), has("from"), has("var")},
		"dependencies": object{"out": has("from"), "scale": derived, "offset": derived},
	})
}
