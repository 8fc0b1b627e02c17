package gameview

import (
	"slices"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// Commands lists all that the panel can do, as of its last Draw. Each takes effect in the next Draw.
func (p *Panel) Commands() command.List { return p.commands().Deferred(p.later) }

func (p *Panel) commands() command.List {
	if p.prefab != "" {
		return append(p.entityCommands(p.view.World.Center()), p.viewCommands().Find("scene.frame"))
	}
	use := func(t tool) func() { return func() { p.setTool(t) } }
	return slices.Concat(command.List{
		{ID: "scene.playTool", Group: command.Scene, Title: "Play and pick", Chord: "P", Passive: true, Enabled: true, Run: use(playTool)},
		{ID: "scene.arrangeTool", Group: command.Scene, Title: "Arrange entities", Chord: "V", Enabled: true, Run: use(arrangeTool)},
		{ID: "scene.paintTool", Group: command.Scene, Title: "Paint tiles", Chord: "B", Enabled: true, Run: use(paintTool)},
		{ID: "scene.eraseTool", Group: command.Scene, Title: "Erase tiles", Chord: "E", Enabled: true, Run: use(eraseTool)},
		{ID: "scene.addMap", Group: command.Scene, Title: "Add a tile map", Enabled: true, Run: p.askMap},
		playFromHere(func() { p.playFrom(p.startPoint()) }),
	}, p.entityCommands(p.view.World.Center()), p.viewCommands())
}

// menuCommands are those that a right click offers, at a point of the world.
func (p *Panel) menuCommands(at geom.Vec2) command.List {
	if p.prefab != "" {
		return p.entityCommands(at)
	}
	return append(command.List{playFromHere(func() { p.playFrom(at) })}, p.entityCommands(at)...)
}

func (p *Panel) entityCommands(at geom.Vec2) command.List {
	var selected, movable int
	var placed, isRoot bool // of the only selected entity
	noun, prefab := "the entity", ""
	if p.Session != nil {
		selected, movable = len(p.outermost()), len(p.movable())
		if e := p.only(); e != 0 {
			placed, isRoot, prefab = p.checkEditable(e) == nil, e == p.root(), scenefile.DefiningPrefab(scenefile.LatestSpec(p.Session, e))
		}
	}
	if selected > 1 {
		noun = "the entities"
	}
	if project.PrefabPath(prefab) == p.prefab {
		prefab = ""
	}
	return command.List{
		{ID: "scene.addEntity", Group: command.Scene, Title: "Add an entity", Chord: "Tab", Separator: true, Enabled: true, Run: func() { p.openAddPalette(at) }},
		{ID: "scene.addChild", Group: command.Scene, Title: "Add a child to it", Chord: "Shift+Tab", Enabled: placed, Run: func() { p.openBySelection(childPalette) }},
		{ID: "scene.selectAll", Group: command.Scene, Title: "Select all entities", Chord: "Ctrl+A", Passive: true, Enabled: true, Run: p.selectAll},
		{ID: "scene.duplicateEntity", Group: command.Scene, Title: "Duplicate " + noun, Chord: "Ctrl+D", Enabled: selected > 0, Run: p.duplicate},
		{ID: "scene.deleteEntity", Group: command.Scene, Title: "Delete " + noun, Chord: "Delete", Enabled: movable > 0, Run: p.delete},
		{ID: "scene.align", Group: command.Scene, Title: "Align the entities…", Chord: "A", Enabled: movable > 1, Run: func() { p.openBySelection(alignMenu) }},
		{ID: "scene.makePrefab", Group: command.Scene, Title: "Make a prefab of it", Enabled: placed && !isRoot, Run: p.askPrefab},
		{ID: "scene.applyToPrefab", Group: command.Scene, Title: "Apply its changes to its prefab", Enabled: placed && prefab != "", Run: p.applyToPrefab},
		{ID: "scene.editPrefab", Group: command.Scene, Title: "Edit its prefab", Passive: true, Enabled: prefab != "", Run: func() { p.Files.Open(project.PrefabPath(prefab)) }},
	}
}

func (p *Panel) openAddPalette(at geom.Vec2) {
	p.menuAt = at
	p.u.Open(p.id.With(addPalette), p.view.ToScreen(at))
}

// openBySelection opens a popup over the first selected entity.
func (p *Panel) openBySelection(popup string) {
	if e := p.Session.Selected(); e != 0 {
		p.u.Open(p.id.With(popup), p.view.Screen.Clamp(p.screenBounds(e).Center()))
	}
}

func (p *Panel) viewCommands() command.List {
	toggle := func(on *bool) func() { return func() { *on = !*on } }
	return command.List{
		{ID: "scene.showColliders", Group: command.Scene, Title: "Show colliders", Separator: true, Passive: true, Enabled: true, Run: toggle(&p.overlays.colliders)},
		{ID: "scene.showHitboxes", Group: command.Scene, Title: "Show hitboxes", Passive: true, Enabled: true, Run: toggle(&p.overlays.hitboxes)},
		{ID: "scene.showSolids", Group: command.Scene, Title: "Show solid tiles", Passive: true, Enabled: true, Run: toggle(&p.overlays.solids)},
		{ID: "scene.freeCamera", Group: command.Scene, Title: "Free camera", Chord: "G", Passive: true, Enabled: true, Run: toggle(&p.camera.free)},
		{ID: "scene.frame", Group: command.Scene, Title: "Frame the entity or the level", Chord: "F", Passive: true, Enabled: true, Run: p.frameSelection},
	}
}

func (p *Panel) runShortcuts() {
	if !p.u.PendingKeys() || p.drag != nil || p.marquee != nil || p.brush.stroke != nil {
		return
	}
	if p.view.Screen.Contains(p.u.Mouse()) && p.u.Shortcut("Tab") {
		p.later(func() { p.openAddPalette(p.pointer()) })
	}
	// The delete command is disabled for an entity that cannot be deleted. The key still says why.
	if p.u.Shortcut("Delete") || p.u.Shortcut("Backspace") {
		p.later(p.delete)
	}
	p.Commands().RunShortcuts(p.u)
	if p.tool != arrangeTool {
		return
	}
	if p.Session.Selected() != 0 && p.u.Shortcut("Escape") {
		p.selectEntities()
	}
	for key, by := range map[string]ui.Vec2{"Left": {X: -1}, "Right": {X: 1}, "Up": {Y: -1}, "Down": {Y: 1}} {
		if p.u.Repeating(key) {
			p.nudge(by)
		} else if p.u.Repeating("Shift+" + key) {
			p.nudge(by.Scale(max(p.grid, 8)))
		}
	}
}
