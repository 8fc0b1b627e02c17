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
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// drawEntityPage draws the page of an entity or a prefab.
func (r *Inspector) drawEntityPage(id ui.ID) {
	s, added := r.subject, r.addedComponent
	r.addedComponent = ""
	if s.entity == 0 {
		r.heading("Prefab")
		r.u.Label(r.nextLine(), s.name, theme.Title())
		r.caption("A change here reaches every entity made from it.", theme.TextDim)
	} else {
		r.drawEntityHeader(id)
	}
	if s.readOnlyReason != "" {
		r.iconCaption(draw.IconInfo, s.readOnlyReason, theme.TextDim)
	}
	if s.readOnlyReason != "" && s.hasPrefab && r.u.Button(id.With("edit prefab"), r.nextLine(), "Edit Prefab") {
		r.openFile(project.PrefabPath(s.spec.Prefab))
	}
	r.drawEntityProblems(id)
	if s.spec == nil {
		return
	}
	r.drawBehavior(id.With("behavior"))
	if r.subjectRunsDoc() {
		r.drawDocVars()
	} else if s.spec.Setup != nil {
		r.drawVars("inspector/starts", false, true)
	}
	r.drawAddComponent(id.With("add"), r.heading("Components"))
	live := s.spec.Parts
	if s.entity != 0 {
		live = r.Session.World().Parts(s.entity)
	}
	for _, c := range r.Session.Content().Components {
		if s.spec.Has&c.Bit != 0 && c.Bit != project.HasBehavior {
			top := r.remaining.Min.Y
			r.drawComponent(id.With(c.Name), c, &live)
			if c.Name == added {
				bottom := r.remaining.Min.Y
				r.later(func() { r.u.ScrollTo(id, top, bottom) })
			}
		}
	}
}

func (r *Inspector) openFile(file string) { r.later(func() { r.Files.Open(file) }) }

func (r *Inspector) drawEntityHeader(id ui.ID) {
	s, line := r.subject, r.heading("Selected · entity")
	if view, ok := r.Session.World().Behaviors().View(s.entity); ok && view.Paused() {
		r.rightLabel(&line, "Paused", theme.Suspended)
	} else if ok {
		r.rightLabel(&line, view.CurrentState(), theme.Running)
	}
	if s.readOnlyReason != "" {
		r.u.Label(r.nextLine(), s.name, theme.Title())
		return
	}
	e := r.u.TextField(id.With("name"), r.nextLine(), s.name, ui.TextOptions{})
	if e.Committed {
		to := strings.TrimSpace(e.Text)
		r.tryLater(func() error {
			err := scenefile.Edit(r.Files, s.path, "Rename "+s.name, false, func(f *scenefile.File) error {
				return f.Rename(r.Session.Content(), s.name, to)
			})
			if err == nil {
				r.Session.Select(r.Session.World().Find(vm.SymbolOf(to)))
			}
			return err
		})
	}
	if s.hasPrefab && r.link(id.With("prefab"), r.labeled("Prefab", narrowField), s.spec.Prefab, "Edit the prefab") {
		r.openFile(project.PrefabPath(s.spec.Prefab))
	}
}

func (r *Inspector) drawEntityProblems(id ui.ID) {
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
		r.iconCaption(draw.IconError, text, theme.Failure)
	}
	if len(faults) > 0 && r.u.Button(id.With("clear faults"), r.nextLine(), "Clear faults") {
		r.later(func() { r.Session.Do(session.Action{Kind: session.ClearFaults, Entity: s.entity}) })
	}
}

func (r *Inspector) drawBehavior(id ui.ID) {
	s, content := r.subject, r.Session.Content()
	current := ""
	if s.spec.Has&project.HasBehavior != 0 {
		current = content.Symbols.Text(s.spec.Behavior)
	}
	if current == "" && s.readOnlyReason != "" {
		return
	}
	r.section(func(head ui.Rect) {
		head.Max.X += 4
		if s.spec.Has&project.HasBehavior != 0 {
			r.drawRemoveComponent(id, &head, scenefile.Behavior)
		}
		r.u.Label(head, "Behavior", theme.Title())
		r.space(2)
		if s.readOnlyReason != "" {
			r.u.Label(r.nextLine(), path.Base(current), theme.Body())
		} else {
			r.drawBehaviorPicker(id.With("path"), current)
		}
		if file := content.Asset(s.spec.Behavior); current != "" && file != nil && !file.Removed {
			if r.u.PrimaryButton(id.With("edit"), r.nextLine(), "Edit Behavior") {
				r.openFile(file.Path)
			}
			if s.spec.Broken() {
				r.iconCaption(draw.IconError, "It has errors, so the entity stands still.", theme.Failure)
			}
		}
	})
	if s.spec.Setup != nil {
		r.drawOverrides(id.With("overrides"))
	}
}

// drawBehaviorPicker draws the picker that attaches, replaces or removes the subject's behavior.
func (r *Inspector) drawBehaviorPicker(id ui.ID, current string) {
	s := r.subject
	picked, changed := r.drawNamePicker(id, r.nextLine(), vm.NamesBehavior, current, "Attach a behavior")
	if !changed {
		return
	}
	r.editSubject("Attach "+path.Base(picked), false, func(f *scenefile.File) error {
		switch {
		case picked == "":
			return f.RemoveComponent(s.name, scenefile.Behavior, s.inherited.Has)
		case vm.SymbolOf(picked) == s.inherited.Behavior:
			return f.Revert(s.name, []string{scenefile.Behavior}, s.inherited.Has)
		}
		return f.SetBehavior(s.name, picked)
	})
}

// collapseID is the id of a section's collapse toggle. It names no entity, so a section stays
// collapsed when the selection changes.
func collapseID(component string) ui.ID { return ui.ID("inspector/fold").With(component) }
