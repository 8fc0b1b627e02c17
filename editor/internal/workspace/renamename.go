package workspace

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pinwheel/editor/internal/history"
	"pinwheel/editor/internal/refs"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// A Rename is one that has been made. What still names its symbol could not be changed.
type Rename struct {
	refs.Symbol
	To      string
	Warning string // may be ""
}

// TakeRenames returns the renames made since the last call.
func (w *Workspace) TakeRenames() (renames []Rename) {
	renames, w.renames = w.renames, nil
	return renames
}

// CanRenameSymbol says why a var, a game value, an event or a tag cannot have a new name, or returns nil.
func (w *Workspace) CanRenameSymbol(s refs.Symbol, to string) error {
	content := w.session.Content()
	switch {
	case w.Locked() != nil:
		return w.Locked()
	case strings.TrimSpace(to) == "" || to == s.Name:
		return errors.New("type another name")
	case hasBraces(to) && (s.Kind == ops.NamesVar || s.Kind == project.NamesValue):
		return errBraces
	case s.Kind == ops.NamesVar:
		return refs.OpenBehavior(content, s.Behavior, w.Bytes(s.Behavior)).CanNameVar(to)
	case s.Kind == project.NamesValue && (project.IsBuiltInValue(s.Name) || project.IsBuiltInValue(to)):
		return errors.New("the name of a built-in game value is fixed")
	case slices.Contains(content.Choices(s.Kind), to):
		return fmt.Errorf("the game already uses the %s %q", s.Kind, to)
	case s.Kind == project.NamesValue:
		_, err := w.editedSettings(func(settings *source.Value) *source.Value { return settings })
		return err
	}
	return nil
}

// Rename gives a var, a game value, an event or a tag a new name wherever it is named for certain, as one undo step.
func (w *Workspace) Rename(s refs.Symbol, to string) error {
	w.Sync()
	if err := w.CanRenameSymbol(s, to); err != nil {
		return err
	}
	if s.Kind == ops.NamesVar {
		w.active = w.file(s.Behavior)
		defer func() { w.put(s.Behavior, w.Bytes(s.Behavior)) }() // so that it has a tab
		return w.RenameVar(w.active, s.Name, to)
	}
	done := Rename{Symbol: s, To: to}
	if s.Kind == project.NamesValue {
		done.Warning = w.SavesWarning(s.Name)
	}
	w.renames = append(w.renames, done)
	forward := nameRename{w.session.Content(), s.Kind, s.Name, to}.rewrite
	step := &history.Step{Changes: w.changesFrom(forward, ""), Rewrite: forward}
	if len(step.Changes) == 0 {
		return nil
	}
	// The step belongs to the settings if they declare the name, and else to the file on show if it can.
	for _, f := range []*File{w.current, {Path: project.SettingsFile}} {
		if i := slices.IndexFunc(step.Changes, func(c history.Change) bool { return f != nil && c.Path == f.Path }); i > 0 {
			step.Changes[0], step.Changes[i] = step.Changes[i], step.Changes[0]
		}
	}
	w.history.FollowRename(history.Move{}, forward)
	w.history.Add(step)
	w.active = w.file(step.Changes[0].Path)
	w.apply(w.active, step.Changes, interp.Renames{})
	step.Unrewrite = nameRename{w.session.Content(), s.Kind, to, s.Name}.rewrite
	return nil
}

// A nameRename rewrites the files that name a game value, an event or a tag.
type nameRename struct {
	content  *project.Content
	kind     ops.Names
	from, to string
}

func (r nameRename) rewrite(path string, data []byte) []byte {
	switch kind := project.KindOf(path); {
	case kind == project.SettingsKind && r.kind == project.NamesValue:
		return r.gameValueInSettings(data)
	case kind == project.Behavior:
		d := refs.OpenBehavior(r.content, path, data)
		d.RenameReferences(r.kind, r.from, r.to)
		return d.Bytes()
	}
	return refs.Rewrite(r.content, path, eachEntity(r.content, r.entity)(path, data), func(ref refs.Ref) string {
		if ref.Kind == r.kind && ref.Name == r.from {
			return r.to
		}
		return ""
	})
}

func (r nameRename) entity(behavior string, components *source.Value) *source.Value {
	components = eachOverride(components, func(node source.Field) source.Field {
		if n := refs.CompiledNode(r.content, behavior, node.Key); n != nil {
			node.Value = renamedValues(node.Value, n.Op, r.kind, map[string]string{r.from: r.to})
		}
		return node
	})
	renamed := func(v *source.Value) *source.Value {
		if source.TextOf(v) == r.from {
			return source.NewString(r.to)
		}
		return v
	}
	for _, t := range r.content.ComponentTypes {
		for _, f := range t.Fields {
			if v := components.Get(t.Name, f.Name); f.Names == r.kind && v != nil {
				components = components.WithPath([]string{t.Name, f.Name}, renamed(v))
			}
		}
	}
	if tags := components.Get("tags"); r.kind == ops.NamesTag && tags.Is(source.List) {
		components = components.With("tags", source.ListOf(tags.Items, renamed))
	}
	if r.kind == project.NamesValue {
		return r.gameValueInFormulas(behavior, components)
	}
	return components
}

// FollowEntityRename adds to the step that has just renamed an entity of a scene: it renames the entity and its
// descendants in play files and scripts. If another scene has the old name too, it changes only
// the play files that name this scene and none of those.
func (w *Workspace) FollowEntityRename(scene, from, to string) {
	content, step := w.session.Content(), w.history.NextUndo(scene)
	if step == nil || w.Locked() != nil || from == to || project.KindOf(scene) != project.SceneKind {
		return
	}
	namesakes := map[refs.Symbol]bool{}
	for _, spec := range content.Specs {
		if spec.Name == heap.HandleOf(from) {
			namesakes[refs.FileSymbol(spec.File)] = true
		}
	}
	changes := w.changesFrom(func(path string, data []byte) []byte {
		if len(namesakes) > 0 {
			if !project.IsPlay(path) {
				return data
			}
			found := refs.Scan(content, path, data)
			isHere := func(ref refs.Ref) bool { return ref.Symbol == refs.FileSymbol(scene) }
			if !slices.ContainsFunc(found, isHere) || slices.ContainsFunc(found, func(ref refs.Ref) bool { return namesakes[ref.Symbol] }) {
				return data
			}
		}
		return refs.Rewrite(content, path, data, func(ref refs.Ref) string {
			if ref.Kind == project.NamesEntity && strings.HasPrefix(ref.Name+"/", from+"/") {
				return to + ref.Name[len(from):]
			}
			return ""
		})
	}, scene)
	step.Changes = append(step.Changes, changes...)
	w.apply(w.file(scene), changes, interp.Renames{})
	w.renames = append(w.renames, Rename{Symbol: refs.Symbol{Kind: project.NamesEntity, Name: from}, To: to})
}
