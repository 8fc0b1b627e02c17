package project

import (
	_ "embed"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// The game values that the engine itself reads. A project may declare them, to change how they start or to save them.
// Their prefix keeps them apart from the values of older games, which could have any name.
const (
	MasterVolume  = "pinwheel_master_volume"
	MusicVolume   = "pinwheel_music_volume"
	EffectsVolume = "pinwheel_effects_volume"
	GameSpeed     = "pinwheel_speed"
	Fullscreen    = "pinwheel_fullscreen"
)

// BuiltInValues lists those game values, each with what it counts as until it is set.
func BuiltInValues() [5]GameValue {
	one := types.FloatValue(1)
	return [...]GameValue{
		{Name: MasterVolume, Value: one}, {Name: MusicVolume, Value: one}, {Name: EffectsVolume, Value: one},
		{Name: GameSpeed, Value: one}, {Name: Fullscreen, Value: types.BoolValue(false)},
	}
}

// IsBuiltInValue reports whether one of BuiltInValues has a name.
func IsBuiltInValue(name string) bool {
	values := BuiltInValues()
	return slices.ContainsFunc(values[:], func(v GameValue) bool { return v.Name == name })
}

// DialoguePrefab is the prefab that Say and Choose show unless they name another.
const DialoguePrefab = "dialogue"

const dialogueChoiceID = "dialogue_choice"

var (
	//go:embed prefabs/dialogue.prefab
	dialoguePrefab string
	//go:embed prefabs/dialogue_choice.prefab
	dialogueChoicePrefab string
)

// builtInPrefabs returns, by id, the prefabs that stand in for a project's own.
func builtInPrefabs() map[string]string {
	return map[string]string{DialoguePrefab: dialoguePrefab, dialogueChoiceID: dialogueChoicePrefab}
}

// addBuiltInPrefabs adds those that a project lacks, if it has dialogue. They
// count as removed files, which stay in use but are not among the project's paths.
func (l *linker) addBuiltInPrefabs() {
	if !l.hasDialogue() {
		return
	}
	for id, text := range builtInPrefabs() {
		if path := PrefabPath(id); l.files[path] == nil {
			l.files[path] = l.readFile(Change{Path: path, Data: []byte(text)}, nil)
			l.files[path].Removed, l.files[path].builtIn = true, true
		}
	}
}

// isBuiltInPrefab reports whether an id means one of the engine's prefabs. A map's objects never become those.
func (c *Content) isBuiltInPrefab(id string) bool {
	if id != DialoguePrefab && id != dialogueChoiceID {
		return false // without making a path, since drawing asks in every frame
	}
	f := c.files[PrefabPath(id)]
	return f != nil && f.builtIn
}

// ClassIsPrefab reports whether a map's objects of a class become entities.
func (c *Content) ClassIsPrefab(class string) bool {
	return c.Prefab(heap.HandleOf(class)) != nil && !c.isBuiltInPrefab(class)
}

func (l *linker) hasDialogue() bool {
	namesBox := func(p ops.Pin) bool { return p.Names == NamesPrefab && p.Default.Text == DialoguePrefab }
	showsBox := func(n graph.Node) bool {
		op := l.Catalog.Op(n.Op)
		return op != nil && slices.ContainsFunc(op.Params, namesBox)
	}
	builtIn := builtInPrefabs()
	isBox := func(r ref) bool { return r.names == NamesPrefab && builtIn[r.name] != "" }
	for path, f := range l.files {
		if f.draftScene != nil && slices.ContainsFunc(f.draftScene.refs, isBox) || f.draftPrefab != nil && slices.ContainsFunc(f.draftPrefab.refs, isBox) {
			return true
		}
		inScript := KindOf(path) == Script && f.contains("Dialogue")
		if inScript || f.goodDoc != nil && slices.ContainsFunc(f.goodDoc.Nodes, showsBox) {
			return true
		}
	}
	return false
}
