package inspector

import (
	"maps"
	"slices"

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
	own            *source.Value      // the components that its file writes; only read for the first subject
	hasPrefab      bool               // it patches a prefab, or a prefab's child
	prefab         string             // the id of the prefab that defines it, or ""
	readOnlyReason string             // "" if it can be edited
}

func (ins *Inspector) updateSubject() {
	last, all := ins.subject, ins.selectedSubjects()
	// Of several, only those that can be edited are shown.
	if editable := slices.DeleteFunc(slices.Clone(all), func(s *subject) bool { return s.readOnlyReason != "" }); len(editable) > 0 {
		all = editable
	} else {
		all = all[:min(len(all), 1)]
	}
	ins.subject, ins.others = nil, nil
	if len(all) == 0 {
		return
	}
	ins.subject, ins.others = all[0], all[1:]
	if s := ins.subject; s.readOnlyReason == "" {
		if file, err := ins.parse(s.path); err != nil {
			s.readOnlyReason, ins.others = capitalize(err.Error()), nil
		} else {
			s.own = file.Components(s.name)
		}
	}
	if last == nil || last.name != ins.subject.name || last.path != ins.subject.path {
		clear(ins.diverged)
		ins.overrideSearch = ""
		maps.DeleteFunc(ins.liveEdits, func(key varKey, _ *source.Value) bool { return !ins.Session.World().Alive(key.entity) })
	}
}

func (ins *Inspector) selectedSubjects() (all []*subject) {
	content := ins.Session.Content()
	switch {
	case ins.Prefab != "":
		for _, spec := range ins.prefabSpecs(content) {
			all = append(all, &subject{name: content.Names.Text(spec.Name), path: ins.Prefab, spec: spec})
		}
		if len(all) == 0 {
			all = append(all, &subject{name: project.IDOf(ins.Prefab), path: ins.Prefab})
		}
	case len(ins.Entities) > 1:
		for _, e := range ins.Entities {
			all = append(all, ins.subjectOf(e))
		}
	case ins.Session.Selected() != 0:
		all = append(all, ins.subjectOf(ins.Session.Selected()))
	}
	defaults := project.NewBlueprint(content.ComponentTypes.Defaults())
	for _, s := range all {
		switch {
		case s.entity != 0 && project.KindOf(s.path) == project.PrefabKind: // a spawned entity overrides nothing
			s.inherited, s.hasPrefab = s.spec.Blueprint, true
		case s.spec != nil && s.spec.Inherited != nil:
			s.inherited, s.hasPrefab = s.spec.Inherited, true
		default:
			s.inherited = defaults
		}
	}
	return all
}

func (ins *Inspector) subjectOf(e interp.Entity) *subject {
	spec := scenefile.LatestSpec(ins.Session, e)
	return &subject{
		entity: e, name: ins.Session.World().Name(e), spec: spec, path: spec.File,
		prefab: scenefile.DefiningPrefab(spec), readOnlyReason: scenefile.WhyNotInScene(spec),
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

// editSubjects is editSubject for each of the subjects, which share a file.
func (ins *Inspector) editSubjects(label string, ongoing bool, edit func(f *scenefile.File, s *subject) error) {
	subjects := ins.subjects()
	ins.editSubject(label, ongoing, func(f *scenefile.File) error {
		for _, s := range subjects {
			if err := edit(f, s); err != nil {
				return err
			}
		}
		return nil
	})
}
