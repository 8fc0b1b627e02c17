package canvas

import (
	"slices"

	"pinwheel/editor/internal/ui"
)

// A selection is either some nodes or one comment frame.
type selection struct {
	selectedKeys    []string // oldest first
	isSelected      map[string]bool
	selectedComment int // the index of the selected comment frame, or -1
}

// filterSelection deselects the nodes that fail a test, and drops duplicates.
func (s *selection) filterSelection(wanted func(key string) bool) {
	before := s.selectedKeys
	s.selectedKeys, s.isSelected = nil, make(map[string]bool, len(before))
	for _, key := range before {
		if !s.isSelected[key] && wanted(key) {
			s.selectedKeys, s.isSelected[key] = append(s.selectedKeys, key), true
		}
	}
}

// singleSelected is the selected node if there is exactly one, or "".
func (s *selection) singleSelected() string {
	if len(s.selectedKeys) != 1 {
		return ""
	}
	return s.selectedKeys[0]
}

// Selection lists the selected nodes' keys, oldest first. The caller must not change it.
func (c *Canvas) Selection() []string {
	if !slices.ContainsFunc(c.selectedKeys, func(key string) bool { return c.doc.Node(key) == nil }) {
		return c.selectedKeys
	}
	c.followRenames()
	c.filterSelection(func(key string) bool { return c.doc.Node(key) != nil })
	return c.selectedKeys
}

// Select replaces the selection.
func (c *Canvas) Select(keys ...string) {
	c.selection = selection{selectedKeys: slices.Clone(keys), selectedComment: -1}
	c.filterSelection(func(key string) bool { return c.doc.Node(key) != nil })
}

func (c *Canvas) selectAll() {
	var keys []string
	for _, b := range c.diagram.boxes {
		keys = append(keys, b.main.key)
	}
	c.Select(keys...)
}

func (c *Canvas) boxSelected(b *box) bool {
	return slices.ContainsFunc(b.nodes, func(nv *nodeView) bool { return c.isSelected[nv.key] })
}

// selectionBounds encloses the selected boxes. It is empty if there are none.
func (c *Canvas) selectionBounds() ui.Rect {
	return boundsOf(filterBoxes(c.diagram.boxes, c.boxSelected))
}
