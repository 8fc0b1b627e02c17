package world

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
)

// fuzzed is a small project with one of everything. A fuzz target replaces one of its files.
func fuzzed() fileSet {
	files := randomProject(1, 2)
	files[mainScene] = "'seed': 3, 'gravity': [0, 900], 'bounds': {'min_x': 0, 'min_y': 0, 'max_x': 900, 'max_y': 400}, 'background': '#102030', 'audio_refs': [], 'entities': [" +
		"{'name': 'e1', 'prefab': 'p', 'components': {" + at(8, -9) + ", 'behavior_graph': {'overrides': {'n5': {'seconds': 2}}, 'vars': {'float': 1}}}}, " +
		"{'name': 'E', 'prefab': 'p'}, {'name': 'Lift', 'components': {" + at(0, 30) + moving(5, -50) + ", 'collider': {'radius': 9, 'solid': true, 'layers': [1, 2]}}}, " +
		"{'name': 'Map', 'components': {'tilemap': {'path': 'm.tmj'}, 'camera': {'follow': 'E', 'zoom': 2, 'slack': [3, 3]}, 'pause': {}}}]"
	files["assets/prefabs/p.prefab"] = "'components': {'tags': ['a'], 'collider': {'size': [6, 6], 'offset': [1, 0]}, 'body': {'gravity_scale': 2}, 'health': {'max': 2}, " +
		"'hitbox': {'size': [9, 9], 'damage': 1}, 'text': {'text': '{float}', 'color': [1, 0, 0]}, 'custom': {'C': {'f': 1}}, " +
		"'sprite': {'frame_size': [8, 8], 'animation': 'run', 'animations': {'run': {'frames': [0, 1], 'fps': 12}}}" + runs("x") + "}"
	files["assets/m.tmj"] = strings.Replace(walls("  #  ", "#####"), "'layers': [", "'layers': [{'type': 'tilelayer', 'name': 't', 'width': 5, 'height': 2, 'data': [0,0,0,0,0,0,0,0,0,0]}, "+
		"{'type': 'objectgroup', 'name': 'o', 'objects': [{'id': 99, 'type': 'p', 'x': 4, 'y': 4, 'properties': [{'name': 'float', 'type': 'float', 'value': 3}]}]}, ", 1)
	return files
}

// fuzzFile loads a file into a running game, and starts a new one with it. Whatever
// compiles must run, rewind, and survive being rewritten.
func fuzzFile(f *testing.F, path string) {
	base := Load(Catalog(), fuzzed().changes())
	if base.Problems.HasErrors() {
		f.Fatal(base.Problems)
	}
	f.Add(base.File(path).Data)
	cases, _ := filepath.Glob("../../../testdata/cases/*/*.txtar")
	for _, name := range cases {
		archive, _ := txtar.ParseFile(name)
		for _, file := range archive.Files {
			if project.KindOf(file.Name) == project.KindOf(path) && len(file.Data) < 4000 {
				f.Add(bytes.ReplaceAll(file.Data, []byte("behaviors/main"), []byte("x")))
			}
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		w := New(base, "main", Options{})
		trace(w, 2)
		content := base.With([]project.Change{{Path: path, Data: data}})
		w.Reload(content, interp.Renames{})
		trace(w, 3)
		fresh := New(content, "main", Options{})
		var start Snapshot
		fresh.Save(&start)
		first := trace(fresh, 5)
		for _, e := range fresh.Entities() {
			fresh.Bounds(e)
		}
		fresh.Restore(&start)
		if trace(fresh, 5)[4] != first[4] {
			t.Error("it plays another way after rewinding")
		}
		if once, _ := project.Format(path, data); once != nil && project.KindOf(path) != project.Map {
			if twice, _ := project.Format(path, once); !bytes.Equal(once, twice) {
				t.Errorf("formatting is not stable:\n%s\n%s", once, twice)
			}
			if !content.Problems.HasErrors() && base.With([]project.Change{{Path: path, Data: once}}).Problems.HasErrors() {
				t.Errorf("formatting broke it:\n%s", once)
			}
		}
	})
}

func FuzzBehavior(f *testing.F) { fuzzFile(f, "assets/x.behavior") }
func FuzzScene(f *testing.F)    { fuzzFile(f, mainScene) }
func FuzzPrefab(f *testing.F)   { fuzzFile(f, "assets/prefabs/p.prefab") }
func FuzzMap(f *testing.F)      { fuzzFile(f, "assets/m.tmj") }
