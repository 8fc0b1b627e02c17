package editor

import (
	"bytes"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/editor/doc"
)

// onceOnly notices an edit that the selected entity will not run, because it is past that part.
type onceOnly struct {
	offer string // says what has already run, or is ""

	entity vm.Entity
	logic  int
	parts  map[string][]byte // the text of each OnSpawn's flow and each state's Entry

	places  map[string]doc.Place // of each child
	awaited string               // the running child that the offer is about, if any
}

func (o *onceOnly) notice(d *doc.Doc, entity vm.Entity, live *vm.View) {
	if entity != o.entity || live == nil {
		o.entity, o.offer = entity, ""
	}
	if o.awaited != "" && !isRunning(live, d.File, o.awaited) {
		o.awaited, o.offer = "", ""
	}
	if o.logic == d.LogicRevision() {
		return
	}
	o.noticeOrder(d, live)
	before := o.parts
	o.logic, o.parts = d.LogicRevision(), map[string][]byte{}
	for _, key := range d.Keys() {
		var starts []string
		if op := d.Op(key); op != nil && op.Kind == vm.Trigger && op.On == vm.OnSpawn && len(d.Edges(key)) > 0 {
			starts = []string{key}
		} else if starts = d.Listed(key, graph.Entry); len(starts) == 0 {
			continue
		}
		o.parts[key] = textFrom(d, starts)
		if before == nil || live == nil || bytes.Equal(before[key], o.parts[key]) {
			continue
		}
		if !d.Is(key, vm.State) && live.Started() {
			o.awaited, o.offer = "", "OnSpawn has already run."
		} else if pastEntry(live, d.File, key) {
			o.awaited, o.offer = "", "The Entry of "+key+" has already run."
		}
	}
}

// noticeOrder looks for a child that has been put before a running one.
func (o *onceOnly) noticeOrder(d *doc.Doc, live *vm.View) {
	before := o.places
	o.places = map[string]doc.Place{}
	for _, key := range d.Keys() {
		now, listed := d.PlaceOf(key)
		if !listed || now.List != graph.Children {
			continue
		}
		o.places[key] = now
		if was := before[key]; was.Owner == now.Owner && was.Index < now.Index && isRunning(live, d.File, key) {
			o.awaited, o.offer = key, "The new order waits for "+key+" to end."
		}
	}
}

func isRunning(live *vm.View, file, key string) bool {
	return live != nil && slices.ContainsFunc(live.Program().Nodes, func(n *vm.Node) bool {
		return n.File == file && n.Local == key && live.Status(n) == vm.Running
	})
}

// textFrom is some nodes, with all that they lead to and read.
func textFrom(d *doc.Doc, starts []string) []byte {
	reached, part := map[string]bool{}, graph.Document{}
	for _, key := range starts {
		d.Reach(key, reached)
	}
	for _, key := range d.Keys() {
		if reached[key] {
			n := *d.Node(key)
			n.Note = ""
			part.Nodes, part.Edges = append(part.Nodes, n), append(part.Edges, d.Edges(key)...)
		}
	}
	return part.Format()
}

func pastEntry(live *vm.View, file, state string) bool {
	for _, n := range live.Program().Nodes {
		if n.File == file && n.Local == state && n.Op.Kind == vm.State {
			if s := live.State(n); (s.Active || s.Suspended) && s.Groups[0] != vm.Resting {
				return true
			}
		}
	}
	return false
}
