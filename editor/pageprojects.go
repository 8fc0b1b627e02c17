package editor

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/browser"
	"pinwheel/internal/export"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
	"pinwheel/internal/projectzip"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

// commands are those that bring projects into the page and take them out.
func (p *page) commands() command.List {
	if p == nil {
		return nil
	}
	return command.List{
		{ID: "project.new", Group: command.Project, Title: "New project…", Enabled: true, Run: p.askNew},
		{ID: "project.open", Group: command.Project, Title: "Open a project…", Chord: "Ctrl+O", Enabled: true, Run: p.askOpen},
		{ID: "project.openZip", Group: command.Project, Title: "Open a zip file…", Enabled: true, Run: p.askZip},
		{ID: "project.delete", Group: command.Project, Title: "Delete a project…", Enabled: true, Run: p.askDelete},
		{ID: "project.download", Group: command.Project, Title: "Download the project", Separator: true, Enabled: true, Run: p.download},
		{ID: "project.exportWeb", Group: command.Project, Title: "Export for the web", Chord: "Ctrl+Shift+E", Enabled: true, Run: func() { p.export(export.Zip) }},
	}
}

// A pageMenu is a searchable list, with an action for each choice.
type pageMenu struct {
	prompt  string
	choices []ui.Choice
	actions []func()
	opened  bool
}

func (m *pageMenu) add(choice ui.Choice, action func()) {
	m.choices, m.actions = append(m.choices, choice), append(m.actions, action)
}

func (p *page) drawMenu() {
	const id = "page/menu"
	u, m := p.e.u, p.menu
	if m == nil {
		return
	}
	if !m.opened {
		u.Open(id, ui.Vec2{X: (u.Window().W() - paletteWidth) / 2, Y: 60})
		m.opened = true
	}
	chosen := u.Palette(id, m.choices, ui.PaletteOptions{Placeholder: m.prompt, Width: paletteWidth})
	if !u.IsOpen(id) {
		p.menu = nil
	}
	if chosen >= 0 {
		m.actions[chosen]()
	}
}

func (p *page) askNew() {
	p.menu = &pageMenu{prompt: "What to start from"}
	for _, t := range p.Templates() {
		p.menu.add(ui.Choice{Label: t.Name, Group: "Templates", Summary: t.Summary}, func() { p.add(t.Files) })
	}
	p.menu.add(ui.Choice{Label: "this page's game", Group: "Copies", Summary: "As it is published, without your edits"}, func() { p.add(p.Library.Published) })
	p.menu.add(ui.Choice{Label: "the open project", Group: "Copies", Summary: "With its unsaved edits"}, func() { p.add(p.files()) })
}

func (p *page) otherProjects() []browser.Entry {
	entries, err := p.Library.List()
	p.e.succeeded(err)
	return slices.DeleteFunc(entries, func(entry browser.Entry) bool { return entry.ID == p.Project.ID })
}

func choiceOf(entry browser.Entry) ui.Choice {
	return ui.Choice{Label: entry.Title + ", saved " + entry.Saved.Local().Format("Jan 2 at 15:04"), Group: "In this browser"}
}

func (p *page) askOpen() {
	p.menu = &pageMenu{prompt: "The project to open"}
	for _, entry := range p.otherProjects() {
		p.menu.add(choiceOf(entry), func() {
			p.leave(func() {
				if opened, err := p.Library.Open(entry.ID); p.e.succeeded(err) {
					p.next = opened
				}
			})
		})
	}
	p.menu.add(ui.Choice{Label: "a zip file…", Group: "On this computer", Summary: "A downloaded project, a zipped folder or an exported web game"}, p.askZip)
}

func (p *page) askDelete() {
	others := p.otherProjects()
	if len(others) == 0 {
		p.e.u.Toast("This browser has no other project, and the open one cannot be deleted.", theme.Accent)
		return
	}
	p.menu = &pageMenu{prompt: "The project to delete"}
	for _, entry := range others {
		p.menu.add(choiceOf(entry), func() {
			p.e.dialog = &dialog{title: "Delete " + entry.Title + "?", text: "It is removed from this browser, and Undo cannot bring it back.", answers: []answer{
				{"Delete", func() { p.delete(entry) }}, {"Cancel", nil},
			}}
		})
	}
}

func (p *page) delete(entry browser.Entry) {
	err := p.Library.Delete(entry.ID)
	if p.e.succeeded(err) {
		p.e.u.Toast("Deleted "+entry.Title+".", theme.Success)
		p.Project.Retry()
		p.e.files.WriteJournal()
	}
}

// add opens files as a new project. The open one stays in the library.
func (p *page) add(files map[string][]byte) {
	p.leave(func() { p.next = p.Library.Add(files) })
}

// leave calls next, after asking if that would lose work. Unsaved edits wait in the journal.
func (p *page) leave(next func()) {
	if !p.workAtRisk() {
		next()
		return
	}
	problem := p.problem()
	p.e.dialog = &dialog{
		title: "Leave this project?", text: ui.Sentence(problem) + " The edits that you have not downloaded would be lost.",
		answers: p.withRemedies(problem, answer{"Leave", next}, answer{"Cancel", nil}),
	}
}

// choose asks the user for files, and later calls use with them.
func (p *page) choose(use func(fs.FS), several bool, extensions ...string) {
	p.chosen, p.onChosen = p.Browser.Choose(several, extensions...), use
}

// choosing reports whether the browser's file chooser may still be open. A browser does not say when
// that is canceled, so any press in the page counts as its end.
func (p *page) choosing() bool {
	if p == nil || p.chosen == nil {
		return false
	}
	in := p.e.u.Input()
	return len(in.Keys) == 0 && !in.Buttons[rawinput.MouseLeft].Pressed && !in.Buttons[rawinput.MouseRight].Pressed
}

func (p *page) askZip() {
	p.choose(func(files fs.FS) {
		if !p.openDropped(files) {
			p.e.u.Toast("Choose a file whose name ends in .zip.", theme.Warning)
		}
	}, false, ".zip")
}

// openDropped opens a zip file or a project's folder. It reports false for any other files.
func (p *page) openDropped(dropped fs.FS) bool {
	if p == nil {
		return false
	}
	entries, _ := fs.ReadDir(dropped, ".") // The importer reports a failure.
	if len(entries) != 1 {
		return false
	}
	var files map[string][]byte
	var err error
	switch name := entries[0].Name(); {
	case projectzip.Is(name) && !entries[0].IsDir():
		files, err = projectzip.Open(dropped, name)
	case projectzip.Root(dropped) == name:
		files, err = projectzip.Read(dropped)
	default:
		return false
	}
	if err != nil {
		p.e.dialog = &dialog{title: "Cannot open " + entries[0].Name(), text: ui.Sentence(err), answers: []answer{{"Close", nil}}}
		return true
	}
	p.add(files)
	return true
}

// files is the whole project, with its unsaved edits.
func (p *page) files() map[string][]byte {
	files := p.Project.Files()
	for _, f := range p.e.files.Unsaved() {
		if f.Bytes() == nil {
			delete(files, f.Path)
		} else {
			files[f.Path] = f.Bytes()
		}
	}
	return files
}

func (p *page) fileName(suffix string) string {
	return saves.Slug(p.e.session.Content().Settings.Title) + suffix
}

func (p *page) download() {
	if packed, err := projectzip.Pack(p.files()); p.e.succeeded(err) {
		name := p.fileName(".zip")
		p.Browser.Download(name, packed)
		p.e.u.Toast(fmt.Sprintf("Downloaded %s, with any unsaved edits. It opens here, and in Pinwheel on a desktop.", name), theme.Success)
	}
}

// export downloads the game as it runs now, without the editor. It calls zip on a goroutine.
func (p *page) export(zip func(context.Context, export.Request) ([]byte, error)) {
	e, name, files := p.e, p.fileName("-web.zip"), p.files()
	request := export.Request{Content: e.session.Content(), Target: export.Web}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		request.Files = append(request.Files, project.Change{Path: path, Data: files[path]})
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan func(), 1)
	p.exported = done
	e.dialog = &dialog{title: "Exporting for the web", text: "Fetching the player and packing the game. The page may stand still for some seconds.", answers: []answer{
		{"Cancel", func() { cancel(); p.exported = nil }},
	}}
	go func() {
		defer cancel()
		packed, err := zip(ctx, request)
		done <- func() { p.finishExport(name, packed, err) }
	}()
}

func (p *page) finishExport(name string, packed []byte, err error) {
	if err != nil {
		p.e.dialog = &dialog{title: "Export failed", text: ui.Sentence(err), answers: []answer{{"Close", nil}}}
		return
	}
	p.Browser.Download(name, packed)
	p.e.dialog = &dialog{title: "Exported " + name, text: "Upload it to itch.io as an HTML game, or unpack it on any static web server.", answers: []answer{{"Close", nil}}}
}
