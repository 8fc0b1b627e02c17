package timeline

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"pinwheel/internal/draw"
)

func TestNeighboringStatesDifferInColor(t *testing.T) {
	distance := func(a, b draw.Color) (sum int) {
		for shift := 8; shift < 32; shift += 8 {
			d := int(a>>shift&255) - int(b>>shift&255)
			sum += max(d, -d)
		}
		return sum
	}
	var colors stateColors
	colors.begin(1)
	random, state, before := rand.New(rand.NewPCG(1, 0)), 0, colors.next("0")
	for range 1000 {
		state = (state + 1 + random.IntN(13)) % 14
		color := colors.next(fmt.Sprint(state))
		if distance(color, before) < 45 {
			t.Fatalf("state %d is %08x, after %08x", state, uint32(color), uint32(before))
		}
		before = color
	}
}
