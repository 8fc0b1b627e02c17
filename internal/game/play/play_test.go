package play_test

import (
	"fmt"
	"strings"
	"testing"

	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/source"
)

// run plays a file as "pinwheel test" does, for at most that many frames.
func run(content *project.Content, text string, frames int64) (problems source.Problems) {
	file, problems := play.Parse("t.play", []byte(text))
	if problems.HasErrors() {
		return problems
	}
	scene := file.Scene
	if scene == "" {
		scene = "main"
	}
	s := session.New(content, scene, file.Options(session.Options{Forget: true, WatchAll: file.ExpectsNodes()}))
	p := play.Player{File: file, Session: s, Store: sessiontest.Store()}
	for s.World().Frame() < min(frames, file.Frames()) {
		problems = append(problems, p.Step()...)
	}
	return problems
}

// Lines are parted by semicolons here.
func passingFiles() map[string]string {
	return map[string]string{
		"press and release": "1 press ArrowRight; 6 expect Hero x == 10; 6 expect Hero vx == 100; 7 release right; 9 expect Hero velocity == [0, 0]",
		"tap":               "5 tap Space; 5 expect Hero vy < -100; 6 expect game jumps == 1; 60 expect Hero y == 95 ~0.01; 60 expect game jumps == 1",
		"press twice":       "1 press Space; 5 press Space; 9 expect game jumps == 1",
		"within a frame":    "1 press Space; 1 release Space; 3 expect game jumps == 1",
		"click":             "1 expect Hero var clicked == null; 2 click left 12 34; 2 expect Hero var clicked == [12, 34]; 3 click RIGHT 1 2; 3 expect Hero var clicked == [1,2]",
		"mouse":             "1 mouse 5 6; 2 press MouseLeft; 2 expect Hero var clicked == [5, 6]",
		"stick":             "1 stick -0.5 0; 1 expect Hero vx == -50; 2 stick 9 0; 2 expect Hero vx == 100",
		"event":             "3 event alarm 7; 3 expect Guard var heard == 7; 5 expect Guard state == alarmed; 6 event alarm; 6 expect Guard var heard == 0",
		"set and unset":     `1 set Hero motto "a # b"; 1 expect Hero var motto == "a # b"; 2 unset Hero jump; 2 expect Hero var jump == null`,
		"fullscreen":        "1 fullscreen true; 1 expect game pinwheel_fullscreen == true; 2 fullscreen false; 2 expect game pinwheel_fullscreen == false",
		"move":              "1 press ArrowRight; 5 release ArrowRight; 5 move Hero 40 95; 5 expect Hero position == [40, 95] ~0.01",
		"load":              `1 load spare\falling.behavior as behaviors/guard.behavior; 50 expect Guard x == 0; 50 expect Guard y > 50`,
		"load a scene":      `1 load scenes/other.scene as scenes/main.scene; 1 expect Hero exists == false`,
		"pause, step, resume": "40 set Guard steps 0; 40 pause Guard; 45 expect Guard paused == true; 46 step Guard; 49 expect Guard var steps == 1;" +
			"50 resume Guard; 51 expect Guard var steps == 3; 51 expect Guard paused != true",
		"restart":      "50 expect Guard state == pacing; 51 restart Guard; 52 expect Guard state == resting; 52 expect Guard var steps == 0",
		"break":        "1 break Guard pace; 60 expect Guard var steps == 1; 60 expect Sentry var steps > 20",
		"scenes":       "scene other; 1 expect scene == other; 1 expect Guard position == [500, 0]; 2 scene main; 2 expect scene != other",
		"the game":     "1 expect count enemy == 2; 1 expect count ghost == 0; 1 expect game nothing == null; 1 expect faults == 0; 2 tap F; 9 expect faults == 1",
		"an entity":    `1 expect "Far floor" exists == true; 1 expect Hero health == 3; 1 expect Hero rotation == 0; 1 expect Nobody exists == false`,
		"nodes":        "5 expect Guard node nap == running; 5 expect Hero node run == succeeded; 5 expect Hero node leap == resting",
		"comparisons":  "1 expect Hero health <= 3; 1 expect Hero health >= 3; 1 expect Hero health < 4; 1 expect Hero health > 2; 1 expect Hero health != 4 ~0.5",
		"out of order": "9 expect game jumps == 1 # a comment;; # another; 2 TAP space",
		"saved oddly":  "\ufeff1\ttap Space\r;3 expect game jumps == 1\r;",
	}
}

func TestVerbsAndExpectations(t *testing.T) {
	content := sessiontest.Load(t, sessiontest.Store())
	for name, text := range passingFiles() {
		if problems := run(content, strings.ReplaceAll(text, ";", "\n"), play.MaxFrame); len(problems) > 0 {
			t.Errorf("%s: %v", name, problems)
		}
	}
}

func mistakes() [][2]string {
	return [][2]string{
		{"press Space", `t.play:2:1: error: a line begins with a frame number, not "press"`},
		{"0 tap Space", "frames count from 1"},
		{"99999999999999999999 tap Space", "up to the limit of 10,000,000"},
		{"1", "the line ends too soon; write FRAME VERB ARGUMENTS"},
		{"1 pres Space", `t.play:2:3: error: there is no verb "pres"; did you mean "press"?`},
		{"1 press Spce", `t.play:2:9: error: there is no key "Spce"; did you mean "Space"?`},
		{"1 press", "write FRAME press KEY"},
		{"1 press Space now", `t.play:2:15: error: there is more on the line than "press" takes`},
		{"1 click top 1 2", "the button must be left or right"},
		{"1 mouse 1 NaN", `"NaN" is not a number; write FRAME mouse X Y`},
		{`1 pause "Far floor`, "a closing quote is missing"},
		{"1 set Hero motto onward", "onward is not a value (text goes in double quotes)"},
		{"1 load a.behavior to b.behavior", "write FRAME load PATH as PATH"},
		{"1 load ../../a.behavior as b.behavior", "outside the project"},
		{"scene main\nscene other", "t.play:3:1: error: the starting scene is already named"},
		{"1 expect Hero positiox == 1", `an entity has no "positiox" to expect; did you mean "position"?`},
		{"1 expect Hero x = 1", `"=" does not compare; the choices are == != < <= > >=`},
		{"1 expect Hero x < far", "< compares numbers, and far is not one"},
		{"1 expect Hero position == [1, 2", "is not a value"},
		{"1 expect Hero x == 1 ~-1", "a tolerance is 0 or more"},
		{"1 expect Hero x < 1 ~1", "goes with == or !="},

		{"7 expect Guard state == pacing", `t.play:2:1: error: frame 7: expected Guard state == "pacing", got "resting"`},
		{"2 expect Hero position == [1, 95] ~0.5", "frame 2: expected Hero position == [1, 95] ~0.5, got [0, 95]"},
		{`1 expect "Far floor" x < 1170`, `expected "Far floor" x < 1170, got 1170`},
		{"1 expect Hero health > 3", "got 3"},
		{"1 expect Hero health != 3", "got 3"},
		{"1 expect Hero position > 3", "got [0, 95]"},
		{"1 expect game jumps >= 0", "expected game jumps >= 0, got null"},
		{"1 expect count enemy == 3", "expected count enemy == 3, got 2"},
		{"1 expect scene == 2", `expected scene == "2", got "main"`},
		{"1 expect Guarx x == 0", `but there is no entity "Guarx" in scene "main"; did you mean "Guard"?`},
		{"1 expect Guard health == 1", `but "Guard" has no health component`},
		{"1 expect Tally state == a", `but "Tally" has no behavior`},
		{"1 expect Guard var stepz == 1", `has no var "stepz"; did you mean "steps"?`},
		{"1 expect Guard node napp == running", `has no node "napp" that runs; did you mean "nap"?`},
		{"3 set Hero jump true", `t.play:2:1: error: frame 3: var "jump"`},
		{"1 unset Hero jumb", `has no var "jumb"`},
		{"1 pause Tally", `"Tally" has no behavior`},
		{"1 resume Nobody", `there is no entity "Nobody"`},
		{"1 break Guard nowhere", `has no node "nowhere"`},
		{"1 scene othr", `did you mean "other"?`},
		{"1 load gone.behavior as behaviors/guard.behavior", "t.play:2:1: warning: frame 1: cannot load assets/gone.behavior"},
	}
}

func TestMistakesAreNamed(t *testing.T) {
	content := sessiontest.Load(t, sessiontest.Store())
	for _, m := range mistakes() {
		if problems := run(content, "# first\n"+m[0], play.MaxFrame); len(problems) != 1 || !strings.Contains(fmt.Sprint(problems[0]), m[1]) {
			t.Errorf("%s\n got %v\nwant %s", m[0], problems, m[1])
		}
	}
}

func TestEveryWrongLineIsReported(t *testing.T) {
	file, problems := play.Parse("t.play", []byte("1 pres A\n2 tap A\n3 tap\n9 expect faults == 0"))
	if len(problems) != 2 || file.Frames() != 9 || file.Expectations() != 1 {
		t.Errorf("%d frames, %d expectations, %v", file.Frames(), file.Expectations(), problems)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range passingFiles() {
		f.Add(strings.ReplaceAll(text, ";", "\n"))
	}
	for _, m := range mistakes() {
		f.Add(m[0])
	}
	content := sessiontest.Load(f, sessiontest.Store())
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range run(content, text, 12) {
			if p.File != "t.play" || p.Text == "" || p.Line > len(text) {
				t.Errorf("a problem that does not say where or what: %#v", p)
			}
		}
	})
}
