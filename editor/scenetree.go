package editor

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"pinwheel/editor/internal/gameview"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// entityPayload is the kind of ui.Payload of a row of the scene list. The entity is scenePanel.dragged.
const entityPayload = "entity"

// treeIndent is how far each level of children is set in.
const treeIndent = 12.0

// A sceneRow is one line of the scene list.
type sceneRow struct {
	entity      interp.Entity
	depth       int
	hasChildren bool
	group       string // set, in place of an entity, on the row that heads a group
}

// groupMark begins the name of a group, so that it differs from any entity's.
const groupMark = "\x00"

// groupOf names the group of an entity that has no parent: one for each prefab that is spawned, and "" for what the scene placed.
func groupOf(w *world.World, entity interp.Entity) string {
	if w.Placed(entity) {
		return ""
	}
	return groupMark + w.Name(entity)
}

// listTree lists the entities that no collapsed row hides: those of the scene file in its order, and then the spawned ones in groups.
func (p *scenePanel) listTree(w *world.World) {
	p.roots, p.groups = p.roots[:0], map[string][]interp.Entity{}
	for _, entity := range w.Entities() {
		if w.Parent(entity) != 0 {
			continue
		}
		if group := groupOf(w, entity); group != "" {
			p.groups[group] = append(p.groups[group], entity)
		} else {
			p.roots = append(p.roots, entity)
		}
	}
	slices.SortStableFunc(p.roots, func(a, b interp.Entity) int { return cmp.Compare(w.Spec(a).Index, w.Spec(b).Index) })
	for _, entity := range p.roots {
		p.listSubtree(w, entity, 0)
	}
	for _, group := range slices.Sorted(maps.Keys(p.groups)) {
		p.rows = append(p.rows, sceneRow{group: group})
		if !p.expanded[group] {
			continue
		}
		for _, entity := range p.groups[group] {
			p.listSubtree(w, entity, 1)
		}
	}
}

// drawGroupRow draws the row that heads a prefab's spawned entities, with a mark if any has a fault.
func (p *scenePanel) drawGroupRow(w *world.World, row ui.Row, group string) {
	u, line := p.e.u, row.Rect
	p.drawChevron(ui.CutLeft(&line, 18), group)
	ui.CutRight(&line, theme.Pad)
	style := theme.Small().Right()
	if slices.ContainsFunc(w.Behaviors().Faulty(nil), func(e interp.Entity) bool { return w.Alive(e) && groupOf(w, e) == group }) {
		style = style.In(theme.Failure)
	}
	ui.CutRight(&line, u.Label(line, strconv.Itoa(len(p.groups[group]))+" spawned", style)+theme.Pad)
	u.Label(line, strings.TrimPrefix(group, groupMark), theme.Dim())
}

func (p *scenePanel) drawChevron(r ui.Rect, name string) {
	icon := draw.IconChevronRight
	if p.expanded[name] {
		icon = draw.IconChevronDown
	}
	p.e.u.Icon(ui.Centered(r, 12, 12), icon, theme.TextDim)
}

func (p *scenePanel) listSubtree(w *world.World, entity interp.Entity, depth int) {
	row := len(p.rows)
	p.rows = append(p.rows, sceneRow{entity: entity, depth: depth})
	for child := range w.Children(entity) {
		p.rows[row].hasChildren = true
		if !p.expanded[w.Name(entity)] {
			return
		}
		p.listSubtree(w, child, depth+1)
	}
}

func (p *scenePanel) setExpanded(name string, expanded bool) {
	if p.expanded == nil {
		p.expanded = map[string]bool{}
	}
	p.expanded[name], p.stale = expanded, true
}

// revealSelection expands the ancestors and the group of an entity that has just been selected.
func (p *scenePanel) revealSelection(w *world.World) {
	selected := p.e.session.Selected()
	if selected == p.revealed {
		return
	}
	p.revealed = selected
	root := selected
	for ancestor := w.Parent(selected); ancestor != 0; ancestor = w.Parent(ancestor) {
		p.setExpanded(w.Name(ancestor), true)
		root = ancestor
	}
	if root != 0 && !w.Placed(root) {
		p.setExpanded(groupOf(w, root), true)
	}
}

// expandByKeys opens and closes the selected row with the right and left arrows. Left on a closed row goes to its parent.
func (p *scenePanel) expandByKeys(w *world.World, row sceneRow) {
	u, name := p.e.u, w.Name(row.entity)
	if u.Shortcut("Right") {
		p.setExpanded(name, true)
	}
	switch {
	case !u.Shortcut("Left"):
	case row.hasChildren && p.expanded[name]:
		p.setExpanded(name, false)
	case w.Parent(row.entity) != 0:
		p.e.selectEntity(w.Parent(row.entity))
	case !w.Placed(row.entity):
		p.setExpanded(groupOf(w, row.entity), false)
	}
}

// drawTreeRow draws a row's chevron and short name. A prefab's child is tinted, and what is hidden is dim.
func (p *scenePanel) drawTreeRow(w *world.World, row ui.Row, r sceneRow) {
	u, spec, name := p.e.u, w.Spec(r.entity), w.Name(r.entity)
	line := row.Rect
	ui.CutLeft(&line, min(treeIndent*float64(r.depth), line.W()/2))
	chevron := ui.CutLeft(&line, 18)
	if r.hasChildren {
		p.drawChevron(chevron, name)
		if u.Interact(row.ID.With("expand"), chevron).Clicked {
			p.setExpanded(name, !p.expanded[name])
		}
	}
	label, style := name, theme.Body()
	if w.Parent(r.entity) != 0 {
		label = w.Text(spec.ShortName)
	}
	switch {
	case w.Hidden(r.entity):
		style = style.In(theme.TextFaint)
	case spec.FromPrefab && !p.selected[r.entity]:
		style = style.In(theme.Accent)
	}
	ui.CutRight(&line, theme.Pad)
	if state := stateOf(w, r.entity); state != "" {
		room := max(line.W()/3, line.W()-u.Width(label, style)-theme.Pad)
		u.Label(ui.CutRight(&line, min(room, u.Width(state, theme.Small()))), state, theme.Small().Right())
		ui.CutRight(&line, theme.Pad)
	}
	u.Label(line, label, style)
	if row.DragStarted {
		p.dragged = r.entity
		u.DragSource(row.Response, ui.Payload{Kind: entityPayload, Label: label})
	}
}

// A treePlace is where in the tree a dragged row would go.
type treePlace struct {
	parent, before interp.Entity // either may be 0
}

// placeOnRow returns where a drop on a row goes, and marks that. The row's middle means inside its entity, and its edges mean beside it.
func (p *scenePanel) placeOnRow(w *world.World, row ui.Row) (place treePlace, mark ui.Rect) {
	r, share := p.rows[row.Index], (p.e.u.Mouse().Y-row.Rect.Min.Y)/row.Rect.H()
	line := func(y float64, depth int) ui.Rect {
		return geom.Rect{Min: geom.V(row.Rect.Min.X+14+treeIndent*float64(depth), y-1), Max: geom.V(row.Rect.Max.X-2, y+1)}
	}
	var next sceneRow
	if row.Index+1 < len(p.rows) {
		next = p.rows[row.Index+1]
	}
	switch {
	case share < 0.28:
		return treePlace{w.Parent(r.entity), r.entity}, line(row.Rect.Min.Y, r.depth)
	case share <= 0.72:
		return treePlace{parent: r.entity}, row.Rect
	case next.entity != 0 && next.depth >= r.depth:
		return treePlace{w.Parent(next.entity), next.entity}, line(row.Rect.Max.Y, next.depth)
	}
	return treePlace{parent: w.Parent(r.entity)}, line(row.Rect.Max.Y, r.depth)
}

// acceptEntity lets the dragged row be dropped in an area. Place says where it would go.
func (p *scenePanel) acceptEntity(area ui.Rect, place func() (treePlace, ui.Rect)) {
	u := p.e.u
	_, over, dropped := u.DropTarget(area, entityPayload)
	if !over {
		return
	}
	to, mark := place()
	if to.parent == p.dragged {
		return
	}
	err := p.checkMove(to)
	switch {
	case dropped && p.e.succeeded(err):
		p.e.game.tools.Reparent(p.dragged, to.parent, to.before)
	case err != nil:
		u.SetCursor(draw.CursorForbidden)
		u.Stroke(mark, theme.Radius, 1.5, theme.Warning)
	case mark.H() > 2:
		u.Stroke(mark, theme.Radius, 1.5, theme.Accent)
	default:
		u.Fill(mark, 1, theme.Accent)
	}
}

// acceptPrefab makes a prefab that is dropped on a row a child of its entity.
func (p *scenePanel) acceptPrefab(row ui.Row, parent interp.Entity) {
	payload, over, dropped := p.e.u.DropTarget(row.Rect, gameview.PrefabPayload)
	if dropped {
		p.e.game.tools.AddChild(parent, scenefile.FromPrefab(payload.Value))
	} else if over {
		p.e.u.Stroke(row.Rect, theme.Radius, 1.5, theme.Accent)
	}
}

// checkMove says why the dragged entity cannot go to a place, or returns nil.
func (p *scenePanel) checkMove(to treePlace) error {
	s := p.e.session
	if !s.World().Alive(p.dragged) {
		return errors.New("the entity is gone")
	}
	spec := scenefile.LatestSpec(s, p.dragged)
	if why := scenefile.WhyNotInScene(spec); why != "" {
		return errors.New(why)
	}
	if to.parent == 0 {
		return nil
	}
	parent := scenefile.LatestSpec(s, to.parent)
	if scenefile.WhyNotInScene(parent) != "" {
		return errors.New("that entity has no entry in the scene, so it cannot be given children here")
	}
	return scenefile.CheckParent(spec, parent)
}
