// Package session is a game being played and edited: a world, the newest
// version of its files, and a timeline of its recent past.
//
// All that reaches the world from outside is recorded: each frame's input, and
// every Action. With a snapshot every 30 frames, that is enough to go back to
// any frame, and to play the same input again under other files.
package session

import (
	"slices"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

// Options are a session's settings.
type Options struct {
	World world.Options
	// WatchAll keeps every entity's flow statuses.
	WatchAll bool
	// Forget turns the timeline off, for a game that nobody will rewind.
	Forget bool
	// Keep, if above 0, is a frame that stays reachable however long the game runs.
	Keep int64
	// Budget is the bytes that the timeline may hold. 0 is DefaultBudget.
	Budget int
}

// A Session is used from one goroutine.
type Session struct {
	world   *world.World
	latest  *project.Content
	scene   string // the one it started in
	options Options

	timeline
	pending []Action // done since the head's frame ended
	catchUp []Action // done while rewound, and waiting for the game to play on
	tape    tape     // recorded input that is playing again
	events  []vm.Signal

	breakpoints []Breakpoint
	hits        []Hit
	log         []LogLine
	subject     subject
}

// New starts a game.
func New(content *project.Content, scene string, o Options) *Session {
	s := &Session{world: world.New(content, scene, o.World), latest: content, scene: scene, options: o}
	if o.WatchAll {
		s.world.Behaviors().WatchAll()
	}
	s.keep()
	return s
}

// World is the game as it is now, or as it was in the frame sought. Read it,
// and change it only through Do.
func (s *Session) World() *world.World { return s.world }

// Content is the newest version of the files. While rewound, the world runs an older one.
func (s *Session) Content() *project.Content { return s.latest }

// StartScene is the scene in which the session began.
func (s *Session) StartScene() string { return s.scene }

// Problems is what is wrong with the newest files, and with scripts that have stopped.
func (s *Session) Problems() source.Problems {
	problems := s.latest.Problems
	if stopped := s.world.ScriptProblems(); len(stopped) > 0 {
		problems = slices.Concat(problems, stopped).Sorted()
	}
	if name := s.world.SceneName(); s.latest.File(project.ScenePath(name)) == nil {
		if wrong, _ := s.latest.Check(project.NamesScene, name); wrong != "" {
			problems = append(slices.Clip(problems), source.Problem{File: project.ScenePath(name), Text: wrong})
		}
	}
	return problems
}

// Load is the one way in for changed files, from disk or from the editor. What
// compiles runs from the next frame on. While rewound, it changes the
// prediction, and reaches the world when the game plays on.
func (s *Session) Load(changes []project.Change, renames vm.Renames) {
	if next := s.latest.With(changes); next != s.latest {
		s.latest = next
		s.renameBreakpoints(renames)
		s.Do(Action{Kind: reload, content: next, renames: renames})
	}
}

// Do carries out an action at once, and records it.
func (s *Session) Do(a Action) {
	if a.Entity != 0 {
		a.Who = s.world.Name(a.Entity)
	}
	if !s.Rewound() {
		s.pending = append(s.pending, a)
		a.apply(s.world)
	} else {
		// Only the newest files, and the renames on the way to them, will be swapped in.
		superseded := func(old Action) bool { return isReload(a) && isReload(old) && !old.renaming() }
		s.catchUp = append(slices.DeleteFunc(s.catchUp, superseded), a)
		if !isReload(a) {
			a.apply(s.world)
		}
	}
	s.subject.changed = true
	s.refollow()
}

// Step runs the next frame. From a frame in the past it plays on: the future
// is dropped, today's files are swapped in, and the recorded input plays in
// place of live until live has a key pressed.
func (s *Session) Step(live input.State) {
	if s.Rewound() {
		s.branch()
	}
	next := record{frame: s.head + 1, input: live}
	if live.Pressed(s.tape.live).Any() || live.Stick != s.tape.live.Stick || next.frame > s.tape.end {
		s.tape = tape{}
	}
	if s.tape.live = live; s.Replaying() {
		next = s.tape.at(next.frame)
		for _, a := range next.before {
			s.Do(a)
		}
	}
	next.before, s.pending = s.pending, nil
	s.events = next.events(s.events[:0], s.world)
	s.world.Step(next.input, s.events)
	next.after = s.stopAtBreakpoints(slices.Clip(next.after))
	for _, a := range next.after {
		a.apply(s.world)
	}
	s.add(next)
	s.keep()
	s.noteLog()
	s.refollow()
	s.subject.stepped(s)
}

// Replaying reports whether the next Step plays recorded input.
func (s *Session) Replaying() bool { return s.tape.end > s.head }

// ReplayEnd is the frame in which the recorded input runs out, or else the last one played.
func (s *Session) ReplayEnd() int64 { return max(s.tape.end, s.head) }

// Options is what the session was started with.
func (s *Session) Options() Options { return s.options }

// A LogLine is a line of the log, with its frame.
type LogLine struct {
	Frame int64
	vm.LogLine
}

// How many lines of the log are kept, at the least.
const logLines = 1000

func (s *Session) noteLog() {
	lines := s.world.Behaviors().Logs()
	for _, line := range lines[max(0, len(lines)-logLines):] {
		s.log = append(s.log, LogLine{s.head, line})
	}
	if len(s.log) > 2*logLines {
		s.log = slices.Delete(s.log, 0, len(s.log)-logLines)
	}
}

// Log is the latest lines logged, up to the world's frame.
func (s *Session) Log() []LogLine {
	return s.log[:after(s.log, s.world.Frame(), func(l LogLine) int64 { return l.Frame })]
}

// ClearLog empties the log.
func (s *Session) ClearLog() { s.log = s.log[:0] }

// after is the index of the first item past a frame, in a list that is in order of frames.
func after[T any](items []T, frame int64, frameOf func(T) int64) int {
	i, _ := slices.BinarySearchFunc(items, frame, func(item T, frame int64) int {
		if frameOf(item) > frame {
			return 1
		}
		return -1
	})
	return i
}
