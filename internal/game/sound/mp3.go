package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"

	"github.com/hajimehoshi/go-mp3"
)

// A packet is what MP3 calls a frame: a header of four bytes, perhaps a
// checksum, side information, and main data.
type packet []byte

// The versions of MPEG audio, as a header numbers them.
const (
	mpeg25 = 0
	mpeg2  = 2
	mpeg1  = 3
)

func (p packet) version() byte { return p[1] >> 3 & 3 }
func (p packet) layer() byte   { return 4 - p[1]>>1&3 }
func (p packet) mono() bool    { return p[3]>>6 == 3 }

// hasHeader reports whether p starts with a header that states a bit rate.
func (p packet) hasHeader() bool {
	return len(p) >= 4 && p[0] == 0xff && p[1]>>5 == 7 && p.version() != 1 && p.layer() != 4 &&
		p[2]>>4 != 0 && p[2]>>4 != 15 && p[2]>>2&3 != 3
}

func (p packet) rate() int {
	return [...]int{44100, 48000, 32000}[p[2]>>2&3] / [...]int{mpeg1: 1, mpeg2: 2, mpeg25: 4}[p.version()]
}

func (p packet) frames() int {
	if p.version() == mpeg1 {
		return 1152
	}
	return 576
}

// size returns the bytes in a layer 3 packet, according to its header.
func (p packet) size() int {
	kilobits := [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	if p.version() == mpeg1 {
		kilobits = [...]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	}
	return p.frames()/8*kilobits[p[2]>>4]*1000/p.rate() + int(p[2]>>1&1)
}

func (p packet) sideInfoSize() int {
	switch {
	case p.version() == mpeg1 && !p.mono():
		return 32
	case p.version() == mpeg1 || !p.mono():
		return 17
	}
	return 9
}

// split returns the side information and the main data.
func (p packet) split() (sideInfo, mainData []byte) {
	start := 4
	if p[1]&1 == 0 {
		start += 2 // a checksum
	}
	return p[start:][:p.sideInfoSize()], p[start+p.sideInfoSize():]
}

// continues reports whether p starts with a layer 3 header that can follow first's.
func (p packet) continues(first packet) bool {
	return p.hasHeader() && p.layer() == 3 && p.rate() == first.rate()
}

// skipID3 returns data without the ID3v2 tags at its start, in which a picture may look like sound.
func skipID3(data []byte) []byte {
	for len(data) >= 10 && bytes.HasPrefix(data, []byte("ID3")) {
		size := 0
		for _, b := range data[6:10] {
			size = size<<7 | int(b&0x7f)
		}
		data = data[min(10+size, len(data)):]
	}
	return data
}

// findPackets returns a file's whole packets, and skips what is not one. To
// count after anything else, a packet must end the file or have another after it.
func findPackets(data []byte) (packets []packet) {
	inStep := false
	for rest := packet(skipID3(data)); len(rest) > 0; {
		first := rest
		if len(packets) > 0 {
			first = packets[0]
		}
		whole := rest.continues(first) && rest.size() <= len(rest)
		inStep = whole && (inStep || rest.size() == len(rest) || rest[rest.size():].continues(first))
		if inStep {
			packets, rest = append(packets, rest[:rest.size()]), rest[rest.size():]
		} else {
			rest = skipID3(rest[1:])
		}
	}
	return packets
}

// readXing reads the header that encoders put in a first packet with no sound.
// It says how many frames they added at the start and at the end.
func readXing(p packet) (delay, padding int, found bool) {
	tag := p[4+p.sideInfoSize():]
	if len(tag) < 8 || string(tag[:4]) != "Xing" && string(tag[:4]) != "Info" {
		return 0, 0, false
	}
	// Flags say which fields come first: three of 4 bytes, and one of 100.
	flags := tag[7]
	lame := tag[min(8+4*bits.OnesCount8(flags&0b1011)+100*int(flags>>2&1), len(tag)):]
	if len(lame) < 24 || lame[0] == 0 {
		return 0, 0, true
	}
	const decoderDelay = 529
	both := int(binary.BigEndian.Uint32(lame[20:]))
	return both>>12&0xfff + decoderDelay, max(both&0xfff-decoderDelay, 0), true
}

func openMP3(data []byte) (*Clip, error) {
	packets := findPackets(data)
	if len(packets) == 0 {
		return nil, errors.New("it has no MPEG layer 3 sound at a standard bit rate; export it again as MP3, Ogg Vorbis or WAV")
	}
	first := packets[0]
	if first.rate() == 8000 {
		return nil, errors.New("an MP3 at 8,000 Hz is not supported; export it at 11,025 Hz or more")
	}
	delay, padding, found := readXing(first)
	if found {
		packets = packets[1:]
	}
	if len(packets) == 0 {
		return nil, errCutShort
	}
	return &Clip{
		rate: first.rate(), delay: delay, length: max(len(packets)*first.frames()-delay-padding, 0),
		newDecoder: func() (decoder, error) { return newMP3Decoder(packets) },
	}, nil
}

func newMP3Decoder(packets []packet) (decoder, error) {
	input := &packetFeed{count: len(packets), packet: func(i int) packet { return packets[i] }}
	if packets[0].version() != mpeg1 {
		input.packet = newRepacker(packets).packet
	}
	d, err := mp3.NewDecoder(input)
	if err != nil {
		return nil, err
	}
	pcm := make([]byte, 4*packets[0].frames())
	var block []frame
	return func() ([]frame, error) {
		n, err := d.Read(pcm)
		block = block[:0]
		for i := 0; i+4 <= n; i += 4 {
			block = append(block, frame{int16Sample(pcm[i:]), int16Sample(pcm[i+2:])})
		}
		return block, err
	}, nil
}

// A packetFeed is an io.Reader over packets, each made when it is reached.
type packetFeed struct {
	packet      func(i int) packet
	next, count int
	unread      packet
}

func (f *packetFeed) Read(p []byte) (int, error) {
	if len(f.unread) == 0 {
		if f.next == f.count {
			return 0, io.EOF
		}
		f.unread = f.packet(f.next)
		f.next++
	}
	n := copy(p, f.unread)
	f.unread = f.unread[n:]
	return n, nil
}
