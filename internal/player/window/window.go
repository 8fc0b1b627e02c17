// Package window runs a player in an Ebitengine window.
package window

import (
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/game/input"
	"pinwheel/internal/game/view"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/gpu"
	"pinwheel/internal/player"
	"pinwheel/internal/screen"
)

// A Window is the [player.Platform] of a real display, keyboard and sound device. A process can have only one.
type Window struct {
	screen    *screen.Screen
	devices   *view.Devices
	touches   *view.Touches
	speaker   *view.Speaker
	renderer  view.Renderer
	previewer view.Renderer

	player  *player.Player
	stop    <-chan struct{}
	title   string
	started bool // whether Update has been called, which shows that the window opened
}

// New makes a window, which opens in Run.
func New() *Window {
	return &Window{screen: screen.New(), devices: view.NewDevices(), touches: view.NewTouches(), speaker: view.NewSpeaker()}
}

// Run opens the window, and returns when the player is done or stop is closed. Stop may be nil.
func (w *Window) Run(p *player.Player, stop <-chan struct{}) error {
	w.player, w.stop = p, stop
	w.updateTitle()
	if icon := p.Session().Content().Icon(); icon != nil {
		ebiten.SetWindowIcon([]image.Image{icon})
	}
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	err := ebiten.RunGame(w)
	if err != nil && !w.started {
		return fmt.Errorf("cannot open a window; play needs a display, and the other commands do not: %w", err)
	}
	return err
}

// SetPlayer gives a running window to another player, from the next tick.
func (w *Window) SetPlayer(p *player.Player) { w.player = p }

func (w *Window) updateTitle() {
	if title := w.player.Title(); title != w.title {
		w.title = title
		ebiten.SetWindowTitle(title)
	}
}

func (w *Window) updateFullscreen() {
	now := ebiten.IsFullscreen()
	wanted := w.player.SyncFullscreen(now)
	if wanted != now {
		ebiten.SetFullscreen(wanted)
	}
}

// Update implements [ebiten.Game].
func (w *Window) Update() error {
	w.started = true
	if ebiten.IsWindowBeingClosed() {
		w.player.RequestClose()
	}
	w.screen.Show(w.player.Tick(w.screen.Input()))
	w.updateTitle()
	w.updateFullscreen()
	if w.player.Done() {
		return ebiten.Termination
	}
	select {
	case <-w.stop:
		return ebiten.Termination
	default:
		return nil
	}
}

// Draw implements [ebiten.Game].
func (w *Window) Draw(dst *ebiten.Image) { w.screen.Paint(dst, w.image) }

func (w *Window) image(key string) gpu.Texture {
	s, viewport := w.player.Session(), w.player.Viewport()
	if key == player.GameImage {
		return w.renderer.Render(s.World(), viewport.World, viewport.RenderWidth(w.screen.Scale()))
	}
	if p := w.player.Preview(); key == player.PreviewImage && p.World != nil {
		return w.previewer.Render(p.World, p.Viewport.World, p.Viewport.RenderWidth(w.screen.Scale()))
	}
	return w.renderer.Image(s.Content(), key)
}

// LayoutF implements [ebiten.LayoutFer].
func (w *Window) LayoutF(width, height float64) (float64, float64) {
	return w.screen.Layout(width, height)
}

// Layout implements [ebiten.Game]. It is never called, since there is a LayoutF.
func (w *Window) Layout(width, height int) (int, int) { return width, height }

// ReadInput implements [player.Platform].
func (w *Window) ReadInput(devices player.Devices, viewport player.Viewport) input.State {
	scale := w.screen.Scale()
	pixels := geom.Rect{Min: viewport.Screen.Min.Scale(scale), Max: viewport.Screen.Max.Scale(scale)}
	s := w.player.Session()
	in := w.devices.Read(devices.Keyboard, devices.MouseButtons, pixels, s.Content().Settings.View)
	w.touches.Read(&in, s.World(), pixels, devices.MouseButtons)
	return in
}

// PlaySounds implements [player.Platform].
func (w *Window) PlaySounds(game *world.World) { w.speaker.PlaySounds(game) }

// UpdateMusic implements [player.Platform].
func (w *Window) UpdateMusic(game *world.World, running bool) { w.speaker.UpdateMusic(game, running) }

// ToggleFullscreen implements [player.Platform].
func (w *Window) ToggleFullscreen() { ebiten.SetFullscreen(!ebiten.IsFullscreen()) }
