package compile

import (
	"slices"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// A scope is one file at one place in the behavior.
type scope struct {
	file   string
	doc    *graph.Document
	within *node // the Subtree that includes it
	nodes  map[string]*node
	vars   map[string]*graph.Var
}

func (s *scope) ids() []string {
	ids := make([]string, len(s.doc.Nodes))
	for i, n := range s.doc.Nodes {
		ids[i] = n.ID
	}
	return ids
}

func (s *scope) varNames() []string {
	names := make([]string, len(s.doc.Vars))
	for i, v := range s.doc.Vars {
		names[i] = v.Name
	}
	return names
}

// files lists the files from the outermost down to this one.
func (s *scope) files() []string {
	if s.within == nil {
		return []string{s.file}
	}
	return append(s.within.scope.files(), s.file)
}

// splice adds a file's vars, nodes and edges, then those of its subtrees. It gives the file's root.
func (c *compiler) splice(s *scope) *node {
	if len(c.nodes)+len(s.doc.Nodes) > MaxNodes {
		c.tooLarge = true
		if s.within != nil {
			c.errorf(s.within, source.Pos{}, "", " takes the behavior over the limit of 20,000 nodes")
		} else {
			c.fileErrorf(s, s.doc.Nodes[MaxNodes].Pos, "the behavior is over the limit of 20,000 nodes")
		}
		return nil
	}
	c.addVars(s)
	first := len(c.nodes)
	s.nodes = make(map[string]*node, len(s.doc.Nodes))
	for i := range s.doc.Nodes {
		c.addNode(s, &s.doc.Nodes[i])
	}
	for _, e := range s.doc.Edges {
		c.edges = append(c.edges, edge{e, s})
	}
	root := s.nodes[s.doc.Root.ID]
	if root == nil && s.doc.Root.ID != "" {
		c.fileErrorf(s, s.doc.Root.Pos, "the root is %q, and there is no such node%s", s.doc.Root.ID, c.hint(s.doc.Root.ID, s.ids))
	}
	used := map[*node]bool{}
	markListed(root, used)
	for _, n := range c.nodes[first:] {
		if used[n] && n.Op.Is(ops.Includes) && !c.tooLarge {
			c.spliceSubtree(n)
		}
	}
	return root
}

func markListed(n *node, marked map[*node]bool) {
	if n == nil || marked[n] {
		return
	}
	marked[n] = true
	for _, list := range n.doc.Lists {
		for _, ref := range list {
			markListed(n.scope.nodes[ref.ID], marked)
		}
	}
}

func (c *compiler) addVars(s *scope) {
	s.vars = make(map[string]*graph.Var, len(s.doc.Vars))
	for i := range s.doc.Vars {
		declared := &s.doc.Vars[i]
		s.vars[declared.Name] = declared
		v := ir.Var{Name: declared.Name, Type: declared.Type, Default: types.Value{Type: declared.Type}}
		if v.Name == "" {
			c.fileErrorf(s, declared.Pos, "a var needs a name")
		}
		if declared.Default != nil {
			var err error
			v.Default, err = types.FromJSON(v.Type, declared.Default)
			if err != nil {
				c.fileErrorf(s, declared.Default.Pos, "the default of var %q %v", v.Name, err)
			}
			v.Set = true
		}
		switch index, shared := c.varIndex[v.Name]; {
		case !shared:
			c.varIndex[v.Name] = len(c.vars)
			c.vars = append(c.vars, v)
		case c.vars[index].Type != v.Type:
			c.errorf(s.within, source.Pos{}, "path", " shares var %q, which is a %s here and a %s in %s", v.Name, c.vars[index].Type, v.Type, s.file)
		case !c.vars[index].Set:
			c.vars[index] = v
		}
	}
}

func (c *compiler) addNode(s *scope, doc *graph.Node) {
	n := &node{doc: doc, scope: s, Node: &ir.Node{
		ID: doc.ID, File: s.file, Local: doc.ID, Pos: doc.Pos, Op: c.Catalog.Op(doc.Op), Weight: 1,
	}}
	if s.within != nil {
		n.ID, n.Within = s.within.ID+"/"+doc.ID, s.within.Node
	}
	switch first := s.nodes[doc.ID]; {
	case doc.ID == "" || strings.Contains(doc.ID, "/"):
		c.fileErrorf(s, doc.IDPos, `the id %q will not do: an id is any text that is not empty and has no "/"`, doc.ID)
	case first != nil:
		c.fileErrorf(s, doc.IDPos, "the id %q is already taken, on line %d", doc.ID, first.Pos.Line)
		c.problems[len(c.problems)-1].Node = doc.ID
	default:
		s.nodes[doc.ID], c.byID[n.ID] = n, n
		c.nodes = append(c.nodes, n)
	}
	if n.Op == nil {
		c.errorf(n, doc.OpPos, "", " has an unknown op %q%s", doc.Op, c.hint(doc.Op, c.Catalog.Names))
	}
}

func (c *compiler) spliceSubtree(n *node) {
	path := c.param(n, "path")
	if !path.Is(source.String) {
		return // reported with the other params
	}
	if c.Open == nil {
		c.errorf(n, path.Pos, "path", " needs the file %q, and this behavior has no folder to find it in", path.Text)
		return
	}
	file, doc, problems, err := c.Open(path.Text)
	for _, p := range problems {
		c.problems = append(c.problems, problem{Problem: p})
	}
	switch files := n.scope.files(); {
	case err != nil:
		c.errorf(n, path.Pos, "path", ": %v", err)
	case doc == nil:
		c.errorf(n, path.Pos, "path", " includes %s, which cannot be read", file)
	case slices.Contains(files, file):
		c.errorf(n, path.Pos, "path", " makes a cycle of subtrees: %s", strings.Join(append(files, file), " includes "))
	case len(files) > ir.MaxSubtreeDepth:
		c.errorf(n, path.Pos, "path", " nests subtrees deeper than the limit of %d", ir.MaxSubtreeDepth)
	default:
		n.spliced = c.splice(&scope{file: file, doc: doc, within: n})
	}
}

// markReached marks what the triggers and the root lead to, by any link.
func (c *compiler) markReached() {
	targets := map[*node][]*node{}
	for _, e := range c.edges {
		if from := e.scope.nodes[e.From.ID]; from != nil {
			targets[from] = append(targets[from], e.scope.nodes[e.To.ID])
		}
	}
	var visit func(n *node)
	visit = func(n *node) {
		if n == nil || n.reached {
			return
		}
		n.reached = true
		visit(n.spliced)
		for _, next := range targets[n] {
			visit(next)
		}
		for _, list := range n.doc.Lists {
			for _, ref := range list {
				visit(n.scope.nodes[ref.ID])
			}
		}
		for _, b := range n.doc.In {
			if from := n.scope.nodes[b.From]; from != nil && (from.Op == nil || from.Op.Kind == ops.Data) {
				visit(from)
			}
		}
	}
	visit(c.root)
	for _, n := range c.nodes {
		if n.is(ops.Trigger) {
			visit(n)
		}
	}
	for _, n := range c.nodes {
		if !n.reached {
			c.warnf(n, n.Pos, "", " never runs: nothing reaches it")
		}
	}
}

func (n *node) is(kind ops.Kind) bool { return n.Op != nil && n.Op.Kind == kind }
