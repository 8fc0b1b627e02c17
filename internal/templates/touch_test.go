package templates

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// actionsByTouch lists what fingers can hold anywhere on the screen. Actions that one finger holds together are joined by "+".
func actionsByTouch(w *world.World, actions []string) string {
	var found []string
	view := w.Content().Settings.View
	for y := 0.0; y <= view.Y; y += 6 {
		for x := 0.0; x <= view.X; x += 6 {
			keys := w.ActionAt(geom.V(x, y))
			held := slices.DeleteFunc(slices.Clone(actions), func(name string) bool {
				return !w.Content().Action(heap.HandleOf(name)).Intersects(keys)
			})
			found = append(found, strings.Join(held, "+"))
		}
	}
	slices.Sort(found)
	return strings.TrimSpace(strings.Join(slices.Compact(found), " "))
}

func TestControlsShowOnlyOnATouchScreen(t *testing.T) {
	const pad = "left left+down left+up right right+down right+up up"
	for _, c := range []struct{ dir, scenes, want string }{
		{"../..", "level1 level2 bonus", "jump left pause right"},
		{"empty", "main", "down " + pad},
		{"topdown", "main", "down fire " + pad},
		{"rpg", "village cave", "attack confirm down " + pad},
	} {
		content := world.LoadStore(world.Catalog(), &project.Store{FS: os.DirFS(c.dir)})
		actions := slices.DeleteFunc([]string{"left", "right", "up", "down", "jump", "fire", "pause", "attack", "confirm"},
			func(name string) bool { return !strings.Contains(c.want, name) })
		for scene := range strings.FieldsSeq(c.scenes) {
			s := session.New(content, scene, session.Options{Forget: true})
			s.Step(input.State{Down: input.Of("TouchScreen")})
			if got := actionsByTouch(s.World(), actions); got != c.want {
				t.Errorf("%s, scene %s: fingers reach %q, want %q", c.dir, scene, got, c.want)
			}
			s.Step(input.State{})
			if got := actionsByTouch(s.World(), actions); got != "" {
				t.Errorf("%s, scene %s: with no touch screen, fingers reach %q", c.dir, scene, got)
			}
		}
	}
}

// The editor shows its own hint, so a game that is exported without it has none.
func TestNoGameMentionsTheEditorsKey(t *testing.T) {
	projects := []fs.FS{os.DirFS("../..")}
	for _, name := range Names() {
		projects = append(projects, os.DirFS(name))
	}
	for _, files := range projects {
		for _, f := range (&project.Store{FS: files}).Scan() {
			if kind := project.KindOf(f.Path); (kind == project.SceneKind || kind == project.PrefabKind) && strings.Contains(string(f.Data), "F1") {
				t.Errorf("%s mentions F1", f.Path)
			}
		}
	}
}
