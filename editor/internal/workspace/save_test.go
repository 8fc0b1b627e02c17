package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func TestEditsRunBeforeTheyAreSaved(t *testing.T) {
	r := newRig(t)
	f := r.setWait(42)
	r.has(r.running(stroll), "42")
	r.has(r.disk(stroll), "!42")
	content := r.session.Content()
	f.Doc.Move(map[string]doc.Position{"go": {At: geom.V(1, 2)}})
	r.Sync()
	if r.session.Content() != content {
		t.Error("moving a node reloaded the game")
	}
	r.must(r.Save(f))
	if r.disk(stroll) != string(f.Bytes()) || f.Unsaved() || !f.CanUndo() {
		t.Errorf("after a save the disk has\n%s", r.disk(stroll))
	}
}

func TestASceneAndItsMapsSaveTogether(t *testing.T) {
	r := newRig(t)
	graph := r.setWait(2)
	r.editScene("Rename", false, "Stroller", "Walker")
	r.Edit("Paint", false, project.Change{Path: jsonMap, Data: []byte(strings.Replace(r.disk(jsonMap), "é", "è", 1))})
	if files := r.WithLevel(graph); len(files) != 1 {
		t.Errorf("a graph brings %d files", len(files))
	}
	r.must(r.Save(slices.DeleteFunc(r.WithLevel(r.Active()), func(f *File) bool { return f == nil })...))
	r.has(r.disk(scene)+r.disk(jsonMap), "Walker", "è")
	if !graph.Unsaved() {
		t.Error("the graph was saved with the level")
	}
}

func TestAnUnchangedFileIsLeftAlone(t *testing.T) {
	r := newRig(t)
	before, _ := os.Stat(filepath.Join(r.dir, stroll))
	f := r.setWait(42)
	r.Undo()
	r.must(r.Save(f, r.open(scene)))
	if after, _ := os.Stat(filepath.Join(r.dir, stroll)); !os.SameFile(before, after) {
		t.Error("it was written")
	}
	r.asAtFirst()
}

func TestOurOwnSavesAreNoConflict(t *testing.T) {
	r := newRig(t)
	for i := range 3 {
		r.must(r.Save(r.setWait(float64(40 + i))))
	}
	r.setWait(77)
	r.drain()
	if r.Conflict() != nil {
		t.Error("a conflict")
	}
	r.has(r.running(stroll), "77")
}

func TestACleanFileFollowsTheDisk(t *testing.T) {
	r := newRig(t)
	f := r.open(stroll)
	r.write(stroll, strings.Replace(r.disk(stroll), `"value": 1`, `"value": 55`, 1))
	r.drain()
	r.has(string(f.Doc.Bytes())+r.running(stroll), "55", `!"value": 1}`)
	if f.Unsaved() {
		t.Error("it is unsaved")
	}
	r.must(os.Remove(filepath.Join(r.dir, stroll)))
	r.drain()
	if len(r.Tabs()) > 0 || r.running(stroll) != "" {
		t.Error("a deleted file is still there")
	}
}

func TestAChangeOnDiskUnderEditsDropsNeither(t *testing.T) {
	for _, mine := range []bool{true, false} {
		for _, path := range []string{stroll, scene} {
			r := newRig(t)
			if path == stroll {
				r.setWait(4242)
			} else {
				r.editScene("Edit", false, `"seconds": 9`, `"seconds": 4242`)
			}
			f := r.Active()
			r.write(path, strings.Replace(r.disk(path), `"version": 1`, `"version": 1, "$schema": "theirs"`, 1))
			// The save comes before the watcher has said anything.
			if err := r.Save(f); !errors.Is(err, ErrConflict) || r.Conflict() != f {
				t.Fatalf("saving gave %v", err)
			}
			r.drain()
			r.has(r.disk(path), "theirs")
			r.has(r.running(path), "4242")
			kept, other := "4242", "theirs"
			if !mine {
				kept, other = other, kept
			}
			backup, err := os.ReadFile(r.Resolve(f, mine))
			r.must(err)
			r.has(string(backup), other)
			r.must(r.Save(f))
			r.has(r.disk(path)+r.running(path), kept, "!"+other)
			r.Undo()
			r.has(r.running(path), other)
		}
	}
}

func TestADeletionUnderEditsCanBeOverruled(t *testing.T) {
	r := newRig(t)
	f := r.setWait(42)
	r.must(os.Remove(filepath.Join(r.dir, stroll)))
	r.await("the conflict", f.DeletedOnDisk)
	r.Resolve(f, false)
	r.Undo()
	r.must(r.Save(f))
	r.has(r.disk(stroll), "42")
}

func TestAnEditBringsADeletedBehaviorBack(t *testing.T) {
	r := newRig(t)
	f := r.setWait(42)
	r.must(os.Remove(filepath.Join(r.dir, stroll)))
	r.await("the conflict", f.DeletedOnDisk)
	r.Resolve(f, false)
	r.must(r.Save(r.setWait(43)))
	r.has(r.disk(stroll), "43")
}

func TestAFailedWriteKeepsTheEdits(t *testing.T) {
	r := newRig(t)
	f, name := r.setWait(42), filepath.Join(r.dir, stroll)
	r.must(errors.Join(os.Rename(name, name+"~"), os.Mkdir(name, 0o777)))
	err := r.Save(f)
	if err == nil || !strings.Contains(err.Error(), stroll) || !f.Unsaved() {
		t.Fatalf("saving gave %v", err)
	}
	r.must(errors.Join(os.Remove(name), os.Rename(name+"~", name), r.Save(f)))
	r.has(r.disk(stroll), "42")
}

func TestWorkSurvivesAKill(t *testing.T) {
	r := newRig(t)
	const fresh = "assets/behaviors/fresh.behavior"
	r.setWait(42)
	r.editScene("Edit", false, `"seconds": 9`, `"seconds": 43`)
	r.must(r.Create(fresh, doc.Blank("fresh")))
	r.WriteJournal()
	r.write(scene, r.disk(scene)+"\n")

	r.start()
	if got := r.Recoverable(); !slices.Equal(got, []string{fresh, stroll, scene}) {
		t.Fatalf("offered %v", got)
	}
	r.Recover(true)
	r.start() // killed again before anything is saved
	r.Recover(true)
	r.has(r.running(stroll)+r.running(scene)+r.running(fresh), "42", "43", "fresh")
	if f := r.Conflict(); f == nil || f.Path != scene {
		t.Fatal("the scene changed meanwhile, and is not in conflict")
	}
	r.Resolve(r.Conflict(), true)
	r.must(r.Save(r.Unsaved()...))
	r.has(r.disk(stroll)+r.disk(scene)+r.disk(fresh), "42", "43", "fresh")
	r.start()
	if len(r.Recoverable()) > 0 {
		t.Errorf("saved work is offered: %v", r.Recoverable())
	}
}

func TestDiscardedWorkIsNotOfferedAgain(t *testing.T) {
	r := newRig(t)
	r.setWait(42)
	r.WriteJournal()
	r.start()
	r.Recover(false)
	r.setWait(43)
	r.WriteJournal()
	r.Abandon()
	r.Release()
	r.start()
	if len(r.Recoverable()) > 0 {
		t.Errorf("offered %v", r.Recoverable())
	}
}

func TestABuiltInProjectMovesToAFolder(t *testing.T) {
	r := &rig{t: t, dir: filepath.Join(t.TempDir(), "mine"), cache: t.TempDir()}
	r.startOn(&project.Store{FS: sample()}, nil)
	r.setWait(42)
	r.WriteJournal()
	r.startOn(&project.Store{FS: sample()}, nil)
	r.Recover(true)
	if err := r.Save(r.Current()); !errors.Is(err, project.ErrReadOnly) {
		t.Fatalf("saving gave %v", err)
	}
	r.must(r.CopyTo(r.dir))
	defer r.Release()
	r.must(r.Save(r.Current()))
	r.has(r.disk(stroll)+r.disk(scene), "42", "Stroller")
}
