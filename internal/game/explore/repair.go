package explore

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/game/input"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/plural"
	"pinwheel/internal/source"
)

// A Repair finds new input for a play file that fails. It keeps the file up to the last checkpoint before the failure. It then
// takes the later checkpoints in order, each by the old input if that still works, and else by a search. The last must be reached.
type Repair struct {
	File    *play.File
	Content *project.Content
	Store   *project.Store
	// Options has the budget in frames for all the searches together.
	Options Options
	// Spent returns the share of the time that is gone. At 1, the repair stops.
	Spent func() float64

	draft *play.Draft
	tried int64
}

// Run returns the new file, and how many of the old one's expectations it lacks.
func (r *Repair) Run() (text []byte, dropped int, err error) {
	old, failure, err := r.playOld()
	if err != nil {
		return nil, 0, err
	}
	checkpoints := r.File.Checkpoints()
	if len(checkpoints) == 0 {
		return nil, 0, errors.New("it expects nothing")
	}
	final, kept := checkpoints[len(checkpoints)-1], r.File.LastSetup()
	if kept >= final.Frame {
		return nil, 0, fmt.Errorf("its last expectations follow the set-up of frame %d, with no input in between", kept)
	}
	for _, c := range checkpoints {
		if c.Frame < failure && c.Frame < final.Frame {
			kept = max(kept, c.Frame)
		}
	}
	r.draft, _ = play.NewDraft(r.File, kept, r.Content, r.Store)
	for _, c := range checkpoints {
		if c.Frame <= kept {
			continue
		}
		guide := old[kept:c.Frame]
		if c.Frame != final.Frame {
			reached := r.reach(slices.DeleteFunc(c.Conditions, (*play.Condition).IsExact), guide, 4)
			if reached {
				kept = c.Frame
			}
			continue
		}
		reached := r.reach(c.Conditions, guide, 1)
		if !reached {
			return nil, 0, fmt.Errorf("%s was not found in %s tried", Describe(c.Conditions), plural.Count(r.tried, "frame"))
		}
	}
	text = r.draft.Text()
	repaired, _ := play.Parse(r.File.Name, text)
	return text, r.File.Expectations() - repaired.Expectations(), Verify(text, r.Content, r.Store)
}

// playOld returns the input of each of the file's frames, and the first frame in which it fails.
func (r *Repair) playOld() (frames []input.State, failure int64, err error) {
	t := play.NewTest(r.File, r.Content, r.Store, r.File.Options(session.Options{Forget: true}))
	if t.Session == nil {
		return nil, 0, errors.New(t.Problems[0].Text)
	}
	for !t.Done() {
		t.Advance()
		frames = append(frames, t.Session.World().Input())
		if !t.Problems.HasErrors() {
			failure = t.Session.World().Frame() + 1
		}
	}
	return frames, failure, nil
}

// reach adds a way to some conditions to the draft, if it finds one with a part of what is left of the budget.
func (r *Repair) reach(conditions []*play.Condition, guide []input.State, parts int) bool {
	if len(conditions) == 0 {
		return false
	}
	o := r.Options
	o.Goal, o.Guide = Goal{Until: conditions}, guide
	start := StartAt(r.draft.World, r.draft.Faults)
	way := guide
	if !o.Goal.endsWith(start, guide) {
		if o.Frames > 0 {
			o.Frames = max(1, (o.Frames-r.tried)/int64(parts))
		}
		began := r.Spent()
		stop := func() bool { return (r.Spent()-began)*float64(parts) >= 1-began }
		s := New(start, o)
		s.Run(stop)
		r.tried += s.frames
		if s.outcome != Reached {
			return false
		}
		s.Shorten(stop)
		way = s.way
	}
	r.draft.Play(way)
	r.draft.Expect(conditions...)
	return true
}

// endsWith reports whether Until holds in the last of some frames.
func (g *Goal) endsWith(start *Start, frames []input.State) bool {
	w, faults, outcome := g.newWorld(start), start.faults, NotFound
	w.Restore(&start.snapshot)
	for _, in := range frames {
		w.Step(in, nil)
		outcome, _ = g.test(w, &faults)
	}
	return outcome == Reached
}

// Describe joins conditions for a message.
func Describe(conditions []*play.Condition) string {
	var texts []string
	for _, c := range conditions {
		texts = append(texts, c.String())
	}
	return strings.Join(texts, " and ")
}

// Verify returns an error unless a play file passes as a test.
func Verify(text []byte, content *project.Content, store *project.Store) error {
	file, problems := play.Parse("", text)
	if !problems.HasErrors() {
		t := play.NewTest(file, content, store, file.Options(session.Options{Forget: true}))
		for !t.Done() {
			t.Advance()
		}
		problems = t.Problems
	}
	if i := slices.IndexFunc(problems, func(p source.Problem) bool { return p.Severity == source.Error }); i >= 0 {
		return fmt.Errorf("the run that was found fails as a test: %s", problems[i].Text)
	}
	return nil
}
