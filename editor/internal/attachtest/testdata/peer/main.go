// Peer is a host or a client with no window, for package attachtest.
//
//	peer [-control] [-cache DIR] [-scene NAME] host DIR
//	peer [-cache DIR] [-own-op] client ADDRESS
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"
	"time"

	"pinwheel/editor"
	"pinwheel/editor/internal/attachtest"
	"pinwheel/editor/internal/ui/uitest"
	"pinwheel/internal/attach/client"
	"pinwheel/internal/attach/host"
	"pinwheel/internal/attach/transport"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/player"
)

// timeout is one that no busy machine reaches. A killed peer's connection ends at once all the same.
const timeout = 5 * time.Minute

type peer struct {
	player  *player.Player
	driver  *uitest.Driver
	options editor.Options
	input   input.State
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	log.SetFlags(0)
	p := &peer{}
	flag.StringVar(&p.options.CacheDir, "cache", "", "where unsaved work is kept")
	control := flag.Bool("control", false, "grant control to the first who asks")
	scene := flag.String("scene", "main", "the scene to start in")
	ownOp := flag.Bool("own-op", false, "have an op that the host lacks")
	flag.Parse()
	catalog := world.Catalog()
	if *ownOp {
		must(catalog.Add(ops.Op{Name: "my.Dash", Kind: ops.Action}))
	}
	if flag.Arg(0) == "host" {
		p.host(catalog, flag.Arg(1), *scene, *control)
	} else {
		p.attach(catalog, flag.Arg(1))
	}
	editor.Attach(p.player, p.options)
	p.driver = uitest.New(fatal{}, p.player.Tick)
	p.run()
}

func (p *peer) host(catalog *ops.Catalog, dir, scene string, control bool) {
	store, err := project.Open(dir)
	must(err)
	watcher, err := store.Watch()
	must(err)
	p.player = player.New(session.New(world.LoadStore(catalog, store), scene, session.Options{}), watcher, p)
	h := host.New(p.player, host.Options{GrantControl: control, Timeout: timeout, Log: func(line string) { log.Print(line) }})
	server, err := transport.Listen("", h.Serve)
	must(err)
	p.options.Store, p.options.Host, p.options.Address = store, h, server.Invitations()[0].String()
}

func (p *peer) attach(catalog *ops.Catalog, address string) {
	invitation, err := transport.ParseInvitation(address)
	must(err)
	c, err := client.Connect(context.Background(), client.Options{Dial: invitation.Dial, Name: "laptop", Catalog: catalog, Platform: p, Timeout: timeout})
	must(err)
	p.player, p.options.Store, p.options.Client = c.Player(), c.Store(), c
}

func (p *peer) run() {
	commands := make(chan attachtest.Command)
	go func() {
		for lines := json.NewDecoder(os.Stdin); ; {
			var c attachtest.Command
			if lines.Decode(&c) != nil {
				os.Exit(0)
			}
			commands <- c
		}
	}()
	for ticks := time.Tick(time.Second / world.Rate); ; {
		select {
		case <-ticks:
			p.driver.Step(1)
		case c := <-commands:
			must(json.NewEncoder(os.Stdout).Encode(p.do(c)))
		}
	}
}

func (p *peer) do(c attachtest.Command) (state attachtest.State) {
	s := p.player.Session()
	switch c.Verb {
	case "key":
		p.driver.Key(c.Argument)
	case "click":
		p.driver.Click(c.Argument)
	case "type":
		p.driver.Type(c.Argument)
	case "play":
		frames, err := strconv.Atoi(c.Argument)
		must(err)
		p.play(frames)
	case "look":
		state.Items = p.driver.Items()
	case "read":
		if f := s.Content().File(c.Argument); f != nil {
			state.Text = string(f.Data)
		}
	}
	w := s.World()
	state.Address, state.Frame, state.Hash, state.Scene = p.options.Address, w.Frame(), w.Hash(), w.SceneName()
	state.First, _ = s.Span()
	state.Paused, state.Holder = p.player.Paused(), s.Holder()
	if p.options.Client != nil {
		link := p.options.Client.State()
		state.Role, state.Behind, state.Checks, state.Mismatches = link.Role, link.Behind, link.Checks, link.Mismatches
	}
	return state
}

// play runs and jumps at random, as fast as it can.
func (p *peer) play(frames int) {
	random, keys := rand.New(rand.NewPCG(1, 1)), []string{"ArrowRight", "ArrowRight", "ArrowLeft", "Space"}
	for range frames {
		if random.IntN(10) == 0 {
			p.input.Down = input.Of(keys[random.IntN(len(keys))], keys[random.IntN(len(keys))])
			p.input.Mouse = geom.V(random.Float64(), random.Float64())
		}
		p.driver.Step(1)
	}
	p.input = input.State{}
}

func (p *peer) ReadInput(player.Devices, player.Viewport) input.State { return p.input }
func (*peer) PlaySounds(*world.World)                                 {}
func (*peer) UpdateMusic(*world.World, bool)                          {}
func (*peer) ToggleFullscreen()                                       {}

// fatal is as much of a test as a driver needs.
type fatal struct{ testing.TB }

func (fatal) Helper()                           {}
func (fatal) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }
