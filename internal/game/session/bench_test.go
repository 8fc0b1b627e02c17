package session_test

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/game/world"
)

const chaser = `{"version": 1, "nodes": [
	{"id": "tick", "op": "OnTick"},
	{"id": "mouse", "op": "GetMousePosition"},
	{"id": "chase", "op": "MoveToward", "in": {"target_pos": {"from": "mouse"}, "speed": {"value": 40}}}
], "edges": [{"from": "tick", "to": "chase"}]}`

// crowd is entities that chase the mouse. Their frames are cheap, which is the hard case for recording.
func crowd(b *testing.B, entities int) *project.Content {
	lines := make([]string, entities)
	for i := range lines {
		lines[i] = fmt.Sprintf(`{"name": "e%d", "components": {"transform": {"position": [%d, %d]}, "behavior_graph": {"graph_path": "behaviors/chaser.behavior"}}}`, i, i%100*20, i/100*20)
	}
	content := world.Load(world.Catalog(), []project.Change{
		{Path: "assets/behaviors/chaser.behavior", Data: []byte(chaser)},
		{Path: "scenes/main.scene", Data: []byte(`{"version": 1, "entities": [` + strings.Join(lines, ",") + `]}`)},
	})
	if content.Problems.HasErrors() {
		b.Fatal(content.Problems)
	}
	return content
}

// stir plays frames in each of which the mouse moves, so that each must be recorded.
func stir(s *session.Session, frames int) time.Duration {
	start := time.Now()
	for range frames {
		var in input.State
		in.Mouse.X = float64(s.World().Frame() % 2000)
		s.Step(in)
	}
	return time.Since(start)
}

// BenchmarkRecording takes turns between a session that records and one that forgets.
// Each turn has one snapshot in it, and the figures are the median turn's.
func BenchmarkRecording(b *testing.B) {
	content := crowd(b, 1000)
	recording, forgetting := session.New(content, "main", session.Options{}), session.New(content, "main", session.Options{Forget: true})
	var frames, ratios []float64
	for b.Loop() {
		with, without := stir(recording, session.KeyframeEvery), stir(forgetting, session.KeyframeEvery)
		frames, ratios = append(frames, float64(without)/session.KeyframeEvery), append(ratios, float64(with)/float64(without))
	}
	slices.Sort(frames)
	slices.Sort(ratios)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(frames[b.N/2], "ns/frame")
	b.ReportMetric(100*(ratios[b.N/2]-1), "%added")
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// BenchmarkAnHour plays for an hour with a reload every ten seconds, and
// measures how far the live heap grows past that of the game at its start.
func BenchmarkAnHour(b *testing.B) {
	const megabyte, reloadEvery = 1 << 20, 10 * world.Rate
	cases := []struct {
		name, scene, file string
		content           *project.Content
		budget            int
	}{
		{"platformer", "level1", "assets/behaviors/player.behavior", sessiontest.Load(b, &project.Store{FS: os.DirFS("../../..")}), 0},
		{"1000", "main", "assets/behaviors/chaser.behavior", crowd(b, 1000), 0},
		{"1000_in_16MB", "main", "assets/behaviors/chaser.behavior", crowd(b, 1000), 16 * megabyte},
	}
	for _, c := range cases {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				s := session.New(c.content, c.scene, session.Options{Budget: c.budget})
				stir(s, 1)
				base, peak := liveHeap(), 0
				for range 3600 * world.Rate / reloadEvery {
					sessiontest.Edit(b, s, c.file, `"nodes"`, ` "nodes"`, interp.Renames{})
					stir(s, reloadEvery)
					peak = max(peak, liveHeap()-base)
				}
				first, last := s.Span()
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(peak)/megabyte, "peak-heap-MB")
				b.ReportMetric(float64(s.Memory())/megabyte, "reported-MB")
				b.ReportMetric(100*float64(peak)/float64(s.Budget()), "%budget")
				b.ReportMetric(float64(last-first)/world.Rate, "seconds-kept")
			}
		})
	}
}

// BenchmarkScrub goes to the frames that are farthest from a snapshot, and
// BenchmarkPrediction redraws the trail after an edit, both in the Platformer.
func BenchmarkScrub(b *testing.B) {
	s := rewoundPlatformer(b)
	for b.Loop() {
		s.Scrub(10 * session.KeyframeEvery)
	}
	b.ReportMetric(float64(s.Replayed()), "frames-replayed")
}

func BenchmarkPrediction(b *testing.B) {
	s := rewoundPlatformer(b)
	for b.Loop() {
		sessiontest.Edit(b, s, "assets/behaviors/player.behavior", `"nodes"`, ` "nodes"`, interp.Renames{})
		s.Work(time.Hour)
	}
}

func rewoundPlatformer(b *testing.B) *session.Session {
	s := session.New(sessiontest.Load(b, &project.Store{FS: os.DirFS("../../..")}), "level1", session.Options{})
	sessiontest.Hold(s, 600, "ArrowRight")
	s.Select(s.World().Named("Player"))
	s.Scrub(60)
	s.Work(time.Hour)
	return s
}
