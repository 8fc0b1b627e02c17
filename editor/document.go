package editor

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/draw"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

// documentPanel shows the current tab: a behavior on its canvas, or any other file as it is.
type documentPanel struct{ e *editor }

func (p *documentPanel) title() string { return "Document" }

func (p *documentPanel) info() panelInfo {
	return panelInfo{dock: dockCenter, focusable: true, shortcuts: handledByPanel}
}

// commands are the canvas's. With no canvas in view they are all disabled, but still listed.
func (p *documentPanel) commands() command.List {
	e := p.e
	f, c := e.currentBehavior()
	shown := c != nil && e.layout.enlarged != enlargedGame
	if c == nil {
		c = canvas.New(doc.Open("", doc.Blank(""), e.session.Content().Catalog))
	}
	all := c.Commands()
	for i, item := range all {
		all[i].Enabled = item.Enabled && shown
		all[i].Run = func() {
			e.show(f.Path)
			item.Run()
		}
	}
	return all
}

func (p *documentPanel) draw(r ui.Rect) {
	e, f := p.e, p.e.files.Current()
	if e.u.PressedIn(r) {
		e.files.SetActive(f)
	}
	switch {
	case f == nil:
		e.drawWelcome(r)
	case f.Doc == nil:
		e.drawFile(r, f)
	default:
		e.activateIfEdited(f, func() { e.drawCanvas(r, f) })
	}
}

// activateIfEdited calls run. If that changed a behavior, Undo now acts on it, and the scenes list its new sounds.
func (e *editor) activateIfEdited(f *workspace.File, run func()) {
	revision, before := f.Doc.Revision(), e.session.Content()
	run()
	if f.Doc.Revision() != revision {
		e.files.SetActive(f)
		e.files.ListNewSounds(f, before)
	}
}

func (e *editor) drawWelcome(r ui.Rect) {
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

// runs reports whether an entity's behavior is a file, or includes it through a Subtree.
func (e *editor) runs(entity interp.Entity, file string) bool {
	p := e.session.World().Behaviors().Program(entity)
	return p != nil && (p.File == file || slices.Contains(e.session.Content().Includes(p.File), file))
}

// hasBehavior reports whether a file is a living entity's own behavior, even one that has never compiled.
func (e *editor) hasBehavior(entity interp.Entity, file string) bool {
	w := e.session.World()
	if !w.Alive(entity) {
		return false
	}
	own := w.Content().Asset(w.Spec(entity).Behavior)
	return own != nil && own.Path == file
}

func (e *editor) drawCanvas(r ui.Rect, f *workspace.File) {
	t, rt, selected := e.tab(f), e.session.World().Behaviors(), e.session.Selected()
	env := canvas.Env{
		Keyboard: e.focus == e.document, Choices: e.session.Content().Choices, Problems: e.session.Problems(),
		MenuItems: e.find.nodeItems, Breakpoints: e.debugger.Breakpoints(f.Path), Frame: rt.Frame(), Dimmed: e.explore.Dimmed(f.Path),
	}
	if selected != 0 && e.runs(selected, f.Path) {
		if view, ok := e.session.View(); ok {
			env.Live, env.Faults = &view, rt.Faults(selected).Faults
			env.Overrides = scenefile.LatestSpec(e.session, selected).Overrides
		}
	}
	env.Outer = e.outerFiles(f, env.Live)
	t.restart.update(f.Doc, selected, env.Live)
	if r.Empty() {
		return
	}
	statusBar := ui.CutBottom(&r, statusBarHeight)
	var requests []canvas.Request
	if len(f.Doc.Problems()) > 0 && len(f.Doc.Keys()) == 0 { // The file did not parse, so only its text can show the error.
		e.u.Fill(r, 0, theme.Canvas)
		e.drawText(r, f)
	} else {
		requests = t.canvas.Draw(e.u, r, env)
		e.drafting = t.canvas.Drafting()
	}
	if e.drafting {
		e.files.HoldBack(f)
	}
	e.drawStatus(statusBar, f, env.Live)
	e.handleRequests(f, requests)
}

// outerFiles is the chain of files whose Subtrees lead to f, outermost first. It is the chain that
// the user followed, or else the one that the selected entity runs.
func (e *editor) outerFiles(f *workspace.File, live *debug.View) (outer []string) {
	for inner := f.Path; ; inner = outer[0] {
		from := ""
		for open, t := range e.tabs {
			if open.Path == inner && t.openedFrom != "" && slices.Contains(e.session.Content().Includes(t.openedFrom), inner) {
				from = t.openedFrom
			}
		}
		if live != nil && (from == "" || !e.runs(e.session.Selected(), from)) {
			nodes := live.Program().Nodes
			if i := slices.IndexFunc(nodes, func(n *ir.Node) bool { return n.File == inner && n.Within != nil }); i >= 0 {
				from = nodes[i].Within.File
			}
		}
		if from == "" || from == f.Path || slices.Contains(outer, from) {
			return outer
		}
		outer = slices.Insert(outer, 0, from)
	}
}

// handleRequests does what the canvas or the inspector has asked for, and cannot do within one file.
func (e *editor) handleRequests(f *workspace.File, requests []canvas.Request) {
	for _, r := range requests {
		switch r.Kind {
		case canvas.OpenFile:
			if target := e.session.Content().AssetAt(r.Name); target != nil && !target.Removed {
				e.show(target.Path)
				e.tab(e.files.Current()).openedFrom = f.Path
			} else {
				e.u.Toast(fmt.Sprintf("There is no file %q.", r.Name), theme.Warning)
			}
		case canvas.BackToFile:
			e.show(r.Name)
		case canvas.ToggleBreakpoint:
			e.debugger.ToggleBreakpoint(f.Path, r.Name)
		case canvas.RenameNode:
			err := e.files.RenameNode(f, r.Name, r.To)
			if e.succeeded(err) {
				e.moveBreakpoints(f.Path, f.Path, map[string]string{r.Name: r.To})
			}
		case canvas.RenameVar:
			e.succeeded(e.files.RenameVar(f, r.Name, r.To))
		case canvas.MakeSubtree:
			e.askToCollapse(f, r.Nodes)
		}
	}
}

// askToCollapse asks for the name of the file that a selection is to move to, if it can move.
func (e *editor) askToCollapse(f *workspace.File, keys []string) {
	plan, err := e.files.PlanSubtree(f, keys)
	if !e.succeeded(err) {
		return
	}
	e.askName(namePrompt{title: "Collapse into a file", button: "Collapse", dir: path.Dir(f.Path), stem: plan.Name, ext: ".behavior"}, func(name string) error {
		id, err := e.files.MakeSubtree(f, keys, name)
		if err == nil {
			e.tab(f).canvas.Select(id)
		}
		return err
	})
}

// moveBreakpoints makes breakpoints follow the rename of a file or of its nodes.
func (e *editor) moveBreakpoints(file, to string, nodes map[string]string) {
	moved := slices.Clone(e.session.Breakpoints())
	for i, b := range moved {
		if b.File == file {
			moved[i].File, moved[i].Node = to, cmp.Or(nodes[b.Node], b.Node)
		}
	}
	e.session.SetBreakpoints(moved)
}
