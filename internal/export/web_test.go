package export_test

import (
	"archive/zip"
	"fmt"
	"html"
	"image"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"pinwheel/internal/browsertest"
	"pinwheel/internal/geom"
)

// Each export links the player, so these tests share one, of the empty template.
func TestWebExport(t *testing.T) {
	const title = `Fox </title><script>alert("&amp;")</script>`
	dir := newProject(t, "empty")
	settings, zipped := filepath.Join(dir, "pinwheel.json"), filepath.Join(dir, "site.zip")
	write(t, settings, strings.Replace(read(t, settings), `"my game"`, strconv.Quote(title), 1))
	pinwheel.in(".").run(t, 0, "itch.io", "export", dir, "--web", "--out", zipped)
	archive, err := zip.OpenReader(zipped)
	must(t, err)
	defer archive.Close()
	site := t.TempDir()
	must(t, os.CopyFS(site, archive))

	t.Run("is small", func(t *testing.T) { browsertest.CheckPlayerSize(t, site) })
	t.Run("shows its title while it loads", func(t *testing.T) { testLoadingPage(t, site, title) })
	t.Run("plays in another site's frame", func(t *testing.T) { testFrame(t, site) })
	t.Run("says why it cannot start", func(t *testing.T) { testFailures(t, site) })
	t.Run("plays by touch", func(t *testing.T) { testTouch(t, site) })
	t.Run("the Platformer is finished by touch", func(t *testing.T) { testPlatformerByTouch(t, site) })
}

func TestThePlayerImportsNoEditorAndNoCommands(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "-tags", "pinwheel_player", "pinwheel")
	list.Env = append(list.Environ(), "GOOS=js", "GOARCH=wasm")
	packages, err := list.Output()
	must(t, err)
	for _, name := range []string{"pinwheel/editor", "pinwheel/tools/internal", "pinwheel/internal/export", "pinwheel/internal/templates", "attach", "websocket", "net/http", "cbor"} {
		if strings.Contains(string(packages), name) {
			t.Errorf("the player imports %s", name)
		}
	}
}

func serve(t *testing.T, handler http.HandlerFunc) (url string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// These are cells of the empty template's room.
func heroAtStart(shot image.Image) bool {
	return count(shot, image.Pt(7, 5), foxOrange) > 20 && count(shot, image.Pt(12, 5), gemBlue) > 20
}

func heroPastTheGem(shot image.Image) bool {
	return count(shot, image.Pt(18, 5), foxOrange) > 20 && count(shot, image.Pt(7, 5), foxOrange) == 0 && count(shot, image.Pt(12, 5), gemBlue) == 0
}

func testLoadingPage(t *testing.T, site, title string) {
	// It is served below the root, as game hosts do, and held back until the loading page has been seen.
	seen, files := make(chan struct{}), http.StripPrefix("/games/fox/", http.FileServer(http.Dir(site)))
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".wasm") {
			select {
			case <-seen:
			case <-r.Context().Done():
			}
		}
		files.ServeHTTP(w, r)
	})
	p := browsertest.Start(t, browsertest.Options{})
	p.Visit(url + "/games/fox/")
	p.UntilText("Loading")
	if got := p.Eval("document.title"); got != title || !strings.Contains(p.Text(), title) {
		t.Errorf("the page's title is %q, and it says %q", got, p.Text())
	}
	const iconWidth = `fetch(document.querySelector("link").href).then(r => r.blob()).then(createImageBitmap).then(icon => icon.width)`
	if got := p.Eval(iconWidth); got != "64" {
		t.Errorf("the page's icon is %s pixels wide", got)
	}
	close(seen)
	p.UntilShown("the hero and the gem", heroAtStart)
	p.Hold("Right") // There is no click first: the page must have given the game the keyboard.
	p.UntilShown("the hero at the wall", heroPastTheGem)
}

// The sandbox gives the frame an origin of its own, with no storage. That is stricter than itch.io is.
func testFrame(t *testing.T, site string) {
	game := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		http.FileServer(http.Dir(site)).ServeHTTP(w, r)
	})
	store := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><body style="margin: 0; width: 3000px"><style>::-webkit-scrollbar { display: none }</style>
			<iframe src="%s" sandbox="allow-scripts" allow="gamepad 'none'" width="640" height="360" style="border: 0; display: block"></iframe>
			<input style="position: fixed; right: 0; top: 0; width: 9px">`, html.EscapeString(game))
	})
	p := browsertest.Start(t, browsertest.Options{})
	p.Visit(store)
	p.UntilShown("the hero and the gem", heroAtStart)
	p.Eval(`document.querySelector("input").focus()`)
	p.Touch(geom.V(400, 100))
	p.Touch()
	p.Until("the focus in the frame", func() bool { return p.Eval("document.activeElement.tagName") == "IFRAME" })
	p.Hold("Right")
	p.UntilShown("the hero at the wall", heroPastTheGem)
	if scrolled := p.Eval("scrollX"); scrolled != "0" {
		t.Errorf("the arrow key scrolled the outer page by %s", scrolled)
	}
}

func testFailures(t *testing.T, site string) {
	type fault struct {
		file    string
		respond func(w http.ResponseWriter, data []byte)
	}
	var current atomic.Pointer[fault]
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if f := current.Load(); r.URL.Path == "/"+f.file {
			data, _ := fs.ReadFile(os.DirFS(site), f.file)
			f.respond(w, data)
			return
		}
		http.FileServer(http.Dir(site)).ServeHTTP(w, r)
	})
	p := browsertest.Start(t, browsertest.Options{})
	expect := func(f fault, sentence string) {
		current.Store(&f)
		p.Visit(url)
		p.UntilText(sentence)
	}
	for sentence, respond := range map[string]func(http.ResponseWriter, []byte){
		"The file %s is missing from the server.":             func(w http.ResponseWriter, _ []byte) { w.WriteHeader(http.StatusNotFound) },
		"The server refused the file %s, with status 403.":    func(w http.ResponseWriter, _ []byte) { w.WriteHeader(http.StatusForbidden) },
		"The server sent a web page in place of the file %s.": func(w http.ResponseWriter, _ []byte) { fmt.Fprint(w, "\n<h1>Sign in</h1>") },
		"The file %s is damaged or incomplete.":               func(w http.ResponseWriter, data []byte) { _, _ = w.Write(data[:len(data)/8]) },
		"The file %s could not be downloaded.": func(w http.ResponseWriter, data []byte) {
			w.Header().Set("Content-Length", strconv.Itoa(len(data)))
			_, _ = w.Write(data[:len(data)/8])
		},
	} {
		for _, file := range []string{"wasm_exec.js", "game.wasm", "game.zip"} {
			expect(fault{file, respond}, fmt.Sprintf(sentence, file))
		}
	}
	expect(fault{"game.zip", func(w http.ResponseWriter, data []byte) {
		data[100] ^= 1 // inside the first file
		_, _ = w.Write(data)
	}}, "The file game.zip is damaged")

	p.BeforeLoad("HTMLCanvasElement.prototype.getContext = () => null")
	expect(fault{file: "none"}, "This game needs WebGL 2")
	p.BeforeLoad("delete window.WebAssembly")
	expect(fault{file: "none"}, "This game needs WebAssembly")
	p.Visit("file://" + filepath.Join(site, "index.html"))
	p.UntilText("on a web server")
}
