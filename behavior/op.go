// Package behavior lets a Go program add ops to Pinwheel, or run .behavior
// files in a game that has entities of its own. It knows no world and no
// Ebitengine.
//
// To add an op, declare an [Op] and pass it to tools.Main. To run behaviors
// alone, make a [Catalog] of your ops and a [Runtime] over it.
package behavior

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pinwheel/internal/behavior/core"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
)

// A Pin is an input, an output or a param.
type Pin struct {
	Name string
	Type Type
	// Default, if not nil, lets a node leave the input or param out.
	Default *Value
	// Choices is all that a string param can be.
	Choices []string
}

// An Op is a kind of node. With Tick it is a task, which takes time. With Run
// and Out it is a data node, and with Run alone an action.
//
// For rewind and replays to work, an op's result must follow from what its
// [Call] gives it, and it must keep what it remembers in [Call.State].
// An error or a panic in its code fails the node with a fault, and the game goes on.
type Op struct {
	Name, Summary string
	// Group is its place in the palette. The default is "Project".
	Group           string
	In, Out, Params []Pin
	// State is how many numbers each entity keeps for each node of this op.
	State int
	// Concurrent says that its code is safe on several cores at once.
	Concurrent bool

	Run func(*Call) error

	// Start, if set, is called just before a task's first Tick.
	Start func(*Call)
	// Tick is called once a step while the task runs.
	Tick func(*Call) Status
	// Cancel, if set, is called when a running task is cut off.
	Cancel func(*Call)
}

// A Catalog is the ops that need no world, and yours.
type Catalog vm.Catalog

// NewCatalog checks your ops' declarations.
func NewCatalog(ops ...Op) (*Catalog, error) {
	c := &vm.Catalog{}
	err := c.Add(core.Ops()...)
	for _, op := range ops {
		if wrong := op.check(); wrong != nil {
			return nil, fmt.Errorf("op %q: %w", op.Name, wrong)
		}
		err = cmp.Or(err, c.Add(op.declare()))
	}
	return (*Catalog)(c), err
}

func (op Op) check() error {
	switch {
	case op.Name == "":
		return errors.New("it needs a Name")
	case (op.Run == nil) == (op.Tick == nil):
		return errors.New("it needs either Run or Tick")
	case op.Tick == nil && (op.Start != nil || op.Cancel != nil):
		return errors.New("only a task, which has Tick, can have Start or Cancel")
	case op.Tick != nil && len(op.Out) > 0:
		return errors.New("a task cannot have outputs")
	case op.State < 0:
		return errors.New("its State cannot be negative")
	}
	for _, pins := range [][]Pin{slices.Concat(op.Params, op.In), op.Out} {
		for i, p := range pins {
			switch {
			case p.Name == "" || slices.ContainsFunc(pins[:i], func(o Pin) bool { return o.Name == p.Name }):
				return fmt.Errorf("the pin name %q is empty or repeated", p.Name)
			case p.Type > StringType || p.Default != nil && p.Default.Type() != p.Type || p.Choices != nil && p.Type != StringType:
				return fmt.Errorf("pin %q does not agree with its Type", p.Name)
			case p.Choices != nil && slices.ContainsFunc(op.In, func(in Pin) bool { return in.Name == p.Name }):
				return fmt.Errorf("pin %q is an input, and only a param can have Choices", p.Name)
			}
		}
	}
	return nil
}

func declarePins(pins []Pin) (declared vm.Pins) {
	for _, p := range pins {
		pin := vm.Pin{Name: p.Name, Type: graph.Type(p.Type), Choices: p.Choices, HasDefault: p.Default != nil}
		if pin.HasDefault {
			pin.Default = p.Default.v
		}
		declared = append(declared, pin)
	}
	return declared
}

func (op Op) declare() vm.Op {
	d := vm.Op{
		Name: op.Name, Group: cmp.Or(op.Group, "Project"), Summary: op.Summary, Kind: vm.Action, Words: op.State, Traits: vm.Foreign,
		In: declarePins(op.In), Out: declarePins(op.Out), Params: declarePins(op.Params),
	}
	if !op.Concurrent {
		d.Traits |= vm.OneCore
	}
	if op.Tick != nil {
		d.Kind, d.Tick, d.Cancel = vm.Task, op.tick, op.cancel
		return d
	}
	if len(op.Out) > 0 {
		d.Kind = vm.Data
	}
	d.Run = func(b *vm.Batch) {
		for k := range op.Out {
			b.Fill(k, geom.Vec2{})
		}
		for _, i := range b.Sel {
			b.Guard(i, func(c *vm.Call) error { return op.Run((*Call)(c)) })
		}
	}
	return d
}

func (op Op) tick(b *vm.Batch, i vm.Lane, first bool) vm.Status {
	status := Failed
	b.Guard(i, func(c *vm.Call) error {
		if first && op.Start != nil {
			op.Start((*Call)(c))
		}
		if status = op.Tick((*Call)(c)); status != Running && status != Succeeded && status != Failed {
			return fmt.Errorf("the op's Tick gave %v, and must give running, succeeded or failed", status)
		}
		return nil
	})
	return vm.Status(status)
}

func (op Op) cancel(b *vm.Batch, i vm.Lane) {
	if op.Cancel != nil {
		b.Guard(i, func(c *vm.Call) error { op.Cancel((*Call)(c)); return nil })
	}
}

// A Call is one run of an op for one entity. It is good only until the op's code returns.
type Call vm.Call

func (c *Call) place() (*vm.Batch, vm.Lane) { return (*vm.Call)(c).Place() }

func indexOf(pins vm.Pins, what, name string) int {
	k := pins.Index(name)
	if k < 0 {
		panic(fmt.Sprintf("it has no %s %q", what, name))
	}
	return k
}

// Entity is the entity that the op runs for.
func (c *Call) Entity() Entity {
	b, i := c.place()
	return Entity(b.Entity(i))
}

// In is the value on an input. Cancel must not read inputs.
func (c *Call) In(name string) Value {
	b, i := c.place()
	k := indexOf(b.Node.Op.In, "input", name)
	return Value{b.Runtime().Value(b.Node.In[k].Type, b.Vec(k, i))}
}

// Param is the value of a param.
func (c *Call) Param(name string) Value {
	b, i := c.place()
	k := indexOf(b.Node.Op.Params, "param", name)
	switch p := b.Param(k); p.Type {
	case graph.Float:
		return FloatValue(b.Number(k)[i])
	case graph.Entity:
		return Value{b.Runtime().Value(p.Type, b.Runtime().Numbers(p.Value))}
	default:
		return Value{p.Value}
	}
}

// SetOut sets an output. One that is not set is zero.
func (c *Call) SetOut(name string, value Value) {
	b, i := c.place()
	k := indexOf(b.Node.Out, "output", name)
	if want := b.Node.Out[k].Type; value.v.Type != want {
		panic(fmt.Sprintf("output %q is a %s, not a %s", name, want, value.v.Type))
	}
	b.Put(k, i, b.Runtime().Numbers(value.v))
}

// State is the numbers that this entity keeps for this node, to read and
// write. They start at 0, and rewind and hot reload carry them.
func (c *Call) State() []float64 { return (*vm.Call)(c).State() }

// Random draws a number in [0, 1) from the entity's own stream.
func (c *Call) Random() float64 {
	b, i := c.place()
	return b.Random(i)
}

// DeltaTime is the length of a frame, in seconds.
func (c *Call) DeltaTime() float64 {
	b, _ := c.place()
	return 1 / b.Runtime().Rate()
}
