// Package window runs a session in a window, with the editor over it.
package window

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/editor"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/view"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/screen"
)

// Options say what to run.
type Options struct {
	Session *session.Session
	Store   *project.Store
	Watcher *project.Watcher // may be nil
	Editor  bool             // whether F1 opens the editor
	Open    bool             // whether it starts open
	Stop    <-chan struct{}  // closing it ends the run, with no question asked; may be nil
}

// game is Ebitengine's Game and the editor's Host.
type game struct {
	session  *session.Session
	editor   *editor.Editor
	screen   *screen.Screen
	devices  *view.Devices
	speaker  *view.Speaker
	renderer view.Renderer
	title    string
	started  bool
	stop     <-chan struct{}
}

// Run returns when the window is closed.
func Run(o Options) error {
	g := &game{session: o.Session, screen: screen.New(), devices: view.NewDevices(), speaker: view.NewSpeaker(), stop: o.Stop}
	g.editor = editor.New(editor.Options{
		Session: o.Session, Store: o.Store, Watcher: o.Watcher, Host: g,
		Clipboard: screen.Clipboard(), Cache: cacheDir(), Enabled: o.Editor, Open: o.Open,
	})
	defer g.editor.Release()
	g.retitle()
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(o.Editor)
	err := ebiten.RunGame(g)
	if err != nil && !g.started {
		return fmt.Errorf("cannot open a window; play needs a display, and the other commands do not: %w", err)
	}
	return err
}

// cacheDir is where unsaved work waits out a crash, or "" if the user has no such folder.
func cacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "pinwheel")
}

func (g *game) retitle() {
	if title := g.editor.Title(); title != g.title {
		g.title = title
		ebiten.SetWindowTitle(title)
	}
}

func (g *game) Update() error {
	if g.started = true; ebiten.IsWindowBeingClosed() {
		g.editor.Quit()
	}
	g.screen.Show(g.editor.Update(g.screen.Input()))
	g.speaker.Follow(g.session.World(), g.editor.Running())
	if g.retitle(); g.editor.Done() {
		return ebiten.Termination
	}
	select {
	case <-g.stop:
		return ebiten.Termination
	default:
		return nil
	}
}

func (g *game) Draw(dst *ebiten.Image) {
	g.screen.Paint(dst, func(key string) *ebiten.Image {
		if key != editor.GameImage {
			return g.renderer.Image(g.session.Content(), key)
		}
		shown := g.editor.View()
		return g.renderer.Render(g.session.World(), shown.World, shown.Pixels(g.screen.Scale()))
	})
}

func (g *game) LayoutF(width, height float64) (float64, float64) {
	return g.screen.Layout(width, height)
}

// Layout is never called, since there is a LayoutF.
func (g *game) Layout(width, height int) (int, int) { return width, height }

func (g *game) Read(keyboard, buttons bool, area geom.Rect) input.State {
	pixels := geom.Rect{Min: area.Min.Scale(g.screen.Scale()), Max: area.Max.Scale(g.screen.Scale())}
	return g.devices.Read(view.Wanted{Keyboard: keyboard, Buttons: buttons}, pixels, g.session.Content().Settings.View)
}

func (g *game) Played(w *world.World) { g.speaker.Play(w) }

func (g *game) ToggleFullscreen() { ebiten.SetFullscreen(!ebiten.IsFullscreen()) }
