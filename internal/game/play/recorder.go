package play

import (
	"errors"
	"slices"

	"pinwheel/internal/game/input"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A test expects something this often, in frames, and at its end.
const expectEvery = 5 * world.Rate

// A Recorder writes a session, from its start up to its world's frame, as a test. Reloads are left
// out, so the input is played again under the newest files, and the expectations are what then
// happens. That takes a Step for each frame, and the session may go on meanwhile.
type Recorder struct {
	frames  []session.RecordedFrame // those still to be played
	carried []session.Action        // done after the last frame, so written before the next
	start   Start
	end     int64
	names   []string // of the entities that expectations describe
	ending  writer   // the expectations that the session itself would give

	input     input.State
	mouse     geom.Vec2 // the last position written
	everyMove bool

	replay  Player
	written writer
	err     error
}

// NewRecorder starts a recording.
func NewRecorder(s *session.Session) (*Recorder, error) {
	frames, complete := s.Recording()
	r := &Recorder{frames: frames, start: startOf(s), end: s.World().Frame(), names: mainEntities(s), everyMove: readsMouse(s.Content())}
	switch {
	case !complete:
		return nil, errors.New("this run is too long to save: the input from its start has been dropped")
	case r.end == 0:
		return nil, errors.New("nothing has been played yet")
	}
	r.ending.addExpectations(s.World(), r.names)
	r.replay.Session = session.New(s.Content(), r.start.Scene, r.start.Options(session.Options{Forget: true}))
	return r, nil
}

// Progress goes from 0 to 1.
func (r *Recorder) Progress() float64 { return float64(r.world().Frame()) / float64(r.end) }

// Done reports whether Result is ready.
func (r *Recorder) Done() bool { return r.err != nil || r.world().Frame() == r.end }

func (r *Recorder) world() *world.World { return r.replay.Session.World() }

// Step plays and writes one more frame.
func (r *Recorder) Step() {
	frame := r.world().Frame() + 1
	next := r.linesFor(frame)
	r.replay.File, r.replay.next = &File{}, 0
	if len(next.lines) > 0 {
		file, problems := Parse("", next.bytes())
		if problems.HasErrors() {
			r.err = errors.New(problems[0].Text)
			return
		}
		r.replay.File = file
	}
	for _, failed := range r.replay.Step() {
		// The line names something that the newest files lack. Lines count from 1.
		next.lines[failed.Line-1].text = ""
	}
	r.written.lines = append(r.written.lines, slices.DeleteFunc(next.lines, func(l writtenLine) bool { return l.text == "" })...)
	if frame%expectEvery == 0 || frame == r.end {
		r.written.addExpectations(r.world(), r.names)
	}
	if frame == r.end {
		r.written.addf(frame, "expect faults == %d", r.replay.faults)
	}
}

// linesFor writes what reached the session from outside in a frame.
func (r *Recorder) linesFor(frame int64) (w writer) {
	w.addActions(frame, r.carried)
	f := session.RecordedFrame{Input: r.input} // The session keeps no frame that repeats the one before.
	if len(r.frames) > 0 && r.frames[0].Frame == frame {
		f, r.frames = r.frames[0], r.frames[1:]
	}
	w.addActions(frame, f.Before)
	w.addInput(frame, r.input, f.Input, &r.mouse, r.everyMove)
	r.input, r.carried = f.Input, f.After
	return w
}

// Result returns the play file, and whether it ends as the session did.
func (r *Recorder) Result() (text []byte, sameEnding bool, err error) {
	if r.err != nil {
		return nil, false, r.err
	}
	text = append(r.start.bytes(), r.written.bytes()...)
	if len(text) > source.MaxText {
		return nil, false, errors.New("this run is too long to save: a play file is limited to 32 MiB")
	}
	var replayed writer
	replayed.addExpectations(r.world(), r.names)
	return text, slices.Equal(r.ending.lines, replayed.lines), nil
}

// Record runs a Recorder to its end.
func Record(s *session.Session) (text []byte, sameEnding bool, err error) {
	r, err := NewRecorder(s)
	if err != nil {
		return nil, false, err
	}
	for !r.Done() {
		r.Step()
	}
	return r.Result()
}
