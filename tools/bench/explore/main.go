// Command explore measures how long the search takes to finish the sample's levels and the
// templates, with no hints. It prints the table for docs/performance.md. Run it from the repository's root.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"pinwheel/internal/game/explore"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

type task struct{ title, dir, scene, until string }

func tasks() []task {
	return []task{
		{"Platformer, level 1", ".", "level1", "scene == level2"},
		{"Platformer, level 2", ".", "level2", "scene == ending"},
		{"Platformer, bonus level", ".", "bonus", "Player state == cheering"},
		{"topdown, won", "internal/templates/topdown", "main", "Banner state == won"},
		{"rpg, from the title to the ending", "internal/templates/rpg", "main", "scene == ending"},
	}
}

// A run is the search of one task with one seed.
type run struct {
	found            bool
	frames           int64
	search, shorten  time.Duration
	length, finalLen int
}

func main() {
	seeds := flag.Int("seeds", 10, "how many seeds to try for each task")
	only := flag.String("only", "", "run only the tasks whose titles contain this")
	frames := flag.Int64("frames", 0, "give up after trying this many frames")
	limit := flag.Duration("limit", 5*time.Minute, "give up after this long")
	flag.Parse()
	log.SetFlags(0)
	fmt.Println("| Task | Found | Frames tried: median, worst | Seconds to find | Seconds with shortening | Frames a second | Length: found, shortened |\n|---|---|---|---|---|---|---|")
	for _, t := range tasks() {
		if !strings.Contains(t.title, *only) {
			continue
		}
		var runs []run
		for seed := range int64(max(1, *seeds)) {
			r, err := t.run(explore.Options{Seed: seed, Frames: *frames, Cores: runtime.GOMAXPROCS(0)}, *limit)
			if err != nil {
				log.Fatalf("%s, seed %d: %v", t.title, seed, err)
			}
			log.Printf("%s, seed %d: %+v", t.title, seed, r)
			runs = append(runs, r)
		}
		printRow(t, runs)
	}
}

// run fails if what the search found does not pass as a test.
func (t task) run(o explore.Options, limit time.Duration) (r run, err error) {
	store := &project.Store{FS: os.DirFS(t.dir)}
	content := world.LoadStore(world.Catalog(), store)
	until, err := play.ParseCondition(t.until)
	if err == nil {
		err = until.CheckNames(content)
	}
	if err != nil {
		return r, err
	}
	o.Goal.Until = []*play.Condition{until}
	draft, _ := play.NewDraft(&play.File{Start: play.Start{Scene: t.scene}}, 0, content, store)
	began := time.Now()
	s := explore.New(explore.StartAt(draft.World, 0), o)
	s.Run(func() bool { return time.Since(began) > limit })
	r = run{found: s.Status().Outcome == explore.Reached, frames: s.Status().Frames, search: time.Since(began), length: len(s.Way())}
	if r.found {
		s.Shorten(func() bool { return false })
		draft.Play(s.Way())
		draft.Expect(until)
		err = explore.Verify(draft.Text(), content, store)
	}
	r.shorten, r.finalLen = time.Since(began), len(s.Way())
	return r, err
}

func printRow(t task, runs []run) {
	found := slices.DeleteFunc(slices.Clone(runs), func(r run) bool { return !r.found })
	frames, worstFrames := spread(runs, func(r run) int64 { return r.frames })
	search, worstSearch := spread(runs, func(r run) float64 { return r.search.Seconds() })
	whole, worstWhole := spread(runs, func(r run) float64 { return r.shorten.Seconds() })
	rate, _ := spread(runs, func(r run) float64 { return float64(r.frames) / r.search.Seconds() })
	length, _ := spread(found, func(r run) int { return r.length })
	shortened, _ := spread(found, func(r run) int { return r.finalLen })
	fmt.Printf("| %s | %d of %d | %d, %d | %.1f, %.1f | %.1f, %.1f | %.0f | %d, %d |\n",
		t.title, len(found), len(runs), frames, worstFrames, search, worstSearch, whole, worstWhole, rate, length, shortened)
}

// spread returns the median, or the higher of the middle two, and the highest.
func spread[T cmp.Ordered](runs []run, measure func(run) T) (median, worst T) {
	var values []T
	for _, r := range runs {
		values = append(values, measure(r))
	}
	if len(values) == 0 {
		return median, worst
	}
	slices.Sort(values)
	return values[len(values)/2], values[len(values)-1]
}
