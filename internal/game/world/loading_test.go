package world

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/project"
)

func blankPNG(side int) []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewNRGBA(image.Rect(0, 0, side, side))) // a buffer cannot fail
	return data.Bytes()
}

// bytesAllocated counts what a function allocates, garbage included.
func bytesAllocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func everyPath(string) bool { return true }

func TestUnusedImagesAreNotDecoded(t *testing.T) {
	const side = 1024
	files, picture, catalog := fileSet{mainScene: scene("")}.changes(), blankPNG(side), Catalog()
	for i := range 20 {
		files = append(files, project.Change{Path: fmt.Sprintf("assets/%d.png", i), Data: picture})
	}
	var content *project.Content
	if got := bytesAllocated(func() { content = Load(catalog, files) }); got > 4*side*side {
		t.Errorf("loading took %d bytes, more than one image's pixels", got)
	}
	equal(t, "an image's width, once it is asked for", content.AssetAt("3.png").Image.Pixels().Bounds().Dx(), side)
}

func TestDamagedMediaStopOnlyAGameThatUsesThem(t *testing.T) {
	whole := blankPNG(64)
	for _, c := range []struct {
		path, user   string
		data         []byte
		verifyErrors bool
	}{
		{"cut.png", "'sprite': {'image': 'cut.png'}", whole[:len(whole)-20], true},
		{"text.png", "'sprite': {'image': 'text.png'}", []byte("text"), true},
		{"m.tmx", "'tilemap': {'path': 'm.tmx'}", []byte(`<map orientation="isometric"/>`), false},
	} {
		content := Load(Catalog(), append(fileSet{mainScene: scene("")}.changes(), project.Change{Path: "assets/" + c.path, Data: c.data}))
		equal(t, c.path+" unused stops the game", content.Problems.HasErrors(), false)
		found := content.Verify(everyPath, false)
		equal(t, c.path+": the number of problems that check finds", len(found), 1)
		equal(t, c.path+" unused fails check", found.HasErrors(), c.verifyErrors)
		equal(t, c.path+" fails a strict check", content.Verify(everyPath, true).HasErrors(), true)

		used := content.With(fileSet{mainScene: scene("", "E: "+c.user)}.changes())
		equal(t, c.path+" in use stops the game", used.Problems.HasErrors(), true)
		equal(t, c.path+" in use: the number of problems that check finds", len(used.Verify(everyPath, false)), 1)
	}
}

func TestAHalfWrittenImageKeepsTheLastGoodOne(t *testing.T) {
	files := fileSet{mainScene: scene("", "E: 'sprite': {'image': 'a.png'}")}.changes()
	content := Load(Catalog(), append(files, project.Change{Path: "assets/a.png", Data: blankPNG(8)}))
	content = content.With([]project.Change{{Path: "assets/a.png", Data: blankPNG(64)[:50]}})
	content = content.With(fileSet{"assets/other.lua": ""}.changes())
	equal(t, "the width", content.AssetAt("a.png").Image.Pixels().Bounds().Dx(), 8)
	equal(t, "whether it is reported", content.Problems.HasErrors(), true)
}

func TestCheckingIsLinear(t *testing.T) {
	catalog := Catalog()
	work := func(count int) uint64 {
		files := fileSet{mainScene: scene("")}
		for i := range count {
			files[fmt.Sprintf("assets/m%d.tmj", i)] = strings.Replace(walls("#"), "'solid'", "'label'", 1)
			files[fmt.Sprintf("assets/prefabs/p%d.prefab", i)] = fmt.Sprintf("'components': {'sprite': {'image': 'old/a_long_name_for_a_picture_%d.png'}}", i)
		}
		changes, picture := files.changes(), blankPNG(1)
		for i := range count {
			changes = append(changes, project.Change{Path: fmt.Sprintf("assets/new/a_long_name_for_a_picture_%d.png", i), Data: picture})
		}
		return bytesAllocated(func() {
			problems := Load(catalog, changes).Verify(everyPath, false)
			equal(t, "the number of warnings", len(problems), count)
			equal(t, "the number of hints", strings.Count(problems.String(), "did you mean"), 100)
		})
	}
	if small, large := work(200), work(800); large > 5*small {
		t.Errorf("four times the files took %d bytes, against %d", large, small)
	}
}

func TestAccentsMatchHoweverTheyAreStored(t *testing.T) {
	for _, forms := range [][2]norm.Form{{norm.NFD, norm.NFC}, {norm.NFC, norm.NFD}} {
		stored, written := forms[0], forms[1]
		files := fileSet{}
		for path, text := range (fileSet{
			mainScene: scene("", "E: 'sprite': {'image': 'é/ê.png'}, 'script': {'path': 'ê.lua'}, 'tilemap': {'path': 'é/ê.tmj'}, "+
				"'behavior_graph': {'graph_path': 'ê.behavior', 'overrides': {'n1': {'label': 'overridden'}}}"),
			"scenes/forêt.scene":      "'entities': [{'name': 'P', 'prefab': 'é'}]",
			"assets/prefabs/é.prefab": "'components': {'behavior_graph': {'graph_path': 'tree.behavior'}}",
			"assets/tree.behavior":    root("'Subtree', 'params': {'path': 'à.behavior'}"),
			"assets/à.behavior":       root("'Log', 'params': {'label': 'subtree'}"),
			"assets/ê.behavior":       flow("", "'OnSpawn'", "'Log', 'params': {'label': 'a'}", "'ChangeScene', 'params': {'scene_id': 'forêt'}"),
			"assets/ê.lua":            "function on_update(e) World.spawn('é', 0, 0) Log('script') end",
			"assets/é/ê.tmj":          strings.Replace(walls("#"), "'tilesets': []", "'tilesets': [{'firstgid': 1, 'image': 'ê.png', 'tilewidth': 8, 'tileheight': 8}]", 1),
		}) {
			files[stored.String(path)] = written.String(text)
		}
		content := Load(Catalog(), append(files.changes(), project.Change{Path: stored.String("assets/é/ê.png"), Data: blankPNG(8)}))
		equal(t, "the problems", content.Verify(everyPath, true).String(), "")
		r := &rig{World: New(content, "main", Options{}), t: t}
		equal(t, "whether the image is found", content.Asset(heap.HandleOf(written.String("é/ê.png"))) != nil, true)
		equal(t, "whether the map is found", r.MapOf(r.Named("E")) != nil, true)
		r.run(2)
		r.wantLog("1:script 1:overridden 2:subtree")
	}
}

func TestOnDespawnKeepsAgeAndSpawner(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:                 scene("", "E: "+at(7, 0)+runs("e")),
		"assets/e.behavior":       flow("", "'OnSpawn'", "'SpawnEntity', 'params': {'prefab_id': 'p'}, 'in': {'at': {'value': [0, 0]}}"),
		"assets/prefabs/p.prefab": "'components': {" + at(0, 0) + runs("p") + "}",
		"assets/p.behavior": "'nodes': [{'id': 'a', 'op': 'OnSpawn'}, {'id': 'b', 'op': 'DespawnAfter', 'in': {'seconds': {'value': 0.5}}}, {'id': 'c', 'op': 'OnDespawn'}," +
			"{'id': 'years', 'op': 'GetAge'}, {'id': 'who', 'op': 'GetSpawner'}, {'id': 'there', 'op': 'GetEntityPosition', 'in': {'entity': {'from': 'who'}}}," +
			"{'id': 'd', 'op': 'Log', 'params': {'label': 'age'}, 'in': {'value': {'from': 'years'}}}, {'id': 'e', 'op': 'Log', 'params': {'label': 'spawner'}, 'in': {'value': {'formula': 'there.x'}}}]," +
			"'edges': [{'from': 'a', 'to': 'b'}, {'from': 'c', 'to': 'd'}, {'from': 'd', 'to': 'e'}]",
	})
	r.run(40)
	r.wantLog("32:age=0.5167 32:spawner=7")
}

func TestCheckFindsABadColor(t *testing.T) {
	for color, want := range map[string]bool{", 'params': {'color': 'reed'}": true, ", 'params': {'color': '#ff0000'}": false, "": false} {
		problems := Load(Catalog(), fileSet{"assets/a.behavior": flow("", "'OnSpawn'", "'Burst'"+color)}.changes()).Problems
		equal(t, "whether Burst"+color+" is an error", problems.HasErrors() && strings.Contains(problems.String(), "not a color"), want)
	}
}

func TestCheckFindsABadColorInAnOverride(t *testing.T) {
	problems := Load(Catalog(), fileSet{
		mainScene:           scene("", "E: 'behavior_graph': {'graph_path': 'a.behavior', 'overrides': {'n1': {'color': 'reed'}}}"),
		"assets/a.behavior": flow("", "'OnSpawn'", "'Burst'"),
	}.changes()).Problems
	equal(t, "whether "+problems.String()+" names it", strings.Contains(problems.String(), "not a color"), true)
}
