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
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// A variable is one line in the list of vars.
type variable struct {
	graph.Var
	declared bool // by the open document, so that it can be edited
	ofEntity bool // the subject has it
}

func (v variable) pin() vm.Pin { return vm.Pin{Name: v.Name, Type: v.Type} }

// drawDocVars lists the open behavior's vars.
func (r *Inspector) drawDocVars() {
	if r.Doc != nil {
		r.drawVars("inspector/vars", true, r.subjectRunsDoc())
	}
}

// subjectRunsDoc reports whether the subject's behavior is the open one, or includes it.
func (r *Inspector) subjectRunsDoc() bool {
	s := r.subject
	if s == nil || s.spec == nil || s.spec.Setup == nil || r.Doc == nil {
		return false
	}
	return s.spec.Setup.Program.File == r.Doc.File || s.entity != 0 && s.entity == r.liveView.entity
}

// drawVars lists the vars of the document, of the subject, or of both.
func (r *Inspector) drawVars(id ui.ID, ofDoc, ofEntity bool) {
	var all []variable
	if ofDoc {
		for _, v := range r.Doc.Graph().Vars {
			all = append(all, variable{Var: v, declared: true})
		}
	}
	if ofEntity {
		for _, v := range r.subject.spec.Setup.Program.Vars {
			if i := slices.IndexFunc(all, func(o variable) bool { return o.Name == v.Name }); i >= 0 {
				all[i].ofEntity = all[i].Type == v.Type
				continue
			}
			inherited := variable{Var: graph.Var{Name: v.Name, Type: v.Type}, ofEntity: true}
			if v.Set {
				inherited.Default = v.Default.JSON()
			}
			all = append(all, inherited)
		}
	}
	if len(all) == 0 && !ofDoc {
		return
	}
	line := r.heading("Vars")
	if ofDoc {
		r.varsOpen = false
		r.drawAddVar(id.With("add"), &line)
	}
	switch {
	case !ofEntity:
		r.rightLabel(&line, "defaults in "+path.Base(r.Doc.File), theme.TextDim)
	case r.subject.entity != 0:
		r.rightLabel(&line, "live on "+r.subject.name, theme.Running)
	default:
		r.rightLabel(&line, "starting values", theme.TextDim)
	}
	if len(all) == 0 {
		r.caption("None yet. A var is what an entity remembers.", theme.TextFaint)
	}
	column := 0.0 // the widest name that leaves room for a number
	for _, v := range all {
		if width := r.nameWidth(v); r.fitsBeside(width, narrowField) {
			column = max(column, width)
		}
	}
	for _, v := range all {
		id := id.With("var").With(v.Name)
		r.drawVar(id, v, column)
		r.varsOpen = r.varsOpen || ofDoc && r.toggled[id]
	}
}

func (r *Inspector) nameWidth(v variable) float64 { return r.u.Width(v.Name, theme.Body()) + 12 }

// drawAddVar draws the button and the popup that ask for a new var's name and type.
func (r *Inspector) drawAddVar(id ui.ID, line *ui.Rect) {
	d, popup, v := r.Doc, id.With("popup"), &r.newVar
	if r.iconButton(id, line, draw.IconPlus, "Add a var") {
		v.Name = d.UnusedVarName("value")
		r.u.Open(popup, line.Max)
		r.u.Focus(id.With("name"))
	}
	ui.CutRight(line, 3)
	box, open := r.u.BeginPopup(popup, 260, 3*lineHeight+2*theme.Pad+4)
	if !open {
		return
	}
	defer r.u.Pop()
	box = box.Grow(-theme.Pad)
	next := func() ui.Rect { return ui.Inset(ui.CutTop(&box, lineHeight+1), 0, 2) }
	e := r.u.TextField(id.With("name"), next(), v.Name, ui.TextOptions{Placeholder: "Name", Invalid: d.CanNameVar(strings.TrimSpace(v.Name)) != nil})
	typeNames := graph.TypeNames()
	chosen, _ := r.u.Segmented(id.With("type"), next(), typeNames, slices.Index(typeNames, v.Type.String()))
	v.Name = e.Text
	v.Type, _ = graph.ParseType(typeNames[chosen])
	if r.u.PrimaryButton(id.With("done"), next(), "Add the var") || e.Entered {
		r.tryLater(func() error {
			err := d.AddVar(strings.TrimSpace(v.Name), v.Type)
			if err == nil {
				r.u.Close()
			}
			return err
		})
	}
}

// drawVar draws a var with its live value, or else the subject's starting value, or else its
// default.
func (r *Inspector) drawVar(id ui.ID, v variable, column float64) {
	pin, s := v.pin(), r.subject
	if !r.fitsBeside(column, r.minFieldWidth(pin)) {
		column = 0
	}
	label, field := r.splitLine(max(column, r.nameWidth(v)), r.minFieldWidth(pin))
	res := r.u.Interact(id, label)
	r.u.Tooltip(id, v.Type.String()+". Click for its name, type and starting value.")
	if res.Clicked {
		r.toggled[id] = !r.toggled[id]
	}
	if res.Hovered || r.toggled[id] {
		r.u.Fill(geom.XYWH(label.Min.X-4, label.Min.Y, label.W()+1, label.H()), theme.Radius, theme.Hover)
	}
	r.drawTypeDot(&label, v.Type)
	style := theme.Body()
	if v.ofEntity && s.own.Get(scenefile.VarKeys(v.Name)...) != nil {
		style.Color = theme.Accent
	}
	r.u.Label(label, v.Name, style)
	switch {
	case !v.ofEntity:
		r.drawVarDefault(id.With("value"), field, v)
	case s.entity != 0:
		r.drawLiveVar(id.With("value"), field, v)
	default:
		start := r.startingValue(v)
		r.commitSetting(start, r.valueField(id.With("value"), field, pin, start.value, r.projectNames()))
	}
	if r.toggled[id] {
		r.section(func(head ui.Rect) { r.drawVarDetails(id, head, v) })
		r.space(5)
	}
}

func (r *Inspector) projectNames() valueui.Options {
	return valueui.Options{Choices: r.Session.Content().Choices}
}

func (r *Inspector) drawVarDefault(id ui.ID, field ui.Rect, v variable) {
	e := r.valueField(id, field, v.pin(), v.Default, r.projectNames())
	r.applyFieldEdit(id, e.Changed, e.Done, func() { r.Doc.SetVarDefault(v.Name, e.Value) })
}

// liveValue is what a var holds in the game, or nil if it is unset or there is no entity.
func (r *Inspector) liveValue(v variable) *source.Value {
	if !v.ofEntity || r.subject.entity == 0 {
		return nil
	}
	if value, set, _ := r.Session.World().Behaviors().Var(r.subject.entity, vm.SymbolOf(v.Name)); set {
		return value.JSON()
	}
	return nil
}

func (r *Inspector) drawLiveVar(id ui.ID, field ui.Rect, v variable) {
	entity := r.subject.entity
	r.u.Tooltip(id, "This changes the running game only. Click the name to keep a value.")
	e := r.valueField(id, field, v.pin(), r.liveValue(v), r.projectNames())
	if e.Changed {
		r.tryLater(func() error {
			value, err := graph.Literal(v.Type, e.Value)
			if err == nil {
				r.Session.Do(session.Action{Kind: session.SetVar, Entity: entity, Name: v.Name, Value: value})
			}
			return err
		})
	}
}

func (r *Inspector) startingValue(v variable) setting {
	s := r.subject
	start := setting{label: "Starts as", tip: "For " + s.name + " alone", keys: scenefile.VarKeys(v.Name), inherited: v.Default, isOverride: true}
	if inherited := s.inheritedBehavior().Vars.Get(v.Name); inherited != nil {
		start.inherited = inherited
	}
	start.value = s.spec.Vars.Get(v.Name)
	if start.value == nil {
		start.value = start.inherited
	}
	return start
}

func (r *Inspector) drawVarDetails(id ui.ID, head ui.Rect, v variable) {
	d := r.Doc
	if v.declared {
		r.drawVarDeclaration(id, head, v)
	} else {
		r.rightLabel(&head, v.Type.String(), valueui.Of(v.Type).Color)
		r.u.Label(head, v.Name, theme.Title())
		r.u.Label(r.labeled("Default", narrowField), valueui.Summary(v.Default), theme.Body())
	}
	if v.ofEntity {
		r.drawSetting(id.With("start"), r.startingValue(v), v.pin(), r.projectNames())
	}
	if v.ofEntity && r.subject.entity != 0 {
		now, field := r.liveValue(v), r.labeled("Live value", wideField)
		keep := ui.ButtonOptions{Label: "Keep", Tip: "Make it the default", Disabled: !v.declared || now == nil || now.Equal(v.Default)}
		if r.u.ButtonWith(id.With("keep"), ui.Column(field, 0, 2, 3), keep) {
			r.later(func() { d.SetVarDefault(v.Name, now) })
		}
		if r.u.ButtonWith(id.With("unset"), ui.Column(field, 1, 2, 3), ui.ButtonOptions{Label: "Unset", Tip: "In the running game", Disabled: now == nil}) {
			r.later(func() { r.Session.Do(session.Action{Kind: session.ClearVar, Entity: r.subject.entity, Name: v.Name}) })
		}
	}
	if v.declared {
		if users := d.VarUsers(v.Name); len(users) == 0 {
			r.caption("No node uses it.", theme.TextDim)
		} else if r.link(id.With("users"), r.nextLine(), "Used by "+ui.Count(len(users), "node"), "Select them") {
			r.later(func() { r.Canvas.Reveal(users[0]); r.Canvas.Select(users...) })
		}
	}
}

func (r *Inspector) drawVarDeclaration(id ui.ID, head ui.Rect, v variable) {
	d := r.Doc
	head.Max.X += 4
	if r.iconButton(id.With("delete"), &head, draw.IconTrash, "Delete the var") {
		r.later(func() { d.DeleteVar(v.Name); delete(r.toggled, id) })
	}
	r.u.Label(head, v.Name, theme.Title())
	e := r.u.TextField(id.With("name"), r.labeled("Name", wideField), v.Name, ui.TextOptions{})
	if to := strings.TrimSpace(e.Text); e.Committed && to != v.Name {
		r.tryLater(func() error {
			err := d.CanNameVar(to)
			if err == nil {
				r.toggled[id[:len(id)-len(v.Name)]+ui.ID(to)] = true
				r.requests = append(r.requests, canvas.Request{Kind: canvas.RenameVar, Name: v.Name, To: to})
			}
			return err
		})
	}
	typeChoices := ui.PickerOptions{Choices: func() []ui.Choice { return asChoices(graph.TypeNames()) }}
	name, changed := r.u.Picker(id.With("type"), r.labeled("Type", wideField), v.Type.String(), typeChoices)
	if changed {
		t, _ := graph.ParseType(name)
		r.later(func() { d.RetypeVar(v.Name, t) })
	}
	field := r.labeled("Default", wideField)
	if v.Default != nil && r.iconButton(id.With("clear"), &field, draw.IconClose, "Start unset") {
		r.later(func() { d.SetVarDefault(v.Name, nil) })
	}
	r.drawVarDefault(id.With("default"), field, v)
}
