package project_test

import (
	"errors"
	"slices"
	"testing"

	"pinwheel/internal/game/project"
	"pinwheel/internal/safefile"
)

type refusingWriter struct{ err error }

func (w *refusingWriter) Apply(...safefile.Change) error { return w.err }

func TestAStoreInMemoryMakesAllChangesOrNone(t *testing.T) {
	behind := &refusingWriter{}
	store := project.InMemory(map[string][]byte{"assets/a.lua": []byte("a")}, behind)
	holds := func(want ...string) {
		t.Helper()
		var got []string
		for _, f := range store.Scan() {
			got = append(got, f.Path+"="+string(f.Data))
		}
		if !slices.Equal(got, want) {
			t.Errorf("the store holds %v, want %v", got, want)
		}
	}
	rename := []project.Change{{Path: "assets/b/b.lua", Data: []byte("b")}, {Path: "assets/a.lua", Removed: true}}

	for _, bad := range []string{"../x.lua", ".", "assets/b", "assets/b/b.lua/c.lua"} {
		if err := store.Apply(append(rename, project.Change{Path: bad})...); err == nil {
			t.Errorf("%q was taken as a file's name", bad)
		}
	}
	behind.err = errors.New("full")
	if err := store.Apply(rename...); !errors.Is(err, behind.err) {
		t.Errorf("a refused change gave %v", err)
	}
	holds("assets/a.lua=a")

	behind.err = nil
	if err := store.Apply(rename...); err != nil {
		t.Fatal(err)
	}
	holds("assets/b/b.lua=b")
}
