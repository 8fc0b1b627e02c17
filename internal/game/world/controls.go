package world

import (
	"slices"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/digest"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// This file has what a program that plays a game, such as the explorer, asks about its controls.

// InputUse says which input a behavior or a script reads.
type InputUse struct {
	Names []string // of actions and keys
	Axis  bool
	Mouse bool // its position or its clicks, wherever it is
}

// InputOfProgram returns what a behavior reads. A name that it computes may be any action's.
func InputOfProgram(c *project.Content, p *interp.Program) (use InputUse) {
	for _, n := range p.Nodes {
		use.Axis = use.Axis || n.Op.Name == inputAxisOp
		use.Mouse = use.Mouse || n.Op.Name == mousePositionOp || n.Op.On == onClick
		for i := range n.Params {
			switch param := &n.Params[i]; {
			case param.Names != project.NamesAction && param.Names != project.NamesKey:
			case param.Wired():
				use.Names = append(use.Names, c.Choices(project.NamesAction)...)
			default:
				use.Names = append(use.Names, param.Value.Text)
			}
		}
	}
	return use
}

// InputOfScript returns what a script may read: if it uses Input, each action and key that it spells.
func InputOfScript(c *project.Content, f *project.File) InputUse {
	data, _ := source.Text(f.Data)
	text := string(data)
	if f.Chunk == nil || !strings.Contains(text, "Input") {
		return InputUse{}
	}
	names := slices.DeleteFunc(append(c.Choices(project.NamesAction), input.Names()...), func(name string) bool { return !f.Chunk.MaySpell(name) })
	for _, edge := range []string{"held", "pressed", "released"} {
		names = append(names, f.Chunk.FirstArguments("Input."+edge)...)
	}
	readsMouse := strings.Contains(text, ".mouse") || strings.Contains(text, ".hovered")
	return InputUse{Names: names, Axis: strings.Contains(text, ".axis"), Mouse: readsMouse}
}

// Input returns the input of the last frame.
func (w *World) Input() input.State { return w.input }

// InMenu reports whether a modal box or the game's own pause holds the game up.
func (w *World) InMenu() bool { return w.modal != 0 || w.paused }

// InDialogue reports whether a line of dialogue shows.
func (w *World) InDialogue() bool { return w.dialogueBox != 0 }

// Clickable appends the entities that a click would do something to, apart from buttons that stand for actions.
func (w *World) Clickable(into []interp.Entity) []interp.Entity {
	first := len(into)
	for e, b := range w.buttons.all() {
		if b.Enabled && b.Action == 0 {
			into = append(into, e)
		}
	}
	into = append(into, w.sliders.owners...)
	for p, entities := range w.rt.Programs() {
		if hearsPointer(p) {
			into = append(into, entities...)
		}
	}
	found := slices.DeleteFunc(into[first:], func(e interp.Entity) bool { return !w.takesInput(e) })
	slices.Sort(found)
	return into[:first+len(found)]
}

// InterfaceDigest tells apart the menus and the lines of dialogue that may show, wherever the focus is.
func (w *World) InterfaceDigest() uint64 {
	var h digest.Hash
	h.Bools(w.paused, w.fade.Darkening)
	h.Floats(float64(heap.HandleOf(w.Name(w.modal))), float64(heap.HandleOf(w.Name(w.dialogue.ID.Speaker))), float64(w.dialogue.ID.Node))
	sum := h.Sum()
	for e, b := range w.buttons.all() {
		if b.Enabled && w.takesInput(e) {
			sum += digest.Mix(uint64(w.records[e.Slot()].Name))
		}
	}
	return sum
}

// SolidTest returns a function that reports whether a solid or a tile would stop an entity in an area, from
// every side. It is good until the world next changes.
func (w *World) SolidTest(e interp.Entity) func(geom.Rect) bool {
	w.buildSolids(false)
	probe := physics.Probe{Solids: &w.solids}
	return func(area geom.Rect) bool {
		shape := physics.Box(area)
		probe.Start(shape, w.filterOf(e), physics.MaxRayWork)
		return slices.ContainsFunc(probe.Near(), func(s physics.Solid) bool { return !s.OneWay && s.Overlaps(&shape) })
	}
}
