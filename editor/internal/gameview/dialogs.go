package gameview

import (
	"cmp"
	"errors"
	"image"
	"path"
	"slices"
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/tiled"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

const formRowHeight = 30.0

// A nameDialog asks for the name of a new file, and perhaps more.
type nameDialog struct {
	title, text, button string
	name                string
	file                func(name string) string
	extraRows           []func(line ui.Rect)
	update              func() (hidden bool) // takes a picker's answer, and reports whether another dialog is in front; may be nil
	create              func(name, file string) error
}

func (p *Panel) dialogID() ui.ID { return p.id.With("question") }

// openDialog opens a dialog. If the suggested name is taken, it adds a number.
func (p *Panel) openDialog(d *nameDialog) {
	d.name = scenefile.UnusedName(p.Session.Content(), d.name, d.file)
	p.dialog = d
}

func (p *Panel) drawDialog() {
	d, u := p.dialog, p.u
	if d == nil {
		return
	}
	if d.update != nil {
		hidden := d.update()
		if hidden {
			return
		}
	}
	name := strings.TrimSpace(d.name)
	refused := scenefile.CanCreate(p.Session.Content(), name, d.file(name))
	chosen := u.Dialog(p.dialogID(), ui.Dialog{
		Title: d.title, Text: d.text, Buttons: []string{d.button, "Cancel"}, Focus: p.dialogID().With("name"), Invalid: refused != nil,
		BodyHeight: formRowHeight*float64(len(d.extraRows)+1) + 18,
		Body: func(r ui.Rect) {
			d.name = u.TextField(p.dialogID().With("name"), p.labeled(ui.CutTop(&r, formRowHeight), "Name"), d.name, ui.TextOptions{Invalid: refused != nil}).Text
			if note := p.labeled(ui.CutTop(&r, 18), ""); refused != nil {
				u.Label(note, ui.Sentence(refused), theme.Small().In(theme.Failure))
			} else {
				u.Label(note, d.file(name), theme.Small())
			}
			for _, line := range d.extraRows {
				line(ui.CutTop(&r, formRowHeight))
			}
		},
	})
	name = strings.TrimSpace(d.name)
	if chosen < 0 {
		return
	}
	var err error
	if chosen == 0 {
		err = scenefile.CanCreate(p.Session.Content(), name, d.file(name))
		if err == nil {
			err = d.create(name, d.file(name))
		}
	}
	if p.succeeded(err) {
		p.dialog = nil
	}
}

func (p *Panel) labeled(line ui.Rect, label string) ui.Rect {
	p.u.Label(ui.CutLeft(&line, 90), label, theme.Dim())
	return ui.Inset(line, 0, 3)
}

func (p *Panel) askPrefab() {
	e := p.only()
	if e == 0 {
		return
	}
	entity, scene := p.world().Name(e), p.path()
	p.openDialog(&nameDialog{
		title: "Make a prefab of " + entity, button: "Make it", file: project.PrefabPath,
		text: "Its components and children move to a file that any scene can place and any behavior can spawn.",
		name: strings.ReplaceAll(strings.ToLower(strings.TrimRight(path.Base(entity), " 0123456789")), " ", "_"),
		create: func(id, _ string) error {
			f, err := scenefile.Parse(scene, p.Files.Bytes(scene))
			if err != nil {
				return err
			}
			prefab, err := f.MakePrefab(p.Files, entity, id)
			if err == nil {
				p.Files.Edit("Make a prefab of "+entity, false, f.Change(), prefab)
				p.Files.Open(prefab.Path)
				p.endUndoStep("", scene) // Opening made the prefab the file that Undo acts on.
			}
			return err
		},
	})
}

func (p *Panel) askMap() {
	scene, pickerID, tileset := p.path(), p.dialogID().With("image"), ""
	if images := p.Session.Content().Choices(project.NamesImage); len(images) > 0 {
		tileset = images[max(0, slices.IndexFunc(images, func(name string) bool { return strings.Contains(strings.ToLower(name), "/tile") }))]
	}
	tileSize, cells := image.Pt(16, 16), image.Pt(80, 23)
	pair := func(id, label string, pt *image.Point, limit float64) func(ui.Rect) {
		return func(line ui.Rect) {
			field, id := p.labeled(line, label), p.dialogID().With(id)
			pt.X = int(p.u.Number(id.With("x"), ui.Column(field, 0, 2, 6), float64(pt.X), ui.NumberOptions{Min: 1, Max: limit, Integer: true, Prefix: "across"}).Value)
			pt.Y = int(p.u.Number(id.With("y"), ui.Column(field, 1, 2, 6), float64(pt.Y), ui.NumberOptions{Min: 1, Max: limit, Integer: true, Prefix: "down"}).Value)
		}
	}
	p.openDialog(&nameDialog{
		title: "Add a tile map", button: "Add it", name: path.Base(p.world().SceneName()),
		text: "It is a Tiled map, with a layer for scenery and a layer of solid tiles.",
		file: func(name string) string { return project.AssetsDir + "/maps/" + name + ".tmj" },
		extraRows: []func(ui.Rect){
			func(line ui.Rect) {
				tileset, _ = valueui.NamePicker(p.u, pickerID, p.labeled(line, "Tiles"), project.NamesImage, tileset, ui.PickerOptions{Choices: func() (choices []ui.Choice) {
					for _, name := range p.Session.Content().Choices(project.NamesImage) {
						choices = append(choices, ui.Choice{Label: name})
					}
					return choices
				}})
			},
			pair("tile", "Tile, in pixels", &tileSize, 512),
			pair("cells", "Map, in tiles", &cells, 1000),
		},
		update: func() bool {
			if imported, ok := p.u.TakeAnswer(pickerID); ok {
				tileset = imported
			}
			return p.u.RequestTopic() != ""
		},
		create: func(_, file string) error { return p.addMap(scene, file, tileset, tileSize, cells) },
	})
}

func (p *Panel) addMap(scene, file, tileset string, tileSize, cells image.Point) error {
	if tileset == "" {
		return errors.New("a map needs an image of tiles; import one under Tiles")
	}
	content := p.Session.Content()
	picture := cmp.Or(content.AssetAt(tileset), &project.File{Path: tileset})
	data, err := tiled.Blank(file, picture.Path, picture.Data, tileSize, cells)
	if err != nil {
		return err
	}
	f, err := scenefile.Parse(scene, p.Files.Bytes(scene))
	if err != nil {
		return err
	}
	from := scenefile.FromMap(file)
	from.Name = "Map"
	if _, err := f.Place(content, from, geom.Vec2{}); err != nil {
		return err
	}
	p.Files.Edit("Add a tile map", false, f.Change(), project.Change{Path: file, Data: data})
	p.setTool(paintTool)
	for _, l := range p.tileLayers() {
		if l.path == file {
			p.paintOn(l)
		}
	}
	return nil
}
