package editor

import (
	"fmt"
	"slices"
	"strings"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/plural"
	"pinwheel/internal/theme"
)

// behaviorPayload is the kind of ui.Payload whose Value is a behavior's project path.
const behaviorPayload = "behavior"

// In a scene of more than manyEntities, a search is repeated only once in searchTicks.
const manyEntities, searchTicks = 2000, 30

// scenePanel lists the entities of the running scene.
type scenePanel struct {
	e               *editor
	query, searched string // the text in the search field, and the text that found is for
	found           []interp.Entity
}

func (p *scenePanel) title() string { return "Scene" }

func (p *scenePanel) info() panelInfo { return panelInfo{dock: dockScene} }

func (p *scenePanel) commands() command.List { return nil }

func (p *scenePanel) matching(w *world.World, tick int) []interp.Entity {
	all := w.Entities()
	if p.query == "" {
		p.searched = ""
		return all
	}
	if p.query != p.searched || len(all) <= manyEntities || tick%searchTicks == 0 {
		query := strings.ToLower(p.query)
		p.searched, p.found = p.query, p.found[:0]
		for _, entity := range all {
			if strings.Contains(strings.ToLower(w.Name(entity)), query) || slices.Contains(w.Tags(entity), query) {
				p.found = append(p.found, entity)
			}
		}
	}
	return p.found
}

func (p *scenePanel) draw(r ui.Rect) {
	if r.Empty() {
		return
	}
	e, u, w := p.e, p.e.u, p.e.session.World()
	beside, r := drawPanelFrame(u, r, "SCENE")
	picked, changed := u.Picker("entities/scene", ui.Inset(beside, 0, 1), w.SceneName(), ui.PickerOptions{
		Choices: func() (choices []ui.Choice) {
			for _, name := range e.session.Content().Choices(project.NamesScene) {
				choices = append(choices, ui.Choice{Label: name})
			}
			return choices
		},
	})
	if changed {
		e.goToScene(picked)
	}
	ui.CutTop(&r, 3)
	hint := "Search " + plural.Count(len(w.Entities()), "entity")
	search := u.TextField("entities/search", ui.CutTop(&r, theme.FieldHeight), p.query, ui.TextOptions{Placeholder: hint, Icon: draw.IconSearch})
	if search.Changed {
		p.query = search.Text
	}
	ui.CutTop(&r, 4)
	found := p.matching(w, u.Input().Tick)
	var target interp.Entity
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
		e.game.tools.OpenMenu(u, u.Mouse())
	}
	if event.Activated >= 0 {
		e.game.tools.Reveal()
	}
}

// stateOf is the name of an entity's current state, or a word for why its behavior is not running.
func stateOf(w *world.World, entity interp.Entity) string {
	if !w.Alive(entity) {
		return "gone"
	}
	view, ok := w.Debugger().View(entity)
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

// attach makes an entity run a behavior. An entity that the scene file does not list can only get it from its prefab.
func (e *editor) attach(behavior string, entity interp.Entity) {
	w := e.session.World()
	if !w.Alive(entity) {
		return
	}
	spec, name, ref := w.Spec(entity), w.Name(entity), project.AssetRef(behavior)
	editIn := func(file string) {
		err := scenefile.Edit(e.files, file, "Attach "+ref, false, func(f *scenefile.File) error { return f.SetBehavior(name, ref) })
		if e.succeeded(err) {
			e.files.SaveTogether(file, behavior)
			e.selectEntity(entity)
			if component.Has[world.BehaviorGraph](spec.Components) {
				e.u.Toast(fmt.Sprintf("%s no longer runs %s. %s brings it back.", name, e.session.Content().Names.Text(spec.Behavior), e.u.ChordLabel("Ctrl+Z")), theme.Accent)
			}
		}
	}
	switch {
	case component.Has[world.BehaviorGraph](spec.Components) && spec.Behavior == heap.HandleOf(ref):
		e.selectEntity(entity)
	case project.KindOf(spec.File) == project.SceneKind:
		editIn(spec.File)
	default:
		e.dialog = &dialog{
			title:   fmt.Sprintf("Give the behavior to every %s?", spec.Prefab),
			text:    fmt.Sprintf("%s is not written in the scene: a map or a spawner makes it from the prefab %q.", name, spec.Prefab),
			answers: []answer{{"Change the prefab", func() { editIn(project.PrefabPath(spec.Prefab)) }}, {"Cancel", nil}},
		}
	}
}
