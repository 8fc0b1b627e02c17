package vm

import "slices"

// Renames are the nodes and vars of one file that have new names, old to new.
type Renames struct {
	File        string
	Nodes, Vars map[string]string
}

// A Swap moves entities to new versions of their programs, keeping their
// state. It is used between frames, and must end with Done.
type Swap struct {
	rt      *Runtime
	renames Renames
	plans   map[[2]*Program]*plan
}

// BeginSwap starts a swap. The host's Program must already give the new versions.
func (rt *Runtime) BeginSwap(renames Renames) *Swap {
	rt.thaw()
	return &Swap{rt, renames, map[[2]*Program]*plan{}}
}

// A plan maps one program's state onto another's.
type plan struct {
	from, to *Program
	nodes    []*Node // by old index: the new node of the same id and op, or nil
	kept     []bool  // by new index: whether it is in nodes
	vars     []int   // by new index: the old var of the same name and type, or -1
}

func (s *Swap) planFor(from, to *Program) *plan {
	if p := s.plans[[2]*Program{from, to}]; p != nil {
		return p
	}
	p := &plan{from: from, to: to, nodes: make([]*Node, len(from.Nodes)), kept: make([]bool, len(to.Nodes))}
	renamed := from.File == s.renames.File
	for i, old := range from.Nodes {
		renamed = renamed || old.File == s.renames.File
		n := to.byID[s.newID(old)]
		if n == nil {
			n = to.byID[old.ID] // the rename may be in a version that does not compile
		}
		if n != nil && n.Op == old.Op && (n.task < 0) == (old.task < 0) && !p.kept[n.index] {
			p.nodes[i], p.kept[n.index] = n, true
		}
	}
	p.vars = slices.Repeat([]int{-1}, len(to.Vars))
	for i, old := range from.Vars {
		names := []string{old.Name}
		if name, ok := s.renames.Vars[old.Name]; ok && renamed {
			names = append(names, name)
		}
		for _, name := range names {
			if k := to.VarIndex(SymbolOf(name)); k >= 0 && to.Vars[k].Type == old.Type {
				p.vars[k] = i
			}
		}
	}
	s.plans[[2]*Program{from, to}] = p
	return p
}

func (s *Swap) newID(n *Node) string {
	id := n.Local
	if name, ok := s.renames.Nodes[id]; ok && n.File == s.renames.File {
		id = name
	}
	if n.Within != nil {
		return s.newID(n.Within) + "/" + id
	}
	return id
}

// Move takes an entity from the setup that it runs to another.
func (s *Swap) Move(e Entity, from, to *Setup) {
	rt := s.rt
	old, ok := rt.find(e)
	if !ok || from == to {
		return
	}
	if from.Program == to.Program {
		s.carryVars(s.planFor(from.Program, to.Program), old, old, from, to)
		rt.tune(old, to)
		rt.flag(old, to, old.flags[old.row])
		old.doubtAll()
		return
	}
	p := s.planFor(from.Program, to.Program)
	rt.single(old).walker.begin(0).prune(p)
	in := rt.seat(e, to.Program)
	rt.watches[e].follow(p)
	s.carry(p, old, in, from, to)
	rt.flag(in, to, old.flags[old.row])
	rt.unseat(old)
	rt.single(in).walker.begin(0).adopt(p)
}

// Done moves the nested instances along, and lets go of programs that nothing runs.
func (s *Swap) Done() {
	rt := s.rt
	for i := 0; i < len(rt.groups); i++ {
		if g := rt.groups[i]; g.depth > 0 {
			if p := rt.host.Program(rt.symbols.Text(g.path)); p != nil && p != g.program && p.Root != nil {
				s.moveNested(g, p)
			}
		}
	}
	rt.groups = slices.DeleteFunc(rt.groups, func(g *group) bool { return len(g.entities) == len(g.free) })
	rt.indexGroups()
	rt.EndPhase()
}

// moveNested gives a nested group a new program. Its rows keep their numbers.
func (s *Swap) moveNested(g *group, to *Program) {
	p, next := s.planFor(g.program, to), s.rt.newGroup(to)
	next.path, next.depth = g.path, g.depth
	for row, e := range g.entities {
		in := instance{next, next.add(e)}
		if e != 0 {
			s.rt.single(instance{g, row}).walker.begin(0).prune(p)
			s.carry(p, instance{g, row}, in, &Setup{Program: g.program}, &Setup{Program: to})
			s.rt.single(in).walker.begin(0).adopt(p)
		}
	}
	next.free = g.free
	*g = *next
}

// carry copies into a row of zeros all that survives of another.
func (s *Swap) carry(p *plan, old, in instance, from, to *Setup) {
	copyWords := func(to, from, count int) {
		for k := range count {
			*in.at(to + k) = *old.at(from + k)
		}
	}
	copyWords(0, 0, int(min(p.from.varColumns.from, p.to.varColumns.from)))
	for tag, column := range p.from.cooldowns {
		if k, ok := p.to.cooldowns[tag]; ok {
			copyWords(k, column, 1)
		}
	}
	for i, n := range p.nodes {
		was := p.from.Nodes[i]
		if n == nil {
			continue
		}
		copyWords(n.word, was.word, n.Op.Words)
		if n.task < 0 {
			continue
		}
		in.flagsOf()[n.task] = old.flagsOf()[was.task]
		before, after := &p.from.tasks[was.task], &p.to.tasks[n.task]
		if before.headsTree() && after.headsTree() {
			copyWords(after.treeWord, before.treeWord, treeWords)
			*in.at(after.treeWord + treeLeaf) = p.leaf(*old.at(before.treeWord + treeLeaf))
		}
		for k := machineCurrent; k <= machineShown && after.builtin == machine; k++ {
			*in.at(n.word + k) = p.reference(*in.at(n.word + k))
		}
	}
	if p.from.Root != nil && p.to.Root != nil {
		*in.at(colTested) = p.reference(*old.at(colTested))
	}
	if was, now := p.from.causeColumn, p.to.causeColumn; was != 0 && now != 0 {
		if decider := p.nodes[int(*old.at(was + causeNode))]; decider != nil {
			copyWords(now, was, causeColumns)
			*in.at(now + causeTransition), *in.at(now + causeNode) = p.reference(*old.at(was + causeTransition)), float64(decider.index)
		}
	}
	s.carryVars(p, old, in, from, to)
	s.rt.tune(in, to)
	in.doubtAll()
}

// carryVars keeps each var's value, unless that is still its starting one.
func (s *Swap) carryVars(p *plan, old, in instance, from, to *Setup) {
	for v, was := range p.vars {
		if was < 0 {
			s.rt.startVar(in, to, v)
			continue
		}
		x, y, set := old.readVar(was)
		value, startedSet := from.start(was)
		pinned := *old.varFlags(was) & bitPinned
		if start := s.rt.Numbers(value); pinned == 0 && set == startedSet && start.X == x && start.Y == y {
			s.rt.startVar(in, to, v)
		} else {
			in.writeVar(v, x, y, set)
			*in.varFlags(v) |= pinned
		}
	}
}

// doubtAll has every condition tested again, since what it reads may have been edited.
func (in instance) doubtAll() {
	for i := range in.program.tasks {
		in.flagsOf()[i] &^= bitKnown
		if t := &in.program.tasks[i]; t.headsTree() {
			*in.at(t.treeWord + treeWake) = 0
		}
	}
}

// headsTree reports whether t is the body of a tree's top chain.
func (t *task) headsTree() bool { return t.self == t.body && t.top == t.tree && t.treeWord != 0 }

func (p *plan) reference(word float64) float64 {
	if word != 0 {
		if n := p.nodes[p.from.tasks[referent(word)].index]; n != nil {
			return reference(n.task)
		}
	}
	return 0
}

// leaf maps a tree's leaf word. A task that was yet to be entered is entered
// just inside the innermost of its decorators that ran and is still its own.
func (p *plan) leaf(word float64) float64 {
	if word >= 0 {
		return p.reference(word)
	}
	pending := &p.from.tasks[referent(-word)]
	body := &p.to.tasks[referent(p.reference(reference(pending.body)))]
	if pending.self == pending.body && pending.self != pending.top {
		return -reference(body.self)
	}
	for d := pending.self - 1; d >= pending.top; d-- {
		if now := referent(p.reference(reference(d))); now >= body.top && now < body.self {
			return -reference(now + 1)
		}
	}
	return -reference(body.top)
}
