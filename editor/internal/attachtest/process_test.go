package attachtest

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"pinwheel/internal/draw"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/wintest"
)

const (
	tuningFile = "assets/behaviors/tuning.behavior"
	playerFile = "assets/behaviors/player.behavior"
	// patience is how long any one step may take, on a machine that is very busy.
	patience = 3 * time.Minute
)

// built is the folder of the peers, one for each processor.
var built string

func TestMain(m *testing.M) {
	built, _ = os.MkdirTemp("", "peers")
	defer os.RemoveAll(built)
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// native returns the command line that runs a peer.
func native(t *testing.T) []string { return []string{build(t, runtime.GOARCH)} }

func underQemu(t *testing.T) []string {
	if _, err := exec.LookPath("qemu-aarch64"); err != nil {
		t.Skip("this test needs qemu-aarch64, which .ci/processors installs")
	}
	return []string{"qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", build(t, "arm64")}
}

func build(t *testing.T, arch string) string {
	wintest.NeedGo(t)
	path := filepath.Join(built, arch+".exe")
	if _, err := os.Stat(path); err == nil {
		return path
	}
	command := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-w", "-o", path, "./testdata/peer")
	command.Env = append(command.Environ(), "GOARCH="+arch)
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return path
}

// An output is what a process has printed so far.
type output struct {
	lock sync.Mutex
	text strings.Builder
}

func (o *output) Write(p []byte) (int, error) {
	o.lock.Lock()
	defer o.lock.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.lock.Lock()
	defer o.lock.Unlock()
	return o.text.String()
}

// A peer is a running testdata/peer.
type peer struct {
	t        *testing.T
	process  *exec.Cmd
	log      output
	commands io.Writer
	states   *json.Decoder
}

func start(t *testing.T, program []string, args ...string) *peer {
	t.Helper()
	p := &peer{t: t, process: exec.Command(program[0], append(program[1:], args...)...)}
	p.process.Stderr = &p.log
	commands, err := p.process.StdinPipe()
	must(t, err)
	states, err := p.process.StdoutPipe()
	must(t, err)
	p.commands, p.states = commands, json.NewDecoder(states)
	must(t, p.process.Start())
	t.Cleanup(p.kill)
	return p
}

// copySample copies the Platformer, and adds a graph that is small enough to be edited without scrolling.
func copySample(t *testing.T) string {
	const tuning = `{"version": 1, "nodes": [{"id": "born", "op": "OnSpawn"}, {"id": "move", "op": "SetVelocityY", "in": {"y": {"value": 110}}}],
		"edges": [{"from": "born", "to": "move"}]}`
	dir := sessiontest.Copy(t, "../../..")
	must(t, os.WriteFile(filepath.Join(dir, tuningFile), []byte(tuning), 0o666))
	return dir
}

// startHost plays the first level of a copy of the sample.
func startHost(t *testing.T, flags ...string) (host *peer, dir string) {
	dir = copySample(t)
	return startHostIn(t, dir, flags...), dir
}

func startHostIn(t *testing.T, dir string, flags ...string) *peer {
	return start(t, native(t), append(flags, "-scene", "level1", "host", dir)...)
}

func (p *peer) attach(flags ...string) *peer {
	return start(p.t, native(p.t), append(flags, "client", p.state().Address)...)
}

func (p *peer) kill() {
	_ = p.process.Process.Kill()
	_ = p.process.Wait()
}

// failure waits for a peer that cannot start, and returns what it said.
func (p *peer) failure() string {
	p.t.Helper()
	stuck := time.AfterFunc(patience, func() { _ = p.process.Process.Kill() })
	defer stuck.Stop()
	if p.process.Wait() == nil {
		p.t.Fatal("the peer did not fail")
	}
	return p.log.String()
}

func (p *peer) do(verb, argument string) (state State) {
	p.t.Helper()
	stuck := time.AfterFunc(patience, func() { _ = p.process.Process.Kill() })
	defer stuck.Stop()
	err := json.NewEncoder(p.commands).Encode(Command{verb, argument})
	if err == nil {
		err = p.states.Decode(&state)
	}
	if err != nil {
		p.kill()
		p.t.Fatalf("%s %s: %v\n%.3000s", verb, argument, err, p.log.String())
	}
	return state
}

func (p *peer) state() State      { p.t.Helper(); return p.do("", "") }
func (p *peer) Items() draw.Items { p.t.Helper(); return p.do("look", "").Items }
func (p *peer) Type(text string)  { p.t.Helper(); p.do("type", text) }

func (p *peer) Key(chords ...string) {
	p.t.Helper()
	for _, chord := range chords {
		p.do("key", chord)
	}
}

func (p *peer) Click(query string) {
	p.t.Helper()
	p.await(query)
	p.do("click", query)
}

func until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatal("waited in vain until", what)
		}
	}
}

func (p *peer) await(query string) {
	p.t.Helper()
	until(p.t, query+" shows", func() bool { _, found := p.Items().Find(query); return found })
}

func (p *peer) awaitFile(path, text string) {
	p.t.Helper()
	until(p.t, path+" has "+text, func() bool { return strings.Contains(p.do("read", path).Text, text) })
}

// matches waits until a client has compared a hash that it had not, and checks that none has ever differed.
func (p *peer) matches() {
	p.t.Helper()
	before := p.state()
	until(p.t, "a hash is compared", func() bool { now := p.state(); return now.Checks+now.Mismatches > before.Checks+before.Mismatches })
	if state := p.state(); state.Mismatches > 0 {
		p.t.Fatalf("the client has differed from its host: %+v", state)
	}
}

func read(t *testing.T, dir, path string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, path))
	must(t, err)
	return string(data)
}

// replace edits a file as a text editor would.
func replace(t *testing.T, dir, path, from, to string) {
	t.Helper()
	text := read(t, dir, path)
	if !strings.Contains(text, from) {
		t.Fatalf("%s has no %s", path, from)
	}
	must(t, os.WriteFile(filepath.Join(dir, path), []byte(strings.Replace(text, from, to, 1)), 0o666))
}
