package compile

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// Each golden file has a behavior, its graph after the passes, and its instructions.
func TestGolden(t *testing.T) {
	paths, err := filepath.Glob("testdata/golden/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("there are no golden files", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			want := string(txtar.Format(archive))
			behavior := archive.Files[0]
			unit := compileAmong(t, map[string]string{behavior.Name: string(behavior.Data)}, behavior.Name, nil)
			if len(unit.Problems) > 0 {
				t.Fatal(unit.Problems)
			}
			archive.Files = []txtar.File{
				behavior,
				{Name: "graph", Data: []byte(unit.Program.String())},
				{Name: "instructions", Data: []byte(unit.Program.Disassemble())},
			}
			got := txtar.Format(archive)
			if *update {
				if err := os.WriteFile(path, got, 0o644); err != nil {
					t.Fatal(err)
				}
			} else if diff := cmp.Diff(want, string(got)); diff != "" {
				t.Errorf("run with -update if this is meant (-want +got):\n%s", diff)
			}
		})
	}
}
