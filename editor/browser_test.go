package editor

import (
	"archive/zip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/storage"

	"pinwheel/internal/browsertest"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

// A visitor uses the editor in Chromium.
type visitor struct {
	user
	page *browsertest.Page
	site string
}

// visitPlayground runs a script before each load of the page.
func visitPlayground(t *testing.T, script string) visitor {
	v := visitor{user: user{t: t, dir: t.TempDir()}}
	v.must(os.CopyFS(v.dir, playground()))
	v.site = browsertest.Export(t, v.dir, "--editor")
	v.page = browsertest.Start(t, browsertest.Options{Width: 1280, Height: 720})
	v.device = v.page
	v.page.BeforeLoad(`window.unprevented = [];
		addEventListener("keydown", e => e.defaultPrevented || unprevented.push(e.code));` + script)
	v.page.Visit(browsertest.Serve(t, v.site))
	v.Key("F1")
	return v
}

// speedField selects the node that scales the player's speed, and returns its field in the inspector.
func (v visitor) speedField() string {
	v.t.Helper()
	v.runCommand("hero.behavior")
	v.tidy()
	v.ClickAt(v.head("fast"), rawinput.MouseLeft)
	return v.ending("/in/s")
}

func (v visitor) expectIn(widget, text string) {
	v.t.Helper()
	v.page.Until(text+" in "+widget, func() bool {
		_, found := v.Items().In(v.Find(widget)).Find(text)
		return found
	})
}

func (v visitor) expectNoKeyReachedTheBrowser() {
	v.t.Helper()
	if keys := v.page.Eval("unprevented"); keys != "" {
		v.t.Errorf("the browser was left to act on %s", keys)
	}
}

// unzip returns a new folder with a zip file's contents.
func (v visitor) unzip(name string) user {
	v.t.Helper()
	archive, err := zip.OpenReader(name)
	v.must(err)
	defer archive.Close()
	folder := user{t: v.t, dir: v.t.TempDir()}
	v.must(os.CopyFS(folder.dir, archive))
	return folder
}

func (v visitor) download() string {
	v.t.Helper()
	return v.page.Download("playground.zip", func() { v.runCommand("Download the project") })
}

func TestTheKeyboardInChromium(t *testing.T) {
	v := visitPlayground(t, `Object.defineProperty(navigator, "platform", {value: "MacIntel"})`)
	p, field := v.page, v.speedField()
	for _, number := range []string{"120", "-300"} {
		v.set(field, number)
		v.expectIn(field, number)
	}
	// A Mac sends no keyup for a key that is pressed with Cmd.
	p.Hold("Meta+Z")
	p.Release("Meta")
	v.Step(40)
	v.expectIn(field, "120")

	v.Click(field)
	v.Key("Meta+C", "Escape")
	v.Key("Meta+P")
	browsertest.Call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Code: "KeyV", Key: "v", Modifiers: 4, Commands: []string{"paste"}})
	browsertest.Call(p, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "ni", SelectionStart: 2, SelectionEnd: 2})
	v.Find("~120ni")
	v.Type("é")
	v.Find("120é")
	v.Key("Escape")
	p.Eval("unprevented = []") // Pasting is the browser's.

	// A shortcut ends the field, and runs its command.
	inField := func(chords ...string) {
		v.Click(field)
		v.Key(chords...)
	}
	inField("Alt+Left", "Ctrl+S")
	v.Find("Saved hero.behavior")
	inField("F5")
	v.expectIn("#timeline/play", "Play")
	inField("Ctrl+P")
	v.Find("Run a command or open a file")
	v.Key("Escape")
	inField("F1")
	v.Find("F1  editor")
	v.Key("F1")
	inField("F3", "F3")
	inField("Ctrl+R")
	v.expectNoKeyReachedTheBrowser()

	openNodeMenu := func() {
		v.ClickAt(v.emptySpot(), rawinput.MouseRight)
		v.Type("Wait")
		v.Find("Wait")
	}
	openNodeMenu()
	v.Key("Escape", "F5", "F5", "Ctrl+R", "F3", "F3", "Alt+Left", "Ctrl+S", "F1")
	v.Find("F1  editor")
	v.Key("F1")
	v.expectNoKeyReachedTheBrowser()

	openNodeMenu()
	v.Key("Escape")
	v.selectEntity("Player")
	v.Click("#bar/play")
	p.Hold("Left")
	v.expectIn(node("axis"), "-1, 0")
	p.Eval(`dispatchEvent(new Event("blur"))`)
	v.expectIn(node("axis"), "0, 0")
	field = v.speedField()
	v.set(field, "45")
	v.expectIn(field, "45")
	v.Key("Alt+N")
	v.Find("New flow")
}

func TestProjectsInChromium(t *testing.T) {
	v := visitPlayground(t, "")
	p := v.page
	v.set(v.speedField(), "75")
	p.Reload()
	v.Find("Restored your unsaved edits to hero.behavior.")
	v.expectIn(v.speedField(), "75")
	v.Key("Ctrl+S")
	p.Reload()
	v.expectIn(v.speedField(), "75")
	if p.Questions() != 1 {
		t.Errorf("the browser asked %d times, want only when there was unsaved work", p.Questions())
	}

	coin, err := filepath.Abs("../assets/sprites/coin.png")
	v.must(err)
	p.Drop(geom.V(600, 300), coin)
	v.Find("~Imported coin.png")
	packed := v.download()
	v.unzip(packed).saved(heroFile, `{"value": 75}`)
	if output, err := exec.Command(browsertest.Command(t), "sim", packed, "--frames", "1").CombinedOutput(); err != nil || !strings.Contains(string(output), "Drifter") {
		t.Errorf("the desktop did not run the download: %v\n%s", err, output)
	}

	v.runCommand("New project")
	p.Save("templates")
	v.enter("platformer")
	v.Find("Far hills")
	p.Save("platformer")
	p.Choose(func() { v.runCommand("Open a zip") }, packed)
	v.Find("Drifter")
	v.expectIn(v.speedField(), "75")
	if again := v.unzip(v.download()); again.disk("assets/sprites/coin.png") == "" {
		t.Error("the image did not come back")
	}

	// This is another origin, since Chromium goes by an old quota for a while once it has written.
	origin := strings.TrimSuffix(browsertest.Serve(t, v.site), "/")
	browsertest.Call(p, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: origin, QuotaSize: new(1.0)})
	p.Visit(origin)
	v.Key("F1")
	v.ClickAt(v.emptySpot(), rawinput.MouseLeft)
	v.Key("F")
	v.set(node("fast/field/s"), "80")
	v.Find("~The browser's storage is full.")
	p.Save("full")
	v.unzip(p.Download("playground.zip", func() { v.Click("Download") })).saved(heroFile, `{"value": 80}`)

	site := v.unzip(p.Download("playground-web.zip", func() { v.runCommand("Export for the web") }))
	v.unzip(filepath.Join(site.dir, "game.zip")).saved(heroFile, `{"value": 80}`)
	p.Visit(browsertest.Serve(t, site.dir))
	v.Key("F1")
	if p.Eval("document.title") != "Playground" || v.Has("#bar/close") {
		t.Errorf("the export is titled %q, and shows %v", p.Eval("document.title"), v.Items())
	}

	p.BeforeLoad(`Object.defineProperty(window, "indexedDB", {get() { throw new DOMException("denied", "SecurityError") }})`)
	p.Visit(origin)
	v.Key("F1")
	v.Find("~The browser refuses this page its storage.")
	v.Key("Escape")
	p.Resize(390, 700)
	v.Find("Too narrow for the editor")
	p.Save("narrow")
}
