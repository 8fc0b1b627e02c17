package inspector

import (
	"fmt"
	"path"
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// entity is the page for an entity or a prefab.
func (r *Rail) entity(id ui.ID) {
	s, added := r.subject, r.added
	r.added = ""
	if s.entity == 0 {
		r.heading("Prefab")
		r.u.Label(r.line(), s.name, theme.Title())
		r.caption("A change here reaches every entity made from it.", theme.TextDim)
	} else {
		r.identity(id)
	}
	if s.locked != "" {
		r.remark(draw.IconInfo, s.locked, theme.TextDim)
	}
	if s.locked != "" && s.hasPrefab && r.u.Button(id.With("edit prefab"), r.line(), "Edit Prefab") {
		r.open(project.PrefabPath(s.spec.Prefab))
	}
	r.entityProblems(id)
	if s.spec == nil {
		return
	}
	r.behavior(id.With("behavior"))
	if r.runsDoc() {
		r.docVars()
	} else if s.spec.Setup != nil {
		r.vars("inspector/starts", false, true)
	}
	r.addComponent(id.With("add"), r.heading("Components"))
	live := s.spec.Parts
	if s.entity != 0 {
		live = r.Session.World().Parts(s.entity)
	}
	for _, c := range r.Session.Content().Components {
		if s.spec.Has&c.Bit != 0 && c.Bit != project.HasBehavior {
			top := r.rest.Min.Y
			r.component(id.With(c.Name), c, &live)
			if c.Name == added {
				bottom := r.rest.Min.Y
				r.later(func() { r.u.ScrollTo(id, top, bottom) })
			}
		}
	}
}

func (r *Rail) open(file string) { r.later(func() { r.Files.Open(file) }) }

func (r *Rail) identity(id ui.ID) {
	s, line := r.subject, r.heading("Selected · entity")
	if view, ok := r.Session.World().Behaviors().View(s.entity); ok && view.Paused() {
		r.aside(&line, "Paused", theme.Suspended)
	} else if ok {
		r.aside(&line, view.CurrentState(), theme.Running)
	}
	if s.locked != "" {
		r.u.Label(r.line(), s.name, theme.Title())
		return
	}
	e := r.u.TextField(id.With("name"), r.line(), s.name, ui.TextOptions{})
	if e.Committed {
		to := strings.TrimSpace(e.Text)
		r.try(func() error {
			err := scenefile.Edit(r.Files, s.path, "Rename "+s.name, false, func(f *scenefile.File) error {
				return f.Rename(r.Session.Content(), s.name, to)
			})
			if err == nil {
				r.Session.Select(r.Session.World().Find(vm.SymbolOf(to)))
			}
			return err
		})
	}
	if s.hasPrefab && r.link(id.With("prefab"), r.labeled("Prefab", narrow), s.spec.Prefab, "Edit the prefab") {
		r.open(project.PrefabPath(s.spec.Prefab))
	}
}

func (r *Rail) entityProblems(id ui.ID) {
	s := r.subject
	for _, p := range r.Session.Content().Problems {
		// An error anywhere in the file stops all edits of it from reaching the game.
		if p.File == s.path && (s.entity == 0 || p.Severity == source.Error || p.Line == s.spec.Pos.Line) {
			r.problem(p)
		}
	}
	if s.entity == 0 {
		return
	}
	faults := r.Session.World().Behaviors().Faults(s.entity).Faults
	for _, f := range faults {
		text := fmt.Sprintf("Fault in frame %d: %s", f.Frame, f.Message)
		if f.Node != nil {
			text = fmt.Sprintf("Fault at %s, in frame %d: %s", f.Node.ID, f.Frame, f.Message)
		}
		r.remark(draw.IconError, text, theme.Failure)
	}
	if len(faults) > 0 && r.u.Button(id.With("clear faults"), r.line(), "Clear faults") {
		r.later(func() { r.Session.Do(session.Action{Kind: session.ClearFaults, Entity: s.entity}) })
	}
}

func (r *Rail) behavior(id ui.ID) {
	s, content := r.subject, r.Session.Content()
	current := ""
	if s.spec.Has&project.HasBehavior != 0 {
		current = content.Symbols.Text(s.spec.Behavior)
	}
	if current == "" && s.locked != "" {
		return
	}
	r.card(func(head ui.Rect) {
		head.Max.X += 4
		if s.spec.Has&project.HasBehavior != 0 {
			r.remover(id, &head, scenefile.Behavior)
		}
		r.u.Label(head, "Behavior", theme.Title())
		r.space(2)
		if s.locked != "" {
			r.u.Label(r.line(), path.Base(current), theme.Body())
		} else {
			r.behaviorPicker(id.With("path"), current)
		}
		if file := content.Asset(s.spec.Behavior); current != "" && file != nil && !file.Removed {
			if r.u.PrimaryButton(id.With("edit"), r.line(), "Edit Behavior") {
				r.open(file.Path)
			}
			if s.spec.Broken() {
				r.remark(draw.IconError, "It has errors, so the entity stands still.", theme.Failure)
			}
		}
	})
	if s.spec.Setup != nil {
		r.overrides(id.With("overrides"))
	}
}

// behaviorPicker draws the picker that attaches, replaces or removes the subject's behavior.
func (r *Rail) behaviorPicker(id ui.ID, current string) {
	s := r.subject
	picked, changed := r.namePicker(id, r.line(), vm.NamesBehavior, current, "Attach a behavior")
	if !changed {
		return
	}
	r.edit("Attach "+path.Base(picked), false, func(f *scenefile.File) error {
		switch {
		case picked == "":
			return f.RemoveComponent(s.name, scenefile.Behavior, s.base.Has)
		case vm.SymbolOf(picked) == s.base.Behavior:
			return f.Revert(s.name, []string{scenefile.Behavior}, s.base.Has)
		}
		return f.SetBehavior(s.name, picked)
	})
}

func (r *Rail) remover(id ui.ID, head *ui.Rect, component string) {
	if s := r.subject; s.locked == "" && r.button(id.With("remove"), head, draw.IconClose, "Remove "+component) {
		r.edit("Remove "+component+" from "+s.name, false, func(f *scenefile.File) error { return f.RemoveComponent(s.name, component, s.base.Has) })
	}
}

func (r *Rail) addComponent(id ui.ID, line ui.Rect) {
	s, palette := r.subject, id.With("palette")
	if s.locked != "" {
		return
	}
	button := ui.CutRight(&line, 58)
	if r.u.ButtonWith(id, button, ui.ButtonOptions{Icon: draw.IconPlus, Label: "Add", Tip: "Add a component", Flat: true}) {
		r.u.Open(palette, geom.V(line.Min.X, line.Max.Y))
	}
	if !r.u.IsOpen(palette) {
		return
	}
	var choices []ui.Choice
	for _, c := range r.Session.Content().Components {
		if s.spec.Has&c.Bit == 0 && c.Bit != project.HasBehavior {
			choices = append(choices, ui.Choice{Label: c.Name, Summary: c.Summary})
		}
	}
	i := r.u.Palette(palette, choices, ui.PaletteOptions{Placeholder: "Add a component"})
	if i >= 0 {
		name := choices[i].Label
		r.added = name
		delete(r.flipped, foldOf(name))
		r.edit("Add "+name+" to "+s.name, false, func(f *scenefile.File) error { return f.AddComponent(s.name, name, s.base.Has) })
	}
}

// foldOf is the switch of a component's card, which stays as it is from one entity to the next.
func foldOf(component string) ui.ID { return ui.ID("inspector/fold").With(component) }

func (r *Rail) component(id ui.ID, c project.Component, live *project.Parts) {
	r.card(func(head ui.Rect) {
		head.Max.X += 4
		if project.Defaults().Has&c.Bit == 0 {
			r.remover(id, &head, c.Name)
		}
		r.u.Tooltip(foldOf(c.Name), c.Summary)
		open := r.fold(foldOf(c.Name), head, spoken(c.Name), true)
		switch {
		case !open:
		case c.Bit == project.HasTags:
			r.tags(id, c.Name)
		case c.Bit == project.HasCustom:
			r.custom(id, c.Name)
		default:
			for _, f := range c.Fields {
				if f.Kind != project.JSONField {
					r.field(id.With(f.Name), c.Name, f, live)
				}
			}
			if c.Bit == project.HasSprite {
				r.animations(id.With("animations"), c.Name)
			}
		}
	})
}
