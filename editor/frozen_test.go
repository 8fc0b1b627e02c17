package editor

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/game/project"
)

const (
	frozenCache  = "../testdata/editor/v1"
	frozenScript = "assets/scripts/crow.lua"
	frozenGraph  = "assets/behaviors/owl.behavior"
)

func newFrozenRig(t *testing.T) *rig {
	r := &rig{user: user{t: t, dir: t.TempDir()}, cache: t.TempDir()}
	r.must(os.CopyFS(r.dir, os.DirFS("../testdata/release2")))
	store, err := project.Open(r.dir)
	r.must(err)
	r.startWith(store, "dialogue")
	return r
}

func TestAFrozenJournalAndLayoutOpen(t *testing.T) {
	r := newFrozenRig(t)
	defaultWidth := r.e.layout.left.Size
	r.e.release()
	entries, err := os.ReadDir(frozenCache)
	r.must(err)
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(frozenCache, entry.Name()))
		r.must(err)
		r.e.files.Remember(entry.Name(), data)
	}
	r.reopen()

	if tabs := workspace.PathsOf(r.e.files.Tabs()); !slices.Equal(tabs, []string{frozenScript, frozenGraph}) {
		t.Errorf("the tabs are %v", tabs)
	}
	if width := r.e.layout.left.Size; width == defaultWidth {
		t.Errorf("the left pane has its default size, %v", width)
	}
	if points := r.e.session.Breakpoints(); len(points) != 1 || points[0].Node != "greet" {
		t.Errorf("the breakpoints are %+v", points)
	}
	r.Click("Restore")
	if text := string(r.e.files.Bytes(frozenScript)); !strings.Contains(text, "-- unsaved, café") {
		t.Errorf("the restored script is:\n%s", text)
	}
}
