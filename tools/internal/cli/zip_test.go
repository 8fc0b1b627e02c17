package cli

import (
	"os"
	"path/filepath"
	"testing"

	"pinwheel/internal/projectzip"
)

func TestCommandsTakeAZippedProject(t *testing.T) {
	files, err := projectzip.Read(os.DirFS("../../../internal/templates/empty"))
	if err != nil {
		t.Fatal(err)
	}
	files["tests/wrong.play"] = []byte("2 expect faults == 7\n")
	files["scenes/untidy.scene"] = []byte(`{"version":1}`)
	packed, err := projectzip.Pack(files)
	if err != nil {
		t.Fatal(err)
	}
	name := filepath.Join(t.TempDir(), "game.zip")
	writeFile(t, name, packed)
	pinwheel("check", name).want(t, 0)
	pinwheel("sim", name, "--frames", "3").want(t, 0, `"frame": 3`)
	pinwheel("test", name).want(t, 1, "wrong.play:1")
	pinwheel("fmt", name).want(t, 1, "untidy.scene:1:1: error: cannot be written")
	pinwheel("ops", "--schema", name).want(t, 1, "pinwheel: this project is built into the program or in a zip file")

	writeFile(t, name, packed[:100])
	pinwheel("sim", name, "--frames", "3").want(t, 2, "game.zip\": it is damaged")
	pinwheel("check", name+".zip").want(t, 2, "cannot open")
}
