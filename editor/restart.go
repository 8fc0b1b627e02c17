package editor

import (
	"bytes"
	"maps"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
)

// A restartOffer detects an edit that will have no effect on the selected entity, because the
// entity has already run the edited section. The status bar then offers to restart the entity.
type restartOffer struct {
	message string  // says what has already run; "" if there is no offer
	section section // that the offer is about
	ranWith version // of that section, when the entity ran it

	entity   interp.Entity
	logic    int             // the Doc's LogicRevision that versions is for
	graph    *graph.Document // and its graph. While a drag changes that in place, the offer waits
	versions map[section]version
	names    [2][]string // of the nodes and of the vars
}

// A section is a part of a behavior that runs once, rather than in every frame.
type section struct {
	kind sectionKind
	key  string
}

type sectionKind uint8

// If one edit changes several sections, the offer names the kind that comes first here.
const (
	spawnFlow sectionKind = iota
	entryRows
	activeRows
	transition
	earlierSiblings // of a running child
	rootMachine
)

// A version is the content of a section at some time.
type version struct {
	text     []byte
	siblings int
}

// differsFrom ignores a drop in the number of earlier siblings, since that leaves nothing unrun.
func (v version) differsFrom(old version) bool {
	return !bytes.Equal(v.text, old.text) || v.siblings > old.siblings
}

func (s section) message() string {
	return [...]string{
		spawnFlow:       "OnSpawn has already run.",
		entryRows:       "The Entry of " + s.key + " has already run.",
		activeRows:      "The Active of " + s.key + " has already run.",
		transition:      "That transition has already been taken.",
		earlierSiblings: "The new order waits for " + s.key + " to end.",
		rootMachine:     "The machine has finished.",
	}[s.kind]
}

// hasRun reports whether the entity is past the section.
func (s section) hasRun(live *debug.View, file string) bool {
	return live != nil && slices.ContainsFunc(live.Program().Nodes, func(n *ir.Node) bool {
		if n.Local != s.key || n.File != file {
			return false
		}
		var state debug.StateView
		if n.Op.Kind == ops.State && n.Listed {
			state = live.State(n)
		}
		status, in := live.Status(n), state.Active || state.Suspended
		return [...]bool{
			spawnFlow:       live.Started(),
			entryRows:       in && state.Groups[0] != interp.Resting,
			activeRows:      in && (state.Groups[1] == interp.Succeeded || state.Groups[1] == interp.Failed),
			transition:      status == interp.Succeeded,
			earlierSiblings: status == interp.Running,
			rootMachine:     n.Within == nil && (status == interp.Succeeded || status == interp.Failed),
		}[s.kind]
	})
}

func (o *restartOffer) dismiss() { o.message = "" }

// update makes or withdraws the offer. Call it in each tick.
func (o *restartOffer) update(d *doc.Doc, entity interp.Entity, live *debug.View) {
	if entity != o.entity || o.message != "" && !o.section.hasRun(live, d.File) {
		o.entity, o.message = entity, ""
	}
	if o.logic == d.LogicRevision() || o.graph == d.Graph() {
		return
	}
	before, renamed := o.versions, o.updateNames(d)
	o.logic, o.graph, o.versions = d.LogicRevision(), d.Graph(), versionsOf(d)
	if before == nil || renamed {
		return
	}
	if o.message != "" && !o.versions[o.section].differsFrom(o.ranWith) {
		o.message = "" // The edit was undone.
		return
	}
	for kind := range rootMachine + 1 {
		for _, key := range d.Keys() {
			s := section{kind, key}
			was, known := before[s]
			if now, exists := o.versions[s]; !exists || !known && kind != spawnFlow || !now.differsFrom(was) || !s.hasRun(live, d.File) {
				continue
			}
			if o.message == "" || o.section != s {
				o.message, o.section, o.ranWith = s.message(), s, was
			}
			return
		}
	}
}

// updateNames reports whether a node or a var was renamed. That changes versions, but not what they do.
func (o *restartOffer) updateNames(d *doc.Doc) (renamed bool) {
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

func versionsOf(d *doc.Doc) map[section]version {
	all := map[section]version{}
	for _, key := range d.Keys() {
		if place, listed := d.SlotOf(key); listed && place.List == graph.Children {
			all[section{earlierSiblings, key}] = version{siblings: place.Index}
		}
		switch op := d.Op(key); {
		case op == nil:
		case op.Kind == ops.Trigger && op.On == ops.OnSpawn && len(d.Edges(key)) > 0:
			all[section{spawnFlow, key}] = versionFrom(d, key)
		case op.Kind == ops.State:
			all[section{entryRows, key}] = versionFrom(d, d.Listed(key, graph.Entry)...)
			all[section{activeRows, key}] = versionFrom(d, d.Listed(key, graph.Active)...)
		case op.Kind == ops.Transition:
			all[section{transition, key}] = versionFrom(d, key)
		case op.Kind == ops.Machine && d.IsRoot(key):
			all[section{rootMachine, key}] = versionFrom(d, key)
		}
	}
	return all
}

// versionFrom is the text of some nodes, with all that they lead to and read.
func versionFrom(d *doc.Doc, starts ...string) version {
	reached, part := map[string]bool{}, graph.Document{}
	for _, key := range starts {
		d.MarkReachable(key, reached)
	}
	for _, key := range slices.Sorted(maps.Keys(reached)) {
		n := *d.Node(key)
		n.Note = ""
		part.Nodes, part.Edges = append(part.Nodes, n), append(part.Edges, d.Edges(key)...)
	}
	return version{text: part.Format()}
}
