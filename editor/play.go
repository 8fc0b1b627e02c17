package editor

import (
	"slices"

	"pinwheel/editor/internal/gameview"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/session"
	"pinwheel/internal/player"
	"pinwheel/internal/rawinput"
)

const normalSpeed = 1.0

func speeds() []float64 { return []float64{0.1, 0.25, 0.5, normalSpeed, 2, 4} }

// playback is the editor's settings for the player.
type playback struct {
	speed        float64    // while the editor is open
	pressForGame bool       // whether the latest mouse press goes to the game
	shortcutHeld bool       // whether the keys that are down made a shortcut, and so must not reach the game
	functionKeys input.Keys // those that have made a shortcut
}

// control says how fast the game runs in this tick, and which input it gets.
func (e *editor) control() player.Control {
	if e.bindingKey {
		return player.Control{Devices: player.Devices{Keyboard: true}}
	}
	in, view := e.u.Input(), e.game.view
	e.shortcutHeld = e.shortcutHeld && (len(in.Held) > 0 || in.Mods&rawinput.Ctrl != 0)
	gameHasInput := e.dialog == nil && !e.u.KeyboardBusy() && (!e.open || e.game.wantsInput())
	if in.Buttons[rawinput.MouseLeft].Pressed || in.Buttons[rawinput.MouseRight].Pressed {
		e.pressForGame = gameHasInput && (!e.open || e.u.Hot() == gameview.PictureID)
	}
	c := player.Control{Devices: player.Devices{
		Keyboard:     gameHasInput && !e.shortcutHeld,
		MouseButtons: gameHasInput && e.pressForGame,
	}}
	if e.open {
		c.Withheld = e.functionKeys // Otherwise the F5 that plays on from a rewind would end the recorded input.
	}
	switch {
	case e.dialog != nil, e.open && view.Dragging:
		c.Speed = 0
	case e.open:
		c.Speed = e.speed
	default:
		c.Speed = normalSpeed
	}
	return c
}

func (e *editor) playing() bool { return !e.player.Paused() }

// setPlaying pauses the game, or resumes it and gives it the focus.
func (e *editor) setPlaying(playing bool) {
	e.player.SetPaused(!playing)
	if playing {
		e.focus = e.game
	}
}

func (e *editor) changeSpeed(steps int) {
	all := speeds()
	e.speed = all[max(0, min(len(all)-1, slices.Index(all, e.speed)+steps))]
}

func (e *editor) goToScene(name string) {
	e.session.Do(session.Action{Kind: session.GoToScene, Name: name})
}

func (e *editor) restartScene() { e.goToScene(e.session.World().SceneName()) }

// restartGame begins a new run in a scene, with the starting game values and an empty timeline.
func (e *editor) restartGame(scene string) {
	e.files.Sync()
	restarted := e.session.Restart(scene, player.WorldOptions(e.session.Content().Settings).Seed)
	if restarted {
		e.blame.Clear()
		e.game.tools.Play()
		e.setPlaying(true)
	}
}

func (e *editor) restartEntity() {
	e.session.Do(session.Action{Kind: session.RestartEntity, Entity: e.session.Selected()})
	for _, t := range e.tabs {
		t.restart.dismiss()
	}
}
