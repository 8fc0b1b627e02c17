package world

import (
	"fmt"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
)

func soundOps() []op {
	volume := pins(ops.Float("volume").Or(1))
	return inGroup("Sound",
		commandOp("PlaySound", "Plays a sound file once.", pins(ops.Named("sound_id", project.NamesSound)), volume, func(w *World, c *interp.Command) {
			w.metrics.Commands++
			w.sounds = append(w.sounds, newSound(c.Node.Params[0].Handle, c.In(0).X))
		}).withKeywords("audio sfx").captioned("play {sound_id}").checkedBy(checkComputedSound),
		commandOp("PlayMusic", "Loops a sound file, through changes of scene. Music that is already playing is not restarted.",
			pins(ops.Named("sound_id", project.NamesMusic)), volume,
			func(w *World, c *interp.Command) { w.music = newSound(c.Node.Params[0].Handle, c.In(0).X) }).captioned("loop {sound_id}").checkedBy(checkComputedSound),
		commandOp("StopMusic", "Stops the music.", nil, nil, func(w *World, _ *interp.Command) { w.music.Path = 0 }),
	)
}

// checkComputedSound passes a path that is written out, which has had a warning: a game can run without a sound.
func checkComputedSound(l lane) string {
	if !l.b.Param(0).Computed {
		return ""
	}
	return l.checkSound(l.textParam(0))
}

// checkSound returns a fault message unless a path names a sound.
func (w *World) checkSound(path string) string {
	if f := w.content.AssetAt(path); f != nil && project.KindOf(f.Path) == project.Sound {
		return ""
	}
	return fmt.Sprintf("there is no sound %.200q; its path starts at assets/", path)
}
