package editor

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/exporter"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
)

const (
	memoryFile    = "editor.json"
	rememberTicks = 120 // how often it is written, if it has changed
)

// memory is what the editor keeps for its next run on a project, in the user's cache. It leaves out
// which view is enlarged, so that a run never starts with the game hidden.
type memory struct {
	Tabs             []string
	Current, Preview string
	Views            map[string]fileView // by path, for closed files too

	Panes       map[string]pane
	BottomTab   int
	Breakpoints []session.Breakpoint
	Export      exporter.Choices

	written []byte
}

// A fileView is where the user was in a file.
type fileView struct {
	Canvas canvas.View `json:",omitzero"`
	Line   int         `json:",omitzero"`
}

// A pane is the part of a ui.Split that the user sets.
type pane struct {
	Size      float64
	Collapsed bool
}

func (l *layout) splits() map[string]*ui.Split {
	return map[string]*ui.Split{"left": &l.left, "game": &l.game, "assets": &l.assets, "lists": &l.lists, "right": &l.right, "bottom": &l.bottom}
}

// recall puts the editor as the last run left it, as far as the project still allows.
func (e *editor) recall() {
	m := &e.memory
	data := e.files.Recall(memoryFile)
	if json.Unmarshal(data, m) != nil {
		*m = memory{}
	}
	m.written = data
	for _, path := range m.Tabs {
		e.files.Open(path)
		if f := e.files.Current(); f != nil && f.Path == m.Preview {
			e.preview = f
		}
	}
	e.files.Open(m.Current)
	e.recalledTabs = len(e.files.Tabs()) > 0
	for name, split := range e.layout.splits() {
		if p, ok := m.Panes[name]; ok {
			split.Size, split.Collapsed = p.Size, p.Collapsed
		}
	}
	if bottom := &e.docks[dockBottom]; m.BottomTab >= 0 && m.BottomTab < len(bottom.panels) {
		bottom.selected = m.BottomTab
	}
	e.exporter.Choices = m.Export
	if !e.session.IsReplica() && len(m.Breakpoints) > 0 {
		e.session.SetBreakpoints(e.recalledBreakpoints())
	}
}

// recalledBreakpoints leaves out those whose node is gone.
func (e *editor) recalledBreakpoints() (found []session.Breakpoint) {
	nobody := interp.NewEntity(0, 1) // Serial numbers start at 1, and the id 0 would mean everybody.
	for _, b := range e.memory.Breakpoints {
		if b.Who != "" {
			b.Entity = cmp.Or(e.session.World().Find(heap.HandleOf(b.Who)), nobody)
		}
		if f := e.session.Content().File(b.File); f != nil && f.Doc() != nil && f.Doc().Node(b.Node) != nil {
			found = append(found, b)
		}
	}
	return found
}

// recallView gives a new tab the view that its file last had.
func (e *editor) recallView(f *workspace.File, t *tab) {
	view := e.memory.Views[f.Path]
	if t.canvas != nil {
		t.canvas.SetView(view.Canvas)
	}
	if view.Line > 0 {
		t.text.GoTo(view.Line)
	}
}

func (e *editor) rememberViews() {
	if e.memory.Views == nil {
		e.memory.Views = map[string]fileView{}
	}
	for f, t := range e.tabs {
		view := fileView{Line: t.text.Line()}
		if t.canvas != nil {
			view = fileView{Canvas: t.canvas.View()}
		}
		e.memory.Views[f.Path] = view
	}
}

// remember writes what the next run is to start from, if that has changed.
func (e *editor) remember() {
	m := &e.memory
	e.rememberViews()
	maps.DeleteFunc(m.Views, func(path string, _ fileView) bool { return !project.IsPlay(path) && e.files.Bytes(path) == nil })
	m.Tabs, m.Current, m.Preview = workspace.PathsOf(e.files.Tabs()), pathOf(e.files.Current()), pathOf(e.preview)
	m.Panes = map[string]pane{}
	for name, split := range e.layout.splits() {
		m.Panes[name] = pane{split.Size, split.Collapsed}
	}
	m.BottomTab, m.Export = e.docks[dockBottom].selected, e.exporter.Choices
	if !e.session.IsReplica() {
		// Only a name in a scene tells the next run which entity is meant.
		m.Breakpoints = slices.DeleteFunc(slices.Clone(e.session.Breakpoints()), func(b session.Breakpoint) bool { return b.Entity != 0 && b.Who == "" })
	}
	if data, err := json.Marshal(m); err == nil && !bytes.Equal(data, m.written) {
		m.written = data
		e.files.Remember(memoryFile, data)
	}
}

func pathOf(f *workspace.File) string {
	if f == nil {
		return ""
	}
	return f.Path
}
