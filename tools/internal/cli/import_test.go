package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func TestImport(t *testing.T) {
	const art = "../../../assets/sprites/"
	dir := frozenCopy(t)
	sprite := filepath.Join(t.TempDir(), "ghost.png")
	use := func(name string) {
		data, err := os.ReadFile(art + name)
		if err != nil {
			t.Fatal(err)
		}
		writeFile(t, sprite, data)
	}
	use("coin.png")
	pinwheel("import", "--into", dir, sprite, "import.go").want(t, statusFailed, filepath.Join(dir, "assets", "sprites", "ghost.png"), "cannot import import.go")
	use("tiles.png")
	pinwheel("import", "--into", dir, sprite).want(t, 0, "ghost_2.png")
	pinwheel("import", "--into", dir, "--replace", sprite).want(t, 0, "ghost.png")
	pinwheel("import", "--into", dir, "none.png").want(t, statusFailed, "cannot read none.png")
	pinwheel("check", dir).want(t, 0)
}
