package interp

import (
	"slices"

	"pinwheel/internal/behavior/types"
)

// A Swap moves entities to new versions of their programs, keeping their
// state. It is used between frames, and must end with Done.
type Swap struct {
	rt       *Runtime
	renames  Renames
	mappings map[[2]*Program]*mapping
}

// BeginSwap starts a swap. The host's Program must already give the new versions.
func (rt *Runtime) BeginSwap(renames Renames) *Swap {
	rt.leavePhase()
	return &Swap{rt, renames, map[[2]*Program]*mapping{}}
}

func (s *Swap) mapping(from, to *Program) *mapping {
	key := [2]*Program{from, to}
	if s.mappings[key] == nil {
		s.mappings[key] = newMapping(from, to, &s.renames)
	}
	return s.mappings[key]
}

// Move takes an entity from the setup that it runs to another.
func (s *Swap) Move(e Entity, from, to *Setup) {
	rt := s.rt
	old, ok := rt.find(e)
	if !ok || from == to {
		return
	}
	m := s.mapping(from.Program, to.Program)
	if from.Program == to.Program {
		s.copyVars(m, old, old, from, to)
		rt.applyTunings(old, to)
		rt.initRowFlags(old, to, old.rowFlags[old.row])
		old.invalidateConditions()
		return
	}
	rt.walkerFor(old).prune(m)
	in := rt.addRow(e, to.Program)
	if tracer := rt.tracer(e); tracer != nil {
		tracer.Reloaded(m.from, m.to, m.nodes)
	}
	s.copyState(m, old, in, from, to)
	rt.initRowFlags(in, to, old.rowFlags[old.row])
	rt.removeRow(old)
	rt.walkerFor(in).resume(m)
}

// Done moves the nested instances along, and lets go of programs that nothing runs.
func (s *Swap) Done() {
	rt := s.rt
	for i := 0; i < len(rt.groups); i++ { // canceling a task can add a group
		g := rt.groups[i]
		if g.depth == 0 {
			continue
		}
		if p := rt.host.Program(rt.heap.Text(g.path)); p != nil && p != g.program && p.Root != nil {
			s.moveNested(g, p)
		}
	}
	rt.groups = slices.DeleteFunc(rt.groups, func(g *group) bool { return len(g.entities) == len(g.freeRows) })
	rt.indexGroups()
	rt.forgetNamedNodes()
	rt.EndPhase()
}

// moveNested gives a nested group a new program. Its rows keep their numbers.
func (s *Swap) moveNested(g *group, to *Program) {
	m, next := s.mapping(g.program, to), s.rt.newGroup(to)
	next.path, next.depth = g.path, g.depth
	for row, e := range g.entities {
		old, in := instance{g, row}, instance{next, next.add(e)}
		if e != 0 {
			s.rt.walkerFor(old).prune(m)
			s.copyState(m, old, in, &Setup{Program: g.program}, &Setup{Program: to})
			s.rt.walkerFor(in).resume(m)
		}
	}
	next.freeRows = g.freeRows
	*g = *next
}

func copyCells(to instance, toColumn int, from instance, fromColumn, count int) {
	for k := range count {
		*to.cell(toColumn + k) = *from.cell(fromColumn + k)
	}
}

// copyState copies into a row of zeros all that survives of another.
func (s *Swap) copyState(m *mapping, old, in instance, from, to *Setup) {
	copyCells(in, 0, old, 0, int(min(m.from.varColumns.from, m.to.varColumns.from)))
	for tag, column := range m.from.cooldowns {
		if k, ok := m.to.cooldowns[tag]; ok {
			copyCells(in, k, old, column, 1)
		}
	}
	for i, n := range m.nodes {
		if n != nil {
			s.copyNodeState(m, old, in, &m.from.nodes[i], m.to.nodeOf(n))
		}
	}
	if len(m.from.tasks) > 0 && len(m.to.tasks) > 0 {
		*in.cell(colTested) = m.taskRef(*old.cell(colTested))
	}
	if was, now := m.from.causeColumn, m.to.causeColumn; was != 0 && now != 0 {
		if decider := m.nodes[int(*old.cell(was + causeNode))]; decider != nil {
			copyCells(in, now, old, was, causeColumns)
			*in.cell(now + causeTransition) = m.taskRef(*old.cell(was + causeTransition))
			*in.cell(now + causeNode) = float64(decider.Index)
		}
	}
	s.copyVars(m, old, in, from, to)
	s.rt.applyTunings(in, to)
	in.invalidateConditions()
}

func (s *Swap) copyNodeState(m *mapping, old, in instance, was, n *node) {
	copyCells(in, n.stateColumn, old, was.stateColumn, n.Op.State)
	for k := range min(len(was.kept), len(n.kept)) {
		if from, to := was.kept[k], n.kept[k]; types.Migrates(from.typ, to.typ) {
			in.writeKept(to, s.rt.Convert(old.readKept(from), from.typ, to.typ))
		}
	}
	copyWait(m, old, in, was, n)
	if n.task < 0 {
		return
	}
	in.flags()[n.task] = old.flags()[was.task]
	// A result belongs to the place where it was earned. In a state, a moved row would count as finished.
	if m.moved[was.task] && Status(old.flags()[was.task]&statusMask) != Running {
		in.flags()[n.task] &^= statusMask
	}
	if before, after := &m.from.tasks[was.task], &m.to.tasks[n.task]; before.headsTree() && after.headsTree() {
		copyCells(in, after.treeColumn, old, before.treeColumn, treeColumns)
		*in.cell(after.treeColumn + treeLeaf) = m.leaf(*old.cell(before.treeColumn + treeLeaf))
	}
	for k := range n.control.taskRefs {
		ref := in.cell(n.stateColumn + k)
		*ref = m.taskRef(*ref)
	}
}

// copyVars keeps each var's value, unless that is still its starting one.
func (s *Swap) copyVars(m *mapping, old, in instance, from, to *Setup) {
	for v, was := range m.vars {
		if was < 0 {
			s.rt.resetVar(in, to, v)
			continue
		}
		value, set := old.readVar(was), old.varIsSet(was)
		start, startedSet := from.start(was)
		fromSpawner := *old.varFlags(was) & flagFromSpawner
		if fromSpawner == 0 && set == startedSet && s.rt.numbersFor(old.entities[old.row], start) == value {
			s.rt.resetVar(in, to, v)
		} else {
			if t := m.from.Vars[was].Type; t != m.to.Vars[v].Type { // a record's new fields start as the new default has them
				start, _ := to.start(v)
				value = s.rt.Numbers(types.ConvertOnto(s.rt.Value(t, value), start))
			}
			in.writeVar(v, value, set)
			*in.varFlags(v) |= fromSpawner
		}
	}
}

// invalidateConditions has every condition tested again, since what it reads may have been edited.
func (in instance) invalidateConditions() {
	for i := range in.program.tasks {
		in.flags()[i] &^= flagUpToDate
		if t := &in.program.tasks[i]; t.headsTree() {
			*in.cell(t.treeColumn + treeWakeAt) = 0
		}
	}
}
