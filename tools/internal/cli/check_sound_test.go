package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyCheckDecodesASoundThatNothingPlays(t *testing.T) {
	ogg, err := os.ReadFile("../../../internal/game/sound/testdata/22050.ogg")
	if err != nil {
		t.Fatal(err)
	}
	ogg[len(ogg)-10] ^= 1
	dir, standalone := frozenCopy(t), filepath.Join(t.TempDir(), "bad.ogg")
	writeFile(t, filepath.Join(dir, "assets", "bad.ogg"), ogg)
	writeFile(t, standalone, ogg)
	pinwheel("sim", dir, "--frames", "1").want(t, 0)
	for _, path := range []string{dir, standalone} {
		pinwheel("check", path).want(t, 1, "bad.ogg:1:1: error: it is damaged after")
	}
}
