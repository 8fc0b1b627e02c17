package editor

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/inspector"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

// A page is how one open file is being looked at.
type page struct {
	doc    *doc.Doc
	canvas *canvas.Canvas // of a behavior
	text   textPage       // of any other file
	onceOnly

	openedFrom string // the file whose Subtree was last followed to get here
}

func (e *Editor) page(f *workspace.File) *page {
	p := e.pages[f]
	if p == nil || p.doc != f.Doc {
		maps.DeleteFunc(e.pages, func(f *workspace.File, _ *page) bool { return !slices.Contains(e.files.Tabs(), f) })
		if p = (&page{doc: f.Doc, text: textPage{line: -1}}); f.Doc != nil {
			p.canvas = canvas.New(f.Doc)
		}
		e.pages[f] = p
	}
	return p
}

// drawDocument draws the current tab and the rail, which edit it together.
func (e *Editor) drawDocument(center, railRect ui.Rect) {
	u, f := e.u, e.files.Current()
	env := inspector.Env{Session: e.session, Files: opener{e.files, e}}
	if u.PressedIn(center) {
		e.files.WorkIn(f)
	}
	revision := 0
	switch {
	case f == nil:
		e.drawWelcome(center)
	case f.Doc == nil:
		if e.drawOther(center, f); project.KindOf(f.Path) == project.PrefabKind && !center.Empty() {
			env.Prefab = f.Path
		}
	default:
		revision, env.Doc, env.Canvas = f.Doc.Revision(), f.Doc, e.page(f).canvas
		e.drawCanvas(center, f)
	}
	if !railRect.Empty() {
		e.carryOut(f, e.rail.Draw(u, railRect, env))
	}
	if env.Doc != nil && env.Doc.Revision() != revision {
		e.files.WorkIn(f)
	}
}

// opener is the workspace, for a panel whose Open must also bring the file into view.
type opener struct {
	*workspace.Workspace
	editor *Editor
}

func (o opener) Open(path string) { o.editor.show(path) }

func (e *Editor) drawWelcome(r ui.Rect) {
	if r.Empty() {
		return
	}
	u := e.u
	u.Fill(r, 0, theme.Canvas)
	r = ui.Centered(r, min(r.W()-2*theme.Pad, 380), 112)
	u.Label(ui.CutTop(&r, 28), "Click an entity to see its behavior", draw.TextStyle{Font: typeset.Medium, Size: 16, Color: theme.Text}.Center())
	u.Label(ui.CutTop(&r, 22), "Or open a file from Assets, or start a new one.", theme.Dim().Center())
	row := ui.CutBottom(&r, 28)
	for i, t := range templates()[:3] {
		if u.Button(ui.ID("welcome").At(i), ui.Column(row, i, 3, theme.Gap), "New "+t.name) {
			e.askNew(t)
		}
	}
}

// runs reports whether an entity's behavior is a file, or splices it in.
func (e *Editor) runs(entity vm.Entity, file string) bool {
	p := e.session.World().Behaviors().Program(entity)
	return p != nil && (p.File == file || slices.Contains(e.session.Content().Includes(p.File), file))
}

func (e *Editor) drawCanvas(r ui.Rect, f *workspace.File) {
	p, rt, selected := e.page(f), e.session.World().Behaviors(), e.session.Selected()
	env := canvas.Env{
		Keyboard: e.focus == onEditor, Choices: e.session.Content().Choices, Problems: e.session.Problems(),
		Breakpoints: e.debugger.Breakpoints(f.Path), Frame: rt.Frame(),
	}
	if selected != 0 && e.runs(selected, f.Path) {
		if view, ok := rt.View(selected); ok {
			env.Live, env.Faults = &view, rt.Faults(selected).Faults
			env.Overrides = scenefile.Written(e.session, selected).Overrides
		}
	}
	env.Outer = e.outerFiles(f, env.Live)
	p.notice(f.Doc, selected, env.Live)
	if r.Empty() {
		return
	}
	strip := ui.CutBottom(&r, 30)
	var requests []canvas.Request
	if f.Doc.ReadOnly() && len(f.Doc.Keys()) == 0 { // only its text can show what is wrong
		e.u.Fill(r, 0, theme.Canvas)
		e.drawText(ui.Inset(r, 4, 6), f)
	} else {
		requests = p.canvas.Draw(e.u, r, env)
	}
	e.drawStatus(strip, f, env.Live)
	e.carryOut(f, requests)
}

// outerFiles is the way to a file through Subtrees, outermost first: the one that the user came, or else the watched entity's.
func (e *Editor) outerFiles(f *workspace.File, live *vm.View) (outer []string) {
	for inner := f.Path; ; inner = outer[0] {
		from := ""
		for open, p := range e.pages {
			if open.Path == inner && p.openedFrom != "" && slices.Contains(e.session.Content().Includes(p.openedFrom), inner) {
				from = p.openedFrom
			}
		}
		if live != nil && (from == "" || !e.runs(e.session.Selected(), from)) {
			nodes := live.Program().Nodes
			if i := slices.IndexFunc(nodes, func(n *vm.Node) bool { return n.File == inner && n.Within != nil }); i >= 0 {
				from = nodes[i].Within.File
			}
		}
		if from == "" || from == f.Path || slices.Contains(outer, from) {
			return outer
		}
		outer = slices.Insert(outer, 0, from)
	}
}

func (e *Editor) carryOut(f *workspace.File, requests []canvas.Request) {
	for _, r := range requests {
		switch r.Kind {
		case canvas.OpenFile:
			if target := e.session.Content().AssetAt(r.Name); target != nil && !target.Removed {
				e.show(target.Path)
				e.page(e.files.Current()).openedFrom = f.Path
			} else {
				e.u.Toast(fmt.Sprintf("There is no file %q.", r.Name), theme.Warning)
			}
		case canvas.BackToFile:
			e.show(r.Name)
		case canvas.ToggleBreakpoint:
			e.debugger.ToggleBreakpoint(f.Path, r.Name)
		case canvas.RenameNode:
			if e.check(e.files.RenameNode(f, r.Name, r.To)) {
				e.moveBreakpoints(f.Path, f.Path, map[string]string{r.Name: r.To})
			}
		case canvas.RenameVar:
			e.check(e.files.RenameVar(f, r.Name, r.To))
		case canvas.MakeSubtree:
			top, _ := f.Doc.Extracted(r.Nodes)
			e.askName("Make a subtree file", "Make", path.Dir(f.Path), top, ".behavior", func(name string) error {
				return e.files.MakeSubtree(f, r.Nodes, name)
			})
		case canvas.ApplyEffects:
			e.files.Apply(f, r.Effects)
		}
	}
}

func (e *Editor) moveBreakpoints(file, to string, nodes map[string]string) {
	moved := slices.Clone(e.session.Breakpoints())
	for i, b := range moved {
		if b.File == file {
			moved[i].File, moved[i].Node = to, cmp.Or(nodes[b.Node], b.Node)
		}
	}
	e.session.SetBreakpoints(moved)
}

func (e *Editor) selectEntity(entity vm.Entity) {
	e.session.Select(entity)
	e.showSelected()
}

// showSelected turns the canvas to the selected entity's behavior, and the rail to the entity.
func (e *Editor) showSelected() {
	w, selected, working := e.session.World(), e.session.Selected(), e.files.Working()
	if selected != 0 {
		parts := w.Parts(selected)
		file := e.session.Content().Asset(parts.Behavior)
		if f, _ := e.current(); parts.Has&project.HasBehavior != 0 && file != nil && (f == nil || !e.runs(selected, f.Path)) {
			e.peek(file.Path)
		}
	}
	if f := e.files.Current(); f != nil && project.KindOf(f.Path) == project.PrefabKind {
		e.files.Hide() // or the rail would stay on the prefab
	}
	if _, c := e.current(); c != nil {
		c.Select()
	}
	// Picking is part of arranging a scene, so it leaves Undo there.
	if working != nil && working.Doc == nil && working.CanUndo() {
		e.files.WorkIn(working)
	}
}

// peek opens a file in place of the last one that was only looked at.
func (e *Editor) peek(path string) {
	last, tabs := e.preview, len(e.files.Tabs())
	if e.files.Open(path); len(e.files.Tabs()) == tabs {
		return
	}
	e.preview = e.files.Current()
	if slices.Contains(e.files.Tabs(), last) && !last.Unsaved() && !last.CanUndo() && !last.CanRedo() {
		e.files.Close(last)
	}
}

// reveal shows a node of a behavior, or just the file if node is "".
func (e *Editor) reveal(file, node string) {
	e.show(file)
	if f, c := e.current(); f != nil && f.Path == file && node != "" {
		c.Reveal(node)
	}
}
