package blame

import (
	"slices"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

// causes is what led an author to run once.
type causes struct {
	trigger *ir.Node
	leads   []Lead
}

// causesOf is called as an author starts work.
func (a *auditor) causesOf(author interp.Author, moment Moment) (found causes) {
	r := reader{world: a.world, entity: author.Entity, seen: map[*ir.Node]bool{}}
	if view, ok := a.world.Debugger().View(author.Entity); ok && author.Node != nil {
		r.view = view
		if n := view.Program().Node(author.Node.InFile().ID); n != nil {
			found.trigger = r.addCauses(n, a.triggers)
		}
	}
	for _, e := range a.working {
		if e.Heard && e.Script != "" {
			r.addSignal(e.Signal)
		}
	}
	for _, s := range r.subjects {
		found.leads = append(found.leads, a.lead(Query{Subject: s, Before: moment}))
	}
	return found
}

func (a *auditor) lead(q Query) Lead {
	value, set := q.Read(a.world)
	return Lead{q, a.nameOf(q.Entity), Reading{value, set}}
}

// systemLeads lists what made a system change a value. Physics changes a velocity in nearly every frame, so it is left out there.
func (a *auditor) systemLeads(c *Change) []Lead {
	property := func(e interp.Entity, name string) Query {
		return Query{Subject: Subject{Kind: Property, Entity: e, Name: name}, Before: c.Moment}
	}
	switch c.Author.System {
	case world.SystemPhysics:
		q := property(a.Entity, "velocity")
		q.Except = &c.Author
		return []Lead{a.lead(q)}
	case world.SystemParent:
		return []Lead{a.lead(property(a.world.Parent(a.Entity), "position"))}
	case world.SystemHitbox:
		return []Lead{a.lead(property(c.Author.Entity, "hitbox_enabled")), a.lead(property(c.Author.Entity, "position"))}
	}
	return nil
}

// Reads lists the subjects that a node of an entity's program waits for, or that feed its inputs.
func Reads(w *world.World, e interp.Entity, view debug.View, n *ir.Node) []Subject {
	r := reader{world: w, entity: e, view: view, seen: map[*ir.Node]bool{}}
	r.addAwaited(n)
	r.addInputs(n)
	return r.subjects
}

// A reader collects the subjects that one entity's nodes depend on.
type reader struct {
	world    *world.World
	entity   interp.Entity
	view     debug.View
	seen     map[*ir.Node]bool
	subjects []Subject
}

func (r *reader) add(kind Kind, e interp.Entity, name string) {
	if s := (Subject{Kind: kind, Entity: e, Name: name}); name != "" && !slices.Contains(r.subjects, s) {
		r.subjects = append(r.subjects, s)
	}
}

// addCauses adds what started a node, the conditions on the way to it, and its own inputs. It
// returns the trigger of its flow, which is the last of those fired that leads to it.
func (r *reader) addCauses(n *ir.Node, fired []interp.Author) (trigger *ir.Node) {
	path := r.pathTo(n, fired)
	if path[0].Op.Kind == ops.Trigger {
		trigger = path[0]
	}
	heard := false
	for _, f := range slices.Backward(fired) {
		if f.Node == trigger && f.Heard && !heard {
			heard = true
			r.addSignal(f.Signal)
		}
	}
	if !heard {
		r.addAwaited(path[0])
	}
	for _, step := range path {
		switch {
		case step == n:
			r.addAwaited(n)
			r.addInputs(n)
		case step.Op.Kind == ops.State && n.Op.Kind != ops.Transition:
			r.add(State, r.entity, step.ID)
		case step.Op.Kind == ops.Gate || step.Op.Is(ops.AlsoGate):
			r.addInputs(step)
		}
		for _, decorator := range step.Lists[graph.Decorators] {
			r.addInputs(decorator)
		}
	}
	if n.Op.Kind == ops.Transition && n.Owner != nil && n.Owner.Op.Kind == ops.State {
		r.add(State, r.entity, n.Owner.ID)
	}
	return trigger
}

// pathTo lists the nodes by which control came to a node, from a trigger or the root up to the node itself.
func (r *reader) pathTo(n *ir.Node, fired []interp.Author) []*ir.Node {
	var starts []*ir.Node
	for _, f := range slices.Backward(fired) {
		starts = append(starts, f.Node)
	}
	starts = append(starts, r.view.Program().Root)
	for _, other := range r.view.Program().Nodes { // a flow that has waited was triggered in an earlier frame
		if other.Op.Kind == ops.Trigger {
			starts = append(starts, other)
		}
	}
	visited := map[*ir.Node]bool{nil: true}
	for _, start := range starts {
		if path := findPath(start, n, visited); path != nil {
			return path
		}
	}
	return []*ir.Node{n}
}

// findPath searches along edges and down lists. It returns nil if there is no way.
func findPath(from, to *ir.Node, visited map[*ir.Node]bool) []*ir.Node {
	if visited[from] {
		return nil
	}
	visited[from] = true
	if from == to {
		return []*ir.Node{to}
	}
	for _, next := range slices.AppendSeq(slices.Concat(from.Lists[:]...), from.Successors()) {
		if rest := findPath(next, to, visited); rest != nil {
			return append([]*ir.Node{from}, rest...)
		}
	}
	return nil
}

// addSignal adds the event that was heard, the damage that was taken, or where the other party of a contact came from.
func (r *reader) addSignal(s interp.Signal) {
	switch {
	case s.On == ops.OnEvent:
		r.subjects = append(r.subjects, Subject{Kind: Event, Entity: r.entity, Name: r.world.Text(s.Name), Sender: s.Other})
	case s.On == ops.OnDamaged || s.On == ops.OnDeath:
		r.add(Property, r.entity, "health")
	case r.world.Alive(s.Other) && s.Other != r.entity:
		r.add(Property, s.Other, "position")
	}
}

// addAwaited adds the event or the damage that a trigger or a transition waits for.
func (r *reader) addAwaited(n *ir.Node) {
	on := textParam(n, "on")
	switch isTrigger := n.Op.Kind == ops.Trigger; {
	case isTrigger && n.Op.On == ops.OnEvent:
		r.add(Event, r.entity, n.Param(0).Text)
	case n.Op.Kind == ops.Transition && on == "event":
		r.add(Event, r.entity, textParam(n, "event"))
	case isTrigger && (n.Op.On == ops.OnDamaged || n.Op.On == ops.OnDeath), n.Op.Kind == ops.Transition && (on == "damaged" || on == "death"):
		r.add(Property, r.entity, "health")
	}
}

func (r *reader) addInputs(n *ir.Node) {
	for in := range n.Inputs() {
		switch {
		case in.Source == ir.FromVar:
			r.add(Var, r.entity, r.view.Program().Vars[in.Index].Name)
		case in.Source == ir.Wire && in.From.Op.Kind == ops.Data && !r.seen[in.From]:
			r.seen[in.From] = true
			r.addData(in.From)
		}
	}
}

// addData adds what a data node reads, and what feeds it.
func (r *reader) addData(n *ir.Node) {
	owner := r.entity
	if len(n.In) > 0 && n.In[0].Type == types.Entity {
		value, _ := r.view.Input(n, 0)
		owner = interp.Entity(value.X)
	}
	for _, p := range n.Params {
		switch {
		case p.Names == ops.NamesVar:
			r.add(Var, r.entity, r.view.Program().Vars[p.Index].Name)
		case p.Names == project.NamesValue:
			r.add(GameValue, 0, p.Value.Text)
		case p.Names == project.NamesEntityVar && owner != 0:
			r.add(Var, owner, p.Value.Text)
		}
	}
	if owner != 0 {
		r.add(Property, owner, r.world.PropertyReadBy(n.Op))
	}
	r.addInputs(n)
}

func textParam(n *ir.Node, name string) string {
	if k := n.Op.Params.Index(name); k >= 0 {
		return n.Param(k).Text
	}
	return ""
}

// destination is the id of the state that a transition leads to, or "" for any other node.
func destination(n *ir.Node) string {
	if n.Op.Kind != ops.Transition {
		return ""
	}
	return n.Params[n.Op.Params.Index("to")].From.ID
}
