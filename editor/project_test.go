package editor

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pinwheel/internal/rawinput"
)

const counterFile = "assets/scripts/counter.lua"

// newRigWith is newRig with more files, or other ones.
func newRigWith(t *testing.T, files map[string]string) *rig {
	r := &rig{user: user{t: t, dir: t.TempDir()}, cache: t.TempDir()}
	r.must(os.CopyFS(r.dir, playground()))
	for name, text := range files {
		r.must(os.MkdirAll(filepath.Dir(filepath.Join(r.dir, name)), 0o777))
		r.write(name, text)
	}
	r.start()
	return r
}

func TestAFailureOpensItsRunAtItsFrame(t *testing.T) {
	r := newRigWith(t, map[string]string{
		"tests/a_good.play": "1 press ArrowRight\n30 expect Player x > 60\n",
		"tests/b_bad.play":  "1 press ArrowRight\n90 expect Player x < 50\n120 release ArrowRight\n150 expect faults == 0\n",
		"tests/c_typo.play": "\n5 prss A\n",
		"tests/d_lost.play": "scene nowhere\n",
	})
	r.Key("F10")
	r.await("3 of 4 tests failed.")
	r.await("Tests (3 failed)")
	r.Click("~frame 90: expected Player x < 50")
	r.await("~Live on Player")
	r.Step(30)
	if _, last := r.e.session.Span(); r.world().Frame() != 90 || last != 150 || r.e.playing() || r.place("Player").X < 120 {
		t.Fatalf("the game is at frame %d of %d, with the player at %v", r.world().Frame(), last, r.place("Player"))
	}
	r.Key("F5")
	r.Step(80)
	if x := r.place("Player").X; x < 155 || x > 160 {
		t.Errorf("playing on took the player to %v, and not where the file does", x)
	}

	// The test is mended in place, and runs before it is saved.
	r.Click("b_bad.play:2")
	r.Key("End", "Backspace", "Backspace")
	r.Type("500")
	r.Click("#status/run")
	r.await("1 test passed.")
	r.Key("Ctrl+S")
	r.saved("tests/b_bad.play", "x < 500\n")
}

func TestAnOpenedRunKeepsTheEditorsFilesAndBreakpoints(t *testing.T) {
	r := newRigWith(t, map[string]string{"tests/swap.play": "2 load behaviors/drift.behavior as behaviors/hero.behavior\n4000 expect faults == 0\n"})
	r.e.debugger.ToggleBreakpoint(heroFile, "say")
	content := r.e.session.Content()
	r.e.tests.Watch("tests/swap.play", 10)
	for r.e.playing() {
		r.Step(1)
	}
	if r.world().Frame() != 10 || r.e.session.Content() != content || len(r.e.session.Breakpoints()) != 1 {
		t.Fatalf("the run opened at frame %d, with the breakpoints %v", r.world().Frame(), r.e.session.Breakpoints())
	}
	r.Key("F6")
	if r.world().Content() != content {
		t.Error("the game plays on under the file that the test loaded")
	}
}

func TestANewScriptIsReadyToTypeIn(t *testing.T) {
	r := newRig(t)
	r.runCommand("New script")
	r.enter("door")
	r.Type("-- Opens.")
	r.Key("Enter", "Ctrl+S")
	r.saved("assets/scripts/door.lua", "-- Opens.\n"+newScript)
	r.noProblems()
}

func TestLuaIsEditedInPlace(t *testing.T) {
	const script = "\uFEFFstate = {}\r\nfunction on_update(entity, dt)\r\n\tlocal n = 1\r\nend\r\n"
	r := newRigWith(t, map[string]string{
		counterFile: script,
		mainScene:   `{"version": 1, "entities": [{"name": "Counter", "components": {"script": {"path": "scripts/counter.lua"}}}]}`,
	})
	loaded := func() string { return string(r.e.session.Content().File(counterFile).Data) }
	r.runCommand("counter.lua")
	r.Key("Down", "Down", "End", "Enter")
	r.Type("Game.set(")
	r.Step(typingPauseTicks + 2)
	r.Find("~last good version")
	r.within("#text/"+counterFile, "~"+r.e.session.Problems()[0].Text)

	r.Type(`"mark?", 7`)
	r.Key("?", ",")
	r.Type(")")
	if strings.Contains(loaded(), "mark") || r.Has("Shortcuts") || !r.e.playing() {
		t.Fatal("typing reached the game or ran a shortcut")
	}
	r.Step(typingPauseTicks + 3)
	if _, numbers, _ := r.world().ValueNumbers("mark?"); numbers.X != 7 {
		t.Fatalf("the edit is not running: %v\n%s", r.e.session.Problems(), loaded())
	}

	// What is typed in the same tick as Ctrl+S is saved too.
	r.d.In.Text, r.d.In.Keys = " -- ok", []rawinput.KeyPress{rawinput.ParseChord("Ctrl+S")}
	r.Step(3)
	if want := strings.Replace(script, "end", "\tGame.set(\"mark?\", 7) -- ok\r\nend", 1); r.disk(counterFile) != want {
		t.Fatalf("saved %q, want %q", r.disk(counterFile), want)
	}
	r.Key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
	if loaded() != script {
		t.Errorf("undo left %q", loaded())
	}
	r.Type("0")
	r.Key("Ctrl+S")
	r.saved(counterFile, "local n = 10\r\n")
}

func TestAFileOpensInTheUsersOwnEditor(t *testing.T) {
	if _, err := exec.LookPath("cp"); err != nil {
		t.Skip("there is no cp to stand in for an editor")
	}
	r := newRigWith(t, map[string]string{counterFile: "-- one\n-- two\n"})
	awaitCopy := func(name string) {
		t.Helper()
		for start := time.Now(); !strings.Contains(r.disk(name), "-- edited") && time.Since(start) < 30*time.Second; {
			time.Sleep(5 * time.Millisecond)
		}
		r.saved(name, "-- edited")
	}
	r.e.showLine(counterFile, 3)
	r.Step(1)
	r.Type("-- edited")
	r.Key("Ctrl+Shift+O")
	r.enter(`cp {file} "` + filepath.Join(r.dir, "line {line}") + `"`)
	awaitCopy("line 3")

	// The next run does not ask again.
	r.reopen()
	r.e.showLine(counterFile, 2)
	r.Step(1)
	r.Click("Open in my editor")
	awaitCopy("line 2")
}
