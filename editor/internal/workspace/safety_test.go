package workspace

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/game/project"
	"pinwheel/internal/safefile/safefiletest"
)

func rigAt(t *testing.T, root string) *rig {
	r := &rig{t: t, dir: filepath.Join(root, "game"), cache: filepath.Join(root, "cache")}
	store, err := project.Open(r.dir)
	r.must(err)
	r.startOn(store, nil)
	return r
}

// visibleFiles leaves out the hidden temporary file that a kill may leave behind.
func visibleFiles(t *testing.T, dir string) map[string]string {
	files := safefiletest.Files(t, dir)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasSuffix(name, ".tmp") })
	return files
}

func TestAnInterruptedWriteLeavesTheOldProjectOrTheNewAndTheUnsavedWork(t *testing.T) {
	for name, do := range map[string]func(r *rig) error{
		"save":   func(r *rig) error { r.SaveTogether(stroll, scene); return r.Save(r.open(stroll)) },
		"rename": func(r *rig) error { return r.RenameFile(stroll, "assets/behaviors/amble.behavior") },
		"case":   func(r *rig) error { return r.RenameFile(bug, "assets/behaviors/Bug.behavior") },
		"delete": func(r *rig) error { _, err := r.Delete(nest); return err },
	} {
		t.Run(name, func(t *testing.T) {
			var before, after map[string]string
			prepare := func() string {
				root := t.TempDir()
				if err := os.CopyFS(filepath.Join(root, "game"), sample()); err != nil {
					t.Fatal(err)
				}
				before = visibleFiles(t, filepath.Join(root, "game"))
				return root
			}
			run := func(root string, beforeStep func() error) error {
				r := rigAt(t, root)
				defer r.Release()
				r.setWait(4242)
				r.editScene("Edit", false, `"seconds": 9`, `"seconds": 4343`)
				r.WriteJournal()
				r.store.Folder.BeforeStep = beforeStep
				return do(r)
			}
			safefiletest.InterruptEachStep(t, prepare, run, func(root string, succeeded bool) {
				r := rigAt(t, root)
				defer r.Release()
				got, want := visibleFiles(t, r.dir), before
				if after == nil {
					after = got
				}
				if succeeded {
					want = after
				}
				if !maps.Equal(got, want) || maps.Equal(before, after) {
					t.Fatalf("the project is %v", got)
				}
				r.Recover(true)
				r.has(r.running(stroll)+r.running("assets/behaviors/amble.behavior")+r.running(scene), "4242", "4343")
			})
		})
	}
}

func TestALivingEditorsJournalIsLeftAlone(t *testing.T) {
	for _, wanted := range []bool{true, false} {
		first := newRig(t)
		first.setWait(42)
		first.WriteJournal()
		second := &rig{t: t, dir: first.dir, cache: first.cache}
		second.start()
		if got := second.Recoverable(); len(got) > 0 {
			t.Fatalf("the second editor offers %v", got)
		}
		second.Recover(wanted)
		first.start()
		if got := first.Recoverable(); !slices.Equal(got, []string{stroll}) {
			t.Fatalf("after the first died, the offer is %v", got)
		}
	}
}

func TestAJournalOfTheFirstReleaseOpens(t *testing.T) {
	r := newRig(t)
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	text := fmt.Sprintf(`[{"Path":%q,"Base":%q,"Text":%q}]`, scene, encode(r.disk(scene)), encode(strings.Replace(r.disk(scene), "Nest", "Hive", 1)))
	r.must(r.journal.cache.Write(r.journal.dir+"/20260101-120000-ABCDEF.unsaved", []byte(text)))
	r.start()
	r.Recover(true)
	r.has(r.running(scene), "Hive")
}

func TestASaveSeesAFolderThatHasReplacedTheProject(t *testing.T) {
	r := newRig(t)
	r.watcher.Close()
	f, moved := r.setWait(42), filepath.Join(t.TempDir(), "moved")
	r.must(os.Rename(r.dir, moved))
	if err := r.Save(f); err == nil || !f.Unsaved() {
		t.Fatalf("with no folder, saving gave %v", err)
	}
	r.must(os.CopyFS(r.dir, os.DirFS(moved)))
	r.write(stroll, r.disk(stroll)+"\n\n")
	if err := r.Save(f); !errors.Is(err, ErrConflict) {
		t.Fatalf("saving gave %v", err)
	}
	r.Resolve(f, true)
	r.must(r.Save(f))
	r.has(r.disk(stroll), "42")
}

func TestARenameKeepsAFileThatHasJustAppeared(t *testing.T) {
	r, to := newRig(t), "assets/behaviors/new.behavior"
	r.write(to, "theirs")
	if err := r.RenameFile(bug, to); err == nil || r.disk(to) != "theirs" {
		t.Errorf("renaming gave %v", err)
	}
}

func TestARenameMayChangeOnlyCase(t *testing.T) {
	r := newRig(t)
	r.must(r.RenameFile(bug, "assets/behaviors/Bug.behavior"))
	r.drain()
	r.noProblems()
	r.has(r.disk(prefab)+fmt.Sprint(slices.Collect(maps.Keys(visibleFiles(t, r.dir)))), "assets/behaviors/Bug.behavior", "!bug.behavior")
}

func TestNamesThatWindowsCannotHoldAreRefused(t *testing.T) {
	r := newRig(t)
	for name, ok := range map[string]bool{"CON": false, "nul": false, "aux/x": false, "a./x": false, "a /x": false, "com1.b": false, "console": true, "a.con": true} {
		if err := r.CanCreate("assets/" + name + ".behavior"); (err == nil) != ok {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestARenameFollowsAReferenceHoweverItIsWritten(t *testing.T) {
	const behavior, nested, image = "assets/behaviors/ê.behavior", "assets/prefabs/x/a.prefab", "assets/a&b.png"
	renames := map[string]string{behavior: "assets/behaviors/b.behavior", nested: "assets/prefabs/x/b.prefab", image: "assets/c.png"}
	content := newRig(t).session.Content()
	for _, c := range []struct{ renamed, file, text, want string }{
		{behavior, scene, `{"p": "behaviors/\u00ea.behavior"}`, `{"p": "behaviors/b.behavior"}`},
		{behavior, scene, `["\"", "behaviors\/e\u0302.behavior"]`, `["\"", "behaviors/b.behavior"]`},
		{behavior, scene, `{"p": "other/\u00ea.behavior"}`, `{"p": "other/\u00ea.behavior"}`},
		{nested, scene, `{"pref\u0061b" : "x\/a", "name": "x/a"}`, `{"pref\u0061b" : "x/b", "name": "x/a"}`},
		{nested, xmlMap, `<object type='x&#47;a'/>`, `<object type='x/b'/>`},
		{image, xmlMap, `<image source="../a&amp;b.png"/>`, `<image source="../c.png"/>`},
		{image, "assets/s.lua", "-- it's\nf('a\\38b.png', [[a&b.png]])", "-- it's\nf('c.png', \"c.png\")"},
	} {
		if got := fileRename(content, c.renamed, renames[c.renamed])(c.file, []byte(c.text)); string(got) != c.want {
			t.Errorf("%s became %s, want %s", c.text, got, c.want)
		}
	}
}

func FuzzReplaceStrings(f *testing.F) {
	for name, file := range sample() {
		f.Add(name, file.Data)
	}
	f.Add("a.lua", []byte(`x = 'a\065' .. [[b]] -- "c`))
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		if got := replaceStrings(name, data, func(_, value string) string { return value }); string(got) != string(data) {
			t.Errorf("with no replacement it became %q", got)
		}
		replaceStrings(name, data, func(key, _ string) string { return key })
	})
}
