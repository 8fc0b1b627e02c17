package debugger

import (
	"cmp"
	"path"
	"slices"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/theme"
)

// A stop is the breakpoint last reached.
type stop struct {
	entity vm.Entity
	node   string
	frame  int64
}

// Breakpoints is the nodes of a file that have one, for canvas.Env. The file is as vm.Node.File has it.
func (d *Debugger) Breakpoints(file string) map[string]bool {
	nodes := map[string]bool{}
	for _, b := range d.s.Breakpoints() {
		if b.File == file {
			nodes[b.Node] = true
		}
	}
	return nodes
}

// ToggleBreakpoint removes a node's breakpoint, or sets one: for the selected
// entity if it runs the file, and otherwise for all that do.
func (d *Debugger) ToggleBreakpoint(file, node string) {
	old := d.s.Breakpoints()
	list := slices.DeleteFunc(slices.Clone(old), func(b session.Breakpoint) bool { return b.File == file && b.Node == node })
	if len(list) == len(old) {
		b := session.Breakpoint{Breakpoint: vm.Breakpoint{File: file, Node: node}}
		if d.selectedRuns(file) {
			d.narrow(&b)
		}
		list = append(list, b)
		d.host.Show(Debug)
	}
	d.s.SetBreakpoints(list)
}

func (d *Debugger) selectedRuns(file string) bool {
	view, ok := d.view()
	return ok && slices.ContainsFunc(view.Program().Nodes, func(n *vm.Node) bool { return n.File == file })
}

// narrow makes a breakpoint the selected entity's alone.
func (d *Debugger) narrow(b *session.Breakpoint) {
	b.Entity = d.s.Selected()
	if d.s.World().Placed(b.Entity) {
		b.Who = d.s.World().Name(b.Entity)
	}
}

func (d *Debugger) stopAtHits() (stopped bool) {
	hits := d.s.Hits()
	if len(hits) == 0 {
		return false
	}
	// Of several, show one that stops the game, or else the selected entity's.
	hit := hits[max(0, slices.IndexFunc(hits, func(h session.Hit) bool { return h.By == d.s.Selected() }))]
	if i := slices.IndexFunc(hits, func(h session.Hit) bool { return h.StopsGame }); i >= 0 && !hit.StopsGame {
		hit = hits[i]
	}
	if hit.StopsGame {
		d.host.SetPlaying(false)
	} else if view, ok := d.view(); ok && view.Paused() && hit.By != d.s.Selected() {
		return false // keep the selection on an entity that is being stepped
	}
	d.stop = stop{hit.By, hit.Node.Local, d.s.World().Frame()}
	d.host.Show(Debug)
	if hit.By != d.s.Selected() && d.s.World().Alive(hit.By) {
		d.host.Select(hit.By)
	}
	d.host.Reveal(hit.Node.File, hit.Node.Local)
	return hit.StopsGame
}

func (d *Debugger) drawBreakpoints(u *ui.UI, r ui.Rect) {
	u.Label(ui.CutTop(&r, theme.FieldHeight), "BREAKPOINTS", theme.Heading())
	list := slices.Clone(d.s.Breakpoints())
	if len(list) == 0 {
		explain(u, r, "Select a node and press F9 to stop when it is entered.")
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
	if !slices.Equal(list, d.s.Breakpoints()) {
		d.s.SetBreakpoints(list)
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
		who = ui.ButtonOptions{Label: cmp.Or(b.Who, d.s.World().Name(b.Entity), "(gone)") + " only", Tip: "Click to stop every entity that runs " + file}
	}
	if u.ButtonWith(row.ID.With("who"), ui.Inset(ui.CutRight(&r, min(r.W()/2, u.ButtonWidth(who.Label))), 0, 1), who) {
		if b.Entity != 0 {
			b.Entity, b.Who = 0, ""
		} else if d.selectedRuns(b.File) {
			d.narrow(b)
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
