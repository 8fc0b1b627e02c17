package vm

import (
	"sync"
	"sync/atomic"
)

// Below this many rows, waking another core costs more than it saves.
const rowsPerCore = 8 * batchSize

// A job is one group's tick, shared out among the cores a few batches at a time.
type job struct {
	group *group
	next  atomic.Int64
	done  sync.WaitGroup
}

type worker struct {
	batch *Batch
	queue queue
	help  func() // made once, so that starting it allocates nothing
}

func newWorker(rt *Runtime) *worker {
	w := &worker{}
	w.batch = newBatch(rt, &w.queue)
	w.batch.Core = len(rt.workers)
	w.help = func() {
		defer rt.job.done.Done()
		w.work(&rt.job)
	}
	return w
}

func (rt *Runtime) tick(g *group) {
	rt.job.group = g
	rt.job.next.Store(0)
	cores := max(1, min(len(rt.workers), len(g.entities)*(batchSize/rt.batchSize)/rowsPerCore))
	if g.program.oneCore {
		cores = 1
	}
	rt.job.done.Add(cores - 1)
	for _, w := range rt.workers[1:cores] {
		go w.help()
	}
	rt.workers[0].work(&rt.job)
	rt.job.done.Wait()
}

func (w *worker) work(j *job) {
	b, g, size := w.batch, j.group, w.batch.rt.batchSize
	const share = 4
	for {
		end := int(j.next.Add(int64(share * size)))
		base := end - share*size
		if base >= len(g.entities) {
			return
		}
		for ; base < min(end, len(g.entities)); base += size {
			sel := b.chunk(g, base, 0, 0)
			b.fireAll(g.program.triggers[OnTimer], sel)
			b.fireAll(g.program.triggers[OnTick], sel)
			if g.program.Root != nil {
				b.walker.stepRoots(sel)
			}
		}
	}
}
