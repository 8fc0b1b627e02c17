package export

import (
	"bytes"
	"testing"
)

const (
	wasmHeader    = "\x00asm\x01\x00\x00\x00" + "\x01\x02ab"
	wasmTrailer   = "\x00\x01z"
	threeSegments = wasmHeader + "\x0b\x14\x03" + "\x00\x41\x01\x0b\x01A" + "\x00\x41\x06\x0b\x02CD" + "\x00\x41\x03\x0b\x01B" + wasmTrailer
)

func TestMergingDataKeepsMemoryAndTheOtherSections(t *testing.T) {
	const want = wasmHeader + "\x0b\x0e\x01" + "\x00\x41\x00\x0b\x08" + "\x00A\x00B\x00\x00CD" + wasmTrailer
	if got := string(mergeData([]byte(threeSegments))); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	const passive = wasmHeader + "\x0b\x04\x01" + "\x01\x01A"
	for _, other := range []string{"", "#!/bin/sh", wasmHeader, threeSegments[:20], passive} {
		if got := string(mergeData([]byte(other))); got != other {
			t.Errorf("%q became %q", other, got)
		}
	}
}

func FuzzMergeData(f *testing.F) {
	f.Add([]byte(threeSegments))
	f.Fuzz(func(t *testing.T, module []byte) {
		once := mergeData(module)
		if twice := mergeData(once); !bytes.Equal(once, twice) {
			t.Errorf("merging again changes %q to %q", once, twice)
		}
	})
}
