// Probe times one project through the public API alone, so that it builds against any release.
// It prints three times in nanoseconds: loading, the median frame, and the median behavior phase.
//
//	probe DIR UNTIMED_FRAMES TIMED_FRAMES
package main

import (
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"pinwheel/game"
)

func main() {
	var untimed, timed int
	if _, err := fmt.Sscan(strings.Join(os.Args[2:], " "), &untimed, &timed); err != nil {
		log.Fatal(err)
	}
	start := time.Now()
	g, err := game.Start(os.DirFS(os.Args[1]), game.Options{})
	if err != nil {
		log.Fatal(err)
	}
	loading := time.Since(start)
	var frames, phases []time.Duration
	for frame := range untimed + timed {
		if frame == untimed {
			runtime.GC() // so that what loading left is not collected during the timed frames
		}
		start = time.Now()
		if err := g.Step(); err != nil {
			log.Fatal(err)
		}
		frames, phases = append(frames, time.Since(start)), append(phases, g.Metrics().Phases["behaviors"])
	}
	fmt.Println(int64(loading), median(frames[untimed:]), median(phases[untimed:]))
}

func median(times []time.Duration) int64 {
	slices.Sort(times)
	return int64(times[len(times)/2])
}
