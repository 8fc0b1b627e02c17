package export_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"
)

// A browser is one page of headless Chromium, driven by the DevTools protocol over a pair of pipes.
type browser struct {
	t        *testing.T
	commands *os.File
	replies  *bufio.Reader
	calls    int
	session  string
	loaded   bool
	console  strings.Builder
}

type fields map[string]any

func findChromium(t *testing.T) string {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot pass the browser its pipes")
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

func startBrowser(t *testing.T, chromium string) *browser {
	theirCommands, commands, err := os.Pipe()
	must(t, err)
	replies, theirReplies, err := os.Pipe()
	must(t, err)
	// Not t.TempDir, whose removal would fail the test if a child of the browser were still writing.
	profile, err := os.MkdirTemp("", "chromium")
	must(t, err)
	process := exec.Command(chromium, "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile,
		"--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--mute-audio", "--no-first-run", "--disable-quic", "--disable-sync",
		"--disable-background-networking", "--disable-component-update", "--no-proxy-server",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	if os.Geteuid() == 0 { // it refuses to start as root with its sandbox
		process.Args = append(process.Args, "--no-sandbox")
	}
	process.ExtraFiles = []*os.File{theirCommands, theirReplies}
	must(t, process.Start())
	theirCommands.Close()
	theirReplies.Close()
	t.Cleanup(func() {
		commands.Close() // which asks it to quit
		replies.Close()
		defer time.AfterFunc(10*time.Second, func() { _ = process.Process.Kill() }).Stop()
		_ = process.Wait()
		_ = os.RemoveAll(profile)
	})
	must(t, replies.SetReadDeadline(time.Now().Add(5*time.Minute)))

	b := &browser{t: t, commands: commands, replies: bufio.NewReader(replies)}
	target := b.call("Target.createTarget", fields{"url": "about:blank"}).TargetID
	b.session = b.call("Target.attachToTarget", fields{"targetId": target, "flatten": true}).SessionID
	b.call("Runtime.enable", nil)
	b.call("Page.enable", nil)
	b.call("Emulation.setDeviceMetricsOverride", fields{"width": 640, "height": 360, "deviceScaleFactor": 1, "mobile": false})
	return b
}

// A result has what these tests read from any reply.
type result struct {
	TargetID, SessionID string
	Data                []byte
	Result              struct{ Value string }
}

func (b *browser) call(method string, params fields) result {
	b.t.Helper()
	b.calls++
	request, err := json.Marshal(struct {
		ID      int    `json:"id"`
		Method  string `json:"method"`
		Params  fields `json:"params,omitempty"`
		Session string `json:"sessionId,omitempty"`
	}{b.calls, method, params, b.session})
	must(b.t, err)
	_, err = b.commands.Write(append(request, 0))
	must(b.t, err)
	for {
		text, err := b.replies.ReadBytes(0)
		must(b.t, err)
		var reply struct {
			ID            int
			Method        string
			Result        result
			Params, Error json.RawMessage
		}
		must(b.t, json.Unmarshal(text[:len(text)-1], &reply))
		switch {
		case reply.Error != nil:
			b.t.Fatalf("%s: %s", method, reply.Error)
		case reply.ID == b.calls:
			return reply.Result
		case reply.Method == "Page.loadEventFired":
			b.loaded = true
		case reply.Method == "Runtime.consoleAPICalled" || reply.Method == "Runtime.exceptionThrown":
			fmt.Fprintf(&b.console, "%.400s\n", reply.Params)
		}
	}
}

// visit returns when the page has loaded, since it cannot be looked at before.
func (b *browser) visit(url string) {
	b.call("Page.navigate", fields{"url": url})
	for b.loaded = false; !b.loaded; time.Sleep(20 * time.Millisecond) {
		b.call("Browser.getVersion", nil) // any call reads the events before its reply
	}
}

// text is the value of a JavaScript expression, as a string.
func (b *browser) text(expression string) string {
	return b.call("Runtime.evaluate", fields{"expression": "String(" + expression + ")"}).Result.Value
}

func (b *browser) screenshot() image.Image {
	shot, err := png.Decode(bytes.NewReader(b.call("Page.captureScreenshot", nil).Data))
	must(b.t, err)
	return shot
}

// await takes screenshots until something holds, and keeps the last.
func (b *browser) await(what string, holds func(image.Image) bool) {
	b.t.Helper()
	for end := time.Now().Add(90 * time.Second); ; time.Sleep(100 * time.Millisecond) {
		shot := b.screenshot()
		if done := holds(shot); done || time.Now().After(end) {
			keep(b.t, what, shot)
			if !done {
				b.t.Fatalf("never saw %s; the page says %q, and the console:\n%s", what, b.text("document.body.innerText"), &b.console)
			}
			return
		}
	}
}
