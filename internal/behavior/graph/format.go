package graph

import "pinwheel/internal/source"

// Format is the document's canonical text: keys in a fixed order, and one line
// for each var, node, edge and position, so that a small edit is a small diff.
func (d *Document) Format() []byte {
	var file, vars source.Builder
	for _, v := range d.Vars {
		var declared source.Builder
		declared.Text("type", v.Type.String())
		declared.Add("default", v.Default)
		vars.Add(v.Name, declared.JSON())
	}
	file.AddUnlessEmpty("$schema", source.NewString(d.Schema))
	file.AddUnlessEmpty("name", source.NewString(d.Name))
	file.Number("version", Version)
	file.AddUnlessEmpty("vars", vars.JSON())
	file.AddUnlessEmpty("root", source.NewString(d.Root.ID))
	file.AddUnlessEmpty("nodes", source.ListOf(d.Nodes, Node.json))
	file.AddUnlessEmpty("edges", source.ListOf(d.Edges, Edge.json))
	file.AddUnlessEmpty("editor", d.Editor)
	return source.Format(file.JSON(), func(path []string) bool {
		return len(path) < 2 || len(path) == 2 && path[0] == "editor"
	})
}

func (n Node) json() *source.Value {
	var node, in source.Builder
	for _, b := range n.In {
		var binding source.Builder
		binding.Add("value", b.Value)
		binding.AddUnlessEmpty("from", source.NewString(b.From))
		binding.AddUnlessEmpty("out", source.NewString(b.Out))
		binding.AddUnlessEmpty("var", source.NewString(b.Var))
		if len(binding) == 0 {
			binding.Text("var", "")
		}
		binding.Add("scale", b.Scale)
		binding.Add("offset", b.Offset)
		in.Add(b.Pin, binding.JSON())
	}
	node.Text("id", n.ID)
	node.Text("op", n.Op)
	node.AddUnlessEmpty("params", source.NewObject(n.Params...))
	node.AddUnlessEmpty("in", in.JSON())
	node.Add("weight", n.Weight)
	for l, refs := range n.Lists {
		node.AddUnlessEmpty(List(l).String(), source.ListOf(refs, Ref.json))
	}
	node.AddUnlessEmpty("note", source.NewString(n.Note))
	return node.JSON()
}

func (r Ref) json() *source.Value { return source.NewString(r.ID) }

func (e Edge) json() *source.Value {
	var edge source.Builder
	edge.Add("from", e.From.json())
	edge.AddUnlessEmpty("out", source.NewString(e.Out))
	edge.Add("to", e.To.json())
	return edge.JSON()
}
