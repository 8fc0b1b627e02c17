package interp

import (
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/geom"
)

// A group is the entities that run one program, a row each.
type group struct {
	program     *Program
	entities    []Entity // 0 in a nested group's free row
	rowFlags    []rowFlags
	flaggedRows int       // rows with any flag; with none, a batch needs no filtering
	cells       []float64 // by column: cells[column*stride+row]
	stride      int
	form        cellForm
	flagBytes   []uint8 // by row: flagBytes[row*program.flagBytes+i]

	// A nested group holds the instances that DynamicSubtree runs, for one
	// file at one depth. Its rows keep their places, and are reused.
	path     heap.Handle
	depth    int
	freeRows []int32

	constants   []float64 // each one repeated across the lanes; never changed once made
	phaseVars   []float64 // a copy of the vars' columns as the phase began, or empty
	nanoseconds int64     // spent on the group in this frame
}

// A cellForm is how a group's cells are laid out.
type cellForm uint8

const (
	strided cellForm = iota // ready to run
	packed                  // in a snapshot: only the rows in use, as if the stride were their number
)

type rowFlags uint8

const (
	rowNew            rowFlags = 1 << iota // OnSpawn is yet to fire
	rowPaused                              // the debugger keeps it from running in this frame
	rowRunsWhenPaused                      // it runs while the game is paused
	rowTraced                              // it has a Tracer
)

// A task's flag byte.
const (
	statusMask      = 0b111
	flagAnswer      = 1 << 3 // a decorator's or a transition's last answer
	flagUpToDate    = 1 << 4 // nothing that a condition reads has changed since that answer
	flagTested      = 1 << 5 // it has given an answer
	flagTried       = 1 << 6 // on a chain's top: its RandomSelector has drawn it
	flagBodyStarted = 1 << 7 // on a decorator: its body has started since it was entered
)

// A var's flag byte.
const (
	flagSet         = 1 << iota
	flagFromSpawner // its spawner chose its starting value
)

func setFlag[T ~uint8](flags *T, flag T, on bool) {
	*flags &^= flag
	if on {
		*flags |= flag
	}
}

func (g *group) cellAt(column, row int) *float64 { return &g.cells[column*g.stride+row] }

func (g *group) flagsAt(row int) []uint8 {
	size := g.program.flagBytes
	return g.flagBytes[row*size : (row+1)*size]
}

func (g *group) setRowFlags(row int, flags rowFlags) {
	if g.rowFlags[row] != 0 {
		g.flaggedRows--
	}
	g.rowFlags[row] = flags
	if flags != 0 {
		g.flaggedRows++
	}
}

// laneStride is the distance between two constants or registers. A small group
// never uses its higher lanes, so its columns overlap there and save memory.
func (g *group) laneStride() int { return min(g.stride, batchSize+8) }

// add makes a row of zeros.
func (g *group) add(e Entity) int {
	row := len(g.entities)
	if last := len(g.freeRows) - 1; last >= 0 {
		row, g.freeRows = int(g.freeRows[last]), g.freeRows[:last]
		g.entities[row] = e
	} else {
		if row == g.stride {
			g.grow()
		}
		g.entities = append(g.entities, e)
		g.rowFlags = append(g.rowFlags, 0)
		g.flagBytes = slices.Grow(g.flagBytes, g.program.flagBytes)[:len(g.flagBytes)+g.program.flagBytes]
	}
	g.zero(row)
	return row
}

func (g *group) zero(row int) {
	for column := range g.program.columns {
		*g.cellAt(column, row) = 0
	}
	clear(g.flagsAt(row))
}

func (g *group) grow() {
	// An odd multiple of a cache line keeps columns from competing for the same cache sets.
	stride := (g.stride+g.stride/2)&^15 + 8
	if stride <= g.stride {
		stride += 16
	}
	// The padding lets any column be viewed as a whole Lanes.
	cells := make([]float64, g.program.columns*stride+batchSize)
	for column := range g.program.columns {
		copy(cells[column*stride:], g.cells[column*g.stride:(column+1)*g.stride])
	}
	g.cells, g.stride = cells, stride
	lanes := g.laneStride()
	g.constants = make([]float64, len(g.program.constants)*lanes+batchSize)
	for i := range len(g.program.constants) * lanes {
		g.constants[i] = g.program.constants[i/lanes]
	}
}

// remove fills a row with the last one.
func (g *group) remove(row int) {
	last := len(g.entities) - 1
	g.setRowFlags(row, 0)
	for column := range g.program.columns {
		*g.cellAt(column, row) = *g.cellAt(column, last)
	}
	copy(g.flagsAt(row), g.flagsAt(last))
	g.entities[row], g.rowFlags[row] = g.entities[last], g.rowFlags[last]
	g.entities = g.entities[:last]
	g.rowFlags = g.rowFlags[:last]
	g.flagBytes = g.flagBytes[:last*g.program.flagBytes]
}

// rowsOf returns the cells of a column that are in use.
func (g *group) rowsOf(column int) []float64 {
	count := len(g.entities)
	if g.form == packed {
		return g.cells[column*count:][:count]
	}
	return g.cells[column*g.stride:][:count]
}

// copyFrom makes g equal to o, reusing g's memory. Most groups have one or two rows, so packing makes them far smaller.
func (g *group) copyFrom(o *group, form cellForm) {
	old := *g
	*g = *o
	g.entities = append(old.entities[:0], o.entities...)
	g.rowFlags = append(old.rowFlags[:0], o.rowFlags...)
	g.copyCells(o, old.cells, form)
	g.flagBytes = append(old.flagBytes[:0], o.flagBytes...)
	g.freeRows = append(old.freeRows[:0], o.freeRows...)
	g.phaseVars = old.phaseVars[:0]
}

func (g *group) copyCells(o *group, memory []float64, form cellForm) {
	columns, rows := g.program.columns, len(o.entities)
	size, toStride, fromStride := columns*g.stride+batchSize, g.stride, g.stride
	if form == packed {
		size, toStride = columns*rows, rows
	}
	if o.form == packed {
		fromStride = rows
	}
	cells := slices.Grow(memory[:0], size)[:size]
	g.cells, g.form = cells, form
	if rows == 1 { // too few to pay for a call of copy
		for column := range columns {
			cells[column*toStride] = o.cells[column*fromStride]
		}
		return
	}
	for column := 0; column < columns && rows > 0; column++ {
		copy(cells[column*toStride:], o.rowsOf(column))
	}
}

// An instance is one row of a group.
type instance struct {
	*group
	row int
}

func (in instance) cell(column int) *float64 { return in.cellAt(column, in.row) }
func (in instance) flags() []uint8           { return in.flagsAt(in.row) }
func (in instance) status(t int32) Status    { return Status(in.flags()[t] & statusMask) }
func (in instance) varFlags(v int) *uint8    { return &in.flags()[len(in.program.tasks)+v] }
func (in instance) varIsSet(v int) bool      { return *in.varFlags(v)&flagSet != 0 }

func (in instance) setRowFlag(flag rowFlags, on bool) {
	flags := in.rowFlags[in.row]
	setFlag(&flags, flag, on)
	in.setRowFlags(in.row, flags)
}

func (in instance) write(column int, wide bool, v geom.Vec2) {
	*in.cell(column) = v.X
	if wide {
		*in.cell(column + 1) = v.Y
	}
}

func (in instance) readKept(k keptValue) geom.Vec2 {
	if k.wide {
		return geom.V(*in.cell(int(k.index)), *in.cell(int(k.index) + 1))
	}
	return geom.V(*in.cell(int(k.index)), 0)
}

func (in instance) writeKept(k keptValue, v geom.Vec2) { in.write(int(k.index), k.wide, v) }

func (in instance) readVar(index int) geom.Vec2 {
	v := &in.program.vars[index]
	if v.wide {
		return geom.V(*in.cell(v.column), *in.cell(v.column + 1))
	}
	return geom.V(*in.cell(v.column), 0)
}

// writeVar reports whether the write changed the var. A change only marks the
// conditions that read it; the next step works out what it means.
func (in instance) writeVar(index int, value geom.Vec2, set bool) bool {
	if in.readVar(index) == value && in.varIsSet(index) == set {
		return false
	}
	v := &in.program.vars[index]
	in.write(v.column, v.wide, value)
	setFlag(in.varFlags(index), flagSet, set)
	for _, t := range v.dependents {
		in.flags()[t] &^= flagUpToDate
		*in.cell(in.program.tasks[t].treeColumn + treeWakeAt) = 0
	}
	return true
}
