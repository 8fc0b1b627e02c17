package interp

import (
	"slices"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/types"
)

// Renames are the nodes and vars of one file that have new names, old to new.
type Renames struct {
	File        string
	Nodes, Vars map[string]string
}

func (r *Renames) newID(n *ir.Node) string {
	if n.Reader != nil {
		return r.newID(n.Reader) + strings.TrimPrefix(n.ID, n.Reader.ID)
	}
	id := n.Local
	if name, ok := r.Nodes[id]; ok && n.File == r.File {
		id = name
	}
	if n.Within != nil {
		return r.newID(n.Within) + "/" + id
	}
	return id
}

// A mapping says which nodes and vars of a new program stand for those of an old one.
type mapping struct {
	from, to *Program
	nodes    []*ir.Node // by old index: the new node of the same id and op, or nil
	kept     []bool     // by new index: whether it is in nodes
	moved    []bool     // by old task: whether it, or a task that it is inside, has a new owner or list
	vars     []int      // by new index: the old var of the same name, if its type migrates, or -1
}

func newMapping(from, to *Program, renames *Renames) *mapping {
	m := &mapping{from: from, to: to, nodes: make([]*ir.Node, len(from.Nodes)), kept: make([]bool, len(to.Nodes))}
	hasRenamedFile := from.File == renames.File
	sameNodes := from.SharesNodes(to.Graph) && len(renames.Nodes) == 0
	for i, old := range from.Nodes {
		hasRenamedFile = hasRenamedFile || old.File == renames.File
		n := old
		if !sameNodes {
			n = to.Node(renames.newID(old))
		}
		if n == nil {
			n = to.Node(old.ID) // the rename may be in a version that does not compile
		}
		if n != nil && n.Op == old.Op && n.Listed == old.Listed && n.Waits == old.Waits && !m.kept[n.Index] {
			m.nodes[i], m.kept[n.Index] = n, true
		}
	}
	m.moved = make([]bool, len(from.tasks))
	if !sameNodes {
		m.findMoved()
	}
	m.vars = slices.Repeat([]int{-1}, len(to.Vars))
	for i, old := range from.Vars {
		prefix := ""
		if old.Within != nil {
			prefix = renames.newID(old.Within) + "/"
		}
		names := []string{old.Name, prefix + old.Local}
		if name, ok := renames.Vars[old.Local]; ok && hasRenamedFile {
			names = append(names, prefix+name)
		}
		for _, name := range names {
			if k := to.VarIndex(heap.HandleOf(name)); k >= 0 && types.Migrates(old.Type, to.Vars[k].Type) {
				m.vars[k] = i
			}
		}
	}
	return m
}

func (m *mapping) findMoved() {
	for i := range m.from.tasks {
		t := &m.from.tasks[i]
		owner := m.from.owner(t)
		m.moved[i] = !m.survives(&m.from.tasks[t.body]) || owner != nil && m.moved[owner.self]
	}
}

// task is the new task that stands for an old one, or nil.
func (m *mapping) task(old *task) *task {
	if n := m.nodes[old.Index]; n != nil {
		return &m.to.tasks[m.to.nodeOf(n).task]
	}
	return nil
}

// taskRef maps a task reference. It gives 0 for a task that has gone.
func (m *mapping) taskRef(ref float64) float64 {
	if ref == 0 {
		return 0
	}
	if t := m.task(&m.from.tasks[taskIndex(ref)]); t != nil {
		return taskRef(t.self)
	}
	return 0
}

// leaf maps a tree's treeLeaf. A task that was yet to be entered is entered
// just inside the innermost of its decorators that ran and is still its own.
func (m *mapping) leaf(ref float64) float64 {
	if ref >= 0 {
		return m.taskRef(ref)
	}
	pending := &m.from.tasks[taskIndex(-ref)]
	body := m.task(&m.from.tasks[pending.body])
	if pending.self == pending.body && pending.self != pending.top {
		return -taskRef(body.self)
	}
	for d := pending.self - 1; d >= pending.top; d-- {
		if now := m.task(&m.from.tasks[d]); now != nil && now.self >= body.top && now.self < body.self {
			return -taskRef(now.self + 1)
		}
	}
	return -taskRef(body.top)
}

// owner is the body or state that lists t's chain, or nil for the root and a task on an edge.
func (p *Program) owner(t *task) *task {
	if parent := p.tasks[t.top].parent; parent >= 0 {
		return &p.tasks[parent]
	}
	return nil
}

// survives reports whether a body or a state is still there, in the same list of the same owner.
func (m *mapping) survives(t *task) bool {
	now := m.task(t)
	if now == nil {
		return false
	}
	before, after := m.from.owner(t), m.to.owner(now)
	if before == nil || after == nil {
		return before == nil && after == nil && (!t.Waits || m.nodes[t.Flow.Index] == now.Flow)
	}
	moved := before.control.positional && slices.Index(before.lists[t.list], t.top) != slices.Index(after.lists[now.list], now.top)
	return m.task(before) == after && t.list == now.list && !moved
}
