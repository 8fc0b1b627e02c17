package editor

import (
	"fmt"
	"slices"
	"strings"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/plural"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

// behaviorPayload is the kind of ui.Payload whose Value is a behavior's project path.
const behaviorPayload = "behavior"

// In a scene of more than manyEntities, the rows are listed again only once in refreshTicks.
const manyEntities, refreshTicks = 2000, 30

// scenePanel shows the entities of the running scene as a tree, or those that a search finds as a list.
type scenePanel struct {
	e        *editor
	query    string
	rows     []sceneRow
	stale    bool                       // rows must be listed again now
	roots    []interp.Entity            // working memory of listTree
	groups   map[string][]interp.Entity // the spawned entities, by the name of their group
	expanded map[string]bool            // by name, so that it outlasts a restart
	content  *project.Content           // that rows were listed for
	revealed interp.Entity              // the selection whose ancestors have been expanded

	selected map[interp.Entity]bool // in this tick
	anchor   interp.Entity          // where a Shift+click's range begins

	dragged      interp.Entity
	afterDrawing func() // an edit, which must wait since it changes the world
}

func (p *scenePanel) title() string { return "Scene" }

func (p *scenePanel) info() panelInfo { return panelInfo{dock: dockScene} }

func (p *scenePanel) commands() command.List { return nil }

func (p *scenePanel) updateRows(w *world.World, tick int) {
	p.revealSelection(w)
	if !p.stale && p.content == w.Content() && (len(p.rows) > 0 || p.query != "") && len(w.Entities()) > manyEntities && tick%refreshTicks != 0 {
		return
	}
	p.rows, p.stale, p.content = p.rows[:0], false, w.Content()
	if p.query == "" {
		p.listTree(w)
		return
	}
	query := strings.ToLower(p.query)
	isQuery := func(tag string) bool { return strings.EqualFold(tag, query) }
	for _, entity := range w.Entities() {
		if strings.Contains(strings.ToLower(w.Name(entity)), query) || slices.ContainsFunc(w.Tags(entity), isQuery) {
			p.rows = append(p.rows, sceneRow{entity: entity})
		}
	}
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
			return append(choices, ui.Choice{Label: valueui.NewFile, Color: theme.Accent})
		},
	})
	if changed && picked == valueui.NewFile {
		e.askNew(templateFor(ops.NamesScene))
	} else if changed {
		e.goToScene(picked)
	}
	ui.CutTop(&r, 3)
	hint := "Search " + plural.Count(len(w.Entities()), "entity")
	search := u.TextField("entities/search", ui.CutTop(&r, theme.FieldHeight), p.query, ui.TextOptions{Placeholder: hint, Icon: draw.IconSearch})
	if search.Changed {
		p.query, p.stale = search.Text, true
	}
	ui.CutTop(&r, 4)
	p.drawList(r, search.Entered)
}

func (p *scenePanel) drawList(r ui.Rect, selectFirst bool) {
	e, u, w := p.e, p.e.u, p.e.session.World()
	p.updateRows(w, u.Input().Tick)
	p.selected = map[interp.Entity]bool{}
	for _, entity := range e.game.selection.Entities() {
		p.selected[entity] = true
	}
	selected, rest, clicked := p.rowOf(e.session.Selected()), r, false
	event := u.List("entities", r, ui.ListOptions{Count: len(p.rows), Selected: selected, RowHeight: 22}, func(row ui.Row) {
		p.drawRow(w, row)
		rest.Min.Y, clicked = row.Rect.Max.Y, clicked || row.Clicked || row.RightClicked
	})
	p.acceptEntity(rest, func() (treePlace, ui.Rect) { return treePlace{}, ui.CutTop(&rest, 2) })
	if selectFirst && len(p.rows) > 0 {
		event.Selected = 0
	}
	switch edit := p.afterDrawing; {
	case len(p.rows) == 0:
		u.Label(ui.CutTop(&r, 40), "No entities", theme.Dim().Center())
	case edit != nil:
		p.afterDrawing = nil
		edit()
	case event.Selected >= 0 && p.rows[event.Selected].group != "":
		p.enterGroup(event.Selected, selected, clicked)
	case event.Selected >= 0 && (event.Context < 0 || !p.selected[p.rows[event.Selected].entity]):
		p.selectRow(event.Selected, clicked)
	case selected >= 0 && u.Focused("entities"):
		p.expandByKeys(w, p.rows[selected])
		p.runEntityShortcuts()
	}
	if event.Context >= 0 && p.rows[event.Context].group == "" {
		e.game.tools.OpenMenu(u, u.Mouse())
	}
	if event.Activated >= 0 && p.rows[event.Activated].group == "" {
		e.game.tools.Reveal()
	}
}

// rowOf returns the index of an entity's row, or -1.
func (p *scenePanel) rowOf(entity interp.Entity) int {
	return slices.IndexFunc(p.rows, func(row sceneRow) bool { return row.entity == entity && row.group == "" })
}

// selectRow selects a row's entity. A click with Ctrl adds or removes it, and one with Shift selects the rows from the last click's.
func (p *scenePanel) selectRow(index int, clicked bool) {
	e, entity, mods := p.e, p.rows[index].entity, p.e.u.Input().Mods
	if !p.selected[p.anchor] {
		p.anchor = e.session.Selected()
	}
	switch from := p.rowOf(p.anchor); {
	case !e.session.World().Alive(entity):
		return
	case clicked && mods&rawinput.Shift != 0 && from >= 0:
		entities := []interp.Entity{p.anchor}
		for _, row := range p.rows[min(from, index) : max(from, index)+1] {
			entities = append(entities, row.entity)
		}
		e.game.selection.Replace(entities...)
	case clicked && mods&rawinput.Ctrl != 0:
		p.anchor = entity
		e.game.selection.Toggle(entity)
	default:
		p.anchor = entity
		e.game.selection.Replace(entity)
	}
	e.showSelected()
}

// enterGroup folds or unfolds a group whose row is clicked. The arrows go past that row instead, into the group if they go down.
func (p *scenePanel) enterGroup(index, from int, clicked bool) {
	switch group := p.rows[index].group; {
	case clicked:
		p.setExpanded(group, !p.expanded[group])
	case index > from:
		p.e.game.selection.Replace(p.groups[group][0])
		p.e.showSelected()
	case index > 0 && p.rows[index-1].group != "":
		p.e.game.selection.Replace(slices.Max(p.groups[p.rows[index-1].group]))
		p.e.showSelected()
	case index > 0:
		p.selectRow(index-1, false)
	}
}

// runEntityShortcuts gives the list the keys that act on the selection in the game view.
func (p *scenePanel) runEntityShortcuts() {
	if !p.e.u.PendingKeys() {
		return
	}
	all := p.e.game.tools.Commands()
	command.List{all.Find("scene.duplicateEntity"), all.Find("scene.deleteEntity"), all.Find("scene.selectAll")}.RunShortcuts(p.e.u)
}

func (p *scenePanel) drawRow(w *world.World, row ui.Row) {
	u, r := p.e.u, p.rows[row.Index]
	if r.group != "" {
		p.drawGroupRow(w, row, r.group)
		return
	}
	if p.selected[r.entity] {
		u.Fill(row.Rect, theme.Radius, theme.Selected)
	}
	if p.query != "" || !w.Alive(r.entity) {
		u.RowText(row.Rect, draw.NoIcon, w.Name(r.entity), stateOf(w, r.entity))
	} else {
		p.drawTreeRow(w, row, r)
		p.acceptEntity(row.Rect, func() (treePlace, ui.Rect) { return p.placeOnRow(w, row) })
	}
	p.acceptPrefab(row, r.entity)
	if payload, over, dropped := u.DropTarget(row.Rect, behaviorPayload); dropped {
		p.afterDrawing = func() { p.e.attach(payload.Value, r.entity) }
	} else if over {
		u.Stroke(row.Rect, theme.Radius, 1.5, theme.Accent)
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
		root, rootName := spec.Root(), w.Text(spec.Root().Name)
		name = root.Prefab + strings.TrimPrefix(name, rootName)
		e.dialog = &dialog{
			title:   fmt.Sprintf("Give the behavior to every %s?", name),
			text:    fmt.Sprintf("%s is not written in the scene: a map or a spawner makes it from the prefab %q.", rootName, root.Prefab),
			answers: []answer{{"Change the prefab", func() { editIn(project.PrefabPath(root.Prefab)) }}, {"Cancel", nil}},
		}
	}
}
