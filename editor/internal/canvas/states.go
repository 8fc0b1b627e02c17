package canvas

import (
	"strconv"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

func (c *Canvas) paintState(nv *nodeView) {
	u, r := c.u, nv.bounds()
	state, live := c.live.state(nv)
	label, color := "", theme.TextDim
	switch {
	case state.Active:
		label, color = "active", theme.Running
	case state.Suspended:
		label, color = "suspended", theme.Suspended
	case nv.node.Text("when_done") == "return":
		label = "returns"
	case nv.node.Text("when_done") == "finish":
		label = "finishes"
	}
	current := state.Active || state.Suspended
	if current {
		u.Shadow(r, nv.radius(), 9, color.Alpha(0.25))
	}
	c.paintBackground(nv, theme.Card, highlight{})
	header := geom.XYWH(r.Min.X+sidePad, r.Min.Y+1, r.W()-2*sidePad-2, headerHeight)
	ui.CutRight(&header, u.Label(header, label, theme.Small().In(color).Right()))
	u.Label(header, nv.title, titleStyle())
	for g, groupHeader := range nv.groupHeaders {
		list := graph.Entry + graph.List(g)
		groupHeader = ui.Inset(groupHeader.Move(nv.box.at), 1, 0)
		if c.hover.node == nv && u.Mouse().Y >= groupHeader.Min.Y {
			c.hover.rowSlot, c.hover.rowMarker = doc.ListSlot{Owner: nv.key, List: list}, geom.XYWH(groupHeader.Min.X+3, groupHeader.Max.Y, groupHeader.W()-6, 2)
		}
		u.Fill(groupHeader, 0, theme.Panel)
		add := ui.Centered(ui.CutRight(&groupHeader, 24), 18, 17)
		if u.ButtonWith(nv.id.With("add").With(list.String()), add, ui.ButtonOptions{Icon: draw.IconPlus, Flat: true, Color: theme.TextFaint, Tip: "Add a row"}) {
			c.openPalette(palette{slot: doc.LastSlot(nv.key, list)})
		}
		ui.CutLeft(&groupHeader, sidePad-1)
		name, count := strings.ToUpper(list.String()), len(nv.node.Lists[list])
		style := draw.TextStyle{Font: typeset.Bold, Size: 10, Color: theme.TextFaint}
		if count > 0 {
			name, style.Color = name+" "+strconv.Itoa(count), theme.TextDim
		}
		ui.CutLeft(&groupHeader, u.Label(groupHeader, name, style)+4)
		if text, color := GroupStyle(state, list); live && count > 0 {
			if _, pass, ok := strings.Cut(text, " · "); ok && u.Width(text, theme.Small()) > groupHeader.W() {
				text = pass
			}
			u.Label(groupHeader, text, theme.Small().In(color).Right())
		} else if list == graph.Active && nv.node.Text("lifetime") == "repeat" {
			u.Label(groupHeader, "repeats", theme.Small().In(theme.TextFaint).Right())
		}
	}
	if current {
		u.Stroke(r, nv.radius(), 2, color)
	}
}

func (c *Canvas) paintRow(nv *nodeView) {
	u, r, h := c.u, nv.bounds(), c.live.highlight(nv)
	status, _, _ := StatusStyle(h.status)
	if state, _ := c.live.state(nv.box.main); state.Suspended && h.status == interp.Running {
		h.icon, h.color = draw.IconPause, theme.Suspended
	}
	u.Fill(r, nv.radius(), h.color.Alpha(0.15*h.strength))
	if c.hover.node == nv {
		u.Fill(r, nv.radius(), theme.Hover)
		c.hover.rowSlot, _ = c.doc.SlotOf(nv.key)
		c.hover.rowMarker = geom.XYWH(r.Min.X, r.Min.Y-1.5, r.W(), 2)
		if u.Mouse().Y > r.Center().Y {
			c.hover.rowSlot.Index++
			c.hover.rowMarker = c.hover.rowMarker.Move(geom.V(0, r.H()+1))
		}
	}
	r = ui.CutTop(&r, rowHeight)
	icon := ui.CutLeft(&r, 22)
	if h.status == interp.Resting {
		u.Circle(icon.Center(), 2, KindColor(nv.op).Alpha(0.7))
	} else {
		u.Icon(ui.Centered(icon, 12, 12), h.icon, h.color)
	}
	more := ui.CutRight(&r, 5+10*types.Truth(nv.hasContents))
	if nv.hasContents {
		u.Icon(ui.Centered(more, 11, 11), draw.IconChevronRight, theme.TextDim)
	}
	ui.CutLeft(&r, u.Label(r, nv.title, rowStyle())+8)
	if text, _ := c.live.progress(nv); text != "" && u.Width(text, theme.Small()) <= r.W() {
		status = text
	}
	// What the row does comes first. With no room for its status, the icon still shows that.
	if status != "" && u.Width(status, theme.Small()) <= r.W() {
		u.Label(r, status, theme.Small().In(h.color).Right())
	} else if u.Width(nv.detail, theme.Small()) <= r.W() {
		u.Label(r, nv.detail, theme.Small().Right())
	}
}
