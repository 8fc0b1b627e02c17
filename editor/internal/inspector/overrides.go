package inspector

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// A tunable is a node with what an entity can override in it: its params, and its inputs that nothing feeds.
type tunable struct {
	*vm.Node
	pins    vm.Pins
	written []*source.Value // by pin, in the behavior's file; nil for a default
}

// tunables is those of one program.
type tunables struct {
	program *vm.Program
	nodes   []tunable
}

func (t *tunables) of(content *project.Content, program *vm.Program) []tunable {
	if t.program == program {
		return t.nodes
	}
	t.program, t.nodes = program, nil
	files := map[string]map[string]*graph.Node{}
	for _, n := range program.Nodes {
		if files[n.File] == nil {
			files[n.File] = nodesByID(content.File(n.File))
		}
		written, node := cmp.Or(files[n.File][n.Local], &graph.Node{}), tunable{Node: n}
		for _, pin := range n.Op.Params {
			node.pins, node.written = append(node.pins, pin), append(node.written, written.Param(pin.Name))
		}
		for _, in := range n.In {
			if in.Source != vm.Wire && in.Source != vm.FromVar {
				node.pins, node.written = append(node.pins, in.Pin), append(node.written, cmp.Or(written.Binding(in.Name), &graph.Binding{}).Value)
			}
		}
		if len(node.pins) > 0 {
			t.nodes = append(t.nodes, node)
		}
	}
	// Most overrides are of numbers, so the nodes that have none go last.
	wordy := func(n tunable) float64 {
		return graph.Truth(!slices.ContainsFunc(n.pins, func(p vm.Pin) bool { return valueui.Of(p.Type).Numeric }))
	}
	slices.SortStableFunc(t.nodes, func(a, b tunable) int { return cmp.Compare(wordy(a), wordy(b)) })
	return t.nodes
}

func nodesByID(f *project.File) map[string]*graph.Node {
	nodes := map[string]*graph.Node{}
	if f != nil && f.Doc != nil {
		for i := range f.Doc.Nodes {
			nodes[f.Doc.Nodes[i].ID] = &f.Doc.Nodes[i]
		}
	}
	return nodes
}

// overrides is the card of what the subject changes in its behavior. Unfolded, it has all that can be changed.
func (r *Rail) overrides(id ui.ID) {
	const most = 100
	s := r.subject
	nodes, set := r.tunables.of(r.Session.Content(), s.spec.Setup.Program), 0
	for _, node := range s.spec.Overrides.Members() {
		set += len(node.Value.Members())
	}
	if set == 0 && (s.locked != "" || len(nodes) == 0) {
		return
	}
	r.card(func(head ui.Rect) {
		r.u.Tooltip(foldOf("overrides"), "Change the behavior's values for "+s.name+" alone")
		all, shown := r.fold(foldOf("overrides"), head, "Overrides", false), 0
		if set > 0 {
			r.aside(&head, strconv.Itoa(set), theme.Accent)
		}
		if all {
			r.search = r.u.TextField(id.With("search"), r.line(), r.search, ui.TextOptions{Icon: draw.IconSearch, Placeholder: "Find a node or a value"}).Text
		}
		for _, n := range nodes {
			if shown == most {
				break
			}
			drawn := r.tunable(id.With("of").With(n.ID), n, all)
			if drawn {
				shown++
			}
		}
		switch {
		case shown == most:
			r.caption("Search to see the rest.", theme.TextDim)
		case shown == 0 && all:
			r.caption("Nothing matches.", theme.TextDim)
		}
		r.stale(id.With("stale"))
	})
}

// tunable draws a node's fields that are overridden, or with all set, that match the search. It reports whether there were any.
func (r *Rail) tunable(id ui.ID, n tunable, all bool) (shown bool) {
	s, query := r.subject, strings.ToLower(strings.TrimSpace(r.search))
	for k, pin := range n.pins {
		at := slot{label: pin.Name, tip: n.Op.Summary, keys: scenefile.OverrideKeys(n.ID, pin.Name), value: s.spec.Overrides.Get(n.ID, pin.Name), marked: true}
		// A field that is dragged back to its old value must stay listed until the drag ends.
		held := slices.Equal(at.keys, r.dragged)
		if all && !strings.Contains(strings.ToLower(n.ID+" "+n.Op.Name+" "+pin.Name), query) || !all && at.value == nil && !held {
			continue
		}
		if !shown {
			r.space(3)
			line := r.take(20)
			ui.CutLeft(&line, r.u.Label(line, n.ID, theme.Body())+6)
			if r.u.Width(n.Op.Name, theme.Small()) <= line.W() {
				r.aside(&line, n.Op.Name, theme.TextFaint)
			}
		}
		at.under = cmp.Or(s.inheritedBehavior().Overrides.Get(n.ID, pin.Name), n.written[k])
		if at.under == nil && pin.HasDefault {
			at.under = pin.Default.JSON()
		}
		at.value, shown = cmp.Or(at.value, at.under), true
		r.pinSlot(id.With(pin.Name), at, pin, valueui.Options{Choices: r.programNames})
	}
	return shown
}

// stale lists the overrides that name nothing in the behavior, so that they can be dropped.
func (r *Rail) stale(id ui.ID) {
	for _, node := range r.subject.own.Get(scenefile.Behavior, "overrides").Members() {
		i := slices.IndexFunc(r.tunables.nodes, func(n tunable) bool { return n.ID == node.Key })
		for _, f := range node.Value.Members() {
			if i < 0 || r.tunables.nodes[i].pins.Index(f.Key) < 0 {
				at := slot{label: node.Key + "." + f.Key, keys: scenefile.OverrideKeys(node.Key, f.Key), marked: true}
				r.u.Label(r.slotLabel(id.With(at.label), at, narrow), "ignored", theme.Small().In(theme.Warning).Right())
			}
		}
	}
}

func (r *Rail) programNames(kind vm.Names) (names []string) {
	program := r.subject.spec.Setup.Program
	switch kind {
	case vm.NamesVar:
		return program.VarNames()
	case vm.NamesState:
		for _, n := range program.Nodes {
			if n.Op.Kind == vm.State {
				names = append(names, n.Local)
			}
		}
		return names
	}
	return r.Session.Content().Choices(kind)
}
