package gameview

import (
	"cmp"
	"errors"
	"slices"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/timeline"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// A start is a point from which the user has played.
type start struct {
	scene string
	at    geom.Vec2
}

// PlayFromHereChord is the shortcut of the command "scene.playFromHere". The caller handles it, so that it works from any panel.
const PlayFromHereChord = "Shift+F5"

func playFromHere(run func()) command.Command {
	return command.Command{ID: "scene.playFromHere", Group: command.Scene, Title: "Play from here", Chord: PlayFromHereChord, Enabled: true, Run: run}
}

// startPoint is the pointer if the user is arranging there, or else the last start in this scene, or else the middle of the view.
func (p *Panel) startPoint() geom.Vec2 {
	switch {
	case p.tool != playTool && p.u.Hot() == p.pictureID():
		return p.pointer()
	case p.lastStart.scene == p.world().SceneName() && !p.camera.free:
		return p.lastStart.at
	}
	return p.view.World.Center()
}

// playFrom restarts the scene with the player at a point of the world. No file changes.
// In a scene with no player, it moves the selected entity.
func (p *Panel) playFrom(at geom.Vec2) {
	scene := p.world().SceneName()
	if timeline.PlayerEntity(p.world()) == 0 && !p.Session.Following() && !p.placesPlayer() {
		p.warn(errors.New(`there is no player to move. Tag an entity "player", or select one`))
		return
	}
	p.Session.Do(session.Action{Kind: session.GoToScene, Name: scene})
	if e := cmp.Or(timeline.PlayerEntity(p.world()), p.Session.Selected()); e != 0 {
		to := rounded(at)
		p.Session.Do(session.Action{Kind: session.MoveEntity, Entity: e, Value: types.Value{Type: types.Vec2, X: to.X, Y: to.Y}})
	}
	p.setTool(playTool)
	p.lastStart, p.camera.free, p.view.Started = start{scene, at}, false, true
}

// placesPlayer reports whether the scene starts with an entity that is tagged as the player, which may since have died.
func (p *Panel) placesPlayer() bool {
	scene := p.Session.Content().Scene(p.world().SceneName())
	return scene != nil && slices.ContainsFunc(scene.Entities, func(spec *project.Spec) bool {
		return slices.Contains(component.Get[world.Tags](spec.Components), heap.HandleOf("player"))
	})
}

// drawPlayTools offers to play from the middle of a free camera's view, or from the last start again.
func (p *Panel) drawPlayTools(r ui.Rect) {
	label, tip := "From here", "Restart with the player in the middle of the view"
	if !p.camera.free {
		label, tip = "Again", "Restart with the player where you last played from"
	}
	width := p.u.ButtonWidth(label) + theme.IconSize - 6
	if !p.camera.free && p.lastStart.scene != p.world().SceneName() || width > r.W() {
		p.drawHint(r, "Click an entity to select it.")
		return
	}
	button := ui.ButtonOptions{Icon: draw.IconRestart, Label: label, Tip: tip + " (" + p.u.ChordLabel(PlayFromHereChord) + ")", Flat: true}
	if p.u.ButtonWith(p.id.With("from here"), ui.CutLeft(&r, width), button) {
		p.later(func() { p.playFrom(p.startPoint()) })
	}
}
