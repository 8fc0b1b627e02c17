package session

import (
	"cmp"
	"slices"
	"unsafe"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/world"
)

const (
	// KeyframeEvery is the frames between snapshots, and so the most that a Scrub replays.
	KeyframeEvery = 30
	// KeptFrames is how far back the timeline reaches, if the budget allows.
	KeptFrames = 60 * world.Rate
	// DefaultBudget is the bytes that snapshots, input and old versions of files may take.
	DefaultBudget = 256 << 20
	// Input is kept from the start, for saving as a test, while it takes less than one in this many of the bytes.
	recordShare = 6
	recordSize  = int(unsafe.Sizeof(record{}))
)

// A record is all that reached the world in one frame. A frame with the same
// input as the one before, and no action, has none.
type record struct {
	frame         int64
	input         input.State
	before, after []Action
}

func (r *record) events(into []vm.Signal, w *world.World) []vm.Signal {
	for _, a := range r.before {
		if a.Kind == SendEvent {
			into = append(into, vm.Signal{On: vm.OnEvent, Name: w.Content().Symbols.Intern(a.Name), Value: a.Value.X})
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

// records is in order of frames.
type records []record

func (rs records) after(frame int64) int {
	return after(rs, frame, func(r record) int64 { return r.frame })
}

func (rs records) at(frame int64) record {
	i := rs.after(frame) - 1
	switch {
	case i < 0:
		return record{frame: frame}
	case rs[i].frame == frame:
		return rs[i]
	}
	return record{frame: frame, input: rs[i].input}
}

// A tape is recorded frames that are to be played again, under other files.
type tape struct {
	records
	end  int64
	live input.State // what the player's hands last did
}

type keyframe struct {
	frame    int64
	snapshot *world.Snapshot
	size     int // with the versions of files that came after it
}

type timeline struct {
	records   records
	whole     bool // records go back to the first frame
	keyframes []keyframe
	head      int64 // the last frame played
	size      int
	spare     *world.Snapshot
	replayed  int // frames, by the last Scrub
}

func (s *Session) add(r record) {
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
	if needed := s.records.after(s.keyframes[0].frame) - 1; len(s.records)*recordSize > s.Budget()/recordShare && needed > 0 {
		s.records, s.whole = slices.Delete(s.records, 0, needed), false
	}
	s.trim()
}

// keep takes a snapshot if one is due.
func (s *Session) keep() {
	if s.options.Forget || s.head%KeyframeEvery != 0 {
		return
	}
	s.whole = s.whole || s.head == 0
	snapshot := s.spare
	if s.spare = nil; snapshot == nil {
		snapshot = &world.Snapshot{}
	}
	s.world.Save(snapshot)
	s.keyframes, s.size = append(s.keyframes, keyframe{s.head, snapshot, snapshot.Size()}), s.size+snapshot.Size()
	s.trim()
}

// trim drops the snapshots that are too old or too many. The next one must fit too.
func (s *Session) trim() {
	next := s.keyframes[len(s.keyframes)-1].snapshot.Size()
	for len(s.keyframes) > 1 && (s.Memory()+next > s.Budget() || s.keyframes[1].frame <= s.head-KeptFrames) {
		if !s.dropOldest() {
			break
		}
	}
}

func (s *Session) dropOldest() bool {
	oldest := 0
	if keep := s.options.Keep; keep > 0 && s.keyframes[1].frame >= keep {
		if oldest = 1; len(s.keyframes) == 2 {
			return false
		}
	}
	dropped := s.keyframes[oldest]
	s.keyframes, s.size, s.spare = slices.Delete(s.keyframes, oldest, oldest+1), s.size-dropped.size, dropped.snapshot
	// Old versions of the files go with the last snapshot that could replay them.
	for i := s.records.after(dropped.frame); i < s.records.after(s.keyframes[0].frame); i++ {
		s.records[i].before = slices.DeleteFunc(s.records[i].before, isReload)
	}
	return true
}

// Span is the first and last frames that Scrub can reach.
func (s *Session) Span() (first, last int64) {
	if len(s.keyframes) == 0 {
		return s.head, s.head
	}
	return s.keyframes[0].frame, s.head
}

// Memory is about how many bytes the timeline's snapshots, input and old files take.
func (s *Session) Memory() int { return s.size + cap(s.records)*recordSize }

// Budget is the most that Memory should be.
func (s *Session) Budget() int { return cmp.Or(s.options.Budget, DefaultBudget) }

// Rewound reports whether the world is at a frame before the last one played.
func (s *Session) Rewound() bool { return s.world.Frame() < s.head }

// Replayed is how many frames the last Scrub ran.
func (s *Session) Replayed() int { return s.replayed }

// Scrub puts the world as it was at the end of a frame, under the files of that
// time. Files edited while rewound stay edited; other actions are forgotten.
func (s *Session) Scrub(frame int64) {
	s.catchUp = slices.DeleteFunc(s.catchUp, func(a Action) bool { return !isReload(a) })
	s.subject.changed = true
	s.seek(frame)
}

func (s *Session) seek(frame int64) {
	if len(s.keyframes) == 0 {
		return
	}
	first, last := s.Span()
	frame = max(first, min(frame, last))
	// Starting before the frame, even when it has a snapshot, lets a new watch see it run.
	from := s.keyframes[max(0, after(s.keyframes, frame-1, func(k keyframe) int64 { return k.frame })-1)]
	s.world.Restore(from.snapshot)
	s.refollow()
	s.hits, s.replayed = s.hits[:0], int(frame-from.frame)
	for s.world.Frame() < frame {
		s.Replay()
	}
	s.world.Behaviors().ClearHistory(s.subject.entity)
	if s.Rewound() {
		s.subject.rewound(s)
		for _, a := range s.catchUp {
			if !isReload(a) {
				a.apply(s.world)
			}
		}
		return
	}
	s.pending, s.catchUp = append(s.pending, s.catchUp...), nil
	for _, a := range s.pending {
		a.apply(s.world)
	}
	s.refollow()
}

// Replay runs the next frame of a rewound world exactly as it first ran.
func (s *Session) Replay() {
	r := s.records.at(s.world.Frame() + 1)
	r.play(s.world)
	s.refollow()
}

// future is what was recorded after the world's frame, without its reloads,
// and the swaps that bring the world's files up to today's.
func (s *Session) future() (t tape, swaps []Action) {
	frame := s.world.Frame()
	t = tape{end: max(s.head, s.tape.end), live: s.tape.live}
	later := slices.Concat(records{s.records.at(frame + 1)}, s.records[s.records.after(frame+1):])
	if s.Replaying() {
		later = slices.Concat(later, records{s.tape.at(s.head + 1)}, s.tape.records[s.tape.after(s.head+1):])
	}
	for _, r := range later {
		swaps = append(swaps, r.before...)
		// A var edited now overrules the edits of it that were recorded later, which were earlier tries.
		r.before = slices.DeleteFunc(slices.Clone(r.before), func(a Action) bool { return isReload(a) || slices.ContainsFunc(s.catchUp, a.sameVar) })
		t.records = append(t.records, r)
	}
	swaps = slices.DeleteFunc(slices.Concat(swaps, s.pending, s.catchUp), func(a Action) bool { return !a.renaming() })
	return t, append(swaps, Action{Kind: reload, content: s.latest})
}

// branch makes the world's frame the head.
func (s *Session) branch() {
	future, swaps := s.future()
	s.tape, s.head = future, s.world.Frame()
	s.records = slices.Delete(s.records, s.records.after(s.head), len(s.records))
	for last := len(s.keyframes) - 1; s.keyframes[last].frame > s.head; last-- {
		s.size -= s.keyframes[last].size
		s.keyframes = slices.Delete(s.keyframes, last, last+1)
	}
	s.log = s.Log()
	s.pending, s.catchUp = slices.DeleteFunc(s.catchUp, isReload), nil
	for _, a := range swaps {
		if a.content != s.world.Content() {
			s.Do(a)
		}
	}
	s.subject.branched(s.head)
}

// A Moment is the input of a frame and what was done around it.
type Moment struct {
	Frame         int64
	Input         input.State
	Before, After []Action
}

// Recording lists the frames, up to the world's, in which the input changed or
// something other than a reload was done. It gives false if its start has been dropped.
func (s *Session) Recording() (moments []Moment, whole bool) {
	for _, r := range s.records[:s.records.after(s.world.Frame())] {
		moments = append(moments, Moment{r.frame, r.input, slices.DeleteFunc(slices.Clone(r.before), isReload), r.after})
	}
	return moments, s.whole
}
