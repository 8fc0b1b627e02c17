// Package behavior lets a Go program add ops to Pinwheel, or run .behavior
// files in a game that has entities of its own. It knows no world and no
// Ebitengine.
//
// To add an op, declare an [Op] and pass it to tools.Main. To run behaviors
// alone, make a [Catalog] of your ops and a [Runtime] over it.
package behavior

import (
	"cmp"
	"fmt"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// A Pin is an input, an output or a param.
type Pin struct {
	// Name is letters, digits and underscores.
	Name string
	Type Type
	// Default, if not nil, lets a node leave the input or param out. An
	// entity's can only be none.
	Default *Value
	// Choices is all that a string param can be.
	Choices []string
	// TypeName is the whole type of a pin of ListType or RecordType, as files
	// spell it: "float[]" or "{name: string, price: float}".
	TypeName string
}

func (p Pin) declaredType() (types.Type, error) {
	if p.Type < ListType && p.TypeName == "" {
		return types.Simple()[p.Type], nil
	}
	t, err := types.FromText(p.TypeName)
	if err != nil {
		return t, fmt.Errorf("its TypeName cannot be %q%w", p.TypeName, err)
	}
	if Type(t.Form()) != p.Type {
		return t, fmt.Errorf("its Type is %v, and its TypeName is %q", p.Type, p.TypeName)
	}
	return t, nil
}

// An Op is a kind of node. With Tick it is a task, which takes time. With Run
// and Out it is a data node, and with Run alone an action.
//
// For rewind and replays to work, an op's result must follow from what its
// [Call] gives it, and it must keep what it remembers in [Call.State].
// An error or a panic in its code fails the node with a fault, and the game goes on.
type Op struct {
	// Name is letters, digits, underscores and dots. No built-in op will ever
	// have a dot, so a name such as "acme.Orbit" is safe from later releases. A name
	// from the first release is refused, and any later built-in gives way to yours.
	Name string
	// Summary is one sentence, for the palette and the schemas.
	Summary string
	// Caption is what a state's row or a tree's task reads, such as "orbit {center}". A name in
	// braces stands for the value of that param or input, and a part in brackets, such as
	// "[ at {speed}]", shows only if the node sets its pin. The default is Name and the values.
	Caption string
	// Group is its place in the palette. The default is "Project".
	Group           string
	In, Out, Params []Pin
	// State is how many numbers each entity keeps for each node of this op, up to 1,024.
	State int
	// Concurrent says that its code is safe on several cores at once.
	Concurrent bool

	// Run is the code of an action or a data node.
	Run func(*Call) error

	// Start, if set, is called just before a task's first Tick.
	Start func(*Call)
	// Tick is called once a step while the task runs.
	Tick func(*Call) Status
	// Cancel, if set, is called when a running task is cut off.
	Cancel func(*Call)
}

func declarePins(pins []Pin) (declared ops.Pins) {
	for _, p := range pins {
		t, _ := p.declaredType() // NewCatalog has checked the pin
		pin := ops.Pin{Name: p.Name, Type: t, Choices: p.Choices, HasDefault: p.Default != nil}
		if pin.HasDefault {
			pin.Default = types.Convert(p.Default.v, t)
		}
		declared = append(declared, pin)
	}
	return declared
}

func (op Op) declare() ops.Op {
	d := ops.Op{
		Name: op.Name, Group: cmp.Or(op.Group, "Project"), Summary: op.Summary, Caption: op.Caption, Kind: ops.Action, State: op.State, Traits: ops.Foreign,
		In: declarePins(op.In), Out: declarePins(op.Out), Params: declarePins(op.Params),
	}
	if !op.Concurrent {
		d.Traits |= ops.OneCore
	}
	if op.Tick != nil {
		d.Kind, d.Code = ops.Task, interp.Code{Tick: op.tick, Cancel: op.cancel}
		return d
	}
	if len(op.Out) > 0 {
		d.Kind = ops.Data
	}
	d.Code = interp.Code{Run: func(b *interp.Batch) {
		for k := range op.Out {
			b.Fill(k, geom.Vec2{})
		}
		for _, i := range b.Sel {
			b.CallUserCode(i, func(c *interp.Call) error { return op.Run((*Call)(c)) })
		}
	}}
	return d
}

func (op Op) tick(b *interp.Batch, i interp.Lane, first bool) interp.Status {
	status := Failed
	b.CallUserCode(i, func(c *interp.Call) error {
		if first && op.Start != nil {
			op.Start((*Call)(c))
		}
		status = op.Tick((*Call)(c))
		if status != Running && status != Succeeded && status != Failed {
			return fmt.Errorf("the op's Tick gave %v, and must give running, succeeded or failed", status)
		}
		return nil
	})
	return interp.Status(status)
}

func (op Op) cancel(b *interp.Batch, i interp.Lane) {
	if op.Cancel != nil {
		b.CallUserCode(i, func(c *interp.Call) error {
			c.DropInputs()
			op.Cancel((*Call)(c))
			return nil
		})
	}
}
