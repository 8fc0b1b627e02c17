package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pinwheel/internal/game/explore/exploretest"
)

func TestExploreExitsAsAskedAndEachFileThatItWritesPasses(t *testing.T) {
	dir := exploretest.Copy(t).Dir
	explore := func(out string, args ...string) outcome {
		return pinwheel(append([]string{"explore", dir, "--frames", "100000", "--out", filepath.Join(dir, "tests", out+".play")}, args...)...)
	}
	explore("until", "--scene", "quest", "--until", "scene == menu").want(t, 0, `scene == "menu": found in`, "until.play")
	explore("from", "--from", filepath.Join(dir, "tests/until.play"), "--until", "game won == true").want(t, 0, "game won == true: found in")
	explore("never", "--never", "Hero x > 230").want(t, 1, "violation: Hero x > 230")
	explore("fault", "--scene", "trapped").want(t, 1, `fault: entity "Mine"`)
	explore("node", "--scene", "ledge", "--until", "Jumper node leap == succeeded").want(t, 0)
	// A line of the opening that fails is left out, and so is the lack of a last line end.
	opening := filepath.Join(t.TempDir(), "opening.play")
	writeFile(t, opening, []byte("1 press Right\r\n9 expect Hero x < 0\r\n20 mouse 3 4"))
	explore("opened", "--from", opening, "--until", "Hero x < 10").want(t, 0, "opening.play:2:1: warning", "left out")
	pinwheel("test", dir).want(t, 0, "6 passed, 0 failed")

	printed := pinwheel("explore", dir, "--frames", "100000", "--scene", "quest", "--until", "scene == menu")
	written, _ := os.ReadFile(filepath.Join(dir, "tests/until.play"))
	if printed.stdout != string(written) || !strings.HasSuffix(printed.stdout, " expect scene == \"menu\"\n") {
		t.Errorf("printed:\n%s\nwrote:\n%s", printed.stdout, written)
	}
	pinwheel("explore", dir, "--frames", "50000", "--scene", "scripted").want(t, 1, "fell off the stage", "press J")
}

func TestExploreSaysHowFarItGot(t *testing.T) {
	dir := exploretest.Copy(t, exploretest.CloseGap(), exploretest.WeakenJump()).Dir
	out := filepath.Join(dir, "found.play")
	pinwheel("explore", dir, "--frames", "5000", "--out", out, "--never", "Hero x > 230").want(t, 0, "not found in 5000 frames tried")
	pinwheel("explore", dir, "--frames", "5000", "--out", out, "--until", "Hero x > 230").want(t, 1, "not found in 5000 frames tried", "closest with Hero x == 196", "never touched Prize")
	pinwheel("explore", dir, "--frames", "5000", "--scene", "ledge", "--until", "scene == menu").want(t, 1, "never reached the exit Exit at [360, 92]; came nearest at [184, 88]")
	pinwheel("explore", dir, "--seconds", "0.05").want(t, 0, "a fault: not found in")
	if _, err := os.Stat(out); err == nil {
		t.Error("a file was written")
	}
}

func TestExploreNamesEachMistakeInItsFlags(t *testing.T) {
	dir := exploretest.Copy(t).Dir
	for until, want := range map[string]string{
		"Herro x > 1":          `did you mean "Hero"`,
		"Hero helth > 1":       `did you mean "health"`,
		"Hero health > 1":      "no health component",
		"Hero x = 1":           "does not compare",
		"Hero x == far":        "is never",
		"Hero exists == maybe": "is never",
		"Hero x > 1 and":       "more after the value",
		"Hero var speed > 1":   `has no var "speed"`,
		"Hero state == flying": `has no state "flying"`,
		"Hero node mvoe == x":  `has no node "mvoe"`,
		"Gate state == open":   "has no behavior",
		"scene == qest":        `did you mean "quest"`,
		"game wonn == true":    `did you mean "won"`,
		"count gatte == 0":     `did you mean "gate"`,
		"":                     "ends too soon",
	} {
		pinwheel("explore", dir, "--until", until).want(t, 2, "--until", want)
	}
	pinwheel("explore", dir, "--never", "Herro x > 1").want(t, 2, "--never", "Hero")
	pinwheel("explore", dir, "--scene", "qest").want(t, 2, "quest")
	for _, flag := range []string{"--seconds=0", "--seconds=NaN", "--frames=0", "--memory=0", "--from=missing.play"} {
		pinwheel("explore", dir, flag).want(t, 2)
	}
	pinwheel("test", dir, "--frames", "9").want(t, 2, "--repair")
}

func TestCheckNamesEachMistakeInTheSettingsOfExplore(t *testing.T) {
	with := func(settings string) outcome {
		edit := exploretest.Edit{Path: "pinwheel.json", From: `"version": 1,`, To: `"version": 1, "explore": ` + settings + ","}
		return pinwheel("check", exploretest.Copy(t, edit).Dir)
	}
	with(`{"player": "Herro", "inputs": ["usse"], "ignore": ["Gatte"], "track": ["wonn"]}`).want(t, 0, `"Hero"`, `"use"`, `"Gate"`, `"won"`)
	with(`{"grid": 0, "inputs": [1], "trak": []}`).want(t, 1, "from 1 to 1,024", "a name must be", `"track"`)
	with(`[]`).want(t, 1, `"explore" must be`)
}

const jumpTest = `scene ledge
1   press Right
10  expect Jumper x > 50
60  press Space
65  release Space
100 expect Jumper x > 220
100 expect Jumper position == [240, 92] ~0.5
200 expect scene == menu
200 expect faults == 0
`

func TestRepairWritesNewInputBesideABrokenTest(t *testing.T) {
	for _, c := range []struct {
		edit exploretest.Edit
		want string
	}{
		{exploretest.MoveWall(), "repaired jump.play as jump.repaired.play, without 1 expectation"},
		{exploretest.WeakenJump(), `not repaired: jump.play: scene == "menu" and faults == 0 was not found in 20000 frames tried`},
	} {
		store := exploretest.Copy(t)
		writeFile(t, filepath.Join(store.Dir, "jump.play"), []byte(jumpTest))
		pinwheel("test", store.Dir, "--repair").want(t, 0, "1 passed")
		if err := store.Apply(c.edit.Change(t, store)); err != nil {
			t.Fatal(err)
		}
		pinwheel("test", store.Dir, "--repair", "--frames", "20000").want(t, 1, c.want)
		if old, _ := store.Read("jump.play"); string(old) != jumpTest {
			t.Errorf("the old file is now:\n%s", old)
		}
		if strings.HasPrefix(c.want, "repaired") {
			pinwheel("test", store.Dir, "--repair").want(t, 1, "ok   jump.repaired.play", "4 expectations", "jump.repaired.play is already there")
		}
	}
}

func TestCoverageListsTheNodesThatNoTestEntered(t *testing.T) {
	dir := exploretest.Copy(t).Dir
	writeFile(t, filepath.Join(dir, "jump.play"), []byte(jumpTest+"61 expect Jumper node leap == succeeded\n"))
	got := pinwheel("test", dir, "--coverage")
	got.want(t, 0, "prize.behavior:5:5: never entered: vanish (Despawn)", "the tests entered 7 of 16 nodes")
	if strings.Contains(got.stdout, "jumper.behavior") {
		t.Errorf("all of the jumper ran:\n%s", got.stdout)
	}
}
