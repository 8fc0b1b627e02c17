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
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

// mergeFrames is how soon an activity must repeat, in the same state, to be counted in its earlier
// row.
const mergeFrames = world.Rate / 2

// An activity is something that an entity did, apart from when. Equal activities share a row.
type activity struct {
	node         string
	text         string
	icon         draw.Icon
	color        draw.Color
	isVar        bool // the var's latest value is shown after the text
	isTransition bool // rows before and after a transition never merge
}

// A row is an activity with each of its occurrences.
type row struct {
	activity
	subject     string
	occurrences []occurrence
}

type occurrence struct {
	frame int64
	value string
}

// history is what the selected entity did, with repeats merged into rows.
type history struct {
	rows        []row
	mergeable   map[activity]int // the rows that a repeat may still join
	revision    int
	from        int64 // the first frame that has been read
	to          int64 // the last
	cleared     int64 // nothing up to this frame is shown
	entityName  string
	filter      string
	visibleRows []int
}

// update reads the frames that the session has recorded since the last call. It starts over if
// earlier frames have changed.
func (h *history) update(s *session.Session) {
	track := s.Track()
	if name := s.World().Name(s.Selected()); name != "" && name != h.entityName {
		h.entityName, h.cleared = name, 0
	}
	if len(track) == 0 || h.mergeable == nil || h.revision != s.TrackRevision() || track[0].Frame > h.from+session.KeptFrames/4 {
		_, head := s.Span()
		h.rows, h.mergeable, h.revision, h.cleared = nil, map[activity]int{}, s.TrackRevision(), min(h.cleared, head)
		h.from, h.to = 0, h.cleared
		if len(track) > 0 {
			h.from = track[0].Frame
		}
	}
	for i := sort.Search(len(track), func(i int) bool { return track[i].Frame > h.to }); i < len(track); i++ {
		h.addFrame(&track[i])
		h.addHandoffs(s.Handoffs(), track[i].Frame)
		h.to = track[i].Frame
	}
}

func (h *history) addFrame(p *session.Point) {
	for i, e := range p.Did {
		endsAtOnce := func(later interp.Entry) bool { return later.Kind == interp.NodeLeft && later.Node == e.Node }
		if e.Kind == interp.StepStarted || e.Kind == interp.StepEnded || e.Kind == interp.NodeEntered && slices.ContainsFunc(p.Did[i:], endsAtOnce) {
			continue
		}
		a, subject := describeEntry(e)
		at := occurrence{frame: p.Frame}
		if a.isVar {
			at.value = e.Value.String()
		}
		h.add(a, subject, at)
	}
	for _, event := range p.Events {
		h.add(activity{text: strconv.Quote(event), icon: draw.IconInfo, color: theme.PinFloat}, "event", occurrence{frame: p.Frame})
	}
	for _, fault := range p.Faults {
		h.add(activity{text: fault, icon: draw.IconError, color: theme.Failure}, "fault", occurrence{frame: p.Frame})
	}
}

func (h *history) add(a activity, subject string, at occurrence) {
	if a.isTransition {
		clear(h.mergeable)
	}
	if i, ok := h.mergeable[a]; ok {
		r := &h.rows[i]
		last := r.occurrences[len(r.occurrences)-1]
		// A var that counts in every frame is one row. One that changes now and then is a row each time.
		if since := at.frame - last.frame; since <= 1 || since <= mergeFrames && at.value == last.value {
			r.occurrences = append(r.occurrences, at)
			return
		}
	}
	h.mergeable[a] = len(h.rows)
	h.rows = append(h.rows, row{a, subject, []occurrence{at}})
}

func describeEntry(e interp.Entry) (a activity, subject string) {
	a, subject = activity{node: e.Node, icon: draw.IconMore, color: theme.TextDim}, e.Node
	switch e.Kind {
	case interp.NodeEntered:
		a.text, a.icon, a.color = "started", draw.IconRunning, theme.Running
	case interp.NodeLeft, interp.Result:
		for status := interp.Running; status <= interp.Skipped; status++ {
			if status.String() == e.Value.Text {
				_, a.icon, a.color = canvas.StatusStyle(status)
			}
		}
		a.text = e.Value.Text
		if e.Kind == interp.Result {
			a.text = "finished its work: " + a.text
		}
	case interp.TransitionFired:
		a = activity{node: e.Node, text: "by " + e.Node, icon: draw.IconChevronRight, color: theme.Accent, isTransition: true}
		subject = "→ " + e.Value.Text
	case interp.VarRead:
		a.text, a.icon, a.isVar = "read "+e.Name+": ", draw.IconEye, true
	case interp.VarWritten:
		a = activity{node: e.Node, text: "set " + e.Name + " to ", icon: draw.IconBrush, color: valueui.Of(e.Value.Type).Color, isVar: true}
		subject = cmp.Or(e.Node, "from outside")
	case interp.SubtreePushed, interp.SubtreePopped:
		a.text = e.Kind.String() + ": " + e.Value.Text
	default:
		a.text = e.Kind.String()
	}
	return a, subject
}

// upTo lists a row's occurrences up to and including a frame.
func (r *row) upTo(frame int64) []occurrence {
	return r.occurrences[:sort.Search(len(r.occurrences), func(i int) bool { return r.occurrences[i].frame > frame })]
}

func (d *Debugger) clearHistory() {
	d.history.cleared, d.history.mergeable = d.session.World().Frame(), nil
}

func (d *Debugger) drawHistory(u *ui.UI, r ui.Rect) {
	h, frame := &d.history, d.session.World().Frame()
	if !d.session.Following() {
		drawHint(u, r, "Select an entity to list what it did, in order.")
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
	drawHint(u, side, "Click a row to go to its node, or its frame number to rewind to it.")

	h.update(d.session)
	h.visibleRows = h.visibleRows[:0]
	filter := strings.ToLower(strings.TrimSpace(h.filter))
	for i := range h.rows {
		if r := &h.rows[i]; r.occurrences[0].frame <= frame && (filter == "" || strings.Contains(strings.ToLower(r.subject+" "+r.text), filter)) {
			h.visibleRows = append(h.visibleRows, i)
		}
	}
	if len(h.visibleRows) == 0 && filter != "" {
		drawHint(u, r, "Nothing matches the filter.")
	} else if len(h.visibleRows) == 0 {
		drawHint(u, r, h.entityName+" has done nothing yet.")
	}
	// Whole rows only, so that a list that follows its end never shows half of one.
	r = ui.CutTop(&r, float64(int(r.H()/rowHeight))*rowHeight)
	event := u.List("debugger/history", r, ui.ListOptions{Count: len(h.visibleRows), Selected: -1, RowHeight: rowHeight, Follow: true}, func(line ui.Row) {
		d.drawRow(u, line, &h.rows[h.visibleRows[line.Index]], frame)
	})
	if event.Selected >= 0 {
		d.reveal(h.rows[h.visibleRows[event.Selected]].node)
	}
}

func (d *Debugger) drawRow(u *ui.UI, line ui.Row, r *row, frame int64) {
	occurrences, rest := r.upTo(frame), line.Rect
	first, last := occurrences[0], occurrences[len(occurrences)-1]
	cell, style := ui.CutLeft(&rest, 52), theme.Dim().Right()
	res := u.Interact(line.ID.With("frame"), cell)
	if res.Hovered {
		style.Color = theme.Accent
		u.SetCursor(draw.CursorHand)
	}
	if res.Clicked {
		d.host.SetPlaying(false)
		d.session.Scrub(first.frame)
	}
	u.Label(cell, strconv.FormatInt(first.frame, 10), style)
	u.Icon(ui.Centered(ui.CutLeft(&rest, 34), 14, 14), r.icon, r.color)
	name := theme.Body()
	if r.isTransition {
		name.Font, name.Color = typeset.Bold, theme.Accent
	}
	u.Label(ui.CutLeft(&rest, min(200, rest.W()/3)), r.subject, name)
	ui.CutLeft(&rest, theme.Pad)
	ui.CutLeft(&rest, 2*theme.Pad+u.Label(rest, r.text+last.value, theme.Dim()))
	if len(occurrences) > 1 {
		u.Label(rest, fmt.Sprintf("×%d, up to frame %d", len(occurrences), last.frame), theme.Small().In(theme.TextFaint.Mix(theme.TextDim, 0.5)))
	}
}
