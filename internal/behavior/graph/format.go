package graph

import "pinwheel/internal/source"

// Format is the document's canonical text: keys in a fixed order, and one line
// for each var, node, edge and position, so that a small edit is a small diff.
func (d *Document) Format() []byte {
	var file, vars object
	for _, v := range d.Vars {
		var declared object
		declared.text("type", v.Type.String())
		declared.value("default", v.Default)
		vars.value(v.Name, declared.json())
	}
	file.text("$schema", d.Schema)
	file.text("name", d.Name)
	file.value("version", source.NewNumber(Version))
	file.object("vars", vars)
	file.text("root", d.Root.ID)
	file.list("nodes", source.ListOf(d.Nodes, Node.json))
	file.list("edges", source.ListOf(d.Edges, Edge.json))
	file.object("editor", d.Editor.Members())
	return source.Format(file.json(), func(path []string) bool {
		return len(path) < 2 || len(path) == 2 && path[0] == "editor"
	})
}

func (n Node) json() *source.Value {
	var node, in object
	for _, b := range n.In {
		var binding object
		binding.value("value", b.Value)
		binding.text("from", b.From)
		binding.text("out", b.Out)
		binding.text("var", b.Var)
		if len(binding) == 0 {
			binding.value("var", source.NewString(""))
		}
		binding.value("scale", b.Scale)
		binding.value("offset", b.Offset)
		in.value(b.Pin, binding.json())
	}
	node.value("id", source.NewString(n.ID))
	node.value("op", source.NewString(n.Op))
	node.object("params", n.Params)
	node.object("in", in)
	node.value("weight", n.Weight)
	for l, refs := range n.Lists {
		node.list(List(l).String(), source.ListOf(refs, Ref.json))
	}
	node.text("note", n.Note)
	return node.json()
}

func (r Ref) json() *source.Value { return source.NewString(r.ID) }

func (e Edge) json() *source.Value {
	var edge object
	edge.value("from", e.From.json())
	edge.text("out", e.Out)
	edge.value("to", e.To.json())
	return edge.json()
}

// object builds a JSON object, leaving out whatever is empty.
type object []source.Field

func (o object) json() *source.Value { return source.NewObject(o...) }

func (o *object) value(key string, v *source.Value) {
	if v != nil {
		*o = append(*o, source.Field{Key: key, Value: v})
	}
}

func (o *object) text(key, text string) {
	if text != "" {
		o.value(key, source.NewString(text))
	}
}

func (o *object) object(key string, fields object) {
	if len(fields) > 0 {
		o.value(key, fields.json())
	}
}

func (o *object) list(key string, list *source.Value) {
	if len(list.Items) > 0 {
		o.value(key, list)
	}
}
