package world

import (
	"errors"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/binding"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// One line of dialogue shows at a time. A running Say or Choose offers its line
// in every frame, and the box goes when none does. So a task that is canceled,
// reloaded away or despawned needs no cleaning up, and an edited line changes as it shows.

type dialogueColumns struct {
	dialogue    dialogue
	dialogueBox interp.Entity

	scriptLines     list[scriptLine]
	scriptLineCount int64 // how many have ever been queued
}

// A lineID identifies one run of a task, or one line of a script.
type lineID struct {
	Speaker    interp.Entity
	Node       int64 // a hash of its id, or a script line's serial number
	StartFrame float64
}

const maxChoices = 4

type dialogue struct {
	ID                 lineID
	Prefab, Text, Name heap.Handle
	Portrait           float64
	Choices            [maxChoices]heap.Handle // an empty one is not offered
	Offered            heap.Handle             // the list of those that are
	Answered           bool
	Answer             int8 // an index in Choices
}

// The inputs of Say and Choose.
const (
	lineText = iota
	lineSpeaker
	linePortrait
	lineFirstChoice
)

func dialogueOps() []op {
	optionalText := func(name string) ops.Pin { return textPin(name, "") }
	box := ops.Named("box", project.NamesPrefab)
	box.HasDefault, box.Default = true, types.StringValue(project.DialoguePrefab)
	line := func(more ...ops.Pin) ops.Pins {
		return append(pins(ops.Prose("text"), optionalText("speaker"), ops.Float("portrait").Or(0)), more...)
	}
	say := taskOp("Say", "Shows a line in the dialogue box, and succeeds when the player confirms or clicks.", 1, pins(box), line(), tickLine, func(lane) {}).captioned("say {text}")
	choose := taskOp("Choose", "Shows a line with up to four choices, and leaves by the port of the chosen one. An empty choice is not offered.", 1,
		pins(box), line(optionalText("a"), optionalText("b"), optionalText("c"), optionalText("d")), tickLine, func(lane) {}).captioned("ask {text}")
	choose.Out = pins(ops.Float("index"))
	choose.ControlPorts = []string{"a", "b", "c", "d", ops.FailedPort}
	choose.code.Port = func(b *interp.Batch, i interp.Lane) int { return int(b.Out(0)[i]) }
	return inGroup("Interface", say.applying(offerLine), choose.applying(offerLine))
}

func lineOf(e interp.Entity, node string, startFrame float64) lineID {
	return lineID{e, int64(heap.HandleOf(node)), startFrame}
}

func tickLine(l lane, first bool) interp.Status {
	started := l.nodeState(0)
	if first {
		*started = float64(l.Frame())
	}
	if l.content.Prefab(l.nameParam()) == nil {
		l.fault(l.notFound(project.NamesPrefab, l.nameParam()))
		return interp.Failed
	}
	if d := &l.dialogue; d.Answered && d.ID == lineOf(l.self, l.b.Node.ID, *started) {
		if len(l.b.Node.Out) > 0 {
			l.setOutputs(fromFloat(float64(d.Answer)))
		}
		return interp.Succeeded
	}
	l.b.Defer(l.i, *started)
	return interp.Running
}

func offerLine(w *World, c *interp.Command) {
	id := lineOf(c.Entity, c.Node.ID, c.Extra)
	if !w.isPreferred(id) {
		return
	}
	line := dialogue{ID: id, Prefab: c.Node.Params[0].Handle, Text: heap.Handle(c.In(lineText).X), Name: heap.Handle(c.In(lineSpeaker).X), Portrait: c.In(linePortrait).X}
	for k := range len(c.Node.In) - lineFirstChoice {
		line.Choices[k] = heap.Handle(c.In(lineFirstChoice + k).X)
	}
	w.setNextLine(line)
}

// isPreferred reports whether a line should show next, in place of those offered
// before it. The line that shows is preferred, then another of its speaker's, then the first.
func (w *World) isPreferred(id lineID) bool {
	rank := func(id lineID) int {
		switch {
		case id.Speaker == 0:
			return 0
		case id == w.dialogue.ID:
			return 3
		case id.Speaker == w.dialogue.ID.Speaker:
			return 2
		}
		return 1
	}
	return rank(id) > rank(w.nextLine.ID)
}

func (w *World) setNextLine(line dialogue) {
	offered := make([]float64, 0, maxChoices)
	for _, choice := range line.Choices {
		if choice != 0 {
			offered = append(offered, float64(choice))
		}
	}
	line.Offered = w.rt.Heap().InternTuple(offered, true)
	w.nextLine = line
}

// isRunning reports whether an entity lives, and no pause holds it.
func (w *World) isRunning(e interp.Entity) bool {
	return w.Alive(e) && w.runs(e.Slot()) && !w.rt.SkipsFrame(e)
}

func (w *World) speakerRuns() bool { return w.isRunning(w.dialogue.ID.Speaker) }

// showNextLine opens, changes or closes the box, after the barrier.
func (w *World) showNextLine() {
	if w.nextLine.ID.Speaker == 0 && w.dialogue.ID.Speaker == 0 {
		return
	}
	next := w.nextLine
	w.nextLine = dialogue{}
	if w.Alive(w.dialogue.ID.Speaker) && !w.speakerRan && next.ID.Speaker == 0 {
		return // a pause keeps the line, unless an entity that runs has one of its own
	}
	if !w.Alive(next.ID.Speaker) {
		next = dialogue{}
	}
	if next.Prefab != w.dialogue.Prefab || !w.Alive(w.dialogueBox) {
		w.removeAtOnce(w.dialogueBox)
		w.dialogueBox = 0
	}
	isNew := next.ID != w.dialogue.ID
	w.dialogue = next
	if w.dialogueBox == 0 && next.Prefab != 0 {
		w.dialogueBox = w.spawnPart(next.Prefab, 0, next.ID.StartFrame)
	}
	if isNew && w.dialogueBox != 0 {
		w.forgetReveals(w.dialogueBox)
		if w.Alive(w.focus) && w.isInside(w.focus, w.dialogueBox) {
			w.setFocus(0)
		}
	}
}

// dialogueValue gives the names that the box's formulas can use.
func (w *World) dialogueValue(name string) binding.Value {
	switch d := &w.dialogue; name {
	case "line":
		return binding.Text(w.Text(d.Text))
	case "speaker":
		return binding.Text(w.Text(d.Name))
	case "portrait":
		return binding.Number(d.Portrait)
	case "choices":
		choices := binding.Value{Type: "string[]"}
		if !w.isRevealing(w.dialogueBox) {
			choices.Vec2 = geom.V(float64(d.Offered), 0)
		}
		return choices
	}
	return binding.Unknown()
}

// advanceDialogue lets a confirmation or a click show the rest of the line, or else end one that has no choices.
func (w *World) advanceDialogue() {
	if !w.takesInput(w.dialogueBox) {
		return
	}
	revealing := w.isRevealing(w.dialogueBox)
	if !revealing && w.dialogue.Offered != 0 {
		return
	}
	pressed := w.capture(w.confirmKeys().Or(w.keys.mouseButtons[0]))
	if pressed && revealing {
		w.finishReveals(w.dialogueBox)
	} else if pressed {
		w.dialogue.Answered = true
	}
}

// chooseByButton answers the dialogue, if a button is in the box and in an item of a list.
func (w *World) chooseByButton(button interp.Entity) {
	index := scope{w}.Name(button, "index")
	if w.dialogueBox == 0 || !w.isInside(button, w.dialogueBox) || index.Unknown {
		return
	}
	offered := 0.0
	for k, choice := range w.dialogue.Choices {
		if choice == 0 {
			continue
		}
		if offered == index.Float() {
			w.dialogue.Answered, w.dialogue.Answer = true, int8(k)
		}
		offered++
	}
}

func (c *dialogueColumns) validate(*project.Content) error {
	if c.dialogue.Answer < 0 || c.dialogue.Answer >= maxChoices {
		return errors.New("the dialogue's answer is no choice")
	}
	return nil
}
