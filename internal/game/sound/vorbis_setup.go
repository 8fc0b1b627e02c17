package sound

import (
	"errors"
	"math/bits"
)

// maxCodebookValues limits the memory that a Vorbis header can ask for.
const maxCodebookValues = 1 << 22

// A bitCopier copies bits, lowest first, and can insert others.
type bitCopier struct {
	in, out       []byte
	read, written int // bits
}

// copy copies n bits, or as many as are left, and returns the first 30 as a number.
func (c *bitCopier) copy(n int) (value int) {
	for i := range min(n, 8*len(c.in)-c.read) {
		bit := c.in[c.read/8] >> (c.read % 8) & 1
		c.read++
		c.write(bit)
		if i < 30 {
			value |= int(bit) << i
		}
	}
	return value
}

func (c *bitCopier) write(bit byte) {
	if c.written%8 == 0 {
		c.out = append(c.out, 0)
	}
	c.out[c.written/8] |= bit << (c.written % 8)
	c.written++
}

// repairSetup returns a Vorbis setup header that the library reads correctly.
// A floor with no partitions, as 5.1 files have for their low-frequency
// channel, has no classes either. The library reads one, so one is inserted.
func repairSetup(setup []byte) ([]byte, error) {
	c := &bitCopier{in: setup}
	c.copy(8 * len("\x05vorbis"))
	room := maxCodebookValues
	for range c.copy(8) + 1 {
		c.copy(24) // a fixed pattern
		dimensions, entries := c.copy(16), c.copy(24)
		room -= entries * dimensions
		if dimensions == 0 || room < 0 {
			return nil, errors.New("its Vorbis codebooks are not valid")
		}
		c.copyCodebook(dimensions, entries)
	}
	c.copy(16 * (c.copy(6) + 1)) // placeholders
	for range c.copy(6) + 1 {
		if c.copy(16) == 0 {
			c.copy(8 + 16 + 16 + 6 + 8) // the settings of a floor of type 0
			c.copy(8 * (c.copy(4) + 1)) // its codebooks
		} else {
			c.copyFloor1()
		}
	}
	c.copy(8 * len(setup))
	return c.out, nil
}

func (c *bitCopier) copyCodebook(dimensions, entries int) {
	ordered := c.copy(1) == 1
	if ordered {
		for length, left := c.copy(5)+1, entries; left > 0 && length <= 32; length++ {
			left -= c.copy(bits.Len(uint(left)))
		}
	} else {
		sparse := c.copy(1) == 1
		for range entries {
			if !sparse || c.copy(1) == 1 {
				c.copy(5)
			}
		}
	}
	lookup, values := c.copy(4), entries*dimensions
	if lookup == 1 {
		values = integerRoot(entries, dimensions)
	}
	if lookup != 0 {
		c.copy(32 + 32) // the minimum and the step
		width := c.copy(4) + 1
		c.copy(1 + values*width)
	}
}

func (c *bitCopier) copyFloor1() {
	partitions, classes := make([]int, c.copy(5)), 0
	for i := range partitions {
		partitions[i] = c.copy(4)
		classes = max(classes, partitions[i]+1)
	}
	if classes == 0 {
		for range 3 + 2 + 8 { // a class of one dimension, no subclass and no codebook
			c.write(0)
		}
	}
	dimensions := make([]int, classes)
	for i := range dimensions {
		dimensions[i] = c.copy(3) + 1
		subclassBits := c.copy(2)
		c.copy(8*min(subclassBits, 1) + 8<<subclassBits) // codebooks
	}
	c.copy(2) // the multiplier
	width := c.copy(4)
	for _, class := range partitions {
		c.copy(dimensions[class] * width)
	}
}

// integerRoot returns the greatest integer whose nth power is at most x.
func integerRoot(x, n int) int {
	for root := 1; ; root++ {
		power := 1
		for i := 0; i < n && power <= x; i++ {
			power *= root
		}
		if power > x {
			return root - 1
		}
	}
}
