package editor

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/editor/canvas"
	"pinwheel/internal/editor/doc"
	"pinwheel/internal/editor/rail"
	"pinwheel/internal/editor/ui"
	"pinwheel/internal/editor/workspace"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// A page is how one open file is being looked at.
type page struct {
	doc    *doc.Doc
	canvas *canvas.Canvas // of a behavior
	text   textPage       // of any other file
	onceOnly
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
	env := rail.Env{Session: e.session, Files: opener{e.files, e}}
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
	u.Fill(r, 0, ui.Canvas)
	r = ui.Centered(r, min(r.W()-2*ui.Pad, 380), 112)
	u.Label(ui.CutTop(&r, 28), "Click an entity to see its behavior", ui.Style{Font: ui.Medium, Size: 16, Color: ui.Ink}.Center())
	u.Label(ui.CutTop(&r, 22), "Or open a file from Assets, or start a new one.", ui.Dim().Center())
	row := ui.CutBottom(&r, 28)
	for i, t := range templates()[:3] {
		if u.Button(ui.ID("welcome").At(i), ui.Column(row, i, 3, ui.Gap), "New "+t.name) {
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
		}
	}
	p.notice(f.Doc, selected, env.Live)
	if r.Empty() {
		return
	}
	strip := ui.CutBottom(&r, 30)
	var requests []canvas.Request
	if f.Doc.ReadOnly() && len(f.Doc.Keys()) == 0 { // only its text can show what is wrong
		e.u.Fill(r, 0, ui.Canvas)
		e.drawText(ui.Inset(r, 4, 6), f)
	} else {
		requests = p.canvas.Draw(e.u, r, env)
	}
	e.drawStatus(strip, f, env.Live != nil)
	e.carryOut(f, requests)
}

// drawStatus says under the canvas whose run it shows, and whether the edits are running.
func (e *Editor) drawStatus(r ui.Rect, f *workspace.File, live bool) {
	u, p, w, selected := e.u, e.page(f), e.session.World(), e.session.Selected()
	u.Fill(r, 0, ui.Canvas.Mix(ui.Panel, 0.8))
	r = ui.Inset(r, 4, 4)
	button := func(id ui.ID, label string) bool {
		pressed := u.Button("status/"+id, ui.CutRight(&r, min(u.ButtonWidth(label), r.W()/2)), label)
		ui.CutRight(&r, 4)
		return pressed
	}
	tip := "Enlarge the canvas (F4)"
	if u.ButtonWith("status/enlarge", ui.CutRight(&r, 24), ui.ButtonOptions{Icon: ui.IconExpand, Flat: e.panels.enlarged != largeCanvas, On: e.panels.enlarged == largeCanvas, Tip: tip}) {
		e.enlarge(largeCanvas)
	}
	ui.CutRight(&r, 4)
	text, color := "", ui.InkFaint
	switch {
	case live && p.offer != "":
		text, color = p.offer, ui.Warning
		if u.IconButton("status/dismiss", ui.CutRight(&r, 24), ui.IconClose, "Leave it running") {
			p.offer = ""
		}
		if button("restart", "Restart "+w.Name(selected)) {
			e.restartEntity()
		}
	case live:
		text, color = "Live on "+w.Name(selected), ui.Success
	default:
		text = e.offerRunners(f, button)
	}
	if slices.ContainsFunc(e.session.Content().Problems, func(p source.Problem) bool { return p.File == f.Path && p.Severity == source.Error }) {
		text, color = "Has errors, so the last good version runs.", ui.Failure
	}
	if f.Bytes() == nil {
		text, color = "Deleted. Any edit brings it back.", ui.Warning
	}
	u.Circle(ui.CutLeft(&r, 18).Center(), 3.5, color)
	u.Label(r, text, ui.Dim())
}

// offerRunners lets the user pick an entity that runs a file, or give the file to the selected one.
func (e *Editor) offerRunners(f *workspace.File, button func(ui.ID, string) bool) (status string) {
	const popup, most = "status/runners", 500
	u, w, selected := e.u, e.session.World(), e.session.Selected()
	var runners []vm.Entity
	verdicts := map[*vm.Program]bool{}
	var last *vm.Program // neighbors mostly share one
	runs, known := false, false
	for _, entity := range w.Entities() {
		if program := w.Behaviors().Program(entity); program != last {
			if runs, known = verdicts[program]; !known {
				runs = e.runs(entity, f.Path)
			}
			last, verdicts[program] = program, runs
		}
		if runs {
			if runners = append(runners, entity); len(runners) == most {
				break
			}
		}
	}
	if selected != 0 && (len(runners) == 0 || w.Behaviors().Program(selected) == nil) && button("attach", "Attach to "+w.Name(selected)) {
		e.attach(f.Path, selected)
	}
	if len(runners) == 0 {
		return "Nothing in this scene runs it."
	}
	if len(runners) == 1 && button("watch", "Watch "+w.Name(runners[0])) {
		e.session.Select(runners[0])
	} else if len(runners) > 1 && button("watch", "Watch one…") {
		u.Open(popup, u.Mouse())
	}
	if u.IsOpen(popup) {
		choices := make([]ui.Choice, len(runners))
		for i, entity := range runners {
			choices[i] = ui.Choice{Label: w.Name(entity)}
		}
		if i := u.Palette(popup, choices, ui.PaletteOptions{Placeholder: "Entities that run this file", Width: 260}); i >= 0 {
			e.session.Select(runners[i])
		}
	}
	switch len(runners) {
	case 1:
		return "1 entity runs it."
	case most:
		return fmt.Sprintf("%d or more entities run it.", most)
	}
	return fmt.Sprintf("%d entities run it.", len(runners))
}

func (e *Editor) carryOut(f *workspace.File, requests []canvas.Request) {
	for _, r := range requests {
		switch r.Kind {
		case canvas.OpenFile:
			if target := e.session.Content().AssetAt(r.Name); target != nil && !target.Removed {
				e.show(target.Path)
			} else {
				e.u.Toast(fmt.Sprintf("There is no file %q.", r.Name), ui.Warning)
			}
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
