package editor

import (
	"bytes"
	"maps"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
)

// onceOnly notices an edit that the selected entity will not run, because it is past that part.
type onceOnly struct {
	offer   string // says what has already run, or is ""
	about   passage
	ranWith version // of that passage

	entity   vm.Entity
	logic    int
	versions map[passage]version
	names    [2][]string // of the nodes and of the vars
}

// A passage is a part of a behavior that an entity can be past.
type passage struct {
	kind passageKind
	key  string
}

type passageKind uint8

// Of several that one edit changes, the first is the one spoken of.
const (
	spawnFlow passageKind = iota
	entryRows
	activeRows
	transition
	earlierSiblings // of a running child
	rootMachine
)

// A version is what a passage held at some time.
type version struct {
	text     []byte
	siblings int
}

func (v version) addsTo(old version) bool {
	return !bytes.Equal(v.text, old.text) || v.siblings > old.siblings
}

func (p passage) words() string {
	return [...]string{
		spawnFlow:       "OnSpawn has already run.",
		entryRows:       "The Entry of " + p.key + " has already run.",
		activeRows:      "The Active of " + p.key + " has already run.",
		transition:      "That transition has already been taken.",
		earlierSiblings: "The new order waits for " + p.key + " to end.",
		rootMachine:     "The machine has finished.",
	}[p.kind]
}

func (p passage) behind(live *vm.View, file string) bool {
	return live != nil && slices.ContainsFunc(live.Program().Nodes, func(n *vm.Node) bool {
		if n.Local != p.key || n.File != file {
			return false
		}
		var state vm.StateView
		if n.Op.Kind == vm.State && n.Priority() >= 0 {
			state = live.State(n)
		}
		status, in := live.Status(n), state.Active || state.Suspended
		return [...]bool{
			spawnFlow:       live.Started(),
			entryRows:       in && state.Groups[0] != vm.Resting,
			activeRows:      in && (state.Groups[1] == vm.Succeeded || state.Groups[1] == vm.Failed),
			transition:      status == vm.Succeeded,
			earlierSiblings: status == vm.Running,
			rootMachine:     n.Within == nil && (status == vm.Succeeded || status == vm.Failed),
		}[p.kind]
	})
}

func (o *onceOnly) notice(d *doc.Doc, entity vm.Entity, live *vm.View) {
	if entity != o.entity || o.offer != "" && !o.about.behind(live, d.File) {
		o.entity, o.offer = entity, ""
	}
	if o.logic == d.LogicRevision() {
		return
	}
	before, renamed := o.versions, o.noticeRenames(d)
	if o.logic, o.versions = d.LogicRevision(), versionsOf(d); before == nil || renamed {
		return
	}
	if o.offer != "" && !o.versions[o.about].addsTo(o.ranWith) {
		o.offer = "" // undone
		return
	}
	for kind := range rootMachine + 1 {
		for _, key := range d.Keys() {
			p := passage{kind, key}
			was, known := before[p]
			if now, exists := o.versions[p]; !exists || !known && kind != spawnFlow || !now.addsTo(was) || !p.behind(live, d.File) {
				continue
			}
			if o.offer == "" || o.about != p {
				o.offer, o.about, o.ranWith = p.words(), p, was
			}
			return
		}
	}
}

// noticeRenames reports whether a node or a var has another name, which changes texts but not what they do.
func (o *onceOnly) noticeRenames(d *doc.Doc) (renamed bool) {
	names := [2][]string{d.Keys()}
	for _, v := range d.Graph().Vars {
		names[1] = append(names[1], v.Name)
	}
	for i, now := range names {
		renamed = renamed || len(now) == len(o.names[i]) && !slices.Equal(now, o.names[i])
	}
	o.names = names
	return renamed
}

func versionsOf(d *doc.Doc) map[passage]version {
	all := map[passage]version{}
	for _, key := range d.Keys() {
		if place, listed := d.PlaceOf(key); listed && place.List == graph.Children {
			all[passage{earlierSiblings, key}] = version{siblings: place.Index}
		}
		switch op := d.Op(key); {
		case op == nil:
		case op.Kind == vm.Trigger && op.On == vm.OnSpawn && len(d.Edges(key)) > 0:
			all[passage{spawnFlow, key}] = versionFrom(d, key)
		case op.Kind == vm.State:
			all[passage{entryRows, key}] = versionFrom(d, d.Listed(key, graph.Entry)...)
			all[passage{activeRows, key}] = versionFrom(d, d.Listed(key, graph.Active)...)
		case op.Kind == vm.Transition:
			all[passage{transition, key}] = versionFrom(d, key)
		case op.Kind == vm.Machine && d.IsRoot(key):
			all[passage{rootMachine, key}] = versionFrom(d, key)
		}
	}
	return all
}

// versionFrom is the text of some nodes, with all that they lead to and read.
func versionFrom(d *doc.Doc, starts ...string) version {
	reached, part := map[string]bool{}, graph.Document{}
	for _, key := range starts {
		d.Reach(key, reached)
	}
	for _, key := range slices.Sorted(maps.Keys(reached)) {
		n := *d.Node(key)
		n.Note = ""
		part.Nodes, part.Edges = append(part.Nodes, n), append(part.Edges, d.Edges(key)...)
	}
	return version{text: part.Format()}
}
