package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"math/bits"

	"github.com/jfreymuth/vorbis"
)

const oggMagic = "OggS"

// A page is a piece of one of an Ogg file's interleaved streams.
type page struct {
	bytes    []byte // the whole page
	first    bool   // of its stream
	position int64  // frames up to the end of this page, or -1
	serial   uint32 // of its stream
	sizes    []byte // of its segments; one under 255 ends a packet
	body     []byte
}

// cutPage splits the first page from data. It returns io.EOF if that is cut short.
func cutPage(data []byte) (p page, rest []byte, err error) {
	const headerSize = 27
	if len(data) < headerSize || len(data) < headerSize+int(data[26]) {
		return page{}, nil, io.EOF
	}
	if !bytes.HasPrefix(data, []byte(oggMagic)) {
		return page{}, nil, errors.New("an Ogg page is missing")
	}
	le, start := binary.LittleEndian, headerSize+int(data[26])
	p = page{first: data[5]&2 != 0, position: int64(le.Uint64(data[6:])), serial: le.Uint32(data[14:]), sizes: data[headerSize:start]}
	end := start
	for _, size := range p.sizes {
		end += int(size)
	}
	if end > len(data) {
		return page{}, nil, io.EOF
	}
	p.bytes, p.body = data[:end], data[start:end]
	return p, data[end:], nil
}

// intact checks the page's checksum. Ogg's is CRC-32 with the bits of each
// byte and of the result reversed, and with neither end inverted.
func (p page) intact() bool {
	reversed := make([]byte, len(p.bytes))
	for i, b := range p.bytes {
		reversed[i] = bits.Reverse8(b)
	}
	clear(reversed[22:26])
	sum := ^crc32.Update(math.MaxUint32, crc32.IEEETable, reversed)
	return bits.Reverse32(sum) == binary.LittleEndian.Uint32(p.bytes[22:])
}

// A packetReader reads the packets of one stream, and skips the other streams.
type packetReader struct {
	serial uint32
	page   page // what is left of it
	rest   []byte
}

func (r *packetReader) next() (packet []byte, err error) {
	for {
		for len(r.page.sizes) == 0 || r.page.serial != r.serial {
			r.page, r.rest, err = cutPage(r.rest)
			if err != nil {
				return nil, err
			}
			if !r.page.intact() {
				return nil, errors.New("an Ogg page has the wrong checksum")
			}
		}
		size := r.page.sizes[0]
		packet = append(packet, r.page.body[:size]...)
		r.page.sizes, r.page.body = r.page.sizes[1:], r.page.body[size:]
		if size < 255 {
			return packet, nil
		}
	}
}

// findVorbis returns the serial number of the file's first Vorbis stream.
func findVorbis(data []byte) (uint32, error) {
	if !bytes.HasPrefix(data, []byte(oggMagic)) {
		return 0, errors.New("it does not begin as an Ogg file does")
	}
	found := "no sound"
	for {
		p, rest, err := cutPage(data)
		switch {
		case err != nil:
			return 0, errCutShort
		case !p.first:
			return 0, fmt.Errorf("it holds %s, and an Ogg file must hold Vorbis; convert it, as with: ffmpeg -i IN.ogg -vn -c:a libvorbis OUT.ogg", found)
		case bytes.HasPrefix(p.body, []byte("\x01vorbis")):
			return p.serial, nil
		}
		for magic, codec := range map[string]string{"OpusHead": "Opus", "\x7fFLAC": "FLAC", "Speex": "Speex"} {
			if bytes.HasPrefix(p.body, []byte(magic)) {
				found = codec
			}
		}
		data = rest
	}
}

// oggLength returns the frames in a stream, from its last whole page. If the
// pages are damaged it is unknown, and decoding ends at the damage.
func oggLength(data []byte, serial uint32) (frames int) {
	for {
		p, rest, err := cutPage(data)
		switch {
		case errors.Is(err, io.EOF):
			return frames
		case err != nil:
			return math.MaxInt32
		case p.serial == serial && p.position >= 0:
			frames = int(min(p.position, math.MaxInt32))
			if p.bytes[5]&4 != 0 { // the stream's last page
				return frames
			}
		}
		data = rest
	}
}

func openOgg(data []byte) (*Clip, error) {
	serial, err := findVorbis(data)
	if err != nil {
		return nil, err
	}
	audio := packetReader{serial: serial, rest: data}
	var headers [3][]byte // identification, comments and setup
	for i := range headers {
		headers[i], err = audio.next()
		if errors.Is(err, io.EOF) {
			return nil, errCutShort
		} else if err != nil {
			return nil, err
		}
	}
	identification, setup := headers[0], headers[2]
	if len(identification) < 30 || identification[11] == 0 {
		return nil, errors.New("its Vorbis header is damaged")
	}
	return &Clip{
		rate:       int(binary.LittleEndian.Uint32(identification[12:])),
		length:     oggLength(data, serial),
		newDecoder: func() (decoder, error) { return newVorbisDecoder(identification, setup, audio) },
	}, nil
}

func newVorbisDecoder(identification, setup []byte, audio packetReader) (decoder, error) {
	setup, err := repairSetup(setup)
	if err != nil {
		return nil, err
	}
	var d vorbis.Decoder
	for _, header := range [][]byte{identification, setup} {
		if err := d.ReadHeader(header); err != nil {
			return nil, err
		}
	}
	speakers := map[int]layout{3: "LCR", 4: "LRlr", 5: "LCRlr", 6: "LCRlrE", 7: "LCRlrcE", 8: "LCRlrlrE"}[d.Channels()]
	mix, buffer := newDownmix(d.Channels(), speakers), make([]float32, d.BufferSize())
	var block []frame
	return func() ([]frame, error) {
		packet, err := audio.next()
		if err != nil || len(packet) == 0 {
			return nil, err
		}
		samples, err := d.DecodeInto(packet, buffer)
		block = mix.apply(block[:0], samples)
		return block, err
	}, nil
}
