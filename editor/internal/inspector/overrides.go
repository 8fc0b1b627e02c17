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
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// An overridable is a node with the values that an entity can override in it: its params, and its
// inputs that are plain values.
type overridable struct {
	*ir.Node
	inputs  []*ir.Input
	written []*source.Value // by input, in the behavior's file; nil for a default
}

func (n overridable) has(name string) bool {
	return slices.ContainsFunc(n.inputs, func(in *ir.Input) bool { return in.Name == name })
}

// overridables caches the overridable nodes of a program, and of those that patches make of it.
type overridables struct {
	program *interp.Program
	nodes   []overridable
}

func (o *overridables) of(content *project.Content, program *interp.Program) []overridable {
	if o.program != nil && program.SharesNodes(o.program.Graph) {
		return o.nodes
	}
	o.program, o.nodes = program, nil
	files := map[string]map[string]*graph.Node{}
	for _, n := range program.Nodes {
		if n.Reader != nil {
			continue
		}
		if files[n.File] == nil {
			files[n.File] = nodesByID(content.File(n.File))
		}
		written, node := cmp.Or(files[n.File][n.Local], &graph.Node{}), overridable{Node: n}
		for k, pin := range n.Op.Params {
			isIdle := n.Op.Kind == ops.Trigger && pin.Name == ops.WhileBusy().Name && !n.MayWait
			if !isIdle && written.Binding(pin.Name) == nil {
				node.inputs, node.written = append(node.inputs, &n.Params[k].Input), append(node.written, written.Param(pin.Name))
			}
		}
		for k, in := range n.In {
			if in.Source != ir.Wire && in.Source != ir.FromVar && in.Formula == nil {
				node.inputs, node.written = append(node.inputs, &n.In[k]), append(node.written, cmp.Or(written.Binding(in.Name), &graph.Binding{}).Value)
			}
		}
		if len(node.inputs) > 0 {
			o.nodes = append(o.nodes, node)
		}
	}
	// Most overrides are of numbers, so the nodes that have none go last.
	lacksNumbers := func(n overridable) float64 {
		return types.Truth(!slices.ContainsFunc(n.inputs, func(in *ir.Input) bool { return valueui.Of(in.Type).Numeric }))
	}
	slices.SortStableFunc(o.nodes, func(a, b overridable) int { return cmp.Compare(lacksNumbers(a), lacksNumbers(b)) })
	return o.nodes
}

func nodesByID(f *project.File) map[string]*graph.Node {
	nodes := map[string]*graph.Node{}
	if f != nil && f.Doc() != nil {
		all := f.Doc().Nodes
		for i := range all {
			nodes[all[i].ID] = &all[i]
		}
	}
	return nodes
}

// drawOverrides draws the section of the subject's overrides. Expanded, it lists every value that
// can be overridden.
func (ins *Inspector) drawOverrides(id ui.ID) {
	const maxListed = 100
	s := ins.subject
	nodes, count := ins.overridables.of(ins.Session.Content(), s.spec.Setup.Program), 0
	for _, node := range s.spec.Overrides.Members() {
		count += len(node.Value.Members())
	}
	if count == 0 && (s.readOnlyReason != "" || len(nodes) == 0) {
		return
	}
	ins.section(func(head ui.Rect) {
		ins.u.Tooltip(collapseID("overrides"), "Change the behavior's values for "+s.name+" alone")
		expanded, shown := ins.collapsible(collapseID("overrides"), head, "Overrides", false), 0
		if count > 0 {
			ins.rightLabel(&head, strconv.Itoa(count), theme.Accent)
		}
		if expanded {
			ins.overrideSearch = ins.u.TextField(id.With("search"), ins.nextLine(), ins.overrideSearch, ui.TextOptions{Icon: draw.IconSearch, Placeholder: "Find a node or a value"}).Text
		}
		for _, n := range nodes {
			if shown == maxListed {
				break
			}
			drawn := ins.drawOverridable(id.With("of").With(n.ID), n, expanded)
			if drawn {
				shown++
			}
		}
		switch {
		case shown == maxListed:
			ins.caption("Search to see the rest.", theme.TextDim)
		case shown == 0 && expanded:
			ins.caption("Nothing matches.", theme.TextDim)
		}
		ins.drawStaleOverrides(id.With("stale"))
	})
}

// drawOverridable draws a node's overridden values or, when expanded, those that match the search.
// It reports whether there were any.
func (ins *Inspector) drawOverridable(id ui.ID, n overridable, expanded bool) (shown bool) {
	s, query := ins.subject, strings.ToLower(strings.TrimSpace(ins.overrideSearch))
	for k, in := range n.inputs {
		pin := &in.Pin
		st := setting{label: pin.Name, tip: n.Op.Summary, keys: scenefile.OverrideKeys(n.ID, pin.Name), value: s.spec.Overrides.Get(n.ID, pin.Name), isOverride: true}
		// A field that is dragged back to its old value must stay listed until the drag ends.
		dragging := slices.Equal(st.keys, ins.draggedKeys)
		if expanded && !strings.Contains(strings.ToLower(n.ID+" "+n.Op.Name+" "+pin.Name), query) || !expanded && st.value == nil && !dragging {
			continue
		}
		if !shown {
			ins.space(3)
			line := ins.nextRect(20)
			ui.CutLeft(&line, ins.u.Label(line, n.ID, theme.Body())+6)
			if ins.u.Width(n.Op.Name, theme.Small()) <= line.W() {
				ins.rightLabel(&line, n.Op.Name, theme.TextFaint)
			}
		}
		written := n.written[k]
		if current := s.spec.Setup.Program.CurrentInput(in); current != in {
			written = current.Value.JSON()
		}
		st.inherited = cmp.Or(s.inheritedBehavior().Overrides.Get(n.ID, pin.Name), written)
		if st.inherited == nil && pin.HasDefault {
			st.inherited = ins.jsonOf(pin.Default)
		}
		st.value, shown = cmp.Or(st.value, st.inherited), true
		ins.drawSetting(id.With(pin.Name), st, *pin, valueui.Options{Choices: ins.programNames})
	}
	return shown
}

// drawStaleOverrides lists the overrides that match nothing in the behavior, so that the user can
// remove them.
func (ins *Inspector) drawStaleOverrides(id ui.ID) {
	for _, node := range ins.subject.own.Get(scenefile.Behavior, "overrides").Members() {
		i := slices.IndexFunc(ins.overridables.nodes, func(n overridable) bool { return n.ID == node.Key })
		for _, f := range node.Value.Members() {
			if i < 0 || !ins.overridables.nodes[i].has(f.Key) {
				st := setting{label: node.Key + "." + f.Key, keys: scenefile.OverrideKeys(node.Key, f.Key), isOverride: true}
				ins.u.Label(ins.drawSettingLabel(id.With(st.label), st, narrowField), "ignored", theme.Small().In(theme.Warning).Right())
			}
		}
	}
}

func (ins *Inspector) programNames(kind ops.Names) (names []string) {
	program := ins.subject.spec.Setup.Program
	switch kind {
	case ops.NamesVar:
		return program.VarNames()
	case ops.NamesState:
		for _, n := range program.Nodes {
			if n.Op.Kind == ops.State {
				names = append(names, n.Local)
			}
		}
		return names
	}
	return ins.Session.Content().Choices(kind)
}
