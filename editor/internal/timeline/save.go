package timeline

import (
	"fmt"
	"path"
	"strings"
	"time"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/theme"
)

// A saveDialog asks what to call a recorded run.
type saveDialog struct {
	recorder     *play.Recorder // nil once it has finished
	confirmed    bool           // whether the user has chosen Save, which waits for the recorder
	text         []byte
	reproducible bool
	recordErr    error // from recording
	writeErr     error // from writing
	name         string
}

func (t *Timeline) openSave() {
	t.host.SetPlaying(false)
	d, scene := &saveDialog{reproducible: true}, path.Base(t.s.World().SceneName())
	d.recorder, d.recordErr = play.NewRecorder(t.s)
	for n := 1; d.name == "" || t.host.Exists(d.path()); n++ {
		d.name = fmt.Sprintf("%s-%d", scene, n)
	}
	t.saving = d
}

func (d *saveDialog) stem() string { return strings.TrimSuffix(strings.TrimSpace(d.name), ".play") }

func (d *saveDialog) path() string { return "tests/" + d.stem() + ".play" }

func (d *saveDialog) valid() bool { return d.nameError() == nil }

func (d *saveDialog) nameError() error { return project.CheckNewName(d.stem(), d.path()) }

// record runs the recorder for at least one frame, and then until the budget is spent.
func (d *saveDialog) record(budget time.Duration) {
	for start := time.Now(); d.recorder != nil; {
		d.recorder.Step()
		if d.recorder.Done() {
			d.text, d.reproducible, d.recordErr = d.recorder.Result()
			d.recorder = nil
		}
		if time.Since(start) >= budget {
			return
		}
	}
}

// write saves the test and closes the dialog, or else keeps the error.
func (t *Timeline) write(u *ui.UI) {
	d := t.saving
	d.writeErr = t.host.Write(d.path(), d.text)
	if d.writeErr == nil {
		u.Toast("Saved "+d.path(), theme.Success)
		t.saving = nil
	}
}

func (t *Timeline) drawSave(u *ui.UI) {
	d := t.saving
	if d == nil {
		return
	}
	d.record(t.recordBudget)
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
	if d.confirmed && d.recorder == nil && d.reproducible {
		t.write(u)
	}
	if t.saving == nil {
		return
	}
	// A different ending is news to the user, who has to choose Save again.
	d.confirmed = d.confirmed && d.recorder != nil
	if !d.reproducible {
		dialog.Text += "\n\nThe files changed while you played, and under today's the run ends differently. The test expects today's ending. " +
			"To record a new run instead, choose Restart the game in the Debug menu."
	}
	note, color := d.path(), theme.TextDim
	switch {
	case !d.valid():
		note, color = ui.Sentence(d.nameError()), theme.Failure
	case d.confirmed:
		note = fmt.Sprintf("Playing the run again: %.0f%%", 100*d.recorder.Progress())
	case d.writeErr != nil:
		note, color = "Not saved: "+d.writeErr.Error(), theme.Failure
	case t.host.Exists(d.path()):
		note, color, dialog.Buttons[0] = d.path()+" exists already.", theme.Warning, "Replace"
	}
	dialog.Body = func(r ui.Rect) {
		if e := u.TextField("timeline/name", ui.CutTop(&r, theme.RowHeight), d.name, ui.TextOptions{Invalid: !d.valid()}); e.Changed {
			d.name, d.writeErr, d.confirmed = e.Text, nil, false
		}
		ui.CutTop(&r, 4)
		u.Paragraph(r, note, theme.Small().In(color))
	}
	switch u.Dialog("timeline/dialog", dialog) {
	case 0:
		d.confirmed = d.recorder != nil
		if !d.confirmed {
			t.write(u)
		}
	case 1:
		t.saving = nil
	}
}
