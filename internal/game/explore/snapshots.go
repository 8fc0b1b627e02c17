package explore

import (
	"cmp"
	"slices"
	"sync"

	"pinwheel/internal/game/world"
)

// snapshots keeps the nodes' snapshots within a budget. A node that has lost its own is reached by replaying
// from an ancestor, so the budget changes how long a search takes, and never what it finds.
type snapshots struct {
	budget  int
	size    int
	holders []*node

	mutex sync.Mutex
	spare []*world.Snapshot // their memory is reused
}

// save takes a snapshot, on any goroutine.
func (s *snapshots) save(w *world.World) *world.Snapshot {
	snapshot := &world.Snapshot{}
	s.mutex.Lock()
	if last := len(s.spare) - 1; last >= 0 {
		snapshot, s.spare = s.spare[last], s.spare[:last]
	}
	s.mutex.Unlock()
	w.Save(snapshot)
	return snapshot
}

// recycle takes back a snapshot that may be nil, on any goroutine.
func (s *snapshots) recycle(snapshot *world.Snapshot) {
	if snapshot != nil {
		s.mutex.Lock()
		s.spare = append(s.spare, snapshot)
		s.mutex.Unlock()
	}
}

// allowance returns the bytes that each of a round's tries may take. Together they have a quarter of the budget.
func (s *snapshots) allowance(tries int) int { return s.budget / 4 / tries }

// keep gives a node a snapshot that may be nil.
func (s *snapshots) keep(n *node, snapshot *world.Snapshot) {
	if snapshot == nil || n.snapshot != nil {
		s.recycle(snapshot)
		return
	}
	n.snapshot = snapshot
	s.size += snapshot.Size()
	s.holders = append(s.holders, n)
}

// evict drops snapshots if they are over their three quarters of the budget. It keeps those
// that would cost the most to do without: recently used, and far from an ancestor that has one.
func (s *snapshots) evict(round int) {
	limit := s.budget / 4 * 3
	if s.size <= limit {
		return
	}
	for _, n := range s.holders {
		n.worth = float64(n.frames-n.parent.nearestSaved().frames) / float64(1+max(0, round-n.used))
	}
	slices.SortStableFunc(s.holders, func(a, b *node) int { return cmp.Compare(b.worth, a.worth) })
	for s.size > limit-limit/16 {
		n := s.holders[len(s.holders)-1]
		s.holders, s.size = s.holders[:len(s.holders)-1], s.size-n.snapshot.Size()
		s.recycle(n.snapshot)
		n.snapshot = nil
	}
}
