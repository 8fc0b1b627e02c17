package debugger

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

// Whatever happens again within this many frames, in the same state, joins its earlier row.
const foldWithin = world.Rate / 2

// A deed is what the entries of one row have in common.
type deed struct {
	node   string
	what   string
	icon   draw.Icon
	color  draw.Color
	isVar  bool // what is followed by the latest value
	isMove bool // a transition, which nothing folds across
}

// A row is a deed and each time that it was done.
type row struct {
	deed
	subject string
	times   []occasion
}

type occasion struct {
	frame int64
	value string
}

// history is the selected entity's track, folded into rows.
type history struct {
	rows     []row
	open     map[deed]int // rows that a repeat may still join
	revision int
	from     int64
	to       int64 // the frames folded
	cleared  int64 // nothing up to this frame is shown
	who      string
	filter   string
	shown    []int
}

// follow folds the frames that are new in the track.
func (h *history) follow(s *session.Session) {
	track := s.Track()
	if name := s.World().Name(s.Selected()); name != "" && name != h.who {
		h.who, h.cleared = name, 0
	}
	if len(track) == 0 || h.open == nil || h.revision != s.TrackRevision() || track[0].Frame > h.from+session.KeptFrames/4 {
		_, head := s.Span()
		h.rows, h.open, h.revision, h.cleared = nil, map[deed]int{}, s.TrackRevision(), min(h.cleared, head)
		h.from, h.to = 0, h.cleared
		if len(track) > 0 {
			h.from = track[0].Frame
		}
	}
	for i := sort.Search(len(track), func(i int) bool { return track[i].Frame > h.to }); i < len(track); i++ {
		h.fold(&track[i])
		h.to = track[i].Frame
	}
}

func (h *history) fold(p *session.Point) {
	for i, e := range p.Did {
		endsAtOnce := func(later vm.Entry) bool { return later.Kind == vm.NodeLeft && later.Node == e.Node }
		if e.Kind == vm.StepStarted || e.Kind == vm.StepEnded || e.Kind == vm.NodeEntered && slices.ContainsFunc(p.Did[i:], endsAtOnce) {
			continue
		}
		what, subject := word(e)
		at := occasion{frame: p.Frame}
		if what.isVar {
			at.value = e.Value.String()
		}
		h.add(what, subject, at)
	}
	for _, event := range p.Events {
		h.add(deed{what: strconv.Quote(event), icon: draw.IconInfo, color: theme.PinFloat}, "event", occasion{frame: p.Frame})
	}
	for _, fault := range p.Faults {
		h.add(deed{what: fault, icon: draw.IconError, color: theme.Failure}, "fault", occasion{frame: p.Frame})
	}
}

func (h *history) add(what deed, subject string, at occasion) {
	if what.isMove {
		clear(h.open)
	}
	if i, ok := h.open[what]; ok {
		r := &h.rows[i]
		last := r.times[len(r.times)-1]
		// A var that counts in every frame is one row. One that changes now and then is a row each time.
		if since := at.frame - last.frame; since <= 1 || since <= foldWithin && at.value == last.value {
			r.times = append(r.times, at)
			return
		}
	}
	h.open[what] = len(h.rows)
	h.rows = append(h.rows, row{what, subject, []occasion{at}})
}

func word(e vm.Entry) (d deed, subject string) {
	d, subject = deed{node: e.Node, icon: draw.IconMore, color: theme.TextDim}, e.Node
	switch e.Kind {
	case vm.NodeEntered:
		d.what, d.icon, d.color = "started", draw.IconRunning, theme.Running
	case vm.NodeLeft, vm.Result:
		for status := vm.Running; status <= vm.Skipped; status++ {
			if status.String() == e.Value.Text {
				_, d.icon, d.color = canvas.StatusLook(status)
			}
		}
		d.what = e.Value.Text
		if e.Kind == vm.Result {
			d.what = "finished its work: " + d.what
		}
	case vm.TransitionFired:
		d.what, d.icon, d.color, d.isMove, subject = "by "+e.Node, draw.IconChevronRight, theme.Accent, true, "→ "+e.Value.Text
	case vm.VarRead:
		d.what, d.icon, d.isVar = "read "+e.Name+": ", draw.IconEye, true
	case vm.VarWritten:
		d.what, d.icon, d.color, d.isVar, subject = "set "+e.Name+" to ", draw.IconBrush, valueui.Of(e.Value.Type).Color, true, cmp.Or(e.Node, "from outside")
	case vm.SubtreePushed, vm.SubtreePopped:
		d.what = e.Kind.String() + ": " + e.Value.Text
	default:
		d.what = e.Kind.String()
	}
	return d, subject
}

// upTo is the times that a row's deed had been done by a frame.
func (r *row) upTo(frame int64) []occasion {
	return r.times[:sort.Search(len(r.times), func(i int) bool { return r.times[i].frame > frame })]
}

func (d *Debugger) clearHistory() {
	d.history.cleared, d.history.open = d.s.World().Frame(), nil
}

func (d *Debugger) drawHistory(u *ui.UI, r ui.Rect) {
	h, frame := &d.history, d.s.World().Frame()
	if !d.s.Following() {
		explain(u, r, "Select an entity to list what it did, in order.")
		return
	}
	side := ui.CutRight(&r, min(240, r.W()/3))
	ui.CutRight(&r, 2*theme.Gap)
	head := ui.CutTop(&side, theme.FieldHeight)
	if button(u, "clear-history", &head, ui.ButtonOptions{Label: "Clear", Flat: true}) {
		d.clearHistory()
	}
	e := u.TextField("debugger/filter", head, h.filter, ui.TextOptions{Placeholder: "Filter", Icon: draw.IconSearch})
	if e.Changed {
		h.filter = e.Text
	}
	explain(u, side, "Click a row to go to its node, or its frame number to rewind to it.")

	h.follow(d.s)
	h.shown = h.shown[:0]
	filter := strings.ToLower(strings.TrimSpace(h.filter))
	for i := range h.rows {
		if r := &h.rows[i]; r.times[0].frame <= frame && (filter == "" || strings.Contains(strings.ToLower(r.subject+" "+r.what), filter)) {
			h.shown = append(h.shown, i)
		}
	}
	if len(h.shown) == 0 && filter != "" {
		explain(u, r, "Nothing matches the filter.")
	} else if len(h.shown) == 0 {
		explain(u, r, h.who+" has done nothing yet.")
	}
	// Whole rows only, so that a list that follows its end never shows half of one.
	r = ui.CutTop(&r, float64(int(r.H()/rowHeight))*rowHeight)
	event := u.List("debugger/history", r, ui.ListOptions{Count: len(h.shown), Selected: -1, RowHeight: rowHeight, Follow: true}, func(line ui.Row) {
		d.drawRow(u, line, &h.rows[h.shown[line.Index]], frame)
	})
	if event.Selected >= 0 {
		d.reveal(h.rows[h.shown[event.Selected]].node)
	}
}

func (d *Debugger) drawRow(u *ui.UI, line ui.Row, r *row, frame int64) {
	times, rest := r.upTo(frame), line.Rect
	first, last := times[0], times[len(times)-1]
	cell, style := ui.CutLeft(&rest, 52), theme.Dim().Right()
	res := u.Interact(line.ID.With("frame"), cell)
	if res.Hovered {
		style.Color = theme.Accent
		u.SetCursor(draw.CursorHand)
	}
	if res.Clicked {
		d.host.SetPlaying(false)
		d.s.Scrub(first.frame)
	}
	u.Label(cell, strconv.FormatInt(first.frame, 10), style)
	u.Icon(ui.Centered(ui.CutLeft(&rest, 34), 14, 14), r.icon, r.color)
	name := theme.Body()
	if r.isMove {
		name.Font, name.Color = typeset.Bold, theme.Accent
	}
	u.Label(ui.CutLeft(&rest, min(200, rest.W()/3)), r.subject, name)
	ui.CutLeft(&rest, theme.Pad)
	ui.CutLeft(&rest, 2*theme.Pad+u.Label(rest, r.what+last.value, theme.Dim()))
	if len(times) > 1 {
		u.Label(rest, fmt.Sprintf("×%d, up to frame %d", len(times), last.frame), theme.Small().In(theme.TextFaint.Mix(theme.TextDim, 0.5)))
	}
}
