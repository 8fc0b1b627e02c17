package editor

import (
	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/inspector"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/game/project"
)

// inspectorPanel edits the selected node, entity or prefab.
type inspectorPanel struct {
	e         *editor
	inspector *inspector.Inspector
}

func (p *inspectorPanel) title() string { return "Inspector" }

func (p *inspectorPanel) info() panelInfo { return panelInfo{dock: dockRight} }

func (p *inspectorPanel) commands() command.List { return nil }

func (p *inspectorPanel) draw(r ui.Rect) {
	if r.Empty() {
		return
	}
	e, f := p.e, p.e.files.Current()
	env := inspector.Env{Session: e.session, Files: showingFiles{e.files, e}, OpenSheet: e.openSheet, Blame: e.blame.Ask, OpenSymbolMenu: e.find.openSymbolMenu}
	if selected := e.game.selection.Entities(); len(selected) > 1 {
		env.Entities, env.Align = selected, e.game.tools.AlignCommands()
	}
	run := func() { e.handleRequests(f, p.inspector.Draw(e.u, r, env)) }
	if f != nil && f.Doc != nil {
		env.Doc, env.Canvas = f.Doc, e.tab(f).canvas
		e.activateIfEdited(f, run)
		return
	}
	if f != nil && project.KindOf(f.Path) == project.PrefabKind && !e.rectOf(e.document).Empty() {
		env.Prefab, env.Entities = f.Path, nil
		if view := e.prefabView(f); view.Loads() {
			env.PrefabParts, env.SelectPart, env.Align = view.Selected(), view.Select, view.AlignCommands()
		}
	}
	run()
}

// showingFiles is the workspace with an Open that also brings the file into view.
type showingFiles struct {
	*workspace.Workspace
	e *editor
}

func (s showingFiles) Open(path string) { s.e.show(path) }
