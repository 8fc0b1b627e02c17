//go:build !js

package sysfont

import (
	"image"
	"os"
	"testing"
	"testing/fstest"

	"pinwheel/internal/browsertest"
)

func TestABrowserDrawsWithItsOwnFonts(t *testing.T) {
	if new(Fonts).Mask('川', 10, 0) == nil {
		t.Skip("this machine has no Chinese or Japanese font")
	}
	const scene = `{"version": 1, "background": "#000000", "entities": [{"name": "River", "components": {
		"transform": {"position": [320, 180]}, "text": {"text": "川", "size": 200, "align": "center", "fixed": true, "color": "#ffffff"}}}]}`
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"scenes/main.scene": {Data: []byte(scene)}}); err != nil {
		t.Fatal(err)
	}
	site := browsertest.Export(t, dir)
	p := browsertest.Start(t, browsertest.Options{Width: 640, Height: 360})
	p.Visit(browsertest.Serve(t, site))
	p.UntilShown("three upright strokes, where a box has two", func(shown image.Image) bool { return strokesAcross(shown) == 3 })
}
