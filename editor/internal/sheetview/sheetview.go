// Package sheetview shows an image as a sprite sheet: its grid of frames, and the animations that the user clicks them into.
//
//	view := sheetview.New("assets/sprites/hero.png")
//	view.Draw(u, rect, sheetview.Env{Session: game, Files: workspace})
//
// It edits the sprite of one owner, which is a prefab or an entity that uses the image. If there is none,
// the first edit makes a prefab. So every edit is an undo step in a file, and shows in the running game.
// Its widgets have ids under "sheet/".
package sheetview

import (
	"bytes"
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/sheet"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// Env is all that a frame needs from outside.
type Env struct {
	Session *session.Session
	Files   scenefile.Files
	// Place adds an entity to the running scene.
	Place func(scenefile.Starter)
	// OnDisk reports whether a file has ever been saved.
	OnDisk func(path string) bool
}

// A View is the sheet of one image.
type View struct {
	path      string
	ownerFile string      // of the owner that the user has chosen
	ownerName heap.Handle // within that file
	draft     string      // the path of the prefab that the first edit made, or ""
	current   string      // the animation that is being edited. It may have no frames yet
	cleared   bool        // it shows as empty, and the next frames replace those that it has
	playStart int         // the tick in which its preview began
	camera    camera

	content *project.Content // the version from which the next three were found
	file    *project.File
	owners  []*project.Spec
	guess   sheet.Sheet

	// For the frame being drawn.
	Env
	u     *ui.UI
	sheet sheet.Sheet
	grid  sheet.Grid
}

// New makes a view of the image at a project path.
func New(path string) *View { return &View{path: path} }

// Path is that of the image.
func (v *View) Path() string { return v.path }

// SetOwner chooses whose sprite is edited. It has no effect unless that uses the image.
func (v *View) SetOwner(spec *project.Spec) { v.ownerFile, v.ownerName = spec.File, spec.Name }

// OwnerFile is the path of the file that edits go to, or "".
func (v *View) OwnerFile() string {
	if owner := v.owner(); owner != nil {
		return owner.File
	}
	return ""
}

func (v *View) owner() *project.Spec {
	if len(v.owners) == 0 {
		return nil
	}
	return v.owners[max(0, slices.IndexFunc(v.owners, func(s *project.Spec) bool { return s.File == v.ownerFile && s.Name == v.ownerName }))]
}

// update reads the sheet from the newest files.
func (v *View) update() {
	if content := v.Session.Content(); content != v.content {
		file := content.File(v.path)
		if file != v.file {
			v.guess = sheet.Guess(file)
		}
		v.content, v.file, v.owners = content, file, sheet.Owners(content, file)
	}
	before := v.sheet
	v.sheet = v.guess
	if owner := v.owner(); owner != nil {
		v.sheet = sheet.Of(v.content, owner.Components)
	}
	v.grid = sheet.GridOf(v.file.Image.Size, v.sheet.FrameSize)
	_, had := before.Animations[v.current]
	if _, has := v.sheet.Animations[v.current]; v.current == "" || had && !has {
		v.choose(cmp.Or(v.sheet.Start, append(v.sheet.Names(), "idle")[0]))
	}
}

func (v *View) choose(animation string) {
	v.current, v.cleared, v.playStart = animation, false, v.u.Input().Tick
}

// Draw handles one tick of input and draws the view. The project must have the image, and be able to read it.
func (v *View) Draw(u *ui.UI, r ui.Rect, env Env) {
	const barHeight, animationsHeight = 34, 150
	v.u, v.Env = u, env
	v.update()
	u.PushClip(r)
	defer u.Pop()
	u.Fill(r, 0, theme.Panel)
	v.drawOwnerBar(ui.Inset(ui.CutBottom(&r, barHeight), theme.Pad, 5))
	v.drawGridBar(ui.Inset(ui.CutTop(&r, barHeight), theme.Pad, 6))
	animations := ui.CutBottom(&r, max(animationsHeight, math.Floor(r.H()/4)))
	u.Fill(ui.CutBottom(&animations, 1), 0, theme.Border)
	v.drawFrames(r)
	v.drawAnimations(animations.Grow(-theme.Pad))
}

// write gives the owner a sheet, as one undo step or as part of an ongoing one.
func (v *View) write(label string, ongoing bool, s sheet.Sheet) bool {
	if owner := v.owner(); owner != nil {
		return v.writeTo(owner, label, ongoing, s)
	}
	v.draft = v.unusedPrefab()
	v.Files.Edit(label, ongoing, project.Change{Path: v.draft, Data: scenefile.NewPrefabWith(s.JSON())})
	v.update()
	return true
}

// writeTo makes a spec the owner of a sheet. Any other changes are part of the same step.
func (v *View) writeTo(spec *project.Spec, label string, ongoing bool, s sheet.Sheet, others ...project.Change) bool {
	f, err := scenefile.Load(v.Files, spec.File)
	if err == nil {
		err = s.Write(f, v.content, spec)
	}
	if err != nil {
		v.u.Toast(ui.Sentence(err), theme.Warning)
		return false
	}
	v.Files.Edit(label, ongoing, append([]project.Change{f.Change()}, others...)...)
	v.SetOwner(spec)
	v.update()
	return true
}

// unusedPrefab returns the path for a new prefab that is named after the image.
func (v *View) unusedPrefab() string {
	stem := strings.TrimSuffix(path.Base(v.path), path.Ext(v.path))
	return project.PrefabPath(scenefile.UnusedName(v.content, stem, project.PrefabPath))
}

// describe names a prefab by its file, and anything else with its file.
func (v *View) describe(spec *project.Spec) string {
	file := project.IDOf(spec.File) + path.Ext(spec.File)
	if spec.Parent == nil && project.KindOf(spec.File) == project.PrefabKind {
		return file
	}
	return v.content.Names.Text(spec.Name) + " in " + file
}

func (v *View) drawOwnerBar(r ui.Rect) {
	const palette ui.ID = "sheet/put/palette"
	u := v.u
	if u.ButtonWith("sheet/place", ui.CutRight(&r, 122), ui.ButtonOptions{Label: "Add to the scene", Tip: "Or drag the image from Assets into the game"}) {
		v.place()
	}
	ui.CutRight(&r, 4)
	if put := ui.CutRight(&r, 88); u.ButtonWith("sheet/put", put, ui.ButtonOptions{Label: "Put it on…", Tip: "Give the image, its grid and its animations to an entity or a prefab", Primary: true}) {
		u.Open(palette, put.Min)
	}
	ui.CutRight(&r, theme.Gap)
	v.drawOwnerPicker(r)
	if u.IsOpen(palette) {
		v.drawPutPalette(palette)
	}
}

func (v *View) drawOwnerPicker(r ui.Rect) {
	u, owner := v.u, v.owner()
	if owner == nil {
		u.Label(r, "Edits go to a new "+path.Base(v.unusedPrefab()), theme.Dim())
		return
	}
	ui.CutLeft(&r, u.Label(r, "Editing", theme.Dim())+theme.Pad)
	u.Tooltip("sheet/owner", "The grid and the animations are kept in this sprite")
	picked, changed := u.Picker("sheet/owner", ui.CutLeft(&r, 200), v.describe(owner), ui.PickerOptions{Choices: func() (choices []ui.Choice) {
		for _, spec := range v.owners {
			choices = append(choices, ui.Choice{Label: v.describe(spec)})
		}
		return choices
	}})
	if changed {
		v.SetOwner(v.owners[slices.IndexFunc(v.owners, func(s *project.Spec) bool { return v.describe(s) == picked })])
		v.current = ""
		v.update()
	}
}

// place adds the owner to the scene if that is a prefab, and else an entity with the same sprite.
func (v *View) place() {
	if owner := v.owner(); owner != nil && owner.Parent == nil && project.KindOf(owner.File) == project.PrefabKind {
		v.Place(scenefile.FromPrefab(owner.Prefab))
	} else {
		v.Place(scenefile.FromFile(v.path, "sprite", v.sheet.JSON()))
	}
}

// drawPutPalette offers the prefabs, and the entities of the running scene.
func (v *View) drawPutPalette(id ui.ID) {
	const maxChoices = 2000
	var specs []*project.Spec
	var choices []ui.Choice
	scene := project.ScenePath(v.Session.World().SceneName())
	for _, spec := range v.content.Specs {
		group := "Prefabs"
		if spec.File == scene {
			group = "Entities"
		}
		listed := spec.File == scene || project.KindOf(spec.File) == project.PrefabKind && v.content.File(spec.File) != nil
		if listed && spec != v.owner() && len(specs) < maxChoices {
			specs, choices = append(specs, spec), append(choices, ui.Choice{Label: v.describe(spec), Group: group})
		}
	}
	i := v.u.Palette(id, choices, ui.PaletteOptions{Placeholder: "Put it on a prefab or an entity", Width: 280})
	if i >= 0 {
		v.putOn(specs[i])
	}
}

// putOn gives the sheet to a prefab or an entity, which becomes the owner. A prefab that only held it until then is removed.
func (v *View) putOn(spec *project.Spec) {
	s := v.sheet.Over(sheet.Of(v.content, spec.Components), v.grid.Count())
	kept := slices.DeleteFunc(s.Names(), func(name string) bool { return slices.Contains(v.sheet.Names(), name) })
	var removed []project.Change
	if spec.File != v.draft && v.draftIsUnused() {
		removed = append(removed, project.Change{Path: v.draft, Removed: true})
	}
	if !v.writeTo(spec, "Put "+path.Base(v.path)+" on "+v.describe(spec), false, s, removed...) {
		return
	}
	if len(kept) > 0 {
		v.choose(kept[0])
		v.u.Toast("It keeps its animations "+strings.Join(kept, ", ")+". Clear each, and click its new frames.", theme.Accent)
	}
}

// draftIsUnused reports whether the owner is a prefab that this view made, which holds only the sheet, is not saved, and is not named in any file.
func (v *View) draftIsUnused() bool {
	if v.draft == "" || v.OwnerFile() != v.draft || v.OnDisk(v.draft) {
		return false
	}
	now, _ := source.ParseJSON(v.draft, v.Files.Bytes(v.draft))
	plain, _ := source.ParseJSON(v.draft, scenefile.NewPrefabWith(v.sheet.JSON()))
	id := project.IDOf(v.draft)
	return now.Equal(plain) && !slices.ContainsFunc(v.content.Paths(), func(other string) bool {
		data := v.content.File(other).Data
		return !project.KindOf(other).IsBinary() && (bytes.Contains(data, []byte(`"`+id+`"`)) || bytes.Contains(data, []byte(`'`+id+`'`)))
	})
}
