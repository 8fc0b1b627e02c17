package editor

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
	"pinwheel/internal/theme"
)

// fileCommands is what can be done to a file.
func (e *editor) fileCommands(name string) command.List {
	exists := e.session.Content().File(name) != nil || project.IsPlay(name) && e.files.Bytes(name) != nil
	ordinary := exists && name != project.SettingsFile
	return command.List{
		{ID: "file.rename", Group: command.File, Title: "Rename file…", Chord: "F2", Separator: true, Enabled: ordinary, Run: func() { e.askRename(name) }},
		{ID: "file.duplicate", Group: command.File, Title: "Duplicate file…", Chord: "Ctrl+D", Enabled: ordinary, Run: func() { e.askDuplicate(name) }},
		{ID: "file.delete", Group: command.File, Title: "Delete file…", Chord: "Delete", Enabled: exists, Run: func() { e.askDelete(name) }},
		e.restoreCommand(),
	}
}

// promptLike suggests an existing file's name, in its folder.
func promptLike(name, verb string) namePrompt {
	base, ext := path.Base(name), path.Ext(name)
	return namePrompt{title: verb + " " + base, button: verb, dir: path.Dir(name), stem: strings.TrimSuffix(base, ext), ext: ext}
}

func (e *editor) askRename(name string) {
	prompt := promptLike(name, "Rename")
	prompt.renamed = name
	e.askName(prompt, func(to string) error { return e.files.RenameFile(name, to) })
}

func (e *editor) askDuplicate(name string) {
	prompt := promptLike(name, "Duplicate")
	prompt.stem += "_copy"
	e.askName(prompt, func(to string) error { return e.files.Duplicate(name, to) })
}

// followRename keeps breakpoints and the running scene with a file that has been renamed.
func (e *editor) followRename(name, to string) {
	e.moveBreakpoints(name, to, nil)
	if name == project.ScenePath(e.session.World().SceneName()) {
		e.goToScene(project.IDOf(to))
	}
	if start := e.session.Content().Settings.StartScene; name == project.ScenePath(start) {
		e.u.Toast(fmt.Sprintf("The game starts in the scene %q, and there now is none. Choose another in the project's settings.", start), theme.Warning)
	}
}

// restoreCommand brings back the file that was last deleted.
func (e *editor) restoreCommand() command.Command {
	c := command.Command{ID: "file.restore", Group: command.File, Title: "Restore a deleted file", Run: e.files.Restore}
	if f := e.files.LastDeleted(); f != nil {
		c.Title, c.Enabled = "Restore "+path.Base(f.Path), true
	}
	return c
}

// A template is a kind of new file.
type template struct {
	name, dir, ext string
	chord          string
	names          ops.Names        // what a picker calls such a file
	start          func(d *doc.Doc) // for a behavior
	text           []byte           // for any other file
}

func templates() []template {
	root := func(d *doc.Doc, op string) string {
		key := d.Add(op)
		_ = d.SetRoot(key) // Any task can be the root of an empty file.
		return key
	}
	return []template{
		{name: "flow", names: ops.NamesBehavior, chord: "Ctrl+N", dir: behaviorsDir, ext: ".behavior", start: func(*doc.Doc) {}},
		{name: "tree", dir: behaviorsDir, ext: ".behavior", start: func(d *doc.Doc) {
			// A Wait ends, so the tree restarts, and a child that is added later soon runs.
			_, _ = d.AddAt("Wait", doc.LastSlot(root(d, "Sequence"), graph.Children))
		}},
		{name: "machine", dir: behaviorsDir, ext: ".behavior", start: func(d *doc.Doc) { _, _ = d.AddAt("State", doc.LastSlot(root(d, "StateMachine"), graph.States)) }},
		{name: "prefab", names: ops.NamesPrefab, dir: project.PrefabsDir, ext: ".prefab", text: scenefile.NewPrefab()},
		{name: "scene", names: ops.NamesScene, dir: project.ScenesDir, ext: ".scene", text: scenefile.NewScene()},
		{name: "script", names: project.NamesScript, dir: project.AssetsDir + "/scripts", ext: ".lua", text: []byte(newScript)},
	}
}

// templateFor returns the template of a kind of name for which a picker offers a new file.
func templateFor(kind ops.Names) template {
	all := templates()
	return all[slices.IndexFunc(all, func(t template) bool { return t.names == kind })]
}

func (e *editor) newFileCommands() (all command.List) {
	for _, t := range templates() {
		all = append(all, command.Command{
			ID: command.ID("file.new." + t.name), Group: command.File, Title: "New " + t.name + "…", Chord: t.chord,
			Enabled: true, Run: func() { e.askNew(t) },
		})
	}
	return all
}

// prompt asks for the name of a new file of this kind.
func (t template) prompt() namePrompt {
	return namePrompt{title: "New " + t.name, button: "Create", dir: t.dir, ext: t.ext}
}

// textFor is the text of a new file at a path.
func (t template) textFor(name string, catalog *ops.Catalog) []byte {
	if t.start == nil {
		return t.text
	}
	d := doc.Open(name, doc.Blank(strings.TrimSuffix(path.Base(name), t.ext)), catalog)
	t.start(d)
	return d.Bytes()
}

func (e *editor) askNew(t template) {
	e.askName(t.prompt(), func(name string) error {
		if err := e.files.Create(name, t.textFor(name, e.session.Content().Catalog)); err != nil {
			return err
		}
		e.show(name)
		if project.KindOf(name) == project.SceneKind {
			e.goToScene(project.IDOf(name))
			e.game.tools.Arrange()
			e.focus, e.layout.enlarged = e.game, enlargedGame
		}
		return nil
	})
}
