package session

import (
	"slices"
	"time"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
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
	Did    []interp.Entry // its history in this frame; a prediction has none
}

// selection is the selected entity, with its track and its prediction. Work
// computes those a frame at a time, in worlds of their own.
type selection struct {
	selected interp.Entity // its id when it was selected, or 0 for no selection
	name     heap.Handle   // set if the scene placed it. It is then found by name, since a restart changes its id
	entity   interp.Entity // its id in the world now, or 0 while it does not exist

	track      track
	prediction prediction
	preview    preview
}

// track is the selected entity's past.
type track struct {
	points     []Point // of consecutive frames
	revision   int
	incomplete bool // it has not reached the timeline's head

	world  *world.World  // in which the past is replayed
	entity interp.Entity // the selected entity's id there
}

// prediction is the selected entity's future, from the frame that the session is rewound to.
type prediction struct {
	points []Point // the last finished result
	stale  bool

	start    world.Snapshot // that frame, before any action was done to it
	world    *world.World   // in which the future is played
	playback playback
	until    int64
	partial  []Point // the result so far, or nil if none is being computed
}

// findIn returns the selected entity's id in a world, or 0.
func (sel *selection) findIn(w *world.World) interp.Entity {
	if sel.name != 0 {
		return w.Find(sel.name)
	}
	if w.Alive(sel.selected) {
		return sel.selected
	}
	return 0
}

// Select chooses the entity that is watched and whose history, track and prediction are kept. 0 selects none.
func (s *Session) Select(e interp.Entity) {
	sel := &s.selection
	if e == sel.entity && e != 0 {
		return
	}
	sel.selected, sel.name = 0, 0
	if s.world.Alive(e) {
		sel.selected = e
		if s.world.Placed(e) {
			sel.name = heap.HandleOf(s.world.Name(e))
		}
	}
	sel.track.points, sel.track.incomplete = nil, s.Following()
	sel.track.revision++
	sel.prediction.points, sel.prediction.partial, sel.prediction.stale = nil, nil, true
	s.followEntities()
	if s.Following() {
		// The frame is replayed so that the new watch has statuses to show at once.
		hits := s.hits
		s.seek(s.world.Frame())
		s.hits = hits
	}
}

// Selected returns the selected entity's id in the world, or 0 while it does not exist.
func (s *Session) Selected() interp.Entity { return s.selection.entity }

// Following reports whether an entity is selected, even one that does not exist in this frame.
func (s *Session) Following() bool { return s.selection.selected != 0 }

// followEntities keeps the selection and the breakpoints on their entities, whose ids change when a scene loads.
func (s *Session) followEntities() {
	s.selection.entity = s.selection.watchIn(s.world, s.selection.entity)
	s.followBreakpoints()
}

// watchIn moves a world's watch from the selected entity's old id to its present one, and returns that.
func (sel *selection) watchIn(w *world.World, old interp.Entity) interp.Entity {
	e, debugger := sel.findIn(w), w.Debugger()
	if e != old && old != 0 {
		debugger.Unwatch(old)
		debugger.CloseHistory(old)
	}
	if e != old && e != 0 {
		debugger.Watch(e)
		debugger.OpenHistory(e, historySize)
	}
	return e
}

// takePoint describes the selected entity in a world's last frame, and clears its history there.
func (sel *selection) takePoint(w *world.World) Point {
	const maxListed = 8 // events, and faults
	e, rt := sel.findIn(w), w.Behaviors()
	p := Point{Frame: w.Frame(), Exists: e != 0, Scene: w.SceneName()}
	if e == 0 {
		return p
	}
	p.At = w.Locate(e)
	view, hasBehavior := w.Debugger().View(e)
	if hasBehavior {
		p.State = view.CurrentState()
		p.Did, _ = view.History(nil)
		w.Debugger().ClearHistory(e)
	}
	for _, event := range rt.Emitted() {
		sent := event.Other == e
		received := hasBehavior && (event.Target == 0 || event.Target == e) && view.Program().Hears(event.Name)
		if (sent || received) && len(p.Events) < maxListed {
			p.Events = append(p.Events, w.Text(event.Name))
		}
	}
	for _, fault := range rt.NewFaults() {
		if fault.Entity == e && len(p.Faults) < maxListed {
			p.Faults = append(p.Faults, fault.Message)
		}
	}
	return p
}

// afterStep adds the new frame to a complete track, and drops the frames that the timeline has dropped.
func (sel *selection) afterStep(s *Session) {
	t := &sel.track
	sel.prediction.points, sel.prediction.partial = nil, nil
	if !s.Following() || t.incomplete {
		s.world.Debugger().ClearHistory(sel.entity)
		return
	}
	if first, _ := s.Span(); len(t.points) > 0 && t.points[0].Frame < first {
		t.points = t.points[min(int(first-t.points[0].Frame), len(t.points)):]
	}
	t.points = append(t.points, sel.takePoint(s.world))
}

func (sel *selection) afterRewind(s *Session) {
	sel.preview.hasStart, sel.preview.upToDate = false, false
	s.world.Save(&sel.prediction.start)
	sel.prediction.partial, sel.prediction.stale = nil, true
}

// restart forgets what was worked out from a timeline that has been replaced.
func (sel *selection) restart(s *Session) {
	sel.track = track{revision: sel.track.revision + 1, incomplete: s.Following()}
	sel.prediction, sel.preview = prediction{stale: true}, preview{}
}

// afterBranch cuts the track off at the timeline's new head.
func (sel *selection) afterBranch(head int64) {
	t := &sel.track
	t.revision++
	if t.incomplete {
		t.points = nil
	}
	t.points = t.points[:indexAfter(t.points, head, func(p Point) int64 { return p.Frame })]
}

// Track returns the selected entity's recorded past, one point for each frame. It
// fills in as Work is called. The caller must not change it.
func (s *Session) Track() []Point { return s.selection.track.points }

// TrackRevision changes whenever the track changes other than by growing with the game.
func (s *Session) TrackRevision() int { return s.selection.track.revision }

// Prediction returns where the selected entity will go if a rewound game resumes
// and the player does nothing. It is the last finished result, so it lags an
// edit by a few calls of Work. It is empty unless the session is rewound.
func (s *Session) Prediction() []Point {
	if !s.Rewound() {
		return nil
	}
	return s.selection.prediction.points
}

// Edited reports whether resuming would differ from the recording, because the
// files or the rewound world have been changed.
func (s *Session) Edited() bool {
	return s.Rewound() && (s.latest != s.world.Content() || len(s.whileRewound) > 0)
}

// Work spends about that long on the prediction, and then on the track. It reports whether both are up to date.
func (s *Session) Work(budget time.Duration) (done bool) {
	if !s.Following() || len(s.keyframes) == 0 {
		return true
	}
	start := time.Now()
	for {
		switch p := &s.selection.prediction; {
		case s.Rewound() && (p.partial != nil || p.stale):
			s.predictFrame()
		case s.selection.track.incomplete:
			s.trackFrame()
		default:
			return true
		}
		if time.Since(start) >= budget {
			return false
		}
	}
}

// newSideWorld makes an empty world in which to restore snapshots.
func (s *Session) newSideWorld() *world.World { return world.New(s.latest, "", s.options.World) }

// predictFrame adds one frame to the prediction. It finishes a stale prediction
// before it starts the next, so that dragging a value still gives results.
func (s *Session) predictFrame() {
	p := &s.selection.prediction
	if p.partial == nil {
		s.startPrediction()
	}
	var next record
	if p.world.Frame() < p.playback.end {
		next = p.playback.at(p.world.Frame() + 1)
	}
	next.play(p.world)
	p.partial = append(p.partial, s.selection.takePoint(p.world))
	if p.world.Frame() >= p.until {
		p.points, p.partial = p.partial, nil
	}
}

// startPrediction prepares the prediction's world as Step would prepare the real one.
func (s *Session) startPrediction() {
	p := &s.selection.prediction
	if p.world == nil {
		p.world = s.newSideWorld()
	}
	future, reloads := s.future()
	p.playback, p.until, p.stale = future, s.world.Frame()+Lookahead, false
	p.world.Restore(&p.start)
	p.partial = []Point{s.selection.takePoint(p.world)}
	var events []Action
	for _, a := range s.whileRewound {
		if a.Kind == SendEvent {
			events = append(events, a)
		} else if !isReload(a) {
			a.apply(p.world)
		}
	}
	first := &p.playback.records[0]
	first.before = slices.Concat(events, reloads, first.before)
}

// trackFrame replays one frame of the past, and adds it to the track.
func (s *Session) trackFrame() {
	t := &s.selection.track
	if t.world == nil {
		t.world = s.newSideWorld()
	}
	if len(t.points) == 0 || t.world.Frame() < s.keyframes[0].frame {
		t.world.Restore(s.keyframes[0].snapshot)
		t.world.Debugger().ClearHistory(t.entity)
		t.points = nil
		t.revision++
	} else {
		r := s.records.at(t.world.Frame() + 1)
		r.play(t.world)
	}
	t.entity = s.selection.watchIn(t.world, t.entity)
	t.points = append(t.points, s.selection.takePoint(t.world))
	t.incomplete = t.world.Frame() < s.head
}
