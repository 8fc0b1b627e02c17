package export

import (
	"encoding/binary"
	"slices"
)

// dataSegmentStart begins a segment that is copied to a constant address, which follows it.
const dataSegmentStart = "\x00\x41"

// endOfAddress follows a segment's address.
const endOfAddress = "\x0b"

// mergeData rewrites a WebAssembly module to have one data segment. Go's linker leaves out runs of zeros by
// making 100,000 segments, whose addresses compress far worse than the zeros. A module of any other form is returned as it is.
func mergeData(module []byte) []byte {
	const dataSection = 11
	r := wasmReader{rest: module}
	r.expect("\x00asm\x01\x00\x00\x00")
	for len(r.rest) > 0 {
		before := module[:len(module)-len(r.rest)]
		id := r.number()
		section := r.bytes(r.number())
		if id != dataSection {
			continue
		}
		memory, ok := initialMemory(section, 2*len(module))
		if !ok {
			break
		}
		const count, address = "\x01", "\x00"
		merged := appendSized([]byte(count+dataSegmentStart+address+endOfAddress), memory)
		return slices.Concat(before, appendSized([]byte{dataSection}, merged), r.rest)
	}
	return module
}

// initialMemory returns what a data section's segments write, if that is at most limit bytes from address 0.
func initialMemory(section []byte, limit int) (memory []byte, ok bool) {
	r := wasmReader{rest: section}
	for range r.number() {
		r.expect(dataSegmentStart)
		address := r.number()
		r.expect(endOfAddress)
		data := r.bytes(r.number())
		end := address + len(data)
		if r.failed || end > limit {
			return nil, false
		}
		memory = append(memory, make([]byte, max(0, end-len(memory)))...)
		copy(memory[address:], data)
	}
	return memory, !r.failed
}

func appendSized(to, data []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}

// A wasmReader reads zeros and has nothing left once it has failed.
type wasmReader struct {
	rest   []byte
	failed bool
}

func (r *wasmReader) fail() { r.rest, r.failed = nil, true }

func (r *wasmReader) number() int {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n >= 1<<30 {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

func (r *wasmReader) bytes(n int) []byte {
	if n > len(r.rest) {
		r.fail()
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *wasmReader) expect(text string) {
	if string(r.bytes(len(text))) != text {
		r.fail()
	}
}
