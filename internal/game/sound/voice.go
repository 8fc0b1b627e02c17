package sound

// A cachedClip is a short clip, decoded as far as any voice has played it.
type cachedClip struct {
	frames []frame
	stream stream
}

// from returns frames from a position on, or none at the end.
func (c *cachedClip) from(position int) []frame {
	if position == len(c.frames) {
		block := c.stream.next()
		c.frames = append(c.frames, block...)
		if len(block) == 0 {
			c.stream.decode = nil // frees the decoder's tables
		}
	}
	return c.frames[position:]
}

// A voice is a clip that is playing.
type voice struct {
	clip           *Clip
	volume         float32
	loops          bool
	started, ended bool

	cached   *cachedClip // nil for a long clip, which is read from stream
	stream   stream
	position int // the frames fetched in this pass through the clip
	unread   []frame

	// The output is between these two frames, phase/Rate of the way.
	before, after frame
	phase         int
}

// addTo adds the voice to out, resampled by linear interpolation.
func (v *voice) addTo(out []frame) {
	if !v.started {
		v.started, v.phase = true, Rate
		v.advance()
	}
	for i := range out {
		for ; v.phase >= Rate && !v.ended; v.phase -= Rate {
			v.advance()
		}
		if v.ended {
			return
		}
		t := float32(v.phase) / Rate
		for side := range 2 {
			out[i][side] += (v.before[side] + (v.after[side]-v.before[side])*t) * v.volume
		}
		v.phase += v.clip.rate
	}
}

// advance moves on by one of the clip's frames.
func (v *voice) advance() {
	if len(v.unread) == 0 {
		v.fetch()
	}
	if len(v.unread) == 0 && v.loops {
		v.position, v.stream = 0, stream{clip: v.clip}
		v.fetch()
	}
	v.ended = len(v.unread) == 0
	if !v.ended {
		v.before, v.after, v.unread = v.after, v.unread[0], v.unread[1:]
	}
}

func (v *voice) fetch() {
	if v.cached != nil {
		v.unread = v.cached.from(v.position)
	} else {
		v.unread = v.stream.next()
	}
	v.position += len(v.unread)
}
