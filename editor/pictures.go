package editor

import (
	"slices"

	"pinwheel/editor/internal/gameview"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/sheet"
	"pinwheel/editor/internal/sheetview"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/theme"
)

// prefabView returns a tab's view, which it makes on first use and again after a rename.
func (e *editor) prefabView(f *workspace.File) *gameview.Prefab {
	t := e.tab(f)
	if t.prefab == nil || t.prefab.Path() != f.Path {
		t.prefab = gameview.NewPrefab(e.session, f.Path)
	}
	return t.prefab
}

// sheetView is prefabView for an image. A new view edits the selected entity's sheet, if that is of this image.
func (e *editor) sheetView(f *workspace.File) *sheetview.View {
	t := e.tab(f)
	if t.sheet == nil || t.sheet.Path() != f.Path {
		t.sheet = sheetview.New(f.Path)
		if selected := e.session.Selected(); selected != 0 {
			t.sheet.SetOwner(sheet.OwnerFor(e.session.Content(), scenefile.LatestSpec(e.session, selected)))
		}
	}
	return t.sheet
}

// openSheet shows the image of a spec's sprite, to edit the sheet that the spec has or inherits.
func (e *editor) openSheet(spec *project.Spec) {
	content := e.session.Content()
	image := content.Asset(component.Get[world.Sprite](spec.Components).Image)
	e.show(image.Path)
	if f := e.files.Current(); f != nil && f.Path == image.Path {
		e.sheetView(f).SetOwner(sheet.OwnerFor(content, spec))
	}
}

// addToScene places an entity in the running scene. A prefab that has never been saved is then saved with the scene, which needs it.
func (e *editor) addToScene(from scenefile.Starter) {
	e.game.tools.Place(from)
	if prefab := project.PrefabPath(from.Prefab); from.Prefab != "" && !e.existsOnDisk(prefab) {
		e.files.SaveTogether(project.ScenePath(e.session.World().SceneName()), prefab)
	}
}

// drawPicture draws a prefab or an image. It reports false for any other file, and for one that cannot be shown so.
func (e *editor) drawPicture(r ui.Rect, f *workspace.File) bool {
	switch file := e.session.Content().File(f.Path); {
	case file == nil:
		return false
	case file.Image != nil:
		e.drawSheet(r, f)
	case project.KindOf(f.Path) == project.PrefabKind:
		e.drawPrefab(r, f)
	default:
		return false
	}
	return true
}

func (e *editor) drawSheet(r ui.Rect, f *workspace.File) {
	view, t := e.sheetView(f), e.tab(f)
	t.justImported = t.justImported && !e.u.PressedIn(r)
	view.Draw(e.u, r, sheetview.Env{Session: e.session, Files: e.files, Place: e.addToScene, OnDisk: e.existsOnDisk})
	// The image itself is never edited, so Undo and Save act on the file that keeps its sheet.
	if e.files.Active() == f && !t.justImported {
		if i := slices.IndexFunc(e.files.Tabs(), func(tab *workspace.File) bool { return tab.Path == view.OwnerFile() }); i >= 0 {
			e.files.SetActive(e.files.Tabs()[i])
		}
	}
}

// drawPrefab turns to the text of a broken prefab, since its picture would be that of an older version.
func (e *editor) drawPrefab(r ui.Rect, f *workspace.File) {
	u, t, view := e.u, e.tab(f), e.prefabView(f)
	broken := !view.Loads() || e.session.Content().File(f.Path).Problems.HasErrors()
	t.asText = t.asText || broken
	u.Fill(r, 0, theme.Panel)
	bar := ui.Inset(ui.CutTop(&r, 34), theme.Pad, 5)
	if t.asText {
		u.Fill(r, 0, theme.Canvas)
		e.drawText(r, f)
	} else {
		preview, picked := view.Draw(u, r, showingFiles{e.files, e}, e.focus == e.document)
		e.player.SetPreview(preview)
		if picked { // Dragging a file in leaves the focus in Assets, where Delete would act on that file.
			e.focus = e.document
		}
	}
	if broken {
		u.Label(bar, "It has errors. Mend them to see its picture.", theme.Dim())
		return
	}
	if u.Button("prefab/place", ui.CutRight(&bar, 122), "Add to the scene") {
		e.addToScene(scenefile.FromPrefab(project.IDOf(f.Path)))
	}
	shown := 0
	if t.asText {
		shown = 1
	}
	u.ReadOnly(false, func() { // The choice edits nothing.
		shown, _ = u.Segmented("prefab/shown", ui.CutLeft(&bar, 120), []string{"Picture", "Text"}, shown)
	})
	t.asText = shown == 1
	if hint := "Drag in an image or a prefab to add a child."; !t.asText && u.Width(hint, theme.Small()) < bar.W()-2*theme.Pad {
		u.Label(ui.Inset(bar, theme.Pad, 0), hint, theme.Small())
	}
}
