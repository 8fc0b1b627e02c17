package attachtest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/attach/transport"
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
)

func contains(t *testing.T, text, piece string) {
	t.Helper()
	if !strings.Contains(text, piece) {
		t.Fatalf("want %q in:\n%.2000s", piece, text)
	}
}

func (p *peer) takeControl() {
	p.t.Helper()
	p.Click("Ask for control")
	p.await("You have control")
}

// tune types a value into a node, in an open editor.
func (p *peer) tune(value string) {
	p.t.Helper()
	p.Key("Ctrl+P")
	p.Type("tuning.behavior")
	p.Key("Enter")
	enter(p, "#canvas/node/move/field/y", value)
	p.awaitFile(tuningFile, value)
}

func TestHandoffsAndKillsLoseNothing(t *testing.T) {
	hostCache, clientCache := t.TempDir(), t.TempDir()
	host, dir := startHost(t, "-cache", hostCache)
	client := host.attach()
	client.Key("F1")
	client.Click("Ask for control")
	host.Click("Give control")
	client.await("You have control")
	client.tune("121")
	host.awaitFile(tuningFile, "121")

	host.Click("Take control back")
	client.await("Read-only")
	host.Key("F1")
	host.tune("122")
	client.awaitFile(tuningFile, "122")

	client.Click("Ask for control")
	host.Click("Give control")
	client.await("You have control")
	client.tune("123")
	client.Key("F5")
	until(t, "the client has paused the game", func() bool { return host.state().Paused })
	client.kill()
	until(t, "the game goes on", func() bool { state := host.state(); return !state.Paused && state.Holder == "" })
	host.awaitFile(tuningFile, "123")

	// The next client finds the edit, and makes another. Then both are killed.
	client = host.attach("-cache", clientCache)
	client.Key("F1")
	client.Click("Ask for control")
	host.Click("Give control")
	client.await("You have control")
	client.awaitFile(tuningFile, "123")
	client.tune("124")
	host.do("play", "20")
	client.do("play", "20")
	host.kill()
	client.await("Reconnecting…")
	client.kill()
	contains(t, read(t, dir, tuningFile), "110")

	// Either one's journal is enough.
	host = startHostIn(t, dir, "-cache", hostCache)
	host.Click("Restore")
	host.awaitFile(tuningFile, "124")
	host.kill()
	host = startHostIn(t, dir, "-control")
	client = host.attach("-cache", clientCache)
	client.Click("Restore")
	client.takeControl()
	host.awaitFile(tuningFile, "124")
	client.Key("Ctrl+Shift+S")
	contains(t, read(t, dir, tuningFile), "124")
	client.matches()
}

// A rogue is a client that sends whatever it likes.
type rogue struct {
	t      *testing.T
	conn   *protocol.Conn
	serial int64
}

func newRogue(t *testing.T, address string) *rogue {
	invitation, err := transport.ParseInvitation(address)
	must(t, err)
	stream, err := invitation.Dial(t.Context())
	must(t, err)
	r := &rogue{t: t, conn: protocol.NewConn(stream, patience, protocol.HostLimits())}
	t.Cleanup(r.conn.Close)
	must(t, r.conn.Send(&protocol.Request{Hello: &protocol.Hello{Build: protocol.BuildOf(world.Catalog()), Name: "rogue", ID: "rogue"}}))
	return r
}

// ask returns the host's refusal, or "".
func (r *rogue) ask(request protocol.Request) string {
	r.t.Helper()
	r.serial++
	request.Serial = r.serial
	must(r.t, r.conn.Send(&request))
	for {
		var report protocol.Report
		_, err := r.conn.Receive(&report)
		must(r.t, err)
		if a := report.Answer; a != nil && a.Serial == r.serial {
			return a.Refusal
		}
	}
}

func editOf(path string) protocol.Request {
	return protocol.Request{Updates: protocol.UpdatesOf(session.Update{Kind: session.UpdateFiles, Steps: [][]project.Change{{{Path: path, Data: []byte("rogue")}}}})}
}

func saveOf(path string) protocol.Request {
	return protocol.Request{Save: []protocol.Write{{File: protocol.File{Path: path, Data: []byte("rogue")}}}}
}

func TestTheHostRefusesAClientThatSendsChangesAnyway(t *testing.T) {
	host, dir := startHost(t)
	host.do("play", "100")
	r := newRogue(t, host.state().Address)
	requests := []protocol.Request{editOf(playerFile), saveOf("assets/new.lua")}
	for _, u := range []session.Update{
		{Kind: session.UpdatePause}, {Kind: session.UpdateStep}, {Kind: session.UpdateScrub, Frame: 1},
		{Kind: session.UpdateAction, Action: session.Action{Kind: session.GoToScene, Name: "level2"}},
		{Kind: session.UpdateBreakpoints, Breakpoints: []session.Breakpoint{{Breakpoint: debug.Breakpoint{Node: "brain"}, StopsGame: true}}},
	} {
		requests = append(requests, protocol.Request{Updates: protocol.UpdatesOf(u)})
	}
	refusesAll := func() {
		t.Helper()
		before := host.state()
		for _, request := range requests {
			contains(t, r.ask(request), "does not have control")
		}
		if now := host.do("read", playerFile); now.Paused || now.Frame < before.Frame || now.Scene != before.Scene || now.Text != read(t, dir, playerFile) {
			t.Fatalf("the host was changed: %+v", now)
		}
	}
	refusesAll()
	r.ask(protocol.Request{Role: protocol.Asking})
	refusesAll()

	// Control reaches only the project's own kinds of file, inside the project.
	host.Click("Give control")
	outside := t.TempDir()
	linkErr := os.Symlink(outside, filepath.Join(dir, "assets", "linked"))
	for _, path := range []string{
		"../escape.lua", "assets/../../escape.lua", filepath.ToSlash(outside) + "/escape.lua", `assets/a\..\..\..\escape.lua`,
		"assets/run.sh", "main.go", "main.lua", ".git/hooks/a.play", "assets/.hidden.lua", "assets/nul.lua", "",
	} {
		if r.ask(saveOf(path)) == "" {
			t.Errorf("%q was accepted", path)
		}
	}
	contains(t, r.ask(editOf("assets/run.sh")), "not a kind of file")
	if linkErr == nil && r.ask(saveOf("assets/linked/escape.lua")) == "" {
		t.Error("a save followed a link out of the project")
	}
	contains(t, r.ask(saveOf(playerFile)), "has changed") // since it does not say what it replaces
	for _, path := range []string{filepath.Join(outside, "escape.lua"), filepath.Join(dir, "..", "escape.lua"), filepath.Join(dir, "assets", "new.lua")} {
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s was written", path)
		}
	}
	if refusal := r.ask(saveOf("assets/fine.lua")); refusal != "" || read(t, dir, "assets/fine.lua") != "rogue" {
		t.Errorf("a proper save gave %q", refusal)
	}
	host.Click("Take control back")
	refusesAll()
	must(t, r.conn.Send(new(editOf("../escape.lua"))))
	until(t, "it is dropped", func() bool { return strings.Contains(host.log.String(), "rogue was dropped: a malformed message") })
}

func TestTheUninvitedGetNothing(t *testing.T) {
	host, _ := startHost(t, "-control")
	invitation, err := transport.ParseInvitation(host.state().Address)
	must(t, err)
	wrongSecret, wrongPin := invitation, invitation
	wrongSecret.Secret, wrongPin.Pin = invitation.Pin, invitation.Secret
	contains(t, start(t, native(t), "client", wrongSecret.String()).failure(), "its secret is wrong")
	contains(t, start(t, native(t), "client", wrongPin.String()).failure(), "is not the game that printed it")
	contains(t, host.attach("-own-op").failure(), "different ops (my.Dash)")
	host.do("play", "2")
	if log := host.log.String(); log != "" {
		t.Errorf("the host let someone in: %s", log)
	}
}
