package main

import (
	"slices"
	"time"

	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

// A contender runs one round from its starting state, and gives its time for one unit of work.
type contender func() time.Duration

// A result is the rounds of each contender.
type result [][]time.Duration

// alternate runs the contenders in turn, round after round, so that other
// load on the machine affects all of them equally.
func alternate(rounds int, contenders ...contender) result {
	r := make(result, len(contenders))
	for range rounds {
		for k, run := range contenders {
			r[k] = append(r[k], run())
		}
	}
	return r
}

func median[T time.Duration | float64](xs []T) T {
	slices.Sort(xs)
	return xs[len(xs)/2]
}

// time is a contender's median round.
func (r result) time(k int) time.Duration { return median(slices.Clone(r[k])) }

// ratio is the median, over the rounds, of one contender's time over another's.
func (r result) ratio(over, under int) float64 {
	var ratios []float64
	for round := range r[over] {
		ratios = append(ratios, float64(r[over][round])/float64(r[under][round]))
	}
	return median(ratios)
}

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

// frames is the median time of a round's frames.
func frames(count int, frame func() time.Duration) time.Duration {
	times := make([]time.Duration, count)
	for i := range times {
		times[i] = frame()
	}
	return median(times)
}

// A rewindable is a real world that goes back to its start for each round, so
// that no velocity decays into denormals.
type rewindable struct {
	*world.World
	start world.Snapshot
}

func newRewindable(content *project.Content, cores int) *rewindable {
	s := &rewindable{World: world.New(content, "main", world.Options{Cores: cores})}
	s.Save(&s.start)
	return s
}

func (s *rewindable) step() { s.Step(input.State{}, nil) }

// behaviorPhase runs whole frames, and takes the world's own timing of that phase.
func (s *rewindable) behaviorPhase(count int) contender {
	return func() time.Duration {
		s.Restore(&s.start)
		return frames(count, func() time.Duration {
			s.step()
			return s.Metrics().Phases[world.BehaviorPhase]
		})
	}
}

func (s *rewindable) wholeFrame(count int) contender {
	return func() time.Duration {
		s.Restore(&s.start)
		return frames(count, func() time.Duration { return timed(s.step) })
	}
}
