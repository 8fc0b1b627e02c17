package export_test

import (
	"image"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pinwheel/internal/browsertest"
)

func TestWebExportPlaysInABrowser(t *testing.T) {
	browsertest.Need(t)
	const title = `Fox </title><script>alert("&amp;")</script>`
	dir := newProject(t, "empty")
	settings, site := filepath.Join(dir, "pinwheel.json"), filepath.Join(dir, "site")
	write(t, settings, strings.Replace(read(t, settings), `"my game"`, strconv.Quote(title), 1))
	pinwheel.in(".").run(t, 0, "Exported", "export", dir, "--web", "--out", site)
	write(t, filepath.Join(site, "notes.txt"), "mine")
	pinwheel.in(".").run(t, 0, "Exported", "export", dir, "--web", "--out", site)
	if read(t, filepath.Join(site, "notes.txt")) != "mine" {
		t.Error("exporting again changed a file of the user's")
	}

	// Served below the root, as game hosts do, and held back until the loading page has been seen.
	seen, files := make(chan struct{}), http.StripPrefix("/games/fox/", http.FileServer(http.Dir(site)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".wasm") {
			select {
			case <-seen:
			case <-r.Context().Done():
			}
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	b := browsertest.Start(t, browsertest.Options{})
	b.Visit(server.URL + "/games/fox/")
	b.UntilText("Loading")
	if got := b.Eval("document.title"); got != title || !strings.Contains(b.Text(), title) {
		t.Errorf("the page's title is %q, and it says %q", got, b.Text())
	}
	close(seen)

	start, gem, wall := image.Pt(7, 5), image.Pt(12, 5), image.Pt(18, 5)
	b.UntilShown("the hero and the gem", func(shot image.Image) bool {
		return count(shot, start, foxOrange) > 20 && count(shot, gem, gemBlue) > 20
	})
	// There is no click first: the page must have given the game the keyboard.
	b.Hold("Right")
	b.UntilShown("the hero at the wall and the gem taken", func(shot image.Image) bool {
		return count(shot, wall, foxOrange) > 20 && count(shot, start, foxOrange) == 0 && count(shot, gem, gemBlue) == 0
	})

	// The program's built-in sample must not stand in for a game that did not arrive.
	write(t, filepath.Join(site, "game.zip"), "<h1>Sign in</h1>")
	b.Visit(server.URL + "/games/fox/")
	b.UntilText("The game has stopped")
	if !strings.Contains(b.Console(), "game.zip is damaged") {
		t.Errorf("the console says:\n%s", b.Console())
	}
	must(t, os.Remove(filepath.Join(site, "game.zip")))
	b.Visit(server.URL + "/games/fox/")
	b.UntilText("game.zip is missing")
	b.Visit("file://" + filepath.Join(site, "index.html"))
	b.UntilText("on a web server")
}
