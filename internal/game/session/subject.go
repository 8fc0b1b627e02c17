package session

import (
	"slices"
	"time"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// Lookahead is the least number of frames that a prediction covers.
const Lookahead = 5 * world.Rate

// How many entries of the selected entity's history are kept from one frame.
const historySize = 256

// A Point is where the selected entity was, or will be, at the end of a frame.
type Point struct {
	Frame  int64
	Exists bool
	At     geom.Vec2
	State  string   // of its root machine
	Events []string // that it sent, or that its behavior listens for
	Faults []string
	Scene  string
	Did    []vm.Entry // its history in this frame; a prediction has none
}

// subject is the selected entity, and what is known of its past and future.
type subject struct {
	entity vm.Entity // its id in the world now; 0 while it does not exist
	id     vm.Entity
	name   vm.Symbol // if the scene placed it: then it is followed through restarts

	track    []Point // of consecutive frames
	revision int
	survey   *world.World
	surveyed vm.Entity // its id there
	behind   bool      // the survey has not reached the head

	start      world.Snapshot // the frame sought, before anything was done to it
	changed    bool           // the prediction is out of date
	oracle     *world.World
	future     tape
	until      int64
	making     []Point
	prediction []Point
}

func (t *subject) in(w *world.World) vm.Entity {
	if t.name != 0 {
		return w.Find(t.name)
	}
	if w.Alive(t.id) {
		return t.id
	}
	return 0
}

// Select makes an entity of the world the one that is watched, with its history
// open, and whose track and prediction are worked out. 0 selects none.
func (s *Session) Select(e vm.Entity) {
	t := &s.subject
	if e == t.entity && e != 0 {
		return
	}
	t.id, t.name, t.track, t.prediction, t.making, t.changed, t.behind = 0, 0, nil, nil, nil, true, false
	t.revision++
	if s.world.Alive(e) {
		if t.id, t.behind = e, true; s.world.Placed(e) {
			t.name = vm.SymbolOf(s.world.Name(e))
		}
	}
	if s.refollow(); t.id != 0 {
		hits := s.hits
		s.seek(s.world.Frame())
		s.hits = hits
	}
}

// Selected is the selected entity's id in the world, or 0 while it does not exist.
func (s *Session) Selected() vm.Entity { return s.subject.entity }

// refollow keeps the selection and the breakpoints on their entities, whose ids change with the scene.
func (s *Session) refollow() {
	s.subject.entity = s.subject.watchIn(s.world, s.subject.entity)
	s.followBreakpoints()
}

// watchIn moves a world's watch from the id that the subject had to the one that it has.
func (t *subject) watchIn(w *world.World, was vm.Entity) vm.Entity {
	e, rt := t.in(w), w.Behaviors()
	if e != was && was != 0 {
		rt.Unwatch(was)
		rt.CloseHistory(was)
	}
	if e != was && e != 0 {
		rt.Watch(e)
		rt.OpenHistory(e, historySize)
	}
	return e
}

func (t *subject) pointIn(w *world.World) Point {
	e := t.in(w)
	p := Point{Frame: w.Frame(), Exists: e != 0, Scene: w.SceneName()}
	if e == 0 {
		return p
	}
	rt := w.Behaviors()
	view, behaves := rt.View(e)
	if p.At = w.Locate(e); behaves {
		p.State = view.CurrentState()
		p.Did, _ = view.History(nil)
		rt.ClearHistory(e)
	}
	for _, event := range rt.Emitted() {
		if len(p.Events) < 8 && (event.Other == e || behaves && (event.Target == 0 || event.Target == e) && view.Program().Hears(event.Name)) {
			p.Events = append(p.Events, rt.Symbols().Text(event.Name))
		}
	}
	for _, fault := range rt.NewFaults() {
		if fault.Entity == e && len(p.Faults) < 8 {
			p.Faults = append(p.Faults, fault.Message)
		}
	}
	return p
}

func (t *subject) stepped(s *Session) {
	t.prediction, t.making = nil, nil
	if t.id == 0 || t.behind {
		s.world.Behaviors().ClearHistory(t.entity)
		return
	}
	if first, _ := s.Span(); len(t.track) > 0 && t.track[0].Frame < first {
		t.track = t.track[min(int(first-t.track[0].Frame), len(t.track)):]
	}
	t.track = append(t.track, t.pointIn(s.world))
}

func (t *subject) rewound(s *Session) {
	s.world.Save(&t.start)
	t.making, t.changed = nil, true
}

func (t *subject) branched(head int64) {
	if t.revision++; t.behind {
		t.track = nil
	}
	t.track = t.track[:after(t.track, head, func(p Point) int64 { return p.Frame })]
}

// Track is the selected entity's recorded past, one point a frame. It fills in
// as Work is called. The caller must not change it.
func (s *Session) Track() []Point { return s.subject.track }

// TrackRevision changes whenever the track does, other than by moving on with the game.
func (s *Session) TrackRevision() int { return s.subject.revision }

// Prediction is where the selected entity will go from the frame sought, if the
// game plays on with nobody at the keys. It is the last one finished, so it
// lags an edit by a few calls of Work. It is empty unless rewound.
func (s *Session) Prediction() []Point {
	if !s.Rewound() {
		return nil
	}
	return s.subject.prediction
}

// Edited reports whether playing on would differ from the recording, because
// the files or the frame sought have been changed.
func (s *Session) Edited() bool {
	return s.Rewound() && (s.latest != s.world.Content() || len(s.catchUp) > 0)
}

// Work spends about that long on the prediction and the track, in worlds of
// their own that make no sound. It reports whether both are up to date.
func (s *Session) Work(budget time.Duration) (done bool) {
	if s.subject.id == 0 || len(s.keyframes) == 0 {
		return true
	}
	for start := time.Now(); s.predict() || s.survey(); {
		if time.Since(start) >= budget {
			return false
		}
	}
	return true
}

func (s *Session) spareWorld(w **world.World) *world.World {
	if *w == nil {
		*w = world.New(s.latest, "", s.options.World)
	}
	return *w
}

// predict does one frame's work, or gives false if there is none. One that is
// under way is finished first, so that a dragged value cannot starve it.
func (s *Session) predict() bool {
	t := &s.subject
	if !s.Rewound() || t.making == nil && !t.changed {
		return false
	}
	w := s.spareWorld(&t.oracle)
	if t.making == nil {
		var swaps []Action
		t.future, swaps = s.future()
		t.changed, t.until = false, s.world.Frame()+Lookahead
		w.Restore(&t.start)
		t.making = []Point{t.pointIn(w)}
		var events []Action
		for _, a := range s.catchUp {
			if a.Kind == SendEvent {
				events = append(events, a)
			} else if !isReload(a) {
				a.apply(w)
			}
		}
		t.future.records[0].before = slices.Concat(events, swaps, t.future.records[0].before)
	}
	next := record{}
	if w.Frame() < t.future.end {
		next = t.future.at(w.Frame() + 1)
	}
	next.play(w)
	if t.making = append(t.making, t.pointIn(w)); w.Frame() >= t.until {
		t.prediction, t.making = t.making, nil
	}
	return true
}

// survey replays one frame of the past to add it to the track, or gives false if that is whole.
func (s *Session) survey() bool {
	t := &s.subject
	if !t.behind {
		return false
	}
	w := s.spareWorld(&t.survey)
	if len(t.track) == 0 || w.Frame() < s.keyframes[0].frame {
		w.Restore(s.keyframes[0].snapshot)
		w.Behaviors().ClearHistory(t.surveyed)
		t.track = nil
		t.revision++
	} else {
		r := s.records.at(w.Frame() + 1)
		r.play(w)
	}
	t.surveyed = t.watchIn(w, t.surveyed)
	t.track, t.behind = append(t.track, t.pointIn(w)), w.Frame() < s.head
	return true
}

// Following reports whether an entity is selected, even one that does not exist in this frame.
func (s *Session) Following() bool { return s.subject.id != 0 }
