// Package window runs a session in a window, with the editor over it.
package window

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/view"
	"pinwheel/internal/geom"
)

// Options say what to run.
type Options struct {
	Session *session.Session
	Store   *project.Store
	Watcher *project.Watcher // may be nil
	Editor  bool             // whether F1 opens the editor
	Open    bool             // whether it starts open
}

type game struct {
	Options
	devices  *view.Devices
	speaker  *view.Speaker
	renderer view.Renderer
	size     geom.Vec2
}

// Run returns when the window is closed.
func Run(o Options) error {
	ebiten.SetWindowTitle(o.Session.Content().Settings.Title)
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := ebiten.RunGame(&game{Options: o, devices: view.NewDevices(), speaker: view.NewSpeaker()}); err != nil {
		return fmt.Errorf("cannot open a window; play needs a display, and the other commands do not: %w", err)
	}
	return nil
}

func (g *game) area() geom.Rect {
	return view.Fit(geom.Rect{Max: g.size}, g.Session.Content().Settings.View)
}

func (g *game) Update() error {
	g.Session.Load(g.Watcher.Take(), vm.Renames{})
	g.Session.Step(g.devices.Read(view.Wanted{Keyboard: true, Buttons: true}, g.area(), g.Session.Content().Settings.View))
	g.speaker.Play(g.Session.World())
	g.speaker.Follow(g.Session.World(), true)
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	w, area := g.Session.World(), g.area()
	picture := g.renderer.Render(w, w.View(), area.W())
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	options.GeoM.Scale(area.W()/float64(picture.Bounds().Dx()), area.H()/float64(picture.Bounds().Dy()))
	options.GeoM.Translate(area.Min.X, area.Min.Y)
	screen.DrawImage(picture, &options)
}

func (g *game) Layout(width, height int) (int, int) {
	g.size = geom.V(float64(width), float64(height))
	return width, height
}
