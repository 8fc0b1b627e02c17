package interp

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/codec"
	"pinwheel/internal/digest"
)

type encodedSnapshot struct {
	Frame            int64
	GamePaused       bool
	HeapIsFull       bool
	Groups           []encodedGroup
	Emitted, Waiting []Signal
	Pauses           []encodedPause
	Faults           []encodedFaults
	Heap             heap.Snapshot
}

type encodedGroup struct {
	File        string // for error messages
	Fingerprint uint64
	Path        heap.Handle
	Depth       int
	Entities    []Entity
	RowFlags    []rowFlags
	Cells       []float64 // by column, with no padding
	FlagBytes   []uint8
	FreeRows    []int32
}

type encodedPause struct {
	Entity Entity
	Paused bool
	Steps  int
	Events []Signal
}

type encodedFaults struct {
	Entity   Entity
	Faults   []encodedFault
	Overflow int
}

type encodedFault struct {
	Frame               int64
	Name, Node, Message string
}

// fingerprint is the same for two programs that were compiled from the same files.
func (p *Program) fingerprint() uint64 {
	return digest.Text(p.File + "\n" + p.Variant + "\n" + p.String())
}

// Encode makes bytes of a snapshot. They hold no program: see DecodeSnapshot.
func (s *Snapshot) Encode() ([]byte, error) {
	out := encodedSnapshot{Frame: s.frame, GamePaused: s.gamePaused, HeapIsFull: s.heapIsFull, Emitted: s.emitted, Waiting: s.waiting, Heap: s.heap}
	for _, g := range s.groups {
		if len(g.entities) == len(g.freeRows) {
			continue
		}
		encoded := encodedGroup{
			File: g.program.File, Fingerprint: g.program.fingerprint(), Path: g.path, Depth: g.depth,
			Entities: g.entities, RowFlags: g.rowFlags, FlagBytes: g.flagBytes, FreeRows: g.freeRows,
		}
		for column := range g.program.columns {
			encoded.Cells = append(encoded.Cells, g.rowsOf(column)...)
		}
		out.Groups = append(out.Groups, encoded)
	}
	for _, e := range slices.Sorted(maps.Keys(s.pauses)) {
		p := s.pauses[e]
		out.Pauses = append(out.Pauses, encodedPause{e, p.paused, p.steps, p.events})
	}
	for _, e := range slices.Sorted(maps.Keys(s.faults)) {
		list := encodedFaults{Entity: e, Overflow: s.faults[e].Overflow}
		for _, f := range s.faults[e].Faults {
			list.Faults = append(list.Faults, encodedFault{f.Frame, f.Name, f.NodeID(), f.Message})
		}
		out.Faults = append(out.Faults, list)
	}
	return codec.Encode(out)
}

var errDamaged = errors.New("the behaviors' state is damaged")

// DecodeSnapshot is the opposite of Encode. Each program that the snapshot ran
// must be among programs, compiled from the same files.
func DecodeSnapshot(data []byte, programs []*Program) (*Snapshot, error) {
	var in encodedSnapshot
	if err := codec.Decode(data, &in); err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	byFingerprint := map[uint64]*Program{}
	seen := map[*Program]bool{nil: true}
	for _, p := range programs {
		if !seen[p] {
			seen[p], byFingerprint[p.fingerprint()] = true, p
		}
	}
	// A runtime with no host can look its rows up, which the checks below need.
	rt := &Runtime{state: state{frame: in.Frame, gamePaused: in.GamePaused, heapIsFull: in.HeapIsFull, emitted: in.Emitted, waiting: in.Waiting}}
	rt.makeMaps()
	for _, g := range in.Groups {
		p := byFingerprint[g.Fingerprint]
		if p == nil {
			return nil, fmt.Errorf("the snapshot ran another version of %q", g.File)
		}
		if err := rt.decodeGroup(g, p); err != nil {
			return nil, err
		}
	}
	for _, p := range in.Pauses {
		if _, exists := rt.find(p.Entity); !exists {
			return nil, errDamaged
		}
		rt.pauses[p.Entity] = &pause{p.Paused, p.Steps, p.Events}
	}
	for _, list := range in.Faults {
		rt.decodeFaults(list)
	}
	if slices.ContainsFunc(rt.groups, rt.hasBadReferences) {
		return nil, errDamaged
	}
	return &Snapshot{state: rt.state, heap: in.Heap}, nil
}

func (rt *Runtime) decodeGroup(in encodedGroup, p *Program) error {
	rows := len(in.Entities)
	if len(in.RowFlags) != rows || len(in.Cells) != rows*p.columns || len(in.FlagBytes) != rows*p.flagBytes || in.Depth < 0 {
		return errDamaged
	}
	g := &group{program: p, path: in.Path, depth: in.Depth}
	rt.groups = append(rt.groups, g)
	for row, e := range in.Entities {
		g.add(e)
		g.setRowFlags(row, in.RowFlags[row])
		for column := range p.columns {
			*g.cellAt(column, row) = in.Cells[column*rows+row]
		}
		if g.depth > 0 {
			continue
		}
		if e <= 0 {
			return errDamaged
		}
		rt.setLocation(e, location{int32(len(rt.groups)), int32(row)})
	}
	copy(g.flagBytes, in.FlagBytes)
	for _, row := range in.FreeRows {
		if row < 0 || int(row) >= rows || g.entities[row] != 0 {
			return errDamaged
		}
	}
	g.freeRows = in.FreeRows
	return nil
}

func (rt *Runtime) decodeFaults(in encodedFaults) {
	list := FaultList{Overflow: in.Overflow}
	for _, f := range in.Faults {
		var n *ir.Node
		if p := rt.Program(in.Entity); p != nil {
			n = p.Node(f.Node)
		}
		list.Faults = append(list.Faults, Fault{f.Frame, in.Entity, f.Name, n, f.Message})
	}
	rt.faults[in.Entity] = list
}

// hasBadReferences reports whether a cell that is used as an index is out of range.
func (rt *Runtime) hasBadReferences(g *group) bool {
	p := g.program
	var refs []int
	for _, flow := range p.waitingFlows {
		refs = append(refs, flow.waitColumn+waitTask)
	}
	if len(p.tasks) > 0 {
		refs = append(refs, colTested)
	}
	if p.causeColumn != 0 {
		refs = append(refs, p.causeColumn+causeTransition)
	}
	for i := range p.tasks {
		t := &p.tasks[i]
		if t.headsTree() {
			refs = append(refs, t.treeColumn+treeLeaf)
		}
		for k := range t.control.taskRefs {
			refs = append(refs, t.stateColumn+k)
		}
	}
	inRange := func(x float64, limit int) bool { return x >= 0 && x < float64(limit) && x == math.Trunc(x) }
	for row := range g.entities {
		in := instance{g, row}
		for _, column := range refs {
			if !inRange(math.Abs(*in.cell(column)), len(p.tasks)+1) {
				return true
			}
		}
		if p.causeColumn != 0 && !inRange(*in.cell(p.causeColumn + causeNode), len(p.nodes)) {
			return true
		}
		for i := range p.nodes {
			if n := &p.nodes[i]; n.edgeColumn != 0 && !inRange(*in.cell(n.edgeColumn), len(n.incoming)) {
				return true
			}
		}
		for _, n := range p.dynamicSubtrees {
			inner, running := rt.nestedIn(in, n)
			if running && (inner.group == nil || !inRange(float64(inner.row), len(inner.entities))) {
				return true
			}
		}
	}
	return false
}
