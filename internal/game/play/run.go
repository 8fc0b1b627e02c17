package play

import (
	"errors"
	"fmt"
	"slices"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/source"
)

// A Player plays a file's lines into a session that has just begun.
type Player struct {
	File    *File
	Session *session.Session
	Store   *project.Store // where load finds its files

	next   int // the first line that has not been played
	input  input.State
	faults int // how many there have been so far
}

// Step runs one frame. It returns a problem for each line that could not be
// carried out, and each expectation that failed. A load that fails is only a warning.
func (p *Player) Step() (problems source.Problems) {
	w := p.Session.World()
	frame, first := w.Frame()+1, p.next
	for p.next < len(p.File.lines) && p.File.lines[p.next].frame == frame {
		p.next++
	}
	lines := p.File.lines[first:p.next]
	report := func(l *line, err error) {
		if err == nil {
			return
		}
		problem := source.Problem{File: p.File.Name, Pos: l.Pos, Text: fmt.Sprintf("frame %d: %v", frame, err)}
		if l.verb == "load" {
			problem.Severity = source.Warning
		}
		problems = append(problems, problem)
	}
	p.input.Tapped = input.Keys{}
	for i := range lines {
		report(&lines[i], p.do(&lines[i]))
	}
	p.Session.Step(p.input)
	p.faults += len(w.Behaviors().NewFaults())
	for i := range lines {
		if lines[i].verb == "expect" {
			report(&lines[i], lines[i].check(w, p.faults))
		}
	}
	return problems
}

func (p *Player) do(l *line) error {
	switch l.verb {
	case "press", "release":
		if l.verb == "press" && !p.input.Down.Has(l.key) {
			p.input.Tapped.Set(l.key, true)
		}
		p.input.Down.Set(l.key, l.verb == "press")
	case "click", "mouse":
		point, err := pointOf(p.Session.World(), l)
		if err != nil {
			return err
		}
		p.input.Mouse = point
		if l.verb == "click" {
			p.input.Tapped.Set(l.key, true)
		}
	case "tap":
		p.input.Tapped.Set(l.key, true)
	case "stick":
		p.input.Stick = input.ClampAxes(l.point)
	case "event":
		p.Session.Do(session.Action{Kind: session.SendEvent, Name: l.names[0], Value: types.Infer(l.value)})
	case "scene":
		if message, _ := p.Session.Content().Check(project.NamesScene, l.names[0]); message != "" {
			return errors.New(message)
		}
		p.Session.Do(session.Action{Kind: session.GoToScene, Name: l.names[0]})
	case "fullscreen":
		p.Session.Do(session.Action{Kind: session.SetFullscreen, Value: types.Infer(l.value)})
	case "load":
		data, err := p.Store.Read(p.Session.Content().StoredPath(l.names[0]))
		if err != nil {
			return fmt.Errorf("cannot load %s: %w", l.names[0], err)
		}
		p.Session.Load([]project.Change{{Path: p.Session.Content().StoredPath(l.names[1]), Data: data}}, interp.Renames{})
	case "expect": // checked after the frame
	default:
		return p.doToEntity(l)
	}
	return nil
}

// entityVerbs is indexed by the kind of action that each verb does.
func entityVerbs() []string {
	return []string{
		session.SetVar: "set", session.ClearVar: "unset", session.PauseEntity: "pause", session.StepEntity: "step",
		session.ResumeEntity: "resume", session.RestartEntity: "restart",
	}
}

func (p *Player) doToEntity(l *line) error {
	w := p.Session.World()
	e, err := entityNamed(w, l.names[0])
	if err != nil {
		return err
	}
	if l.verb == "move" {
		p.Session.Do(session.Action{Kind: session.MoveEntity, Entity: e, Value: types.Value{Type: types.Vec2, X: l.point.X, Y: l.point.Y}})
		return nil
	}
	view, err := behaviorOf(w, e)
	if err != nil && l.verb != "restart" {
		return err
	}
	if l.verb == "break" {
		if _, err := nodeOf(view.Program(), l.names[1]); err != nil {
			return err
		}
		b := session.Breakpoint{Breakpoint: debug.Breakpoint{Node: l.names[1], Entity: e}}
		p.Session.SetBreakpoints(append(slices.Clip(p.Session.Breakpoints()), b))
		return nil
	}
	a := session.Action{Kind: session.ActionKind(slices.Index(entityVerbs(), l.verb)), Entity: e}
	if len(l.names) > 1 {
		a.Name = l.names[1]
		index, err := varOf(view.Program(), a.Name)
		if err != nil {
			return err
		}
		if l.value != nil {
			a.Value, err = types.FromJSON(view.Program().Vars[index].Type, l.value)
		}
		if err != nil {
			return fmt.Errorf("var %q %w", a.Name, err)
		}
	}
	p.Session.Do(a)
	return nil
}
