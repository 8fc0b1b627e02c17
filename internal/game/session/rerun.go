package session

import (
	"slices"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/world"
)

// NewRerunWorld makes an empty world of one core, in which to run recorded frames again.
func (s *Session) NewRerunWorld() *world.World {
	o := s.options.World
	o.Cores = 1
	return world.New(s.latest, "", o)
}

// RestoreBefore puts another world at the last keyframe before a frame. It reports false if there is none.
func (s *Session) RestoreBefore(w *world.World, frame int64) bool {
	i := s.keyframeBefore(frame)
	if i >= 0 {
		w.Restore(s.keyframes[i].snapshot)
	}
	return i >= 0
}

// Rerun runs the next frame of another world exactly as it first ran.
func (s *Session) Rerun(w *world.World) {
	r := s.records.at(w.Frame() + 1)
	r.play(w)
}

// ActionsBefore lists what was done to the game just before a frame. For the frame after the world's, that is what has been done since.
func (s *Session) ActionsBefore(frame int64) []Action {
	if frame == s.world.Frame()+1 {
		return s.unrecorded()
	}
	return s.records.at(frame).before
}

// A preview is the frame that the session is rewound to, run again under the edits made since.
type preview struct {
	world  *world.World
	entity interp.Entity  // the one that is watched there
	start  world.Snapshot // the frame before

	hasStart, upToDate bool
}

// View looks at the selected entity's behavior. After an edit in the past, it shows the frame
// as it would have run with that edit, though the world still shows it as it did run.
func (s *Session) View() (debug.View, bool) {
	if s.Edited() && s.selection.entity != 0 {
		s.updatePreview()
		if p := &s.selection.preview; p.upToDate {
			if view, ok := p.world.Debugger().View(p.entity); ok {
				return view, true
			}
		}
	}
	return s.world.Debugger().View(s.selection.entity)
}

func (s *Session) updatePreview() {
	p, frame := &s.selection.preview, s.world.Frame()
	if p.upToDate {
		return
	}
	if p.world == nil {
		p.world = s.newSideWorld()
	}
	if p.entity != s.selection.entity {
		p.world.Debugger().Unwatch(p.entity)
		p.entity = s.selection.entity
		p.world.Debugger().Watch(p.entity)
	}
	if !p.hasStart {
		if !s.RestoreBefore(p.world, frame) {
			return
		}
		for p.world.Frame() < frame-1 {
			s.Rerun(p.world)
		}
		p.world.Save(&p.start)
	}
	p.hasStart, p.upToDate = true, true
	p.world.Restore(&p.start)
	_, reloads := s.future()
	r := s.records.at(frame)
	r.before, r.after = slices.Clone(r.before), slices.Clone(r.after)
	for _, a := range s.whileRewound {
		switch {
		case a.editsVar():
			r.before = append(r.before, a)
		case !isReload(a):
			r.after = append(r.after, a)
		}
	}
	r.before = append(r.before, reloads...)
	r.play(p.world)
}
