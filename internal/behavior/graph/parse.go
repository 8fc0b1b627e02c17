package graph

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// Parse reads a .behavior file. It reports only errors of form, such as an
// unknown key. The document is nil if the file is not JSON or is too new.
// If there are problems, the document lacks what they name, so writing it
// back would lose work.
func Parse(file string, data []byte) (*Document, source.Problems) {
	// Nodes are read during parsing, to save memory. They have a reader of
	// their own, because their problems count only if the whole file parses.
	const maxReserved = 20_000
	nodes := make([]Node, 0, min(bytes.Count(data, []byte(`"id"`)), maxReserved))
	nodeReader := reader{Reader: source.Reader{File: file}}
	json, problems := source.StreamJSON(file, data, "nodes", func(v *source.Value) {
		n, ok := nodeReader.node(v)
		if ok {
			nodes = append(nodes, n)
		}
	})
	r := reader{Reader: source.Reader{File: file, Problems: problems}}
	if json == nil || !r.Version(json, Version) {
		return nil, r.Problems
	}
	r.Object(json, "the behavior", "$schema", "name", "version", "vars", "root", "nodes", "edges", "editor")
	d := &Document{
		Schema: r.String(json.Get("$schema"), `"$schema"`),
		Name:   r.String(json.Get("name"), `"name"`),
		Root:   r.ref(json.Get("root"), `"root"`),
		Nodes:  nodes,
	}
	if len(r.Map(json.Get("editor"), `"editor"`)) > 0 {
		d.Editor = json.Get("editor")
	}
	for _, f := range r.Map(json.Get("vars"), `"vars"`) {
		d.Vars = append(d.Vars, r.variable(f))
	}
	r.List(json.Get("nodes"), `"nodes"`) // reports any other kind of value
	r.Problems = append(r.Problems, nodeReader.Problems...)
	for _, v := range r.List(json.Get("edges"), `"edges"`) {
		if e, ok := r.edge(v); ok {
			d.Edges = append(d.Edges, e)
		}
	}
	return d, r.Problems
}

type reader struct {
	source.Reader
	describing bool // describe returns text only while this is set
}

func (r *reader) ref(v *source.Value, what string) Ref {
	if v == nil {
		return Ref{}
	}
	return Ref{r.String(v, what), v.Pos}
}

func (r *reader) variable(f source.Field) Var {
	what := fmt.Sprintf("var %q", f.Key)
	r.Object(f.Value, what, "type", "default", "role")
	v := Var{Name: f.Key, Default: f.Value.Get("default"), Pos: f.Pos}
	written := r.Require(f.Value, what, "type")
	name := r.String(written, "the type of "+what)
	t, err := types.FromText(name)
	v.Type, v.BadType = t, err != nil
	if err != nil && written.Is(source.String) {
		r.Errorf(written.Pos, "%s has an unknown type %.100q%v", what, name, err)
	}
	if role := f.Value.Get("role"); role != nil {
		index := slices.Index(RoleNames(), r.String(role, "the role of "+what))
		if index < 0 && role.Is(source.String) {
			r.Errorf(role.Pos, "%s has an unknown role %q%s", what, role.Text, source.HintOrList(role.Text, RoleNames()))
		}
		v.Role = Role(max(index, 0))
	}
	return v
}

// node reads a node twice if it has a problem, since building the descriptions
// that messages need costs more than reading a node that has none.
func (r *reader) node(v *source.Value) (Node, bool) {
	problems := len(r.Problems)
	r.describing = false
	n, ok := r.readNode(v)
	if len(r.Problems) == problems {
		return n, ok
	}
	r.Problems, r.describing = r.Problems[:problems], true
	return r.readNode(v)
}

// describe names a part of a node, for a message.
func (r *reader) describe(part, name, node string) string {
	switch {
	case !r.describing:
		return ""
	case name != "":
		part = strings.TrimSpace(part + " " + strconv.Quote(name))
	}
	return part + " of " + node
}

func (r *reader) readNode(v *source.Value) (Node, bool) {
	r.Node = ""
	id := r.ref(v.Get("id"), "a node's id")
	r.Node = id.ID
	what := "a node"
	if id.ID != "" && r.describing {
		what = fmt.Sprintf("node %q", id.ID)
	}
	if !r.Object(v, what, "id", "op", "note", "params", "in", "weight",
		"decorators", "services", "children", "states", "entry", "active", "exit", "transitions") {
		return Node{}, false
	}
	r.Require(v, what, "id")
	op := r.ref(r.Require(v, what, "op"), r.describe("the op", "", what))
	n := Node{
		ID: id.ID, Op: op.ID, Pos: v.Pos, IDPos: id.Pos, OpPos: op.Pos,
		Note:   r.String(v.Get("note"), r.describe("the note", "", what)),
		Params: r.Map(v.Get("params").Keep(), r.describe("the params", "", what)),
		Weight: r.number(v.Get("weight"), r.describe("the weight", "", what)),
	}
	for _, f := range r.Map(v.Get("in"), r.describe("", "in", what)) {
		n.In = append(n.In, r.binding(f, r.describe("input", f.Key, what)))
	}
	for l := range ListCount {
		if list := v.Get(l.String()); list != nil {
			for _, item := range r.List(list, r.describe("", l.String(), what)) {
				n.Lists[l] = append(n.Lists[l], r.ref(item, "a node's id"))
			}
		}
	}
	n.Malformed = !v.Get("op").Is(source.String)
	return n, v.Get("id").Is(source.String)
}

func (r *reader) number(v *source.Value, what string) *source.Value {
	r.Number(v, what, 0) // reports any other kind of value
	if v.Is(source.Number) {
		return v.Keep()
	}
	return nil
}

func (r *reader) binding(f source.Field, what string) Binding {
	v := f.Value
	if !v.Is(source.Object) {
		r.Errorf(v.Pos, `%s must be {"value": %.40s}, {"from": "node"}, {"var": "name"} or {"formula": "a + b"}`, what, v)
		return Binding{Pin: f.Key, Pos: f.Pos, Value: v.Keep()}
	}
	problems := len(r.Problems)
	r.Object(v, what, "value", "from", "out", "var", "formula", "scale", "offset")
	b := Binding{
		Pin: f.Key, Pos: f.Pos, Value: v.Get("value").Keep(),
		From:   r.String(v.Get("from"), `"from"`),
		Out:    r.String(v.Get("out"), `"out"`),
		Var:    r.String(v.Get("var"), `"var"`),
		Scale:  r.number(v.Get("scale"), `"scale"`),
		Offset: r.number(v.Get("offset"), `"offset"`),
	}
	r.String(v.Get("formula"), `"formula"`) // reports any other kind of value
	if v.Get("formula").Is(source.String) {
		b.Formula = v.Get("formula").Keep()
	}
	forms := 0
	for _, given := range v.Fields {
		if key := given.Key; key == "value" || key == "from" || key == "var" || key == "formula" {
			forms++
		}
	}
	b.Malformed = b.Value == nil && b.Formula == nil && !v.Get("from").Is(source.String) && !v.Get("var").Is(source.String)
	switch {
	case forms == 0 && len(r.Problems) > problems: // a misspelled key has been reported
	case forms != 1:
		r.Errorf(v.Pos, `%s needs exactly one of "value", "from", "var" and "formula"`, what)
	case b.Out != "" && b.From == "":
		r.Errorf(v.Get("out").Pos, `%s has "out", which goes only with "from"`, what)
	case (b.Value != nil || b.Formula != nil) && (b.Scale != nil || b.Offset != nil):
		r.Errorf(v.Pos, `%s has "scale" or "offset", which go only with "from" or "var"`, what)
	}
	return b
}

func (r *reader) edge(v *source.Value) (Edge, bool) {
	r.Object(v, "an edge", "from", "out", "to", "in")
	e := Edge{
		From: r.ref(r.Require(v, "an edge", "from"), `an edge's "from"`),
		To:   r.ref(r.Require(v, "an edge", "to"), `an edge's "to"`),
		Out:  r.String(v.Get("out"), `an edge's "out"`),
		Pos:  v.Pos,
	}
	if e.Out == DefaultPort {
		e.Out = ""
	}
	if in := v.Get("in"); in != nil && r.String(in, `an edge's "in"`) != DefaultPort {
		r.Errorf(in.Pos, `an edge carries control, so its "in" can only be "exec"; bind a data pin in the node's own "in"`)
	}
	return e, v.Get("from").Is(source.String) && v.Get("to").Is(source.String)
}
