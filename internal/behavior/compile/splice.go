package compile

import (
	"slices"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/source"
)

// A scope is one file at one place in the behavior.
type scope struct {
	file     string
	doc      *graph.Document
	within   *node // the Subtree that includes it
	nodes    map[string]*node
	varIndex map[string]int // by the name that the file uses
	types    *typecheck.Scope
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
	if len(c.nodes)+len(s.doc.Nodes) > maxNodes {
		c.tooLarge = true
		if s.within != nil {
			c.errorf(s.within, source.Pos{}, "", " takes the behavior over the limit of 20,000 nodes")
		} else {
			c.fileErrorf(s, s.doc.Nodes[maxNodes].Pos, "the behavior is over the limit of 20,000 nodes")
		}
		return nil
	}
	s.doc = c.overridden(s)
	s.types = typecheck.NewScope(s.doc, typecheck.Options{Catalog: c.Catalog, Project: c.Project, Open: c.openDocument})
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
	c.spliceSubtrees(s, root, c.nodes[first:])
	return root
}

// spliceSubtrees splices those of a scope's Subtree nodes that are used.
func (c *compiler) spliceSubtrees(s *scope, root *node, nodes []*node) {
	isSubtree := func(n *node) bool { return n.Op.Is(ops.Includes) }
	if !slices.ContainsFunc(nodes, isSubtree) {
		return
	}
	used := s.usedNodes(root)
	for _, n := range nodes {
		if used[n] && isSubtree(n) && !c.tooLarge {
			c.spliceSubtree(n)
		}
	}
}

// prefix is what comes before the ids of the scope's nodes.
func (s *scope) prefix() string {
	if s.within == nil {
		return ""
	}
	return s.within.ID + "/"
}

// An openedFile is what Options.Open gave.
type openedFile struct {
	file     string
	doc      *graph.Document
	problems source.Problems
	err      error
}

func (c *compiler) open(path string) *openedFile {
	if c.opened[path] == nil {
		f := &openedFile{}
		f.file, f.doc, f.problems, f.err = c.Open(path)
		c.opened[path] = f
	}
	return c.opened[path]
}

func (c *compiler) openDocument(path string) *graph.Document {
	if c.Open == nil {
		return nil
	}
	return c.open(path).doc
}

func (c *compiler) addNode(s *scope, doc *graph.Node) {
	n := &node{ordinal: len(c.nodes), doc: doc, scope: s, Node: &ir.Node{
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
	if n.Op == nil && !doc.Malformed {
		c.errorf(n, doc.OpPos, "", " has an unknown op %q%s", doc.Op, c.hint(doc.Op, c.Catalog.Names))
	}
}

func (c *compiler) spliceSubtree(n *node) {
	path := n.doc.Param("path")
	if !path.Is(source.String) {
		return // reported with the other params
	}
	if c.Open == nil {
		c.errorf(n, path.Pos, "path", " needs the file %q, and this behavior has no folder to find it in", path.Text)
		return
	}
	f := c.open(path.Text)
	file, doc, err := f.file, f.doc, f.err
	for _, p := range f.problems {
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
		n.inner = &scope{file: file, doc: doc, within: n}
		n.spliced = c.splice(n.inner)
	}
}

func (n *node) is(kind ops.Kind) bool { return n.Op != nil && n.Op.Kind == kind }
