// Package exploretest is a small game for the tests of exploring. It has a scene for each thing that a search must do.
//
//   - main: Hero is in a walled room. Its east wall has a gap exactly as wide as Hero, and Prize is outside.
//   - quest: Lever is in a dead end. The action "use" pulls it, which removes Gate. Exit, beyond that, leads to "menu".
//   - menu: the button Options shows the button Win, which sets the game value "won".
//   - ledge: Jumper must clear a wall to reach Exit. Behind it is a well that it cannot get out of.
//   - scripted: a script moves Puppet by the keys J and L, and stops with an error far to the left.
//   - trapped: touching Mine is a fault.
package exploretest

import (
	"bytes"
	"embed"
	"io/fs"
	"testing"

	"pinwheel/internal/game/project"
)

//go:embed testdata
var files embed.FS

// An Edit replaces some text in one of the game's files.
type Edit struct{ Path, From, To string }

// CloseGap closes the gap of the scene "main".
func CloseGap() Edit { return Edit{"scenes/main.scene", `"solid": false`, `"solid": true`} }

// WeakenJump makes the jump too low for the wall of the scene "ledge".
func WeakenJump() Edit { return Edit{"assets/behaviors/jumper.behavior", "-300", "-150"} }

// MoveWall moves the wall of the scene "ledge" to the left.
func MoveWall() Edit { return Edit{"scenes/ledge.scene", "[200, 84]", "[120, 84]"} }

// Copy copies the game, with some edits, to a folder that lasts as long as the test.
func Copy(t testing.TB, edits ...Edit) *project.Store {
	t.Helper()
	game, _ := fs.Sub(files, "testdata") // the name is valid
	store, err := (&project.Store{FS: game}).CopyTo(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range edits {
		if err := store.Apply(e.Change(t, store)); err != nil {
			t.Fatal(err)
		}
	}
	return store
}

// Change returns the edit as a change to a store's file.
func (e Edit) Change(t testing.TB, store *project.Store) project.Change {
	t.Helper()
	data, err := store.Read(e.Path)
	if err != nil || !bytes.Contains(data, []byte(e.From)) {
		t.Fatalf("%s has no %s (%v)", e.Path, e.From, err)
	}
	return project.Change{Path: e.Path, Data: bytes.ReplaceAll(data, []byte(e.From), []byte(e.To))}
}
