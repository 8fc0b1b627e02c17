package world

import (
	"errors"
	"fmt"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// A script cannot wait as a task does. So its lines queue in the world, which
// offers them in order and tells the script of each answer by an event.

const maxScriptLines = 1000

type scriptLine struct {
	Line  dialogue
	Event heap.Handle // 0 for none
}

func dialogueFuncs() []luaFunc {
	return []luaFunc{
		globalFunc("Dialogue.say", "text:string options:named?", "",
			"Queues a line. `options` may have `speaker`, `portrait`, `box`, and an `event` that this entity gets when the line is confirmed.",
			func(c luaCall) error { return c.queueLine(scriptLine{}) }),
		globalFunc("Dialogue.choose", "text:string choices:declared event:string options:named?", "",
			"Queues a line with a list of up to four choices. This entity gets the event, whose value is the chosen one's index, from 1.", luaChoose),
		globalFunc("Dialogue.cancel", "", "", "Drops the lines that this script has queued.", func(c luaCall) error {
			c.Spend(len(c.w.scriptLines) / entitiesPerInstruction)
			c.w.scriptLines = slices.DeleteFunc(c.w.scriptLines, func(l scriptLine) bool { return l.Line.ID.Speaker == c.Self })
			return nil
		}),
	}
}

func luaChoose(c luaCall) error {
	list, _ := c.As(1, types.ListOf(types.String))
	choices, queued := list.Items(), scriptLine{Event: c.intern(2)}
	if len(choices) > maxChoices {
		return fmt.Errorf("there are %d choices, and the limit is %d", len(choices), maxChoices)
	}
	for k, choice := range choices {
		queued.Line.Choices[k] = c.w.Intern(choice.Text)
	}
	return c.queueLine(queued)
}

// queueLine completes a line from the call's text and options, and queues it.
func (c luaCall) queueLine(queued scriptLine) error {
	options, finite, err := c.Named(typeOfLineOption)
	if err != nil || !finite {
		return err
	}
	w, line := c.w, &queued.Line
	line.Text, line.Prefab = c.intern(0), w.Intern(project.DialoguePrefab)
	for _, option := range options {
		switch option.Name {
		case "speaker":
			line.Name = w.Intern(option.Value.Text)
		case "portrait":
			line.Portrait = option.Value.X
		case "box":
			line.Prefab = w.Intern(option.Value.Text)
		case "event":
			queued.Event = w.Intern(option.Value.Text)
		}
	}
	switch {
	case w.content.Prefab(line.Prefab) == nil:
		return errors.New(w.notFound(project.NamesPrefab, line.Prefab))
	case len(w.scriptLines) == maxScriptLines:
		return errors.New("scripts are over the limit of 1,000 waiting lines; queue a line once, not in every frame")
	}
	w.scriptLineCount++
	line.ID = lineID{Speaker: c.Self, Node: w.scriptLineCount, StartFrame: float64(w.Frame())}
	w.scriptLines = append(w.scriptLines, queued)
	return nil
}

func typeOfLineOption(name string) (types.Type, error) {
	names := []string{"speaker", "portrait", "box", "event"}
	switch {
	case name == "portrait":
		return types.Float, nil
	case slices.Contains(names, name):
		return types.String, nil
	}
	return types.String, fmt.Errorf("a line has no option %.60q%s", name, source.Hint(name, names))
}

// answerScriptLine ends a script's line that the player has just answered, and sends its event.
func (w *World) answerScriptLine() {
	if !w.dialogue.Answered {
		return
	}
	i := slices.IndexFunc(w.scriptLines, func(l scriptLine) bool { return l.Line.ID == w.dialogue.ID })
	if i < 0 {
		return
	}
	if event, e := w.scriptLines[i].Event, w.dialogue.ID.Speaker; event != 0 {
		answer := interp.Signal{On: ops.OnEvent, Name: event, Target: e, Other: e, Value: float64(w.dialogue.Answer + 1)}
		w.interfaceEvents = append(w.interfaceEvents, answer)
	}
	w.scriptLines = slices.Delete(w.scriptLines, i, i+1)
}

// offerScriptLines drops the lines of speakers that are gone, and offers the rest.
func (w *World) offerScriptLines() {
	w.scriptLines = slices.DeleteFunc(w.scriptLines, func(l scriptLine) bool { return !w.Alive(l.Line.ID.Speaker) })
	for _, queued := range w.scriptLines {
		if w.isRunning(queued.Line.ID.Speaker) && w.isPreferred(queued.Line.ID) {
			w.setNextLine(queued.Line)
		}
	}
}
