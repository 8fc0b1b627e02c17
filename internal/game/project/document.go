package project

import "pinwheel/internal/behavior/graph"

// Document returns a behavior as its file has it now, or nil. The path is as a file writes it.
func (c *Content) Document(written string) *graph.Document {
	if f := c.AssetAt(written); f != nil && !f.Removed {
		return f.Doc
	}
	return nil
}
