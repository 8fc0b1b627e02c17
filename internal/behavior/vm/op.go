package vm

import (
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/source"
)

// Status is a node's last result.
type Status uint8

const (
	Resting Status = iota
	Running
	Succeeded
	Failed
	Canceled
	Deferred
	Skipped
)

func (s Status) String() string {
	return [...]string{"resting", "running", "succeeded", "failed", "canceled", "deferred", "skipped"}[s]
}

// Outcome is Succeeded or Failed.
func Outcome(ok bool) Status {
	if ok {
		return Succeeded
	}
	return Failed
}

// Until is Succeeded if done, and Running if not.
func Until(done bool) Status {
	if done {
		return Succeeded
	}
	return Running
}

// Kind says where an op can be used.
type Kind uint8

const (
	Trigger    Kind = iota // starts a flow
	Data                   // feeds pins, and is never on an edge
	Gate                   // on an edge: passes control or holds it
	Action                 // on an edge, or a task that ends at once
	Task                   // a leaf of a tree or a row of a state
	Composite              // a task with children
	Decorator              // wraps a task
	Service                // a trigger that belongs to a task
	Machine                // a task with states
	State                  // in a machine
	Transition             // out of a state
)

func (k Kind) String() string {
	return [...]string{
		"trigger", "data node", "gate", "action", "task", "composite", "decorator", "service", "machine", "state", "transition",
	}[k]
}

// Traits are facts about an op that the compiler and the host rely on. A
// program's traits are the union of its ops'.
type Traits uint32

const (
	Pure       Traits = 1 << iota // its outputs follow from its inputs, params and the vars it names
	SetsUp                        // meant to run once, not in every frame
	OneCore                       // not safe on several cores
	ReadsVars                     // reads the vars of other entities
	Foreign                       // a Go user wrote it
	FirstTrait                    // the first bit left to the host
)

// A Channel is a reason for triggers to fire.
type Channel uint8

const (
	OnSpawn Channel = iota
	OnEvent
	OnTimer
	OnTick
	OnDespawn
	FirstChannel // the first left to the host
	channelCount = 12
)

// Names says what a string pin names, so that it can be checked and picked from a list.
type Names string

// The host adds its own.
const (
	NamesVar      Names = "var"
	NamesState    Names = "state"
	NamesEvent    Names = "event"
	NamesBehavior Names = "behavior"
	NamesCooldown Names = "cooldown"
)

// A Pin is an input, an output or a param.
type Pin struct {
	Name       string
	Type       graph.Type
	Default    graph.Value
	HasDefault bool
	Optional   bool // may be left out, and then has no value
	AtStart    bool // a task reads it when it starts, not on every tick
	Names      Names
	Choices    []string // for a string param, all that it can be
	Aliases    []string // other spellings of the first Choices
	Fields     []Pin    // for a param that is an object of numbers
}

func Float(name string) Pin     { return Pin{Name: name, Type: graph.Float} }
func Bool(name string) Pin      { return Pin{Name: name, Type: graph.Bool} }
func Vec2(name string) Pin      { return Pin{Name: name, Type: graph.Vec2} }
func EntityPin(name string) Pin { return Pin{Name: name, Type: graph.Entity} }
func String(name string) Pin    { return Pin{Name: name, Type: graph.String} }

// Choice is a param that is one of a list, by default the first.
func Choice(name string, choices ...string) Pin {
	return Pin{Name: name, Type: graph.String, Choices: choices, Default: graph.StringValue(choices[0]), HasDefault: true}
}

// Named is a string that names something.
func Named(name string, names Names) Pin { return Pin{Name: name, Type: graph.String, Names: names} }

// Or gives the pin a default: x for a float or a bool, and for both halves of a vec2.
func (p Pin) Or(x float64) Pin {
	p.Default, p.HasDefault = graph.Value{Type: p.Type, X: x}, true
	if p.Type == graph.Vec2 {
		p.Default.Y = x
	}
	return p
}

// Maybe lets the pin be left out.
func (p Pin) Maybe() Pin { p.Optional = true; return p }

// Once makes a task read the pin only when it starts.
func (p Pin) Once() Pin { p.AtStart = true; return p }

// Required reports whether a node must give the pin a value.
func (p Pin) Required() bool { return !p.HasDefault && !p.Optional }

// Pins is a list of pins.
type Pins []Pin

// Index finds a pin by name, or gives -1.
func (ps Pins) Index(name string) int {
	return slices.IndexFunc(ps, func(p Pin) bool { return p.Name == name })
}

// Names lists the pins' names.
func (ps Pins) Names() []string {
	names := make([]string, len(ps))
	for i, p := range ps {
		names[i] = p.Name
	}
	return names
}

// Gives is the outputs of a data op: one, called "value".
func Gives(t graph.Type) Pins { return Pins{{Name: "value", Type: t}} }

// An Op is the whole declaration of a kind of node. The compiler, the editor,
// the schema and the reference all read it.
type Op struct {
	Name, Group, Summary string
	Kind                 Kind
	In, Out, Params      Pins
	Traits               Traits
	On                   Channel // a trigger's. On OnEvent, its first param is the event's name
	Words                int     // numbers that each entity keeps for each such node

	// Shape gives the pins of one node, for an op whose pins depend on its params.
	Shape func(Site) (in, out Pins)
	// Run is the code of a trigger, data node, gate or action, over Batch.Sel.
	Run func(*Batch)
	// Pair, if set, may give code that does the work of two data nodes of this
	// op at once. They have one input, the same, and feed one node. The second's
	// output is Batch.PairOut.
	Pair func(first, second *Node) func(*Batch)
	// Fuse, if set, may give code that does the work of a data node and of the
	// pure one that feeds only its first input, whose inputs are Batch.FusedXY.
	// It runs in their place while nobody watches, so it must give the same bits.
	Fuse func(n, from *Node) func(*Batch)
	// Tick is a task's code. It is called with first set when the task starts.
	Tick func(b *Batch, lane Lane, first bool) Status
	// Cancel, if set, tells a running task that it is cut off.
	Cancel func(b *Batch, lane Lane)
	// Apply carries out, at the barrier, what Batch.Defer queued.
	Apply func(*Command)

	builtin builtin
}

// A Site is what an op's Shape may ask about a node's surroundings.
type Site struct {
	Node    *graph.Node
	Var     func(name string) *graph.Var
	Project Project // may be nil
}

// A Project is what the compiler may ask about the files around a behavior.
type Project interface {
	// Check says what is wrong with a name, as the end of a sentence, or gives "".
	Check(names Names, name string) (string, source.Severity)
	// PrefabVars lists the vars of a prefab's behavior, if there is such a prefab.
	PrefabVars(id string) ([]graph.Var, bool)
}

// PinsAt is the op's inputs and outputs on one node.
func (op *Op) PinsAt(site Site) (in, out Pins) {
	if op.Shape != nil {
		return op.Shape(site)
	}
	return op.In, op.Out
}

// FitsEdge reports whether an edge may lead to the op. Sequence and Cooldown
// do, as gates, besides their role in trees.
func (op *Op) FitsEdge() bool {
	return op.Kind == Gate || op.Kind == Action || op.builtin == sequence || op.builtin == cooldown
}

// Fits reports whether the op may be named in a list. The root fits as Children does.
func (op *Op) Fits(list graph.List) bool {
	switch list {
	case graph.Decorators:
		return op.Kind == Decorator
	case graph.Services:
		return op.Kind == Service
	case graph.States:
		return op.Kind == State
	case graph.Transitions:
		return op.Kind == Transition
	}
	return op.Kind == Action || op.Kind == Task || op.Kind == Composite || op.Kind == Machine
}

// Has reports whether a node of the op, when it is not on an edge, may have a list.
func (op *Op) Has(list graph.List) bool {
	switch list {
	case graph.Decorators, graph.Services:
		return op.Fits(graph.Children)
	case graph.Children:
		return op.Kind == Composite && op.builtin != subtree
	case graph.States:
		return op.Kind == Machine
	case graph.Transitions:
		return op.Kind == Machine || op.Kind == State
	}
	return op.Kind == State
}

// Ports lists the control ports that edges may leave, for a node that is
// listed (owned by another, or the root) or is not.
func (op *Op) Ports(listed bool) []string {
	switch {
	case op.builtin == branch:
		return []string{"then", "else"}
	case op.Kind == Trigger || op.Kind == Service || op.builtin == do || op.FitsEdge() && !listed:
		return []string{graph.DefaultPort}
	}
	return nil
}

// A Catalog is the ops that behaviors may use, in the order they were added.
type Catalog struct {
	ops    []*Op
	byName map[string]*Op
}

// Add puts ops into the catalog. A name can be taken only once.
func (c *Catalog) Add(ops ...Op) error {
	if c.byName == nil {
		c.byName = map[string]*Op{}
	}
	for _, op := range ops {
		if c.byName[op.Name] != nil {
			return fmt.Errorf("there is already an op named %q", op.Name)
		}
		c.ops, c.byName[op.Name] = append(c.ops, &op), &op
	}
	return nil
}

// Op finds an op by name, or gives nil.
func (c *Catalog) Op(name string) *Op { return c.byName[name] }

// Ops lists every op. The caller must not change it.
func (c *Catalog) Ops() []*Op { return c.ops }

// Names lists every op's name.
func (c *Catalog) Names() []string {
	names := make([]string, len(c.ops))
	for i, op := range c.ops {
		names[i] = op.Name
	}
	return names
}

// InGroup sets the palette group of each op.
func InGroup(group string, ops ...Op) []Op {
	for i := range ops {
		ops[i].Group = group
	}
	return ops
}

// Groups lists the ops by palette group, in the order in which groups first appear.
func (c *Catalog) Groups() (groups [][]*Op) {
	for _, op := range c.ops {
		i := slices.IndexFunc(groups, func(group []*Op) bool { return group[0].Group == op.Group })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], op)
	}
	return groups
}

// TypeName is the pin's type, or "object" for one with Fields.
func (p Pin) TypeName() string {
	if p.Fields != nil {
		return "object"
	}
	return p.Type.String()
}

// String is the pin as the reference writes it: "name:type=default", with ? if it may be left out.
func (p Pin) String() string {
	switch {
	case p.Choices != nil:
		return p.Name + ":" + strings.Join(p.Choices, "|")
	case p.HasDefault:
		return p.Name + ":" + p.TypeName() + "=" + p.Default.JSON().String()
	case p.Optional:
		return p.Name + ":" + p.TypeName() + "?"
	}
	return p.Name + ":" + p.TypeName()
}
