package session_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/geom"
)

// A monkey plays and edits a game at random, and remembers each frame's hash.
type monkey struct {
	*rand.Rand
	s      *session.Session
	first  *project.Content
	input  input.State
	hashes []uint64 // by frame
}

func pick[T any](m *monkey, from []T) T { return from[m.IntN(len(from))] }

func (m *monkey) step() {
	m.input.Tapped = input.Keys{}
	if m.IntN(6) == 0 {
		key, _ := input.Parse(pick(m, []string{"ArrowRight", "ArrowRight", "ArrowLeft", "ArrowUp", "ArrowDown", "Space", "Space", "Enter", "MouseLeft"}))
		m.input.Down.Set(key, !m.input.Down.Has(key))
		m.input.Mouse = geom.V(float64(m.IntN(320)), float64(m.IntN(180)))
	}
	if m.IntN(12) == 0 {
		m.meddle()
	}
	m.s.Step(m.input)
	w := m.s.World()
	m.hashes = append(m.hashes[:w.Frame()], w.Hash())
}

func (m *monkey) meddle() {
	w := m.s.World()
	if len(w.Entities()) == 0 {
		return
	}
	e := pick(m, w.Entities())
	switch roll := m.IntN(30); {
	case roll < 10:
		m.reload(w.Behaviors().Program(e))
	case roll < 16:
		if p := w.Behaviors().Program(e); p != nil && len(p.Vars) > 0 {
			v := pick(m, p.Vars)
			value := map[types.Type]types.Value{types.Bool: types.BoolValue(true), types.Vec2: types.Vec2Value(geom.V(90, 90)), types.Float: types.FloatValue(300 * m.Float64())}
			m.s.Do(session.Action{Kind: pick(m, []session.ActionKind{session.SetVar, session.SetVar, session.ClearVar}), Entity: e, Name: v.Name, Value: value[v.Type]})
		}
	case roll < 23:
		m.s.Do(session.Action{Entity: e, Kind: pick(m, []session.ActionKind{session.PauseEntity, session.StepEntity, session.ResumeEntity, session.RestartEntity, session.ClearFaults})})
	case roll < 25:
		m.s.Do(session.Action{Kind: session.SendEvent, Name: pick(m, m.first.Choices(ops.NamesEvent)), Value: types.FloatValue(1)})
	case roll < 26:
		m.s.Do(session.Action{Kind: session.GoToScene, Name: pick(m, m.first.Choices(project.NamesScene))})
	case roll < 27:
		if p := w.Behaviors().Program(e); p != nil {
			m.s.SetBreakpoints([]session.Breakpoint{{Breakpoint: debug.Breakpoint{Node: pick(m, p.Nodes).ID, Entity: e}}})
		}
	default:
		m.s.Select(e)
	}
}

// reload changes a number in a file, breaks it, removes it or puts it back. Files in use are the likeliest.
func (m *monkey) reload(running *interp.Program) {
	path := pick(m, slices.DeleteFunc(slices.Clone(m.first.Paths()), func(path string) bool {
		return !slices.Contains([]project.Kind{project.Behavior, project.Script, project.KindOf("scenes/a.scene"), project.KindOf("assets/prefabs/a.prefab")}, project.KindOf(path))
	}))
	if running != nil && m.IntN(2) == 0 {
		path = pick(m, running.Nodes).File
	}
	change := project.Change{Path: path, Data: m.first.File(path).Data}
	switch numbers := regexp.MustCompile(`\b\d+\b`).FindAllIndex(change.Data, -1); m.IntN(8) {
	case 0:
		change.Data = change.Data[:m.IntN(len(change.Data))]
	case 1:
		change = project.Change{Path: path, Removed: true}
	case 2:
	default:
		at := pick(m, numbers)
		change.Data = slices.Concat(change.Data[:at[0]], []byte(strconv.Itoa(1+m.IntN(200))), change.Data[at[1]:])
	}
	m.s.Load([]project.Change{change}, interp.Renames{})
}

func (m *monkey) scrub(t *testing.T, frame int64) {
	t.Helper()
	m.s.Scrub(frame)
	if w := m.s.World(); w.Frame() != frame || m.s.Rewound() && w.Hash() != m.hashes[frame] {
		t.Fatalf("scrubbing to frame %d gave frame %d, or another hash than it first had", frame, w.Frame())
	}
	if m.s.Replayed() > 30 {
		t.Fatalf("scrubbing to frame %d replayed %d frames", frame, m.s.Replayed())
	}
}

// eachSample runs a test with a monkey on each sample, for a few seeds.
func eachSample(t *testing.T, test func(*testing.T, *monkey)) {
	samples := []struct{ name, dir, scene string }{
		{"small", "sessiontest/testdata", "main"}, {"level1", "../../..", "level1"}, {"level2", "../../..", "level2"},
		{"topdown", "../../../internal/templates/topdown", "main"},
	}
	for _, sample := range samples {
		content := sessiontest.Load(t, &project.Store{FS: os.DirFS(sample.dir)})
		for seed := range uint64(seeds) {
			t.Run(fmt.Sprint(sample.name, "/", seed), func(t *testing.T) {
				s := session.New(content, sample.scene, session.Options{})
				test(t, &monkey{Rand: rand.New(rand.NewPCG(seed, 1)), s: s, first: content, hashes: []uint64{s.World().Hash()}})
			})
		}
	}
}

const seeds = 2

func TestEveryFrameReplaysAsItFirstRan(t *testing.T) {
	eachSample(t, func(t *testing.T, m *monkey) {
		const frames = 300
		for range frames {
			m.step()
		}
		// What is played on from the past must replay as well as what was played first.
		for range 2 {
			m.scrub(t, m.Int64N(frames))
			for m.meddle(); m.s.World().Frame() < frames; {
				m.step()
			}
		}
		for range 20 {
			m.scrub(t, m.Int64N(frames))
		}
		for _, from := range []int64{0, m.Int64N(frames)} {
			for m.scrub(t, from); m.s.Rewound(); {
				m.s.Replay()
				if m.s.World().Hash() != m.hashes[m.s.World().Frame()] {
					t.Fatalf("replaying from frame %d, frame %d has another hash", from, m.s.World().Frame())
				}
			}
		}
	})
}

func TestAnyPredictionComesTrue(t *testing.T) {
	eachSample(t, func(t *testing.T, m *monkey) {
		for range 200 {
			m.step()
		}
		m.scrub(t, m.Int64N(200))
		for range 4 {
			m.meddle()
		}
		m.s.SetBreakpoints(nil)
		w := m.s.World()
		m.s.Select(max(w.Named("Player"), w.Named("Hero"), w.Entities()[0]))
		comesTrue(t, m.s)
	})
}

// comesTrue plays on with nobody at the keys, and compares each frame with the prediction.
func comesTrue(t *testing.T, s *session.Session) []session.Point {
	t.Helper()
	s.Work(time.Hour)
	predicted := s.Prediction()
	if len(predicted) != session.Lookahead+1 {
		t.Fatalf("the prediction has %d points", len(predicted))
	}
	for _, want := range predicted[1:] {
		s.Step(input.State{})
		s.Work(time.Hour)
		got := s.Track()[len(s.Track())-1]
		got.Did = nil
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("predicted %+v, got %+v", want, got)
		}
	}
	return predicted
}
