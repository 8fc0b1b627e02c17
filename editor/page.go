package editor

import (
	"cmp"
	"errors"
	"io/fs"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/browser"
	"pinwheel/internal/draw"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

// A Page is what an editor needs when its project is kept in a browser.
type Page struct {
	Browser browser.Browser
	Library *browser.Library
	Project *browser.Project

	// Templates makes the projects that a new one can be, each with an id of its own.
	Templates func() []Template
	// Switch ends this editor and its game, and starts others on a project. It is called as a tick ends.
	Switch func(*browser.Project)
}

// A Template is a new project.
type Template struct {
	Name, Summary string
	Files         map[string][]byte
}

// A page is the part of an editor that keeps the work safe where there is no disk.
// It is nil on the desktop, which the methods that the rest of the editor calls allow for.
type page struct {
	Page
	e *editor

	warned   bool         // whether the user has been told of the present problem
	menu     *pageMenu    // the list that is open, if any
	chosen   <-chan fs.FS // the browser's answer to the latest request for files; nil once it has come
	onChosen func(fs.FS)
	exported <-chan func()    // what to do when the export has ended
	next     *browser.Project // to switch to
}

func (o Options) cache() workspace.Cache {
	if o.Page == nil {
		return workspace.FolderCache(o.CacheDir)
	}
	if cache := o.Page.Project.Cache(); cache != nil {
		return cache
	}
	return nil
}

// startPage restores unsaved work without asking, since a reload is no accident to recover from.
func (e *editor) startPage(p Page) {
	e.page = &page{Page: p, e: e}
	if restored := e.files.Recoverable(); len(restored) > 0 {
		e.files.Recover(true)
		e.u.Toast("Restored your unsaved edits to "+fileNames(restored)+".", theme.Accent)
	} else if p.Project.Stored() {
		e.u.Toast(e.session.Content().Settings.Title+" is kept in this browser. The Project menu downloads it.", theme.Accent)
	}
}

// endTick finishes what the browser was asked for, and stores the work of this tick.
func (p *page) endTick() {
	if p == nil {
		return
	}
	e := p.e
	select {
	case files := <-p.chosen:
		p.chosen = nil
		p.onChosen(files)
	case finish := <-p.exported:
		finish()
	default:
	}
	p.drawMenu()

	// A page can be closed between any two ticks, with no time to store anything.
	unsaved := len(e.files.Unsaved()) > 0
	if !e.u.Input().Buttons[rawinput.MouseLeft].Down && p.problem() == nil {
		if unsaved {
			p.Project.Keep()
		}
		e.files.WriteJournal()
	}
	p.Browser.SetTitle(e.player.Title())
	p.Browser.AskBeforeLeaving(unsaved || p.workAtRisk())

	if p.problem() == nil {
		p.warned = false
	} else if !p.warned && e.open && e.dialog == nil && !e.u.KeyboardBusy() {
		p.explainProblem()
	}
	if p.next != nil {
		p.Switch(p.next)
	}
}

// problem is why some work would not outlast the page, or nil.
func (p *page) problem() error { return cmp.Or(p.Project.Problem(), p.e.files.JournalFailure()) }

// workAtRisk reports whether the storage lacks some of the user's work.
func (p *page) workAtRisk() bool {
	return p.problem() != nil && (len(p.e.files.Unsaved()) > 0 || p.Project.Changed() && !p.Project.Stored())
}

func (p *page) explainProblem() {
	problem := p.problem()
	p.e.dialog = &dialog{
		title:   "Your work is not being kept",
		text:    ui.Sentence(problem) + " You can go on, but your edits last only until this page closes. Download the project to keep them.",
		answers: p.withRemedies(problem, answer{"Go on", nil}),
	}
}

// withRemedies puts before some answers those that rescue the work after a write has failed.
func (p *page) withRemedies(failure error, answers ...answer) []answer {
	if p == nil {
		return answers
	}
	p.warned = true
	remedies := []answer{{"Download", p.download}}
	if errors.Is(failure, browser.ErrFull) && len(p.otherProjects()) > 0 {
		remedies = append(remedies, answer{"Delete a project…", p.askDelete})
	}
	return append(remedies, answers...)
}

// savesInMemory reports whether what is saved ends with the page.
func (p *page) savesInMemory() bool { return p != nil && !p.Project.Stored() }

// drawWarning cuts a button from the right of the top bar, for as long as work is not being kept.
func (p *page) drawWarning(bar *ui.Rect) {
	if p == nil || p.problem() == nil {
		return
	}
	const label = "Not kept"
	u := p.e.u
	r := ui.Inset(ui.CutRight(bar, u.ButtonWidth(label)+20+theme.Gap), theme.Gap/2, 5)
	if u.ButtonWith("bar/storage", r, ui.ButtonOptions{Label: label, Icon: draw.IconWarning, Color: theme.Warning, Tip: ui.Sentence(p.problem())}) {
		p.explainProblem()
	}
}
