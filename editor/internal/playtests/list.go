package playtests

import (
	"fmt"
	"path"
	"slices"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/plural"
	"pinwheel/internal/theme"
)

const menuID = "tests/menu"

// A row of the list is a test, or one of its failures.
type row struct {
	*result
	failure *failure
}

// Title labels the list's tab.
func (t *Tests) Title() string {
	if t.running() {
		return fmt.Sprintf("Tests %d/%d", len(t.batch)-len(t.queue), len(t.batch))
	}
	if failed := len(failedAmong(t.results)); failed > 0 {
		return fmt.Sprintf("Tests (%d failed)", failed)
	}
	return "Tests"
}

// DrawButton draws the button that starts or stops the tests.
func (t *Tests) DrawButton(u *ui.UI, r ui.Rect) {
	if t.running() {
		if u.Button("tests/stop", r, "Stop") {
			t.stop()
		}
	} else if u.ButtonWith("tests/run", r, ui.ButtonOptions{Label: "Run all", Tip: "Run the tests (F10)", Primary: true, Disabled: len(t.results) == 0}) {
		t.runAll()
	}
}

// Draw draws the list of tests and their failures.
func (t *Tests) Draw(u *ui.UI, r ui.Rect) {
	tick := u.Input().Tick
	if t.drawnAt == 0 || tick != t.drawnAt+1 || t.writes != t.host.Files.Writes() {
		t.Refresh()
	}
	t.drawnAt, t.writes = tick, t.host.Files.Writes()
	if len(t.results) == 0 {
		u.Label(r, "No tests yet. Play for a while, and then choose Save as a test on the timeline.", theme.Dim().Center())
	}
	var rows []row
	for _, result := range t.results {
		rows = append(rows, row{result: result})
		for i := range result.failures {
			rows = append(rows, row{result, &result.failures[i]})
		}
	}
	var act func() // Acting at once would change the rows while they are drawn.
	u.List("tests", r, ui.ListOptions{Count: len(rows), Selected: -1, RowHeight: 22}, func(listed ui.Row) {
		drawRow := t.drawTest
		if rows[listed.Index].failure != nil {
			drawRow = t.drawFailure
		}
		if chosen := drawRow(u, listed, rows[listed.Index]); chosen != nil {
			act = chosen
		}
	})
	if act != nil {
		act()
	}
	if u.IsOpen(menuID) {
		u.Menu(menuID, t.host.FileMenu(t.menuFor))
	}
}

// drawTest returns what the user chose to do, or nil.
func (t *Tests) drawTest(u *ui.UI, listed ui.Row, test row) (chosen func()) {
	r, id := ui.Inset(listed.Rect, theme.Pad, 0), ui.ID("tests").With(test.name)
	icon, color, detail := t.statusOf(test.result)
	u.Icon(ui.CutLeft(&r, 14), icon, color)
	ui.CutLeft(&r, theme.Pad)
	if u.IconButton(id.With("more"), ui.Inset(ui.CutRight(&r, 24), 0, 1), draw.IconMore, "Rename, duplicate or delete it") || listed.RightClicked {
		t.menuFor = test.name
		u.Open(menuID, u.Mouse())
	}
	if linkButton(u, id.With("edit"), &r, "Edit") {
		chosen = func() { t.host.ShowLine(test.name, 1) }
	}
	if linkButton(u, id.With("watch"), &r, "Watch") {
		chosen = func() { t.Watch(test.name, 0) }
	}
	if linkButton(u, id.With("run"), &r, "Run") {
		chosen = func() { t.Run(test.name) }
	}
	ui.CutLeft(&r, u.Label(r, test.name, theme.Body())+2*theme.Pad)
	if test.test != nil && !test.test.Done() {
		u.ProgressBar(ui.CutLeft(&r, 120), progressOf(test.test))
	}
	u.Label(r, detail, theme.Small())
	return chosen
}

func (t *Tests) statusOf(r *result) (icon draw.Icon, color draw.Color, detail string) {
	switch {
	case r.test != nil:
		return draw.IconRunning, theme.Running, ""
	case slices.Contains(t.queue, r):
		return draw.IconDeferred, theme.TextDim, "waiting"
	case r.content == nil:
		return draw.IconMinus, theme.TextFaint, ""
	case len(r.failures) > 0:
		icon, color, detail = draw.IconCross, theme.Failure, plural.Count(len(r.failures), "failure")
	default:
		icon, color = draw.IconCheck, theme.Success
		detail = plural.Count(r.file.Frames(), "frame") + ", " + plural.Count(r.file.Expectations(), "expectation")
	}
	if r.content != t.s.Content() {
		return icon, color.Alpha(0.45), detail + ", before the last edit"
	}
	return icon, color, detail
}

// drawFailure returns what the user chose to do, or nil.
func (t *Tests) drawFailure(u *ui.UI, listed ui.Row, test row) (chosen func()) {
	r, f := ui.Inset(listed.Rect, theme.Pad, 0), test.failure
	ui.CutLeft(&r, 14+theme.Pad)
	showLine := func() { t.host.ShowLine(f.File, f.Line) }
	if linkButton(u, listed.ID.With("line"), &r, fmt.Sprintf("%s:%d", path.Base(f.File), max(f.Line, 1))) {
		return showLine
	}
	u.Label(r, f.Text, theme.Body().In(theme.Failure.Mix(theme.Text, 0.5)))
	tip, chosen := f.Text, showLine
	if f.frame > 0 {
		tip = fmt.Sprintf("%s\nClick to open this run at frame %d.", f.Text, f.frame)
		chosen = func() { t.Watch(test.name, f.frame) }
	}
	u.Tooltip(listed.ID, tip)
	if !listed.Clicked {
		return nil
	}
	return chosen
}

// linkButton cuts a flat button from the right of a row, and reports whether it was clicked.
func linkButton(u *ui.UI, id ui.ID, row *ui.Rect, label string) bool {
	return u.ButtonWith(id, ui.Inset(ui.CutRight(row, u.ButtonWidth(label)), 0, 1), ui.ButtonOptions{Label: label, Flat: true})
}
