package behavior

import (
	"fmt"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// A Call is one run of an op for one entity. It is good only until the op's code returns.
// Naming a pin that the op lacks, or giving one the wrong type, is a fault.
type Call interp.Call

func (c *Call) place() (*interp.Batch, interp.Lane) { return (*interp.Call)(c).Place() }

func indexOf(pins ops.Pins, what, name string) int {
	k := pins.Index(name)
	if k < 0 {
		panic(fmt.Sprintf("it has no %s %q%s", what, name, source.HintOrList(name, pins.Names())))
	}
	return k
}

// Entity is the entity that the op runs for.
func (c *Call) Entity() Entity {
	b, i := c.place()
	return Entity(b.Entity(i))
}

// In is the value on an input. In Cancel there are none.
func (c *Call) In(name string) Value {
	if !(*interp.Call)(c).HasInputs() {
		panic("Cancel cannot read inputs; keep what it needs in State")
	}
	b, i := c.place()
	k := indexOf(b.Node.Op.In, "input", name)
	return valueOf(b.Runtime().Value(b.Node.In[k].Type, b.Vec(k, i)))
}

// Param is the value of a param.
func (c *Call) Param(name string) Value {
	b, i := c.place()
	k := indexOf(b.Node.Op.Params, "param", name)
	switch p := b.Param(k); p.Type {
	case types.Float:
		return FloatValue(b.Number(k)[i])
	case types.Entity:
		return EntityValue(Entity(b.Runtime().Numbers(p.Value).X))
	default:
		if p.Value.NamesEntity() {
			return valueOf(b.Runtime().Value(p.Type, b.Runtime().Numbers(p.Value)))
		}
		return Value{p.Value}
	}
}

// SetOut sets an output. One that is not set is zero.
func (c *Call) SetOut(name string, value Value) {
	b, i := c.place()
	k := indexOf(b.Node.Out, "output", name)
	fitted, err := value.fitTo(b.Node.Out[k].Type)
	if err != nil {
		panic(fmt.Sprintf("output %q %v", name, err))
	}
	b.Put(k, i, b.Runtime().Numbers(fitted))
}

// State is the numbers that this entity keeps for this node, to read and
// write. They start at 0, and rewind and hot reload carry them.
func (c *Call) State() []float64 { return (*interp.Call)(c).State() }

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
