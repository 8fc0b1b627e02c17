package world

import (
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
)

func contactOps() []vm.Op {
	tag, other := vm.Named("tag", project.NamesTag).Maybe(), vm.EntityPin("other")
	return vm.InGroup("Triggers",
		with(trigger("OnCollision", onCollision, "Fires when a contact begins or ends. The normal points from the other to this entity.",
			pins(tag, vm.Choice("phase", "both", "enter", "exit", "stay")), pins(other, vm.Bool("enter"), vm.Vec2("normal"), vm.Vec2("impact")),
			func(l lane, s *vm.Signal) bool {
				return l.wants(s) && l.outputs(identity(s.Other), truth(s.Code == contactEnter), s.Dir, s.At)
			}), readsTags),
		with(trigger("OnTrigger", onTrigger, "Fires on a trigger collider's entity when another enters it.",
			pins(tag, vm.Choice("phase", "enter", "exit", "stay")), pins(other),
			func(l lane, s *vm.Signal) bool { return l.wants(s) && l.outputs(identity(s.Other)) }), readsTags),
	)
}

// wants reports whether a contact fits a trigger's tag and phase. An other
// that has just gone still has its tags, so that its exit is heard.
func (l lane) wants(s *vm.Signal) bool {
	if tag := l.named(); tag != 0 && (!l.known(s.Other) || !l.others.tags.has(s.Other.Slot(), tag)) {
		return false
	}
	switch l.b.Param(1).Value.Text {
	case "enter":
		return s.Code == contactEnter
	case "exit":
		return s.Code == contactExit
	case "stay":
		return s.Code != contactExit
	}
	return s.Code != contactStay
}

func wantsStay(trigger *vm.Node) bool { return trigger.Params[1].Value.Text == "stay" }
