package world

import (
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// An access says which properties some code reads from other entities, and which
// it writes on its own. Entities see each other as they were when the phase
// began, so a phase needs a copy of each property that is both read and written.
type access struct {
	reads, writes []propertyID
	readsSolids   bool // it needs the index of solids
	readsMouse    bool // it depends on where the mouse is between clicks
}

// add makes a the union of itself and another.
func (a *access) add(other *access) {
	a.reads, a.writes = union(a.reads, other.reads), union(a.writes, other.writes)
	a.readsSolids = a.readsSolids || other.readsSolids
	a.readsMouse = a.readsMouse || other.readsMouse
}

func union(into, more []propertyID) []propertyID {
	for _, p := range more {
		if !slices.Contains(into, p) {
			into = append(into, p)
		}
	}
	return into
}

// withDependents adds to some written properties those that change with them.
func withDependents(written []propertyID) []propertyID {
	all := slices.Clone(written)
	for _, p := range written {
		switch p {
		case position:
			all = union(all, []propertyID{relativePosition})
		case rotation:
			all = union(all, []propertyID{relativeRotation})
		case scale:
			all = union(all, []propertyID{relativeScale})
		case relativePosition, relativeRotation, relativeScale:
			all = union(all, []propertyID{position, rotation, scale})
		case maxHealth:
			all = union(all, []propertyID{health})
		}
	}
	return all
}

// accessTables holds what ops and programs access.
type accessTables struct {
	byOp      map[string]*access          // the world's own ops
	userOp    *access                     // any op that a Go user wrote
	byProgram map[*interp.Program]*access // a cache
	running   access                      // of the current phase

	// anyProgram covers every version of the project up to anyProgramOf, since a reload runs flows of both versions.
	anyProgram   access
	anyProgramOf *project.Content
}

func newAccessTables() accessTables {
	t := accessTables{byOp: map[string]*access{}, userOp: actorAccess(), byProgram: map[*interp.Program]*access{}}
	for _, o := range worldOps() {
		t.byOp[o.Name] = &o.access
	}
	return t
}

func (t *accessTables) ofProgram(p *interp.Program) *access {
	if a := t.byProgram[p]; a != nil {
		return a
	}
	a := &access{}
	for _, n := range p.Nodes {
		if n.Op.Is(ops.Foreign) {
			a.add(t.userOp)
		} else if declared := t.byOp[n.Op.Name]; declared != nil {
			a.add(declared)
		}
	}
	t.byProgram[p] = a
	return a
}

func (t *accessTables) ofAnyProgram(content *project.Content) *access {
	if t.anyProgramOf != content {
		t.anyProgramOf = content
		for _, p := range content.Programs() {
			t.anyProgram.add(t.ofProgram(p))
		}
	}
	return &t.anyProgram
}

// BehaviorsReadMouse reports whether any behavior or button of a project can read the mouse between clicks.
func BehaviorsReadMouse(content *project.Content) bool {
	tables := newAccessTables()
	return slices.ContainsFunc(content.Specs, usesPointer) || slices.ContainsFunc(content.Programs(), func(p *interp.Program) bool { return tables.ofProgram(p).readsMouse })
}

// runningAccess returns what the programs that entities now run may access.
func (w *World) runningAccess() *access {
	t := &w.access
	t.running = access{reads: t.running.reads[:0], writes: t.running.writes[:0]}
	for p := range w.rt.Programs() {
		if p.HasDynamicSubtrees() { // what it will run is not known yet
			return t.ofAnyProgram(w.content)
		}
		t.running.add(t.ofProgram(p))
	}
	return &t.running
}

// phaseStart is how entities see each other during a phase.
type phaseStart struct {
	// values has, for each property that is read, its values by slot. It is the
	// live column if nothing writes that, and else the matching entry of copies.
	values, copies [][]geom.Vec2
	pos            []geom.Vec2 // values[position], for hot loops

	tags     *keyedLists
	tagsCopy keyedLists

	tagIndexes tagIndexes
}

// beginPhase must be called before behaviors' flows run.
func (w *World) beginPhase() {
	running := w.runningAccess()
	w.freeze(running)
	w.rt.BeginPhase()
	if running.readsSolids {
		w.indexSolids()
	}
}

// freeze fixes how entities see each other until the next call, given what will be accessed meanwhile.
func (w *World) freeze(a *access) {
	s := &w.phaseStart
	if s.values == nil {
		s.values, s.copies = make([][]geom.Vec2, len(w.properties)), make([][]geom.Vec2, len(w.properties))
	}
	for id := range w.properties {
		if column := w.properties[id].column; column != nil {
			s.values[id] = column(w)
		}
	}
	s.tags = &w.tags
	for _, p := range a.reads {
		written := slices.Contains(a.writes, p)
		if p != tagList {
			s.values[p] = w.freezeProperty(p, written)
		} else if written {
			s.tagsCopy.copyFrom(&w.tags)
			s.tags = &s.tagsCopy
		}
	}
	s.pos = s.values[position]
	s.tagIndexes.invalidate()
}

func (w *World) freezeProperty(id propertyID, written bool) []geom.Vec2 {
	p, values := &w.properties[id], &w.phaseStart.copies[id]
	switch {
	case p.column != nil && !written:
		return p.column(w)
	case p.column != nil:
		copySlice(values, p.column(w))
	default:
		*values = (*values)[:0]
		for slot := range w.records {
			v, _ := p.get(w, slot)
			*values = append(*values, v)
		}
	}
	return *values
}

// getOf reads a property of any entity: the lane's own as it is now, and
// another's as the phase began. It is zero for an entity that is empty or gone.
// The op must declare that it reads the property.
func (l lane) getOf(e interp.Entity, p propertyID) geom.Vec2 {
	switch {
	case e == l.self:
		return l.get(p)
	case l.Alive(e):
		return l.phaseStart.values[p][e.Slot()]
	}
	return geom.Vec2{}
}

// positionOf returns e's position as self sees it, or self's own if e is empty or gone.
func (w *World) positionOf(self, e interp.Entity) geom.Vec2 {
	if e == self || !w.Alive(e) {
		return w.pos[self.Slot()]
	}
	return w.phaseStart.pos[e.Slot()]
}

// hasTag reports whether e has a tag, as self sees it.
func (w *World) hasTag(self, e interp.Entity, tag heap.Handle) bool {
	if e == self {
		return w.Alive(e) && w.tags.has(e.Slot(), tag)
	}
	return w.Alive(e) && w.phaseStart.tags.has(e.Slot(), tag)
}

// PropertyNamed returns the property that has a name.
func (w *World) PropertyNamed(name string) (Property, bool) {
	for id, p := range w.properties {
		if p.Name == name {
			p.id = propertyID(id)
			return p.Property, true
		}
	}
	return Property{}, false
}

// PropertyReadBy returns the name of the property that an op gives, or "". It is that of
// the entity in the op's first input if it has one, and else of the node's own.
func (w *World) PropertyReadBy(op *ops.Op) string {
	for _, p := range w.properties {
		if slices.Contains([]string{p.getOp.name, p.field.op, "#entity." + p.field.name, "#self." + p.field.name}, op.Name) {
			return p.Name
		}
	}
	return ""
}
