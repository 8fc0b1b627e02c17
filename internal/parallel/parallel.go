// Package parallel shares a loop among cores. It does not allocate once warm, so a frame may use it.
package parallel

import "sync"

// A Body is a loop over indexes.
type Body interface {
	// RunPart runs the indexes from first up to end. Parts run at the same time, and are numbered in the order of their indexes.
	RunPart(part, first, end int)
}

// A Loop runs one Body at a time. The zero Loop is ready to use, and must not be copied after that.
type Loop struct {
	body         Body
	count, parts int
	helpers      []func() // one for each part after the first
	done         sync.WaitGroup
}

// Below this many indexes, waking another core costs more than it saves.
const minPartSize = 4096

// Parts returns into how many parts Run divides a loop.
func Parts(count, cores int) int { return max(1, min(cores, count/minPartSize)) }

// Run runs a body over the indexes below count, and waits for it.
func (l *Loop) Run(body Body, count, cores int) {
	l.body, l.count, l.parts = body, count, Parts(count, cores)
	for len(l.helpers) < l.parts-1 {
		part := len(l.helpers) + 1
		l.helpers = append(l.helpers, func() {
			defer l.done.Done()
			l.runPart(part)
		})
	}
	l.done.Add(l.parts - 1)
	for _, helper := range l.helpers[:l.parts-1] {
		go helper()
	}
	l.runPart(0)
	l.done.Wait()
}

func (l *Loop) runPart(part int) {
	l.body.RunPart(part, l.count*part/l.parts, l.count*(part+1)/l.parts)
}
