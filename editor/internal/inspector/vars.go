package inspector

import (
	"path"
	"slices"
	"strings"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/blame"
	"pinwheel/internal/game/session"
	"pinwheel/internal/geom"
	"pinwheel/internal/plural"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// A variable is one line in the list of vars.
type variable struct {
	graph.Var
	declared bool // by the open document, so that it can be edited
	ofEntity bool // the subject has it
}

func (v variable) pin() ops.Pin { return ops.Pin{Name: v.Name, Type: v.Type} }

// drawDocVars lists the open behavior's vars.
func (ins *Inspector) drawDocVars() {
	if ins.Doc != nil {
		ins.drawVars("inspector/vars", true, ins.subjectRunsDoc())
	}
}

// subjectRunsDoc reports whether the subject's behavior is the open one, or includes it.
func (ins *Inspector) subjectRunsDoc() bool {
	s := ins.subject
	if s == nil || s.spec == nil || s.spec.Setup == nil || ins.Doc == nil {
		return false
	}
	return s.spec.Setup.Program.File == ins.Doc.File || s.entity != 0 && s.entity == ins.liveView.entity
}

// drawVars lists the vars of the document, of the subject, or of both.
func (ins *Inspector) drawVars(id ui.ID, ofDoc, ofEntity bool) {
	var all []variable
	if ofDoc {
		for _, v := range ins.Doc.Graph().Vars {
			all = append(all, variable{Var: v, declared: true})
		}
	}
	if ofEntity {
		// In a subtree, a var with a role is the entity's under another name: "subtree/name".
		isOwnFile := ofDoc && ins.subject.spec.Setup.Program.File == ins.Doc.File
		for _, v := range ins.subject.spec.Setup.Program.Vars {
			if i := slices.IndexFunc(all, func(o variable) bool { return o.Name == v.Name && (o.Role == graph.Shared || isOwnFile) }); i >= 0 {
				all[i].ofEntity = all[i].Type == v.Type
				continue
			}
			inherited := variable{Var: graph.Var{Name: v.Name, Type: v.Type}, ofEntity: true}
			if v.Set {
				inherited.Default = ins.jsonOf(v.Default)
			}
			all = append(all, inherited)
		}
	}
	if len(all) == 0 && !ofDoc {
		return
	}
	line := ins.heading("Vars")
	if ofDoc {
		ins.varsOpen = false
		d := ins.Doc
		ins.drawAddPopup(id, &line, "var", adder{func() string { return d.UnusedVarName("value") }, d.CanNameVar, d.AddVar})
	}
	switch {
	case !ofEntity:
		ins.rightLabel(&line, "defaults in "+path.Base(ins.Doc.File), theme.TextDim)
	case ins.isLive():
		ins.rightLabel(&line, "live on "+ins.subject.name, theme.Running)
	default:
		ins.rightLabel(&line, "starting values", theme.TextDim)
	}
	if len(all) == 0 {
		ins.caption("None yet. A var is what an entity remembers.", theme.TextFaint)
	}
	column := 0.0
	for _, v := range all {
		column = ins.widenedColumn(column, v.Name)
	}
	for _, v := range all {
		id := id.With("var").With(v.Name)
		ins.drawVar(id, v, column)
		ins.varsOpen = ins.varsOpen || ofDoc && (ins.toggled[id] || ins.toggled[id.With("value")])
	}
}

func (ins *Inspector) nameWidth(name string) float64 { return ins.u.Width(name, theme.Body()) + 12 }

// widenedColumn widens a column of names for one more, if that leaves space for a number.
func (ins *Inspector) widenedColumn(column float64, name string) float64 {
	if width := ins.nameWidth(name); ins.fitsBeside(width, narrowField) {
		return max(column, width)
	}
	return column
}

// An adder declares vars or game values.
type adder struct {
	suggestedName func() string
	check         func(name string) error
	add           func(name string, t types.Type) error
}

// drawAddPopup draws the button and the popup that ask for the name and the type of a new var or
// game value. A new list or record opens, since its type has more to choose.
func (ins *Inspector) drawAddPopup(list ui.ID, line *ui.Rect, noun string, a adder) {
	id, v := list.With("add"), &ins.newVar
	popup := id.With("popup")
	if ins.iconButton(id, line, draw.IconPlus, "Add a "+noun) {
		v.Name = a.suggestedName()
		ins.u.Open(popup, line.Max)
		ins.u.Focus(id.With("name"))
	}
	ui.CutRight(line, 3)
	box, open := ins.u.BeginPopup(popup, 370, 3*lineHeight+2*theme.Pad+4)
	if !open {
		return
	}
	defer ins.u.Pop()
	box = box.Grow(-theme.Pad)
	next := func() ui.Rect { return ui.Inset(ui.CutTop(&box, lineHeight+1), 0, 2) }
	e := ins.u.TextField(id.With("name"), next(), v.Name, ui.TextOptions{Placeholder: "Name", Invalid: a.check(strings.TrimSpace(v.Name)) != nil})
	kinds := append(types.Names(), listKind, recordKind)
	chosen, _ := ins.u.Segmented(id.With("type"), next(), kinds, slices.Index(kinds, kindOf(v.Type)))
	v.Name = e.Text
	v.Type, _ = typeOfKind(kinds[chosen], types.Float)
	if ins.u.PrimaryButton(id.With("done"), next(), "Add the "+noun) || e.Entered {
		ins.tryLater(func() error {
			name := strings.TrimSpace(v.Name)
			if err := a.check(name); err != nil {
				return err
			}
			ins.u.Close()
			ins.toggled[list.With("var").With(name)] = !v.Type.IsSimple()
			return a.add(name, v.Type)
		})
	}
}

// drawVarName draws a name that opens the details of a var or a game value, and returns the rectangle for its field.
func (ins *Inspector) drawVarName(id ui.ID, kind ops.Names, pin ops.Pin, column float64, style draw.TextStyle, details string) ui.Rect {
	if !ins.fitsBeside(column, ins.minFieldWidth(pin)) {
		column = 0
	}
	label, field := ins.splitLine(max(column, ins.nameWidth(pin.Name)), ins.minFieldWidth(pin))
	res := ins.u.Interact(id, label)
	ins.u.Tooltip(id, pin.Type.String()+". Click for its "+details+", or right-click to find its references.")
	ins.offerMenu(label, kind, pin.Name)
	if res.Clicked {
		ins.toggled[id] = !ins.toggled[id]
		ins.later(func() { ins.openedDetails = id }) // By the next frame, the area has grown to hold them.
	}
	if res.Hovered || ins.toggled[id] {
		ins.u.Fill(geom.XYWH(label.Min.X-4, label.Min.Y, label.W()+1, label.H()), theme.Radius, theme.Hover)
	}
	ins.drawTypeDot(&label, pin.Type)
	ins.u.Label(label, pin.Name, style)
	return field
}

// drawRename draws the field for the name of a var or a game value, whose details stay open under the new name.
func (ins *Inspector) drawRename(id ui.ID, name string, rename func(to string) error) {
	e := ins.u.TextField(id.With("name"), ins.labeled("Name", wideField), name, ui.TextOptions{})
	if to := strings.TrimSpace(e.Text); e.Committed && to != name {
		ins.tryLater(func() error {
			ins.toggled[id[:len(id)-len(name)]+ui.ID(to)] = true
			return rename(to)
		})
	}
}

// drawVar draws a var with its live value, or else the subject's starting value, or else its
// default.
func (ins *Inspector) drawVar(id ui.ID, v variable, column float64) {
	pin, s, style := v.pin(), ins.subject, theme.Body()
	if v.ofEntity && s.own.Get(scenefile.VarKeys(v.Name)...) != nil {
		style.Color = theme.Accent
	}
	if v.ofEntity && ins.mixed(ins.startingValue(v, s)) {
		style.Color = theme.Running
	}
	field := ins.drawVarName(id, ops.NamesVar, pin, column, style, "name, type, role and starting value")
	switch {
	case !v.ofEntity:
		ins.drawVarDefault(id.With("value"), field, v)
	case ins.isLive():
		ins.drawBlameMark(id, &field, blame.Subject{Kind: blame.Var, Entity: s.entity, Name: v.Name})
		ins.drawLiveVar(id.With("value"), field, v)
		ins.drawKeep(id.With("kept"), v)
	default:
		start := ins.startingValue(v, s)
		ins.commitSetting(start, ins.valueField(id.With("value"), field, pin, start.value, ins.projectNames()))
	}
	ins.drawDetails(id, func(head ui.Rect) { ins.drawVarDetails(id, head, v) })
}

// drawDetails draws the details of a var or a game value if they are open, and scrolls to those that have just opened.
func (ins *Inspector) drawDetails(id ui.ID, body func(head ui.Rect)) {
	if !ins.toggled[id] {
		return
	}
	top := ins.remaining.Min.Y - lineHeight
	ins.section(body)
	ins.space(5)
	if ins.openedDetails == id {
		ins.openedDetails = ""
		ins.scrollToDrawn(top)
	}
}

func (ins *Inspector) projectNames() valueui.Options {
	return valueui.Options{Choices: ins.Session.Content().Choices}
}

func (ins *Inspector) drawVarDefault(id ui.ID, field ui.Rect, v variable) {
	e := ins.valueField(id, field, v.pin(), v.Default, ins.projectNames())
	ins.applyFieldEdit(id, e.Changed, e.Done, func() { ins.Doc.SetVarDefault(v.Name, e.Value) })
}

// isLive reports whether the vars that show are those of one running entity.
func (ins *Inspector) isLive() bool { return ins.subject.entity != 0 && len(ins.others) == 0 }

// liveValue is what a var holds in the game, or nil if it is unset or there is no entity.
func (ins *Inspector) liveValue(v variable) *source.Value {
	if !v.ofEntity || ins.subject.entity == 0 {
		return nil
	}
	if t, numbers, set := ins.Session.World().Behaviors().VarNumbers(ins.subject.entity, heap.HandleOf(v.Name)); set {
		return ins.liveJSON(t, numbers)
	}
	return nil
}

func (ins *Inspector) drawLiveVar(id ui.ID, field ui.Rect, v variable) {
	entity := ins.subject.entity
	ins.u.Tooltip(id, "A change here lasts for this run, unless you then keep it.")
	e := ins.valueField(id, field, v.pin(), ins.liveValue(v), ins.projectNames())
	if e.Changed {
		ins.tryLater(func() error {
			value, err := types.FromJSON(v.Type, e.Value)
			if err == nil {
				ins.liveEdits[varKey{entity, v.Name}] = e.Value
				w := ins.Session.World()
				live, _, _ := w.Behaviors().Var(entity, heap.HandleOf(v.Name))
				ins.Session.Do(session.Action{Kind: session.SetVar, Entity: entity, Name: v.Name, Value: withSameEntities(w, value, live)})
			}
			return err
		})
	}
}

func (ins *Inspector) startingValue(v variable, s *subject) setting {
	start := setting{label: "Starts as", tip: "For " + s.name + " alone", keys: scenefile.VarKeys(v.Name), inherited: v.Default, isOverride: true}
	if inherited := s.inheritedBehavior().Vars.Get(v.Name); inherited != nil {
		start.inherited = inherited
	}
	start.value = s.spec.Vars.Get(v.Name)
	if start.value == nil {
		start.value = start.inherited
	}
	start.of = func(other *subject) setting { return ins.startingValue(v, other) }
	return start
}

func (ins *Inspector) drawVarDetails(id ui.ID, head ui.Rect, v variable) {
	d := ins.Doc
	if v.declared {
		ins.drawVarDeclaration(id, head, v)
	} else {
		ins.rightLabel(&head, v.Type.String(), valueui.Of(v.Type).Color)
		ins.u.Label(head, v.Name, theme.Title())
		ins.drawValue(id.With("default"), ins.labeled("Default", ins.minFieldWidth(v.pin())), v.pin(), v.Default)
	}
	if v.ofEntity {
		ins.drawSetting(id.With("start"), ins.startingValue(v, ins.subject), v.pin(), ins.projectNames())
	}
	if v.ofEntity && ins.isLive() {
		now, field := ins.liveValue(v), ins.labeled("Live value", wideField)
		keep := ui.ButtonOptions{Label: "As default", Tip: "Make it the behavior's default", Disabled: !v.declared || now == nil || now.Equal(v.Default)}
		if ins.u.ButtonWith(id.With("keep"), ui.Column(field, 0, 2, 3), keep) {
			ins.later(func() { d.SetVarDefault(v.Name, now) })
		}
		if ins.u.ButtonWith(id.With("unset"), ui.Column(field, 1, 2, 3), ui.ButtonOptions{Label: "Unset", Tip: "In the running game", Disabled: now == nil}) {
			ins.later(func() {
				delete(ins.liveEdits, varKey{ins.subject.entity, v.Name})
				ins.Session.Do(session.Action{Kind: session.ClearVar, Entity: ins.subject.entity, Name: v.Name})
			})
		}
	}
	if v.declared {
		if users := d.VarUsers(v.Name); len(users) == 0 {
			ins.caption("No node uses it.", theme.TextDim)
		} else if ins.link(id.With("users"), ins.nextLine(), "Used by "+plural.Count(len(users), "node"), "Select them") {
			ins.later(func() { ins.Canvas.Reveal(users[0]); ins.Canvas.Select(users...) })
		}
	}
}

func (ins *Inspector) drawVarDeclaration(id ui.ID, head ui.Rect, v variable) {
	d := ins.Doc
	head.Max.X += 4
	if ins.iconButton(id.With("delete"), &head, draw.IconTrash, "Delete the var") {
		ins.later(func() { d.DeleteVar(v.Name); delete(ins.toggled, id) })
	}
	ins.u.Label(head, v.Name, theme.Title())
	ins.drawRename(id, v.Name, func(to string) error {
		err := d.CanNameVar(to)
		if err == nil {
			ins.requests = append(ins.requests, canvas.Request{Kind: canvas.RenameVar, Name: v.Name, To: to})
		}
		return err
	})
	if t := ins.typeField(id.With("type"), ins.labeled("Type", wideField), v.Type); t != v.Type {
		ins.later(func() { d.RetypeVar(v.Name, t) })
	}
	ins.drawRole(id.With("role"), v)
	field := ins.labeled("Default", wideField)
	if v.Default != nil && ins.iconButton(id.With("clear"), &field, draw.IconClose, "Start unset") {
		ins.later(func() { d.SetVarDefault(v.Name, nil) })
	}
	ins.drawVarDefault(id.With("default"), field, v)
}

func (ins *Inspector) drawRole(id ui.ID, v variable) {
	help := [...]string{
		graph.Shared: "one var with the file that includes this",
		graph.Input:  "an input pin of the Subtree",
		graph.Output: "an output pin of the Subtree",
		graph.Local:  "each Subtree has its own",
	}
	ins.u.Tooltip(id, "What the var is when a Subtree includes this file")
	picked, changed := ins.u.Picker(id, ins.labeled("Role", wideField), v.Role.String(), ui.PickerOptions{Choices: func() []ui.Choice {
		choices := asChoices(graph.RoleNames())
		for role := range choices {
			choices[role].Summary = help[role]
		}
		return choices
	}})
	if changed {
		ins.later(func() { ins.Doc.SetVarRole(v.Name, graph.Role(slices.Index(graph.RoleNames(), picked))) })
	}
}
