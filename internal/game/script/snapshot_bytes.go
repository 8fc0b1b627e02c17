package script

import (
	"errors"
	"fmt"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/codec"
	"pinwheel/internal/source"
)

// savedScript is a record as it is written to bytes.
type savedScript struct {
	_                 struct{} `cbor:",toarray"`
	Entity            interp.Entity
	File              string
	Random            interp.Stream
	State, Initial    serialized
	Started, Reloaded bool
	Subscriptions     []savedSubscription
	Waiting           []savedEvent
	Problem           *source.Problem
}

type savedSubscription struct {
	_      struct{} `cbor:",toarray"`
	Name   heap.Handle
	Hook   string
	Entity interp.Entity
}

type savedEvent struct {
	_      struct{} `cbor:",toarray"`
	Signal interp.Signal
	Data   serialized
	Cost   uint32
	Value  types.Value
}

// Encode returns the snapshot as bytes. A script's code is recorded by its file name only.
func (s *Snapshot) Encode() ([]byte, error) {
	saved := make([]savedScript, len(s.records))
	for i, r := range s.records {
		saved[i] = savedScript{
			Entity: r.entity, File: r.chunk.file, Random: r.random, State: r.state, Initial: r.initial,
			Started: r.started, Reloaded: r.reloaded, Problem: r.problem,
		}
		for _, sub := range r.subscriptions {
			saved[i].Subscriptions = append(saved[i].Subscriptions, savedSubscription{Name: sub.name, Hook: sub.hook, Entity: sub.entity})
		}
		for _, e := range r.waiting {
			saved[i].Waiting = append(saved[i].Waiting, savedEvent{Signal: e.Signal, Data: e.data, Cost: uint32(e.cost), Value: e.value})
		}
	}
	return codec.Encode(saved)
}

// DecodeSnapshot reads what Encode wrote. It gets each script's code from
// chunkOf, which returns nil for a file that it does not have.
func DecodeSnapshot(data []byte, chunkOf func(file string) *Chunk) (Snapshot, error) {
	var saved []savedScript
	if err := codec.Decode(data, &saved); err != nil {
		return Snapshot{}, fmt.Errorf("the scripts' state is damaged: %w", err)
	}
	var s Snapshot
	for i, script := range saved {
		if !script.valid() || i > 0 && script.Entity <= saved[i-1].Entity {
			return Snapshot{}, errors.New("the scripts' state is damaged")
		}
		chunk := chunkOf(script.File)
		if chunk == nil {
			return Snapshot{}, fmt.Errorf("the snapshot runs the script %q, which is missing or has errors", script.File)
		}
		s.records = append(s.records, script.record(chunk))
	}
	return s, nil
}

func (s *savedScript) valid() bool {
	// State is empty until the script first runs, and `state` is always a table.
	for _, state := range []serialized{s.State, s.Initial} {
		if state != "" && (state[0] != tagTable || !state.valid(maxStateValues)) {
			return false
		}
	}
	for _, e := range s.Waiting {
		if !e.Value.Type.Valid() || e.Data != "" && !e.Data.valid(maxEventValues) {
			return false
		}
	}
	return s.Entity > 0 && (s.State == "" || s.Initial != "") && len(s.Subscriptions) <= maxSubscriptions && len(s.Waiting) <= maxWaiting
}

func (s *savedScript) record(chunk *Chunk) record {
	r := record{
		entity: s.Entity, chunk: chunk, random: s.Random, state: s.State, initial: s.Initial,
		started: s.Started, reloaded: s.Reloaded, problem: s.Problem,
	}
	for _, sub := range s.Subscriptions {
		r.subscriptions = append(r.subscriptions, subscription{sub.Name, sub.Hook, sub.Entity})
	}
	for _, e := range s.Waiting {
		r.waiting = append(r.waiting, event{e.Signal, e.Data, int(e.Cost), e.Value})
	}
	return r
}
