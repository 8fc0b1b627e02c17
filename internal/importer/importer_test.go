package importer

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/goregular"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

func picture(side int) string {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewNRGBA(image.Rect(0, 0, side, side))) // A buffer takes anything.
	return data.String()
}

func mapUsing(tileset string) string {
	return `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="` + tileset + `"/></map>`
}

func tilesetUsing(image string) string {
	return `<tileset name="t" tilewidth="8" tileheight="8" tilecount="4" columns="2"><image source="` + image + `" width="16" height="16"/></tileset>`
}

func filesOf(texts map[string]string) fstest.MapFS {
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func existing() *project.Content {
	return world.Load(world.Catalog(), []project.Change{{Path: "assets/sprites/hero.png", Data: []byte(picture(8))}})
}

// outcome lists the paths that a plan writes, and then its failures. It checks that the project can read them all.
func outcome(t *testing.T, plan Plan) string {
	t.Helper()
	var lines []string
	for _, c := range plan.Changes {
		lines = append(lines, project.AssetRef(c.Path))
	}
	for _, err := range plan.Failures {
		lines = append(lines, err.Error())
	}
	if problems := existing().With(plan.Changes).Verify(func(string) bool { return true }, true); problems.HasErrors() {
		t.Errorf("after importing %v: %v", lines, problems)
	}
	return strings.Join(lines, "; ")
}

func TestDrops(t *testing.T) {
	type texts = map[string]string
	for name, c := range map[string]struct {
		dropped texts
		onClash OnClash
		want    string
	}{
		"by kind":        {texts{"a.PNG": picture(4), "f.ttf": string(goregular.TTF)}, KeepBoth, "sprites/a.PNG; fonts/f.ttf"},
		"a folder":       {texts{"art/a.png": picture(4), "art/b/a.png": picture(5), "art/notes.txt": "", "art/.git/c.png": picture(4)}, Replace, "sprites/a.png; sprites/a_2.png"},
		"already there":  {texts{"hero.png": picture(8)}, KeepBoth, ""},
		"keep both":      {texts{"hero.png": picture(9)}, KeepBoth, "sprites/hero_2.png"},
		"replace":        {texts{"hero.png": picture(9)}, Replace, "sprites/hero.png"},
		"another case":   {texts{"Hero.png": picture(9)}, Replace, "sprites/Hero_2.png"},
		"awkward names":  {texts{"CON.png": picture(4), `it's "a".png`: picture(4), ".png": picture(4)}, KeepBoth, "sprites/_.png; sprites/_CON.png; sprites/it's _a_.png"},
		"damaged":        {texts{"a.png": picture(64)[:60], "b.png": picture(4), "c.wav": "RIFF"}, KeepBoth, "sprites/b.png; cannot import a.png: *; cannot import c.wav: *"},
		"another kind":   {texts{"a.psd": "x"}, KeepBoth, "cannot import a.psd: only images*"},
		"a lone tileset": {texts{"t.tsx": tilesetUsing("t.png")}, KeepBoth, "cannot import t.tsx: import the Tiled map*"},
		"a map":          {texts{"m.tmx": mapUsing("t.tsx"), "t.tsx": tilesetUsing("t.png"), "t.png": picture(16)}, KeepBoth, "maps/m.tmx; maps/t.tsx; maps/t.png"},
		"loose files":    {texts{"m.tmx": mapUsing("sets/t.tsx"), "t.tsx": tilesetUsing("../../sprites/t.png"), "t.png": picture(16)}, KeepBoth, "maps/m.tmx; maps/sets/t.tsx; sprites/t.png"},
		"far above":      {texts{"m.tmx": mapUsing("../../t.tsx"), "t.tsx": tilesetUsing("t.png"), "t.png": picture(16)}, KeepBoth, "maps/m/maps/maps/m.tmx; maps/m/t.tsx; maps/m/t.png"},
		"a map's clash":  {texts{"m.tmx": mapUsing("t.tsx"), "t.tsx": tilesetUsing("../sprites/hero.png"), "hero.png": picture(16)}, KeepBoth, "maps/m/maps/m.tmx; maps/m/maps/t.tsx; maps/m/sprites/hero.png"},
		"a hidden part":  {texts{"m.tmx": mapUsing(".sets/t.tsx"), "t.tsx": tilesetUsing("t.png"), "t.png": picture(16)}, KeepBoth, "cannot import m.tmx: t.tsx: *start with a dot*"},
		"a map alone":    {texts{"m.tmx": mapUsing("t.tsx")}, KeepBoth, "cannot import m.tmx: it needs t.tsx. Import them together"},
		"not a map":      {texts{"m.tmj": "{"}, KeepBoth, "cannot import m.tmj: m.tmj:1:*"},
		"two cases":      {texts{"m.tmx": strings.Replace(mapUsing("t.tsx"), "</map>", `<tileset firstgid="9" source="T.tsx"/></map>`, 1), "t.tsx": tilesetUsing("t.png"), "T.tsx": tilesetUsing("t.png"), "t.png": picture(16)}, KeepBoth, "cannot import m.tmx: *differ only in case*"},
	} {
		sources, err := Dropped(filesOf(c.dropped))
		if err != nil {
			t.Fatal(name, err)
		}
		got := outcome(t, Make(existing(), sources, c.onClash))
		rest := got
		for i, part := range strings.Split(c.want, "*") {
			before, after, found := strings.Cut(rest, part)
			if !found || i == 0 && before != "" || !strings.Contains(c.want, "*") && after != "" {
				t.Errorf("%s: got %q, want %q", name, got, c.want)
			}
			rest = after
		}
	}
}

// A desktopDrop holds only the dropped files, whose entries tell where they really are.
type desktopDrop struct {
	fstest.MapFS
	dir string
}

type desktopEntry struct {
	fs.DirEntry
	path string
}

func (e desktopEntry) AbsPath() string { return e.path }

func (d desktopDrop) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := d.MapFS.ReadDir(name)
	for i, e := range entries {
		entries[i] = desktopEntry{e, filepath.Join(d.dir, e.Name())}
	}
	return entries, err
}

func TestAMapOnDiskBringsItsFiles(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, filesOf(map[string]string{"levels/m.tmx": mapUsing("../art/t.tsx"), "art/t.tsx": tilesetUsing("t.png"), "art/t.png": picture(16)})); err != nil {
		t.Fatal(err)
	}
	sources, err := Dropped(desktopDrop{filesOf(map[string]string{"m.tmx": ""}), filepath.Join(dir, "levels")})
	if got := outcome(t, Make(existing(), sources, KeepBoth)); err != nil || got != "maps/m.tmx; art/t.tsx; art/t.png" {
		t.Error(got, err)
	}
	if _, err := OnDisk(filepath.Join(dir, "none.png")); !strings.HasPrefix(fmt.Sprint(err), "cannot read none.png") {
		t.Error(err)
	}
}
