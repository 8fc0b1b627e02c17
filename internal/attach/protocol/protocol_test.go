package protocol

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

func someUpdates() []session.Update {
	return []session.Update{
		{Kind: session.UpdateAction, Action: session.Action{Kind: session.SetVar, Entity: interp.NewEntity(2, 1), Name: "jump", Value: types.FloatValue(0.1)}},
		{Kind: session.UpdateAction, Action: session.Action{Kind: session.SendEvent, Name: "alarm", Value: types.Compose("string[]", []types.Value{types.StringValue("\xff")})}},
		{Kind: session.UpdateFiles, Steps: [][]project.Change{{{Path: "assets/é.lua", Data: []byte("--")}, {Path: "scenes/b.scene", Removed: true}}}, Renames: interp.Renames{File: "f", Vars: map[string]string{"a": "b"}}},
		{Kind: session.UpdateBreakpoints, Breakpoints: []session.Breakpoint{{Breakpoint: debug.Breakpoint{Node: "run"}, Who: "Hero"}}},
		{Kind: session.UpdateScrub, Frame: 7},
		{Kind: session.UpdateBranch},
		{Kind: session.UpdateHandoff, Holder: "laptop"},
		{Kind: session.UpdateFrames, Count: 3, Input: input.State{Down: input.Of("MouseRight"), Tapped: input.Of("A"), Mouse: geom.V(0.1, 3)}, After: []session.Action{{Kind: session.PauseEntity, Entity: 5}}},
	}
}

func body(t testing.TB, m Message) []byte {
	data, err := encode(m)
	if err != nil {
		t.Fatal(err)
	}
	return data[lengthSize:]
}

func TestUpdatesArriveAsTheyWereSent(t *testing.T) {
	// The sign of a zero is state like any other.
	sent := append(someUpdates(), session.Update{Kind: session.UpdateFrames, Input: input.State{Stick: geom.V(math.Copysign(0, -1), 0)}})
	var report Report
	if err := decode(body(t, &Report{Updates: UpdatesOf(sent...)}), 1000, &report); err != nil {
		t.Fatal(err)
	}
	got := convert(report.Updates, func(u Update) session.Update { return u.ForSession() })
	sameBits := cmp.Comparer(func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) })
	if diff := cmp.Diff(sent, got, sameBits, cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(session.Action{})); diff != "" {
		t.Error(diff)
	}
}

func TestAnUnsafeMessageIsRefused(t *testing.T) {
	file := func(path string) *Report { return &Report{Start: &Start{Steps: [][]File{{{Path: path}}}}} }
	update := func(u Update) *Report { return &Report{Updates: []Update{u}} }
	for name, m := range map[string]Message{
		"a path that climbs":    file("assets/../../a.lua"),
		"an absolute path":      file("/etc/a.play"),
		"a hidden path":         &Report{Unsaved: &Unsaved{Files: []File{{Path: ".ssh/a.play"}}}},
		"a path outside":        &Report{Start: &Start{Plays: []File{{Path: "main.go"}}}},
		"a file that is large":  update(Update{Kind: session.UpdateFiles, Steps: [][]File{{{Path: "assets/a.lua", Data: make([]byte, 40<<20)}}}}),
		"a terminal's escape":   &Report{End: "\x1b[2J"},
		"a key that is not one": update(Update{Kind: session.UpdateFrames, Down: input.Keys{2: 1 << 63}}),
		"a mouse at infinity":   update(Update{Kind: session.UpdateFrames, Mouse: vectorOf(geom.V(math.Inf(1), 0))}),
		"frames without end":    update(Update{Kind: session.UpdateFrames, Count: math.MaxInt}),
		"an unknown action":     update(Update{Kind: session.UpdateAction, Action: session.Action{Kind: 200}}),
		"an unknown type":       update(Update{Kind: session.UpdateAction, Action: session.Action{Value: types.Value{Type: "{"}}}),
		"too many values":       &Report{Start: &Start{Steps: make([][]File, 900)}},
		"a client's own frames": &Request{Updates: []Update{{Kind: session.UpdateFrames, Count: 1}}},
		"a client's handoff":    &Request{Updates: []Update{{Kind: session.UpdateHandoff, Holder: "me"}}},
		"a claim to control":    &Request{Role: Holding},
		"an edit of nothing":    &Request{Updates: []Update{{Kind: session.UpdateFiles}}},
		"a name of two lines":   &Request{Hello: &Hello{Name: "a\nb"}},
	} {
		into := Message(&Report{})
		if _, isRequest := m.(*Request); isRequest {
			into = &Request{}
		}
		if err := decode(body(t, m), 500, into); !errors.Is(err, ErrMalformed) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestAnotherBuildIsRefusedWithItsDifference(t *testing.T) {
	host := BuildOf(world.Catalog())
	host.Release = "v1.0.0"
	otherPin := world.Catalog()
	otherPin.Op("SetVelocity").In = ops.Pins{ops.Float("vel")}
	for want, change := range map[string]func(*Build){
		"":                            func(*Build) {},
		"Pinwheel v1.0.0, and this":   func(b *Build) { b.Release = "v1.1.0" },
		"another version of Pinwheel": func(b *Build) { b.Protocol++ },
		"different ops (SetVelocity)": func(b *Build) { *b = BuildOf(otherPin) },
		"more); attach with":          func(b *Build) { b.Ops = nil },
	} {
		client := BuildOf(world.Catalog())
		change(&client)
		if err := host.Accepts(client); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// A recording is a stream that gives some bytes, and takes any.
type recording struct {
	net.Conn
	*bytes.Reader
}

func (r recording) Read(p []byte) (int, error)     { return r.Reader.Read(p) }
func (recording) Write(p []byte) (int, error)      { return len(p), nil }
func (recording) Close() error                     { return nil }
func (recording) SetReadDeadline(time.Time) error  { return nil }
func (recording) SetWriteDeadline(time.Time) error { return nil }

func reading(data []byte, limits Limits) *Conn {
	return NewConn(recording{Reader: bytes.NewReader(data)}, time.Minute, limits)
}

func TestSizeAndRateAreLimited(t *testing.T) {
	announced := binary.BigEndian.AppendUint32(nil, uint32(WatcherLimits().Bytes+1))
	if _, err := reading(announced, WatcherLimits()).Receive(&Request{}); !errors.Is(err, ErrMalformed) {
		t.Errorf("a message over the limit gave %v", err)
	}
	// At a byte a second, the reader waits as soon as its first allowance is spent.
	one, _ := encode(&Request{Serial: 1})
	conn, received := reading(bytes.Repeat(one, 1000), Limits{Bytes: 100, Values: 100, BytesPerSecond: 1}), 0
	time.AfterFunc(200*time.Millisecond, conn.Close)
	for err := error(nil); err == nil; received++ {
		_, err = conn.Receive(&Request{})
	}
	if received > 70 {
		t.Errorf("%d messages were read", received)
	}
}

// FuzzReceive reads a stream as each side would, and gives a session whatever is accepted.
func FuzzReceive(f *testing.F) {
	updates := UpdatesOf(someUpdates()...)
	for _, m := range []Message{
		&Request{Hello: &Hello{Name: "laptop", ID: "1", Build: Build{Ops: map[string]uint64{"Log": 1}}}},
		&Request{Serial: 1, Restart: RestartNow, Role: Asking, Updates: updates[:5], Save: []Write{{File: File{Path: "tests/a.play"}}}},
		&Report{Updates: updates, Hash: 1, Status: &Status{Role: Holding}, Answer: &Answer{Serial: 1}, Unsaved: &Unsaved{}},
		&Report{Start: &Start{Steps: updates[2].Steps, Origin: session.Origin{Frames: []session.RecordedFrame{{Frame: 1}}}}},
	} {
		data, _ := encode(m)
		f.Add(append(make([]byte, lengthSize), data...))
	}
	// Every action, on entities that never were.
	for a := (session.Action{Name: "jump", Value: types.Vec2Value(geom.V(math.NaN(), 1e300))}); a.Valid(); a.Kind++ {
		for _, a.Entity = range []interp.Entity{-1, 0, interp.NewEntity(1, 0), interp.NewEntity(9, 0), math.MaxInt64} {
			breakpoint := session.Breakpoint{Breakpoint: debug.Breakpoint{Node: "run", Entity: a.Entity}}
			data, _ := encode(&Request{Updates: []Update{{Kind: session.UpdateAction, Action: a}, {Kind: session.UpdateBreakpoints, Breakpoints: []session.Breakpoint{breakpoint}}}})
			f.Add(data)
		}
	}
	content := sessiontest.Load(f, sessiontest.Store())
	f.Fuzz(func(t *testing.T, data []byte) {
		receive := func(into Message) bool {
			conn := reading(data, HostLimits())
			defer conn.Close()
			_, err := conn.Receive(into)
			return err == nil
		}
		var accepted []Update
		if r := (&Request{}); receive(r) {
			accepted = r.Updates
			_ = CheckWritable(convert(r.Save, func(w Write) File { return w.File }))
		}
		if r := (&Report{}); receive(r) {
			accepted = r.Updates
		}
		if len(accepted) == 0 {
			return
		}
		s := session.New(content, "main", session.Options{})
		sessiontest.Hold(s, 10)
		for _, u := range accepted {
			u.Count = min(u.Count, 3)
			_ = s.Apply(u.ForSession()) // It may refuse, but not panic.
		}
		sessiontest.Hold(s, 2)
	})
}
