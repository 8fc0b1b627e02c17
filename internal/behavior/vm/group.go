package vm

import "slices"

// A group is the entities that run one program, a row each.
type group struct {
	program  *Program
	entities []Entity // 0 in a nested group's free row
	flags    []rowFlags
	flagged  int       // rows with any flag; with none, a batch needs no filtering
	words    []float64 // by column: words[column*stride+row]
	stride   int
	bytes    []uint8 // by row: bytes[row*program.bytes+i]

	// A nested group holds the instances that DynamicSubtree runs, for one
	// file at one depth. Its rows keep their places, and are pooled.
	path  Symbol
	depth int
	free  []int32

	constants []float64 // each one repeated across the lanes; never changed once made
	frozen    []float64 // the vars as the phase began
	spent     int64     // nanoseconds in this frame
}

type rowFlags uint8

const (
	rowFresh   rowFlags = 1 << iota // OnSpawn is yet to fire
	rowHeld                         // the debugger keeps it from running in this frame
	rowExempt                       // it runs while the game is paused
	rowWatched                      // it has a watch
)

// The bits of a task's byte.
const (
	statusBits = 0b111
	bitAnswer  = 1 << 3 // a condition's or a transition's last answer
	bitKnown   = 1 << 4 // nothing that a condition reads has changed since
	bitTested  = 1 << 5
	bitTried   = 1 << 6 // on a chain's top: its RandomSelector has drawn it
	bitRan     = 1 << 7 // on a decorator: its body has started since it was entered
)

// The bits of a var's byte.
const (
	bitSet    = 1 << iota
	bitPinned // its spawner chose its starting value
)

func (g *group) word(column, row int) *float64 { return &g.words[column*g.stride+row] }

func (g *group) bytesOf(row int) []uint8 {
	size := g.program.bytes
	return g.bytes[row*size : (row+1)*size]
}

func (g *group) setFlags(row int, flags rowFlags) {
	if g.flags[row] != 0 {
		g.flagged--
	}
	if g.flags[row] = flags; flags != 0 {
		g.flagged++
	}
}

// laneStride is the distance between two constants or registers. A small group
// never uses its higher lanes, so its columns overlap there and save memory.
func (g *group) laneStride() int { return min(g.stride, batchSize+8) }

// add makes a row of zeros.
func (g *group) add(e Entity) int {
	row := len(g.entities)
	if last := len(g.free) - 1; last >= 0 {
		row, g.free = int(g.free[last]), g.free[:last]
		g.entities[row] = e
	} else {
		if row == g.stride {
			g.grow()
		}
		g.entities, g.flags = append(g.entities, e), append(g.flags, 0)
		g.bytes = slices.Grow(g.bytes, g.program.bytes)[:len(g.bytes)+g.program.bytes]
	}
	g.zero(row)
	return row
}

func (g *group) zero(row int) {
	for column := range g.program.columns {
		*g.word(column, row) = 0
	}
	clear(g.bytesOf(row))
}

func (g *group) grow() {
	// An odd multiple of a cache line keeps columns from competing for the same cache sets.
	stride := (g.stride+g.stride/2)&^15 + 8
	if stride <= g.stride {
		stride += 16
	}
	// The padding lets any column be viewed as a whole Lanes.
	words := make([]float64, g.program.columns*stride+batchSize)
	for column := range g.program.columns {
		copy(words[column*stride:], g.words[column*g.stride:(column+1)*g.stride])
	}
	g.words, g.stride = words, stride
	lanes := g.laneStride()
	g.constants = make([]float64, len(g.program.constants)*lanes+batchSize)
	for i := range len(g.program.constants) * lanes {
		g.constants[i] = g.program.constants[i/lanes]
	}
}

// remove fills a row with the last one.
func (g *group) remove(row int) {
	last := len(g.entities) - 1
	g.setFlags(row, 0)
	for column := range g.program.columns {
		*g.word(column, row) = *g.word(column, last)
	}
	copy(g.bytesOf(row), g.bytesOf(last))
	g.entities[row], g.flags[row] = g.entities[last], g.flags[last]
	g.entities, g.flags, g.bytes = g.entities[:last], g.flags[:last], g.bytes[:last*g.program.bytes]
}

// copyFrom makes g equal to o, reusing g's memory.
func (g *group) copyFrom(o *group) {
	mine := *g
	*g = *o
	g.entities = append(mine.entities[:0], o.entities...)
	g.flags = append(mine.flags[:0], o.flags...)
	g.words = append(mine.words[:0], o.words...)
	g.bytes = append(mine.bytes[:0], o.bytes...)
	g.free = append(mine.free[:0], o.free...)
	g.frozen = mine.frozen[:0]
}

// An instance is one row of a group.
type instance struct {
	*group
	row int
}

func (in instance) at(column int) *float64 { return in.word(column, in.row) }
func (in instance) flagsOf() []uint8       { return in.bytesOf(in.row) }
func (in instance) status(t int32) Status  { return Status(in.flagsOf()[t] & statusBits) }
func (in instance) varFlags(v int) *uint8  { return &in.flagsOf()[len(in.program.tasks)+v] }

func (in instance) put(column, width int, x, y float64) {
	*in.at(column) = x
	if width == 2 {
		*in.at(column + 1) = y
	}
}

func (in instance) readVar(index int) (x, y float64, set bool) {
	v := &in.program.Vars[index]
	if v.Type.Width() == 2 {
		y = *in.at(v.column + 1)
	}
	return *in.at(v.column), y, *in.varFlags(index)&bitSet != 0
}

// writeVar reports whether the write changed the var. A change only marks the
// conditions that read it; the next step works out what it means.
func (in instance) writeVar(index int, x, y float64, set bool) bool {
	if oldX, oldY, wasSet := in.readVar(index); oldX == x && oldY == y && wasSet == set {
		return false
	}
	v := &in.program.Vars[index]
	in.put(v.column, v.Type.Width(), x, y)
	setBit(in.varFlags(index), bitSet, set)
	for _, t := range v.observers {
		in.flagsOf()[t] &^= bitKnown
		*in.at(in.program.tasks[t].treeWord + treeWake) = 0
	}
	return true
}

func setBit[T ~uint8](flags *T, bit T, on bool) {
	if *flags &^= bit; on {
		*flags |= bit
	}
}
