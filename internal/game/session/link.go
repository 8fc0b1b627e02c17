package session

import (
	"errors"
	"fmt"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
)

// UpdateKind says what an Update does, and which of its fields count.
type UpdateKind uint8

const (
	UpdateFrames      UpdateKind = iota + 1 // runs Count frames with Input, and does After at the end of each
	UpdateAction                            // does Action
	UpdateFiles                             // loads Steps, with Renames
	UpdateScrub                             // goes to Frame
	UpdateBranch                            // drops the frames after the world's, so that the game can play on
	UpdateBreakpoints                       // sets Breakpoints
	UpdateHandoff                           // gives control to Holder
	UpdateTimeline                          // replaces the whole timeline. It has no content, so a replica must start again

	// These are for the player that runs the session.
	UpdatePause
	UpdateResume
	UpdateStep
)

// An Update is one change to a session. Applying a session's updates in order keeps a replica equal to it.
type Update struct {
	Kind        UpdateKind
	Count       int
	Input       input.State
	After       []Action
	Action      Action
	Steps       [][]project.Change // see project.Content.StepsFrom
	Renames     interp.Renames
	Frame       int64
	Breakpoints []Breakpoint
	Holder      string
}

// A Link connects a session to copies of it in other processes.
type Link interface {
	// Allow is asked before each update that the user calls for. If it returns false, the session
	// does nothing: the link has refused the update, or sent it elsewhere.
	Allow(Update) bool
	// Applied is told of each update that has been made. It may keep the update, but not change it.
	Applied(Update)
}

// SetLink installs a link.
func (s *Session) SetLink(l Link) { s.link = l }

// Allows asks the link, if there is one, whether the user's update is to be made here.
func (s *Session) Allows(u Update) bool { return s.link == nil || s.link.Allow(u) }

func (s *Session) report(u Update) {
	if s.link != nil {
		s.link.Applied(u)
	}
}

// Apply makes an update without asking the link. It fails if the update does not fit the session's state.
func (s *Session) Apply(u Update) error {
	switch u.Kind {
	case UpdateFrames:
		if s.Rewound() {
			return errors.New("a rewound game cannot run a frame")
		}
		for range u.Count {
			s.playFrame(record{frame: s.head + 1, input: u.Input, after: u.After})
		}
	case UpdateAction:
		s.act(u.Action)
	case UpdateFiles:
		s.load(u)
	case UpdateScrub:
		if first, last := s.Span(); s.IsReplica() && (u.Frame < first || u.Frame > last) {
			return ErrOutOfSpan
		}
		s.scrub(u.Frame)
	case UpdateBranch:
		if !s.Rewound() {
			return errors.New("only a rewound game can branch")
		}
		s.branch()
		s.playback = playback{} // The original plays the recorded input, and sends it as any other.
	case UpdateBreakpoints:
		s.setBreakpoints(u.Breakpoints)
		s.report(Update{Kind: UpdateBreakpoints, Breakpoints: slices.Clone(u.Breakpoints)})
	case UpdateHandoff:
		s.handOver(u.Holder)
	default:
		return fmt.Errorf("a session cannot apply an update of kind %d", u.Kind)
	}
	return nil
}

// ErrOutOfSpan is the error for a scrub to a frame that a replica does not have.
var ErrOutOfSpan = errors.New("the frame is not on this timeline")

// request makes an update for the user, if the link allows it.
func (s *Session) request(u Update) {
	if s.Allows(u) {
		_ = s.Apply(u) // The kinds that a user can ask for fit any state.
	}
}

// A Handoff is the passing of control over a linked game.
type Handoff struct {
	Frame  int64  // the last that had been played
	Holder string // the name of the attached editor that got control, or "" for the game's own
}

// Handoffs lists the latest handoffs, oldest first. The caller must not change it.
func (s *Session) Handoffs() []Handoff { return s.handoffs }

// Holder returns who had control at the end of the world's frame, as Handoff names them.
func (s *Session) Holder() string {
	if i := indexAfter(s.handoffs, s.world.Frame(), func(h Handoff) int64 { return h.Frame }); i > 0 {
		return s.handoffs[i-1].Holder
	}
	return ""
}

// Linked reports whether the session has a link.
func (s *Session) Linked() bool { return s.link != nil }

func (s *Session) handOver(holder string) {
	const mostKept = 1000
	s.handoffs = append(s.handoffs[max(0, len(s.handoffs)-mostKept):], Handoff{s.head, holder})
	s.selection.track.revision++
	s.report(Update{Kind: UpdateHandoff, Holder: holder})
}

// clampHandoffs moves the handoffs of frames that have been dropped to the last frame, since they still hold.
func (s *Session) clampHandoffs() {
	for i := range s.handoffs {
		s.handoffs[i].Frame = min(s.handoffs[i].Frame, s.head)
	}
}
