package world

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/binding"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// A Button can be clicked, or focused and confirmed.
type Button struct {
	Event, Sets, Value, Action, Shortcut, Sound         heap.Handle
	HoverColor, PressedColor, DisabledColor, FocusColor component.Color
	Enabled, Autofocus                                  bool
}

type buttonColumns struct {
	buttons table[Button]
}

func (c *buttonColumns) buttonAt(slot int) *Button { return c.buttons.at(slot) }

func (c *buttonColumns) declare() componentDecl {
	return inTable(&c.buttons, &component.Format[Button]{
		Name: "button", Summary: "Can be clicked, or focused and confirmed. It looks like its panel or its sprite, or else is plain.",
		Default: Button{Enabled: true, FocusColor: component.White()},
		Fields: []component.FieldOf[Button]{
			component.Name("event", ops.NamesEvent, "Goes to the nearest of itself and its ancestors whose behavior hears it, or else to all.", func(b *Button) *heap.Handle { return &b.Event }),
			component.Target("sets", "A var or a game value that a click sets.", func(b *Button) *heap.Handle { return &b.Sets }),
			component.Formula("value", "A formula for what it sends and sets. With none, item.", func(b *Button) *heap.Handle { return &b.Value }),
			component.Name("action", project.NamesAction, "An input action that is held while it is. It then takes no focus.", func(b *Button) *heap.Handle { return &b.Action }),
			component.Name("shortcut", project.NamesAction, "An input action that clicks it.", func(b *Button) *heap.Handle { return &b.Shortcut }),
			component.Asset("sound", project.NamesSound, "Plays on a click.", func(b *Button) *heap.Handle { return &b.Sound }),
			component.Bool("enabled", "If not, it is dimmed and does nothing.", func(b *Button) *bool { return &b.Enabled }),
			component.Bool("autofocus", "It takes the focus when nothing has it.", func(b *Button) *bool { return &b.Autofocus }),
			component.RGBA("hover_color", "Its color under the pointer or with the focus. With none, it is lighter.", func(b *Button) *component.Color { return &b.HoverColor }),
			component.RGBA("pressed_color", "Its color while it is held. With none, it is darker.", func(b *Button) *component.Color { return &b.PressedColor }),
			component.RGBA("disabled_color", "Its color while it is not enabled.", func(b *Button) *component.Color { return &b.DisabledColor }),
			component.RGBA("focus_color", "Of the line around it while it has the focus.", func(b *Button) *component.Color { return &b.FocusColor }),
		},
		LinkHooks: component.LinkHooks{Defines: func(s component.Set, kind ops.Names) []heap.Handle {
			b := component.Get[Button](s)
			return controlDefines(kind, b.Event, b.Sets)
		}},
	})
}

// controlDefines returns the event that a button or a slider sends, or the value that it writes.
func controlDefines(kind ops.Names, event, target heap.Handle) []heap.Handle {
	switch {
	case kind == ops.NamesEvent && event != 0:
		return []heap.Handle{event}
	case kind == project.NamesValue && target != 0:
		return []heap.Handle{target}
	}
	return nil
}

// A Look is how a button or a slider appears. The order is that of a panel's frames.
type Look uint8

const (
	Normal Look = iota
	Hovered
	Pressed
	Disabled
)

// Look returns how a button or a slider appears now. The focus counts as hovering.
func (w *World) Look(e interp.Entity) Look {
	switch {
	case w.disabled(e):
		return Disabled
	case e == w.heldControl && e == w.hovered, e == w.flash.Button && w.Frame() < w.flash.Until:
		return Pressed
	case w.heldByGame.Intersects(w.actionKey(e)):
		return Pressed
	case e == w.focus, e == w.hovered && w.focus == 0:
		return Hovered
	}
	return Normal
}

func (w *World) disabled(e interp.Entity) bool {
	b := w.buttons.at(e.Slot())
	return b != nil && !b.Enabled
}

// activate clicks a button, unless it is disabled. It does nothing to any other entity.
func (w *World) activate(e interp.Entity) {
	const flashFrames = 5
	b := w.buttons.at(e.Slot())
	if b == nil || !b.Enabled {
		return
	}
	w.flash = flash{Button: e, Until: w.Frame() + flashFrames}
	w.signalClick(e, 0)
	value := scope{w}.Name(e, "item")
	if b.Value != 0 {
		value = w.evaluate(e, b.Value)
	}
	if b.Sound != 0 {
		w.sounds = append(w.sounds, newSound(b.Sound, 1))
	}
	w.assign(e, b.Sets, value)
	w.sendUpward(e, b.Event, value)
	w.chooseByButton(e)
}

// sendUpward sends an event, in this frame, to the nearest of an entity and its ancestors that hears it, or else to all.
func (w *World) sendUpward(from interp.Entity, event heap.Handle, value binding.Value) {
	if event == 0 {
		return
	}
	s := interp.Signal{On: ops.OnEvent, Name: event, Other: from, Value: value.Float(), At: w.pos[from.Slot()]}
	w.rt.SetUntyped(&s, w.rt.Value(value.Type, value.Store(w.rt.Heap())))
	for e := from; e != 0 && s.Target == 0; e = w.Parent(e) {
		if p := w.rt.Program(e); p != nil && p.Hears(event) {
			s.Target = e
		}
	}
	w.interfaceEvents = append(w.interfaceEvents, s)
	if a := w.rt.Auditor(); a != nil {
		w.enterSystem(SystemControl, from)
		a.Sent(s)
		w.leaveSystem()
	}
}

func buttonPadding() geom.Vec2 { return geom.V(6, 3) }
