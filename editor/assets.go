package editor

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/gameview"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/theme"
)

const behaviorsDir = project.AssetsDir + "/behaviors"

type assetTree struct {
	unfolded map[string]bool
	selected string // a file or a folder

	rows    []assetRow
	content *project.Content // that rows are of
}

type assetRow struct {
	path   string
	depth  int
	folder bool
}

func newAssetTree() assetTree { return assetTree{unfolded: map[string]bool{behaviorsDir: true}} }

// list is the rows that show. What is in assets/ stands at the top level, beside scenes/.
func (t *assetTree) list(content *project.Content) []assetRow {
	if t.content == content {
		return t.rows
	}
	children, folders := map[string][]string{}, map[string]bool{}
	for _, name := range content.Paths() {
		for {
			parent := path.Dir(name)
			if parent == project.AssetsDir {
				parent = "."
			}
			if children[parent] = append(children[parent], name); parent == "." || folders[parent] {
				break
			}
			name, folders[parent] = parent, true
		}
	}
	t.content, t.rows = content, nil
	var add func(dir string, depth int)
	add = func(dir string, depth int) {
		key := func(name string) string { return fmt.Sprint(!folders[name], strings.ToLower(path.Base(name))) }
		slices.SortFunc(children[dir], func(a, b string) int { return strings.Compare(key(a), key(b)) })
		for _, name := range children[dir] {
			if t.rows = append(t.rows, assetRow{name, depth, folders[name]}); t.unfolded[name] {
				add(name, depth+1)
			}
		}
	}
	add(".", 0)
	return t.rows
}

func (t *assetTree) fold(dir string, unfolded bool) { t.unfolded[dir], t.content = unfolded, nil }

func (t *assetTree) reveal(name string) {
	t.selected = name
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		t.fold(dir, true)
	}
}

func (e *Editor) drawAssets(r ui.Rect) {
	if r.Empty() {
		return
	}
	u, t := e.u, &e.assets
	beside, r := e.panel(r, "ASSETS")
	if plus := ui.CutRight(&beside, 24); u.IconButton("assets/new", plus, draw.IconPlus, "New file") {
		u.Open("assets/templates", ui.Vec2{X: plus.Min.X, Y: plus.Max.Y})
	}
	rows := t.list(e.session.Content())
	selected := slices.IndexFunc(rows, func(row assetRow) bool { return row.path == t.selected })
	clicked := false
	event := u.List("assets", r, ui.ListOptions{Count: len(rows), Selected: selected, RowHeight: 22}, func(row ui.Row) {
		clicked = clicked || row.Clicked
		e.drawAsset(row, rows[row.Index])
	})
	if event.Selected >= 0 {
		t.selected = rows[event.Selected].path
	}
	switch i := max(event.Selected, event.Activated); {
	case event.Context >= 0:
		u.Open("assets/menu", u.Mouse())
	case i < 0 || !clicked && event.Activated < 0:
	case rows[i].folder && (clicked != (event.Activated >= 0)):
		t.fold(rows[i].path, !t.unfolded[rows[i].path])
	case rows[i].folder:
	case event.Activated >= 0:
		if e.show(rows[i].path); project.KindOf(rows[i].path) == project.SceneKind && project.IDOf(rows[i].path) != e.session.World().SceneName() {
			e.goToScene(project.IDOf(rows[i].path))
		}
	default:
		e.peek(rows[i].path)
	}
	if u.IsOpen("assets/templates") {
		u.Menu("assets/templates", menuOf(e.newCommands()))
	}
	if u.IsOpen("assets/menu") {
		u.Menu("assets/menu", slices.Concat(menuOf(e.assetCommands(t.selected)), []ui.MenuItem{{}}, menuOf(e.newCommands())))
	}
	if e.focus == onAssets && u.PendingKeys() {
		e.takeShortcuts(e.assetCommands(t.selected))
	}
}

func (e *Editor) drawAsset(row ui.Row, asset assetRow) {
	u, r, name := e.u, row.Rect, path.Base(asset.path)
	ui.CutLeft(&r, 4+10*float64(asset.depth))
	style, icon := theme.Body(), ui.Centered(ui.CutLeft(&r, 14), 12, 12)
	switch kind := project.KindOf(asset.path); {
	case asset.folder && e.assets.unfolded[asset.path]:
		u.Icon(icon, draw.IconChevronDown, theme.TextDim)
		style = theme.Dim()
	case asset.folder:
		u.Icon(icon, draw.IconChevronRight, theme.TextDim)
		style = theme.Dim()
	case kind == project.Behavior:
		u.DragSource(row.Response, ui.Payload{Kind: behaviorPayload, Value: asset.path, Label: name})
	case kind == project.PrefabKind:
		u.DragSource(row.Response, ui.Payload{Kind: gameview.PrefabPayload, Value: project.IDOf(asset.path), Label: name})
	}
	for _, p := range e.session.Content().Problems {
		if p.File == asset.path {
			_, color := severityLook(p.Severity)
			u.Circle(icon.Center(), 3, color)
		}
	}
	ui.CutLeft(&r, 2)
	if u.Label(r, name, style); u.Width(name, style) > r.W() {
		u.Tooltip(row.ID, name)
	}
}

// assetCommands is what can be done to a file.
func (e *Editor) assetCommands(name string) command.List {
	exists, dir, ext := e.session.Content().File(name) != nil, path.Dir(name), path.Ext(name)
	stem := strings.TrimSuffix(path.Base(name), ext)
	return command.List{
		{Group: "File", Title: "Rename file…", Chord: "F2", Enabled: exists && name != project.SettingsFile, Run: func() {
			e.askName("Rename "+path.Base(name), "Rename", dir, stem, ext, func(to string) error { return e.renameFile(name, to) })
		}},
		{Group: "File", Title: "Duplicate file…", Chord: "Ctrl+D", Enabled: exists && name != project.SettingsFile, Run: func() {
			e.askName("Duplicate "+path.Base(name), "Duplicate", dir, stem+"_copy", ext, func(to string) error { return e.files.Duplicate(name, to) })
		}},
		{Group: "File", Title: "Delete file…", Chord: "Delete", Enabled: exists, Run: func() { e.askDelete(name) }},
	}
}

func (e *Editor) renameFile(name, to string) error {
	running := name == project.ScenePath(e.session.World().SceneName())
	if err := e.files.RenameFile(name, to); err != nil {
		return err
	}
	if e.moveBreakpoints(name, to, nil); running {
		e.goToScene(project.IDOf(to))
	}
	if name == project.ScenePath("main") {
		e.u.Toast(`A game starts in the scene "main", and this project now has none.`, theme.Warning)
	}
	return nil
}

// A template is a kind of new file.
type template struct {
	name, dir, ext string
	start          func(d *doc.Doc) // for a behavior
	text           []byte           // for any other
}

func templates() []template {
	root := func(d *doc.Doc, op string) string {
		key := d.Add(op)
		_ = d.SetRoot(key) // any task can be the root of an empty file
		return key
	}
	return []template{
		{name: "flow", dir: behaviorsDir, ext: ".behavior", start: func(*doc.Doc) {}},
		{name: "tree", dir: behaviorsDir, ext: ".behavior", start: func(d *doc.Doc) {
			// It goes round, so whatever is added to it soon runs.
			_, _ = d.AddAt("Wait", doc.Last(root(d, "Sequence"), graph.Children))
		}},
		{name: "machine", dir: behaviorsDir, ext: ".behavior", start: func(d *doc.Doc) { _, _ = d.AddAt("State", doc.Last(root(d, "StateMachine"), graph.States)) }},
		{name: "prefab", dir: project.PrefabsDir, ext: ".prefab", text: scenefile.NewPrefab()},
		{name: "scene", dir: project.ScenesDir, ext: ".scene", text: scenefile.NewScene()},
	}
}

func (e *Editor) newCommands() (all command.List) {
	for i, t := range templates() {
		all = append(all, command.Command{Group: "File", Title: "New " + t.name + "…", Enabled: true, Run: func() { e.askNew(t) }})
		if i == 0 {
			all[i].Chord = "Ctrl+N"
		}
	}
	return all
}

func (e *Editor) askNew(t template) {
	e.askName("New "+t.name, "Create", t.dir, "", t.ext, func(name string) error {
		text := t.text
		if t.start != nil {
			d := doc.Open(name, doc.Blank(strings.TrimSuffix(path.Base(name), t.ext)), e.session.Content().Catalog)
			t.start(d)
			text = d.Bytes()
		}
		err := e.files.Create(name, text)
		if err == nil {
			e.show(name)
		}
		return err
	})
}
