package view

import (
	"fmt"
	"os"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/sound"
	"pinwheel/internal/game/world"
)

// A Speaker plays a world's sounds, through one stream. It uses oto directly,
// because with no sound device Ebitengine's audio package would end the game.
type Speaker struct {
	mixer  sound.Mixer
	player atomic.Pointer[oto.Player]
	opened bool
}

// NewSpeaker makes a speaker that opens the sound device when it is first used,
// in the background. If there is none, it says so once. A process can have only one.
func NewSpeaker() *Speaker { return &Speaker{} }

// bufferFrames returns the size of the device's buffer. A browser with no
// AudioWorklet, as over plain HTTP, accepts only a power of two.
func bufferFrames(goos string) int {
	if goos == "js" {
		return 2048
	}
	return 1440
}

// bufferDuration rounds up, since oto rounds down to turn it back into frames.
func bufferDuration(frames int) time.Duration {
	return (time.Duration(frames)*time.Second + sound.Rate - 1) / sound.Rate
}

func (s *Speaker) open() {
	silenceALSA()
	frames := bufferFrames(runtime.GOOS)
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sound.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: bufferDuration(frames),
	})
	if err == nil {
		<-ready
		err = context.Err()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "No sound device could be opened, so the game is silent.")
		return
	}
	player := context.NewPlayer(&s.mixer)
	player.SetBufferSize(frames * 4 / 3 * sound.FrameSize) // a little more than the device takes at once
	player.Play()
	s.player.Store(player)
}

// PlaySounds starts the sounds of the frame that has just been played.
func (s *Speaker) PlaySounds(w *world.World) {
	if s.player.Load() == nil {
		return
	}
	_, volume := w.Volumes()
	for _, started := range w.Sounds() {
		if clip := clipAt(w, started.Path); clip != nil {
			s.mixer.Play(clip, started.Volume*volume)
		}
	}
}

// UpdateMusic plays the world's current music, and pauses it unless running is true. Call it in every tick.
func (s *Speaker) UpdateMusic(w *world.World, running bool) {
	if !s.opened {
		s.opened = true
		go s.open()
	}
	music := w.Music()
	volume, _ := w.Volumes()
	s.mixer.Loop(clipAt(w, music.Path), music.Volume*volume, !running)
}

// clipAt returns the sound file at a path, or nil. The path may be a text that was made at run time.
func clipAt(w *world.World, path heap.Handle) *sound.Clip {
	if path == 0 {
		return nil
	}
	if f := w.Content().AssetAt(w.Text(path)); f != nil {
		return f.Clip
	}
	return nil
}

// Voices counts the sounds that are playing.
func (s *Speaker) Voices() int { return s.mixer.Voices() }
