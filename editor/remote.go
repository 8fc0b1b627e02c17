package editor

import (
	"errors"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/attach/client"
	"pinwheel/internal/attach/host"
	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/theme"
)

// remote is the editor's part in a game that several editors share. At most one of host and client is set.
type remote struct {
	host    *host.Host
	address string // what clients attach to the host with; may be ""
	client  *client.Client

	watchers, watchersSince int // how many clients the host has, and since which tick
}

// A link is what a host and a client have in common.
type link interface {
	ReadOnly() error
	TakeNotices() []string
}

// link returns nil for a game that is not shared.
func (r remote) link() link {
	switch {
	case r.host != nil:
		return r.host
	case r.client != nil:
		return r.client
	}
	return nil
}

// share connects the editor to its game's link, if there is one.
func (e *editor) share(r remote) {
	e.remote = r
	if r.host != nil {
		r.host.SetFiles(e.files)
	}
	e.followLink()
}

func (e *editor) readOnly() bool { return e.files.Locked() != nil }

// clientHasControl reports whether this editor is the host's, and has given control away.
func (e *editor) clientHasControl() bool { return e.remote.host != nil && e.readOnly() }

// followLink locks the files while another editor has control, and takes in what that one has changed.
func (e *editor) followLink() {
	l := e.remote.link()
	if l == nil {
		return
	}
	e.files.Lock(l.ReadOnly())
	if c := e.remote.client; c != nil {
		if files, settled := c.HostFiles(); settled {
			e.files.Follow(files.Run, files.Saved)
		}
	}
	for _, notice := range l.TakeNotices() {
		e.u.Toast(ui.Sentence(errors.New(notice)), theme.Warning)
	}
}

// shareMoves lets other editors see where nodes have been dragged to.
func (e *editor) shareMoves() {
	if r := e.remote; r.client != nil || r.host != nil && r.host.Clients() > 0 {
		e.files.LoadMoves()
	}
}

// whileReadOnly disables the commands that need control, if this editor lacks it.
func (e *editor) whileReadOnly(all command.List) command.List {
	for i, c := range all {
		all[i].Enabled = c.Enabled && (!e.readOnly() || !c.NeedsControl())
	}
	return all
}

const controlChord = "Ctrl+K"

// controlCommand is the one step that passes control, as things stand. It is disabled if there is none.
func (e *editor) controlCommand() command.Command {
	c := command.Command{ID: "game.control", Group: command.Game, Title: "Give control", Chord: controlChord, Separator: true, Passive: true, Enabled: true}
	switch h, cl := e.remote.host, e.remote.client; {
	case h != nil && h.Asking() != "":
		c.Run = h.Grant
	case h != nil:
		c.Title, c.Run, c.Enabled = "Take control back", h.TakeBack, h.Holder() != ""
	case cl.State().Role == protocol.Holding:
		c.Title, c.Run = "Give control back", func() { e.files.Sync(); e.shareMoves(); cl.ReleaseControl() }
	case cl.State().Role == protocol.Asking:
		c.Title, c.Run = "Stop asking", cl.ReleaseControl
	default:
		c.Title, c.Run, c.Enabled = "Ask for control", cl.AskForControl, cl.State().Connected
	}
	return c
}

// remoteCommands are in the order of their buttons in the link's bar, from the right.
func (e *editor) remoteCommands() command.List {
	switch h, cl := e.remote.host, e.remote.client; {
	case h != nil:
		return command.List{
			e.controlCommand(),
			{ID: "game.denyControl", Group: command.Game, Title: "Refuse control", Passive: true, Enabled: h.Asking() != "", Run: h.Deny},
			{ID: "game.copyAddress", Group: command.Game, Title: "Copy the address", Passive: true, Enabled: e.remote.address != "", Run: e.copyAddress},
		}
	case cl != nil:
		return command.List{
			e.controlCommand(),
			{ID: "game.goLive", Group: command.Game, Title: "Go live", Passive: true, Enabled: !cl.State().Live, Run: cl.GoLive},
			{ID: "file.saveCopy", Group: command.File, Title: "Save a copy…", Passive: true, Enabled: true, Run: e.askCopyFolder},
		}
	}
	return nil
}

func (e *editor) copyAddress() {
	e.u.Copy(e.remote.address)
	e.u.Toast("Copied. Whoever has it can read this project and watch the game.", theme.Accent)
}

// askCopyFolder asks where on this machine to put the host's project, with the unsaved edits.
func (e *editor) askCopyFolder() {
	e.askEmptyFolder("Save a copy", "The project is written to a new or empty folder on this computer, with every unsaved edit.", "Save", func(dir string) error {
		if err := e.files.SaveCopy(dir); err != nil {
			return err
		}
		e.u.Toast("Saved a copy in "+dir, theme.Success)
		return nil
	})
}

// askQuitClient is askQuit for a client. Edits that have reached the host are safe there.
func (e *editor) askQuitClient() {
	unsaved, connected := e.files.Unsaved(), e.remote.client.State().Connected
	leave := func() { e.files.Abandon(); e.player.Quit() }
	switch {
	case len(unsaved) == 0, connected && e.readOnly() && len(e.files.Undelivered()) == 0:
		leave()
	case e.readOnly():
		e.dialog = &dialog{title: "Quit without saving?", answers: []answer{{"Quit", e.player.Quit}, {"Save a copy…", e.askCopyFolder}, {"Cancel", nil}},
			text: "Not saved: " + fileNames(workspace.PathsOf(unsaved)) + ". The edits are kept, and offered when you next attach to this project."}
	default:
		keep := func() { e.shareMoves(); e.player.Quit() }
		e.dialog = &dialog{title: "Save before quitting?", answers: []answer{{"Save all", func() { e.save(e.player.Quit, unsaved...) }}, {"Don't save", keep}, {"Cancel", nil}},
			text: "Not saved: " + fileNames(workspace.PathsOf(unsaved)) + ". The game goes on running the edits either way."}
	}
}
