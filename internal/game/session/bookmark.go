package session

import (
	"slices"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

// A Bookmark is one frame of a session, with the edits that have been made since. It is
// immutable, and stays good however the session goes on.
type Bookmark struct {
	snapshot   *world.Snapshot
	records    records
	complete   bool
	startScene string
	options    world.Options

	content *project.Content // the newest
	renames []Action         // the reloads on the way to it that renamed something
	vars    []Action         // the last edit of each var
}

// Bookmark marks the world's frame.
func (s *Session) Bookmark() *Bookmark {
	frame := s.world.Frame()
	b := &Bookmark{snapshot: &world.Snapshot{}, complete: s.complete, startScene: s.startScene, options: s.options.World, content: s.world.Content()}
	s.world.Save(b.snapshot)
	for _, r := range s.records[:s.records.indexAfter(frame)] {
		r.before = slices.DeleteFunc(slices.Clone(r.before), isReload)
		b.records = append(b.records, r)
	}
	// What has been done since the frame ended is in the snapshot, so it is recorded as part of that frame.
	if done := slices.DeleteFunc(slices.Clone(s.unrecorded()), func(a Action) bool { return isReload(a) || a.Kind == SendEvent }); len(done) > 0 {
		last := b.records.at(frame)
		last.after = slices.Concat(last.after, done)
		b.records = append(b.records[:b.records.indexAfter(frame-1)], last)
		b.complete = b.complete && frame > 0
	}
	if s.Rewound() {
		_, reloads := s.future()
		b.renames = slices.DeleteFunc(reloads, func(a Action) bool { return !a.hasRenames() })
	}
	return b.WithEdits(s)
}

// unrecorded returns what has been done since the world's frame ended.
func (s *Session) unrecorded() []Action {
	if s.Rewound() {
		return s.whileRewound
	}
	return s.pending
}

// WithEdits returns the bookmark with a session's newest files, and with the vars that have been
// set in it since its last frame ran. It returns b itself if those change nothing.
func (b *Bookmark) WithEdits(s *Session) *Bookmark {
	next := *b
	next.content = s.latest
	changed := b.content != s.latest
	unrecorded := s.unrecorded()
	for i, a := range unrecorded {
		isKnown := func(known Action) bool { return known.content == a.content }
		if a.hasRenames() && a.content != b.content && b.content != s.latest && !slices.ContainsFunc(b.renames, isKnown) {
			next.renames = append(slices.Clip(next.renames), a)
		}
		sameVar := func(o Action) bool { return o.editsVar() && o.Who == a.Who && o.Name == a.Name }
		sameEdit := func(o Action) bool { return sameVar(o) && o.Kind == a.Kind && o.Value == a.Value }
		if a.editsVar() && !slices.ContainsFunc(unrecorded[i+1:], sameVar) && !slices.ContainsFunc(next.vars, sameEdit) {
			next.vars = append(slices.DeleteFunc(slices.Clone(next.vars), sameVar), a)
			changed = true
		}
	}
	if !changed {
		return b
	}
	return &next
}

// Open returns a new session at the frame, with the edits made. Its timeline begins there, and its saves stay in memory.
func (b *Bookmark) Open() *Session {
	s := &Session{world: world.New(b.content, "", b.options), latest: b.content, startScene: b.startScene}
	s.world.Restore(b.snapshot)
	s.timeline = timeline{records: slices.Clone(b.records), complete: b.complete, head: s.world.Frame()}
	s.options = Options{World: b.options, Keep: max(1, s.head)}
	s.saveKeyframe()
	for _, a := range append(slices.Clip(b.renames), Action{Kind: reload, content: b.content}) {
		if a.content != s.world.Content() {
			s.do(a)
		}
	}
	for _, a := range b.vars {
		a.Entity = s.world.Named(a.Who) // The scene may have been loaded again between the frame and the edit.
		if a.Entity != 0 {
			s.do(a)
		}
	}
	return s
}

// HasVarEdits reports whether a var has been set from outside the game, before the frame or since.
func (b *Bookmark) HasVarEdits() bool {
	return len(b.vars) > 0 || slices.ContainsFunc(b.records, func(r record) bool { return slices.ContainsFunc(r.before, Action.editsVar) })
}

// Content returns the version of the files that Open would run.
func (b *Bookmark) Content() *project.Content { return b.content }
