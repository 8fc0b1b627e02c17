package heap

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"
)

// An object is one stored value. It is never changed, so heaps and snapshots share it.
type object struct {
	handle     Handle
	text       string
	numbers    []float64
	hasHandles bool // some of the numbers are handles
	innerSize  int  // the DeepSize of those, added up
}

func (o *object) size() int {
	const overhead = 96 // the object, and its places in the table and the list
	return overhead + len(o.text) + 8*len(o.numbers)
}

// A Heap stores values by handle. The zero value is an empty heap.
//
// Reading and interning are safe on several goroutines. Collect, Save and
// Restore must not run at the same time as any other method.
type Heap struct {
	base  *Heap
	table atomic.Pointer[table]

	lock    sync.Mutex // held while adding
	objects []*object  // oldest first. It is only appended to, so a snapshot is a prefix of it
	bytes   int

	savedCount int // how many of the objects the latest snapshot has
	savedBytes int
	liveBytes  int // what the latest collection kept
	rootCount  int // how many handles it had to look at
}

// New makes a heap that also has every value of base, which may be nil. Base
// is for the names that files spell. It is only read, and must never be collected.
func New(base *Heap) *Heap { return &Heap{base: base} }

// Intern stores a text, and gives its handle.
func (h *Heap) Intern(text string) Handle {
	handle := HandleOf(text)
	if handle != 0 && h.table.Load().find(handle) == nil {
		h.add(&object{handle: handle, text: text})
	}
	return handle
}

// InternTuple stores a copy of some numbers, and gives its handle. If any of
// them is a handle, hasHandles must be set, so that its value is kept too.
func (h *Heap) InternTuple(numbers []float64, hasHandles bool) Handle {
	handle := handleOfTuple(numbers, hasHandles)
	if handle != 0 && h.table.Load().find(handle) == nil {
		o := &object{handle: handle, numbers: slices.Clone(numbers), hasHandles: hasHandles}
		for i := 0; hasHandles && i < len(numbers); i++ {
			if isHandle(numbers[i]) {
				o.innerSize = min(o.innerSize+h.DeepSize(Handle(numbers[i])), math.MaxInt32)
			}
		}
		h.add(o)
	}
	return handle
}

// Text is the text that a handle refers to, or "" if there is none.
func (h *Heap) Text(handle Handle) string {
	if o := h.find(handle); o != nil {
		return o.text
	}
	return ""
}

// Texts lists the heap's own texts, oldest first.
func (h *Heap) Texts() (texts []string) {
	h.lock.Lock()
	defer h.lock.Unlock()
	for _, o := range h.objects {
		if o.text != "" {
			texts = append(texts, o.text)
		}
	}
	return texts
}

// Tuple is the numbers that a handle refers to, or nil. The caller must not change them.
func (h *Heap) Tuple(handle Handle) []float64 {
	if o := h.find(handle); o != nil {
		return o.numbers
	}
	return nil
}

// DeepSize is about how many bytes a value would take if it shared nothing.
// That can be far more than the heap holds, as when a list has one long list many times.
func (h *Heap) DeepSize(handle Handle) int {
	if o := h.find(handle); o != nil {
		return len(o.text) + 8*len(o.numbers) + o.innerSize
	}
	return 0
}

// Size is about how many bytes the heap's own values take, garbage included.
func (h *Heap) Size() int {
	h.lock.Lock()
	defer h.lock.Unlock()
	return h.bytes
}

func (h *Heap) find(handle Handle) *object {
	o := h.table.Load().find(handle)
	if o == nil && h.base != nil {
		return h.base.find(handle)
	}
	return o
}

func (h *Heap) add(o *object) {
	h.lock.Lock()
	defer h.lock.Unlock()
	t := h.table.Load()
	if t.find(o.handle) != nil {
		return
	}
	h.objects = append(h.objects, o)
	h.bytes += o.size()
	if t.hasRoomFor(len(h.objects)) {
		t.insert(o)
	} else {
		h.table.Store(newTable(h.objects))
	}
}
