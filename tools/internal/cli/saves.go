package cli

import (
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
	"pinwheel/internal/game/session"
	"pinwheel/internal/player"
	"pinwheel/internal/source"
)

// savesFlag is the flag of the commands that run a game.
type savesFlag struct {
	Saves string `placeholder:"DIR" help:"The folder for saves. Without it, play uses your configuration folder, and sim and test keep theirs in memory."`
}

func (env *Env) openSaves(storage saves.Storage) *saves.Store {
	return saves.Open(storage, func(p source.Problem) { report(env.Stderr, "", source.Problems{p}) })
}

// scriptedOptions adds what a play file and the flag say about the start of a run. The caller must flush its Saves.
func (f savesFlag) scriptedOptions(env *Env, content *project.Content, file *play.File, o session.Options) session.Options {
	if f.Saves != "" && file.Saves == nil {
		o.Saves = env.openSaves(saves.InFolder(f.Saves, content.Settings.ID))
	}
	return file.Options(o)
}

// liveOptions returns the options for a person's run, with their saves and a new seed. The caller must flush its Saves.
func (f savesFlag) liveOptions(env *Env, settings *project.Settings) session.Options {
	o := session.Options{World: player.WorldOptions(settings)}
	if f.Saves != "" {
		o.Saves = env.openSaves(saves.InFolder(f.Saves, settings.ID))
	} else if storage, err := saves.Default(settings.ID); err == nil {
		o.Saves = env.openSaves(storage)
	} else {
		env.printf("saves will last only for this run: %v", err)
	}
	return o
}
