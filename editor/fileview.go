package editor

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

// A textView shows a file that has no canvas, read-only, so that the user can see a problem's line.
type textView struct {
	data  []byte
	lines []string
	line  int // the selected one, from 0, or -1
}

// longestLine is more characters than any window shows.
const longestLine = 400

func (t *textView) read(data []byte) {
	if bytes.Equal(data, t.data) {
		return
	}
	text, _ := source.Text(data)
	t.data, t.lines = data, nil
	for line := range strings.Lines(string(text)) {
		line = strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "  ")
		t.lines = append(t.lines, strings.ToValidUTF8(line[:min(len(line), longestLine)], ""))
	}
}

// drawFile draws a tab that is not a behavior.
func (e *editor) drawFile(r ui.Rect, f *workspace.File) {
	if r.Empty() {
		return
	}
	u, kind := e.u, project.KindOf(f.Path)
	u.Fill(r, 0, theme.Canvas)
	statusBar := ui.CutBottom(&r, statusBarHeight)
	u.Fill(statusBar, 0, theme.Canvas.Mix(theme.Panel, 0.8))
	statusBar = ui.Inset(statusBar, 4, 4)
	about := "Change it in another program, and it reloads."
	switch file := e.session.Content().File(f.Path); {
	case kind == project.Image && file != nil && file.Image != nil:
		size := file.Image.Size
		room, w, h := r.Grow(-24), float64(size.X), float64(size.Y)
		zoom := max(0, min(room.W()/w, room.H()/h, 8))
		if zoom > 1 {
			zoom = float64(int(zoom))
		}
		u.Fill(ui.Centered(r, w*zoom, h*zoom), 0, theme.Control)
		u.Image(ui.Centered(r, w*zoom, h*zoom), project.AssetRef(f.Path), geom.Rect{}, draw.White)
		about = fmt.Sprintf("%d × %d. %s", size.X, size.Y, about)
	case kind.IsBinary() || kind == project.Other:
		u.Label(r, "There is nothing to show for this file.", theme.Dim().Center())
	default:
		e.drawText(ui.Inset(r, 4, 6), f)
	}
	switch id := project.IDOf(f.Path); {
	case kind == project.PrefabKind:
		about = "Edit it in the inspector. Drag it from Assets into the game."
	case kind == project.Map:
		about = "Paint it in the game view, or open it in Tiled."
	case kind == project.SceneKind && id == e.session.World().SceneName():
		about = "This scene is running. Edit it in the game view and the inspector."
	case kind == project.SceneKind && id != "":
		about = "Play this scene to edit it."
		if u.PrimaryButton("status/play", ui.CutRight(&statusBar, 120), "Play this scene") {
			e.goToScene(id)
		}
	}
	u.Label(ui.Inset(statusBar, 6, 0), about, theme.Dim())
}

func (e *editor) drawText(r ui.Rect, f *workspace.File) {
	u, t, problems := e.u, &e.tab(f).text, e.session.Problems()
	t.read(f.Bytes())
	style := draw.TextStyle{Font: typeset.Mono, Size: 11.5, Color: theme.Text.Mix(theme.TextDim, 0.3)}
	event := u.List(ui.ID("text").With(f.Path), r, ui.ListOptions{Count: len(t.lines), Selected: min(t.line, len(t.lines)-1), RowHeight: 18}, func(row ui.Row) {
		if i := slices.IndexFunc(problems, func(p source.Problem) bool { return p.File == f.Path && p.Line == row.Index+1 }); i >= 0 {
			_, color := severityStyle(problems[i].Severity)
			u.Fill(row.Rect, theme.Radius, color.Alpha(0.18))
			u.Tooltip(row.ID, problems[i].Text)
		}
		u.Label(ui.CutLeft(&row.Rect, 36), strconv.Itoa(row.Index+1), style.In(theme.TextFaint).Right())
		ui.CutLeft(&row.Rect, 12)
		u.Label(row.Rect, t.lines[row.Index], style)
	})
	if event.Selected >= 0 {
		t.line = event.Selected
	}
}
