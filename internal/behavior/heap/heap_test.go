package heap

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"pinwheel/internal/codec"
)

func TestEqualValuesHaveEqualHandlesInAnyHeap(t *testing.T) {
	a, b := New(nil), New(nil)
	b.Intern("first in b only")
	if a.Intern("text") != b.Intern("text") || a.InternTuple([]float64{1, 2}, false) != b.InternTuple([]float64{1, 2}, false) {
		t.Error("a handle depends on the heap")
	}
	handles := []Handle{a.InternTuple(nil, false), a.InternTuple([]float64{0}, false), a.InternTuple([]float64{0, 0}, false), a.InternTuple([]float64{0}, true)}
	slices.Sort(handles)
	if len(slices.Compact(handles)) != 4 {
		t.Errorf("different tuples share a handle: %v", handles)
	}
}

func TestCollectFreesOnlyWhatNothingRefersTo(t *testing.T) {
	names := New(nil)
	name := names.Intern("a name")
	h := New(names)
	item, garbage := h.Intern("item"), h.Intern("garbage")
	list := h.InternTuple([]float64{3, float64(item)}, true)
	h.Collect(func(m *Marker) { m.KeepAll([]float64{-1, 0.5, 1e300, float64(list)}) })
	if h.Text(item) != "item" || len(h.Tuple(list)) != 2 || h.Text(name) != "a name" {
		t.Error("a value in use was freed")
	}
	if h.Text(garbage) != "" {
		t.Error("garbage was kept")
	}
}

func TestSizeStaysBoundedAndSnapshotsKeepTheirValues(t *testing.T) {
	h := New(nil)
	text := func(i int) string { return fmt.Sprint(i, strings.Repeat("x", 60_000)) }
	first := h.Intern(text(0))
	early := h.Save()
	for i := 1; i <= 200; i++ {
		latest := h.Intern(text(i))
		if h.NeedsCollection() {
			h.Collect(func(m *Marker) { m.Keep(latest) })
		}
		if h.Size() > 500_000 {
			t.Fatalf("the heap has %d bytes after %d texts", h.Size(), i)
		}
	}
	if h.Text(first) != "" {
		t.Fatal("the first text was never freed")
	}
	h.Restore(early)
	if h.Text(first) != text(0) {
		t.Error("restoring did not bring the first text back")
	}
}

func TestASnapshotCountsOnlyWhatIsNewAndAllocatesNothing(t *testing.T) {
	h := New(nil)
	table := h.Intern(strings.Repeat("x", 10_000))
	if size := h.Save().Size(); size < 10_000 {
		t.Errorf("the first snapshot has the size %d", size)
	}
	small := h.Intern("y")
	h.Collect(func(m *Marker) { m.KeepAll([]float64{float64(table), float64(small)}) })
	if size := h.Save().Size(); size == 0 || size > 200 {
		t.Errorf("the second snapshot has the size %d", size)
	}
	if n := testing.AllocsPerRun(10, func() { h.Restore(h.Save()) }); n != 0 {
		t.Errorf("saving and restoring allocates %v times", n)
	}
}

func TestASnapshotEncodes(t *testing.T) {
	h := New(nil)
	text := h.Intern("not UTF-8: \xff")
	list := h.InternTuple([]float64{float64(text)}, true)
	data, err := codec.Encode(h.Save())
	if err != nil {
		t.Fatal(err)
	}
	var decoded Snapshot
	if err := codec.Decode(data, &decoded); err != nil {
		t.Fatal(err)
	}
	fresh := New(nil)
	fresh.Restore(decoded)
	fresh.Collect(func(m *Marker) { m.Keep(list) })
	if got := fresh.Text(Handle(fresh.Tuple(list)[0])); got != "not UTF-8: \xff" {
		t.Errorf("the text is %q", got)
	}
}

func TestInterningOnSeveralGoroutines(t *testing.T) {
	h := New(nil)
	var done sync.WaitGroup
	for range 4 {
		done.Go(func() {
			for i := range 2000 {
				text := fmt.Sprint(i)
				handle := h.Intern(text)
				if h.Text(handle) != text {
					t.Errorf("%q was lost", text)
				}
			}
		})
	}
	done.Wait()
	if len(h.objects) != 2000 {
		t.Errorf("there are %d objects", len(h.objects))
	}
}
