package inspector

import (
	"pinwheel/editor/internal/scenefile"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// A subject is the entity or the prefab being inspected.
type subject struct {
	name, path     string
	entity         interp.Entity      // 0 for a prefab
	spec           *project.Spec      // nil for a prefab that has never loaded
	inherited      *project.Blueprint // its prefab, or the defaults
	own            *source.Value      // the components that its file writes
	hasPrefab      bool
	readOnlyReason string // "" if it can be edited
}

func (ins *Inspector) updateSubject() {
	content, last := ins.Session.Content(), ins.subject
	s := &subject{inherited: project.NewBlueprint(content.ComponentTypes.Defaults())}
	switch e := ins.Session.Selected(); {
	case ins.Prefab != "":
		s.name, s.path = project.IDOf(ins.Prefab), ins.Prefab
		s.spec = content.Prefab(heap.HandleOf(s.name))
	case e != 0:
		s.entity, s.name, s.spec = e, ins.Session.World().Name(e), scenefile.LatestSpec(ins.Session, e)
		s.path, s.readOnlyReason = s.spec.File, scenefile.WhyNotInScene(s.spec)
		if prefab := content.Prefab(heap.HandleOf(s.spec.Prefab)); prefab != nil {
			s.inherited, s.hasPrefab = prefab.Blueprint, true
		}
	default:
		ins.subject = nil
		return
	}
	if s.readOnlyReason == "" {
		if file, err := ins.parse(s.path); err != nil {
			s.readOnlyReason = capitalize(err.Error())
		} else {
			s.own = file.Components(s.name)
		}
	}
	ins.subject = s
	if last == nil || last.name != s.name || last.path != s.path {
		clear(ins.diverged)
		ins.overrideSearch = ""
	}
}

// inheritedBehavior is what the subject inherits overrides and starting vars from. That is nothing
// if it runs a different behavior than its prefab.
func (s *subject) inheritedBehavior() *project.Blueprint {
	if s.inherited.Behavior != s.spec.Behavior {
		return &project.Blueprint{}
	}
	return s.inherited
}

// editSubject changes the subject's file.
func (ins *Inspector) editSubject(label string, ongoing bool, edit func(f *scenefile.File) error) {
	s := ins.subject
	if s.readOnlyReason != "" {
		ins.u.Toast(s.readOnlyReason, theme.Warning)
		return
	}
	ins.tryLater(func() error { return scenefile.Edit(ins.Files, s.path, label, ongoing, edit) })
}
