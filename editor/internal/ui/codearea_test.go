package ui_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/ui/uitest"
	"pinwheel/internal/geom"
)

func driveCode(t *testing.T, text *string, state *ui.CodeState) *uitest.Driver {
	o := ui.CodeOptions{Keyboard: true, Comment: "--", OpensBlock: func(line string) bool { return strings.HasSuffix(line, "do") }}
	return drive(t, func(u *ui.UI) {
		u.Focus("code")
		*text = u.CodeArea("code", geom.XYWH(0, 0, 300, 100), state, *text, o).Text
	})
}

// perform does steps, each of which is a chord, or text to type after a quote.
func perform(d *uitest.Driver, steps ...string) {
	for _, step := range steps {
		if text, typed := strings.CutPrefix(step, "'"); typed {
			d.Type(text)
		} else {
			d.Key(step)
		}
	}
}

func TestCodeEditing(t *testing.T) {
	for steps, result := range map[string]string{
		"End Enter 'a":                       "for é do\n\ta\n\tb\n\n\tlonger\nend",
		"Down End Enter 'a":                  "for é do\n\tb\n\ta\n\n\tlonger\nend",
		"Down End Home '<":                   "for é do\n\t<b\n\n\tlonger\nend",
		"Down End Home Home '<":              "for é do\n<\tb\n\n\tlonger\nend",
		"End Down Down Down '|":              "for é do\n\tb\n\n\tlong|er\nend",
		"Ctrl+A Tab":                         "\tfor é do\n\t\tb\n\n\t\tlonger\n\tend",
		"Ctrl+A Shift+Tab":                   "for é do\nb\n\nlonger\nend",
		"Shift+Down Shift+Down Ctrl+/":       "-- for é do\n\t-- b\n\n\tlonger\nend",
		"Ctrl+A Ctrl+/ Ctrl+/":               "for é do\n\tb\n\n\tlonger\nend",
		"Down Shift+Down Ctrl+X Down Ctrl+V": "for é do\n\n\tb\n\tlonger\nend",
		"PageDown PageDown '\x00!":           "for é do\n\tb\n\n\tlonger\nend!",
	} {
		text := "for é do\n\tb\n\n\tlonger\nend"
		perform(driveCode(t, &text, &ui.CodeState{}), strings.Split(steps, " ")...)
		want(t, steps, text, result)
	}
}

func TestAReadOnlyCodeAreaMovesItsCaretAndNothingElse(t *testing.T) {
	text, state := "one\ntwo", &ui.CodeState{}
	d := drive(t, func(u *ui.UI) {
		u.Focus("code")
		u.ReadOnly(true, func() {
			text = u.CodeArea("code", geom.XYWH(0, 0, 300, 100), state, text, ui.CodeOptions{Keyboard: true}).Text
		})
	})
	perform(d, "'x", "Down", "Backspace", "Enter")
	want(t, "the text", text, "one\ntwo")
	want(t, "the line", state.Line(), 2)
}

func TestCodeAreaScrollsToALine(t *testing.T) {
	text, state := strings.Repeat("filler\n", 5000)+"  target\n"+strings.Repeat("filler\n", 5000), &ui.CodeState{}
	state.GoTo(5001)
	d := driveCode(t, &text, state)
	d.Find("5001")
	d.Type("!")
	d.Find("  !target")
	if len(d.Items()) > 30 {
		t.Errorf("%d things are drawn for a few lines", len(d.Items()))
	}
}

func TestCodeAreaSurvivesAnyKeysAndOutsideChanges(t *testing.T) {
	steps := strings.Fields("Up Down Left Right Home End Shift+Up Shift+End Ctrl+Left Ctrl+A Ctrl+X Ctrl+V Ctrl+/ Tab Shift+Tab Enter Backspace Delete PageDown 'é '語")
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune("aéè語\n\t -")
	text, state := "", &ui.CodeState{}
	d := driveCode(t, &text, state)
	for i := range 2000 {
		if i%6 == 0 {
			kept := []rune(text)
			at := random.IntN(len(kept) + 1)
			text = string(kept[:min(at, 8)]) + string(letters[random.IntN(len(letters))]) + string(kept[max(at, len(kept)-8):])
		}
		perform(d, steps[random.IntN(len(steps))])
		if !utf8.ValidString(text) || state.Line() > strings.Count(text, "\n")+1 {
			t.Fatalf("after step %d the caret is on line %d of %q", i, state.Line(), text)
		}
	}
}
