package canvas

import (
	"slices"

	"pinwheel/editor/internal/refactor"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
)

func (c *Canvas) selectionHasDataNode() bool {
	return slices.ContainsFunc(c.selectedKeys, func(key string) bool { return c.doc.Is(key, ops.Data) })
}

func (c *Canvas) selectionHasFormula() bool {
	return slices.ContainsFunc(c.selectedKeys, func(key string) bool { return refactor.HasFormula(c.doc, key) })
}

func (c *Canvas) selectionHasControlNode() bool {
	return slices.ContainsFunc(c.selectedKeys, func(key string) bool {
		op := c.doc.Op(key)
		return op != nil && (op.FitsEdge() || op.Fits(graph.Children))
	})
}

func (c *Canvas) toFormula() {
	c.edit(func() error {
		changed, err := refactor.ToFormula(c.doc, c.selectedKeys)
		if err == nil {
			c.Select(changed...)
		}
		return err
	})
}

// toNodes selects the new nodes with the old, so that toFormula then undoes it.
func (c *Canvas) toNodes() {
	c.edit(func() error {
		added, err := refactor.ToNodes(c.doc, c.selectedKeys)
		if err == nil {
			c.Select(slices.Concat(c.selectedKeys, added)...)
			c.syncDiagram()
			c.panToShow(c.selectionBounds())
		}
		return err
	})
}

func (c *Canvas) collapse() {
	c.request(Request{Kind: MakeSubtree, Nodes: slices.Clone(c.selectedKeys)})
}
