package world

import (
	"encoding/binary"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/script"
	"pinwheel/internal/geom"
)

// state is all that is simulated, apart from behaviors and scripts. It is
// plain data, so a snapshot is a copy and a hash is a scan.
type state struct {
	globals

	// By slot.
	living   []vm.Entity // 0 where there is none; apart from records, since it is read at random
	records  []record
	pos, vel []geom.Vec2
	force    []geom.Vec2
	tags     bags
	custom   bags

	order     []vm.Entity // the living, oldest first
	free      []int32     // slots
	buried    []vm.Entity // despawned at the last barrier: their slots wait a frame, so that contacts can end
	collected []vm.Symbol // the scene's own entities that have been despawned

	colliders table[collider]
	bodies    table[project.Body]
	sprites   table[project.Sprite]
	texts     table[project.Text]
	cameras   table[project.Camera]
	healths   table[project.Health]
	hitboxes  table[project.Hitbox]
	tilemaps  table[project.Tilemap]
	bounces   table[bounce]
	lifetimes table[float64] // frames left
	routes    table[route]

	contacts []contact   // each collider's are together, in order
	pending  []vm.Signal // damage that its victim is yet to hear of
	values   []gameValue
	bursts   []Burst
}

type globals struct {
	Scene     vm.Symbol
	Serial    int64
	Ticks     int64 // frames in which the game was not paused
	Paused    bool
	Input     input.State
	PressedAt [input.MaxKeys]int32 // the frame, or 0
	Music     vm.Symbol
	Volume    float64
	Shake     shake
}

// A record is what every entity has and few ops touch.
type record struct {
	ID, Spawner vm.Entity
	Name        vm.Symbol
	Scale       geom.Vec2
	Rotation    float64
	Spec        int32 // in the content's Specs
	Placed      bool  // by the scene, not spawned
	Exempt      bool  // from the game's pause
}

type gameValue struct {
	Name  vm.Symbol
	Type  graph.Type
	Value geom.Vec2
}

func (s *state) copyFrom(o *state) int {
	s.globals = o.globals
	return copySlice(&s.living, o.living) + copySlice(&s.records, o.records) + copySlice(&s.pos, o.pos) + copySlice(&s.vel, o.vel) + copySlice(&s.force, o.force) +
		s.tags.copyFrom(&o.tags) + s.custom.copyFrom(&o.custom) +
		copySlice(&s.order, o.order) + copySlice(&s.free, o.free) + copySlice(&s.buried, o.buried) + copySlice(&s.collected, o.collected) +
		s.colliders.copyFrom(&o.colliders) + s.bodies.copyFrom(&o.bodies) + s.sprites.copyFrom(&o.sprites) + s.texts.copyFrom(&o.texts) +
		s.cameras.copyFrom(&o.cameras) + s.healths.copyFrom(&o.healths) + s.hitboxes.copyFrom(&o.hitboxes) +
		s.tilemaps.copyFrom(&o.tilemaps) + s.bounces.copyFrom(&o.bounces) + s.lifetimes.copyFrom(&o.lifetimes) + s.routes.copyFrom(&o.routes) +
		copySlice(&s.contacts, o.contacts) + copySlice(&s.pending, o.pending) + copySlice(&s.values, o.values) + copySlice(&s.bursts, o.bursts)
}

// A Snapshot is a world at the end of a frame. The zero value is ready for
// Save, which reuses its memory.
type Snapshot struct {
	state     state
	content   *project.Content
	behaviors vm.Snapshot
	scripts   script.Snapshot
	size      int
}

// Size is about how many bytes the snapshot holds.
func (s *Snapshot) Size() int { return s.size }

// Save takes a snapshot, straight after New, Step or Restore.
func (w *World) Save(into *Snapshot) {
	into.content = w.content
	w.rt.Save(&into.behaviors)
	w.scripts.Save(&into.scripts)
	into.size = into.state.copyFrom(&w.state) + into.behaviors.Size() + into.scripts.Size() + 2048
}

// Restore goes to a snapshot of any world of the same project, and to its files.
func (w *World) Restore(from *Snapshot) {
	w.content = from.content
	w.copyFrom(&from.state)
	w.rt.Restore(&from.behaviors)
	w.scripts.Restore(&from.scripts)
	w.clearOutput()
	w.dying, w.nextScene = w.dying[:0], 0
	w.indexNames()
}

// Hash sums up all simulated state, and nothing else.
func (w *World) Hash() uint64 {
	h := hasher{}
	hashOf(&h, &w.globals)
	h.Int(w.rt.Frame())
	for _, e := range slices.Concat(w.order, w.buried) {
		slot := e.Slot()
		r := w.records[slot]
		h.Floats(float64(r.ID), float64(r.Spawner), float64(r.Name), r.Scale.X, r.Scale.Y, r.Rotation)
		h.Floats(w.pos[slot].X, w.pos[slot].Y, w.vel[slot].X, w.vel[slot].Y, w.force[slot].X, w.force[slot].Y)
		h.Bools(w.Alive(e), r.Placed, r.Exempt)
		for _, bag := range [...]*bags{&w.tags, &w.custom} {
			for key, value := range bag.all(slot) {
				h.Floats(float64(key), value)
			}
			h.Int(0)
		}
		hashOf(&h, w.colliders.at(slot))
		hashOf(&h, w.bodies.at(slot))
		hashOf(&h, w.sprites.at(slot))
		hashOf(&h, w.texts.at(slot))
		hashOf(&h, w.cameras.at(slot))
		hashOf(&h, w.healths.at(slot))
		hashOf(&h, w.hitboxes.at(slot))
		hashOf(&h, w.tilemaps.at(slot))
		hashOf(&h, w.bounces.at(slot))
		hashOf(&h, w.lifetimes.at(slot))
		hashOf(&h, w.routes.at(slot))
		w.rt.HashEntity(&h.Hash, e)
	}
	hashOf(&h, &w.collected)
	hashOf(&h, &w.contacts)
	hashOf(&h, &w.pending)
	hashOf(&h, &w.values)
	hashOf(&h, &w.bursts)
	w.rt.Hash(&h.Hash)
	w.scripts.Hash(&h.Hash)
	return h.Sum()
}

type hasher struct {
	vm.Hash
	bytes []byte
}

// hashOf adds every field of some plain data, so that a new field cannot be forgotten.
func hashOf[T any](h *hasher, data *T) {
	if data == nil {
		h.Int(0)
		return
	}
	var err error
	if h.bytes, err = binary.Append(h.bytes[:0], binary.LittleEndian, *data); err != nil {
		panic("simulated state must be plain data: " + err.Error())
	}
	h.Int(int64(len(h.bytes)))
	h.bytes = append(h.bytes, make([]byte, 7)...)
	for i := 0; i+8 <= len(h.bytes); i += 8 {
		h.Int(int64(binary.LittleEndian.Uint64(h.bytes[i:])))
	}
}
