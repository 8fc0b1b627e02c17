package editor

import (
	"bytes"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/editor/doc"
)

// onceOnly notices an edit that the selected entity will not run, because it is past that part.
type onceOnly struct {
	offer string // what has already run, or ""

	entity vm.Entity
	logic  int
	parts  map[string][]byte // the text of each OnSpawn's flow and each state's Entry
}

func (o *onceOnly) notice(d *doc.Doc, entity vm.Entity, live *vm.View) {
	if entity != o.entity || live == nil {
		o.entity, o.offer = entity, ""
	}
	if o.logic == d.LogicRevision() {
		return
	}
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
			o.offer = "OnSpawn"
		} else if pastEntry(live, d.File, key) {
			o.offer = "The Entry of " + key
		}
	}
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
