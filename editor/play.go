package editor

import (
	"slices"

	"pinwheel/editor/internal/gameview"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/session"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

const normalSpeed = 1.0

func speeds() []float64 { return []float64{0.1, 0.25, 0.5, normalSpeed, 2, 4} }

// transport is how the game is being played.
type transport struct {
	paused  bool
	speed   float64
	owed    float64     // frames that the speed has earned and that have not run
	input   input.State // since the last frame that ran
	running bool        // in this tick

	clicking bool // the press that is under way is the game's
	muted    bool // the keys that are down made a shortcut
}

// Running reports whether the game's time is passing, for its music.
func (e *Editor) Running() bool { return e.running }

func (e *Editor) playing() bool { return !e.paused }

func (e *Editor) setPlaying(on bool) {
	if e.paused = !on; on {
		e.focus = onGame
	}
}

func (e *Editor) shiftSpeed(by int) {
	all := speeds()
	e.speed = all[max(0, min(len(all)-1, slices.Index(all, e.speed)+by))]
}

// play gives the game its input, and runs the frames that are due.
func (e *Editor) play() {
	in := e.u.Input()
	e.muted = e.muted && len(in.Held) > 0
	has := e.question == nil && !e.u.KeyboardBusy() && (!e.open || e.focus == onGame && e.view.Playing)
	if left, right := in.Buttons[rawinput.MouseLeft], in.Buttons[rawinput.MouseRight]; left.Pressed || right.Pressed {
		e.clicking = has && (!e.open || e.u.Hot() == "stage/view")
	}
	tapped := e.input.Tapped
	e.input = e.host.Read(has && !e.muted, has && e.clicking, e.view.Screen)
	e.running = !e.paused && e.question == nil && (!e.open || !e.view.Hold)
	if !e.running {
		return
	}
	e.input.Tapped = e.input.Tapped.Or(tapped) // a tap between two slow frames still counts
	speed := e.speed
	if !e.open {
		speed = normalSpeed
	}
	for e.owed += speed; e.owed >= 1; e.owed-- {
		if !e.paused {
			e.step()
		}
	}
}

func (e *Editor) step() {
	e.session.Step(e.input)
	e.input.Tapped = input.Keys{}
	e.host.Played(e.session.World())
	if e.enabled {
		e.debugger.Stepped()
	}
}

func (e *Editor) stepOnce() {
	e.paused = true
	e.step()
}

func (e *Editor) goToScene(name string) {
	e.session.Do(session.Action{Kind: session.GoToScene, Name: name})
}

func (e *Editor) restartEntity() {
	e.session.Do(session.Action{Kind: session.RestartEntity, Entity: e.session.Selected()})
	for _, p := range e.pages {
		p.offer = ""
	}
}

// drawGame is the window with the editor closed.
func (e *Editor) drawGame() {
	u, r := e.u, e.u.Window()
	size := e.session.Content().Settings.View
	zoom := min(r.W()/size.X, r.H()/size.Y)
	e.view = gameview.View{Screen: ui.Centered(r, size.X*zoom, size.Y*zoom), World: e.session.World().View(), Playing: true}
	u.Image(e.view.Screen, gameview.GameImage, geom.Rect{}, draw.White)
	r = r.Grow(-theme.Gap)
	strip := ui.CutBottom(&r, 22)
	if e.enabled {
		const hint = "F1  editor"
		pill := ui.CutRight(&strip, u.Width(hint, theme.Small())+2*theme.Pad)
		u.Fill(pill, 11, theme.Background.Alpha(0.6))
		u.Label(pill, hint, theme.Small().In(theme.Text).Center())
	}
	e.drawErrors(r)
}

// drawErrors lays the first few errors over the bottom of the game.
func (e *Editor) drawErrors(r ui.Rect) {
	const most = 3
	var lines []string
	for _, p := range e.session.Problems() {
		if p.Severity == source.Error {
			if lines = append(lines, p.String()); len(lines) > most {
				lines[most] = "…and more."
				break
			}
		}
	}
	for _, line := range slices.Backward(lines) {
		ui.CutBottom(&r, 4)
		room := r.W() - 3*theme.Pad - theme.IconSize
		box := ui.CutBottom(&r, min(e.u.ParagraphHeight(line, theme.Body(), room), 3*theme.Body().LineHeight())+12)
		e.u.Box(box, theme.Radius, theme.Field.Mix(theme.Failure, 0.15).Alpha(0.94), theme.Failure.Alpha(0.6))
		box = ui.Inset(box, theme.Pad, 0)
		e.u.Icon(ui.CutLeft(&box, theme.IconSize), draw.IconError, theme.Failure)
		ui.CutLeft(&box, theme.Pad)
		e.u.Paragraph(ui.Inset(box, 0, 5.5), line, theme.Body())
	}
}
