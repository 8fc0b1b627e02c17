package world

import (
	"testing"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
)

// menuGame has a menu whose first button shows only once the game value "begun" is set.
func menuGame(declaration, script string) fileSet {
	return fileSet{
		project.SettingsFile: "'values': {'begun': " + declaration + "}",
		mainScene: scene("",
			"Continue: 'button': {'autofocus': true}, 'bind': {'visible': 'begun'}",
			"NewGame: 'button': {'autofocus': true}",
			"Director: 'script': {'path': 's.lua'}"),
		"assets/s.lua": script,
	}
}

func TestTheInterfaceStartsFromSavedValues(t *testing.T) {
	content := startGame(t, menuGame("{'type': 'bool', 'saved': true}", "")).content
	w := New(content, "main", Options{Saves: saves.Files{saves.ValuesFile: `{"version": 1, "values": {"begun": true}}`}})
	equal(t, "whether Continue is hidden", w.Hidden(w.Named("Continue")), false)
	equal(t, "the focus", w.Name(w.Focus()), "Continue")
}

func TestTheInterfaceStartsFromALoadedGame(t *testing.T) {
	r := startGame(t, menuGame("false", "function on_update() Game.set('begun', true) Game.save('one') Game.load('one') end"))
	equal(t, "the focus in a new game", r.Name(r.Focus()), "NewGame")
	r.run(1)
	r.wantLog("")
	equal(t, "the focus in a loaded game", r.Name(r.Focus()), "Continue")
}
