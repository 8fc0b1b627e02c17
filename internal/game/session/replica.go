package session

import (
	"slices"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
	"pinwheel/internal/game/world"
)

// An Origin is how a run began, and what is known of it before some frame.
type Origin struct {
	Scene    string
	Seed     int64
	Saves    saves.Files
	Frames   []RecordedFrame // empty unless Complete
	Complete bool            // whether Frames go back to the first
	Handoffs []Handoff
}

// A Checkpoint is where a replica starts. Its snapshot never changes, so any goroutine may read it.
type Checkpoint struct {
	Origin   Origin
	Snapshot *world.Snapshot
}

// The most that a checkpoint has of frames before its snapshot, and of reloads between that and the world's frame.
const (
	maxOriginFrames  = 100_000
	maxLeadInReloads = 20
)

// Checkpoint returns a starting point up to leadIn frames before the world's frame, and the
// updates that lead from there to the session's present state. The timeline must be on.
func (s *Session) Checkpoint(leadIn int64) (Checkpoint, []Update) {
	k := &s.keyframes[s.keyframeFor(leadIn)]
	k.shared = true
	o := Origin{Scene: s.startScene, Seed: s.options.World.Seed, Saves: s.options.World.Saves, Handoffs: slices.Clone(s.handoffs)}
	if earlier := s.records[:s.records.indexAfter(k.frame)]; s.complete && len(earlier) <= maxOriginFrames {
		o.Frames, o.Complete = earlier.recorded(), true
	}
	return Checkpoint{o, k.snapshot}, s.updatesSince(k)
}

// keyframeFor returns the index of the keyframe from which a replica is to start.
func (s *Session) keyframeFor(leadIn int64) int {
	frame := s.world.Frame()
	from, reloads := frame-leadIn, 0
	for _, r := range slices.Backward(s.records[s.records.indexAfter(from):s.records.indexAfter(frame)]) {
		if slices.ContainsFunc(r.before, isReload) {
			reloads++
		}
		if reloads > maxLeadInReloads {
			from = r.frame
			break
		}
	}
	frameOf := func(k keyframe) int64 { return k.frame }
	return min(indexAfter(s.keyframes, from-1, frameOf), indexAfter(s.keyframes, frame, frameOf)-1)
}

func (s *Session) updatesSince(k *keyframe) (updates []Update) {
	content := k.snapshot.Content()
	addActions := func(actions []Action) {
		for _, a := range actions {
			u := Update{Kind: UpdateAction, Action: a}
			if isReload(a) {
				u = Update{Kind: UpdateFiles, Steps: a.content.StepsFrom(content), Renames: a.renames}
				content = a.content
			}
			updates = append(updates, u)
		}
	}
	for frame := k.frame + 1; frame <= s.head; frame++ {
		r := s.records.at(frame)
		addActions(r.before)
		updates = AppendUpdate(updates, Update{Kind: UpdateFrames, Count: 1, Input: r.input, After: r.after})
	}
	addActions(s.pending)
	if s.Rewound() {
		updates = append(updates, Update{Kind: UpdateScrub, Frame: s.world.Frame()})
		addActions(s.whileRewound)
	}
	return append(updates, Update{Kind: UpdateBreakpoints, Breakpoints: slices.Clone(s.breakpoints)})
}

// AppendUpdate adds an update to a list. Frames with the same input as the last update join that one.
func AppendUpdate(updates []Update, u Update) []Update {
	if n := len(updates); n > 0 && u.Kind == UpdateFrames && len(u.After) == 0 {
		if last := &updates[n-1]; last.Kind == UpdateFrames && len(last.After) == 0 && last.Input == u.Input {
			last.Count += u.Count
			return updates
		}
	}
	return append(updates, u)
}

// replica is the state of a session that follows another, its original.
type replica struct {
	away  bool  // whether the world has been scrubbed to another frame than the original's
	frame int64 // while away, the original's frame
}

// NewReplica makes a session that follows another. It is empty until StartAt. Its frames come from
// Apply, not from Step, and Scrub only changes which of them it shows.
func NewReplica(content *project.Content, o Options) *Session {
	s := New(content, "", o)
	s.replica = &replica{}
	return s
}

// IsReplica reports whether the session follows another.
func (s *Session) IsReplica() bool { return s.replica != nil }

// StartAt replaces a replica's game and timeline. The snapshot's content must be of the replica's project.
func (s *Session) StartAt(c Checkpoint) {
	s.world.Restore(c.Snapshot)
	s.latest, s.startScene, s.handoffs = c.Snapshot.Content(), c.Origin.Scene, c.Origin.Handoffs
	s.options.World.Seed, s.options.World.Saves = c.Origin.Seed, c.Origin.Saves
	s.timeline = timeline{head: s.world.Frame(), complete: c.Origin.Complete}
	for _, f := range c.Origin.Frames {
		if f.Frame <= s.head && s.records.indexAfter(f.Frame-1) == len(s.records) {
			s.records = append(s.records, record{f.Frame, f.Input, f.Before, f.After})
		}
	}
	s.pending, s.whileRewound, s.hits, s.log = nil, nil, nil, nil
	s.playback, *s.replica = playback{}, replica{}
	s.setBreakpoints(nil)
	s.saveKeyframe()
	s.selection.restart(s)
	s.followEntities()
}

// Away reports whether a replica shows another frame than its original. No update may then be applied.
func (s *Session) Away() bool { return s.IsReplica() && s.replica.away }

// Rejoin returns a replica to its original's frame.
func (s *Session) Rejoin() {
	if s.Away() {
		s.lookAt(s.replica.frame)
	}
}

// lookAt is Scrub for a replica.
func (s *Session) lookAt(frame int64) {
	first, last := s.Span()
	frame = max(first, min(frame, last))
	if !s.replica.away {
		s.replica.frame = s.world.Frame()
	}
	s.replica.away = frame != s.replica.frame
	s.selection.prediction.stale = true
	s.seek(frame)
}
