package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
)

// This file has what a game asks of the program that runs it: volume, speed, full screen and quitting.
// None of it changes what is simulated.

func (w *World) builtInValue(name string) float64 { return scope{w}.GameValue(name).Float() }

// Volumes returns what the volume of music and that of other sounds are multiplied by, each from 0 to 1.
func (w *World) Volumes() (music, effects float64) {
	master := clamp01(w.builtInValue(project.MasterVolume))
	return master * clamp01(w.builtInValue(project.MusicVolume)), master * clamp01(w.builtInValue(project.EffectsVolume))
}

// Speed returns how many frames to play in the time of one. Menus keep their usual speed.
func (w *World) Speed() float64 {
	const slowest, fastest = 0.1, 8
	if w.paused || w.modal != 0 {
		return 1
	}
	return max(slowest, min(w.builtInValue(project.GameSpeed), fastest))
}

// Fullscreen reports whether the game asks for the full screen.
func (w *World) Fullscreen() bool { return w.builtInValue(project.Fullscreen) != 0 }

// SetFullscreen sets the game value pinwheel_fullscreen, between frames.
func (w *World) SetFullscreen(on bool) {
	w.setValue(w.Intern(project.Fullscreen), types.Bool, fromBool(on))
}

// QuitRequested reports whether the game asked to end in the last frame.
func (w *World) QuitRequested() bool { return w.quit }

func optionOps() []op {
	setter := func(name, summary, value string, input ops.Pin) op {
		return commandOp(name, summary, nil, pins(input), func(w *World, c *interp.Command) { w.setValue(w.Intern(value), input.Type, c.In(0)) }).
			captioned(value + " = {" + input.Name + "}")
	}
	setVolume := commandOp("SetVolume", "Sets the game value pinwheel_master_volume, pinwheel_music_volume or pinwheel_effects_volume, from 0 to 1.",
		pins(ops.Choice("of", "master", "music", "effects")), pins(ops.Float("volume").Suggest(1)), func(w *World, c *interp.Command) {
			name := [...]string{project.MasterVolume, project.MusicVolume, project.EffectsVolume}[c.Node.Params[0].Choice]
			w.setValue(w.Intern(name), types.Float, fromFloat(clamp01(c.In(0).X)))
		}).captioned("{of}_volume = {volume}")
	return append(inGroup("Sound", setVolume), inGroup("Game",
		setter("SetGameSpeed", "Sets the game value pinwheel_speed: how fast frames are played, from 0.1 to 8.", project.GameSpeed, ops.Float("speed").Suggest(1)),
		setter("SetFullscreen", "Sets the game value pinwheel_fullscreen, which the window follows.", project.Fullscreen, ops.Bool("fullscreen")),
		commandOp("Quit", "Closes the game at the end of the frame.", nil, nil, func(w *World, _ *interp.Command) { w.quit = true }).withKeywords("exit"),
	)...)
}
