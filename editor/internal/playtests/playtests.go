// Package playtests runs a project's play files inside the editor, lists their results, and puts
// the run of a file on the timeline.
//
// The work is done in Update, for a few milliseconds of each tick. That keeps the game smooth in a
// browser too, where a goroutine would share the page's one thread.
//
// Widgets have ids under "tests".
package playtests

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/plural"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

const workBudget = 8 * time.Millisecond

// Files is the project's files, with their unsaved edits.
type Files interface {
	Plays() []string
	Writes() int
	Bytes(path string) []byte
	Store() *project.Store
}

// Host is what the tests ask of the editor around them. All of it must be set.
type Host struct {
	Files Files
	// Show brings the list of tests into view, and ShowLine a line of a file.
	Show     func()
	ShowLine func(path string, line int)
	// Opened is called when a run has replaced the game. It should pause it.
	Opened func()
	// FileMenu lists what can be done to a play file, such as deleting it.
	FileMenu func(path string) []ui.MenuItem
}

// Tests is the play tests of one session's project.
type Tests struct {
	s    *session.Session
	host Host

	results []*result
	queue   []*result // those still to be run; the first is running
	batch   []*result // those of the latest request
	opening *opening  // nil unless a run is on its way to the timeline
	drawnAt int       // the tick in which the list was last drawn
	writes  int       // Files.Writes, when the list was last drawn
	menuFor string    // the play file whose menu is open
}

// A result is what is known of one play file.
type result struct {
	name     string
	content  *project.Content // what it ran under; nil if it has not started
	file     *play.File
	test     *play.Test // nil unless it is running
	failures []failure
}

// A failure is an error in a test, and the frame in which it arose, or 0.
type failure struct {
	source.Problem
	frame int64
}

// New makes the tests of a session.
func New(s *session.Session, host Host) *Tests { return &Tests{s: s, host: host} }

// Commands lists what can be done with the tests.
func (t *Tests) Commands() command.List {
	failed := failedAmong(t.results)
	return command.List{
		{ID: "tests.runAll", Group: command.Project, Title: "Run the tests", Chord: "F10", Separator: true, Passive: true, Enabled: true, Run: t.runAll},
		{ID: "tests.runFailed", Group: command.Project, Title: "Run the failed tests", Chord: "Shift+F10", Passive: true, Enabled: len(failed) > 0, Run: func() { t.run(failed...) }},
		{ID: "tests.stop", Group: command.Project, Title: "Stop the tests", Passive: true, Enabled: t.running(), Run: t.stop},
	}
}

// Refresh looks for play files that have come or gone.
func (t *Tests) Refresh() {
	known := t.results
	t.results = nil
	for _, name := range t.host.Files.Plays() {
		r := &result{name: name}
		if i := slices.IndexFunc(known, func(r *result) bool { return r.name == name }); i >= 0 {
			r = known[i]
		}
		t.results = append(t.results, r)
	}
	t.sortFailedFirst()
}

func (t *Tests) sortFailedFirst() {
	slices.SortFunc(t.results, func(a, b *result) int {
		return cmp.Or(cmp.Compare(min(len(b.failures), 1), min(len(a.failures), 1)), cmp.Compare(a.name, b.name))
	})
}

func (t *Tests) running() bool { return len(t.queue) > 0 }

func failedAmong(results []*result) []*result {
	return slices.DeleteFunc(slices.Clone(results), func(r *result) bool { return len(r.failures) == 0 })
}

func (t *Tests) runAll() {
	t.Refresh()
	t.run(t.results...)
}

// Run runs one play file.
func (t *Tests) Run(name string) {
	t.Refresh()
	t.run(slices.DeleteFunc(slices.Clone(t.results), func(r *result) bool { return r.name != name })...)
}

func (t *Tests) run(results ...*result) {
	t.stop()
	for _, r := range results {
		*r = result{name: r.name}
	}
	t.batch = slices.Clone(results)
	t.queue = t.batch
	t.host.Show()
}

func (t *Tests) stop() {
	for _, r := range t.queue {
		*r = result{name: r.name}
	}
	t.queue = nil
}

// Update does a few milliseconds of work. Call it in every tick.
func (t *Tests) Update(u *ui.UI) {
	if t.opening != nil {
		t.updateOpening(u)
		return
	}
	if !t.running() {
		return
	}
	if t.queue[0].content == nil && t.s.Content().Problems.HasErrors() {
		t.stop()
		u.Toast("The project has errors. Fix those in Problems, and then run the tests.", theme.Warning)
		return
	}
	for start := time.Now(); t.running() && time.Since(start) < workBudget; {
		finished := t.advance(t.queue[0])
		if finished {
			t.queue = t.queue[1:]
		}
	}
	if !t.running() {
		t.sortFailedFirst()
		t.announce(u)
	}
}

// advance starts a test or plays one frame of it, and reports whether it has ended.
func (t *Tests) advance(r *result) (ended bool) {
	if r.content == nil {
		var problems source.Problems
		r.content = t.s.Content()
		r.file, problems = play.Parse(r.name, t.host.Files.Bytes(r.name))
		if problems.HasErrors() {
			r.failures = failuresOf(problems, func(source.Problem) int64 { return 0 })
			return true
		}
		r.test = t.start(r.file, session.Options{Forget: true})
	}
	if !r.test.Done() {
		r.test.Advance()
		return false
	}
	r.failures, r.test = failuresOf(r.test.Problems, r.test.FrameOf), nil
	return true
}

func (t *Tests) start(file *play.File, o session.Options) *play.Test {
	o.World = world.Options{Cores: t.s.Options().World.Cores}
	return play.NewTest(file, t.s.Content(), t.host.Files.Store(), file.Options(o))
}

func failuresOf(problems source.Problems, frameOf func(source.Problem) int64) (failures []failure) {
	for _, p := range problems {
		if p.Severity == source.Error {
			failures = append(failures, failure{p, frameOf(p)})
		}
	}
	return failures
}

func (t *Tests) announce(u *ui.UI) {
	all := plural.Count(len(t.batch), "test")
	if failed := len(failedAmong(t.batch)); failed > 0 {
		u.Toast(fmt.Sprintf("%d of %s failed.", failed, all), theme.Failure)
	} else {
		u.Toast(all+" passed.", theme.Success)
	}
}
