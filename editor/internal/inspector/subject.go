package inspector

import (
	"pinwheel/editor/internal/scenefile"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// A subject is the entity or the prefab being inspected.
type subject struct {
	name, path     string
	entity         vm.Entity          // 0 for a prefab
	spec           *project.Spec      // nil for a prefab that has never loaded
	inherited      *project.Blueprint // its prefab, or the defaults
	own            *source.Value      // the components that its file writes
	hasPrefab      bool
	readOnlyReason string // "" if it can be edited
}

func (r *Inspector) updateSubject() {
	content, last := r.Session.Content(), r.subject
	s := &subject{inherited: &project.Blueprint{Parts: project.Defaults()}}
	switch e := r.Session.Selected(); {
	case r.Prefab != "":
		s.name, s.path = project.IDOf(r.Prefab), r.Prefab
		s.spec = content.Prefab(vm.SymbolOf(s.name))
	case e != 0:
		s.entity, s.name, s.spec = e, r.Session.World().Name(e), scenefile.LatestSpec(r.Session, e)
		s.path, s.readOnlyReason = s.spec.File, scenefile.WhyNotInScene(s.spec)
		if prefab := content.Prefab(vm.SymbolOf(s.spec.Prefab)); prefab != nil {
			s.inherited, s.hasPrefab = prefab.Blueprint, true
		}
	default:
		r.subject = nil
		return
	}
	if s.readOnlyReason == "" {
		if file, err := r.parse(s.path); err != nil {
			s.readOnlyReason = capitalize(err.Error())
		} else {
			s.own = file.Components(s.name)
		}
	}
	r.subject = s
	if last == nil || last.name != s.name || last.path != s.path {
		clear(r.diverged)
		r.overrideSearch = ""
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
func (r *Inspector) editSubject(label string, ongoing bool, edit func(f *scenefile.File) error) {
	s := r.subject
	if s.readOnlyReason != "" {
		r.u.Toast(s.readOnlyReason, theme.Warning)
		return
	}
	r.tryLater(func() error { return scenefile.Edit(r.Files, s.path, label, ongoing, edit) })
}
