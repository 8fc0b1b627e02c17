package editor

import (
	"path"
	"slices"
	"strings"

	"pinwheel/editor/internal/chooser"
	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/gameview"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/theme"
)

const behaviorsDir = project.AssetsDir + "/behaviors"

// assetsPanel is the tree of the project's files.
type assetsPanel struct {
	e          *editor
	expanded   map[string]bool
	selected   string           // a file or a folder
	chooser    *chooser.Chooser // of a file to import, while that is asked
	lastFolder string           // from which a file was imported

	rows    []assetRow
	content *project.Content // the version that rows were built from; nil if they are stale
}

type assetRow struct {
	path   string
	depth  int
	folder bool
}

func newAssetsPanel(e *editor) *assetsPanel {
	return &assetsPanel{e: e, lastFolder: chooser.Home(), expanded: map[string]bool{behaviorsDir: true}}
}

func (p *assetsPanel) title() string { return "Assets" }

func (p *assetsPanel) info() panelInfo {
	return panelInfo{dock: dockAssets, focusable: true, shortcuts: whenFocused}
}

// commands act on the selected file while the panel has the focus, and otherwise on the current tab.
func (p *assetsPanel) commands() command.List {
	subject := p.selected
	if current := p.e.files.Current(); current != nil && p.e.focus != p {
		subject = current.Path
	}
	all := p.e.fileCommands(subject)
	// The File menu does not show the chords, since they mean something else outside this panel.
	for i, c := range all {
		all[i].Chord, all[i].AltChord = "", c.Chord
	}
	return append(all, p.importCommand())
}

// visibleRows lists the files outside collapsed folders. The content of assets/ is at the top level, beside scenes/.
func (p *assetsPanel) visibleRows(content *project.Content) []assetRow {
	if p.content == content {
		return p.rows
	}
	children, folders := map[string][]string{}, map[string]bool{}
	for _, name := range content.Paths() {
		for {
			parent := path.Dir(name)
			if parent == project.AssetsDir {
				parent = "."
			}
			children[parent] = append(children[parent], name)
			if parent == "." || folders[parent] {
				break
			}
			name, folders[parent] = parent, true
		}
	}
	p.content, p.rows = content, nil
	foldersFirst := func(a, b string) int {
		switch {
		case folders[a] == folders[b]:
			return strings.Compare(strings.ToLower(path.Base(a)), strings.ToLower(path.Base(b)))
		case folders[a]:
			return -1
		}
		return 1
	}
	var add func(dir string, depth int)
	add = func(dir string, depth int) {
		slices.SortFunc(children[dir], foldersFirst)
		for _, name := range children[dir] {
			p.rows = append(p.rows, assetRow{name, depth, folders[name]})
			if p.expanded[name] {
				add(name, depth+1)
			}
		}
	}
	add(".", 0)
	return p.rows
}

func (p *assetsPanel) setExpanded(dir string, expanded bool) {
	p.expanded[dir], p.content = expanded, nil
}

// reveal selects a file and expands the folders around it.
func (p *assetsPanel) reveal(name string) {
	p.selected = name
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		p.setExpanded(dir, true)
	}
}

func (p *assetsPanel) draw(r ui.Rect) {
	if r.Empty() {
		return
	}
	e, u := p.e, p.e.u
	beside, r := drawPanelFrame(u, r, "ASSETS")
	if plus := ui.CutRight(&beside, 24); u.IconButton("assets/new", plus, draw.IconPlus, "New or imported file") {
		u.Open("assets/templates", ui.Vec2{X: plus.Min.X, Y: plus.Max.Y})
	}
	rows := p.visibleRows(e.session.Content())
	selected := slices.IndexFunc(rows, func(row assetRow) bool { return row.path == p.selected })
	clicked := false
	event := u.List("assets", r, ui.ListOptions{Count: len(rows), Selected: selected, RowHeight: 22}, func(row ui.Row) {
		clicked = clicked || row.Clicked
		p.drawRow(row, rows[row.Index])
	})
	if event.Selected >= 0 {
		p.selected = rows[event.Selected].path
	}
	switch i := max(event.Selected, event.Activated); {
	case event.Context >= 0:
		u.Open("assets/menu", u.Mouse())
	case i < 0 || !clicked && event.Activated < 0:
	case rows[i].folder && (clicked != (event.Activated >= 0)):
		// One click or Enter toggles a folder. The second click of a double click does not.
		p.setExpanded(rows[i].path, !p.expanded[rows[i].path])
	case rows[i].folder:
	case event.Activated >= 0:
		e.show(rows[i].path)
		if project.KindOf(rows[i].path) == project.SceneKind && project.IDOf(rows[i].path) != e.session.World().SceneName() {
			e.goToScene(project.IDOf(rows[i].path))
		}
	default:
		e.openPreview(rows[i].path)
	}
	newItems := func() []ui.MenuItem { return append(e.newFileCommands(), p.importCommand()).MenuItems() }
	if u.IsOpen("assets/templates") {
		u.Menu("assets/templates", newItems())
	}
	if u.IsOpen("assets/menu") {
		u.Menu("assets/menu", slices.Concat(e.fileCommands(p.selected).MenuItems(), e.find.fileItems(p.selected), []ui.MenuItem{{}}, newItems()))
	}
}

func (p *assetsPanel) drawRow(row ui.Row, asset assetRow) {
	u, r, name := p.e.u, row.Rect, path.Base(asset.path)
	ui.CutLeft(&r, 4+10*float64(asset.depth))
	style, icon := theme.Body(), ui.Centered(ui.CutLeft(&r, 14), 12, 12)
	switch kind := project.KindOf(asset.path); {
	case asset.folder && p.expanded[asset.path]:
		u.Icon(icon, draw.IconChevronDown, theme.TextDim)
		style = theme.Dim()
	case asset.folder:
		u.Icon(icon, draw.IconChevronRight, theme.TextDim)
		style = theme.Dim()
	case kind == project.Behavior:
		u.DragSource(row.Response, ui.Payload{Kind: behaviorPayload, Value: asset.path, Label: name})
	case kind == project.PrefabKind:
		u.DragSource(row.Response, ui.Payload{Kind: gameview.PrefabPayload, Value: project.IDOf(asset.path), Label: name})
	case kind == project.Image || kind == project.Map:
		u.DragSource(row.Response, ui.Payload{Kind: gameview.FilePayload, Value: asset.path, Label: name})
	}
	for _, problem := range p.e.session.Content().Problems {
		if problem.File == asset.path {
			_, color := severityStyle(problem.Severity)
			u.Circle(icon.Center(), 3, color)
		}
	}
	ui.CutLeft(&r, 2)
	u.Label(r, name, style)
	if u.Width(name, style) > r.W() {
		u.Tooltip(row.ID, name)
	}
}
