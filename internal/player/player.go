// Package player runs a game for a person to play. In each tick it applies the files that changed
// on disk, reads the input, simulates the frames that are due, plays their sounds and draws.
//
// A tick is one update of the window, sixty to a second. A frame is one step of the game. At normal
// speed there is one frame in each tick.
//
// The package needs no display: devices are behind [Platform], which package window implements.
// The editor is an optional [Overlay].
package player

import (
	"runtime"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/source"
)

// FullscreenChord toggles fullscreen.
const FullscreenChord = "F11"

// A Platform is the devices that a game is played on.
type Platform interface {
	// ReadInput returns the game's input in this tick. It includes gamepads whatever devices says.
	ReadInput(devices Devices, viewport Viewport) input.State
	// PlaySounds starts the sounds of the frame that has just been simulated.
	PlaySounds(w *world.World)
	// UpdateMusic is called in every tick. The music pauses unless running is true.
	UpdateMusic(w *world.World, running bool)
	ToggleFullscreen()
}

// Devices says which input devices the game may read.
type Devices struct{ Keyboard, MouseButtons bool }

// Control is how the game is to run in one tick.
type Control struct {
	Devices
	Speed    float64    // frames to a tick; at 0 the game waits
	Withheld input.Keys // the keys that the game is not to see
}

// An Overlay takes over the window from a Player. In each tick, its first four methods are called in order.
type Overlay interface {
	// FilterReloads is given the files that changed on disk, and returns those that the player is to load.
	FilterReloads(changes []project.Change) []project.Change
	// BeginTick is given the input before the game is.
	BeginTick(in rawinput.Snapshot) Control
	// FrameSimulated is called after each frame. It may pause the player.
	FrameSimulated()
	// EndTick draws the whole window, and says where in it the game is.
	EndTick() (*draw.Frame, Viewport)
	// Title returns the window's title, given the game's.
	Title(game string) string
	// CloseRequested is called when the user closes the window. The overlay calls [Player.Quit] to agree.
	CloseRequested()
}

// A Player runs one session. It is for one goroutine.
type Player struct {
	session  *session.Session
	watcher  *project.Watcher
	platform Platform
	overlay  Overlay // may be nil
	link     Link    // may be nil

	paused, done bool
	framesDue    float64     // the fraction of a frame that is left over at slow speeds
	input        input.State // for the next frame
	unseenTaps   input.Keys  // of the last tick, if the game was running and had no frame in it
	fullscreen   fullscreenState
	viewport     Viewport
	preview      Preview
	builder      draw.Builder
}

// New makes a player with no overlay. With a nil watcher, files do not reload.
func New(s *session.Session, watcher *project.Watcher, platform Platform) *Player {
	return &Player{session: s, watcher: watcher, platform: platform, fullscreen: fullscreenState{requested: s.World().Fullscreen()}}
}

// SetOverlay installs an overlay.
func (p *Player) SetOverlay(o Overlay) { p.overlay = o }

// SetWatcher replaces the source of reloads, for a project that has moved to another folder.
func (p *Player) SetWatcher(w *project.Watcher) { p.watcher = w }

// Session is the game being played.
func (p *Player) Session() *session.Session { return p.session }

// Tick runs one tick, and returns what to paint. The frame is valid until the next Tick.
func (p *Player) Tick(in rawinput.Snapshot) *draw.Frame {
	p.Reload(p.watcher.Take())
	if p.link != nil {
		p.link.Exchange()
	}
	running := p.advance(p.beginTick(in))
	frame := p.endTick(in)
	p.platform.UpdateMusic(p.session.World(), running)
	return frame
}

// Reload loads files that have changed where the project is kept.
func (p *Player) Reload(changes []project.Change) {
	if p.overlay != nil {
		changes = p.overlay.FilterReloads(changes)
	}
	if len(changes) > 0 {
		p.session.Load(changes, interp.Renames{})
	}
}

func (p *Player) beginTick(in rawinput.Snapshot) Control {
	if p.overlay != nil {
		return p.overlay.BeginTick(in)
	}
	if slices.Contains(in.Keys, rawinput.ParseChord(FullscreenChord)) {
		p.ToggleFullscreen()
	}
	return Control{Devices: Devices{Keyboard: true, MouseButtons: true}, Speed: 1}
}

// advance reads the input and simulates the frames that are due. It reports whether the game's time is passing.
func (p *Player) advance(c Control) (running bool) {
	unseenTaps := p.unseenTaps
	p.unseenTaps = input.Keys{}
	p.input = p.platform.ReadInput(c.Devices, p.viewport)
	p.input.Down, p.input.Tapped = p.input.Down.Without(c.Withheld), p.input.Tapped.Without(c.Withheld)
	if p.paused || c.Speed == 0 || p.session.IsReplica() {
		return false
	}
	// At a slow speed, a key may be tapped in a tick that has no frame.
	p.input.Tapped = p.input.Tapped.Or(unseenTaps)
	for p.framesDue += c.Speed * p.session.World().Speed(); p.framesDue >= 1; p.framesDue-- {
		if !p.paused {
			p.simulateFrame()
		}
	}
	p.unseenTaps = p.input.Tapped
	return true
}

func (p *Player) simulateFrame() {
	replayed := p.session.Rewound() || p.session.Replaying()
	wasFullscreen := p.session.World().Fullscreen()
	p.session.Step(p.input)
	if !replayed && p.session.World().Fullscreen() != wasFullscreen {
		p.fullscreen.requested = true
	}
	p.input.Tapped = input.Keys{}
	p.platform.PlaySounds(p.session.World())
	if p.overlay != nil {
		p.overlay.FrameSimulated()
	}
	editedInPage := runtime.GOOS == "js" && p.overlay != nil // quitting would leave nothing to work in
	if p.session.World().QuitRequested() && !replayed && !editedInPage {
		p.RequestClose()
	}
}

func (p *Player) endTick(in rawinput.Snapshot) (frame *draw.Frame) {
	if p.overlay != nil {
		frame, p.viewport = p.overlay.EndTick()
		return frame
	}
	p.builder.Begin(in.Size, in.Scale)
	p.viewport = p.Draw(&p.builder)
	return p.builder.End()
}

// Problems is the session's problems, and those of watching its files and keeping its saves.
func (p *Player) Problems() source.Problems {
	return slices.Concat(p.session.Problems(), p.watcher.Problems(), p.session.Options().Saves.Problems())
}

// Input is what was read for the game in this tick, even if it is not running.
func (p *Player) Input() input.State { return p.input }

// Paused reports whether the game is paused.
func (p *Player) Paused() bool { return p.paused }

// SetPaused pauses or resumes the game.
func (p *Player) SetPaused(paused bool) {
	switch {
	case paused == p.paused:
	case paused:
		p.request(session.UpdatePause)
	default:
		p.request(session.UpdateResume)
	}
}

// StepFrame pauses the game and simulates one frame.
func (p *Player) StepFrame() { p.request(session.UpdateStep) }

// ToggleFullscreen switches between a window and the full screen.
func (p *Player) ToggleFullscreen() { p.platform.ToggleFullscreen() }

// Viewport is where the last tick drew the game.
func (p *Player) Viewport() Viewport { return p.viewport }

// Title is the window's title.
func (p *Player) Title() string {
	title := p.session.Content().Settings.Title
	if p.overlay != nil {
		return p.overlay.Title(title)
	}
	return title
}

// RequestClose quits, unless there is an overlay, which then decides.
func (p *Player) RequestClose() {
	if p.overlay != nil {
		p.overlay.CloseRequested()
		return
	}
	p.Quit()
}

// Quit ends the run after this tick.
func (p *Player) Quit() { p.done = true }

// Done reports whether the run has ended.
func (p *Player) Done() bool { return p.done }
