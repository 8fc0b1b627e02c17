package editor

import (
	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/gameview"
	"pinwheel/editor/internal/selection"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/theme"
)

// gamePanel shows the running game, with the tools that edit its scene.
type gamePanel struct {
	e         *editor
	tools     *gameview.Panel
	selection *selection.Set
	view      gameview.View // as last drawn
}

func (p *gamePanel) title() string { return "Game" }

func (p *gamePanel) info() panelInfo {
	return panelInfo{dock: dockGame, focusable: true, shortcuts: handledByPanel}
}

// wantsInput reports whether the open editor should pass the keyboard and the mouse to the game.
func (p *gamePanel) wantsInput() bool { return p.e.focus == p && p.view.Playing }

func (p *gamePanel) commands() command.List {
	all := p.tools.Commands()
	for i, c := range all {
		all[i].Enabled = c.Enabled && !p.view.Screen.Empty()
		all[i].Run = func() {
			p.e.focus = p
			c.Run()
		}
	}
	return all
}

func (p *gamePanel) draw(r ui.Rect) {
	e := p.e
	if e.u.Shortcut(gameview.PlayFromHereChord) {
		p.tools.Commands().Find("scene.playFromHere").Run()
	}
	// A hidden panel still makes the edits that the scene list and the inspector ask of it.
	env := gameview.Env{Session: e.session, Selection: p.selection, Files: showingFiles{e.files, e}, Keyboard: e.focus == p && !r.Empty(), MenuItems: e.find.entityItems}
	p.view = p.tools.Draw(e.u, r, env)
	if p.view.Started {
		e.setPlaying(true)
	}
	if p.view.Picked {
		// Dragging a prefab in leaves the focus in Assets, where Delete would act on the prefab's file.
		e.focus = p
		e.showSelected()
	}
	if r.Empty() {
		p.view = gameview.View{Playing: true}
		return
	}
	e.explore.drawPicture()
	e.timeline.DrawTrails(e.u, p.view.Screen, p.view.ToScreen)
	e.blame.DrawLink(e.u, p.view.Screen, p.view.ToScreen)
	p.acceptBehavior()
}

// acceptBehavior attaches a behavior that is dropped on the game to the smallest entity under the pointer.
func (p *gamePanel) acceptBehavior() {
	e := p.e
	payload, over, dropped := e.u.DropTarget(p.view.Screen, behaviorPayload)
	if !over {
		return
	}
	w, at := e.session.World(), p.view.ToWorld(e.u.Mouse())
	target, box := interp.Entity(0), p.view.World
	for _, entity := range w.Entities() {
		if r := w.Bounds(entity); r.Grow(2).Contains(at) && r.W()*r.H() < min(box.W()*box.H(), p.view.World.W()*p.view.World.H()/4) {
			target, box = entity, r
		}
	}
	switch {
	case target == 0:
	case dropped:
		e.attach(payload.Value, target)
	default:
		e.u.PushClip(p.view.Screen)
		e.u.Stroke(p.view.RectToScreen(box).Grow(3), theme.Radius, 2, theme.Accent)
		e.u.Pop()
	}
}
