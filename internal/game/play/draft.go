package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

// A Checkpoint is what a file expects in one frame.
type Checkpoint struct {
	Frame      int64
	Conditions []*Condition
}

// Checkpoints lists the file's expectations by frame.
func (f *File) Checkpoints() (all []Checkpoint) {
	for _, l := range f.lines {
		if l.verb != "expect" {
			continue
		}
		if len(all) == 0 || all[len(all)-1].Frame != l.frame {
			all = append(all, Checkpoint{Frame: l.frame})
		}
		last := &all[len(all)-1]
		last.Conditions = append(last.Conditions, &Condition{l.expectation})
	}
	return all
}

// LastSetup returns the last frame in which the file does something that a player could not, such as setting a var, or 0.
func (f *File) LastSetup() (frame int64) {
	for _, l := range f.lines {
		if !slices.Contains([]string{"press", "release", "tap", "click", "mouse", "stick", "expect"}, l.verb) {
			frame = l.frame
		}
	}
	return frame
}

// A Draft is a play file that is being written, with the game as its lines leave it.
type Draft struct {
	World  *world.World
	Faults int // how many there have been

	opening []byte
	added   writer
}

// NewDraft begins with the lines of a file, up to a frame. It leaves out those that fail, and returns their problems.
// The file's scene must exist.
func NewDraft(file *File, frames int64, content *project.Content, store *project.Store) (*Draft, source.Problems) {
	scene := cmp.Or(file.Scene, content.Settings.StartScene)
	options := file.Options(session.Options{Forget: true, WatchAll: file.ExpectsNodes()})
	player := Player{File: file, Session: session.New(content, scene, options), Store: store}
	var problems source.Problems
	for range frames {
		problems = append(problems, player.Step()...)
	}
	dropped, end := map[int]bool{}, len(file.text)
	for _, p := range problems {
		dropped[p.Line] = p.Severity == source.Error
	}
	for _, l := range file.lines {
		if l.frame > frames {
			dropped[l.Line], end = true, min(end, l.Line-1)
		}
	}
	var kept []string
	if !file.namesScene {
		kept = []string{"scene " + quoteIfNeeded(scene)}
	}
	for i, text := range file.text {
		// Lines count from 1. Comments go with the lines around them.
		if !dropped[i+1] && (i < end || !(&scanner{line: text}).atEnd()) {
			kept = append(kept, text)
		}
	}
	opening := strings.TrimRight(strings.Join(kept, "\n"), "\n") + "\n"
	return &Draft{World: player.Session.World(), Faults: player.faults, opening: []byte(opening)}, problems
}

// Play plays some frames, and writes their input.
func (d *Draft) Play(frames []input.State) {
	w := d.World
	mouse, left := w.Input().Mouse, input.Of("MouseLeft")
	for _, in := range frames {
		frame, written := w.Frame()+1, in
		if in.Tapped == left && !w.Input().Down.Or(in.Down).Intersects(left) {
			d.added.addf(frame, "click %s", clickTarget(w, in))
			mouse, written.Tapped = in.Mouse, input.Keys{}
		}
		d.added.addInput(frame, w.Input(), written, &mouse, true)
		w.Step(in, nil)
		d.Faults += len(w.Behaviors().NewFaults())
	}
}

// clickTarget names what is clicked if it can, since a name still works after a menu has been rearranged.
func clickTarget(w *world.World, in input.State) string {
	const maxOrdinal = 20
	e, _ := w.Pick(in.Mouse)
	for ordinal := 1; e != 0 && ordinal <= maxOrdinal; ordinal++ {
		point, err := pointOf(w, &line{verb: "click", names: []string{w.Name(e)}, ordinal: float64(ordinal)})
		if err != nil || point != in.Mouse {
			continue
		}
		if ordinal == 1 {
			return source.NewString(w.Name(e)).String()
		}
		return fmt.Sprint(source.NewString(w.Name(e)), " ", ordinal)
	}
	return "left " + number(in.Mouse.X) + " " + number(in.Mouse.Y)
}

// Expect writes lines that expect some conditions in the last frame played.
func (d *Draft) Expect(conditions ...*Condition) {
	for _, c := range conditions {
		d.added.addf(d.World.Frame(), "expect %s", c)
	}
}

// ExpectFaults writes a line that expects as many faults as there have been.
func (d *Draft) ExpectFaults() { d.added.addf(d.World.Frame(), "expect faults == %d", d.Faults) }

// Text returns the file so far.
func (d *Draft) Text() []byte { return slices.Concat(d.opening, d.added.bytes()) }
