package editor

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"pinwheel/editor/internal/ui/uitest"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/browser"
	"pinwheel/internal/browser/fakebrowser"
	"pinwheel/internal/draw"
	"pinwheel/internal/export"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/player"
	"pinwheel/internal/projectzip"
	"pinwheel/internal/rawinput"
)

// A pageRig is an editor in a page of a fake browser.
type pageRig struct {
	*rig
	browser *fakebrowser.Browser
	library *browser.Library
}

func newPageRig(t *testing.T, b *fakebrowser.Browser) *pageRig {
	r := &pageRig{rig: &rig{user: user{t: t}}, browser: b}
	r.reload()
	return r
}

// reload gives the editor no chance to clean up.
func (r *pageRig) reload() {
	published, err := projectzip.Read(playground())
	r.must(err)
	clear(r.browser.Locks)
	r.library = browser.OpenLibrary(r.browser, published)
	r.open(r.library.Start())
	r.d = uitest.New(r.t, func(in rawinput.Snapshot) *draw.Frame { r.in = in; return r.player.Tick(in) })
	r.d.In.InPage = true
	r.device = r.d
	r.Step(1)
}

func (r *pageRig) open(p *browser.Project) {
	r.player = player.New(session.New(world.LoadStore(world.Catalog(), p.Store), "main", session.Options{}), nil, r)
	r.e = newEditor(r.player, Options{Store: p.Store, Open: true, Page: &Page{
		Browser: r.browser, Library: r.library, Project: p,
		Templates: func() []Template {
			return []Template{{Name: "topdown", Files: map[string][]byte{"pinwheel.json": []byte(`{"version": 1, "title": "Gem Heist"}`), mainScene: playground()["scenes/other.scene"].Data}}}
		},
		Switch: func(next *browser.Project) { r.e.release(); r.open(next) },
	}})
}

func (r *pageRig) setSpeed(speed string) {
	r.t.Helper()
	r.runCommand("hero.behavior")
	r.tidy()
	r.ClickAt(r.head("fast"), rawinput.MouseLeft)
	r.set(r.ending("/in/s"), speed)
}

func (r *pageRig) expectSpeed(speed string, unsaved bool) {
	r.t.Helper()
	running := string(r.e.session.Content().File(heroFile).Data)
	if !strings.Contains(running, `{"value": `+speed+`}`) || (len(r.e.files.Unsaved()) > 0) != unsaved {
		r.t.Fatalf("want the speed %s and unsaved %t, with %v unsaved in\n%s", speed, unsaved, workspace.PathsOf(r.e.files.Unsaved()), running)
	}
}

func (r *pageRig) downloaded() fstest.MapFS {
	r.t.Helper()
	data := r.browser.Downloads["playground.zip"]
	if data == nil {
		r.t.Fatal("nothing was downloaded")
	}
	return fstest.MapFS{"playground (1).ZIP": {Data: data}}
}

func (r *pageRig) drop(files fs.FS) {
	r.d.In.Dropped = files
	r.Step(1)
	r.d.In.Dropped = nil
	r.Step(2)
}

func TestAPageKeepsEditsAcrossAReload(t *testing.T) {
	r := newPageRig(t, fakebrowser.New())
	if r.browser.Asks || r.e.page.Project.Stored() {
		t.Error("looking at the game counts as work")
	}
	r.setSpeed("75")
	if !r.browser.Asks || r.browser.Title != "Playground (unsaved)" {
		t.Errorf("the page is titled %q, and would ask before it closes: %t", r.browser.Title, r.browser.Asks)
	}
	r.reload()
	r.Find("Restored your unsaved edits to hero.behavior.")
	r.expectSpeed("75", true)
	r.Key("Ctrl+S")
	r.Find("Saved hero.behavior")
	if r.browser.Asks {
		t.Error("the page would ask, though all is saved")
	}
	r.reload()
	r.expectSpeed("75", false)
}

func TestAPageHoldsSeveralProjects(t *testing.T) {
	r := newPageRig(t, fakebrowser.New())
	r.setSpeed("75")
	r.runCommand("Download the project")
	r.setSpeed("80")

	r.runCommand("New project")
	r.enter("topdown")
	if title := r.browser.Title; title != "Gem Heist" {
		t.Fatalf("the new project is %q", title)
	}
	r.Key("Ctrl+O")
	r.enter("Playground")
	r.expectSpeed("80", true)

	r.browser.Chosen = r.downloaded()
	r.runCommand("Open a zip")
	r.expectSpeed("75", false)
	r.runCommand("New project")
	r.enter("this page's game")
	r.expectSpeed("60", false)
	r.drop(r.downloaded())
	r.reload()
	r.expectSpeed("75", false)
	folder := fstest.MapFS{}
	for name, file := range playground() {
		folder["mine/"+name] = file
	}
	r.drop(folder)
	r.expectSpeed("60", false)

	r.drop(fstest.MapFS{"photos.zip": {Data: []byte("<html>")}})
	r.Find("It is damaged, or is not a zip file.")
	r.Key("Escape")
	r.runCommand("Delete a project")
	r.enter("Gem Heist")
	r.Click("Delete")
	if entries, _ := r.library.List(); len(entries) != 5 {
		t.Errorf("the library has %v", entries)
	}
}

func TestFullStorageOffersTheDownloadAndRoom(t *testing.T) {
	r := newPageRig(t, fakebrowser.New())
	r.setSpeed("70")
	r.library.Add(map[string][]byte{"pinwheel.json": []byte(`{"title": "Old"}`)})
	r.browser.Full = true
	r.Key("Ctrl+J")
	r.Step(rememberTicks)
	if r.Has("Not kept") {
		t.Error("the editor's layout counts as the user's work")
	}
	r.Key("Ctrl+J")
	r.setSpeed("75")
	r.Find("~The browser's storage is full.")
	r.Click("Go on")
	r.Find("Not kept")
	r.Key("Ctrl+S")
	r.Find("Save failed")
	r.Click("Download")
	files, err := projectzip.Open(r.downloaded(), "playground (1).ZIP")
	if err != nil || !strings.Contains(string(files[heroFile]), "75") || len(files) != len(playground()) {
		t.Fatalf("the download has %d files, and %s: %v", len(files), files[heroFile], err)
	}

	r.Click("Not kept")
	r.Click("Delete a project…")
	r.enter("Old")
	r.browser.Full = false
	r.Click("Delete")
	if r.Has("Not kept") {
		t.Error("the warning outlasts its cause")
	}
	r.reload()
	r.expectSpeed("75", true)
}

func TestWithNoStorageWorkGoesOnInMemory(t *testing.T) {
	b := fakebrowser.New()
	b.Refused = true
	r := newPageRig(t, b)
	r.Find("~The browser refuses this page its storage.")
	r.Click("Go on")
	r.setSpeed("75")
	r.Key("Ctrl+S")
	r.Find("~only until this page closes")
	if !r.browser.Asks {
		t.Error("the page would close without a question")
	}
	r.runCommand("New project")
	r.enter("topdown")
	r.Find("Leave this project?")
	r.Click("Download")
	r.drop(r.downloaded())
	r.Click("Leave")
	r.expectSpeed("75", false)
}

func TestAPageExportsWhatIsRunning(t *testing.T) {
	r := newPageRig(t, fakebrowser.New())
	r.setSpeed("75")
	r.e.page.export(func(context.Context, export.Request) ([]byte, error) { return nil, errors.New("the player is missing") })
	r.await("The player is missing.")
	r.e.page.export(func(_ context.Context, request export.Request) (packed []byte, _ error) {
		for _, f := range request.Files {
			packed = append(packed, f.Data...)
		}
		return packed, nil
	})
	r.await("Exported playground-web.zip")
	if !strings.Contains(string(r.browser.Downloads["playground-web.zip"]), `{"value": 75}`) {
		t.Error("the export lacks the unsaved edit")
	}
}

func TestAPageUsesNoChordThatTheBrowserKeeps(t *testing.T) {
	r := newPageRig(t, fakebrowser.New())
	r.runCommand("drift.behavior")
	r.Click("File")
	r.Find("Alt+W")
	if r.Has("Ctrl+N") || r.Has("Quit") {
		t.Errorf("the menu has %v", r.Items())
	}
	r.Key("Escape", "Alt+W")
	if r.Has("#canvas/node/spin") {
		t.Error("Alt+W did not close the tab")
	}
	r.d.In.Mac = true
	r.Step(1)
	owners := map[string]string{}
	for _, c := range r.e.commands() {
		label := r.e.u.ChordLabel(c.Chord)
		if earlier, taken := owners[label]; taken && earlier != c.Chord {
			t.Errorf("%s and %s are both %s", earlier, c.Chord, label)
		}
		owners[label] = c.Chord
	}
	if owners["Option+N"] != "Ctrl+N" || owners["Cmd+Z"] != "Ctrl+Z" {
		t.Errorf("the chords are %v", owners)
	}
}

func TestANarrowPageSaysSo(t *testing.T) {
	r := newPageRig(t, fakebrowser.New())
	r.d.In.Size = geom.V(390, 800)
	r.Step(2)
	r.Find("Too narrow for the editor")
	r.Click("Play")
	r.d.In.Size = geom.V(1000, 300)
	r.Step(2)
	r.Click("F1  editor")
	r.Find("Too short for the editor")
	r.d.In.Size = geom.V(minWindowWidth, minWindowHeight)
	r.Step(2)
	r.Find("#bar/close")
	r.d.In.Size = geom.V(640, 360)
	r.Step(2)
	r.Click("Open anyway")
	r.Find("#bar/close")
}

func TestAPickerInAPageWaitsForTheBrowsersChooser(t *testing.T) {
	r := newPageRig(t, fakebrowser.New())
	sound, err := os.ReadFile("../assets/sounds/coin.wav")
	r.must(err)
	r.runCommand("hero.behavior")
	r.tidy()
	r.ClickAt(r.emptySpot(), rawinput.MouseRight)
	r.enter("PlaySound")
	r.Click("Import…")
	chosen := make(chan fs.FS, 1)
	r.e.page.chosen = chosen
	r.Step(5)
	chosen <- fstest.MapFS{"ding.wav": {Data: sound}}
	r.Step(4)
	if hero := string(r.e.files.Bytes(heroFile)); !strings.Contains(hero, "sounds/ding.wav") {
		t.Errorf("the picker did not get the file:\n%s", hero)
	}
}
