package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"pinwheel/internal/game/explore"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/plural"
	"pinwheel/internal/safefile"
	"pinwheel/internal/source"
)

// searchFlags are the flags of the commands that search for input.
type searchFlags struct {
	Seconds *float64 `placeholder:"N" help:"How long to search. The default is 60, or no limit with --frames."`
	Frames  *int64   `placeholder:"N" help:"How many frames to try in all. With no --seconds, the result is the same on any number of cores."`
	Seed    int64    `placeholder:"N" help:"Makes the search try other input."`
	Memory  int      `placeholder:"MB" default:"512" help:"How much the search's snapshots may take. The default is 512."`
}

func (f *searchFlags) validate() error {
	const maxSeconds, minMemory, maxMemory = 1e6, 1, 1 << 20
	switch {
	case f.Seconds != nil && !(*f.Seconds > 0 && *f.Seconds <= maxSeconds):
		return usagef("--seconds must be above 0, and at most 1000000")
	case f.Frames != nil && *f.Frames < 1:
		return usagef("--frames must be at least 1")
	case f.Memory < minMemory || f.Memory > maxMemory:
		return usagef("--memory must be from 1 to 1048576")
	}
	return nil
}

func (f *searchFlags) options() explore.Options {
	o := explore.Options{Seed: f.Seed, Cores: runtime.GOMAXPROCS(0), Memory: int(min(int64(f.Memory)<<20, math.MaxInt))}
	if f.Frames != nil {
		o.Frames = *f.Frames
	}
	return o
}

// timeLimit returns 0 for none.
func (f *searchFlags) timeLimit() time.Duration {
	switch {
	case f.Seconds != nil:
		return max(1, time.Duration(*f.Seconds*float64(time.Second)))
	case f.Frames != nil:
		return 0
	}
	return time.Minute
}

// A searchClock tells a search when its time is up, or Ctrl+C has been pressed.
type searchClock struct {
	began       time.Time
	limit       time.Duration // 0 for none
	interrupted *atomic.Bool
}

// catchInterrupt notes the first Ctrl+C, until release is called. A second kills the program as usual.
func catchInterrupt() (interrupted *atomic.Bool, release func()) {
	interrupted = &atomic.Bool{}
	ctx, release := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, func() {
		interrupted.Store(true)
		release()
	})
	return interrupted, release
}

// spent returns the share of the time that is gone.
func (c searchClock) spent() float64 {
	switch {
	case c.interrupted.Load():
		return 1
	case c.limit == 0:
		return 0
	}
	return min(1, float64(time.Since(c.began))/float64(c.limit))
}

func (c searchClock) isUp() bool { return c.spent() == 1 }

type exploreCommand struct {
	Dir   string  `arg:"" optional:"" help:"The project's folder."`
	Scene string  `placeholder:"NAME" help:"The scene to start in."`
	From  string  `placeholder:"FILE" help:"A play file at whose end to start."`
	Until *string `placeholder:"EXPECT" help:"What to reach, as it follows \"expect\" in a play file, such as \"scene == level2\"."`
	Never *string `placeholder:"EXPECT" help:"What must never hold. A fault is a violation too."`
	searchFlags
	Out string `placeholder:"FILE" help:"Where to write the play file. Without it, the file is printed."`
}

func (c *exploreCommand) Validate() error { return c.validate() }

func (c *exploreCommand) Run(env *Env) error {
	store, err := env.open(c.Dir)
	if err != nil {
		return err
	}
	content := world.LoadStore(env.Catalog, store)
	report(env.Stderr, store.Dir, content.Problems)
	if content.Problems.HasErrors() {
		return errReported
	}
	options := c.options()
	options.Goal, err = c.goal(content)
	if err != nil {
		return err
	}
	draft, err := c.begin(env, content, store)
	if err != nil {
		return err
	}
	if c.Out != "" {
		if err := safefile.CheckWritable(c.Out); err != nil {
			return fmt.Errorf("cannot write %s: %w", c.Out, err)
		}
	}
	interrupted, release := catchInterrupt()
	defer release()
	clock := searchClock{time.Now(), c.timeLimit(), interrupted}
	search := explore.New(explore.StartAt(draft.World, draft.Faults), options)
	runWithProgress(env.Stderr, search, clock)
	if search.Status().Outcome == explore.NotFound {
		return reportNotFound(env.Stdout, &options.Goal, search, clock)
	}
	found := fmt.Sprintf("found in %s tried (%.1f s)", plural.Count(search.Status().Frames, "frame"), time.Since(clock.began).Seconds())
	if clock.limit > 0 {
		const grace = 2 * time.Second // so that what is found at the last moment is shortened too
		clock.limit += grace
	}
	fmt.Fprintf(env.Stderr, "shortening %s\n", plural.Count(len(search.Way()), "frame"))
	search.Shorten(clock.isUp)
	return c.finish(env, store, content, draft, &options.Goal, search, found)
}

func (c *exploreCommand) goal(content *project.Content) (goal explore.Goal, err error) {
	parse := func(flag string, text *string) *play.Condition {
		if text == nil || err != nil {
			return nil
		}
		condition, problem := play.ParseCondition(*text)
		if problem == nil {
			problem = condition.CheckNames(content)
		}
		if problem != nil {
			err = usagef("%s %.100q: %w", flag, *text, problem)
		}
		return condition
	}
	if until := parse("--until", c.Until); until != nil {
		goal.Until = []*play.Condition{until}
	}
	goal.Never, goal.Faults = parse("--never", c.Never), c.Never != nil || c.Until == nil
	return goal, err
}

// begin plays the lines that come before the search.
func (c *exploreCommand) begin(env *Env, content *project.Content, store *project.Store) (*play.Draft, error) {
	file, err := readPlayFile(env, c.From)
	if err != nil {
		return nil, err
	}
	if c.Scene != "" && file.Scene != "" && c.Scene != file.Scene {
		return nil, usagef("--scene is %q, but %s starts in %q", c.Scene, c.From, file.Scene)
	}
	file.Scene = cmp.Or(c.Scene, file.Scene, content.Settings.StartScene)
	if err := checkScene(content, file.Scene); err != nil {
		return nil, usageError{err}
	}
	draft, problems := play.NewDraft(file, file.Frames(), content, store)
	for i, p := range problems {
		if p.Severity == source.Error {
			problems[i].Severity, problems[i].Text = source.Warning, p.Text+"; the line is left out"
		}
	}
	report(env.Stderr, "", problems)
	return draft, nil
}

func runWithProgress(out io.Writer, search *explore.Search, clock searchClock) {
	const every = 2 * time.Second
	for !search.Done() && !clock.isUp() {
		next := time.Now().Add(max(every, time.Since(clock.began)/10))
		search.Run(func() bool { return clock.isUp() || time.Now().After(next) })
		if status := search.Status(); !search.Done() && !clock.isUp() {
			fmt.Fprintf(out, "%3.0f s: %s tried; %s\n", time.Since(clock.began).Seconds(), plural.Count(status.Frames, "frame"), source.OneLine(extent(status)))
		}
	}
}

// extent says how much a search has seen.
func extent(status explore.Status) string {
	text := fmt.Sprintf("reached %s in %s", plural.Count(status.Places, "place"), strings.Join(status.Scenes, ", "))
	if status.Closest != "" {
		text += "; came closest with " + status.Closest
	}
	return text
}

func reportNotFound(out io.Writer, goal *explore.Goal, search *explore.Search, clock searchClock) error {
	status, sought := search.Status(), "a fault"
	if len(goal.Until) > 0 {
		sought = explore.Describe(goal.Until)
	} else if goal.Never != nil {
		sought = goal.Never.String() + ", or a fault"
	}
	ending := fmt.Sprintf("%.1f s", time.Since(clock.began).Seconds())
	if clock.interrupted.Load() {
		ending = "interrupted after " + ending
	}
	lines := []string{fmt.Sprintf("%s: not found in %s tried (%s)", sought, plural.Count(status.Frames, "frame"), ending), extent(status)}
	for _, scene := range status.Scenes {
		lines = append(lines, search.Picture(scene).Summary()...)
	}
	if status.Fault != "" {
		lines = append(lines, "met a fault: "+status.Fault)
	}
	for _, line := range lines {
		fmt.Fprintln(out, source.OneLine(line))
	}
	if len(goal.Until) > 0 {
		return errReported
	}
	return nil
}

// finish writes the play file, and says what it shows.
func (c *exploreCommand) finish(env *Env, store *project.Store, content *project.Content, draft *play.Draft, goal *explore.Goal, search *explore.Search, found string) error {
	draft.Play(search.Way())
	outcome, what := search.Status().Outcome, ""
	switch outcome {
	case explore.Reached:
		what = explore.Describe(goal.Until)
		draft.Expect(goal.Until...)
	case explore.Violated:
		what = "violation: " + goal.Never.String()
		draft.Expect(goal.Never)
	default:
		what = "fault: " + explore.DescribeFault(draft.World)
		draft.ExpectFaults()
	}
	text := fmt.Appendf(nil, "# Found by pinwheel explore: %s\n%s", source.OneLine(what), draft.Text())
	// A script that stops fails any test, which is then the point of the file.
	if err := explore.Verify(text, content, store); err != nil && len(draft.World.ScriptProblems()) == 0 {
		return err
	}
	summary := source.OneLine(fmt.Sprintf("%s: %s, at frame %d", what, found, draft.World.Frame()))
	if c.Out == "" {
		fmt.Fprintln(env.Stderr, summary)
		if _, err := env.Stdout.Write(text); err != nil {
			return err
		}
	} else {
		if err := safefile.WriteFile(c.Out, text, 0); err != nil {
			return fmt.Errorf("cannot write %s: %w", c.Out, err)
		}
		fmt.Fprintf(env.Stdout, "%s\nwrote %s\n", summary, source.OneLine(c.Out))
	}
	if outcome != explore.Reached {
		return errReported
	}
	return nil
}
