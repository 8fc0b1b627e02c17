package timeline

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

const (
	barID ui.ID = "timeline/bar"
	// A short run fills the bar from the left, so that a second has a steady width.
	minSpan = 10 * world.Rate
)

// Draw shows the controls and the scrub bar in r, which is Height tall.
func (t *Timeline) Draw(u *ui.UI, r ui.Rect) {
	captions := ui.CutTop(&r, r.H()-theme.RowHeight)
	const left, right, gap = 214.0, 112.0, 14.0
	t.drawControls(u, ui.CutLeft(&r, left))
	save := ui.ButtonOptions{Label: "Save as a test", Tip: "Write the run up to this frame as a test", Disabled: t.frame() == 0 || !u.Editable()}
	if u.ButtonWith("timeline/save", ui.CutRight(&r, right), save) {
		t.openSave()
	}
	t.drawBar(u, ui.Inset(r, gap, 0))

	first, last := t.s.Span()
	captions.Max.Y -= 3
	u.Label(ui.CutLeft(&captions, left+gap), t.frameLabel(t.frame()), theme.Small().In(theme.Text))
	kept := ui.CutRight(&captions, right)
	u.Interact("timeline/memory", kept)
	u.Tooltip("timeline/memory", fmt.Sprintf("The timeline keeps the last %d seconds, in at most %s",
		session.KeptFrames/world.Rate, megabytes(t.s.Budget())))
	u.Label(kept, fmt.Sprintf("%d s in %s", (last-first)/world.Rate, megabytes(t.s.Memory())), theme.Small().Center())
	hint, color := t.hint()
	if !u.Editable() && t.s.Rewound() {
		hint, color = "With control of the game, you could change the past from here.", theme.TextDim
	}
	u.Label(captions, hint, theme.Small().In(color))
}

func megabytes(bytes int) string {
	if bytes < 10<<20 {
		return fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20))
	}
	return fmt.Sprintf("%d MB", bytes>>20)
}

// frameLabel is a frame's number and its time, which for a past frame is how long ago it was.
func (t *Timeline) frameLabel(frame int64) string {
	if _, last := t.s.Span(); frame < last {
		return fmt.Sprintf("frame %d · −%.2f s", frame, float64(last-frame)/world.Rate)
	}
	return fmt.Sprintf("frame %d · %.1f s", frame, float64(frame)/world.Rate)
}

// hint says what is going on, and what to try next.
func (t *Timeline) hint() (string, draw.Color) {
	name := t.s.World().Name(t.s.Selected())
	switch {
	case t.trailUnchanged() && t.s.Content().Problems.HasErrors():
		return "The trail is the same so far. A file has errors, which may keep your change from running.", theme.Warning
	case t.trailUnchanged():
		return "The trail is the same so far. Change more, or go further back, to before the value was used.", theme.Accent
	case t.s.Edited() && name != "":
		return "The yellow trail is where " + name + " goes with your change. Play on to make it happen.", changedColor
	case t.s.Rewound() && name != "":
		return "Change any value, and watch the trail of " + name + " bend. Your input is replayed under the change.", theme.Accent
	case t.s.Rewound():
		return "Select an entity to see where it goes from here.", theme.Accent
	case t.s.Replaying():
		return "Replaying your input; press a key to take over.", changedColor
	}
	return "Drag the bar to go back in time.", theme.TextDim
}

func (t *Timeline) drawControls(u *ui.UI, r ui.Rect) {
	first, last := t.s.Span()
	button := func(id ui.ID, width float64, o ui.ButtonOptions) bool {
		defer ui.CutLeft(&r, 2)
		return u.ButtonWith("timeline/"+id, ui.CutLeft(&r, width), o)
	}
	if button("rewind", 52, ui.ButtonOptions{Icon: draw.IconRewind, Label: "2 s", Tip: "Back two seconds (<)", Disabled: t.frame() <= first}) {
		t.seek(t.frame() - skipFrames)
	}
	if button("back", 22, ui.ButtonOptions{Icon: draw.IconChevronLeft, Flat: true, Tip: "Back one frame (,)", Disabled: t.frame() <= first}) {
		t.seek(t.frame() - 1)
	}
	play := ui.ButtonOptions{Icon: draw.IconPlay, Label: "Play", Primary: true}
	if t.host.Playing() {
		play = ui.ButtonOptions{Icon: draw.IconPause, Label: "Pause"}
	} else if t.s.Rewound() {
		play.Label, play.Tip = "Play on", "Carry on from this frame. Your input plays again until you press a key"
	}
	if button("play", 86, play) {
		t.host.SetPlaying(!t.host.Playing())
	}
	if button("forward", 22, ui.ButtonOptions{Icon: draw.IconChevronRight, Flat: true, Tip: "Forward one frame (.)"}) {
		t.forward()
	}
	if button("now", 24, ui.ButtonOptions{Icon: draw.IconStep, Flat: true, Tip: "Return to the present", Disabled: !t.s.Rewound()}) {
		t.seek(last)
	}
}

// A ruler places frames along the bar.
type ruler struct {
	ui.Rect
	first, span int64
}

func (r ruler) x(frame int64) float64 {
	return r.Min.X + r.W()*max(0, min(1, float64(frame-r.first)/float64(r.span)))
}

func (r ruler) frameAt(x float64) int64 {
	return r.first + int64(math.Round((x-r.Min.X)/r.W()*float64(r.span)))
}

func (r ruler) between(from, to int64) ui.Rect {
	return ui.Rect{Min: geom.V(r.x(from), r.Min.Y), Max: geom.V(r.x(to), r.Max.Y)}
}

func (t *Timeline) drawBar(u *ui.UI, r ui.Rect) {
	if r.Empty() {
		return
	}
	first, last := t.s.Span()
	// Old snapshots are dropped half a second at a time. Starting at a fixed age keeps the bar from jumping.
	start := max(first, last-session.KeptFrames)
	bar := ruler{r, start, max(minSpan, t.s.ReplayEnd()-start)}
	res := u.Interact(barID, r.Grow(4))
	if res.Held || res.Pressed {
		t.scrubTo(bar.frameAt(u.Mouse().X), res)
	} else if res.Hovered && u.Input().Wheel.Y != 0 {
		var whole float64
		whole, t.wheel = math.Modf(t.wheel - u.Input().Wheel.Y)
		t.seek(t.frame() + int64(whole))
	}

	u.Fill(r, theme.Radius, theme.Field)
	u.Fill(bar.between(first, last), theme.Radius, theme.Control)
	t.drawStates(u, bar)
	t.drawMarks(u, bar)
	if t.s.Replaying() {
		u.Fill(bar.between(last, t.s.ReplayEnd()), theme.Radius, changedColor.Alpha(0.2))
	}
	if t.s.Rewound() {
		u.Fill(bar.between(t.frame(), last), 0, theme.Field.Alpha(0.45))
	}
	x := bar.x(t.frame())
	u.Fill(geom.XYWH(x-1, r.Min.Y-2, 2, r.H()+4), 1, draw.White)
	knob := geom.Around(geom.V(x, r.Center().Y), geom.V(4, 7))
	u.Shadow(knob, 3, 3, theme.Shadow)
	u.Fill(knob, 3, draw.White)
	if res.Hovered || res.Held {
		u.SetCursor(draw.CursorResizeX)
	}
	if frame := bar.frameAt(u.Mouse().X); res.Hovered && !res.Held && frame >= first && frame <= last {
		u.Fill(geom.XYWH(bar.x(frame), r.Min.Y, 1, r.H()), 0, draw.White.Alpha(0.4))
		u.Tooltip(barID, t.describe(frame, bar.frameAt(bar.Min.X+4)-bar.first))
	}
}

// scrubTo follows the pointer. A pointer that is held still does not seek again.
func (t *Timeline) scrubTo(frame int64, res ui.Response) {
	if res.Pressed || res.Dragging {
		t.seek(frame)
	}
}

// drawStates draws a band for each period that the selected entity spent in one state.
func (t *Timeline) drawStates(u *ui.UI, bar ruler) {
	t.colors.begin(t.s.Selected())
	for track := t.s.Track(); len(track) > 0; {
		p := &track[0]
		n := slices.IndexFunc(track, func(q session.Point) bool { return q.State != p.State || q.Exists != p.Exists || q.Scene != p.Scene })
		if n < 0 {
			n = len(track)
		}
		band := bar.between(p.Frame-1, track[n-1].Frame)
		track = track[n:]
		if p.State == "" || band.Empty() {
			if !p.Exists {
				u.Fill(band, 0, theme.Field.Alpha(0.7))
			}
			continue
		}
		band.Max.X = max(band.Min.X+1, band.Max.X-1)
		u.Fill(band, min(3, band.W()/2), t.colors.next(p.State))
		label := ui.Inset(band, 4, 0)
		if label.W() > u.Width(p.State, theme.Small())+theme.Pad {
			ui.CutLeft(&label, theme.Pad) // There may be a mark where the band begins.
		}
		if u.Width(p.State, theme.Small()) <= label.W() {
			u.Label(label, p.State, theme.Small().In(theme.Text))
		}
	}
}

// drawMarks shows events along the top, and faults and sudden moves across the bar.
func (t *Timeline) drawMarks(u *ui.UI, bar ruler) {
	lastEvent, lastFault, lastJump := math.Inf(-1), math.Inf(-1), math.Inf(-1)
	// Marks that would touch are drawn as one.
	apart := func(x float64, last *float64) bool {
		if x-*last < 6 {
			return false
		}
		*last = x
		return true
	}
	track := t.s.Track()
	for i := range track {
		p := &track[i]
		if p.Frame < bar.first {
			continue
		}
		x := bar.x(p.Frame)
		if len(p.Events) > 0 && apart(x, &lastEvent) {
			u.Triangle(geom.V(x-3.5, bar.Min.Y), geom.V(x+3.5, bar.Min.Y), geom.V(x, bar.Min.Y+6), theme.PinFloat)
		}
		if len(p.Faults) > 0 && apart(x, &lastFault) {
			u.Triangle(geom.V(x, bar.Max.Y-8), geom.V(x+4.5, bar.Max.Y), geom.V(x-4.5, bar.Max.Y), theme.Failure)
		}
		if breaksAt(track, i) && apart(x, &lastJump) {
			drawEnd(u, geom.V(x, bar.Center().Y), theme.Text)
		}
	}
}

// breaksAt reports whether a track breaks at a point. Of several breaks in a row, only the first counts.
func breaksAt(track []session.Point, i int) bool {
	return i > 0 && breaksBetween(&track[i-1], &track[i]) && (i == 1 || !track[i].Exists || !breaksBetween(&track[i-2], &track[i-1]))
}

// describe is the tooltip for a frame. It includes the marks up to reach frames away.
func (t *Timeline) describe(frame, reach int64) string {
	parts := []string{t.frameLabel(frame)}
	add := func(part string) {
		if part != "" && len(parts) < 6 && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	near := pointsBetween(t.s.Track(), frame-reach, frame+reach)
	for _, p := range pointsBetween(near, frame, frame) {
		add(p.State)
	}
	for i, p := range near {
		for _, event := range p.Events {
			add(fmt.Sprintf("event %q", event))
		}
		for _, fault := range p.Faults {
			add("fault: " + fault)
		}
		if i > 0 && breaksBetween(&near[i-1], &p) {
			add("gone, or moved elsewhere")
		}
	}
	return strings.Join(parts, " · ")
}
