package inspector

import (
	"path"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/theme"
)

// drawEntityPage draws the page of an entity or a prefab.
func (ins *Inspector) drawEntityPage(id ui.ID) {
	s, added := ins.subject, ins.addedComponent
	ins.addedComponent = ""
	if s.entity == 0 {
		ins.heading("Prefab")
		if s.spec != nil && s.spec.Parent != nil {
			ins.drawNameField(id)
		} else {
			ins.u.Label(ins.nextLine(), s.name, theme.Title())
		}
		ins.caption("A change here reaches every entity made from it.", theme.TextDim)
	} else {
		ins.drawEntityHeader(id)
		ins.drawLiveProperties(id)
	}
	if s.readOnlyReason != "" {
		ins.iconCaption(draw.IconInfo, s.readOnlyReason, theme.TextDim)
	}
	if s.readOnlyReason != "" && s.prefab != "" && ins.u.Button(id.With("edit prefab"), ins.nextLine(), "Edit Prefab") {
		ins.openFile(project.PrefabPath(s.prefab))
	}
	ins.drawEntityProblems(id)
	if s.spec == nil {
		return
	}
	if s.entity == 0 && s.readOnlyReason == "" {
		ins.drawPrefabChildren(id.With("children"))
	}
	ins.drawBehavior(id.With("behavior"))
	if ins.subjectRunsDoc() {
		ins.drawDocVars()
	} else if s.spec.Setup != nil {
		ins.drawVars("inspector/starts", false, true)
	}
	ins.drawAddComponent(id.With("add"), ins.heading("Components"))
	live := s.spec.Components
	if s.entity != 0 {
		live = ins.Session.World().Components(s.entity)
	}
	for _, c := range ins.Session.Content().ComponentTypes {
		if s.spec.Components.Contains(c.Name) && c.Name != scenefile.Behavior {
			top := ins.remaining.Min.Y
			ins.drawComponent(id.With(c.Name), c, live)
			if c.Name == added {
				ins.scrollToDrawn(top)
			}
		}
	}
}

func (ins *Inspector) openFile(file string) { ins.later(func() { ins.Files.Open(file) }) }

func (ins *Inspector) drawEntityHeader(id ui.ID) {
	s, line := ins.subject, ins.heading("Selected · entity")
	if view, ok := ins.Session.World().Debugger().View(s.entity); ok && view.Paused() {
		ins.rightLabel(&line, "Paused", theme.Suspended)
	} else if ok {
		ins.rightLabel(&line, view.CurrentState(), theme.Running)
	}
	if s.readOnlyReason != "" {
		ins.u.Label(ins.nextLine(), s.name, theme.Title())
		return
	}
	ins.drawNameField(id)
	if s.prefab != "" && ins.link(id.With("prefab"), ins.labeled("Prefab", narrowField), s.prefab, "Edit the prefab") {
		ins.openFile(project.PrefabPath(s.prefab))
	}
}

func (ins *Inspector) drawBehavior(id ui.ID) {
	s, content := ins.subject, ins.Session.Content()
	current := ""
	if component.Has[world.BehaviorGraph](s.spec.Components) {
		current = content.Names.Text(s.spec.Behavior)
	}
	if current == "" && s.readOnlyReason != "" {
		return
	}
	ins.section(func(head ui.Rect) {
		head.Max.X += 4
		if component.Has[world.BehaviorGraph](s.spec.Components) {
			ins.drawRemoveComponent(id, &head, scenefile.Behavior)
		}
		ins.u.Label(head, "Behavior", theme.Title())
		ins.space(2)
		if s.readOnlyReason != "" {
			ins.u.Label(ins.nextLine(), path.Base(current), theme.Body())
		} else {
			ins.drawBehaviorPicker(id.With("path"), current)
		}
		if file := content.Asset(s.spec.Behavior); current != "" && file != nil && !file.Removed {
			if ins.u.PrimaryButton(id.With("edit"), ins.nextLine(), "Edit Behavior") {
				ins.openFile(file.Path)
			}
			if s.spec.Broken() {
				ins.iconCaption(draw.IconError, "It has errors, so the entity stands still.", theme.Failure)
			}
		}
	})
	if s.spec.Setup != nil {
		ins.drawOverrides(id.With("overrides"))
	}
}

// drawBehaviorPicker draws the picker that attaches, replaces or removes the subject's behavior.
func (ins *Inspector) drawBehaviorPicker(id ui.ID, current string) {
	s := ins.subject
	picked, changed := ins.drawNamePicker(id, ins.nextLine(), ops.NamesBehavior, current, "Attach a behavior")
	if !changed {
		return
	}
	ins.editSubject("Attach "+path.Base(picked), false, func(f *scenefile.File) error {
		switch {
		case picked == "":
			return f.RemoveComponent(s.name, scenefile.Behavior, s.inherited.Components)
		case heap.HandleOf(picked) == s.inherited.Behavior:
			return f.Revert(s.name, []string{scenefile.Behavior}, s.inherited.Components)
		}
		return f.SetBehavior(s.name, picked)
	})
}

// collapseID is the id of a section's collapse toggle. It names no entity, so a section stays
// collapsed when the selection changes.
func collapseID(componentName string) ui.ID { return ui.ID("inspector/fold").With(componentName) }
