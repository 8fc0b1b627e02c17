package sound

import (
	"encoding/binary"
	"slices"
)

// A repacker rewrites MPEG-2 and MPEG-2.5 packets, with the same sound, into
// ones that the MP3 library reads correctly. The library gets the size of a
// padded MPEG-2 packet wrong, so every packet becomes an unpadded one at the
// top bit rate. It refuses MPEG-2.5, which at 11,025 and 12,000 Hz is coded
// exactly as MPEG-2 is at 16,000 Hz, and so is given that header.
//
// A packet's coded sound may begin up to 255 bytes before its own main data,
// in that of earlier packets. The first byte of its side information says how far.
type repacker struct {
	packets []packet
	borrows []byte // that first byte, for each new packet and one past the end
}

func newRepacker(packets []packet) *repacker {
	r := &repacker{packets, make([]byte, len(packets)+1)}
	for i, p := range slices.Backward(packets) {
		excess := codedSize(p) + int(r.borrows[i+1]) - capacity(newHeader(p))
		r.borrows[i] = byte(max(0, min(excess, 255)))
	}
	r.borrows[0] = 0
	return r
}

// newHeader returns p's header as MPEG-2 at 160 kbit/s, with no checksum or padding.
func newHeader(p packet) packet {
	rate := p[2] & 0b1100
	if p.version() == mpeg25 {
		rate = 0b1000
	}
	return packet{0xff, 0xf3, 14<<4 | rate, p[3]}
}

// capacity returns the bytes of main data that follow a header with no checksum.
func capacity(header packet) int { return header.size() - 4 - header.sideInfoSize() }

// codedSize returns the bytes of a packet's coded sound.
func codedSize(p packet) int {
	sideInfo, _ := p.split()
	bitsAt := func(offset int) int { return int(binary.BigEndian.Uint32(sideInfo[offset/8:]) << (offset % 8) >> 20) }
	if p.mono() {
		return (bitsAt(9) + 7) / 8
	}
	return (bitsAt(10) + bitsAt(73) + 7) / 8
}

// coded returns the coded sound of packet i. Bytes that the file lacks are zero.
func (r *repacker) coded(i int) []byte {
	if i == len(r.packets) {
		return nil
	}
	sideInfo, own := r.packets[i].split()
	borrowed := int(sideInfo[0])
	coded := make([]byte, borrowed+max(len(own), codedSize(r.packets[i]), 255))
	copy(coded[borrowed:], own)
	for earlier := i - 1; earlier >= 0 && borrowed > 0; earlier-- {
		_, data := r.packets[earlier].split()
		n := min(borrowed, len(data))
		borrowed -= n
		copy(coded[borrowed:], data[len(data)-n:])
	}
	return coded
}

// packet returns the new packet i.
func (r *repacker) packet(i int) packet {
	header := newHeader(r.packets[i])
	sideInfo, _ := r.packets[i].split()
	mainData := make([]byte, capacity(header))
	copy(mainData, r.coded(i)[r.borrows[i]:])
	lent := int(r.borrows[i+1])
	copy(mainData[len(mainData)-lent:], r.coded(i + 1)[:lent])
	return slices.Concat(header, packet{r.borrows[i]}, sideInfo[1:], mainData)
}
