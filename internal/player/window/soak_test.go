package window_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/wintest"
)

type soaked struct {
	frames, reloads, broken, rewinds, scenes int
	heap                                     int // in KiB
	held                                     [4]int
}

func TestALongRunHoldsNoMoreAtItsEnd(t *testing.T) {
	program := wintest.NewProgram("./testdata/soak")
	t.Cleanup(program.Close)
	for project, keys := range map[string]string{
		"v1":       "ArrowRight ArrowRight ArrowRight ArrowLeft Space Space Enter X",
		"release2": "ArrowRight ArrowDown Enter Enter Escape MouseLeft MouseLeft MouseRight TouchScreen B D F H L S T V X",
	} {
		t.Run(project, func(t *testing.T) { soak(t, program, project, strings.Fields(keys)) })
	}
}

func soak(t *testing.T, program *wintest.Program, project string, keys []string) {
	dir, alsa := t.TempDir(), filepath.Join(t.TempDir(), "null.conf")
	if err := os.CopyFS(dir, os.DirFS("../../../testdata/"+project)); err != nil {
		t.Fatal(err)
	}
	if err := os.RemoveAll(filepath.Join(dir, "tests")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(alsa, []byte("pcm.!default { type null }\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	w := program.Start(t, wintest.Options{Args: append([]string{dir}, keys...), Env: []string{"ALSA_CONFIG_PATH=" + alsa}, Width: 64, Height: 64})
	for range 99 {
		w.Step(1)
		w.Screenshot()
	}
	var halves [2][]soaked
	var last soaked
	for line := range strings.Lines(w.Output()) {
		s := &last
		_, err := fmt.Sscan(strings.TrimPrefix(line, "soak"), &s.frames, &s.reloads, &s.broken, &s.rewinds, &s.scenes,
			&s.heap, &s.held[0], &s.held[1], &s.held[2], &s.held[3])
		if err == nil {
			half := min(1, s.frames/50_000)
			halves[half] = append(halves[half], last)
		}
	}
	if last.frames < 100_000 || last.reloads < 1000 || last.broken < 333 || min(last.rewinds, last.scenes) < 50 {
		t.Fatalf("the run was cut short, at %+v", last)
	}
	early, late := medianHeap(halves[0]), medianHeap(halves[1])
	t.Logf("%+v; KiB of heap: %d in the first half, and %d in the second", last, early, late)
	if late > early*5/4 {
		t.Error("the heap has grown by over a quarter")
	}
	first, second := mostHeld(halves[0]), mostHeld(halves[1])
	for k, what := range []string{"goroutines", "images", "sounds playing", "watched folders"} {
		if allowed := []int{first[k] + 4, first[k] * 5 / 4, 32, first[k]}[k]; second[k] > allowed {
			t.Errorf("%s: at most %d in the first half, and %d in the second", what, first[k], second[k])
		}
	}
}

// medianHeap ignores peaks, which come from what other goroutines allocate during a collection.
func medianHeap(samples []soaked) int {
	sorted := slices.SortedFunc(slices.Values(samples), func(a, b soaked) int { return a.heap - b.heap })
	return sorted[len(sorted)/2].heap
}

func mostHeld(samples []soaked) (most [4]int) {
	for _, s := range samples {
		for k, n := range s.held {
			most[k] = max(most[k], n)
		}
	}
	return most
}
