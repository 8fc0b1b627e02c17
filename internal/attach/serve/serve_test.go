//go:build !js

package serve

import (
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/attach/transport"
	"pinwheel/internal/game/session/sessiontest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startServer(t *testing.T) (s *Server, url, dir string) {
	dir = sessiontest.Copy(t, "../../game/session/sessiontest/testdata")
	store, watcher := sessiontest.Watch(t, dir)
	listener, err := transport.Bind("")
	must(t, err)
	site := map[string][]byte{"index.html": []byte("<head></head>"), "game.wasm": []byte("engine")}
	s = Start(listener, Options{Store: store, Watcher: watcher, Site: site, Settings: Settings{Scene: "other"}, Log: func(string) {}})
	t.Cleanup(s.Close)
	return s, s.URLs()[0], dir
}

func get(t *testing.T, url string) (status int, text string) {
	response, err := http.Get(url)
	must(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(data)
}

func TestOnlyTheLinkOpensThePage(t *testing.T) {
	s, url, _ := startServer(t)
	if _, text := get(t, strings.TrimSuffix(url, "/")); !strings.Contains(text, marker) {
		t.Errorf("the page is %q", text)
	}
	root, wrong := strings.Replace(url, s.secret+"/", "", 1), strings.Replace(url, s.secret, strings.ToLower(s.secret)+"X", 1)
	for _, other := range []string{root, root + "game.wasm", wrong, wrong + "game.wasm", url + sessiontest.HeroFile} {
		if status, text := get(t, other); status == http.StatusOK {
			t.Errorf("%s gave %q", other, text)
		}
	}
	if _, err := Join(t.Context(), wrong); err == nil {
		t.Error("a page joined with a wrong secret")
	}
	foreign := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://elsewhere.test"}}}
	if _, _, err := websocket.Dial(t.Context(), url+pageSocket, foreign); err == nil { //nolint:bodyclose // Dial closes it.
		t.Error("a page of another origin joined")
	}
}

func TestThePageSharesTheServersFolder(t *testing.T) {
	s, url, dir := startServer(t)
	page, err := Join(t.Context(), url)
	must(t, err)
	if _, err := page.Store.Read(sessiontest.HeroFile); err != nil || page.Settings.Scene != "other" {
		t.Fatalf("it has the settings %+v, and %v", page.Settings, err)
	}
	go page.stayConnected(nil)
	until := func(what string, holds func() bool) {
		t.Helper()
		for end := time.Now().Add(time.Minute); !holds(); page.takeChanges() {
			if time.Now().After(end) {
				t.Fatal("waited in vain until", what)
			}
			time.Sleep(10 * time.Millisecond)
		}
	}
	has := func(path string) bool { _, err := page.Store.Read(path); return err == nil }

	must(t, page.Store.Write("assets/saved.lua", []byte("-- from the page")))
	if data, _ := os.ReadFile(filepath.Join(dir, "assets/saved.lua")); string(data) != "-- from the page" {
		t.Errorf("the folder has %q", data)
	}
	for _, path := range []string{"assets/run.sh", "main.lua", ".git/a.play"} {
		err := page.Store.Write(path, []byte("x"))
		if _, statErr := os.Stat(filepath.Join(dir, path)); err == nil || !errors.Is(statErr, fs.ErrNotExist) {
			t.Errorf("the page saved %s", path)
		}
	}
	must(t, os.WriteFile(filepath.Join(dir, "assets/new.lua"), nil, 0o666))
	until("a new file arrives", func() bool { return has("assets/new.lua") })

	// What changes while the page is cut off arrives when it is back.
	s.currentPage().Drop(protocol.ErrSilent)
	must(t, os.Remove(filepath.Join(dir, "assets/new.lua")))
	until("the file goes", func() bool { return !has("assets/new.lua") })

	_, err = Join(t.Context(), url)
	must(t, err)
	<-page.currentServer().Closed()
	if err := page.Store.Write("assets/late.lua", nil); err == nil || !strings.Contains(err.Error(), "another page") {
		t.Errorf("a page that was replaced saved with %v", err)
	}
}
