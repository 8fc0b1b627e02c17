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
	options := wintest.Options{Args: []string{"play", "--scene", "level1", "--edit"}, Dir: empty, Env: []string{"XDG_CACHE_HOME=" + empty}}
	var f film
	err = wintest.Run(func(t wintest.T) {
		rewind(&camera{Window: program.Start(t, options), film: &f})
		debug(program.Start(t, options))
	})
	if err != nil {
		return err
	}
	data, err := f.encode()
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(images, "rewind.gif"), data, 0o666)
}

// A camera uses a window and films it.
type camera struct {
	*wintest.Window
	film    *film
	pointer geom.Vec2
	pressed bool
}

// A frame of the film is this many ticks, and hundredths of a second.
const frameTicks, frameDelay = 3, 5

func (c *camera) shoot(delay int) { c.film.add(c.Screenshot(), c.pointer, c.pressed, delay) }

func (c *camera) roll(ticks int) {
	for ; ticks > 0; ticks -= frameTicks {
		c.Step(min(ticks, frameTicks))
		c.shoot(frameDelay)
	}
}

// glide moves the pointer over some frames, easing in and out.
func (c *camera) glide(to geom.Vec2, frames int) {
	from := c.pointer
	for i := range frames {
		t := float64(i+1) / float64(frames)
		c.pointer = from.Lerp(to, t*t*(3-2*t))
		c.Move(c.pointer)
		c.Step(10) // time for the trail to follow
		c.shoot(frameDelay + 2)
	}
}

func (c *camera) drag(to geom.Vec2, frames int) {
	c.Down(rawinput.MouseLeft)
	c.pressed = true
	c.shoot(20)
	c.glide(to, frames)
	c.Up(rawinput.MouseLeft)
	c.pressed = false
}

func rewind(c *camera) {
	c.Click("#bar/pause")
	c.Drag(c.At("#split/left"), geom.V(640, 336))
	c.Drag(c.At("#split/game"), geom.V(210, 440))
	c.Click("Player")
	c.ClickAt(c.Find("#canvas").Min.Add(geom.V(6, 300)), rawinput.MouseLeft)
	c.Key("F")
	c.Click("#bar/play")
	c.pointer = geom.V(700, 600)
	c.Move(c.pointer)
	c.Step(40)
	c.shoot(50)

	c.Hold("Right")
	c.roll(42)
	c.Hold("Space")
	c.roll(12)
	c.Release("Space")
	c.roll(33)
	c.Release("Right")
	c.roll(32)
	c.Click("#timeline/play")

	// The bar spans ten seconds while the game is younger than that.
	bar := c.Find("#timeline/bar").Grow(-4)
	onBar := func(frame float64) geom.Vec2 { return geom.V(bar.Min.X+bar.W()*frame/600, bar.Center().Y) }
	c.glide(onBar(175), 6)
	c.drag(onBar(85), 12)
	c.shoot(90)

	c.glide(c.At("#rail/vars/var/jump_speed/value").Sub(geom.V(20, 0)), 8)
	c.drag(c.pointer.Add(geom.V(80, 0)), 24)
	c.Step(20)
	c.Save(filepath.Join(images, "rewind.png"))
	c.shoot(130)

	c.glide(c.At("#timeline/play"), 8)
	c.drag(c.pointer, 0)
	c.roll(60)
	c.shoot(200)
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
