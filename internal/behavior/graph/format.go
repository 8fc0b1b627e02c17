package graph

import (
	"bytes"
	"slices"

	"pinwheel/internal/source"
)

// Format is the document's canonical text: keys in a fixed order, and one line
// for each var, node, edge and position, so that a small edit is a small diff.
func (d *Document) Format() []byte {
	var file, vars source.ObjectBuilder
	for _, v := range d.Vars {
		vars.Add(v.Name, v.json())
	}
	file.AddTextUnlessEmpty("$schema", d.Schema)
	file.AddTextUnlessEmpty("name", d.Name)
	file.Add("version", source.NewNumber(Version))
	file.AddUnlessEmpty("vars", vars.Object())
	file.AddTextUnlessEmpty("root", d.Root.ID)
	file.AddUnlessEmpty("nodes", source.ListOf(d.Nodes, Node.json))
	file.AddUnlessEmpty("edges", source.ListOf(d.Edges, Edge.json))
	file.AddUnlessEmpty("editor", d.Editor)
	return source.Format(file.Object(), func(path []string) bool {
		return len(path) < 2 || len(path) == 2 && path[0] == "editor"
	})
}

// FormatNode is Format, given the canonical text from before one node changed.
func (d *Document) FormatNode(canonical []byte, index int) []byte {
	return replaceEntry(canonical, `"nodes": [`, index, d.Nodes[index].json().String())
}

// FormatVar is Format, given the canonical text from before one var changed.
func (d *Document) FormatVar(canonical []byte, index int) []byte {
	v := d.Vars[index]
	return replaceEntry(canonical, `"vars": {`, index, source.NewString(v.Name).String()+": "+v.json().String())
}

// replaceEntry replaces the text of one line in a section of canonical text, keeping its indent and its comma.
func replaceEntry(canonical []byte, section string, index int, entry string) []byte {
	_, rest, _ := bytes.Cut(canonical, []byte("\n  "+section+"\n"))
	for range index {
		_, rest, _ = bytes.Cut(rest, []byte("\n"))
	}
	rest = bytes.TrimLeft(rest, " ")
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	from := len(canonical) - len(rest)
	to := from + len(bytes.TrimSuffix(line, []byte(",")))
	return slices.Concat(canonical[:from], []byte(entry), canonical[to:])
}

func (v Var) json() *source.Value {
	var declared source.ObjectBuilder
	declared.AddTextUnlessEmpty("type", v.Type.String())
	declared.Add("default", v.Default)
	if v.Role != Shared {
		declared.AddText("role", v.Role.String())
	}
	return declared.Object()
}

func (n Node) json() *source.Value {
	var node, in source.ObjectBuilder
	for _, b := range n.In {
		var binding source.ObjectBuilder
		binding.Add("value", b.Value)
		binding.AddTextUnlessEmpty("from", b.From)
		binding.AddTextUnlessEmpty("out", b.Out)
		binding.AddTextUnlessEmpty("var", b.Var)
		binding.Add("formula", b.Formula)
		if len(binding.Object().Fields) == 0 {
			binding.Add("var", source.NewString(""))
		}
		binding.Add("scale", b.Scale)
		binding.Add("offset", b.Offset)
		in.Add(b.Pin, binding.Object())
	}
	node.Add("id", source.NewString(n.ID))
	node.Add("op", source.NewString(n.Op))
	node.AddUnlessEmpty("params", source.NewObject(n.Params...))
	node.AddUnlessEmpty("in", in.Object())
	node.Add("weight", n.Weight)
	for l, refs := range n.Lists {
		node.AddUnlessEmpty(List(l).String(), source.ListOf(refs, Ref.json))
	}
	node.AddTextUnlessEmpty("note", n.Note)
	return node.Object()
}

func (r Ref) json() *source.Value { return source.NewString(r.ID) }

func (e Edge) json() *source.Value {
	var edge source.ObjectBuilder
	edge.Add("from", e.From.json())
	edge.AddTextUnlessEmpty("out", e.Out)
	edge.Add("to", e.To.json())
	return edge.Object()
}
