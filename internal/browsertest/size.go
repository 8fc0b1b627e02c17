package browsertest

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"testing"
)

// CheckPlayerSize fails the test if the engine of a web export without the editor is over the size that the manual promises.
func CheckPlayerSize(t testing.TB, site string) {
	t.Helper()
	const limit = 7_000_000
	wasm, err := os.ReadFile(filepath.Join(site, "game.wasm"))
	if err != nil {
		t.Fatal(err)
	}
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	_, _ = w.Write(wasm) // A Buffer does not fail.
	_ = w.Close()
	t.Logf("game.wasm is %d bytes, and %d with gzip", len(wasm), compressed.Len())
	if compressed.Len() > limit {
		t.Errorf("that is over the limit of %d; go build -ldflags=-dumpdep -tags pinwheel_player shows what links what", limit)
	}
}
