// Attach measures what three attached editors cost a game, and prints its rows of docs/performance.md.
// Run it from the repository's root.
//
//	go run ./tools/bench/attach [-rounds 5]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"pinwheel/editor"
	"pinwheel/internal/attach/host"
	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/attach/transport"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/player"
	"pinwheel/internal/rawinput"
)

const (
	clients = 3
	// A round has one of each thing that the host does only now and then.
	roundTicks = 4 * world.Rate
)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	log.SetFlags(0)
	rounds := flag.Int("rounds", 5, "how many rounds of four seconds each game runs first, and how many second")
	flag.Parse()
	sample := &project.Store{FS: os.DirFS(".")}
	must(project.CheckRoot(sample.FS))
	fmt.Println("| Game | Three clients add | A tick, without and with | The most added to one tick | Sent to each client | Sent on joining |\n|---|---|---|---|---|---|")
	measure("The Platformer", sample, "level1", *rounds)
	measure("10,000 steering entities", crowd(10_000), "main", *rounds)
}

func crowd(count int) *project.Store {
	graph, err := os.ReadFile("tools/bench/graphs/steer.behavior")
	must(err)
	entities := make([]string, count)
	for i := range entities {
		entities[i] = fmt.Sprintf(`{"name": "e%d", "components": {"transform": {"position": [%d, %d]}, "behavior_graph": {"graph_path": "steer.behavior"}}}`, i, i%100*5, i/100*5)
	}
	scene := `{"version": 1, "entities": [` + strings.Join(entities, ",") + "]}"
	return project.InMemory(map[string][]byte{"assets/steer.behavior": graph, "scenes/main.scene": []byte(scene)}, nil)
}

// A game has its editor closed, and a player who moves the mouse in every frame.
type game struct {
	player *player.Player
	random *rand.Rand
	input  input.State
	tick   int
	times  [2][roundTicks][]time.Duration // by whether it ran first or second, and by place in the round
}

func newGame(content *project.Content, scene string) *game {
	g := &game{random: rand.New(rand.NewPCG(1, 1))}
	g.player = player.New(session.New(content, scene, session.Options{}), nil, g)
	return g
}

func (g *game) ReadInput(player.Devices, player.Viewport) input.State { return g.input }
func (*game) PlaySounds(*world.World)                                 {}
func (*game) UpdateMusic(*world.World, bool)                          {}
func (*game) ToggleFullscreen()                                       {}

func (g *game) step(turn int) {
	if g.random.IntN(10) == 0 {
		g.input.Down = input.Of([]string{"ArrowRight", "ArrowLeft", "Space"}[g.random.IntN(3)])
	}
	g.input.Mouse = geom.V(320*g.random.Float64(), 180*g.random.Float64())
	g.tick++
	began := time.Now()
	g.player.Tick(rawinput.Snapshot{Size: geom.V(1280, 720), Scale: 1, Tick: g.tick})
	times := &g.times[turn][g.tick%roundTicks]
	*times = append(*times, time.Since(began))
}

// typical is the median time of one place in the round, which leaves out the machine's other load.
// It is the mean of both turns, since the game that runs second finds the caches warm.
func (g *game) typical(place int) (mean time.Duration) {
	for turn := range g.times {
		times := slices.Sorted(slices.Values(g.times[turn][place]))
		mean += times[len(times)/2] / 2
	}
	return mean
}

// traffic is the bytes of the messages that all clients have received.
type traffic struct{ joining, following, joined atomic.Int64 }

// watch is a client that reads every report. It runs no game, which would compete with the host's.
func (t *traffic) watch(ctx context.Context, invitation transport.Invitation, hello *protocol.Hello) {
	stream, err := invitation.Dial(ctx)
	must(err)
	conn := protocol.NewConn(stream, time.Minute, protocol.HostLimits())
	context.AfterFunc(ctx, conn.Close)
	must(conn.Send(&protocol.Request{Hello: hello}))
	for {
		var report protocol.Report
		size, err := conn.Receive(&report)
		switch {
		case err != nil:
			return
		case report.Start != nil:
			t.joining.Add(int64(size))
			t.joined.Add(1)
		default:
			t.following.Add(int64(size))
		}
	}
}

// measure runs a game twice side by side, in real time: alone, and with clients over TLS on loopback.
func measure(name string, store *project.Store, scene string, rounds int) {
	content := world.LoadStore(world.Catalog(), store)
	if content.Problems.HasErrors() {
		log.Fatal(content.Problems)
	}
	alone, hosted := newGame(content, scene), newGame(content, scene)
	h := host.New(hosted.player, host.Options{Timeout: time.Minute})
	editor.Attach(alone.player, editor.Options{Store: store})
	editor.Attach(hosted.player, editor.Options{Store: store, Host: h})
	server, err := transport.Listen("", h.Serve)
	must(err)
	defer server.Close()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	var sent traffic
	for i := range clients {
		go sent.watch(ctx, server.Invitations()[0], &protocol.Hello{Build: protocol.BuildOf(content.Catalog), Name: "bench", ID: fmt.Sprint(i)})
	}

	ticker := time.NewTicker(time.Second / world.Rate)
	round := func(first, second *game) {
		for range roundTicks {
			<-ticker.C
			first.step(0)
			second.step(1)
		}
	}
	for sent.joined.Load() < clients {
		round(alone, hosted)
	}
	clear(alone.times[:])
	clear(hosted.times[:])
	sent.following.Store(0)
	for range rounds {
		round(alone, hosted)
		round(hosted, alone)
	}
	if h.Clients() != clients || alone.player.Session().World().Hash() != hosted.player.Session().World().Hash() {
		log.Fatal("a client was dropped, or the two games differ")
	}

	var without, with, worst time.Duration
	for place := range roundTicks {
		without, with = without+alone.typical(place), with+hosted.typical(place)
		worst = max(worst, hosted.typical(place)-alone.typical(place))
	}
	micros := func(total time.Duration) float64 { return total.Seconds() * 1e6 / roundTicks }
	perSecond := float64(sent.following.Load()) / clients / float64(2*rounds*roundTicks) * world.Rate
	fmt.Printf("| %s | **%.1f%%** | %.1f and %.1f µs | %.2f ms | %.1f kB/s | %.1f MB |\n", name,
		100*(float64(with)/float64(without)-1), micros(without), micros(with), worst.Seconds()*1e3, perSecond/1e3, float64(sent.joining.Load())/clients/1e6)
}
