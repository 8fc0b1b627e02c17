package workspace

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/session"
)

func TestAGestureIsOneStep(t *testing.T) {
	r := newRig(t)
	r.editScene("Drag", true, `"seconds": 9`, `"seconds": 10`)
	r.editScene("Drag", true, `"seconds": 10`, `"seconds": 11`)
	r.editScene("Drag", false, "", "")
	r.editScene("Drag", false, `"seconds": 11`, `"seconds": 12`)
	r.Undo()
	r.has(r.running(scene), `"seconds": 11`)
	r.Undo()
	r.asAtFirst()
	r.Redo()
	r.Redo()
	r.has(r.running(scene), `"seconds": 12`)
}

func TestUndoStaysInItsDocument(t *testing.T) {
	r := newRig(t)
	r.setWait(42)
	r.editScene("Edit", false, `"seconds": 9`, `"seconds": 43`)
	for range 3 {
		r.Undo()
	}
	r.has(r.running(stroll)+r.running(scene), "42", "!43")
}

func TestRenamingANodeCarriesOverrides(t *testing.T) {
	r := newRig(t)
	f := r.open(stroll)
	r.must(r.RenameNode(f, "go", "rest"))
	r.noProblems()
	r.has(r.running(scene), `"walk/rest": {"seconds": 9}`, `"rest": {"seconds": 7}`, `"go": {"vars.pace": 8}`)
	r.must(r.Save(f))
	r.has(r.disk(prefab)+r.disk(scene), `"walk/rest": {"seconds": 5}`, "!walk/go")
	r.Undo()
	r.asAtFirst()
	r.must(r.RenameNode(r.open(bug), "walk", "amble"))
	r.noProblems()
	r.has(r.running(prefab), "amble/go")
}

func TestRenamingAVarReachesAllThatShareIt(t *testing.T) {
	for _, from := range []string{stroll, bug} {
		r := newRig(t)
		w := r.session.World()
		r.session.Do(session.Action{Kind: session.SetVar, Entity: w.Named("Bug"), Name: "pace", Value: types.FloatValue(99)})
		f := r.open(from)
		r.must(r.RenameVar(f, "pace", "speed"))
		r.noProblems()
		if v, _, _ := w.Behaviors().Var(w.Named("Bug"), heap.HandleOf("speed")); v.X != 99 {
			t.Errorf("the running var is %v", v)
		}
		r.must(r.Save(f))
		r.has(r.disk(bug)+r.disk(stroll)+r.disk(prefab), "!pace")
		r.has(r.disk(nest), `"vars.speed"`, `"pace": {"type"`)
		r.has(r.disk(scene), `"vars": {"speed": 3}`, `{"vars.speed": 8}`, `"vars": {"pace": 1}`, "at {speed}")
		r.has(r.disk(jsonMap), `"id": 1, "name": "pace"`, `{"name": "speed", "type"`)
		r.has(r.disk(xmlMap), `name="speed" type="float" value="7"`, `name="pace" type="float" value="0"`)
		r.Undo()
		r.asAtFirst()
	}
}

func TestRenamingAVarReachesItsReadersUnlessTheyMayMeanAnother(t *testing.T) {
	const spy = "assets/behaviors/spy.behavior"
	r := newRig(t)
	r.must(r.Create(spy, []byte(`{"version": 1, "nodes": [{"id": "peek", "op": "GetEntityVar", "params": {"name": "pace", "type": "float"}}]}`)))
	r.must(r.RenameVar(r.open(nest), "pace", "rate"))
	r.has(string(r.Bytes(spy)), `"pace"`)
	r.leftToCheck("assets/behaviors/spy.behavior:1")

	r.must(r.RenameVar(r.open(bug), "pace", "speed"))
	r.has(string(r.Bytes(spy)), `"speed"`, "!pace")
	r.Undo()
	r.has(string(r.Bytes(spy)), `"pace"`)
}

func TestARenameIsRefusedIfASharerHasTheName(t *testing.T) {
	r := newRig(t)
	r.must(r.open(bug).Doc.AddVar("speed", types.Float))
	if err := r.RenameVar(r.open(stroll), "pace", "speed"); err == nil || r.Current().Unsaved() {
		t.Errorf("got %v", err)
	}
}

func TestARenameAndSceneEditsUndoApart(t *testing.T) {
	r := newRig(t)
	r.editScene("Before", false, `"seconds": 7`, `"seconds": 70`)
	f := r.open(stroll)
	r.must(r.RenameNode(f, "go", "rest"))
	r.open(scene)
	r.Undo()
	r.noProblems()
	r.has(r.running(scene), `"rest": {"seconds": 7}`)
	r.editScene("After", false, `"seconds": 9`, `"seconds": 90`)
	r.open(stroll)
	r.Undo()
	r.noProblems()
	r.has(r.running(scene), `"walk/go": {"seconds": 90}`)
}

func TestClosingUnsavedTakesARenameBack(t *testing.T) {
	r := newRig(t)
	f := r.open(stroll)
	r.must(r.RenameVar(f, "pace", "speed"))
	r.Close(f)
	r.asAtFirst()

	f = r.open(stroll)
	r.must(r.RenameVar(f, "pace", "speed"))
	r.must(r.Save(f))
	r.Undo()
	r.Close(f)
	if len(r.Unsaved()) > 0 {
		t.Errorf("closing after an undo left %s unsaved", r.Unsaved()[0].Path)
	}
}

func TestMakingASubtreeCarriesOverrides(t *testing.T) {
	r := newRig(t)
	const inner = "assets/behaviors/inner.behavior"
	f := r.open(stroll)
	_, err := r.MakeSubtree(f, []string{"go"}, inner)
	r.must(err)
	r.noProblems()
	r.must(r.Save(f))
	r.has(r.disk(scene)+r.disk(inner), "walk/go/go", `"op": "Wait"`)
	r.Undo()
	r.asAtFirst()
	r.must(r.Save(f))
	if r.disk(inner) != "" || r.running(inner) != "" {
		t.Error("the new file outlived its undo")
	}
}

func TestRenamingAFileCarriesReferencesAndLeavesEditsUnsaved(t *testing.T) {
	r := newRig(t)
	r.setWait(42)
	r.editScene("Edit", false, `"seconds": 9`, `"seconds": 43`)
	const amble = "assets/behaviors/amble.behavior"
	for from, to := range map[string]string{stroll: amble, prefab: "assets/prefabs/ant.prefab", jsonMap: "assets/maps/c.tmj"} {
		r.must(r.RenameFile(from, to))
		r.noProblems()
		if r.disk(from) != "" {
			t.Errorf("%s is still there", from)
		}
	}
	r.drain()
	r.has(r.running(amble)+r.running(scene), "42", "43")
	r.has(r.disk(amble)+r.disk(scene), "!42", "!43")
	r.open(scene)
	r.Undo()
	r.noProblems()
	if r.Conflict() != nil {
		t.Error("a conflict")
	}
	r.start()
	r.noProblems()
	if r.session.World().Named("Tiled bug") == 0 || r.session.World().Named("pace") == 0 {
		t.Error("the maps' objects lost their prefab")
	}
}

func TestNamesOfNewFiles(t *testing.T) {
	r := newRig(t)
	for _, name := range []string{"assets/../x.behavior", "assets/.behavior", `assets/a"b.behavior`, "assets/behaviors/BUG.behavior", "assets//a.behavior"} {
		if r.CanCreate(name) == nil {
			t.Errorf("%s is allowed", name)
		}
	}
	r.must(r.CanCreate("assets/Bob's/Grass & Dirt.png"))
}

func TestDuplicateAndDelete(t *testing.T) {
	r := newRig(t)
	const twin = "assets/behaviors/twin.behavior"
	r.setWait(42)
	r.must(r.Duplicate(stroll, twin))
	r.must(r.Save(r.Current()))
	r.has(r.disk(twin), "42")
	backup, err := r.Delete(twin)
	r.must(err)
	if backup == "" || r.disk(twin) != "" || r.running(twin) != "" || len(r.Tabs()) != 1 {
		t.Errorf("after deleting: copy %q, %d tabs", backup, len(r.Tabs()))
	}
}

func TestRenamesUndosAndSavesNeverBreakTheProject(t *testing.T) {
	for seed := range uint64(6) {
		r, random := newRig(t), rand.New(rand.NewPCG(seed, 1))
		f := r.open(stroll)
		for i := range 40 {
			switch name := "n" + strconv.Itoa(i); random.IntN(7) {
			case 0:
				r.must(r.RenameVar(f, f.Doc.Graph().Vars[0].Name, name))
			case 1:
				r.must(r.RenameNode(f, f.Doc.Keys()[2], name))
			case 2:
				r.editScene("Edit", false, `"Stroller`, `"Stroller`+strings.Repeat("!", i))
			case 3, 4:
				r.open([]string{stroll, scene}[random.IntN(2)])
				r.Undo()
			case 5:
				r.Redo()
			case 6:
				r.must(r.Save(f))
			}
			r.Sync()
			r.noProblems()
		}
		r.must(r.Save(f))
		r.start()
		r.noProblems()
	}
}

func TestARenameIsOneStepInEveryBehaviorThatSharesTheVar(t *testing.T) {
	r := newRig(t)
	r.must(r.RenameVar(r.open(stroll), "pace", "speed"))
	r.open(bug)
	r.Undo()
	r.asAtFirst()
	if r.open(stroll).CanUndo() || r.open(bug).CanUndo() {
		t.Error("a part of the rename is left to undo")
	}
}

func TestUndoingARenameKeepsLaterEditsOfASharer(t *testing.T) {
	r := newRig(t)
	r.must(r.RenameVar(r.open(bug), "pace", "speed"))
	r.setWait(42)
	r.open(bug)
	r.Undo()
	r.noProblems()
	r.has(r.running(stroll), "42", "pace", "!speed")
	r.open(stroll)
	r.Undo()
	r.has(r.running(stroll), "!42", "pace", "!speed")
	r.open(bug)
	r.Redo()
	r.open(stroll)
	r.Redo()
	r.noProblems()
	r.has(r.running(stroll), "42", "speed", "!pace")
}

func TestUndoAfterRenamingAFileKeepsTheNewReference(t *testing.T) {
	r := newRig(t)
	r.must(r.open(bug).Doc.AddVar("extra", types.Float))
	r.must(r.RenameFile(stroll, "assets/behaviors/amble.behavior"))
	r.open(bug)
	r.Undo()
	r.noProblems()
	r.has(r.running(bug), "amble.behavior", "!extra")
}

func TestSharersAgreeOnAVarWhereverUndoIsPressed(t *testing.T) {
	for seed := range uint64(20) {
		r, random := newRig(t), rand.New(rand.NewPCG(seed, 2))
		varOf := func(path string) string { return r.file(path).Doc.Graph().Vars[0].Name }
		for i := range 60 {
			f := r.open([]string{stroll, bug, scene}[random.IntN(3)])
			switch n := random.IntN(8); {
			case n == 0 && f.Doc != nil:
				r.must(r.RenameVar(f, varOf(f.Path), "n"+strconv.Itoa(i)))
			case n == 1:
				r.setWait(float64(i))
			case n == 2:
				r.editScene("Edit", false, `"Stroller`, `"Stroller!`)
			case n < 6:
				r.Undo()
			default:
				r.Redo()
			}
			r.Sync()
			r.noProblems()
			if varOf(bug) != varOf(stroll) {
				t.Fatalf("seed %d, step %d: the var is both %s and %s", seed, i, varOf(bug), varOf(stroll))
			}
		}
	}
}
