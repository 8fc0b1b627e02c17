package editor

import (
	"io/fs"
	"path/filepath"
	"runtime"
	"strings"

	"pinwheel/editor/internal/chooser"
	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/game/project"
	"pinwheel/internal/importer"
	"pinwheel/internal/plural"
	"pinwheel/internal/theme"
)

// acceptDrop imports the files that have been dropped on the window in this tick.
func (e *editor) acceptDrop() {
	switch dropped := e.u.Input().Dropped; {
	case dropped == nil:
	case e.readOnly():
		e.u.Toast("Nothing was imported: "+e.files.Locked().Error()+".", theme.Warning)
	case e.dialog != nil:
		e.u.Toast("Answer the question first, and then drop the files again.", theme.Warning)
	default:
		e.open, e.assets.chooser = true, nil
		if !e.page.openDropped(dropped) {
			e.importDropped(dropped)
		}
	}
}

func (p *assetsPanel) importCommand() command.Command {
	return command.Command{ID: "file.import", Group: command.File, Title: "Import a file…", Enabled: true, Run: p.askImport}
}

func (p *assetsPanel) askImport() {
	const kinds = "images, sounds, fonts or Tiled maps"
	if page := p.e.page; page != nil {
		page.choose(p.e.importDropped, true)
		return
	}
	if runtime.GOOS == "js" { // A page cannot list the disk.
		p.e.u.Toast("To import "+kinds+", drop them on the window.", theme.Accent)
		return
	}
	p.chooser = &chooser.Chooser{
		Title: "Import a file", Text: "Choose one, or a folder of " + kinds + ". You can also drop them on the window.",
		Button: "Import", Accepts: importer.Accepts, Typed: p.lastFolder,
	}
}

// drawChooser draws the dialog of askImport, if it is open.
func (p *assetsPanel) drawChooser() {
	if p.chooser == nil {
		return
	}
	name, done := p.chooser.Draw(p.e.u)
	if done {
		p.chooser = nil
	}
	if done && name != "" {
		p.lastFolder, _ = filepath.Split(name)
		p.e.importFromDisk(name)
	}
}

func (e *editor) importDropped(dropped fs.FS) {
	if sources, err := importer.Dropped(dropped); e.succeeded(err) {
		e.confirmImport(sources)
	}
}

func (e *editor) importFromDisk(name string) {
	if sources, err := importer.OnDisk(name); e.succeeded(err) {
		e.confirmImport(sources)
	}
}

// confirmImport asks first if there are so many files that the user may have chosen the wrong folder.
func (e *editor) confirmImport(sources []importer.Source) {
	const many = 20
	if len(sources) <= many {
		e.importFiles(sources)
		return
	}
	var names []string
	for _, s := range sources {
		names = append(names, s.Path)
	}
	e.dialog = &dialog{
		title: "Import " + plural.Count(len(sources), "file") + "?", text: fileNames(names) + ".",
		answers: []answer{{"Import", func() { e.importFiles(sources) }}, {"Cancel", nil}},
	}
}

// importFiles copies files into the project. It asks before it replaces any.
func (e *editor) importFiles(sources []importer.Source) {
	plan := importer.Make(e.session.Content(), sources, importer.Replace)
	if len(plan.Clashes) == 0 {
		e.applyImport(plan)
		return
	}
	e.dialog = &dialog{
		title: "The project already has " + fileNames(plan.Clashes), text: "If you replace a file, Undo brings the old one back.",
		answers: []answer{
			{"Replace", func() { e.applyImport(plan) }},
			{"Keep both", func() { e.applyImport(importer.Make(e.session.Content(), sources, importer.KeepBoth)) }},
			{"Cancel", nil},
		},
	}
}

// applyImport writes the files, and shows the first or gives it to the picker that asked for one.
func (e *editor) applyImport(plan importer.Plan) {
	const maxShown = 3
	for _, failure := range plan.Failures[:min(len(plan.Failures), maxShown)] {
		e.u.Toast(ui.Sentence(failure), theme.Warning)
	}
	if more := len(plan.Failures) - maxShown; more > 0 {
		e.u.Toast(plural.Count(more, "other file")+" could not be imported either.", theme.Warning)
	}
	if len(plan.Imported) == 0 {
		return
	}
	first := plan.Imported[0]
	show := func() {
		e.assets.reveal(first)
		picked := e.offerToPicker(plan.Imported...)
		if project.KindOf(first) == project.Image && !picked {
			e.show(first)
			e.tab(e.files.Current()).justImported = true
		}
	}
	if len(plan.Changes) == 0 {
		e.u.Toast("The project already has "+fileNames(plan.Imported)+".", theme.Accent)
		show()
		return
	}
	e.tryWriting("Import", func() error { return e.files.Import(plan.Changes...) }, func() {
		e.u.Toast(strings.TrimSpace("Imported "+fileNames(plan.Imported)+". "+nextStep(project.KindOf(first))), theme.Success)
		show()
	})
}

// nextStep says how to use a file of some kind.
func nextStep(kind project.Kind) string {
	switch kind {
	case project.Map:
		return "Drag it from Assets into the game."
	case project.Sound:
		return "Pick it in a PlaySound or a PlayMusic."
	case project.Font:
		return "Pick it as the font of a text."
	}
	return ""
}
