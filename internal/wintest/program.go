// Package wintest drives a real Ebitengine program through its window, a tick at a time, so that
// a slow machine changes nothing but how long a test takes.
//
//	var pinwheel = wintest.NewProgram("pinwheel")
//
//	func TestMain(m *testing.M) {
//		defer pinwheel.Close()
//		m.Run()
//	}
//
//	func TestEditorOpens(t *testing.T) {
//		w := pinwheel.Start(t, wintest.Options{Args: []string{"play", dir}})
//		w.Key("F1")
//		w.Click("Guard")
//		w.Find("~guard.behavior")
//		w.Save("editor.png")
//	}
//
// The program is built with the ebitenginevmguest tag and runs as a guest of exp/vmhost. Its Update
// runs only when a Window advances it, and its Draw only for a screenshot. Things on screen are
// named by the queries of [draw.Items.Find], and positions are in device-independent pixels.
//
// On Linux with no DISPLAY, each window gets an Xvfb of its own. Without Xvfb the test is skipped,
// unless CI is set, when it fails. The drive command does all this from a shell.
package wintest

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// T is the part of testing.TB that a Window needs. Outside tests, [Run] gives one.
type T interface {
	Helper()
	Cleanup(func())
	Fatalf(format string, args ...any)
	Skipf(format string, args ...any)
}

// Program is a main package, built when it is first started.
type Program struct {
	pkg  string
	once sync.Once
	dir  string
	err  error
}

// NewProgram names a main package as "go build" would in the working directory.
func NewProgram(pkg string) *Program { return &Program{pkg: pkg} }

// Close removes what was built.
func (p *Program) Close() { _ = os.RemoveAll(p.dir) }

func (p *Program) binary(name string) string { return filepath.Join(p.dir, name+".exe") }

func (p *Program) build() error {
	p.once.Do(func() {
		p.dir, p.err = os.MkdirTemp("", "wintest")
		if p.err != nil {
			return
		}
		p.err = errors.Join(
			goBuild("-o", p.binary("host"), "pinwheel/internal/wintest/host"),
			goBuild("-o", p.binary("guest"), "-tags", "ebitenginevmguest", p.pkg))
	})
	return p.err
}

// NeedGo skips a test that runs the go command where there is none, as under Wine.
func NeedGo(t T) {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skipf("this test needs the go command")
	}
}

func goBuild(args ...string) error {
	args = append([]string{"build", "-buildvcs=false", "-ldflags=-w"}, args...)
	if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", args[len(args)-1], err, out)
	}
	return nil
}

// display returns what to add to the host's environment for it to have a display.
func display(t T) []string {
	t.Helper()
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" || os.Getenv("DISPLAY") != "" {
		return nil
	}
	if _, err := exec.LookPath("Xvfb"); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatalf("window tests need a DISPLAY or Xvfb, and CI is set")
		}
		t.Skipf("window tests need a DISPLAY or Xvfb")
	}
	// It picks a free display and prints the number. It ends with its last client, even if we are killed.
	xvfb := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-terminate")
	out, err := xvfb.StdoutPipe()
	if err == nil {
		err = xvfb.Start()
	}
	if err != nil {
		t.Fatalf("starting Xvfb: %v", err)
	}
	t.Cleanup(func() {
		_ = xvfb.Process.Signal(os.Interrupt)
		_ = xvfb.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb gave no display: %v", err)
	}
	return []string{"DISPLAY=:" + strings.TrimSpace(number)}
}

// Run lets a tool use windows as a test does. It returns the failure that stopped script, if any.
func Run(script func(T)) error {
	var s toolRun
	var wait sync.WaitGroup
	wait.Go(func() {
		defer func() {
			for _, cleanup := range slices.Backward(s.cleanups) {
				cleanup()
			}
		}()
		script(&s)
	})
	wait.Wait()
	return s.err
}

// toolRun is the T of a tool.
type toolRun struct {
	cleanups []func()
	err      error
}

func (s *toolRun) Helper()                          {}
func (s *toolRun) Cleanup(f func())                 { s.cleanups = append(s.cleanups, f) }
func (s *toolRun) Skipf(format string, args ...any) { s.Fatalf(format, args...) }

func (s *toolRun) Fatalf(format string, args ...any) {
	s.err = fmt.Errorf(format, args...)
	runtime.Goexit()
}
