// Package script runs entities' Lua scripts.
package script

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/source"
)

type Chunk struct{}

func Compile(file string, data []byte) (*Chunk, source.Problems) { return &Chunk{}, nil }

type Func struct {
	Name    string
	Params  []Param
	Returns string
	Summary string
	Run     func(*Call) error
}

type Param struct {
	Name     string
	Type     graph.Type
	Optional bool
	Any      bool
}

type Call struct {
	Self vm.Entity
	Args []graph.Value
}

func (c *Call) Return(values ...graph.Value)    {}
func (c *Call) ReturnEntities(list []vm.Entity) {}
func (c *Call) Random() float64                 { return 0 }
func (c *Call) Spend(work int)                  {}

type Runner struct{}
type Snapshot struct{}

func NewRunner(api []Func, symbols *vm.Symbols) *Runner              { return &Runner{} }
func (r *Runner) Attach(e vm.Entity, chunk *Chunk, random vm.Stream) {}
func (r *Runner) Detach(e vm.Entity)                                 {}
func (r *Runner) Run(dt float64, events []vm.Signal, runs func(vm.Entity) bool) (sent []vm.Signal) {
	return nil
}
func (r *Runner) Problems() source.Problems { return nil }
func (r *Runner) Save(into *Snapshot)       {}
func (r *Runner) Restore(from *Snapshot)    {}
func (r *Runner) Hash(h *vm.Hash)           {}
func (s *Snapshot) Size() int               { return 0 }
func Builtins() []Func                      { return nil }
