package project

import (
	"maps"
	"slices"
	"strconv"
	"sync"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// acceptDraft starts using the newest version of a scene or a prefab, unless
// that would replace a version whose references resolve with one whose do not.
func (l *linker) acceptDraft(f *File) {
	accepted := *f
	if f.draftScene != f.scene && (f.scene == nil || l.resolves(f.draftScene.refs) || !l.resolves(f.scene.refs)) {
		accepted.scene, l.files[f.Path] = f.draftScene, &accepted
	}
	if f.draftPrefab != f.prefab && (f.prefab == nil || l.resolves(f.draftPrefab.refs) || !l.resolves(f.prefab.refs)) {
		accepted.prefab, l.files[f.Path] = f.draftPrefab, &accepted
	}
}

// resolves reports whether every named file exists, apart from images and sounds.
// A removed file counts as existing, since its last good version stays in use.
func (l *linker) resolves(refs []ref) bool {
	return !slices.ContainsFunc(refs, func(r ref) bool {
		kind, path := kindNamed(r.names), PrefabPath(r.name)
		if kind != PrefabKind {
			path, _ = source.Resolve(AssetsDir, r.name)
		}
		return !kind.IsBinary() && (l.find(path) == nil || !canBe(path, kind))
	})
}

// checkRefs reports the files that the settings, scenes and prefabs name and that do not exist.
func (l *linker) checkRefs() {
	l.unlistedSounds = nil
	check := func(f *File, refs []ref) {
		checked := map[ref]source.Problem{}
		for _, r := range refs {
			name := ref{names: r.names, name: r.name}
			p, known := checked[name]
			if !known {
				p.Text, p.Severity = l.view.Check(r.names, r.name)
				checked[name] = p
			}
			if r.names == NamesPrefab {
				p.Severity = source.Error
			}
			p.File, p.Pos = f.Path, r.at
			if p.Text != "" && !f.Removed {
				l.Problems = append(l.Problems, p)
			}
		}
	}
	if f := l.File(SettingsFile); f != nil {
		check(f, l.Settings.refs)
	}
	for _, f := range slices.Concat(l.ofKind(PrefabKind), l.ofKind(SceneKind)) {
		if f.prefab != nil {
			check(f, f.draftPrefab.refs)
		}
		if scene := l.scenes[IDOf(f.Path)]; f.scene != nil && scene != nil && !f.Removed {
			check(f, f.draftScene.refs)
			l.checkScene(f, scene)
		}
	}
}

// An UnlistedSound is one that a behavior plays in a scene whose "audio_refs" lacks it.
type UnlistedSound struct {
	Scene string // its path
	Name  string // as the behavior writes it
}

// UnlistedSounds has an entry for each warning about "audio_refs".
func (c *Content) UnlistedSounds() []UnlistedSound { return c.unlistedSounds }

// checkScene warns of the sounds that a scene can play and does not list, and
// of entities that are named and not there.
func (l *linker) checkScene(f *File, scene *Scene) {
	present := l.merged[scene.Name].names
	checkPresent := func(spec *Spec, name string) {
		if name != "" && !present[heap.HandleOf(name)] && !l.namesRelative(spec, name, present) && KindOf(spec.File) != PrefabKind {
			l.warnf(spec.File, spec.Pos, "%q names the entity %q, which is not in scene %q", l.Names.Text(spec.Name), name, scene.Name)
		}
	}
	seen, listed := map[*interp.Program]bool{}, map[*File]bool{}
	for _, sound := range scene.Sounds {
		listed[l.AssetAt(sound)] = true
	}
	var visit func(spec *Spec)
	visit = func(spec *Spec) {
		if spec == nil || spec.Setup == nil {
			return
		}
		for _, start := range spec.Setup.Vars {
			eachEntityName(start.Value, func(name string) { checkPresent(spec, name) })
		}
		for _, tuning := range spec.Setup.Tunings {
			eachEntityName(tuning.Value, func(name string) { checkPresent(spec, name) })
		}
		if seen[spec.Setup.Program] {
			return
		}
		seen[spec.Setup.Program] = true
		eachName(spec.Setup.Program, NamesPrefab, func(_ *ir.Node, id string) { visit(l.Prefab(heap.HandleOf(id))) })
		eachName(spec.Setup.Program, NamesSound, func(n *ir.Node, name string) {
			if sound := l.AssetAt(name); sound != nil && !listed[sound] {
				l.unlistedSounds = append(l.unlistedSounds, UnlistedSound{Scene: f.Path, Name: name})
				l.warnf(f.Path, f.scene.at, `"audio_refs" lacks %q, which node %q of %s plays; it will load late`, name, n.Local, n.File)
			}
		})
	}
	for _, spec := range scene.Entities {
		visit(spec)
		for name := range spec.Components.Mentions(NamesEntity) {
			checkPresent(spec, l.Names.Text(name))
		}
		l.checkComponents(spec)
	}
}

func (l *linker) checkComponents(spec *Spec) {
	for t := range spec.Components.Types() {
		if t.Check == nil {
			continue
		}
		if warning := t.Check(spec.Components, spec.Name, l.Names); warning != "" {
			l.warnf(spec.File, spec.Pos, "%s", warning)
		}
	}
}

// eachEntityName visits the names of the entities in a value, however deep they are.
func eachEntityName(v types.Value, visit func(name string)) {
	if !v.Type.Contains(types.Entity) {
		return
	}
	if v.Type == types.Entity {
		visit(v.Text)
	}
	for _, item := range v.Items() {
		eachEntityName(item, visit)
	}
}

// checkEntityNames warns of a name in a behavior that no scene has. Several
// scenes can share the behavior, so it is no mistake if only some have the entity.
func (l *linker) checkEntityNames() {
	if len(l.merged) == 0 {
		return
	}
	inSomeScene := sync.OnceValue(func() map[heap.Handle]bool {
		names := map[heap.Handle]bool{}
		for _, scene := range l.merged {
			maps.Copy(names, scene.names)
		}
		for path := range l.relativeNames() {
			names[heap.HandleOf(path)] = true
		}
		return names
	})
	check := func(file string, at source.Pos, node, subject, name string) {
		if name == "" || inSomeScene()[heap.HandleOf(name)] {
			return
		}
		l.warnNodef(file, at, node, "%s names the entity %q, which is in no scene", subject, name)
	}
	for path, b := range l.behaviors {
		if b.current.Program == nil {
			continue
		}
		for _, v := range l.files[path].goodDoc.Vars {
			if v.Default != nil && v.Type.Contains(types.Entity) {
				value, _ := types.FromJSON(v.Type, v.Default) // the compiler has checked it
				eachEntityName(value, func(name string) { check(path, v.Default.Pos, "", "var "+strconv.Quote(v.Name), name) })
			}
		}
		for _, n := range b.current.Program.Nodes {
			for i := range n.In {
				eachEntityName(n.In[i].Value, func(name string) { check(n.File, n.Pos, n.Local, "node "+strconv.Quote(n.Local), name) })
			}
		}
	}
}

// checkLookalikes warns of names that differ only in letter case or spaces.
// Tags and events are declared nowhere, so nothing else would catch the typo.
func (l *linker) checkLookalikes(names ops.Names) {
	spellings := map[string][]string{}
	for _, name := range l.Choices(names) {
		spellings[foldName(name)] = append(spellings[foldName(name)], name)
	}
	for _, b := range l.behaviors {
		if b.current.Program == nil {
			continue
		}
		eachName(b.current.Program, names, func(n *ir.Node, name string) {
			if all := spellings[foldName(name)]; len(all) > 1 {
				other := all[slices.IndexFunc(all, func(o string) bool { return o != name })]
				l.warnNodef(n.File, n.Pos, n.Local, "node %q uses the %s %q, and the project also has %q, which is not the same", n.Local, names, name, other)
			}
		})
	}
}

// warnNodef is warnf for a problem that the editor shows on a node.
func (l *linker) warnNodef(file string, at source.Pos, node, format string, args ...any) {
	l.warnf(file, at, format, args...)
	l.Problems[len(l.Problems)-1].Node = node
}
