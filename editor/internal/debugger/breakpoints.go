package debugger

import (
	"cmp"
	"path"
	"slices"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/theme"
)

// A lastHit is the breakpoint that was last reached.
type lastHit struct {
	entity interp.Entity
	node   string
	frame  int64
}

// Breakpoints is the set of a file's nodes that have a breakpoint, for canvas.Env.
func (d *Debugger) Breakpoints(file string) map[string]bool {
	nodes := map[string]bool{}
	for _, b := range d.session.Breakpoints() {
		if b.File == file {
			nodes[b.Node] = true
		}
	}
	return nodes
}

// ToggleBreakpoint removes a node's breakpoint, or sets one: for the selected
// entity if it runs the file, and otherwise for all that do.
func (d *Debugger) ToggleBreakpoint(file, node string) {
	old := d.session.Breakpoints()
	list := slices.DeleteFunc(slices.Clone(old), func(b session.Breakpoint) bool { return b.File == file && b.Node == node })
	if len(list) == len(old) {
		b := session.Breakpoint{Breakpoint: debug.Breakpoint{File: file, Node: node}}
		if d.selectedRuns(file) {
			d.limitToSelected(&b)
		}
		list = append(list, b)
		d.host.Show(Debug)
	}
	d.session.SetBreakpoints(list)
}

func (d *Debugger) selectedRuns(file string) bool {
	view, ok := d.session.View()
	return ok && slices.ContainsFunc(view.Program().Nodes, func(n *ir.Node) bool { return n.File == file })
}

// limitToSelected makes a breakpoint stop only the selected entity.
func (d *Debugger) limitToSelected(b *session.Breakpoint) {
	b.Entity = d.session.Selected()
	if d.session.World().Placed(b.Entity) {
		b.Who = d.session.World().Name(b.Entity)
	}
}

// stopAtHits shows a breakpoint that the last frame hit, and reports whether it paused the whole
// game.
func (d *Debugger) stopAtHits() (stopped bool) {
	hits := d.session.Hits()
	if len(hits) == 0 {
		return false
	}
	// Of several, show one that stops the game, or else the selected entity's.
	hit := hits[max(0, slices.IndexFunc(hits, func(h session.Hit) bool { return h.By == d.session.Selected() }))]
	if i := slices.IndexFunc(hits, func(h session.Hit) bool { return h.StopsGame }); i >= 0 && !hit.StopsGame {
		hit = hits[i]
	}
	if hit.StopsGame {
		d.host.SetPlaying(false)
	} else if view, ok := d.session.View(); ok && view.Paused() && hit.By != d.session.Selected() {
		return false // keep the selection on an entity that is being stepped
	}
	d.lastHit = lastHit{hit.By, hit.Node.Local, d.session.World().Frame()}
	d.host.Show(Debug)
	if hit.By != d.session.Selected() && d.session.World().Alive(hit.By) {
		d.host.Select(hit.By)
	}
	d.host.Reveal(hit.Node.File, hit.Node.Local)
	return hit.StopsGame
}

func (d *Debugger) drawBreakpoints(u *ui.UI, r ui.Rect) {
	u.Label(ui.CutTop(&r, theme.FieldHeight), "BREAKPOINTS", theme.Heading())
	list := slices.Clone(d.session.Breakpoints())
	if len(list) == 0 {
		drawHint(u, r, "Select a node and press F9 to stop when it is entered.")
		return
	}
	removed := -1
	event := u.List("debugger/breakpoints", r, ui.ListOptions{Count: len(list), Selected: -1, RowHeight: rowHeight}, func(row ui.Row) {
		if u.IconButton(row.ID.With("remove"), ui.CutRight(&row.Rect, rowHeight), draw.IconClose, "Remove") {
			removed = row.Index
		}
		d.drawBreakpoint(u, row, &list[row.Index])
	})
	if event.Selected >= 0 {
		d.host.Reveal(list[event.Selected].File, list[event.Selected].Node)
	}
	if removed >= 0 {
		list = slices.Delete(list, removed, removed+1)
	}
	if !slices.Equal(list, d.session.Breakpoints()) {
		d.session.SetBreakpoints(list)
	}
}

func (d *Debugger) drawBreakpoint(u *ui.UI, row ui.Row, b *session.Breakpoint) {
	r, file := row.Rect, path.Base(b.File)
	if u.Checkbox(row.ID.With("game"), ui.CutRight(&r, 122), "Stop the game", b.StopsGame) {
		b.StopsGame = !b.StopsGame
	}
	ui.CutRight(&r, theme.Pad)
	who := ui.ButtonOptions{Label: "Everyone", Tip: "Stops every entity that runs " + file + ". Select one and click to stop only that one"}
	if b.Entity != 0 {
		who = ui.ButtonOptions{Label: cmp.Or(b.Who, d.session.World().Name(b.Entity), "(gone)") + " only", Tip: "Click to stop every entity that runs " + file}
	}
	if u.ButtonWith(row.ID.With("who"), ui.Inset(ui.CutRight(&r, min(r.W()/2, u.ButtonWidth(who.Label))), 0, 1), who) {
		if b.Entity != 0 {
			b.Entity, b.Who = 0, ""
		} else if d.selectedRuns(b.File) {
			d.limitToSelected(b)
		}
	}
	u.Tooltip(row.ID, b.Node+" in "+b.File)
	u.Icon(ui.CutLeft(&r, theme.IconSize), draw.IconBreakpoint, theme.Failure)
	r = ui.Inset(r, 6, 0)
	ui.CutLeft(&r, theme.Pad+u.Label(r, b.Node, theme.Body()))
	if u.Width(file, theme.Small()) <= r.W() {
		u.Label(r, file, theme.Small())
	}
}
