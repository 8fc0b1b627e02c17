// Package graph reads and writes .behavior files. A Document is what the file
// says, whether or not it makes sense: package compile checks that.
package graph

import (
	"slices"

	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// Version is the newest format that this build reads, and the one it writes.
const Version = 1

// DefaultPort is the control port of an edge that names none.
const DefaultPort = "exec"

// A Document is one .behavior file.
type Document struct {
	Schema string // where a text editor finds the JSON schema
	Name   string
	Vars   []Var
	Root   Ref // its ID is "" if there is none
	Nodes  []Node
	Edges  []Edge
	// Editor holds positions, comment frames and keys unknown to us. It may be nil.
	Editor *source.Value
}

// A Var is one variable, of which each entity has a copy.
type Var struct {
	Name    string
	Type    types.Type
	Default *source.Value // nil: starts unset
	Role    Role
	// BadType says that the file's type could not be read, which has been reported.
	BadType bool
	source.Pos
}

// A Role is what a var is to a Subtree node that includes its file.
type Role uint8

const (
	Shared Role = iota // one var with the including file's of that name
	Input              // each Subtree node has a copy, and an input pin that sets it
	Output             // each has a copy, and an output pin that reads it
	Local              // each has a copy
)

// RoleNames lists the roles as files spell them, indexed by Role.
func RoleNames() []string { return []string{"shared", "input", "output", "local"} }

func (r Role) String() string { return RoleNames()[r] }

// A Ref names a node.
type Ref struct {
	ID string
	source.Pos
}

// A Node is one use of an op.
type Node struct {
	ID, Op, Note string
	Params       []source.Field
	In           []Binding
	Lists        [ListCount][]Ref
	Weight       *source.Value // its share of a RandomSelector's draw; nil is 1
	source.Pos                 // the opening brace
	IDPos, OpPos source.Pos
	// Malformed says that the file gives it no op, which has been reported.
	Malformed bool
}

// A Binding feeds one data pin, from exactly one of Value, From, Var and Formula.
type Binding struct {
	Pin           string
	Value         *source.Value
	From, Out     string
	Var           string
	Formula       *source.Value // a string, or nil
	Scale, Offset *source.Value // numbers, or nil
	// Malformed says that the file has none of the four, which has been reported.
	Malformed bool
	source.Pos
}

// An Edge passes control. Out is "" for DefaultPort.
type Edge struct {
	From, To Ref
	Out      string
	source.Pos
}

// Port is the control port that the edge leaves.
func (e Edge) Port() string {
	if e.Out == "" {
		return DefaultPort
	}
	return e.Out
}

// List is one of the keys under which a node names the nodes that it owns.
type List uint8

const (
	Decorators List = iota
	Services
	Children
	States
	Entry
	Active
	Exit
	Transitions
	ListCount
)

// String is the list's key in the file.
func (l List) String() string {
	return [...]string{"decorators", "services", "children", "states", "entry", "active", "exit", "transitions"}[l]
}

// Node finds a node by id, or gives nil.
func (d *Document) Node(id string) *Node {
	return find(d.Nodes, func(n *Node) bool { return n.ID == id })
}

// Var finds a var by name, or gives nil.
func (d *Document) Var(name string) *Var {
	return find(d.Vars, func(v *Var) bool { return v.Name == name })
}

// Binding finds what feeds a pin, or gives nil.
func (n *Node) Binding(pin string) *Binding {
	return find(n.In, func(b *Binding) bool { return b.Pin == pin })
}

// Param finds a param's value, or gives nil.
func (n *Node) Param(name string) *source.Value {
	if f := find(n.Params, func(f *source.Field) bool { return f.Key == name }); f != nil {
		return f.Value
	}
	return nil
}

// Text is a param's text, or "" if it is absent or not text.
func (n *Node) Text(param string) string {
	if v := n.Param(param); v.Is(source.String) {
		return v.Text
	}
	return ""
}

func find[T any](items []T, match func(*T) bool) *T {
	for i := range items {
		if match(&items[i]) {
			return &items[i]
		}
	}
	return nil
}

// Clone is a copy that shares nothing changeable with n.
func (n Node) Clone() Node {
	n.Params = slices.Clone(n.Params)
	n.In = slices.Clone(n.In)
	for l := range n.Lists {
		n.Lists[l] = slices.Clone(n.Lists[l])
	}
	return n
}

// Clone is a copy that shares nothing changeable with d.
func (d *Document) Clone() *Document {
	c := *d
	c.Vars = slices.Clone(d.Vars)
	c.Edges = slices.Clone(d.Edges)
	c.Nodes = slices.Clone(d.Nodes)
	for i := range c.Nodes {
		c.Nodes[i] = c.Nodes[i].Clone()
	}
	return &c
}
