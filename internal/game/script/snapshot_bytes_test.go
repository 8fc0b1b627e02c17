package script

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"testing"

	"pinwheel/internal/behavior/interp"
)

func churnChunk() *Chunk {
	chunk, _ := Compile("main.lua", fmt.Appendf(nil, churn+"\nstate.bytes = '\\255\\0'", 0))
	return chunk
}

// churned runs three scripts, and pauses one of them halfway so that events wait for it.
func churned(t testing.TB, chunk *Chunk, frames int) *game {
	g := newGame(t)
	for e := range interp.Entity(3) {
		g.Attach(e+1, chunk, interp.Stream(e))
	}
	for frame := range frames {
		g.paused[2] = frame > frames/2
		g.step(signal("x", 1))
	}
	clear(g.paused)
	return g
}

func (g *game) encode() []byte {
	var snapshot Snapshot
	g.Save(&snapshot)
	data, err := snapshot.Encode()
	if err != nil {
		g.t.Fatal(err)
	}
	return data
}

func TestSnapshotBytesRestoreIntoAFreshRunner(t *testing.T) {
	waited, stopped := false, false
	for frames := 0; frames < 120; frames += 7 {
		original, restored, recompiled := churned(t, churnChunk(), frames), newGame(t), churnChunk()
		waited, stopped = waited || len(original.scripts[1].waiting) > 0, stopped || original.Problems() != nil
		snapshot, err := DecodeSnapshot(original.encode(), func(string) *Chunk { return recompiled })
		if err != nil {
			t.Fatal(err)
		}
		restored.Restore(&snapshot)
		for range 10 {
			if restored.hash() != original.hash() || !bytes.Equal(restored.encode(), original.encode()) {
				t.Fatalf("the runner restored after %d frames differs", frames)
			}
			original.step(signal("x", 2))
			restored.step(signal("x", 2))
		}
	}
	if !waited || !stopped {
		t.Errorf("the snapshots should cover waiting events (%v) and stopped scripts (%v)", waited, stopped)
	}
}

func TestSnapshotBytesNameAMissingScript(t *testing.T) {
	_, err := DecodeSnapshot(churned(t, churnChunk(), 1).encode(), func(string) *Chunk { return nil })
	if err == nil || !strings.Contains(err.Error(), `"main.lua"`) {
		t.Errorf("got %v", err)
	}
}

// decodeAndRun reports whether data decodes. If it does, it must also run.
func decodeAndRun(g *game, chunk *Chunk, data []byte) bool {
	snapshot, err := DecodeSnapshot(data, func(string) *Chunk { return chunk })
	if err == nil {
		g.Restore(&snapshot)
		g.step(signal("x", 1))
	}
	return err == nil
}

func TestDamagedSnapshotBytesNeverPanic(t *testing.T) {
	chunk, g := churnChunk(), newGame(t)
	data := churned(t, chunk, 20).encode()
	for i := range data {
		if decodeAndRun(g, chunk, data[:i]) {
			t.Fatalf("the first %d bytes decode", i)
		}
		for _, flip := range []byte{1, 0x47} {
			data[i] ^= flip
			decodeAndRun(g, chunk, data)
			data[i] ^= flip
		}
	}
}

func FuzzDecodeSnapshot(f *testing.F) {
	chunk := churnChunk()
	f.Add(churned(f, chunk, 20).encode())
	f.Fuzz(func(t *testing.T, data []byte) { decodeAndRun(newGame(t), chunk, data) })
}

func TestRunnersShareAChunkAcrossGoroutines(t *testing.T) {
	chunk := churnChunk()
	want := churned(t, churnChunk(), 40).hash()
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if churned(t, chunk, 40).hash() != want {
				t.Error("a runner among others differs from one alone")
			}
		})
	}
	group.Wait()
}
