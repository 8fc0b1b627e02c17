package interp

import (
	"sync"
	"sync/atomic"

	"pinwheel/internal/behavior/ops"
)

// Below this many rows, waking another core costs more than it saves.
const rowsPerCore = 8 * batchSize

// A job is one group's tick, shared out among the cores a few batches at a time.
type job struct {
	group     *group
	batchSize int
	next      atomic.Int64
	done      sync.WaitGroup
}

// A worker is what one core needs.
type worker struct {
	_             [64]byte // keeps each core's meter on a cache line of its own
	batch         *Batch
	meter         meter
	queue         queue
	workAndSignal func() // made once, so that starting it allocates nothing
}

func newWorker(rt *Runtime, core int) *worker {
	w := &worker{}
	w.batch = newBatch(rt, &w.queue, &w.meter, core)
	w.workAndSignal = func() {
		defer rt.job.done.Done()
		w.work(&rt.job)
	}
	return w
}

// tick runs a group's timers, ticks and roots, on as many cores as pay.
func (rt *Runtime) tick(g *group) {
	rt.job.group, rt.job.batchSize = g, rt.planBatches(g)
	rt.job.next.Store(0)
	cores := max(1, min(len(rt.workers), len(g.entities)*(batchSize/rt.batchSize)/rowsPerCore))
	if g.program.oneCore || rt.meter().metered {
		cores = 1
	}
	rt.job.done.Add(cores - 1)
	for _, w := range rt.workers[1:cores] {
		go w.workAndSignal()
	}
	rt.workers[0].work(&rt.job)
	rt.job.done.Wait()
	for _, w := range rt.workers[1:cores] {
		rt.meter().work += w.meter.work
		w.meter.work = 0
	}
}

func (w *worker) work(j *job) {
	b, g, size := w.batch, j.group, j.batchSize
	const batchesAtOnce = 4
	for {
		end := int(j.next.Add(int64(batchesAtOnce * size)))
		first := end - batchesAtOnce*size
		if first >= len(g.entities) {
			return
		}
		for ; first < min(end, len(g.entities)); first += size {
			sel := b.bindRunning(g, first, size, 0, 0)
			b.fireAll(g.program.Triggers(ops.OnTimer), sel)
			b.fireAll(g.program.Triggers(ops.OnTick), sel)
			if g.program.Root != nil {
				b.walker.stepRoots(sel)
			}
		}
	}
}

// eachBatch visits every worker's batch, and those nested in it.
func (rt *Runtime) eachBatch(visit func(*Batch)) {
	for _, w := range rt.workers {
		for b := w.batch; b != nil; b = b.nested {
			visit(b)
		}
	}
}
