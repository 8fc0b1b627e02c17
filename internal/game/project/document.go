package project

import (
	"cmp"

	"pinwheel/internal/behavior/graph"
)

// Document returns a behavior as its file has it now, or nil. The path is as a file writes it.
func (c *Content) Document(written string) *graph.Document {
	if f := c.AssetAt(written); f != nil && !f.Removed {
		return f.Doc()
	}
	return nil
}

// Overrider returns the name of an entity or a prefab that overrides a value of a behavior's node, or "".
func (c *Content) Overrider(file, node string) string {
	for _, spec := range c.Specs {
		for _, overridden := range spec.Overrides.Members() {
			if spec.Setup == nil {
				break
			}
			if n := spec.Setup.Program.Node(overridden.Key); n != nil && n.File == file && n.Local == node {
				return cmp.Or(c.Names.Text(spec.Name), spec.Prefab)
			}
		}
	}
	return ""
}
