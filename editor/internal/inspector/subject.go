package inspector

import (
	"pinwheel/editor/internal/scenefile"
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
	inherited      *project.Blueprint // its prefab, the prefab's child that it patches, or the defaults
	own            *source.Value      // the components that its file writes
	hasPrefab      bool               // it patches a prefab, or a prefab's child
	prefab         string             // the id of the prefab that defines it, or ""
	readOnlyReason string             // "" if it can be edited
}

func (ins *Inspector) updateSubject() {
	content, last := ins.Session.Content(), ins.subject
	s := &subject{inherited: project.NewBlueprint(content.ComponentTypes.Defaults())}
	switch e := ins.Session.Selected(); {
	case ins.Prefab != "":
		s.name, s.path, s.spec = project.IDOf(ins.Prefab), ins.Prefab, ins.prefabSpec(content)
		if s.spec != nil {
			s.name = content.Names.Text(s.spec.Name)
		}
	case e != 0:
		s.entity, s.name, s.spec = e, ins.Session.World().Name(e), scenefile.LatestSpec(ins.Session, e)
		s.path, s.readOnlyReason = s.spec.File, scenefile.WhyNotInScene(s.spec)
		s.prefab = scenefile.DefiningPrefab(s.spec)
	default:
		ins.subject = nil
		return
	}
	switch {
	case s.entity != 0 && project.KindOf(s.path) == project.PrefabKind: // a spawned entity overrides nothing
		s.inherited, s.hasPrefab = s.spec.Blueprint, true
	case s.spec != nil && s.spec.Inherited != nil:
		s.inherited, s.hasPrefab = s.spec.Inherited, true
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
