package sound

import "math"

// A layout has a letter for each channel: L, C or R for a front speaker, l, c
// or r for one at the side or the back, and E for low-frequency effects.
type layout string

// A downmix is each channel's gain on the left and on the right.
type downmix []frame

// newDownmix uses the usual gains, scaled so that the sum cannot clip. The
// low-frequency channel is left out, and a channel past the layout's end is centered.
func newDownmix(channels int, speakers layout) downmix {
	if channels <= 2 {
		speakers = [...]layout{1: "C", 2: "LR"}[channels]
	}
	const half = math.Sqrt2 / 2 // of the power
	gains := map[byte]frame{'L': {1, 0}, 'R': {0, 1}, 'C': {half, half}, 'l': {half, 0}, 'r': {0, half}, 'c': {0.5, 0.5}}
	mix := make(downmix, channels)
	var total frame
	for i := range mix {
		mix[i] = gains['c']
		if i < len(speakers) {
			mix[i] = gains[speakers[i]]
		}
		total = frame{total[0] + mix[i][0], total[1] + mix[i][1]}
	}
	scale := max(total[0], total[1])
	for i, gain := range mix {
		mix[i] = frame{gain[0] / scale, gain[1] / scale}
	}
	return mix
}

// apply appends interleaved samples to frames as stereo.
func (mix downmix) apply(frames []frame, samples []float32) []frame {
	for ; len(samples) >= len(mix); samples = samples[len(mix):] {
		var sum frame
		for i, gain := range mix {
			x := max(-1, min(1, samples[i]))
			if !math.IsNaN(float64(x)) {
				sum = frame{sum[0] + gain[0]*x, sum[1] + gain[1]*x}
			}
		}
		frames = append(frames, sum)
	}
	return frames
}
