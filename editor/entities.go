package editor

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/theme"
)

// behaviorPayload is the kind of ui.Payload whose Value is a behavior's project path.
const behaviorPayload = "behavior"

// In a scene of more than crowd entities, a search is redone only now and then.
const crowd, crowdTicks = 2000, 30

type entityList struct {
	query, searched string
	found           []vm.Entity
}

func (l *entityList) matching(w *world.World, tick int) []vm.Entity {
	all := w.Entities()
	if l.query == "" {
		l.searched = ""
		return all
	}
	if l.query != l.searched || len(all) <= crowd || tick%crowdTicks == 0 {
		query := strings.ToLower(l.query)
		l.searched, l.found = l.query, l.found[:0]
		for _, entity := range all {
			if strings.Contains(strings.ToLower(w.Name(entity)), query) || slices.Contains(w.Tags(entity), query) {
				l.found = append(l.found, entity)
			}
		}
	}
	return l.found
}

func (e *Editor) drawEntities(r ui.Rect) {
	if r.Empty() {
		return
	}
	u, w := e.u, e.session.World()
	beside, r := e.panel(r, "SCENE")
	if name, ok := u.Picker("entities/scene", ui.Inset(beside, 0, 1), w.SceneName(), ui.PickerOptions{
		Choices: func() (choices []ui.Choice) {
			for _, name := range e.session.Content().Choices(project.NamesScene) {
				choices = append(choices, ui.Choice{Label: name})
			}
			return choices
		},
	}); ok {
		e.goToScene(name)
	}
	ui.CutTop(&r, 3)
	hint := "Search " + strconv.Itoa(len(w.Entities())) + " entities"
	search := u.TextField("entities/search", ui.CutTop(&r, theme.FieldHeight), e.entities.query, ui.TextOptions{Placeholder: hint, Icon: draw.IconSearch})
	if search.Changed {
		e.entities.query = search.Text
	}
	ui.CutTop(&r, 4)
	found := e.entities.matching(w, u.Input().Tick)
	var target vm.Entity
	var dropped string
	event := u.List("entities", r, ui.ListOptions{Count: len(found), Selected: slices.Index(found, e.session.Selected()), RowHeight: 22}, func(row ui.Row) {
		entity := found[row.Index]
		u.RowText(row.Rect, draw.NoIcon, w.Name(entity), stateOf(w, entity))
		if payload, over, done := u.DropTarget(row.Rect, behaviorPayload); done {
			target, dropped = entity, payload.Value
		} else if over {
			u.Stroke(row.Rect, theme.Radius, 1.5, theme.Accent)
		}
	})
	if search.Entered && len(found) > 0 {
		event.Selected = 0
	}
	switch {
	case len(found) == 0:
		u.Label(ui.CutTop(&r, 40), "No entities", theme.Dim().Center())
	case target != 0:
		e.attach(dropped, target)
	case event.Selected >= 0 && w.Alive(found[event.Selected]):
		e.selectEntity(found[event.Selected])
	}
	if event.Context >= 0 {
		e.stage.OpenMenu(u, u.Mouse())
	}
	if event.Activated >= 0 {
		e.stage.Reveal()
	}
}

// stateOf is a word on how an entity's behavior stands.
func stateOf(w *world.World, entity vm.Entity) string {
	if !w.Alive(entity) {
		return "gone"
	}
	view, ok := w.Behaviors().View(entity)
	switch {
	case w.Spec(entity).Broken():
		return "broken"
	case !ok:
		return ""
	case view.Paused():
		return "paused"
	case len(w.Behaviors().Faults(entity).Faults) > 0:
		return "fault"
	}
	state := view.CurrentState()
	return state[strings.LastIndexByte(state, '/')+1:]
}

// dropBehaviorOnGame takes a behavior that is dragged onto the smallest entity under the pointer.
func (e *Editor) dropBehaviorOnGame() {
	payload, over, dropped := e.u.DropTarget(e.view.Screen, behaviorPayload)
	if !over {
		return
	}
	w, at := e.session.World(), e.view.ToWorld(e.u.Mouse())
	target, box := vm.Entity(0), e.view.World
	for _, entity := range w.Entities() {
		if r := w.Extent(entity); r.Grow(2).Contains(at) && r.W()*r.H() < min(box.W()*box.H(), e.view.World.W()*e.view.World.H()/4) {
			target, box = entity, r
		}
	}
	switch {
	case target == 0:
	case dropped:
		e.attach(payload.Value, target)
	default:
		e.u.PushClip(e.view.Screen)
		e.u.Stroke(ui.Rect{Min: e.view.ToScreen(box.Min), Max: e.view.ToScreen(box.Max)}.Grow(3), theme.Radius, 2, theme.Accent)
		e.u.Pop()
	}
}

// attach makes an entity run a behavior. One that is not written in the scene can only get it from its prefab.
func (e *Editor) attach(behavior string, entity vm.Entity) {
	w := e.session.World()
	if !w.Alive(entity) {
		return
	}
	spec, name, ref := w.Spec(entity), w.Name(entity), project.AssetRef(behavior)
	editIn := func(file string) {
		if e.check(scenefile.Edit(e.files, file, "Attach "+ref, false, func(f *scenefile.File) error { return f.SetBehavior(name, ref) })) {
			e.files.SaveTogether(file, behavior)
			if e.selectEntity(entity); spec.Has&project.HasBehavior != 0 {
				e.u.Toast(fmt.Sprintf("%s no longer runs %s. %s brings it back.", name, e.session.Content().Symbols.Text(spec.Behavior), e.u.ChordLabel("Ctrl+Z")), theme.Accent)
			}
		}
	}
	switch {
	case spec.Has&project.HasBehavior != 0 && spec.Behavior == vm.SymbolOf(ref):
		e.selectEntity(entity)
	case project.KindOf(spec.File) == project.SceneKind:
		editIn(spec.File)
	default:
		e.question = &question{
			title:   fmt.Sprintf("Give the behavior to every %s?", spec.Prefab),
			text:    fmt.Sprintf("%s is not written in the scene: a map or a spawner makes it from the prefab %q.", name, spec.Prefab),
			answers: []answer{{"Change the prefab", func() { editIn(project.PrefabPath(spec.Prefab)) }}, {"Cancel", nil}},
		}
	}
}
