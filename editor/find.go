package editor

import (
	"fmt"
	"slices"
	"strings"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/findui"
	"pinwheel/editor/internal/refs"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/blame"
	"pinwheel/internal/game/project"
	"pinwheel/internal/plural"
	"pinwheel/internal/theme"
)

const symbolMenuID = "find/menu"

// findPanel searches the project, and lists references.
type findPanel struct {
	*findui.Panel
	e    *editor
	menu []ui.MenuItem // of the context menu that is open
}

func newFindPanel(e *editor) *findPanel {
	p := &findPanel{e: e}
	p.Panel = findui.New(findui.Host{Files: e.files, Content: e.session.Content, Open: e.openPlace, Actions: p.actions})
	return p
}

func (p *findPanel) title() string { return "Find" }

func (p *findPanel) info() panelInfo { return panelInfo{dock: dockBottom} }

func (p *findPanel) draw(r ui.Rect) { p.Draw(p.e.u, r) }

func (p *findPanel) commands() command.List {
	search := func() {
		p.reveal()
		p.Search()
	}
	return command.List{
		{ID: "find.search", Group: command.Edit, Title: "Search the project", Chord: "Ctrl+Shift+F", Separator: true, Enabled: true, Passive: true, Run: search},
		{ID: "find.references", Group: command.Edit, Title: "Find references", Chord: "Shift+F12", Enabled: true, Passive: true, Run: func() {
			switch symbols := p.selectedSymbols(); len(symbols) {
			case 0:
				search()
			case 1:
				p.showReferences(symbols[0])
			default:
				p.openMenu(p.referenceItems(symbols...))
			}
		}},
	}
}

// reveal brings the panel into view, with room for its results.
func (p *findPanel) reveal() {
	p.e.showPanel(p)
	if bottom := &p.e.layout.bottom; max(bottom.Size, p.e.docks[dockBottom].rect.H()) < findui.Height {
		bottom.Size = findui.Height
	}
}

func (p *findPanel) showReferences(s refs.Symbol) {
	p.reveal()
	p.ShowReferences(s)
}

// selectedSymbols is what Find references is about: the selected file while Assets has the focus,
// or what the selected nodes name, or the selected entity, or the file that shows.
func (p *findPanel) selectedSymbols() []refs.Symbol {
	e := p.e
	switch f := e.files.Current(); {
	case e.focus == e.assets && e.files.Bytes(e.assets.selected) != nil:
		return []refs.Symbol{refs.FileSymbol(e.assets.selected)}
	case len(p.symbolsOfNodes()) > 0:
		return p.symbolsOfNodes()
	case e.session.Selected() != 0 && (f == nil || e.focus != e.document):
		return p.symbolsOfEntity()
	case f != nil:
		return []refs.Symbol{refs.FileSymbol(f.Path)}
	}
	return nil
}

// symbolsOfNodes lists the first few symbols that the canvas's selection names.
func (p *findPanel) symbolsOfNodes() (symbols []refs.Symbol) {
	const maxListed = 6
	f, c := p.e.currentBehavior()
	if c == nil {
		return nil
	}
	for _, key := range c.Selection() {
		for _, s := range refs.OfNode(p.e.session.Content(), f.Doc, key) {
			if len(symbols) < maxListed && !slices.Contains(symbols, s) {
				symbols = append(symbols, s)
			}
		}
	}
	return symbols
}

// symbolsOfEntity is the selected entity's name, or for a spawned one, its prefab.
func (p *findPanel) symbolsOfEntity() []refs.Symbol {
	w, selected := p.e.session.World(), p.e.session.Selected()
	switch {
	case selected == 0:
		return nil
	case w.Placed(selected):
		return []refs.Symbol{{Kind: project.NamesEntity, Name: w.Name(selected)}}
	}
	return []refs.Symbol{refs.FileSymbol(w.Spec(selected).File)}
}

// referenceItems is a menu item for each symbol, which lists its references.
func (p *findPanel) referenceItems(symbols ...refs.Symbol) (items []ui.MenuItem) {
	for _, s := range symbols {
		items = append(items, ui.MenuItem{Label: "Find references to " + s.Title(), Do: func() { p.showReferences(s) }})
	}
	return items
}

// fileItems is referenceItems for a path, which may be a folder's.
func (p *findPanel) fileItems(name string) []ui.MenuItem {
	if p.e.files.Bytes(name) == nil {
		return nil
	}
	return p.referenceItems(refs.FileSymbol(name))
}

// nodeItems is referenceItems for what the canvas's selection names.
func (p *findPanel) nodeItems() []ui.MenuItem { return p.referenceItems(p.symbolsOfNodes()...) }

// entityItems is referenceItems for the selected entity.
func (p *findPanel) entityItems() []ui.MenuItem { return p.referenceItems(p.symbolsOfEntity()...) }

// actions lists what can be done with a symbol, besides finding it.
func (p *findPanel) actions(s refs.Symbol) (items []ui.MenuItem) {
	e := p.e
	if s.Kind == refs.NamesFile {
		rename := e.fileCommands(s.Name).Find("file.rename")
		return []ui.MenuItem{{Label: "Open", Do: func() { e.show(s.Name) }}, {Label: "Rename…", Disabled: !rename.Enabled || e.readOnly(), Do: rename.Run}}
	}
	if slices.Contains([]ops.Names{project.NamesValue, ops.NamesEvent, ops.NamesTag}, s.Kind) || s.Behavior != "" {
		items = append(items, ui.MenuItem{Label: "Rename…", Disabled: e.readOnly(), Do: func() { e.askRenameSymbol(s) }})
	}
	label, subject := "Who changed it?", blame.Subject{Entity: e.session.Selected(), Name: s.Name}
	switch {
	case s.Kind == project.NamesValue:
		subject = blame.Subject{Kind: blame.GameValue, Name: s.Name}
	case s.Kind == ops.NamesEvent:
		label, subject.Kind = "Who sent it?", blame.Event
	case s.Kind != ops.NamesVar || subject.Entity == 0 || !e.runs(subject.Entity, s.Behavior):
		return items
	}
	return append(items, ui.MenuItem{Label: label, Do: func() { e.blame.Ask(subject, e.session.World().Frame()) }})
}

// openSymbolMenu opens the context menu of a name.
func (p *findPanel) openSymbolMenu(s refs.Symbol) {
	p.openMenu(append(p.referenceItems(s), p.actions(s)...))
}

func (p *findPanel) openMenu(items []ui.MenuItem) {
	p.menu = items
	p.e.u.Open(symbolMenuID, p.e.u.Mouse())
}

// update draws the context menu, and reports on the renames of this tick.
func (p *findPanel) update() {
	e := p.e
	if e.u.IsOpen(symbolMenuID) {
		e.u.Menu(symbolMenuID, p.menu)
	}
	for _, r := range e.files.TakeRenames() {
		renamed := r.Symbol
		renamed.Name = r.To
		if left := p.ShowRename(r.Symbol, renamed); left > 0 {
			p.reveal()
			e.u.Toast(fmt.Sprintf("%s is still named in %s. Find lists them.", r.Title(), plural.Count(left, "place")), theme.Warning)
		}
		if r.Warning != "" {
			e.u.Toast(r.Warning, theme.Warning)
		}
	}
}

func (e *editor) askRenameSymbol(s refs.Symbol) {
	d := &dialog{title: "Rename the " + string(s.Kind) + " " + s.Name, typed: s.Name, oldName: s.Name, text: "Graphs, scenes, prefabs, scripts and tests follow, as one undo step."}
	if s.Kind == project.NamesValue {
		d.text = strings.TrimSpace(d.text + " " + e.files.SavesWarning(s.Name))
	}
	d.validate = func(typed string) error { return e.files.CanRenameSymbol(s, strings.TrimSpace(typed)) }
	d.answers = []answer{{"Rename", func() { e.succeeded(e.files.Rename(s, strings.TrimSpace(d.typed))) }}, {"Cancel", nil}}
	e.dialog = d
}

// openPlace shows a node, an entity of the running scene, a prefab, or else a line.
func (e *editor) openPlace(place refs.Place) {
	w := e.session.World()
	entity := w.Find(heap.HandleOf(place.Entity))
	switch kind := project.KindOf(place.File); {
	case kind == project.Behavior || kind == project.PrefabKind:
		e.reveal(place.File, place.Node)
	case place.File == project.ScenePath(w.SceneName()) && entity != 0:
		e.selectEntity(entity)
	default:
		e.showLine(place.File, place.Line)
	}
}
