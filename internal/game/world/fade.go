package world

import (
	"cmp"
	"errors"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
)

type fadeColumns struct {
	fade fade
}

// A fade covers the picture with a color, and then clears. It goes on through pauses and changes of scene.
type fade struct {
	Color          component.Color
	Frames, Covers float64 // Covers goes from 0 to Frames and back
	Darkening      bool
	Scene          heap.Handle // to go to once the picture is covered, or 0
}

// Fade returns the color that covers the picture. Its alpha is 0 if there is no fade.
func (w *World) Fade() component.Color {
	c := w.fade.Color
	c[3] *= share(w.fade.Covers, w.fade.Frames)
	return c
}

// startFade takes a color that has passed checkColor. A fade that is darkening goes on as it is, unless only the new one has a scene.
func (w *World) startFade(scene heap.Handle, seconds float64, color string) {
	if w.fade.Darkening && (w.fade.Scene != 0 || scene == 0) {
		return
	}
	parsed, _ := component.ParseColor(color)
	frames := max(1, w.rt.Frames(seconds))
	covers := float64(int64(frames * share(w.fade.Covers, w.fade.Frames)))
	w.fade = fade{Color: parsed, Frames: frames, Covers: covers, Darkening: true, Scene: scene}
}

// advanceFade runs before the barrier, so that the scene changes in the frame after the picture is covered.
func (w *World) advanceFade() {
	switch f := &w.fade; {
	case f.Darkening:
		f.Covers++
		if f.Covers > f.Frames && f.Scene != 0 {
			w.nextScene = f.Scene
		}
	case f.Covers > 0:
		f.Covers--
	}
}

// reverseFade starts to clear a fade that has covered the picture.
// It runs after the barrier, so that the old scene's last commands cannot start the fade again.
func (w *World) reverseFade() {
	if f := &w.fade; f.Covers > f.Frames {
		f.Covers, f.Darkening, f.Scene = f.Frames, false, 0
	}
}

const defaultFadeSeconds, defaultFadeColor = 0.3, "#000000"

func fadeOps() []op {
	color := textPin("color", defaultFadeColor)
	seconds := pins(ops.Float("seconds").Or(defaultFadeSeconds))
	return inGroup("Game",
		commandOp("FadeToScene", "Fades the picture to a color, goes to a scene, and fades back. Each half takes the seconds.",
			pins(ops.Named("scene_id", project.NamesScene), color), seconds,
			func(w *World, c *interp.Command) {
				w.startFade(c.Node.Params[0].Handle, c.In(0).X, c.Node.Params[1].Value.Text)
			},
		).captioned("fade to {scene_id}").checkedBy(func(l lane) string { return cmp.Or(l.checkScene(l.nameParam()), checkColor(l.textParam(1))) }),
		taskOp("FadeOut", "Fades the picture to a color, and succeeds when it is covered. The picture then fades back.", 0, pins(color), seconds, fadeOut, func(lane) {}).captioned("fade out in {seconds} s").
			applying(func(w *World, c *interp.Command) { w.startFade(0, c.In(0).X, c.Node.Params[0].Value.Text) }),
	)
}

func fadeOut(l lane, first bool) interp.Status {
	if fault := checkColor(l.textParam(0)); fault != "" {
		l.fault(fault)
		return interp.Failed
	}
	if first {
		l.b.Defer(l.i, 0)
		return interp.Running
	}
	return interp.Until(!l.fade.Darkening || l.fade.Covers >= l.fade.Frames)
}

func luaFadeToScene(c luaCall) error {
	name := c.intern(0)
	if fault := c.w.checkScene(name); fault != "" {
		return errors.New(fault)
	}
	c.w.startFade(name, c.numberOr(1, defaultFadeSeconds), defaultFadeColor)
	return nil
}
