// Package session is a game being played and edited: a world, the newest
// version of its files, and a timeline of its recent past.
//
// Everything that reaches the world from outside is recorded: each frame's input, and
// every Action. With a snapshot every 30 frames, that is enough to go back to
// any frame, and to play the same input again under other files.
package session

import (
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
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
	// Saves, if set, gives the game its saves and takes those of live frames. Without it they stay in memory.
	Saves *saves.Store
	// Budget is how many bytes the timeline may hold. 0 means 256 MiB.
	Budget int
}

// A Session is used from one goroutine.
type Session struct {
	world      *world.World
	latest     *project.Content
	startScene string
	options    Options

	timeline
	pending      []Action // done since the last frame ended
	whileRewound []Action // done while rewound, to be recorded when the game resumes
	playback     playback
	events       []interp.Signal
	savedValues  world.SavedValueWatch

	breakpoints []Breakpoint
	hits        []Hit
	log         []LogLine
	selection   selection

	link     Link     // may be nil
	replica  *replica // nil unless the session is one
	handoffs []Handoff
}

// New starts a game.
func New(content *project.Content, scene string, o Options) *Session {
	if o.Saves != nil {
		o.World.Saves = o.Saves.AtStart()
	}
	s := &Session{world: world.New(content, scene, o.World), latest: content, startScene: scene, options: o}
	if o.WatchAll {
		s.world.Debugger().WatchAll()
	}
	s.saveKeyframeIfDue()
	return s
}

// World returns the game as it is now, or as it was in the frame that Scrub went to. Read it,
// and change it only through Do.
func (s *Session) World() *world.World { return s.world }

// Content returns the newest version of the files. While rewound, the world runs an older one.
func (s *Session) Content() *project.Content { return s.latest }

// StartScene returns the scene in which the session began.
func (s *Session) StartScene() string { return s.startScene }

// Problems lists what is wrong with the newest files, and with scripts that have stopped.
func (s *Session) Problems() source.Problems {
	problems := s.latest.Problems
	if stopped := s.world.ScriptProblems(); len(stopped) > 0 {
		problems = slices.Concat(problems, stopped).Sorted()
	}
	if name := s.world.SceneName(); s.latest.File(project.ScenePath(name)) == nil {
		if message, _ := s.latest.Check(project.NamesScene, name); message != "" {
			problems = append(slices.Clip(problems), source.Problem{File: project.ScenePath(name), Text: message})
		}
	}
	return problems
}

// Load applies changed files, whether they come from disk or from the editor. What
// compiles runs from the next frame on. While rewound, it changes the
// prediction, and reaches the world when the game resumes.
func (s *Session) Load(changes []project.Change, renames interp.Renames) {
	s.request(Update{Kind: UpdateFiles, Steps: [][]project.Change{changes}, Renames: renames})
}

func (s *Session) load(u Update) {
	if next := s.latest.WithSteps(u.Steps); next != s.latest {
		s.latest = next
		s.renameBreakpoints(u.Renames)
		s.do(Action{Kind: reload, content: next, renames: u.Renames})
		s.report(u)
	}
}

// Do carries out an action at once, and records it.
func (s *Session) Do(a Action) { s.request(Update{Kind: UpdateAction, Action: a}) }

// FollowWindow tells the game that the user has entered or left the full screen. Like input, this
// is recorded and a link cannot refuse it. Call it only on the newest frame.
func (s *Session) FollowWindow(fullscreen bool) {
	s.savedValues.Begin(s.world)
	s.act(Action{Kind: SetFullscreen, Value: types.BoolValue(fullscreen)})
	if s.options.Saves != nil {
		s.storeSavedValues()
	}
}

// act is do for an action that a replica would not come to by itself.
func (s *Session) act(a Action) {
	s.do(a)
	s.report(Update{Kind: UpdateAction, Action: a})
}

func (s *Session) do(a Action) {
	if a.Entity != 0 {
		a.Who = s.world.Name(a.Entity)
	}
	if !s.Rewound() {
		s.pending = append(s.pending, a)
		a.apply(s.world)
	} else {
		// Only the newest files, and the renames on the way to them, will be loaded.
		superseded := func(old Action) bool { return isReload(a) && isReload(old) && !old.hasRenames() }
		s.whileRewound = append(slices.DeleteFunc(s.whileRewound, superseded), a)
		if !isReload(a) {
			a.apply(s.world)
		}
	}
	s.selection.prediction.stale, s.selection.preview.upToDate = true, false
	s.followEntities()
}

// Step runs the next frame. If the session is rewound, the game resumes from
// there: the later frames are dropped, the newest files are loaded, and the
// recorded input plays in place of the live input until the player presses a key.
func (s *Session) Step(live input.State) {
	if s.Rewound() {
		s.branch()
		s.report(Update{Kind: UpdateBranch})
	}
	next := record{frame: s.head + 1, input: live}
	playerTookOver := live.Pressed(s.playback.live).Any() || live.Stick != s.playback.live.Stick
	if playerTookOver || next.frame > s.playback.end {
		s.playback = playback{}
	}
	s.playback.live = live
	if s.Replaying() {
		next = s.playback.at(next.frame)
		for _, a := range next.before {
			s.act(a)
		}
	}
	s.playFrame(next)
}

// playFrame runs a new frame, after the actions that are pending, and records it.
func (s *Session) playFrame(next record) {
	next.before, s.pending = s.pending, nil
	s.events = next.events(s.events[:0], s.world)
	s.stepWorld(next.input)
	next.after = s.handleHits(slices.Clip(next.after))
	for _, a := range next.after {
		a.apply(s.world)
	}
	s.addRecord(next)
	s.saveKeyframeIfDue()
	s.appendLog()
	s.followEntities()
	s.selection.afterStep(s)
	s.report(Update{Kind: UpdateFrames, Count: 1, Input: next.input, After: next.after})
}

// stepWorld runs a frame, and stores what it saved. A frame of recorded input stores nothing, since it did so when it was live.
func (s *Session) stepWorld(in input.State) {
	store := s.options.Saves
	if store == nil || s.Replaying() {
		s.world.Step(in, s.events)
		return
	}
	s.savedValues.Begin(s.world)
	s.world.Step(in, s.events)
	for _, change := range s.world.SlotChanges() {
		store.Put(change.File, change.Text)
	}
	s.storeSavedValues()
	store.Tick()
}

func (s *Session) storeSavedValues() {
	for _, v := range s.savedValues.Changed(s.world) {
		s.options.Saves.SetValue(v)
	}
}

// Replaying reports whether the next Step plays recorded input.
func (s *Session) Replaying() bool { return s.playback.end > s.head }

// ReplayEnd returns the frame in which the recorded input runs out, or else the last one played.
func (s *Session) ReplayEnd() int64 { return max(s.playback.end, s.head) }

// Options returns what the session was started with.
func (s *Session) Options() Options { return s.options }

// A LogLine is a line of the log, with its frame.
type LogLine struct {
	Frame int64
	interp.LogLine
}

// The log keeps between this many lines and twice as many.
const minLogLines = 1000

func (s *Session) appendLog() {
	lines := s.world.Behaviors().Logs()
	for _, line := range lines[max(0, len(lines)-minLogLines):] {
		s.log = append(s.log, LogLine{s.head, line})
	}
	if len(s.log) > 2*minLogLines {
		s.log = slices.Delete(s.log, 0, len(s.log)-minLogLines)
	}
}

// Log returns the latest lines logged, up to the world's frame.
func (s *Session) Log() []LogLine {
	return s.log[:indexAfter(s.log, s.world.Frame(), func(l LogLine) int64 { return l.Frame })]
}

// ClearLog empties the log.
func (s *Session) ClearLog() { s.log = s.log[:0] }

// indexAfter returns the index of the first item past a frame, in a list that is sorted by frame.
func indexAfter[T any](items []T, frame int64, frameOf func(T) int64) int {
	i, _ := slices.BinarySearchFunc(items, frame, func(item T, frame int64) int {
		if frameOf(item) > frame {
			return 1
		}
		return -1
	})
	return i
}
