package timeline

import (
	"fmt"
	"strings"
	"unicode"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/world"
	"pinwheel/internal/theme"
)

// A saveDialog asks what to call a recorded run.
type saveDialog struct {
	text         []byte
	reproducible bool
	recordErr    error // from recording
	writeErr     error // from writing
	name         string
}

func (t *Timeline) openSave() {
	t.host.SetPlaying(false)
	d, scene := &saveDialog{}, t.s.World().SceneName()
	d.text, d.reproducible, d.recordErr = play.Record(t.s)
	for n := 1; d.name == "" || t.host.Exists(d.path()); n++ {
		d.name = fmt.Sprintf("%s-%d", scene, n)
	}
	t.saving = d
}

func (d *saveDialog) stem() string { return strings.TrimSuffix(strings.TrimSpace(d.name), ".play") }

func (d *saveDialog) path() string { return "tests/" + d.stem() + ".play" }

func (d *saveDialog) valid() bool {
	forbidden := func(r rune) bool { return !unicode.IsGraphic(r) || strings.ContainsRune(`/\:*?"<>|`, r) }
	return d.stem() != "" && d.stem()[0] != '.' && !strings.ContainsFunc(d.stem(), forbidden)
}

func (t *Timeline) drawSave(u *ui.UI) {
	d := t.saving
	if d == nil {
		return
	}
	if d.recordErr != nil {
		u.Toast("Cannot save a test: "+d.recordErr.Error(), theme.Failure)
		t.saving = nil
		return
	}
	dialog := ui.Dialog{
		Title: "Save as a test",
		Text: fmt.Sprintf("\"pinwheel test\" will play your input for these %.1f seconds, and expect the same places, states and game values.",
			float64(t.frame())/world.Rate),
		Buttons: []string{"Save", "Cancel"},
		Focus:   "timeline/name", Invalid: !d.valid(), BodyHeight: theme.RowHeight + 36,
	}
	if !d.reproducible {
		dialog.Text += "\n\nThe files changed while you played, and under today's the run ends differently. The test expects today's ending."
	}
	note, color := d.path(), theme.TextDim
	switch {
	case !d.valid():
		note, color = `Give a name that does not begin with a dot, and has none of / \ : * ? " < > |`, theme.Failure
	case d.writeErr != nil:
		note, color = "Not saved: "+d.writeErr.Error(), theme.Failure
	case t.host.Exists(d.path()):
		note, color, dialog.Buttons[0] = d.path()+" exists already.", theme.Warning, "Replace"
	}
	dialog.Body = func(r ui.Rect) {
		if e := u.TextField("timeline/name", ui.CutTop(&r, theme.RowHeight), d.name, ui.TextOptions{Invalid: !d.valid()}); e.Changed {
			d.name, d.writeErr = e.Text, nil
		}
		ui.CutTop(&r, 4)
		u.Paragraph(r, note, theme.Small().In(color))
	}
	switch u.Dialog("timeline/dialog", dialog) {
	case 0:
		d.writeErr = t.host.Write(d.path(), d.text)
		if d.writeErr == nil {
			u.Toast("Saved "+d.path(), theme.Success)
			t.saving = nil
		}
	case 1:
		t.saving = nil
	}
}
