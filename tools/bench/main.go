// Bench runs graphs in a real world against hand-written Go and bare Lua, and
// prints the table of docs/performance.md.
//
//	go run ./tools/bench [-only steer] [-rounds 21] [-profile cpu.prof]
//	go run ./tools/bench -against COMMIT
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"strings"
	"time"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

// Frames in a round.
const roundFrames = 40

type bench struct{ rounds int }

func main() {
	log.SetFlags(0)
	only := flag.String("only", "", "run only the measures whose name has this in it")
	rounds := flag.Int("rounds", 21, "how many times each contender runs")
	profile := flag.String("profile", "", "write a CPU profile to this file")
	against := flag.String("against", "", "race against an earlier commit, and not against Go and Lua")
	flag.Parse()
	if *profile != "" {
		f, err := os.Create(*profile)
		if err == nil {
			err = pprof.StartCPUProfile(f)
		}
		if err != nil {
			log.Fatal(err)
		}
		defer pprof.StopCPUProfile()
	}
	b := bench{*rounds}
	fmt.Println("| Measure | Result | Target | Times |\n|---|---|---|---|")
	if *against != "" {
		b.against(*against)
		return
	}
	for _, m := range []struct {
		name string
		run  func()
	}{
		{"steer-plain", func() { b.steer("steer", "at most 2.5×") }},
		{"steer-trig", func() { b.steer("steer-trig", "2×, never over 2.5×") }},
		{"steer-formula", b.steerFormula},
		{"guard", b.guard},
		{"busy-machines", func() { b.busy(busyMachines()) }},
		{"busy-trees", func() { b.busy(busyTrees()) }},
		{"list", b.listLoop},
		{"cores", b.cores},
		{"frame-steer", func() { b.scaling("steer", func(n int) []project.Change { return steerFiles("steer", n) }) }},
		{"frame-swarm", func() { b.scaling("swarm", swarmFiles) }},
		{"frame-children", func() {
			b.scaling("parents with two children each", func(n int) []project.Change { return parentFiles(n / 3) })
		}},
		{"bodies-slopes", b.slopes},
		{"bodies-scaling", func() {
			b.scaling("bodies on sloped tiles", func(n int) []project.Change { return bodyFiles(n, true) })
		}},
		{"load-nodes", func() { b.loading("2,000 to 20,000 nodes", chainFiles(2_000), chainFiles(20_000)) }},
		{"load-entities", func() {
			b.loading("10,000 to 100,000 entities", steerFiles("steer", 10_000), steerFiles("steer", 100_000))
		}},
		{"allocations", func() {
			row("allocations in a steady frame, spawning included", fmt.Sprint(allocations(5000)), "0", "")
		}},
	} {
		if strings.Contains(m.name, *only) {
			m.run()
		}
	}
}

func row(measure, result, target, times string) {
	fmt.Printf("| %s | **%s** | %s | %s |\n", measure, result, target, times)
}

func times(ratio float64) string { return fmt.Sprintf("%.1f×", ratio) }

func perItem(d time.Duration, count int) string {
	return fmt.Sprintf("%.1f ns", float64(d)/float64(count))
}

func millis(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }

// A steerComparison is one steering workload as a graph, in Go and in Lua.
type steerComparison struct {
	graph             *rewindable
	native, lua       *flock
	count, frameCount int
	trigonometry      bool
}

func newSteerComparison(graph string, count, frameCount int) *steerComparison {
	return &steerComparison{graph: newRewindable(load(steerFiles(graph, count)), 1), count: count, frameCount: frameCount, trigonometry: graph == "steer-trig"}
}

func (r *steerComparison) inGo() time.Duration {
	r.native = newFlock(r.count)
	steer := r.native.steer
	if r.trigonometry {
		steer = r.native.steerTrig
	}
	return frames(r.frameCount, func() time.Duration {
		spent := timed(steer)
		r.native.move()
		return spent
	})
}

func (r *steerComparison) inLua() time.Duration {
	l := newLuaFlock(newFlock(r.count), r.trigonometry)
	defer l.state.Close()
	defer runtime.GC() // so that its garbage is not collected while another contender is timed
	r.lua = l.flock
	return frames(r.frameCount, func() time.Duration {
		spent := timed(l.steer)
		l.move()
		return spent
	})
}

// maxDifference is the largest difference in any position or velocity between the three versions.
func (r *steerComparison) maxDifference() (worst float64) {
	for i, e := range r.graph.Entities() {
		for _, f := range []*flock{r.native, r.lua} {
			worst = max(worst, r.graph.Locate(e).Sub(f.pos[i]).Len(), r.graph.Velocity(e).Sub(f.vel[i]).Len())
		}
	}
	return worst
}

func (b bench) steer(graph, target string) {
	const count = 10_000
	s := newSteerComparison(graph, count, roundFrames)
	r := alternate(b.rounds, s.graph.behaviorPhase(roundFrames), s.inGo, s.inLua)
	if difference := s.maxDifference(); !(difference < 1e-9) {
		log.Fatalf("%s: the baselines disagree with the graph by %g", graph, difference)
	}
	row(graph+", one core, against Go", times(r.ratio(0, 1)), target, perItem(r.time(0), count)+" and "+perItem(r.time(1), count)+" an entity")
	row(graph+", against bare gopher-lua", times(r.ratio(2, 0))+" faster", "at least 12×", perItem(r.time(2), count)+" an entity in Lua")
}

func (b bench) guard() {
	const count, frameCount = 1000, 400
	s, guards := newRewindable(load(guardFiles(count)), 1), make([]guard, count)
	r := alternate(b.rounds, s.behaviorPhase(frameCount), func() time.Duration {
		for i := range guards {
			guards[i] = guard{onDuty: true}
		}
		// One frame is too short for the clock.
		return timed(func() {
			for range frameCount {
				stepGuards(guards)
			}
		}) / frameCount
	})
	view, _ := s.Debugger().View(s.Entities()[0])
	if view.Trace().ActiveNode != "watch" || guards[0].current != watching {
		log.Fatal("guard: the baseline disagrees with the graph")
	}
	row("guard, against an if-chain", times(r.ratio(0, 1)), "at most 15×", perItem(r.time(0), count)+" and "+perItem(r.time(1), count)+" an agent")
	row("guard, behavior state per agent", fmt.Sprint(view.Program().StateSize(), " bytes"), "at most 256", "")
}

func (b bench) cores() {
	for _, graph := range []string{"steer", "steer-trig"} {
		content := load(steerFiles(graph, 50_000))
		one, two := newRewindable(content, 1), newRewindable(content, 2)
		r := alternate(b.rounds, one.behaviorPhase(roundFrames), two.behaviorPhase(roundFrames))
		if one.Hash() != two.Hash() {
			log.Fatal("two cores give another hash than one")
		}
		row(graph+", 50,000 entities, two cores against one", times(r.ratio(0, 1))+" faster, same hash", "at least 1.5×", millis(r.time(0))+" and "+millis(r.time(1)))
	}
}

func (b bench) scaling(name string, files func(count int) []project.Change) {
	const frameCount = 20
	few, many := newRewindable(load(files(10_000)), 1), newRewindable(load(files(100_000)), 1)
	runtime.GC()
	r := alternate(b.rounds, few.wholeFrame(frameCount), many.wholeFrame(frameCount))
	row(name+", whole frame, 10,000 to 100,000 entities", times(r.ratio(1, 0)), "at most 13×", millis(r.time(0))+" and "+millis(r.time(1)))
}

func (b bench) loading(name string, small, large []project.Change) {
	loader := func(files []project.Change) contender {
		return func() time.Duration {
			// Otherwise the small load would reuse the pages that the large one paid for.
			debug.FreeOSMemory()
			return timed(func() { world.New(load(files), "main", world.Options{}) })
		}
	}
	r := alternate(max(3, b.rounds/2), loader(small), loader(large))
	row("load and compile, "+name, times(r.ratio(1, 0)), "at most 13×", millis(r.time(0))+" and "+millis(r.time(1)))
}

// allocations is the most that a frame of any workload makes on two cores, once its pools are warm.
func allocations(count int) (most uint64) {
	const warm, frameCount = 300, 300 // with two cores, Go's own pool of goroutines is the last to fill
	for _, files := range [][]project.Change{steerFiles("steer", count), steerFormulaFiles(count), steerFiles("steer-trig", count), guardFiles(count), busyMachines().files(count), busyTrees().files(count), swarmFiles(count), spawnerFiles(count / 10)} {
		s := newRewindable(load(files), 2)
		for range warm {
			s.step()
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range frameCount {
			s.step()
		}
		runtime.ReadMemStats(&after)
		most = max(most, (after.Mallocs-before.Mallocs)/frameCount)
	}
	return most
}
