package editor

import (
	"fmt"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/world"
	"pinwheel/internal/player"
	"pinwheel/internal/plural"
	"pinwheel/internal/theme"
)

const linkBarHeight = 28

// A linkStatus is what the bar says.
type linkStatus struct {
	title, detail string
	color         draw.Color
	buttons       command.List
}

// drawLinkBar takes a strip off the top of r for a shared game, to say who has control.
func (e *editor) drawLinkBar(r *ui.Rect) {
	if e.remote.link() == nil {
		return
	}
	u, status := e.u, e.linkStatus()
	bar := ui.Inset(ui.CutTop(r, linkBarHeight), theme.Gap, 0)
	ui.CutTop(r, theme.Gap-2)
	u.Box(bar, theme.CardRadius, theme.Panel.Mix(status.color, theme.Tint), status.color.Alpha(0.35))
	e.drawLinkStatus(bar, status)
}

// drawLinkPill is the bar over a game whose editor is closed. It never stops the game.
func (e *editor) drawLinkPill(footer ui.Rect) {
	if e.remote.link() == nil {
		return
	}
	if h := e.remote.host; h != nil && !e.hostHasNews() {
		if h.Clients() > 0 {
			e.u.Circle(footer.Center(), 3, theme.Success)
		}
		return
	}
	u, status := e.u, e.linkStatus()
	status.detail, status.buttons = "", status.buttons.Without("game.copyAddress")
	width := u.Width(status.title, theme.Title()) + 5*theme.Pad
	for _, c := range status.buttons {
		if c.Enabled {
			width += u.ButtonWidth(c.Title) + 3
		}
	}
	footer.Min.Y = footer.Max.Y - max(linkBarHeight, player.FooterHeight)
	pill := ui.Centered(footer, min(width, footer.W()), footer.H()) // A touch screen has controls in the corners.
	u.Fill(pill, theme.CardRadius, theme.Background.Alpha(0.8))
	e.drawLinkStatus(pill, status)
	e.runShortcuts(command.List{e.controlCommand()})
}

// hostHasNews reports whether the pill has more to say than that someone watches, for which a dot will do.
func (e *editor) hostHasNews() bool {
	const shownTicks = 4 * world.Rate
	r, tick := &e.remote, e.u.Input().Tick
	if r.watchers != r.host.Clients() {
		r.watchers, r.watchersSince = r.host.Clients(), tick
	}
	return r.host.Asking() != "" || r.host.Holder() != "" || r.watchers > 0 && tick < r.watchersSince+shownTicks
}

func (e *editor) drawLinkStatus(r ui.Rect, status linkStatus) {
	u := e.u
	r = ui.Inset(r, 3, 3)
	for i, c := range status.buttons {
		if !c.Enabled {
			continue
		}
		o := ui.ButtonOptions{Label: c.Title, Primary: i == 0 && (e.readOnly() || status.color == theme.Warning)}
		if c.Chord != "" {
			o.Tip = u.ChordLabel(c.Chord)
		}
		if u.ButtonWith(ui.ID("link").With(string(c.ID)), ui.CutRight(&r, u.ButtonWidth(c.Title)), o) {
			c.Run()
		}
		ui.CutRight(&r, 3)
	}
	u.Circle(ui.CutLeft(&r, 22).Center(), 4, status.color)
	ui.CutLeft(&r, u.Label(r, status.title, theme.Title())+1.5*theme.Pad)
	u.Label(r, status.detail, theme.Dim())
}

func (e *editor) linkStatus() linkStatus {
	if e.remote.host != nil {
		return e.hostStatus()
	}
	return e.clientStatus()
}

func (e *editor) hostStatus() linkStatus {
	h := e.remote.host
	s := linkStatus{color: theme.Success, buttons: e.remoteCommands()}
	switch {
	case h.Asking() != "":
		s.title, s.detail, s.color = h.Asking()+" asks for control", "It could then pause the game, and edit and save the project's files.", theme.Warning
	case h.Holder() != "":
		s.title, s.detail, s.color = h.Holder()+" has control", "This editor is read-only meanwhile.", theme.Suspended
	case h.Clients() > 0:
		s.title, s.detail = plural.Count(h.Clients(), "editor")+" watching", "You have control."
	default:
		s.title, s.detail, s.color = "Listening", "No editor is attached.", theme.TextDim
	}
	return s
}

func (e *editor) clientStatus() linkStatus {
	state := e.remote.client.State()
	s := linkStatus{title: "Read-only", color: theme.Accent, buttons: e.remoteCommands()}
	if state.Connected {
		s.buttons = s.buttons.Without("file.saveCopy")
	}
	switch {
	case state.Ended != nil:
		s.title, s.color = "Detached", theme.Failure
		s.detail = ui.Sentence(state.Ended) + " You can still look at its last minute."
		return s
	case !state.Connected:
		s.title, s.detail, s.color = "Reconnecting…", "The link to the game is down. Your edits are kept.", theme.Warning
		return s
	case !e.readOnly():
		s.title, s.color = "You have control", theme.Success
	case state.Role == protocol.Holding:
		s.title = "Read-only for now"
	case state.Role == protocol.Asking:
		s.title = "Asking for control…"
	case state.Holder != "":
		s.title = "Read-only: " + state.Holder + " has control"
	}
	switch undelivered := e.files.Undelivered(); {
	case len(undelivered) > 0 && e.readOnly():
		s.detail, s.color = "The game lacks your edits to "+fileNames(workspace.PathsOf(undelivered))+". It gets them when you have control.", theme.Warning
	case !state.Live && !e.readOnly():
		s.detail = fmt.Sprintf("Looking at frame %d. Any change, or playing on, rewinds the game to here.", e.session.World().Frame())
	case !state.Live:
		s.detail = fmt.Sprintf("Looking at frame %d, which does not stop the game.", e.session.World().Frame())
	case state.Behind > world.Rate:
		s.detail = fmt.Sprintf("Catching up: %d s behind.", state.Behind/world.Rate)
	case state.Paused:
		s.detail = "The game is paused."
	default:
		s.detail = "Live."
	}
	if state.Mismatches > 0 {
		s.detail += " This copy has differed from the game " + plural.Count(state.Mismatches, "time") + "."
		s.color = theme.Warning
	}
	return s
}
