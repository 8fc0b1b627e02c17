// Package vm is the old names of packages ops, ir, interp, debug and heap.
package vm

import (
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/digest"
	"pinwheel/internal/geom"
)

//go:fix inline
type (
	Op      = ops.Op
	Kind    = ops.Kind
	Traits  = ops.Traits
	Channel = ops.Channel
	Site    = ops.Site
	Project = ops.Project
	Names   = ops.Names
	Pin     = ops.Pin
	Pins    = ops.Pins
	Catalog = ops.Catalog
)

//go:fix inline
const (
	Trigger       = ops.Trigger
	Data          = ops.Data
	Gate          = ops.Gate
	Action        = ops.Action
	Task          = ops.Task
	Composite     = ops.Composite
	Decorator     = ops.Decorator
	Service       = ops.Service
	Machine       = ops.Machine
	State         = ops.State
	Transition    = ops.Transition
	Pure          = ops.Pure
	SetsUp        = ops.SetsUp
	OneCore       = ops.OneCore
	ReadsVars     = ops.ReadsVars
	Foreign       = ops.Foreign
	FirstTrait    = ops.FirstTrait
	OnSpawn       = ops.OnSpawn
	OnEvent       = ops.OnEvent
	OnTimer       = ops.OnTimer
	OnTick        = ops.OnTick
	OnDespawn     = ops.OnDespawn
	FirstChannel  = ops.FirstChannel
	NamesVar      = ops.NamesVar
	NamesState    = ops.NamesState
	NamesEvent    = ops.NamesEvent
	NamesBehavior = ops.NamesBehavior
	NamesCooldown = ops.NamesCooldown
)

//go:fix inline
type (
	Var    = ir.Var
	Node   = ir.Node
	Input  = ir.Input
	Source = ir.Source
	Param  = ir.Param
)

//go:fix inline
const (
	Unbound         = ir.Unbound
	Literal         = ir.Literal
	Tunable         = ir.Tunable
	Wire            = ir.Wire
	FromVar         = ir.FromVar
	MaxSubtreeDepth = ir.MaxSubtreeDepth
)

//go:fix inline
type (
	View         = debug.View
	Trace        = debug.Trace
	Cause        = debug.Cause
	Operand      = debug.Operand
	Hosted       = debug.Hosted
	MachineTrace = debug.MachineTrace
	StateView    = debug.StateView
	Breakpoint   = debug.Breakpoint
	Hit          = debug.Hit
)

//go:fix inline
const (
	DefaultHistory = debug.DefaultHistory
)

//go:fix inline
type (
	Symbol  = heap.Handle
	Symbols = heap.Heap
)

//go:fix inline
type (
	Hash = digest.Hash
)

//go:fix inline
type (
	Entity    = interp.Entity
	Renames   = interp.Renames
	Signal    = interp.Signal
	Batch     = interp.Batch
	Program   = interp.Program
	Command   = interp.Command
	Status    = interp.Status
	Lane      = interp.Lane
	Lanes     = interp.Lanes
	Call      = interp.Call
	Setup     = interp.Setup
	Tuning    = interp.Tuning
	Start     = interp.Start
	Fault     = interp.Fault
	FaultList = interp.FaultList
	Stream    = interp.Stream
	Load      = interp.Load
	EntryKind = interp.EntryKind
	Entry     = interp.Entry
	Request   = interp.Request
	LogLine   = interp.LogLine
	Swap      = interp.Swap
	Host      = interp.Host
)

//go:fix inline
const (
	Resting          = interp.Resting
	Running          = interp.Running
	Succeeded        = interp.Succeeded
	Failed           = interp.Failed
	Canceled         = interp.Canceled
	Deferred         = interp.Deferred
	Skipped          = interp.Skipped
	NotFinite        = interp.NotFinite
	AnimationRequest = interp.AnimationRequest
	PathRequest      = interp.PathRequest
	StepStarted      = interp.StepStarted
	StepEnded        = interp.StepEnded
	NodeEntered      = interp.NodeEntered
	NodeLeft         = interp.NodeLeft
	Result           = interp.Result
	TransitionFired  = interp.TransitionFired
	VarRead          = interp.VarRead
	VarWritten       = interp.VarWritten
	RequestIssued    = interp.RequestIssued
	RequestCompleted = interp.RequestCompleted
	RequestRefused   = interp.RequestRefused
	SubtreePushed    = interp.SubtreePushed
	SubtreePopped    = interp.SubtreePopped
	MaxSlots         = interp.MaxSlots
	MaxEvents        = interp.MaxEvents
	MaxStarts        = interp.MaxStarts
	MaxFaults        = interp.MaxFaults
)

//go:fix inline
func Float(name string) ops.Pin { return ops.Float(name) }

//go:fix inline
func Bool(name string) ops.Pin { return ops.Bool(name) }

//go:fix inline
func Vec2(name string) ops.Pin { return ops.Vec2(name) }

//go:fix inline
func EntityPin(name string) ops.Pin { return ops.EntityPin(name) }

//go:fix inline
func String(name string) ops.Pin { return ops.String(name) }

//go:fix inline
func Choice(name string, choices ...string) ops.Pin { return ops.Choice(name, choices...) }

//go:fix inline
func Named(name string, names ops.Names) ops.Pin { return ops.Named(name, names) }

//go:fix inline
func Gives(t types.Type) ops.Pins { return ops.Gives(t) }

//go:fix inline
func InGroup(group string, list ...ops.Op) []ops.Op { return ops.InGroup(group, list...) }

//go:fix inline
func SymbolOf(text string) heap.Handle { return heap.HandleOf(text) }

//go:fix inline
func NewStream(seed float64, name heap.Handle) interp.Stream { return interp.NewStream(seed, name) }

//go:fix inline
func NewEntity(serial int64, slot int) interp.Entity { return interp.NewEntity(serial, slot) }

//go:fix inline
func Outcome(ok bool) interp.Status { return interp.Outcome(ok) }

//go:fix inline
func Until(done bool) interp.Status { return interp.Until(done) }

//go:fix inline
func EachVec2(f func(*interp.Batch, interp.Lane) geom.Vec2) func(*interp.Batch) {
	return interp.EachVec2(f)
}

//go:fix inline
func EachFloat(f func(*interp.Batch, interp.Lane) float64) func(*interp.Batch) {
	return interp.EachFloat(f)
}

func DeferAll(b *interp.Batch) { interp.DeferAll(b) }

type Options struct {
	Rate             float64
	Cores, BatchSize int
	Symbols          *heap.Heap
}

type Runtime struct {
	*interp.Runtime
	*debug.Debugger
}

func New(host interp.Host, o Options) *Runtime {
	rt := interp.New(host, interp.Options{Rate: o.Rate, Cores: o.Cores, BatchSize: o.BatchSize, Heap: o.Symbols})
	return &Runtime{rt, debug.New(rt)}
}

type Snapshot struct {
	state interp.Snapshot
	seen  debug.Snapshot
}

func (s *Snapshot) Size() int { return s.state.Size() + s.seen.Size() }

func (rt *Runtime) Save(into *Snapshot) {
	rt.Runtime.Save(&into.state)
	rt.Debugger.Save(&into.seen)
}

func (rt *Runtime) Restore(from *Snapshot) {
	rt.Runtime.Restore(&from.state)
	rt.Debugger.Restore(&from.seen)
}
