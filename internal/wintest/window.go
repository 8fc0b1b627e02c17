package wintest

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/wintest/gesture"
	"pinwheel/internal/wintest/wire"
)

// Options say how to start a program.
type Options struct {
	Binary        string // if set, a copy of the program to run in its place, such as a game that it has exported
	Args          []string
	Dir           string
	Env           []string // added to this process's
	Width, Height int      // 0 means 1280 by 720
	Scale         float64  // of the display, as package screen sees it; 0 means 1
}

// Window is a running program. Any failure ends the test, with the program's output.
// Two clicks in one place with no Step between them are a double click.
type Window struct {
	gesture.Gestures
	t        T
	dir      string
	scale    float64
	guest    *exec.Cmd
	exited   chan struct{}
	requests *gob.Encoder
	replies  *gob.Decoder
}

// Start runs the program for its first two ticks. It is killed when the test ends.
func (p *Program) Start(t T, o Options) *Window {
	t.Helper()
	w := &Window{t: t, scale: cmp.Or(o.Scale, 1), exited: make(chan struct{})}
	w.Gestures = gesture.Gestures{Mouse: w, Test: t}
	NeedGo(t)
	env := display(t)
	w.check(p.build())
	var err error
	w.dir, err = os.MkdirTemp("", "win") // Short, since it holds a socket.
	w.check(err)
	t.Cleanup(func() { _ = os.RemoveAll(w.dir) })
	output, err := os.OpenFile(w.file("output"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	w.check(err)
	defer output.Close()

	host := exec.Command(p.binary("host"), w.file("socket"))
	host.Env, host.Stderr = append(os.Environ(), env...), output
	requests, err := host.StdinPipe()
	w.check(err)
	replies, err := host.StdoutPipe()
	w.check(err)
	w.check(host.Start())
	t.Cleanup(func() {
		_ = host.Process.Kill()
		_ = host.Wait()
	})
	w.requests, w.replies = gob.NewEncoder(requests), gob.NewDecoder(replies)
	var hello wire.Reply
	w.check(w.replies.Decode(&hello))

	w.guest = exec.Command(cmp.Or(o.Binary, p.binary("guest")), o.Args...)
	w.guest.Dir, w.guest.Stdout, w.guest.Stderr = o.Dir, output, output
	// The game gets a configuration folder of its own, so that it never touches the saves of whoever runs it.
	ownConfig := []string{"XDG_CONFIG_HOME=" + w.file("config"), "AppData=" + w.file("config"), "HOME=" + w.file("home")}
	w.guest.Env = append(slices.Concat(w.guest.Environ(), ownConfig, o.Env),
		"EBITENGINE_VM_ENDPOINT="+hello.Endpoint,
		"PINWHEEL_TEST_ITEMS="+w.file("items"),
		"PINWHEEL_TEST_DROP="+w.file("drop"),
		fmt.Sprint("PINWHEEL_TEST_SCALE=", w.scale))
	w.check(w.guest.Start())
	go func() {
		_ = w.guest.Wait()
		_ = host.Process.Kill() // Or it would wait for a program that ended before it had a window.
		close(w.exited)
	}()
	t.Cleanup(w.Kill)
	w.Resize(cmp.Or(o.Width, 1280), cmp.Or(o.Height, 720))
	return w
}

func (w *Window) file(name string) string { return filepath.Join(w.dir, name) }

func (w *Window) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("%v\n%s", err, w.Output())
	}
}

func (w *Window) try(request wire.Request) (wire.Reply, error) {
	var reply wire.Reply
	err := w.requests.Encode(request)
	if err == nil {
		err = w.replies.Decode(&reply)
	}
	if err != nil {
		return reply, fmt.Errorf("the program has ended: %w", err)
	}
	if reply.Err != "" {
		return reply, errors.New(reply.Err)
	}
	return reply, nil
}

func (w *Window) send(request wire.Request) wire.Reply {
	w.t.Helper()
	reply, err := w.try(request)
	w.check(err)
	return reply
}

// Kill ends the program at once, as a crash would.
func (w *Window) Kill() {
	_ = w.guest.Process.Kill()
	<-w.exited
}

// Exit calls quit, which should end the program, and returns its exit code.
func (w *Window) Exit(quit func(*Window)) int {
	w.t.Helper()
	test := w.t
	err := Run(func(t T) {
		w.t = t // The program's exit then does not fail the test.
		quit(w)
		w.Step(60)
	})
	w.t = test
	select {
	case <-w.exited:
	case <-time.After(20 * time.Second):
		w.check(errors.Join(errors.New("the program did not end"), err))
	}
	return w.guest.ProcessState.ExitCode()
}

// Output is all that the program has printed.
func (w *Window) Output() string {
	if w.dir == "" {
		return ""
	}
	text, _ := os.ReadFile(w.file("output"))
	return string(text)
}

// Step runs n ticks.
func (w *Window) Step(n int) {
	w.t.Helper()
	w.send(wire.Request{Op: wire.Tick, N: max(0, n)})
}

// Resize changes the window's size.
func (w *Window) Resize(width, height int) {
	w.t.Helper()
	w.send(wire.Request{Op: wire.Resize, X: math.Round(float64(width) * w.scale), Y: math.Round(float64(height) * w.scale)})
	w.Step(2)
}

// Screenshot draws the window, in device pixels. It runs no tick.
func (w *Window) Screenshot() image.Image {
	w.t.Helper()
	return w.send(wire.Request{Op: wire.Screenshot}).Image
}

// Save writes a screenshot as a PNG file.
func (w *Window) Save(path string) {
	w.t.Helper()
	var file bytes.Buffer
	w.check((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, w.Screenshot()))
	w.check(os.WriteFile(path, file.Bytes(), 0o644))
}

// Items is the texts and widgets on screen after the last tick.
func (w *Window) Items() draw.Items {
	w.t.Helper()
	data, err := os.ReadFile(w.file("items"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	w.check(err)
	var items draw.Items
	w.check(json.Unmarshal(data, &items))
	return items
}

// Has reports whether something is on screen.
func (w *Window) Has(query string) bool {
	w.t.Helper()
	_, ok := w.Items().Find(query)
	return ok
}

// Find is where something is. The test fails if it is not on screen.
func (w *Window) Find(query string) geom.Rect {
	w.t.Helper()
	items := w.Items()
	item, ok := items.Find(query)
	if !ok {
		w.check(fmt.Errorf("%q is not on screen, which has: %v", query, items))
	}
	return item.Rect
}

// At is the middle of something on screen.
func (w *Window) At(query string) geom.Vec2 {
	w.t.Helper()
	return w.Find(query).Center()
}

// Await runs ticks, no faster than real time, until something is on screen. It is for what
// happens in the background, such as noticing a changed file. It gives up after half a minute of ticks.
func (w *Window) Await(query string) geom.Rect {
	w.t.Helper()
	for ticks := 0; ticks < 30*60 && !w.Has(query); ticks++ {
		time.Sleep(time.Second / 60)
		w.Step(1)
	}
	return w.Find(query)
}
