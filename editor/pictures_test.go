package editor

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

// Whatever is clicked and dragged in the pictures of a real game's files, every file stays readable, and Undo leads back.
func TestRandomGesturesInPictures(t *testing.T) {
	r := &rig{user: user{t: t, dir: t.TempDir()}, cache: t.TempDir()}
	r.must(os.CopyFS(r.dir, os.DirFS("../internal/templates/defense")))
	r.start()
	r.Key("F5")
	random := rand.New(rand.NewPCG(1, 2))
	keys := []string{"Ctrl+A", "Ctrl+D", "Delete", "Right", "Shift+Up", "Escape", "Enter", "F", "A", "Tab", "Ctrl+Z"}
	for _, name := range r.e.session.Content().Paths() {
		if kind := project.KindOf(name); kind != project.PrefabKind && (kind != project.Image || random.IntN(3) > 0) {
			continue
		}
		r.e.show(name)
		r.Step(2)
		if !r.Has("#prefab/picture") && !r.Has("#sheet/image") {
			t.Fatalf("%s has no picture", name)
		}
		for range 12 {
			var spots []geom.Rect
			for _, item := range r.Items() {
				if (strings.HasPrefix(item.ID, "prefab/") || strings.HasPrefix(item.ID, "sheet/")) && !strings.HasSuffix(item.ID, "/place") && !strings.HasPrefix(item.ID, "prefab/shown") {
					spots = append(spots, item.Rect)
				}
			}
			if len(spots) == 0 {
				break
			}
			spot := func() geom.Vec2 {
				area := spots[random.IntN(len(spots))]
				return area.Center().Add(area.Size().Mul(geom.V(random.Float64()-0.5, random.Float64()-0.5)).Scale(0.5))
			}
			switch random.IntN(4) {
			case 0:
				r.Drag(spot(), spot())
			case 1:
				r.Key(keys[random.IntN(len(keys))])
			default:
				r.ClickAt(spot(), rawinput.Button(random.IntN(5)/4))
			}
		}
		r.Key("Escape", "Escape")
		for _, f := range r.e.files.Unsaved() {
			if file := r.e.session.Content().File(f.Path); file != nil && file.Problems.HasErrors() {
				t.Fatalf("after edits in %s: %v\n%s", name, file.Problems, f.Bytes())
			}
			r.e.files.SetActive(f)
			for f.CanUndo() {
				r.e.files.Undo()
			}
		}
		if unsaved := r.e.files.Unsaved(); len(unsaved) > 0 {
			t.Fatalf("after edits in %s, Undo leaves %s", name, unsaved[0].Bytes())
		}
	}
}

func TestAHiddenChildShowsOnceItIsSelected(t *testing.T) {
	r := newRig(t)
	r.write("assets/prefabs/drifter.prefab", `{"version": 1, "components": {"sprite": {}, "visibility": {"visible": false}}, "children": [
		{"name": "Page", "components": {"box": {"anchor": "center", "size": [90, 60]}, "panel": {}, "bind": {"visible": "1 > 2"}}}]}`)
	r.start()
	r.runCommand("drifter.prefab")
	hidden := func(name string) bool { w := r.player.Preview().World; return w.Hidden(w.Named(name)) }
	if hidden("drifter") || !hidden("drifter/Page") {
		t.Fatal("at first, only the prefab itself must show")
	}
	r.Click("Page")
	r.Step(2)
	if hidden("drifter/Page") || !r.Has("#prefab/handle/right") || len(r.e.files.Unsaved()) > 0 {
		t.Error("the child must show, with its handles, and no file may change")
	}
}
