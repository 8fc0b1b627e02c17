// Package debugger is the editor's pages for looking into a running game:
// History, Debug (one entity's controls and trace, the breakpoints and the
// faults) and Performance.
//
//	d := debugger.New(s, debugger.Host{...})
//
//	// After each Session.Step, whether or not the editor is open:
//	if d.FrameSimulated() { /* the whole game has been paused: run no more frames in this tick */ }
//
//	// In each tick with the editor open:
//	d.Draw(u, r, page) // for whichever of d.PageTitles() is the bottom panel's tab
//
//	// For the canvas:
//	env.Breakpoints = d.Breakpoints(file)
//	d.ToggleBreakpoint(file, request.Name)
//
// Widgets have ids under "debugger/".
package debugger

import (
	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/plural"
	"pinwheel/internal/theme"
)

// The pages are short and wide, so their rows are tighter than the editor's usual.
const rowHeight = 20.0

// Host is what the debugger asks of the editor around it. All of it must be set.
type Host struct {
	Playing    func() bool
	SetPlaying func(bool) // of the whole game
	// Step runs one frame of a paused game, and calls FrameSimulated as for any other.
	Step func()
	// Select selects an entity, as a click on it would.
	Select func(interp.Entity)
	// Reveal opens a behavior on the canvas, and brings a node into view unless
	// it is "". The file is as ir.Node.File has it.
	Reveal func(file, node string)
	// Show opens the editor if it is closed, and turns the bottom panel to a page.
	Show func(Page)
}

// A Page is one of the debugger's tabs.
type Page int

const (
	History Page = iota
	Debug
	Performance
)

// A Debugger inspects and controls one session.
type Debugger struct {
	session  *session.Session
	host     Host
	history  history
	profiler profiler
	lastHit  lastHit
	faulty   []interp.Entity // scratch space for faults
}

// New makes the debugger of a session.
func New(s *session.Session, host Host) *Debugger { return &Debugger{session: s, host: host} }

// PageTitles is the tabs' labels, by Page.
func (d *Debugger) PageTitles() []string {
	debug := "Debug"
	if n := len(d.faults()); n > 0 {
		debug = "Debug · " + plural.Count(n, "fault")
	}
	return []string{History: "History", Debug: debug, Performance: "Performance"}
}

// Draw shows a page. It fits any height from 60 up.
func (d *Debugger) Draw(u *ui.UI, r ui.Rect, page Page) {
	u.PushClip(r)
	defer u.Pop()
	r = ui.Inset(r, 4, 0)
	switch page {
	case History:
		d.drawHistory(u, r)
	case Debug:
		const gap = 3 * theme.Gap
		width := r.W() - 2*gap
		d.drawEntity(u, ui.CutLeft(&r, width*0.38))
		drawDivider(u, ui.CutLeft(&r, gap))
		d.drawBreakpoints(u, ui.CutLeft(&r, width*0.36))
		drawDivider(u, ui.CutLeft(&r, gap))
		d.drawFaults(u, r)
	case Performance:
		d.drawPerformance(u, r)
	}
}

// FrameSimulated records a frame's timings and acts on its breakpoint hits: it selects the entity,
// shows the node, and pauses the game if the breakpoint says so. It reports whether it paused the
// game.
func (d *Debugger) FrameSimulated() (stopped bool) {
	d.profiler.add(d.session.World())
	return d.stopAtHits()
}

// Commands lists the debugger's commands. The editor runs their shortcuts.
func (d *Debugger) Commands() command.List {
	view, hasBehavior := d.session.View()
	pause := "Pause the entity"
	if hasBehavior && view.Paused() {
		pause = "Resume the entity"
	}
	return command.List{
		{ID: "debug.pauseEntity", Group: command.Debug, Title: pause, Chord: "F7", Enabled: hasBehavior, Run: d.pauseOrResume},
		{ID: "debug.stepEntity", Group: command.Debug, Title: "Step the entity", Chord: "F8", Enabled: hasBehavior, Run: d.stepEntity},
		{ID: "debug.resumeAll", Group: command.Debug, Title: "Resume everything", Chord: "Shift+F7", Enabled: true, Run: d.resumeAll},
		{ID: "debug.removeBreakpoints", Group: command.Debug, Title: "Remove all breakpoints", Chord: "Shift+F9", Enabled: len(d.session.Breakpoints()) > 0, Run: func() { d.session.SetBreakpoints(nil) }},
		{ID: "debug.clearHistory", Group: command.Debug, Title: "Clear the history", Passive: true, Enabled: d.session.Following(), Run: d.clearHistory},
		{ID: "debug.clearFaults", Group: command.Debug, Title: "Clear the faults", Enabled: len(d.faults()) > 0, Run: d.clearFaults},
	}
}

// reveal shows a node of the selected entity's program.
func (d *Debugger) reveal(id string) {
	if view, ok := d.session.View(); ok {
		if n := view.Program().Node(id); n != nil {
			d.host.Reveal(n.File, n.Local)
		}
	}
}

func drawDivider(u *ui.UI, gap ui.Rect) { u.Fill(ui.Centered(gap, 1, gap.H()), 0, theme.Border) }

// drawHint draws the help text of a list that is empty.
func drawHint(u *ui.UI, r ui.Rect, text string) {
	ui.CutTop(&r, 3)
	u.Paragraph(r, text, theme.Small())
}

// button draws a button as wide as its label at the right of r, and shortens r.
func button(u *ui.UI, id ui.ID, r *ui.Rect, o ui.ButtonOptions) bool {
	width := u.ButtonWidth(o.Label)
	if o.Icon != draw.NoIcon {
		width += theme.IconSize
	}
	defer ui.CutRight(r, 4)
	return u.ButtonWith("debugger/"+id, ui.CutRight(r, width), o)
}
