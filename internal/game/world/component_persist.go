package world

import (
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
	"pinwheel/internal/geom"
)

// Persist marks a placed entity that is found as it was left when its scene comes back.
type Persist struct{}

// A sceneMemory is what is remembered of a scene that has been left. It is held as
// the text of a save, which snapshots share and which no reload needs to patch.
type sceneMemory struct{ Scene, Text heap.Handle }

// A reset is how the present scene's entities stood at the last ResetGameValues. Only what has changed since is remembered.
type reset struct {
	Text  heap.Handle // 0 if there has been none in this scene
	Frame int64
}

type persistColumns struct {
	memories  list[sceneMemory]
	lastReset reset
}

func (*persistColumns) declare() componentDecl {
	format := &component.Format[Persist]{
		Name: "persist", Summary: "When its scene comes back, it is found as it was left: gone or not, with its position, health and vars. Save slots hold it too.",
	}
	return componentDecl{format: format.Type(), ops: saveOps(), lua: saveFuncs()}
}

func (w *World) storeScene(scene saves.Scene) heap.Handle {
	return w.Intern(saves.Save{Scenes: []saves.Scene{scene}}.Format())
}

// parseSave reads a save that the state holds. Its text was checked or written by us, so it has no problems.
func (w *World) parseSave(text heap.Handle) saves.Save {
	if text == 0 {
		return saves.Save{}
	}
	save, _ := saves.Parse("", w.Text(text))
	return save
}

func (w *World) entitiesIn(text heap.Handle) map[heap.Handle]saves.Entity {
	var entities map[heap.Handle]saves.Entity
	for _, scene := range w.parseSave(text).Scenes {
		entities = make(map[heap.Handle]saves.Entity, len(scene.Entities))
		for _, e := range scene.Entities {
			entities[heap.HandleOf(e.Name)] = e
		}
	}
	return entities
}

func (w *World) setMemory(scene saves.Scene) {
	name := w.Intern(scene.Name)
	w.memories = slices.DeleteFunc(w.memories, func(m sceneMemory) bool { return m.Scene == name })
	if len(scene.Entities) > 0 {
		w.memories = append(w.memories, sceneMemory{name, w.storeScene(scene)})
	}
}

// rememberScene notes how the present scene's persist entities differ from their files.
func (w *World) rememberScene() {
	scene := w.content.Scene(w.SceneName())
	if scene == nil || w.lastReset.Text != 0 && w.lastReset.Frame == w.Frame() {
		return
	}
	memory, before := w.describeScene(scene), w.entitiesIn(w.lastReset.Text)
	for i, e := range memory.Entities {
		memory.Entities[i] = e.Without(before[heap.HandleOf(e.Name)])
	}
	memory.Entities = slices.DeleteFunc(memory.Entities, saves.Entity.Unchanged)
	w.setMemory(memory)
}

// forgetScenes clears the memory of every scene, and of what has happened so far in the present one.
func (w *World) forgetScenes() {
	w.memories = w.memories[:0]
	if scene := w.content.Scene(w.SceneName()); scene != nil && (w.lastReset.Text == 0 || w.lastReset.Frame != w.Frame()) {
		w.lastReset = reset{w.storeScene(w.describeScene(scene)), w.Frame()}
	}
}

func (w *World) describeScene(scene *project.Scene) saves.Scene {
	described := saves.Scene{Name: scene.Name}
	for _, spec := range scene.Entities {
		if component.Has[Persist](spec.Components) {
			described.Entities = append(described.Entities, w.describeEntity(spec))
		}
	}
	return described
}

// describeEntity leaves out what is still as the files say, so that a later edit of the files takes effect.
func (w *World) describeEntity(spec *project.Spec) saves.Entity {
	e := w.Find(spec.Name)
	d := saves.Entity{Name: w.Text(spec.Name), Gone: e == 0}
	if d.Gone {
		return d
	}
	if at := w.positionAsInFile(e); at != spec.Transform.Position {
		d.Position = &at
	}
	if h := w.healths.at(e.Slot()); h != nil {
		if h.Lost != 0 {
			d.Health = new(h.Max - h.Lost)
		}
		if h.Max != component.Get[Health](spec.Components).Max {
			d.MaxHealth = new(h.Max)
		}
	}
	instance, ok := w.rt.Instance(e)
	if !ok || spec.Setup == nil {
		return d
	}
	for k, declared := range instance.Program().Vars {
		value, set := instance.Var(k)
		now := saves.Value{Name: declared.Name, Value: w.byNames(value), Unset: !set}
		if declared.Within == nil && now != startingVar(spec.Setup, k) {
			d.Vars = append(d.Vars, now)
		}
	}
	return d
}

func startingVar(setup *interp.Setup, k int) saves.Value {
	declared := setup.Program.Vars[k]
	for _, start := range setup.Vars {
		if start.Var == k {
			return saves.Value{Name: declared.Name, Value: start.Value}
		}
	}
	return saves.Value{Name: declared.Name, Value: declared.Default, Unset: !declared.Set}
}

// byNames drops the ids of the entities in a value, which mean nothing in another run. A spawned entity becomes empty.
func (w *World) byNames(value types.Value) types.Value {
	if !value.Type.Contains(types.Entity) {
		return value
	}
	return value.Map(func(v types.Value) types.Value {
		switch e := interp.Entity(v.X); {
		case v.Type != types.Entity:
			return v
		case w.Alive(e) && w.Placed(e):
			return types.Value{Type: types.Entity, Text: v.Text}
		}
		return types.Value{Type: types.Entity}
	})
}

// placeRemembered places a scene's entities, with those that have persist as they were left.
func (w *World) placeRemembered(scene *project.Scene) {
	i := slices.IndexFunc(w.memories, func(m sceneMemory) bool { return m.Scene == heap.HandleOf(scene.Name) })
	if i < 0 {
		w.place(scene.Entities, w.sceneSeed())
		return
	}
	remembered := w.entitiesIn(w.memories[i].Text)
	var present []*project.Spec
	for _, spec := range scene.Entities {
		if component.Has[Persist](spec.Components) && remembered[spec.Name].Gone {
			w.despawnedNames = append(w.despawnedNames, spec.Name)
		} else {
			present = append(present, spec)
		}
	}
	w.place(present, w.sceneSeed())
	for _, spec := range present {
		if e := w.Find(spec.Name); e != 0 && component.Has[Persist](spec.Components) {
			w.restoreEntity(e, remembered[spec.Name])
		}
	}
	w.placeChildren()
	w.runSystems(afterPlacing) // again, so that a camera starts at what it follows
}

// restoreEntity passes over a var that the entity no longer has, or has with another type.
func (w *World) restoreEntity(e interp.Entity, from saves.Entity) {
	if from.Position != nil {
		w.setPositionAsInFile(e, *from.Position)
	}
	if h := w.healths.at(e.Slot()); h != nil {
		if from.MaxHealth != nil {
			h.Max = max(0, *from.MaxHealth)
		}
		if from.Health != nil {
			h.Lost = h.Max - max(0, min(*from.Health, h.Max))
		}
	}
	for _, v := range from.Vars {
		name := heap.HandleOf(v.Name)
		switch start, _, exists := w.rt.Var(e, name); {
		case v.Unset:
			w.rt.ClearVar(e, name)
		case exists && types.Migrates(v.Value.Type, start.Type):
			w.rt.SetVar(e, name, types.ConvertOnto(v.Value, start))
		}
	}
}

// positionAsInFile is relative for an entity that its file makes a child. A child that has left its parent goes back to its place.
func (w *World) positionAsInFile(e interp.Entity) geom.Vec2 {
	switch spec := w.Spec(e); {
	case spec.Parent == nil:
		return w.pos[e.Slot()]
	case w.Parent(e) == 0 || w.Parent(e) != w.Find(spec.Parent.Name):
		return spec.Transform.Position
	}
	return w.Relative(e).Position
}

func (w *World) setPositionAsInFile(e interp.Entity, at geom.Vec2) {
	if w.Spec(e).Parent == nil {
		w.setPosition(e, at)
		return
	}
	relative := w.Relative(e)
	relative.Position = at
	w.setRelative(e, relative)
}
