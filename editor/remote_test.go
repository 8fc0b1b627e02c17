package editor

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"pinwheel/editor/internal/debugger"
	"pinwheel/internal/attach/client"
	"pinwheel/internal/attach/host"
	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/game/blame"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/player"
	"pinwheel/internal/rawinput"
)

// A hosted is a game that listens, and that runs in the background as it would in another process.
type hosted struct {
	t   *testing.T
	dir string

	lock    sync.Mutex
	rig     *rig
	host    *host.Host
	streams []net.Conn
	down    bool // whether the network is
	frozen  bool // whether the game's ticks have stopped
}

// patient is a timeout that no busy machine reaches.
const patient = 5 * time.Minute

func newHosted(t *testing.T, o host.Options) *hosted {
	return newHostedOn(t, playground(), o)
}

func newHostedOn(t *testing.T, files fs.FS, o host.Options) *hosted {
	h := &hosted{t: t, dir: t.TempDir()}
	if err := os.CopyFS(h.dir, files); err != nil {
		t.Fatal(err)
	}
	h.start(o)
	var ticking sync.WaitGroup
	t.Cleanup(ticking.Wait)
	ticking.Go(func() {
		for t.Context().Err() == nil {
			h.do(func(r *rig) {
				if !h.frozen {
					r.Step(1)
				}
			})
			time.Sleep(4 * time.Millisecond)
		}
	})
	return h
}

// start is a new run on the same folder, with no journal from the last.
func (h *hosted) start(o host.Options) {
	store, watcher := sessiontest.Watch(h.t, h.dir)
	h.startOn(store, watcher, o)
}

func (h *hosted) startOn(store *project.Store, watcher *project.Watcher, o host.Options) {
	r := &rig{user: user{t: h.t, dir: h.dir}}
	r.player = player.New(session.New(world.LoadStore(world.Catalog(), store), "main", session.Options{}), watcher, r)
	o.Timeout = patient
	h.rig, h.host = r, host.New(r.player, o)
	r.show(Options{Store: store, Host: h.host})
}

func (h *hosted) do(act func(*rig)) {
	h.lock.Lock()
	defer h.lock.Unlock()
	act(h.rig)
}

func (h *hosted) is(holds func(*rig) bool) func() bool {
	return func() (held bool) {
		h.do(func(r *rig) { held = holds(r) })
		return held
	}
}

func (h *hosted) runs(path, text string) func() bool {
	return h.is(func(r *rig) bool { return r.runs(path, text) })
}

func (r *rig) runs(path, text string) bool {
	f := r.e.session.Content().File(path)
	return f != nil && strings.Contains(string(f.Data), text)
}

func (h *hosted) setNetwork(up bool) {
	h.do(func(*rig) {
		h.down = !up
		for _, stream := range h.streams {
			_ = stream.Close()
		}
	})
}

func (h *hosted) dial(context.Context) (net.Conn, error) {
	h.lock.Lock()
	defer h.lock.Unlock()
	if h.down {
		return nil, errors.New("the network is down")
	}
	near, far := net.Pipe()
	h.streams = append(h.streams, far)
	go h.host.Serve(far)
	return near, nil
}

// An attached is an editor on a hosted game.
type attached struct {
	*rig
	client *client.Client
}

func (h *hosted) attach(name, cache string) attached {
	r := &rig{user: user{t: h.t, dir: h.dir}, cache: cache}
	c, err := client.Connect(h.t.Context(), client.Options{Dial: h.dial, Name: name, Catalog: world.Catalog(), Platform: r, Timeout: patient})
	r.must(err)
	h.t.Cleanup(c.Close)
	r.player = c.Player()
	r.show(Options{Store: c.Store(), CacheDir: cache, Open: true, Client: c})
	a := attached{r, c}
	a.settle()
	return a
}

func (a attached) until(what string, holds func() bool) {
	a.t.Helper()
	for start := time.Now(); !holds(); a.Step(1) {
		if time.Since(start) > time.Minute {
			a.t.Fatalf("waited in vain until %s: %+v\n%v", what, a.client.State(), a.Items())
		}
		time.Sleep(3 * time.Millisecond)
	}
}

func (a attached) settle() {
	a.t.Helper()
	a.until("it is settled", func() bool { _, settled := a.client.HostFiles(); return settled })
	a.Step(1)
}

func (a attached) takeControl() {
	a.t.Helper()
	a.Click("Ask for control")
	a.await("You have control")
}

// matches waits for a hash that the host sends from now on.
func (a attached) matches() {
	a.t.Helper()
	checks := a.client.State().Checks
	a.until("a hash is compared", func() bool { return a.client.State().Checks > checks })
	if n := a.client.State().Mismatches; n > 0 {
		a.t.Fatalf("the client has differed %d times", n)
	}
}

func TestAClientLooksAndChangesNothing(t *testing.T) {
	h := newHosted(t, host.Options{})
	h.do(func(r *rig) { r.hold("Right", 90) })
	a := h.attach("laptop", "")
	a.Find("Read-only")
	a.await("Live on Player")
	before := a.e.session.Content()

	a.Click(node("fast/field/s"))
	if a.e.u.KeyboardBusy() {
		t.Error("a field took the keyboard")
	}
	a.Drag(a.head("fast"), a.head("fast").Add(geom.V(0, 80)))
	a.Key("Delete", "F5", "F6", "F7", "F9", "Ctrl+R", "Ctrl+L")
	a.Click("#bar/pause")
	for _, c := range a.e.commands() {
		if c.Enabled && c.NeedsControl() {
			t.Errorf("%s is on", c.ID)
		}
	}
	// A panel that knows nothing of the lock is stopped all the same.
	a.e.files.Edit("rogue", false, project.Change{Path: mainScene, Data: []byte("{}")}, project.Change{Path: "assets/new.lua", Data: []byte("--")})
	a.e.session.Do(session.Action{Kind: session.GoToScene, Name: "other"})
	a.player.StepFrame()
	if _, err := a.e.files.Delete(driftFile); err == nil || a.client.Store().Write("tests/a.play", nil) == nil {
		t.Error("a write was allowed")
	}
	a.await("~Nothing was changed")
	a.matches()
	if len(a.e.files.Unsaved()) > 0 || a.e.files.Active().CanUndo() || a.e.session.Content() != before {
		t.Error("an edit stayed")
	}

	// The client has the past from before it came, and looks at it while the game goes on.
	a.Click("#timeline/rewind")
	a.e.session.Scrub(45)
	a.Step(1)
	if x := a.place("Player").X; x <= 40 || x >= 120 {
		t.Errorf("in frame 45 the player is at %g", x)
	}
	a.Find("~Looking at frame 45")
	a.until("the game has gone on", func() bool { return a.client.State().Behind > 30 })
	a.Click("Go live")
	a.matches()
	h.do(func(r *rig) {
		if r.player.Paused() || r.world().SceneName() != "main" || len(r.e.session.Breakpoints()) > 0 || len(r.e.files.Unsaved()) > 0 {
			t.Error("the host was changed")
		}
		r.Key("F1")
		r.Find("1 editor watching")
	})
}

func TestAClientSeesTheHostsEditsPausesAndBreakpoints(t *testing.T) {
	h := newHosted(t, host.Options{})
	a := h.attach("laptop", "")
	a.await("Live on Player")
	h.do(func(r *rig) { r.Key("F1"); r.editHero("777") })
	a.await("777")
	h.do(func(r *rig) {
		r.e.session.SetBreakpoints([]session.Breakpoint{{Breakpoint: debug.Breakpoint{File: heroFile, Node: "run"}, StopsGame: true}})
	})
	a.await("The game is paused.")
	a.await("~stopped at run")
	h.do(func(r *rig) { r.e.session.SetBreakpoints(nil); r.Key("Ctrl+S", "F1") })
	a.await("Live.")
	a.until("the save shows", func() bool { return len(a.e.files.Unsaved()) == 0 })
	a.write(heroFile, strings.Replace(a.disk(heroFile), "777", "888", 1))
	a.await("888")
	a.matches()
}

func TestAClientAsksWhoChangedAValueBeforeItCame(t *testing.T) {
	h := newHostedOn(t, os.DirFS(alarmGame), host.Options{})
	h.do(func(r *rig) { r.Step(100) })
	a := h.attach("laptop", "")
	a.Click(a.ending("values/var/visits/who"))
	a.answers("1", "by Clerk")
	a.Click("Go live")
	a.matches()
}

func TestAClientsSearchOutlastsTheFramesThatArrive(t *testing.T) {
	h := newHostedOn(t, os.DirFS(alarmGame), host.Options{})
	h.do(func(r *rig) { r.Step(100) })
	a := h.attach("laptop", "")
	asked := a.world().Frame()
	a.e.blame.Ask(blame.Subject{Kind: blame.GameValue, Name: "visits"}, asked)
	a.e.layout.bottom.Collapsed = true // The search works only while it shows.
	a.e.remote.client.GoLive()         // Asking has paused the replica.
	a.until("frames arrive", func() bool { return a.world().Frame() > asked })
	a.e.showPanel(a.e.blame)
	a.answers("1", "by Clerk")
}

func TestAReadOnlyEditorShowsAPrefabAndImportsNothing(t *testing.T) {
	h := newHosted(t, host.Options{GrantControl: true})
	a := h.attach("laptop", "")
	a.e.show("assets/prefabs/drifter.prefab")
	a.Step(2)
	a.ClickAt(a.within("#prefab/shown/1", "Text"), rawinput.MouseLeft)
	a.Step(1)
	if a.Has("#prefab/picture") {
		t.Error("the prefab cannot be read as text")
	}
	a.ClickAt(a.within("#prefab/shown/0", "Picture"), rawinput.MouseLeft)

	a.d.In.Dropped = fstest.MapFS{"coin.wav": {}}
	a.Step(1)
	a.d.In.Dropped = nil
	a.await("~Nothing was imported")

	a.takeControl()
	a.Step(1)
	a.ClickAt(a.At("#prefab/picture"), rawinput.MouseRight)
	a.Find("Add a child to it") // Only the arrange tool has this menu.
}

func TestControlPassesBothWays(t *testing.T) {
	h := newHosted(t, host.Options{})
	a, other := h.attach("laptop", ""), h.attach("laptop", "")
	a.Click("Ask for control")
	a.until("the host is asked", h.is(func(r *rig) bool { return r.Has("laptop asks for control") }))
	h.do(func(r *rig) { r.Click("Refuse control") })
	a.await("~turned down")
	a.Key(controlChord)
	a.until("the host is asked", h.is(func(r *rig) bool { return r.Has("Give control") }))
	h.do(func(r *rig) { r.Click("Give control") })
	a.await("You have control")
	other.await("Read-only: laptop has control")

	a.editHero("600")
	a.until("the host runs the edit", h.runs(heroFile, "600"))
	other.await("600")
	a.saved(heroFile, "!600")
	a.Key("F5")
	a.await("The game is paused.")
	frame := a.world().Frame()
	a.Key("F6")
	a.until("the step comes back", func() bool { return a.world().Frame() == frame+1 })
	h.do(func(r *rig) {
		r.Key("F1", "F5")
		r.e.files.Edit("rogue", false, project.Change{Path: heroFile, Data: []byte("{}")})
		if !r.player.Paused() || !r.runs(heroFile, "600") {
			t.Error("the host changed the game without control")
		}
		r.Click("Take control back")
		r.editHero("700")
	})
	a.await("700")
	a.Find("Read-only")
	a.Key("Ctrl+J")
	a.Click("History")
	a.await("laptop has control")
	a.await("the game has control")
	a.e.showDebugger(debugger.Debug)
	a.Step(1)
	a.within("#debugger/trace", "Authority")
	h.do(func(r *rig) {
		r.Key("Ctrl+Z")
		if !r.runs(heroFile, "600") {
			t.Error("the host's undo did not go back to the client's edit")
		}
		r.Key("Ctrl+S")
	})
	a.saved(heroFile, "600")
}

func TestAHolderSavesRenamesAndEditsThePast(t *testing.T) {
	h := newHosted(t, host.Options{GrantControl: true})
	h.do(func(r *rig) { r.hold("Right", 60) })
	a := h.attach("laptop", "")
	a.takeControl()

	a.Click("#timeline/back")
	a.e.session.Scrub(30)
	a.set(node("fast/field/s"), "600")
	a.until("the host is rewound", h.is(func(r *rig) bool { return r.world().Frame() == 30 && r.runs(heroFile, "600") }))
	a.await("Play on") // The client follows once the host has answered.
	a.Click("Play on")
	a.until("the input is replayed under the edit", func() bool { return a.place("Player").X > 300 })
	a.Key("Ctrl+S")
	a.saved(heroFile, "600")
	a.Drag(a.head("say"), a.head("say").Add(geom.V(0, 90)))
	a.until("the move is shared", h.runs(heroFile, `"editor"`))

	const moved = "assets/behaviors/wander.behavior"
	a.must(a.e.files.RenameFile(driftFile, moved))
	a.saved("assets/prefabs/drifter.prefab", "wander")
	a.until("the host runs the new name", h.runs(moved, "pace"))
	a.Click("Save as a test")
	a.enter("seen")
	a.until("the test is saved", func() bool { return a.disk("tests/seen.play") != "" })
	a.saved("tests/seen.play", "ArrowRight")
	a.Click("#bar/play")
	a.matches()
	a.noProblems()

	// What another program has written since is never overwritten.
	a.write("tests/seen.play", "# theirs")
	if err := a.client.Store().Write("tests/seen.play", []byte("# mine")); err == nil || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("saving over a changed file gave %v", err)
	}
	a.settle()
	a.must(a.client.Store().Write("tests/seen.play", []byte("# mine")))
	h.attach("late", "").matches()
}

func TestADroppedConnectionLosesNoEdit(t *testing.T) {
	h := newHosted(t, host.Options{GrantControl: true})
	a := h.attach("laptop", t.TempDir())
	a.takeControl()
	a.Key("F5", "F7")
	a.until("the host pauses", h.is(func(r *rig) bool { return r.player.Paused() }))

	// This edit is made over a link that is dead, though the client does not know it yet.
	h.do(func(*rig) { h.frozen, h.down = true, true })
	a.editHero("600")
	h.setNetwork(false)
	h.do(func(*rig) { h.start(host.Options{}); h.frozen = false })
	a.await("Reconnecting…")
	a.Find("600")
	copied := filepath.Join(t.TempDir(), "copy")
	a.Click("Save a copy…")
	a.enter(copied)
	user{t: t, dir: copied}.saved(heroFile, "600")

	h.setNetwork(true)
	a.await("~The game lacks your edits to hero.behavior")
	a.until("it asks again", h.is(func(r *rig) bool { return r.Has("Give control") }))
	h.do(func(r *rig) { r.Key(controlChord) })
	a.until("the host runs the edit", h.runs(heroFile, "600"))
	a.settle()

	// Now the host has the edit, but is started again and forgets it. Meanwhile its disk has changed.
	h.setNetwork(false)
	a.write(heroFile, strings.Replace(a.disk(heroFile), "60}", "61}", 1))
	h.do(func(*rig) { h.start(host.Options{GrantControl: true}) })
	h.setNetwork(true)
	a.await("Keep my edits")
	a.until("it has control", func() bool { return a.client.State().Role == protocol.Holding })
	if !h.runs(heroFile, "61}")() {
		t.Error("the edit was sent before the conflict was settled")
	}
	a.Click("Keep my edits")
	a.until("the host runs the edit", h.runs(heroFile, "600"))
	a.settle()
	a.Key("Ctrl+S")
	a.saved(heroFile, "600")
	a.matches()
}

func TestWhatAVanishedHolderStoppedGoesOn(t *testing.T) {
	h := newHosted(t, host.Options{GrantControl: true})
	a := h.attach("laptop", "")
	a.takeControl()
	a.await("Live on Player")
	a.Key("F7")
	a.await("~Player is paused")
	a.selectEntity("Drifter")
	a.e.session.SetBreakpoints([]session.Breakpoint{{Breakpoint: debug.Breakpoint{File: driftFile, Node: "spin"}, StopsGame: true}})
	a.Key("Ctrl+Shift+R")
	a.await("The game is paused.")
	if h.is(func(r *rig) bool { return r.e.open })() {
		t.Error("the client's breakpoint opened the host's editor")
	}
	a.client.Close()
	a.until("the host has control", h.is(func(*rig) bool { return h.host.Holder() == "" }))
	h.do(func(r *rig) {
		r.hold("Right", 10)
		if r.place("Player").X == 40 || len(r.e.session.Breakpoints()) > 0 {
			t.Error("the game, the player or the breakpoint is as the client left it")
		}
	})
}

func TestAClientThatDiffersSaysSoAndStartsAgain(t *testing.T) {
	h := newHosted(t, host.Options{})
	a := h.attach("laptop", "")
	a.must(a.e.session.Apply(session.Update{Kind: session.UpdateAction, Action: session.Action{Kind: session.GoToScene, Name: "other"}}))
	a.await("~differed from the game, so it starts again")
	checks := a.client.State().Checks
	a.until("it matches again", func() bool { return a.client.State().Checks > checks+1 })
	if state := a.client.State(); state.Mismatches != 1 || a.world().SceneName() != "main" {
		t.Errorf("it is in %s, with %+v", a.world().SceneName(), state)
	}
	h.do(func(*rig) { h.host.Close() })
	a.await("~The game has ended.")
}

func TestASaveToABuiltInProjectOffersACopy(t *testing.T) {
	h := newHosted(t, host.Options{})
	h.do(func(*rig) { h.startOn(&project.Store{FS: playground()}, nil, host.Options{GrantControl: true}) })
	a := h.attach("laptop", t.TempDir())
	a.takeControl()
	a.editHero("600")
	a.Key("Ctrl+S")
	a.await("Save failed")
	copied := filepath.Join(t.TempDir(), "copy")
	a.Click("Save a copy…")
	a.enter(copied)
	user{t: t, dir: copied}.saved(heroFile, "600")
}
