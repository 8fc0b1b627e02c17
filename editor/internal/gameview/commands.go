package gameview

import (
	"slices"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func newCommand(title, chord string, enabled bool, run func()) command.Command {
	return command.Command{Group: "Scene", Title: title, Chord: chord, Enabled: enabled, Run: run}
}

// Commands lists all that the stage can do, in the group "Scene", as of its last
// Draw. Each takes effect in the next. Their shortcuts work while it has the keyboard.
func (s *Stage) Commands() command.List {
	all := s.commands()
	for i, c := range all {
		all[i].Run = func() {
			if c.Enabled {
				s.later(c.Run)
			}
		}
	}
	return all
}

func (s *Stage) commands() command.List {
	use := func(t tool) func() { return func() { s.use(t) } }
	return slices.Concat(command.List{
		newCommand("Play and pick", "P", true, use(play)),
		newCommand("Arrange entities", "V", true, use(arrange)),
		newCommand("Paint tiles", "B", true, use(paint)),
		newCommand("Erase tiles", "E", true, use(erase)),
		newCommand("Add a tile map", "", true, s.askMap),
	}, s.entityCommands(s.view.World.Center()), s.viewCommands())
}

// entityCommands are those that a right click offers, at a point of the world.
func (s *Stage) entityCommands(at geom.Vec2) command.List {
	selected, placed, prefab := false, false, ""
	if s.Session != nil && s.Session.Selected() != 0 {
		e := s.Session.Selected()
		selected, placed, prefab = true, s.placed(e) == nil, scenefile.Written(s.Session, e).Prefab
	}
	return command.List{
		newCommand("Add an entity", "Tab", true, func() {
			s.menuAt = at
			s.u.Open(addPalette, s.view.ToScreen(at))
		}),
		newCommand("Duplicate the entity", "Ctrl+D", selected, s.duplicate),
		newCommand("Delete the entity", "Delete", placed, s.delete),
		newCommand("Make a prefab of it", "", placed, s.askPrefab),
		newCommand("Edit its prefab", "", prefab != "", func() { s.Files.Open(project.PrefabPath(prefab)) }),
	}
}

func (s *Stage) viewCommands() command.List {
	toggle := func(on *bool) func() { return func() { *on = !*on } }
	return command.List{
		newCommand("Show colliders", "", true, toggle(&s.shows.colliders)),
		newCommand("Show hitboxes", "", true, toggle(&s.shows.hitboxes)),
		newCommand("Show solid tiles", "", true, toggle(&s.shows.solids)),
		newCommand("Free camera", "G", true, toggle(&s.camera.free)),
		newCommand("Frame the entity or the level", "F", true, s.frameSelection),
	}
}

func (s *Stage) shortcuts() {
	if !s.u.PendingKeys() || s.grab != nil || s.brush.stroke != nil {
		return
	}
	if s.view.Screen.Contains(s.u.Mouse()) && s.u.Shortcut("Tab") {
		s.later(s.entityCommands(s.pointer())[0].Run)
	}
	// This goes before the commands so that what cannot be deleted says why.
	if s.u.Shortcut("Delete") || s.u.Shortcut("Backspace") {
		s.later(s.delete)
	}
	for _, c := range s.commands() {
		if c.Chord != "" && c.Enabled && s.u.Shortcut(c.Chord) {
			s.later(c.Run)
		}
	}
	if s.tool != arrange {
		return
	}
	if s.Session.Selected() != 0 && s.u.Shortcut("Escape") {
		s.choose(0)
	}
	for key, by := range map[string]ui.Vec2{"Left": {X: -1}, "Right": {X: 1}, "Up": {Y: -1}, "Down": {Y: 1}} {
		if s.u.Repeating(key) {
			s.nudge(by)
		} else if s.u.Repeating("Shift+" + key) {
			s.nudge(by.Scale(max(s.grid, 8)))
		}
	}
}
