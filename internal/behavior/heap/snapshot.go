package heap

import (
	"slices"

	"pinwheel/internal/codec"
)

// A Snapshot is the values that a heap had at one time. It shares them with
// the heap and with other snapshots, so taking one copies nothing.
type Snapshot struct {
	objects  []*object
	newBytes int
}

// Save takes a snapshot.
func (h *Heap) Save() Snapshot {
	s := Snapshot{objects: slices.Clip(h.objects), newBytes: h.bytes - h.savedBytes}
	h.savedCount, h.savedBytes = len(h.objects), h.bytes
	return s
}

// Restore makes sure that the heap has every value of a snapshot, which may be
// of another heap with the same base. What else it has is left for a collection.
func (h *Heap) Restore(s Snapshot) {
	isPrefix := len(s.objects) > 0 && len(s.objects) <= len(h.objects) && &s.objects[0] == &h.objects[0]
	if isPrefix {
		return
	}
	for _, o := range s.objects {
		if h.table.Load().find(o.handle) == nil {
			h.add(o)
		}
	}
}

// Size is about how many bytes the snapshot holds that the one before it does not.
func (s Snapshot) Size() int { return s.newBytes }

// An encodedObject has no handle, since that follows from the content.
type encodedObject struct {
	_          struct{} `cbor:",toarray"`
	Text       string
	Numbers    []float64
	HasHandles bool
}

// MarshalCBOR encodes every value of the snapshot.
func (s Snapshot) MarshalCBOR() ([]byte, error) {
	encoded := make([]encodedObject, len(s.objects))
	for i, o := range s.objects {
		encoded[i] = encodedObject{Text: o.text, Numbers: o.numbers, HasHandles: o.hasHandles}
	}
	return codec.Encode(encoded)
}

// UnmarshalCBOR is the opposite of MarshalCBOR.
func (s *Snapshot) UnmarshalCBOR(data []byte) error {
	var encoded []encodedObject
	if err := codec.Decode(data, &encoded); err != nil {
		return err
	}
	var h Heap
	for _, e := range encoded {
		h.Intern(e.Text)
		h.InternTuple(e.Numbers, e.HasHandles)
	}
	*s = h.Save()
	return nil
}
