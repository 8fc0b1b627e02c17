// Gif records docs/images/rewind.gif from the real window: a missed jump, a
// scrub back, a drag of the jump speed, and the jump made. It takes the
// screenshots of docs/rewind.md and docs/debugging.md too. From the repository's root:
//
//	go run ./tools/gif
package main

import (
	"fmt"
	"os"
	"path/filepath"

	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/wintest"
)

const images = "docs/images"

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "gif:", err)
		os.Exit(1)
	}
}

func run() error {
	// The sample is played from inside the binary, in an empty folder, so that nothing can be saved over it.
	empty, err := os.MkdirTemp("", "pinwheel-gif")
	if err != nil {
		return err
	}
	defer os.RemoveAll(empty)
	program := wintest.NewProgram("pinwheel")
	defer program.Close()
	// Each window has its own cache folder, so that it does not recall the layout of another.
	options := func(cache string) wintest.Options {
		return wintest.Options{Args: []string{"play", "--scene", "level1", "--edit"}, Dir: empty, Env: []string{"XDG_CACHE_HOME=" + filepath.Join(empty, cache)}}
	}
	var frames animation
	err = wintest.Run(func(t wintest.T) {
		rewind(&recorder{Window: program.Start(t, options("rewind")), animation: &frames})
		debug(program.Start(t, options("debug")))
	})
	if err != nil {
		return err
	}
	data, err := frames.encode()
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(images, "rewind.gif"), data, 0o666)
}

// A recorder drives a window and captures its frames.
type recorder struct {
	*wintest.Window
	animation *animation
	pointer   geom.Vec2
	pressed   bool
}

// A frame of the animation is this many ticks, and hundredths of a second.
const frameTicks, frameDelay = 3, 5

func (r *recorder) capture(delay int) { r.animation.add(r.Screenshot(), r.pointer, r.pressed, delay) }

func (r *recorder) record(ticks int) {
	for ; ticks > 0; ticks -= frameTicks {
		r.Step(min(ticks, frameTicks))
		r.capture(frameDelay)
	}
}

// movePointer moves the pointer over some frames, easing in and out.
func (r *recorder) movePointer(to geom.Vec2, frames int) {
	from := r.pointer
	for i := range frames {
		t := float64(i+1) / float64(frames)
		r.pointer = from.Lerp(to, t*t*(3-2*t))
		r.Move(r.pointer)
		r.Step(10) // This gives the trail time to update.
		r.capture(frameDelay + 2)
	}
}

func (r *recorder) drag(to geom.Vec2, frames int) {
	r.Down(rawinput.MouseLeft)
	r.pressed = true
	r.capture(20)
	r.movePointer(to, frames)
	r.Up(rawinput.MouseLeft)
	r.pressed = false
}

func rewind(r *recorder) {
	r.Click("#bar/pause")
	r.Drag(r.At("#split/left"), geom.V(640, 336))
	r.Drag(r.At("#split/game"), geom.V(210, 440))
	r.Click("Player")
	r.ClickAt(r.Find("#canvas").Min.Add(geom.V(6, 300)), rawinput.MouseLeft)
	r.Key("F")
	r.Click("#bar/play")
	r.pointer = geom.V(700, 600)
	r.Move(r.pointer)
	r.Step(40)
	r.capture(50)

	r.Hold("Right")
	r.record(42)
	r.Hold("Space")
	r.record(12)
	r.Release("Space")
	r.record(33)
	r.Release("Right")
	r.record(32)
	r.Click("#timeline/play")

	// The bar spans ten seconds until the game has run for longer than that.
	bar := r.Find("#timeline/bar").Grow(-4)
	onBar := func(frame float64) geom.Vec2 { return geom.V(bar.Min.X+bar.W()*frame/600, bar.Center().Y) }
	r.movePointer(onBar(175), 6)
	r.drag(onBar(85), 12)
	r.capture(90)

	r.movePointer(r.At("#inspector/vars/var/jump_speed/value").Sub(geom.V(20, 0)), 8)
	r.drag(r.pointer.Add(geom.V(80, 0)), 24)
	r.Step(20)
	r.Save(filepath.Join(images, "rewind.png"))
	r.capture(130)

	r.movePointer(r.At("#timeline/play"), 8)
	r.drag(r.pointer, 0)
	r.record(60)
	r.capture(200)
}

func debug(w *wintest.Window) {
	w.Step(60)
	w.Click("Guard")
	w.Click("#canvas/node/keep_watch")
	w.Key("F9")
	w.Await("~stopped at")
	w.Move(geom.V(800, 20))
	w.Step(10)
	w.Save(filepath.Join(images, "debugging.png"))
}
