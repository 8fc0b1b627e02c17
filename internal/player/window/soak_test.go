package window_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pinwheel/internal/wintest"
)

type soaked struct {
	frames, reloads, broken, rewinds, scenes int
	held                                     [5]int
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
	var most [2][5]int // in each half of the run
	var last soaked
	for line := range strings.Lines(w.Output()) {
		s := &last
		if _, err := fmt.Sscan(strings.TrimPrefix(line, "soak"), &s.frames, &s.reloads, &s.broken, &s.rewinds, &s.scenes,
			&s.held[0], &s.held[1], &s.held[2], &s.held[3], &s.held[4]); err == nil {
			for k, n := range s.held {
				most[min(1, s.frames/50_000)][k] = max(most[min(1, s.frames/50_000)][k], n)
			}
		}
	}
	t.Logf("%+v, the most in each half %v", last, most)
	if last.frames < 100_000 || last.reloads < 1000 || last.broken < 333 || min(last.rewinds, last.scenes) < 50 {
		t.Fatal("the run was cut short")
	}
	for k, what := range []string{"KiB of heap", "goroutines", "images", "sounds playing", "watched folders"} {
		if allowed := []int{most[0][k] * 5 / 4, most[0][k] + 4, most[0][k] * 5 / 4, 32, most[0][k]}[k]; most[1][k] > allowed {
			t.Errorf("%s: at most %d in the first half, and %d in the second", what, most[0][k], most[1][k])
		}
	}
}
