package ir

// Deprecated: use Listed, or Program.Priority.
func (n *Node) Priority() int {
	if n.Listed {
		return 0
	}
	return -1
}
