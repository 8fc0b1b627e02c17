package history

import (
	"bytes"
	"testing"
)

const a, b, scene = "assets/a.behavior", "assets/b.behavior", "scenes/main.scene"

// add records a step that takes each file from one text to another.
func add(h *History, before, after string, paths ...string) *Step {
	s := &Step{}
	for _, path := range paths {
		s.Changes = append(s.Changes, Change{path, []byte(before), []byte(after)})
	}
	h.Add(s)
	return s
}

// wantMove checks the text that an undo or a redo gives the step's first file. "" means no step.
func wantMove(t *testing.T, move func(string) (Move, bool), path, want string) {
	t.Helper()
	got := ""
	if m, ok := move(path); ok {
		got = string(m.Changes[0].After)
	}
	if got != want {
		t.Fatalf("%s became %q, want %q", path, got, want)
	}
}

func TestUndoSkipsTheStepsOfOtherFiles(t *testing.T) {
	var h History
	add(&h, "a0", "a1", a)
	add(&h, "s0", "s1", scene)
	wantMove(t, h.Undo, a, "a0")
	wantMove(t, h.Undo, a, "")
	add(&h, "s1", "s2", scene)
	wantMove(t, h.Redo, a, "a1")
	wantMove(t, h.Undo, scene, "s1")
}

func TestAStepBelongsToEveryBehaviorThatItChanges(t *testing.T) {
	var h History
	add(&h, "old", "new", a, b, scene)
	wantMove(t, h.Undo, scene, "")
	wantMove(t, h.Undo, b, "old")
	wantMove(t, h.Undo, a, "")
	wantMove(t, h.Redo, a, "new")
	h.Forget(a)
	wantMove(t, h.Undo, a, "")
	wantMove(t, h.Undo, b, "old")
}

func TestANewStepDiscardsTheRedoStepsThatDependOnItsFile(t *testing.T) {
	var h History
	add(&h, "0", "1", a, b)
	add(&h, "1", "2", b)
	wantMove(t, h.Undo, b, "1")
	wantMove(t, h.Undo, b, "0")
	s := add(&h, "0", "3", a)
	wantMove(t, h.Redo, b, "")

	h.Retract(s)
	wantMove(t, h.Undo, a, "")
	wantMove(t, h.Redo, b, "1")
	wantMove(t, h.Redo, b, "2")
}

func TestALargeFileLosesOnlyItsOwnOldestSteps(t *testing.T) {
	var h History
	add(&h, "a0", "a1", a)
	large := make([]byte, budget/3+1)
	for range 5 {
		h.Add(&Step{Changes: []Change{{scene, large, large}}})
	}
	steps := 0
	for ; h.CanUndo(scene); steps++ {
		h.Undo(scene)
	}
	if steps != 2 {
		t.Errorf("the large file kept %d steps", steps)
	}
	wantMove(t, h.Undo, a, "a0")
}

func TestStepsFollowAFileToItsNewName(t *testing.T) {
	var h History
	add(&h, "uses a", "still uses a", a)
	h.RenameFile(a, b, func(_ string, data []byte) []byte { return bytes.ReplaceAll(data, []byte(" a"), []byte(" b")) })
	wantMove(t, h.Undo, a, "")
	wantMove(t, h.Undo, b, "uses b")
}
