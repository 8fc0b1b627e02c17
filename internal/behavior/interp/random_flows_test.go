package interp_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/digest"
)

// A flowSketch is random flows with loops and waits. Each flow has its own
// numbered nodes, and an edge leads only to a higher number, so joins come
// about and cycles do not. The first two flows are those of Dos, which the root runs.
type flowSketch struct {
	*rand.Rand
	kinds [][]string // by flow, then by node
	edges [][]flowEdge
}

type flowEdge struct{ from, port, to int } // from is -1 for the flow's start

const (
	flowCount   = 5
	nodesInFlow = 7
)

func newFlowSketch(random *rand.Rand) *flowSketch {
	s := &flowSketch{Rand: random, kinds: make([][]string, flowCount), edges: make([][]flowEdge, flowCount)}
	for flow := range flowCount {
		for range nodesInFlow {
			s.kinds[flow] = append(s.kinds[flow], s.kind())
		}
		s.edges[flow] = []flowEdge{{-1, 0, 0}}
		for range nodesInFlow + 2 {
			s.edges[flow] = append(s.edges[flow], s.edge())
		}
	}
	return s
}

func (s *flowSketch) kind() string {
	kinds := []string{"probe", "probe", "limited", "tree", "call", "loop", "loop", "if", "sum", "sum", "item", "break"}
	return kinds[s.IntN(len(kinds))]
}

func (s *flowSketch) edge() flowEdge {
	to := s.IntN(nodesInFlow)
	return flowEdge{max(-1, to-1-s.IntN(2)), s.IntN(3) / 2, to}
}

func (s *flowSketch) mutate() {
	flow := s.IntN(flowCount)
	if s.IntN(3) == 0 {
		s.kinds[flow][s.IntN(nodesInFlow)] = s.kind()
	} else {
		s.edges[flow][s.IntN(len(s.edges[flow]))] = s.edge()
	}
}

func (s *flowSketch) text() string {
	const probe = "'op': 'Probe', 'params': {'name': 'a'}"
	list := []string{
		"{'id': 'root', 'op': 'Parallel', 'children': ['f0', 'f1']}, {'id': 'f0', 'op': 'Do'}, {'id': 'f1', 'op': 'Do', 'decorators': ['while']}",
		"{'id': 'while', 'op': 'Condition', 'params': {'abort': 'self'}, 'in': {'cond': {'formula': 'not a'}}}",
		"{'id': 'f2', 'op': 'OnTick'}, {'id': 'f3', 'op': 'OnEvent', 'params': {'name': 'ping', 'while_busy': 'restart'}}",
		"{'id': 'f4', 'op': 'OnTimer', 'params': {'interval_seconds': 0.1}}, {'id': 'roll', 'op': 'RandomFloat'}",
	}
	var links []string
	for flow, kinds := range s.kinds {
		outsideLoop := make([]bool, nodesInFlow)
		for to := range nodesInFlow {
			for _, e := range s.edges[flow] {
				if e.to == to && (e.from < 0 || outsideLoop[e.from] && (kinds[e.from] != "loop" || e.port != 0)) {
					outsideLoop[to] = true
				}
			}
		}
		ports := make([][]string, nodesInFlow)
		for i, kind := range kinds {
			node := "'op': 'SetVar', 'params': {'name': 'n'}, 'in': {'value': {'formula': '(n * 3 + roll + len(log)) % 100'}}"
			ports[i] = []string{"exec", "failed"}
			switch {
			case kind == "probe":
				node = probe
			case kind == "limited":
				node = probe + ", 'decorators': ['@limit']}, {'id': '@limit', 'op': 'TimeLimit', 'in': {'seconds': {'formula': '[0.02, 0.05][roll * 2.2]'}}"
			case kind == "tree":
				node = "'op': 'Selector', 'children': ['@one', '@do']}, {'id': '@one', " + probe + "}, {'id': '@do', 'op': 'Do'}, {'id': '@two', " + probe
				links = append(links, fmt.Sprintf("n%d_%ddo>n%[1]d_%[2]dtwo", flow, i))
			case kind == "call":
				node = "'op': 'Subtree', 'params': {'path': 'called'}, 'in': {'by': {'formula': 'roll'}}"
			case kind == "loop":
				node, ports[i] = "'op': 'ForEach', 'in': {'items': {'formula': 'range(roll * 3.5 - 0.5)'}}", []string{"body", "done"}
			case kind == "if":
				node, ports[i] = "'op': 'If', 'in': {'cond': {'formula': 'roll < 0.6'}}", []string{"then", "else"}
			case kind == "item":
				node, ports[i] = "'op': 'SetVar', 'params': {'name': 'log'}, 'in': {'value': {'formula': 'slice([text(n)] + log, 0, 3 + [0][roll * 1.1])'}}", []string{"exec", "exec"}
			case kind == "break" && !outsideLoop[i]:
				node, ports[i] = "'op': 'Break'", nil
			default:
				ports[i] = []string{"exec", "exec"}
			}
			list = append(list, strings.ReplaceAll("{'id': '@', "+node+"}", "@", fmt.Sprintf("n%d_%d", flow, i)))
		}
		for _, e := range s.edges[flow] {
			if e.from < 0 {
				links = append(links, fmt.Sprintf("f%d>n%[1]d_%d", flow, e.to))
			} else if ports[e.from] != nil {
				links = append(links, fmt.Sprintf("n%d_%d.%s>n%[1]d_%[4]d", flow, e.from, ports[e.from][e.port], e.to))
			}
		}
	}
	return "'vars': {'a': {'type': 'bool'}, 'n': {'type': 'float'}, 'log': {'type': 'string[]'}}, 'root': 'root', " + nodes(list...) + edges(strings.Join(links, " "))
}

// runFlows plays random flows through reloads, aborts and rewinds, and gives each frame's hash.
func runFlows(t *testing.T, seed uint64, o interp.Options, watched bool) (hashes []uint64, l *ledger) {
	l = &ledger{t: t, running: map[float64]bool{}}
	s, r := newFlowSketch(rand.New(rand.NewPCG(seed, 1))), newRigWith(t, o, l.probe())
	r.compile("called", `'vars': {'a': {'type': 'bool'}, 'n': {'type': 'float'}, 'by': {'type': 'float', 'role': 'input'}}, 'root': 'do', `+
		nodes("{'id': 'do', 'op': 'Do'}, {'id': 'p', 'op': 'Probe', 'params': {'name': 'a'}}, {'id': 'add', 'op': 'SetVar', 'params': {'name': 'n'}, 'in': {'value': {'formula': 'n + by'}}}")+
		edges("do>p p>add"))
	p := r.compile("main", s.text())
	for range 5 {
		r.add(p)
	}
	if watched {
		r.WatchAll()
	}
	for range 60 {
		events := []string{"ping"}[:s.IntN(5)/4]
		switch s.IntN(16) {
		case 0, 1, 2:
			s.mutate()
			r.reload(s.text())
		case 3:
			r.Abort(r.entities[s.IntN(5)])
		case 4:
			r.set(r.entities[s.IntN(5)], "a", types.BoolValue(false))
		case 5:
			r.Apply() // a snapshot holds no commands
			r.replay(l, events)
		}
		r.step(1, events...)
		hashes = append(hashes, r.hash())
	}
	for _, e := range r.entities {
		r.Abort(e)
	}
	if len(l.running) > 0 {
		t.Errorf("%d tasks neither ended nor were canceled", len(l.running))
	}
	return hashes, l
}

// replay runs some frames, rewinds through a snapshot's bytes, and runs them again to the same hash.
func (r *rig) replay(l *ledger, events []string) {
	data, running := encode(r.t, r), maps.Clone(l.running)
	r.step(4, events...)
	want := r.hash()
	s, err := interp.DecodeSnapshot(data, slices.Collect(maps.Values(r.programs)))
	if err != nil {
		r.t.Fatal(err)
	}
	r.Runtime.Restore(s)
	r.Debugger.Restore(&debug.Snapshot{})
	l.running = running
	r.step(4, events...)
	equal(r.t, "the hash after a rewind", r.hash(), want)
}

func TestRandomFlowsEndOrCancelEachTaskOnceAndReplayAlike(t *testing.T) {
	var ended, canceled int
	for seed := range uint64(60) {
		want, l := runFlows(t, seed, interp.Options{}, false)
		got, _ := runFlows(t, seed, interp.Options{BatchSize: 2}, true)
		if !slices.Equal(got, want) {
			t.Error("watching, or the size of batches, changed the result")
		}
		if t.Failed() {
			t.Fatalf("seed %d", seed)
		}
		ended, canceled = ended+l.ended, canceled+l.canceled
	}
	t.Logf("%d tasks ended and %d were canceled", ended, canceled)
	if min(ended, canceled) < 1000 {
		t.Error("too little happened to show anything")
	}
}

// A metered program always runs in full batches, so the Options cannot show
// that lanes leave each other alone. An entity that runs by itself can.
func TestRandomFlowsRunAlikeAloneAndInACrowd(t *testing.T) {
	for seed := range uint64(60) {
		var hashes []digest.Hash
		for _, crowd := range []int{1, 9} {
			r := newRig(t, (&ledger{t: t, running: map[float64]bool{}}).probe())
			r.compile("called", "'vars': {'by': {'type': 'float', 'role': 'input'}}")
			p := r.compile("main", newFlowSketch(rand.New(rand.NewPCG(seed, 2))).text())
			for range crowd {
				r.add(p)
			}
			r.step(40, "ping")
			var h digest.Hash
			r.HashEntity(&h, r.entities[0])
			hashes = append(hashes, h)
		}
		if hashes[0] != hashes[1] {
			t.Fatalf("seed %d", seed)
		}
	}
}
