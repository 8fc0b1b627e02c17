// Package browsertest drives web exports in headless Chromium.
//
//	site := browsertest.Export(t, dir, "--editor")
//	p := browsertest.Start(t, browsertest.Options{})
//	p.Visit(browsertest.Serve(t, site))
//	p.Key("F1")
//	p.Click("Guard")
//	p.Find("~guard.behavior")
//
// A page runs in real time, so every step waits for ticks or for a condition, and never for a
// length of time. Rendering in software is slow, so a game paints only for a screenshot. Things in
// the editor are named by the queries of [draw.Items.Find].
//
// Without Chromium the test is skipped, unless CI is set, when it fails.
package browsertest

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"iter"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/wintest/gesture"
)

// patience is how long any one step may take, on a machine that is very busy.
const patience = 3 * time.Minute

// Options say how to start a browser.
type Options struct {
	Width, Height int                            // 0 means 640 by 360
	Flags         []chromedp.ExecAllocatorOption // for Chromium, besides the usual ones
}

// A Page is the one tab of a browser. Any failure ends the test, with the page's text and console.
type Page struct {
	gesture.Gestures
	t   testing.TB
	ctx context.Context

	mouse     geom.Vec2
	modifiers int64 // that are held

	lock      sync.Mutex
	console   strings.Builder
	questions int
}

// Start opens a browser with empty storage, which can reach only this machine. It is closed when the test ends.
func Start(t testing.TB, o Options) *Page {
	t.Helper()
	flags := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(Need(t)), chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	}, o.Flags)
	ctx, kill := chromedp.NewExecAllocator(context.Background(), flags...)
	t.Cleanup(kill)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	p := &Page{t: t, ctx: ctx}
	p.Gestures = gesture.Gestures{Mouse: p, Test: t}
	// The browser lives as long as the context of its first action, so that one has no timeout.
	p.check(chromedp.Do(ctx))
	go p.keepConsole(chromedp.Console(ctx))
	go p.answerQuestions(chromedp.Events(ctx, page.JavascriptDialogOpening))
	p.BeforeLoad("window.pinwheelProbe = {ticks: 0, paint: false}")
	if o.Width == 0 {
		o.Width, o.Height = 640, 360
	}
	p.Resize(o.Width, o.Height)
	return p
}

// Need returns Chromium's path. It skips the test if there is none.
func Need(t testing.TB) string {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("browser tests do not run on Windows")
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("this test needs chromium on the PATH, and CI is set")
	}
	t.Skip("this test needs chromium on the PATH")
	return ""
}

// Serve serves a folder until the test ends, and returns its address.
func Serve(t testing.TB, dir string) string {
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)
	return server.URL + "/"
}

func (p *Page) keepConsole(messages iter.Seq2[chromedp.ConsoleMessage, error]) {
	for message, err := range messages {
		if err == nil {
			p.lock.Lock()
			fmt.Fprintf(&p.console, "%.1000s\n", message)
			p.lock.Unlock()
		}
	}
}

func (p *Page) answerQuestions(opened iter.Seq2[page.EventJavascriptDialogOpening, error]) {
	for _, err := range opened {
		if err == nil {
			p.lock.Lock()
			p.questions++
			p.lock.Unlock()
			// If this fails, so does the step that is waiting for it.
			_, _ = chromedp.Call(p.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		}
	}
}

// Console is all that pages have logged.
func (p *Page) Console() string {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.console.String()
}

// Questions counts the browser's own dialogs, such as "Leave site?". Each is answered with yes.
func (p *Page) Questions() int {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.questions
}

func (p *Page) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("%v\nThe console:\n%s", err, p.Console())
	}
}

// Run runs one of chromedp's actions.
func Run[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	p.check(err)
	return result
}

// Call sends a command of the DevTools protocol.
func Call[P, R any](p *Page, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	return Run(p, func(ctx context.Context, t *chromedp.Target) (R, error) { return cdp.Call(ctx, t, command, params) })
}

// BeforeLoad makes a script run before those of each page or frame that is loaded from now on.
func (p *Page) BeforeLoad(script string) {
	p.t.Helper()
	Call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// Visit loads a page. Its game may not have started yet.
func (p *Page) Visit(url string) {
	p.t.Helper()
	Run(p, chromedp.Navigate(url))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	Run(p, chromedp.Reload())
}

// Resize changes the size of the window.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	Run(p, chromedp.EmulateViewport(int64(width), int64(height)))
}

// Eval is the value of a JavaScript expression, as a string. It waits for a promise.
func (p *Page) Eval(expression string) string {
	p.t.Helper()
	return Run(p, chromedp.Evaluate[string]("Promise.resolve("+expression+").then(String)", chromedp.EvalAwaitPromise))
}

// Text is the text of the document, which does not include what the game draws.
func (p *Page) Text() string {
	p.t.Helper()
	return p.Eval("document.body.innerText")
}

// Until waits for a condition. The description completes "never saw".
func (p *Page) Until(what string, holds func() bool) {
	p.t.Helper()
	for end := time.Now().Add(patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(end) {
			p.Save("failure")
			p.check(fmt.Errorf("never saw %s; the page says %q, and shows: %v", what, p.Text(), p.Items()))
		}
	}
}

// UntilText waits until the document has some text.
func (p *Page) UntilText(text string) {
	p.t.Helper()
	p.Until(text, func() bool { return strings.Contains(p.Text(), text) })
}

// UntilShown takes screenshots until a condition holds, and keeps the last for "go test -artifacts".
func (p *Page) UntilShown(what string, holds func(image.Image) bool) {
	p.t.Helper()
	var shot []byte
	p.Until(what, func() bool {
		shot = p.capture()
		return holds(p.decode(shot))
	})
	p.keep(what, shot)
}

// Screenshot is a picture of the window.
func (p *Page) Screenshot() image.Image {
	p.t.Helper()
	return p.decode(p.capture())
}

// Save keeps a screenshot for "go test -artifacts".
func (p *Page) Save(name string) {
	p.t.Helper()
	p.keep(name, p.capture())
}

func (p *Page) keep(name string, shot []byte) {
	p.t.Helper()
	p.check(os.WriteFile(filepath.Join(p.t.ArtifactDir(), name+".png"), shot, 0o666))
}

func (p *Page) decode(shot []byte) image.Image {
	p.t.Helper()
	picture, err := png.Decode(bytes.NewReader(shot))
	p.check(err)
	return picture
}

func (p *Page) capture() []byte {
	p.t.Helper()
	p.Eval(`(async () => {
		pinwheelProbe.paint = true;
		for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
	})()`)
	defer p.Eval("pinwheelProbe.paint = false")
	return Run(p, chromedp.CaptureScreenshot())
}

// Step waits until the game has run n more ticks, and so until it has started.
func (p *Page) Step(n int) {
	p.t.Helper()
	p.Eval(fmt.Sprintf(`(async () => {
		for (const end = pinwheelProbe.ticks + %d; pinwheelProbe.ticks < end;) await new Promise(requestAnimationFrame);
	})()`, n))
}

// Items is the editor's texts and widgets after the last tick.
func (p *Page) Items() draw.Items {
	p.t.Helper()
	return Run(p, chromedp.Evaluate[draw.Items]("pinwheelProbe.items?.() ?? []"))
}

// Has reports whether something is on screen.
func (p *Page) Has(query string) bool {
	p.t.Helper()
	_, ok := p.Items().Find(query)
	return ok
}

// Find waits for something to be on screen, and returns where it is.
func (p *Page) Find(query string) geom.Rect {
	p.t.Helper()
	var item draw.Item
	p.Until(query, func() (found bool) {
		item, found = p.Items().Find(query)
		return found
	})
	return item.Rect
}

// At is the middle of what Find returns.
func (p *Page) At(query string) geom.Vec2 {
	p.t.Helper()
	return p.Find(query).Center()
}
