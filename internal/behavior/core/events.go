package core

import (
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

func eventParams() ops.Pins { return ops.Pins{ops.Named("name", ops.NamesEvent), ops.TypeParam()} }

// sender declares an op that sends an event. Its last input is the value, of the type that the node chooses.
func sender(name, caption, summary string, apply func(*interp.Command), first ...ops.Pin) ops.Op {
	inputs := func(t types.Type) ops.Pins { return append(slices.Clip(first), ops.Pin{Name: "value", Type: t}.Or(0)) }
	return ops.Op{
		Name: name, Caption: caption, Kind: ops.Action, Summary: summary, Params: eventParams(), In: inputs(types.Float), Code: atBarrier(apply),
		Shape: func(site ops.Site) (in, out ops.Pins) {
			t, _ := site.TypeParam()
			return inputs(t), nil
		},
	}
}

func events() []ops.Op {
	send := sender("SendEvent", "send {name}[ {value}] to {to}", "Sends an event to one entity, in the next frame.", func(c *interp.Command) {
		if to := interp.Entity(c.In(0).X); to != 0 {
			c.Emit(c.Node.Params[0].Handle, c.Node.In[1].Type, c.In(1), to)
		}
	}, ops.EntityPin("to"))
	send.Check = func(n ops.Checker) {
		if to, isLiteral := n.Literal("to"); isLiteral && to.IsZero() {
			n.Warnf("to", ` sends to nobody, since "to" is null; give it an entity, or use EmitEvent to reach all`)
		}
	}
	return ops.InGroup("Events",
		sender("EmitEvent", "emit {name}[ {value}]", "Sends an event to every behavior and script, in the next frame.", func(c *interp.Command) {
			c.Emit(c.Node.Params[0].Handle, c.Node.In[0].Type, c.In(0), 0)
		}),
		send,
		ops.Op{Name: "Log", Caption: "log {label}[ {value}]", Kind: ops.Action, Params: ops.Pins{ops.String("label")}, In: ops.Pins{ops.Float("value").OrNone()},
			Summary: "Prints a line in the log.",
			Code:    atBarrier(func(c *interp.Command) { c.Runtime.Log(c.Entity, c.Node.Params[0].Value.Text, c.In(0).X, c.Has(0)) })},
	)
}
