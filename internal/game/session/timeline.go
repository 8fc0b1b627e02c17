package session

import (
	"cmp"
	"slices"
	"unsafe"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/world"
)

const (
	// KeyframeEvery is the number of frames between snapshots, and so the most that a Scrub replays.
	KeyframeEvery = 30
	// KeptFrames is how far back the timeline reaches, if the budget allows.
	KeptFrames = 60 * world.Rate
	// defaultBudget is how many bytes snapshots, input and old versions of files may take.
	defaultBudget = 256 << 20
	// All input since the start is kept, for saving as a test, until it takes more than the budget divided by this.
	recordsBudgetDivisor = 6
	recordSize           = int(unsafe.Sizeof(record{}))
)

// A record is everything that reached the world in one frame. A frame with the same
// input as the one before, and no action, has none.
type record struct {
	frame         int64
	input         input.State
	before, after []Action // done before the frame ran, and after it
}

// events appends the events that the record sends in its frame.
func (r *record) events(into []interp.Signal, w *world.World) []interp.Signal {
	for _, a := range r.before {
		if a.Kind == SendEvent {
			into = append(into, a.signal(w))
		}
	}
	return into
}

// play runs the record's frame on a world that is at the one before.
func (r *record) play(w *world.World) {
	for _, a := range r.before {
		a.apply(w)
	}
	w.Step(r.input, r.events(nil, w))
	for _, a := range r.after {
		a.apply(w)
	}
}

// records is sorted by frame.
type records []record

func (rs records) indexAfter(frame int64) int {
	return indexAfter(rs, frame, func(r record) int64 { return r.frame })
}

// at returns a frame's record. A frame that has none repeats the last input.
func (rs records) at(frame int64) record {
	i := rs.indexAfter(frame) - 1
	switch {
	case i < 0:
		return record{frame: frame}
	case rs[i].frame == frame:
		return rs[i]
	}
	return record{frame: frame, input: rs[i].input}
}

// A playback is recorded frames that are to be played again, perhaps under other files.
type playback struct {
	records
	end  int64       // the last of its frames
	live input.State // the player's last input, to notice when they take over
}

// A keyframe is the snapshot from which a range of frames can be replayed.
type keyframe struct {
	frame    int64
	snapshot *world.Snapshot
	size     int  // in bytes, including the versions of files that were loaded before the next keyframe
	shared   bool // whether a Checkpoint has the snapshot, whose memory then cannot be reused
}

// A timeline is a session's recorded past.
type timeline struct {
	records   records
	complete  bool // whether records go back to the first frame
	keyframes []keyframe
	head      int64           // the last frame played
	size      int             // the sum of the keyframes' sizes
	spare     *world.Snapshot // the last one dropped, whose memory the next reuses
	replayed  int             // how many frames the last Scrub ran
}

// addRecord makes a frame that has just run the head of the timeline.
func (s *Session) addRecord(r record) {
	s.head = r.frame
	if s.options.Forget || len(r.before)+len(r.after) == 0 && s.records.at(r.frame-1).input == r.input {
		return
	}
	s.records = append(s.records, r)
	for _, a := range r.before {
		if a.Kind == reload {
			s.keyframes[len(s.keyframes)-1].size += a.content.Cost()
			s.size += a.content.Cost()
		}
	}
	if needed := s.records.indexAfter(s.keyframes[0].frame) - 1; len(s.records)*recordSize > s.Budget()/recordsBudgetDivisor && needed > 0 {
		s.records = slices.Delete(s.records, 0, needed)
		s.complete = false
	}
	s.trim()
}

func (s *Session) saveKeyframeIfDue() {
	if s.options.Forget || s.head%KeyframeEvery != 0 {
		return
	}
	s.complete = s.complete || s.head == 0
	s.saveKeyframe()
}

func (s *Session) saveKeyframe() {
	snapshot := s.spare
	s.spare = nil
	if snapshot == nil {
		snapshot = &world.Snapshot{}
	}
	s.world.Save(snapshot)
	s.keyframes = append(s.keyframes, keyframe{frame: s.head, snapshot: snapshot, size: snapshot.Size()})
	s.size += snapshot.Size()
	s.trim()
}

// trim drops the keyframes that are too old or over the budget. It leaves room for the next one.
func (s *Session) trim() {
	next := s.keyframes[len(s.keyframes)-1].snapshot.Size()
	for len(s.keyframes) > 1 && (s.Memory()+next > s.Budget() || s.keyframes[1].frame <= s.head-KeptFrames) {
		oldest := 0
		if keep := s.options.Keep; keep > 0 && s.keyframes[1].frame >= keep {
			oldest = 1 // the first is needed to reach that frame
		}
		if oldest == len(s.keyframes)-1 {
			return
		}
		s.dropKeyframe(oldest)
	}
}

func (s *Session) dropKeyframe(index int) {
	dropped := s.keyframes[index]
	s.keyframes = slices.Delete(s.keyframes, index, index+1)
	s.size -= dropped.size
	if !dropped.shared {
		s.spare = dropped.snapshot
	}
	// Old versions of the files go with the last snapshot that could replay them.
	for i := s.records.indexAfter(dropped.frame); i < s.records.indexAfter(s.keyframes[0].frame); i++ {
		s.records[i].before = slices.DeleteFunc(s.records[i].before, isReload)
	}
}

// Span returns the first and last frames that Scrub can reach.
func (s *Session) Span() (first, last int64) {
	if len(s.keyframes) == 0 {
		return s.head, s.head
	}
	return s.keyframes[0].frame, s.head
}

// Memory estimates the bytes that the timeline's snapshots, input and old files take.
func (s *Session) Memory() int { return s.size + cap(s.records)*recordSize }

// Budget returns the most that Memory should be.
func (s *Session) Budget() int { return cmp.Or(s.options.Budget, defaultBudget) }

// Rewound reports whether the world is at a frame before the last one played.
func (s *Session) Rewound() bool { return s.world.Frame() < s.head }

// Replayed returns how many frames the last Scrub ran.
func (s *Session) Replayed() int { return s.replayed }

// Scrub puts the world as it was at the end of a frame, under the files of that
// time. Files edited while rewound stay edited; other actions are forgotten.
func (s *Session) Scrub(frame int64) {
	if s.IsReplica() {
		s.lookAt(frame)
		return
	}
	s.request(Update{Kind: UpdateScrub, Frame: frame})
}

func (s *Session) scrub(frame int64) {
	s.whileRewound = slices.DeleteFunc(s.whileRewound, func(a Action) bool { return !isReload(a) })
	s.selection.prediction.stale = true
	s.seek(frame)
	s.report(Update{Kind: UpdateScrub, Frame: s.world.Frame()})
}

// seek restores a keyframe and replays up to a frame. It then repeats the actions that have not been recorded yet.
func (s *Session) seek(frame int64) {
	if len(s.keyframes) == 0 {
		return
	}
	first, last := s.Span()
	frame = max(first, min(frame, last))
	// Starting before the frame, even when it has a snapshot, gives a new watch that frame's statuses.
	from := s.keyframes[max(0, s.keyframeBefore(frame))]
	s.world.Restore(from.snapshot)
	s.followEntities()
	s.hits, s.replayed = s.hits[:0], int(frame-from.frame)
	for s.world.Frame() < frame {
		s.Replay()
	}
	s.world.Debugger().ClearHistory(s.selection.entity)
	if s.Away() {
		s.selection.afterRewind(s)
		return
	}
	if s.Rewound() {
		s.selection.afterRewind(s)
		for _, a := range s.whileRewound {
			if !isReload(a) {
				a.apply(s.world)
			}
		}
		return
	}
	s.pending = append(s.pending, s.whileRewound...)
	s.whileRewound = nil
	for _, a := range s.pending {
		a.apply(s.world)
	}
	s.followEntities()
}

// Replay runs the next frame of a rewound world exactly as it first ran.
func (s *Session) Replay() {
	s.Rerun(s.world)
	s.followEntities()
}

// future returns what was recorded after the world's frame, without its reloads.
// It also returns the reloads that bring the world up to the newest files.
func (s *Session) future() (t playback, reloads []Action) {
	frame := s.world.Frame()
	t = playback{end: max(s.head, s.playback.end), live: s.playback.live}
	later := slices.Concat(records{s.records.at(frame + 1)}, s.records[s.records.indexAfter(frame+1):])
	if s.Replaying() {
		later = slices.Concat(later, records{s.playback.at(s.head + 1)}, s.playback.records[s.playback.indexAfter(s.head+1):])
	}
	for _, r := range later {
		reloads = append(reloads, r.before...)
		// An edit of a var made while rewound replaces the recorded edits of that var, which were earlier attempts.
		r.before = slices.DeleteFunc(slices.Clone(r.before), func(a Action) bool { return isReload(a) || slices.ContainsFunc(s.whileRewound, a.sameVar) })
		t.records = append(t.records, r)
	}
	reloads = slices.DeleteFunc(slices.Concat(reloads, s.pending, s.whileRewound), func(a Action) bool { return !a.hasRenames() })
	return t, append(reloads, Action{Kind: reload, content: s.latest})
}

// branch drops the frames after the world's, and keeps their input for playback.
func (s *Session) branch() {
	future, reloads := s.future()
	s.playback, s.head = future, s.world.Frame()
	s.records = slices.Delete(s.records, s.records.indexAfter(s.head), len(s.records))
	for last := len(s.keyframes) - 1; s.keyframes[last].frame > s.head; last-- {
		s.size -= s.keyframes[last].size
		s.keyframes = slices.Delete(s.keyframes, last, last+1)
	}
	s.log = s.Log()
	s.pending = slices.DeleteFunc(s.whileRewound, isReload)
	s.whileRewound = nil
	for _, a := range reloads {
		if a.content != s.world.Content() {
			s.do(a)
		}
	}
	s.selection.afterBranch(s.head)
	s.clampHandoffs()
}

// A RecordedFrame is the input of a frame and what was done around it.
type RecordedFrame struct {
	Frame         int64
	Input         input.State
	Before, After []Action
}

// Recording lists the frames, up to the world's, in which the input changed or
// something other than a reload was done. It returns false if its start has been dropped.
func (s *Session) Recording() (frames []RecordedFrame, complete bool) {
	return s.records[:s.records.indexAfter(s.world.Frame())].recorded(), s.complete
}

func (rs records) recorded() (frames []RecordedFrame) {
	for _, r := range rs {
		frames = append(frames, RecordedFrame{r.frame, r.input, slices.DeleteFunc(slices.Clone(r.before), isReload), r.after})
	}
	return frames
}

// ScrubOn is a Scrub to the frame after that of a rewound world. It runs only that frame, unless the session has a link.
func (s *Session) ScrubOn() {
	if s.Linked() || len(s.whileRewound) > 0 || s.world.Frame()+1 >= s.head {
		s.Scrub(s.world.Frame() + 1)
		return
	}
	s.Replay()
	s.selection.afterRewind(s)
}

// keyframeBefore returns the index of the last keyframe before a frame, or -1.
func (s *Session) keyframeBefore(frame int64) int {
	return indexAfter(s.keyframes, frame-1, func(k keyframe) int64 { return k.frame }) - 1
}
