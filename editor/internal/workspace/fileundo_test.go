package workspace

import (
	"os"
	"path/filepath"
	"testing"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/game/project"
)

func (r *rig) isGone(path string) {
	r.t.Helper()
	if _, err := os.Stat(filepath.Join(r.dir, path)); err == nil || r.running(path) != "" || r.Bytes(path) != nil {
		r.t.Fatalf("%s is still there", path)
	}
}

func TestUndoingACreation(t *testing.T) {
	r := newRig(t)
	const fresh = "assets/behaviors/fresh.behavior"
	r.must(r.Create(fresh, doc.Blank("fresh")))
	r.Undo()
	r.isGone(fresh)
	r.Redo()
	if f := r.Current(); f == nil || f.Path != fresh || !f.Unsaved() {
		t.Fatal("it did not come back in an unsaved tab")
	}
	r.must(r.Save(r.Current()))
	r.Undo()
	r.drain()
	r.isGone(fresh)
	r.open(scene)
	r.Restore()
	r.has(r.disk(fresh), "fresh")
	if len(r.Unsaved()) > 0 || r.LastDeleted() != nil {
		t.Error("the restored file is unsaved, or still counts as deleted")
	}
}

func TestUndoingADeletionBringsBackUnsavedEditsAndTheirHistory(t *testing.T) {
	r := newRig(t)
	r.setWait(42)
	_, err := r.Delete(stroll)
	r.must(err)
	r.drain()
	r.Undo()
	r.drain()
	r.has(r.running(stroll), "42")
	r.has(r.disk(stroll), "steps", "!42")
	r.Undo()
	r.asAtFirst()
	r.Redo()
	r.Redo()
	r.isGone(stroll)
}

func TestAddedFilesAreOneStep(t *testing.T) {
	r := newRig(t)
	const script, notes = "assets/a.lua", "assets/notes.txt"
	r.must(r.Add(project.Change{Path: script, Data: []byte("-- a")}, project.Change{Path: notes, Data: []byte("words")}))
	r.drain()
	r.Undo()
	r.isGone(script)
	r.isGone(notes)
	r.drain()
	r.Redo()
	r.has(r.disk(script)+r.disk(notes), "-- a", "words")
	if len(r.Tabs()) > 0 {
		t.Error("they have tabs")
	}
}

func TestUndoingARename(t *testing.T) {
	r := newRig(t)
	const ant = "assets/prefabs/ant.prefab"
	r.must(r.RenameFile(prefab, ant))
	r.Undo()
	r.asAtFirst()
	r.isGone(ant)

	r.write(ant, "theirs")
	r.Redo()
	if r.disk(ant) != "theirs" || len(r.TakeNotices()) == 0 || !r.Active().CanRedo() {
		t.Fatal("a file in the way must refuse the step, and leave it to be redone")
	}
	r.must(os.Remove(filepath.Join(r.dir, ant)))
	r.Redo()
	r.isGone(prefab)
	r.has(r.disk(scene), `"ant"`)
}

func TestClosingATabKeepsItsFilesNewName(t *testing.T) {
	r := newRig(t)
	const amble = "assets/behaviors/amble.behavior"
	f := r.open(stroll)
	r.must(r.RenameVar(f, "pace", "speed"))
	r.must(r.RenameFile(stroll, amble))
	r.Close(f)
	r.has(r.disk(amble)+r.running(bug), "pace", "!speed")
	r.isGone(stroll)
}
