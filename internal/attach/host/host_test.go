package host

import (
	"context"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	clientside "pinwheel/internal/attach/client"
	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/player"
	"pinwheel/internal/rawinput"
)

// A rig is a host on a clock that moves only when everything waits, so that timeouts cost no time.
type rig struct {
	*Host
	Files
	t       *testing.T
	log     strings.Builder
	clients []*clientside.Client
}

func (*rig) Store() *project.Store           { return sessiontest.Store() }
func (*rig) SavedVersions() []project.Change { return nil }
func (*rig) PlaySounds(*world.World)         {}
func (*rig) UpdateMusic(*world.World, bool)  {}
func (*rig) ToggleFullscreen()               {}

func (r *rig) ReadInput(player.Devices, player.Viewport) input.State {
	return input.State{Down: input.Of("ArrowRight"), Mouse: geom.V(float64(r.ticks%7), 0)}
}

func withRig(t *testing.T, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t}
		p := player.New(sessiontest.Start(t, session.Options{}), nil, r)
		r.Host = New(p, Options{GrantControl: true, Log: func(line string) { fmt.Fprintln(&r.log, line) }})
		r.SetFiles(r)
		test(r)
		r.Close()
		for _, c := range r.clients {
			c.Close()
		}
		time.Sleep(time.Minute)
	})
}

// run plays for a while, and checks that no tick waited for anything.
func (r *rig) run(d time.Duration) {
	r.t.Helper()
	in := rawinput.Snapshot{Size: geom.V(320, 180), Scale: 1}
	for end := time.Now().Add(d); time.Now().Before(end); time.Sleep(time.Second / world.Rate) {
		began := time.Now()
		r.player.Tick(in)
		if time.Since(began) > 0 {
			r.t.Fatal("a tick waited")
		}
		for _, c := range r.clients {
			c.Player().Tick(in)
		}
	}
}

func (r *rig) dial(context.Context) (net.Conn, error) {
	near, far := net.Pipe()
	go r.Serve(far)
	return near, nil
}

func (r *rig) attach() (c *clientside.Client, err error) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		c, err = clientside.Connect(r.t.Context(), clientside.Options{Dial: r.dial, Name: "laptop", Catalog: world.Catalog(), Platform: r})
	}()
	r.run(time.Second / 4)
	<-done
	if err == nil {
		r.clients = append(r.clients, c)
	}
	return c, err
}

func (r *rig) mustAttach() *clientside.Client {
	r.t.Helper()
	c, err := r.attach()
	if err != nil {
		r.t.Fatal(err)
	}
	return c
}

// greet introduces a client that sends a heartbeat at some interval, takes control and pauses the game.
func (r *rig) greet(stream net.Conn, timeout time.Duration) {
	conn := protocol.NewConn(stream, timeout, protocol.HostLimits())
	r.t.Cleanup(conn.Close)
	_ = conn.Send(&protocol.Request{Hello: &protocol.Hello{Build: r.build, Name: "bad", ID: "bad"}})
	_ = conn.Send(&protocol.Request{Role: protocol.Asking, Updates: protocol.UpdatesOf(session.Update{Kind: session.UpdatePause})})
	r.run(time.Second / 4)
	if !r.player.Paused() {
		r.t.Fatal("the client did not pause the game")
	}
}

func TestABadPeerIsDroppedAndNeverStallsTheGame(t *testing.T) {
	for want, misbehave := range map[string]func(*rig, net.Conn){
		"bad was dropped: it has gone silent": func(r *rig, stream net.Conn) {
			go func() { _, _ = io.Copy(io.Discard, stream) }()
			r.greet(stream, time.Hour)
		},
		"bad was dropped: it is too slow": func(r *rig, stream net.Conn) { r.greet(stream, protocol.DefaultTimeout) },
		"bad was dropped: a malformed message": func(r *rig, stream net.Conn) {
			go func() { _, _ = io.Copy(io.Discard, stream) }()
			r.greet(stream, time.Hour)
			_, _ = stream.Write([]byte("\x00\x00\x00\x02\xff\xff"))
		},
	} {
		withRig(t, func(r *rig) {
			good := r.mustAttach()
			stream, _ := r.dial(t.Context())
			misbehave(r, stream)
			r.run(protocol.DefaultTimeout + 4*time.Second)
			if state := good.State(); !strings.Contains(r.log.String(), want) || r.Clients() != 1 || state.Paused || state.Checks < 2 || state.Mismatches > 0 {
				t.Errorf("want %q, with the other client playing on: %+v\n%s", want, state, &r.log)
			}
		})
	}
}

func TestAPeerThatNeverIntroducesItselfGetsNothing(t *testing.T) {
	withRig(t, func(r *rig) {
		stream, _ := r.dial(t.Context())
		if _, err := protocol.NewConn(stream, time.Minute, protocol.HostLimits()).Receive(&protocol.Report{}); err == nil {
			t.Error("it was sent a report")
		}
	})
}

func TestThereIsALimitToClients(t *testing.T) {
	withRig(t, func(r *rig) {
		for range maxClients {
			r.mustAttach()
		}
		if _, err := r.attach(); err == nil || !strings.Contains(err.Error(), "already has 8 editors") {
			t.Errorf("one more gave %v", err)
		}
	})
}

func TestControlIsNotGrantedAgainOnceTakenBack(t *testing.T) {
	withRig(t, func(r *rig) {
		first, second := r.mustAttach(), r.mustAttach()
		holder := func(want string, act func()) {
			t.Helper()
			act()
			r.run(time.Second / 4)
			if r.Holder() != want {
				t.Fatalf("%q has control, not %q", r.Holder(), want)
			}
		}
		holder("laptop", first.AskForControl)
		holder("laptop", second.AskForControl)
		holder("laptop (2)", first.ReleaseControl)
		holder("", r.TakeBack)
		holder("", second.AskForControl)
		holder("laptop (2)", r.Grant)
	})
}

func TestAClientStartsAgainWhenItLacksThePast(t *testing.T) {
	withRig(t, func(r *rig) {
		c := r.mustAttach()
		inStep := func(why string) {
			t.Helper()
			r.player.SetPaused(true)
			r.run(2 * time.Second)
			if c.Player().Session().World().Hash() != r.session.World().Hash() || c.State().Mismatches > 0 {
				t.Fatalf("after %s the client is at frame %d, and the host at %d", why, c.Player().Session().World().Frame(), r.session.World().Frame())
			}
			r.player.SetPaused(false)
		}
		c.Player().SetPaused(true)
		r.run(130 * time.Second)
		c.GoLive()
		inStep("a long look at the past")

		r.run(5 * time.Second)
		r.Host.clients[0].restart = protocol.RestartNow
		r.run(time.Second)
		r.session.Scrub(r.session.World().Frame() - 200)
		inStep("a rewind to before its start")

		other := session.New(r.session.Content(), "other", session.Options{})
		sessiontest.Hold(other, 40)
		r.session.Adopt(other)
		inStep("the host opened another run")

		own := c.Player().Session()
		own.Adopt(session.New(own.Content(), "main", session.Options{}))
		r.run(time.Second)
		c.GoLive()
		inStep("it opened another run itself")

		r.run(2 * time.Second)
		own.Scrub(own.World().Frame() - 10)
		own.Adopt(session.New(own.Content(), "main", session.Options{}))
		c.GoLive()
		inStep("it opened another run while it looked at the past")
	})
}
