package refs

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/script"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/game/world"
)

// folder is a project on disk.
type folder struct {
	*project.Store
	content *project.Content
}

func (f folder) Paths() []string { return append(slices.Clone(f.content.Paths()), f.Plays()...) }

func (f folder) Bytes(path string) []byte {
	data, _ := fs.ReadFile(f.FS, path)
	return data
}

func open(t testing.TB, dir string) (folder, *Index) {
	store, ix := &project.Store{FS: os.DirFS(dir)}, &Index{}
	f := folder{store, sessiontest.Load(t, store)}
	ix.Update(f.content, f)
	return f, ix
}

func describe(p Place) string {
	return path.Base(p.File) + ":" + cmp.Or(p.Node, p.Entity, fmt.Sprint(p.Line))
}

func TestEachKindIsFoundInEachKindOfFile(t *testing.T) {
	_, ix := open(t, "testdata")
	// Each is "declared | written | read | spelled".
	for symbol, want := range map[Symbol]string{
		{Kind: project.NamesValue, Name: "gold"}:          "pinwheel.json:4 | clerk.lua:10 keeper.behavior:pay main.scene:Keeper/Buy | keeper.behavior:can main.scene:Keeper/Buy buy.play:6 | clerk.lua:3 buy.play:2",
		{ops.NamesVar, "stock", "assets/keeper.behavior"}: "keeper.behavior:4 | clerk.lua:13 keeper.behavior:sell main.scene:Keeper buy.play:3 | clerk.lua:12 keeper.behavior:can keeper.behavior:sell main.scene:Keeper/Buy buy.play:7 | ",
		{Kind: ops.NamesEvent, Name: "buy"}:               " | clerk.lua:14 main.scene:Keeper/Buy buy.play:4 | clerk.lua:6 clerk.lua:9 keeper.behavior:asked | ",
		{Kind: ops.NamesTag, Name: "loot"}:                " | coin.prefab:1 | clerk.lua:11 keeper.behavior:can main.scene:Keeper buy.play:9 | ",
		{Kind: project.NamesEntity, Name: "Keeper"}:       "main.scene:Keeper |  | clerk.lua:11 buy.play:3 buy.play:7 buy.play:8 | ",
		FileSymbol("assets/prefabs/coin.prefab"):          " |  | clerk.lua:13 keeper.behavior:give buy.play:10 | ",
		FileSymbol("assets/keeper.behavior"):              " |  | main.scene:Keeper | ",
		FileSymbol("scenes/main.scene"):                   " |  | buy.play:1 | ",
	} {
		var byRole [Spells + 1]string
		for _, ref := range ix.Find(symbol) {
			byRole[ref.Role] = strings.TrimSpace(byRole[ref.Role] + " " + describe(ref.Place))
		}
		if got := strings.Join(byRole[:], " | "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", symbol.Name, got, want)
		}
	}
}

func TestSearchGivesTheNodeOrTheEntity(t *testing.T) {
	_, ix := open(t, "testdata")
	for query, want := range map[string]string{"SELL": "keeper.behavior:sell buy.play:8", "for {": "main.scene:Keeper/Buy"} {
		var got []string
		for _, place := range ix.Search(query, 10) {
			got = append(got, describe(place))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q is found in %v, want %s", query, got, want)
		}
	}
}

func TestEveryAssetOfTheSampleHasAUse(t *testing.T) {
	f, ix := open(t, "../../..")
	for _, name := range f.content.Paths() {
		if strings.HasPrefix(name, project.AssetsDir) && project.KindOf(name) != project.Other && len(ix.Find(FileSymbol(name))) == 0 {
			t.Errorf("nothing is found to use %s", name)
		}
	}
}

func TestEveryFunctionThatTakesANameExists(t *testing.T) {
	for name := range luaUses() {
		if !slices.ContainsFunc(world.LuaAPI(), func(f script.Func) bool { return f.Name == name }) {
			t.Errorf("the Lua API has no %s", name)
		}
	}
}

func FuzzScan(f *testing.F) {
	files, _ := open(f, "testdata")
	for _, name := range files.Paths() {
		f.Add(name, files.Bytes(name))
	}
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		if same := Rewrite(files.content, name, data, func(Ref) string { return "" }); string(same) != string(data) {
			t.Errorf("renaming nothing gave %q", same)
		}
		Scan(files.content, name, Rewrite(files.content, name, data, func(Ref) string { return "a b" }))
	})
}
