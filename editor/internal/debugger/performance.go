package debugger

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"time"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/plural"
	"pinwheel/internal/theme"
)

const (
	plotFrames = 4 * world.Rate
	// Figures are means over this many frames, so that they hold still long enough to be read.
	meanFrames = world.Rate / 2
)

// A profiler keeps the timings of the latest frames.
type profiler struct {
	frames [plotFrames]world.Metrics // a ring buffer
	count  int

	scratch []interp.Load
	totals  []interp.Load // since the last updateMeans
	loads   []interp.Load // the means by file, slowest first
	means   [world.PhaseCount]time.Duration
}

// frameAt is the metrics of the frame that is age frames before the latest.
func (m *profiler) frameAt(age int) *world.Metrics { return &m.frames[(m.count-1-age)%plotFrames] }

func (m *profiler) add(w *world.World) {
	m.count++
	*m.frameAt(0) = w.Metrics()
	m.scratch = w.Behaviors().Loads(m.scratch[:0])
	for _, load := range m.scratch {
		if i := slices.IndexFunc(m.totals, func(l interp.Load) bool { return l.File == load.File }); i >= 0 {
			m.totals[i].Entities, m.totals[i].Time = load.Entities, m.totals[i].Time+load.Time
		} else {
			m.totals = append(m.totals, load)
		}
	}
	if m.count%meanFrames == 1 {
		m.updateMeans(min(m.count, meanFrames))
	}
}

func (m *profiler) updateMeans(frames int) {
	m.loads, m.totals = m.totals, m.loads[:0]
	for i := range m.loads {
		m.loads[i].Time /= time.Duration(frames)
	}
	// Files that cost next to nothing keep their order, instead of trading places by noise.
	slices.SortFunc(m.loads, func(a, b interp.Load) int {
		const grain = time.Microsecond
		return cmp.Or(cmp.Compare(b.Time/grain, a.Time/grain), cmp.Compare(a.File, b.File))
	})
	for phase := range m.means {
		var sum time.Duration
		for age := range frames {
			sum += m.frameAt(age).Phases[phase]
		}
		m.means[phase] = sum / time.Duration(frames)
	}
}

// phases lists the phases as the plot stacks them. Behaviors are at the bottom, so that they can be
// compared with their budgets.
func phases() [world.PhaseCount]world.Phase {
	return [...]world.Phase{world.BehaviorPhase, world.ScriptPhase, world.PhysicsPhase, world.ContactPhase, world.BarrierPhase}
}

func phaseColor(p world.Phase) draw.Color {
	return [...]draw.Color{
		world.BehaviorPhase: theme.Accent, world.ScriptPhase: theme.Suspended, world.PhysicsPhase: theme.Success,
		world.ContactPhase: theme.PinString, world.BarrierPhase: theme.TextDim,
	}[p]
}

func formatDuration(d time.Duration) string {
	if d < time.Millisecond {
		return fmt.Sprintf("%.1f µs", d.Seconds()*1e6)
	}
	return fmt.Sprintf("%.2f ms", d.Seconds()*1e3)
}

func (d *Debugger) drawPerformance(u *ui.UI, r ui.Rect) {
	if d.profiler.count == 0 {
		drawHint(u, r, "Play the game to measure its frames.")
		return
	}
	d.drawLoads(u, ui.CutRight(&r, r.W()*0.3))
	drawDivider(u, ui.CutRight(&r, 3*theme.Gap))
	d.drawLegend(u, ui.CutRight(&r, min(r.W()/2, 320)))
	d.drawPlot(u, r)
}

func (d *Debugger) drawLegend(u *ui.UI, r ui.Rect) {
	cell := func(i int, name string, color draw.Color, mean time.Duration) {
		c := ui.Column(r, i/3, 2, 0)
		c = geom.XYWH(c.Min.X+12, c.Min.Y+float64(i%3)*rowHeight, c.W()-12, rowHeight)
		u.Fill(ui.Centered(ui.CutLeft(&c, 8), 8, 8), 2, color)
		ui.CutLeft(&c, 6)
		ui.CutRight(&c, u.Label(c, formatDuration(mean), theme.Small().In(theme.Text).Right()))
		u.Label(c, name, theme.Small())
	}
	var total time.Duration
	for i, phase := range phases() {
		cell(i, phase.String(), phaseColor(phase), d.profiler.means[phase])
		total += d.profiler.means[phase]
	}
	cell(int(world.PhaseCount), "in all", 0, total)
}

func (d *Debugger) drawPlot(u *ui.UI, r ui.Rect) {
	m := &d.profiler
	soft, hard := d.session.Options().World.Budgets()
	frames, over := min(m.count, plotFrames), 0
	totals := make([]time.Duration, frames)
	for age := range frames {
		for _, spent := range m.frameAt(age).Phases {
			totals[age] += spent
		}
		if m.frameAt(age).OverBudget > 0 {
			over++
		}
	}
	// The scale fits all but the rare spike, in steps so that it holds still.
	slices.Sort(totals)
	top := max(time.Microsecond, soft*5/4/16)
	for top < totals[frames*9/10]*3/2 {
		top *= 2
	}
	u.Fill(r, theme.Radius, theme.Field)
	height := func(spent time.Duration) float64 { return r.H() * float64(spent) / float64(top) }
	width := r.W() / plotFrames
	for age := range frames {
		column := geom.XYWH(r.Max.X-float64(age+1)*width, r.Min.Y, width, r.H())
		for _, phase := range phases() {
			u.Fill(ui.CutBottom(&column, height(m.frameAt(age).Phases[phase])), 0, phaseColor(phase))
		}
	}
	line := func(name string, budget time.Duration, color draw.Color, align float64) {
		if y := r.Max.Y - height(budget); y > r.Min.Y {
			u.Line(draw.Pen{Width: 1, Color: color.Alpha(0.7), Dash: 4, Gap: 4}, geom.V(r.Min.X, y), geom.V(r.Max.X, y))
			text, style := fmt.Sprintf("%s %g ms", name, budget.Seconds()*1000), theme.Small().In(color)
			w := u.Width(text, style) + theme.Pad
			label := geom.XYWH(r.Min.X+4+align*(r.W()-w-8), max(r.Min.Y, min(y-7, r.Max.Y-14)), w, 14)
			u.Fill(label, 3, theme.Field)
			u.Label(label, text, style.Center())
		}
	}
	if soft >= top {
		note := fmt.Sprintf("%.2g ms · behavior budget %g ms", top.Seconds()*1000, soft.Seconds()*1000)
		label := geom.XYWH(r.Min.X+2, r.Min.Y+2, u.Width(note, theme.Small())+theme.Pad, 14)
		u.Fill(label, 3, theme.Field)
		u.Label(label, note, theme.Small().Center())
	}
	line("behavior budget", soft, theme.Warning, 0)
	line("hard budget", hard, theme.Failure, 0.5)
	u.Interact("debugger/plot", r)
	u.Tooltip("debugger/plot", fmt.Sprintf("The last %s. The slowest took %s. Behaviors went over their budget in %d.",
		plural.Count(frames, "frame"), formatDuration(totals[frames-1]), over))
}

func (d *Debugger) drawLoads(u *ui.UI, r ui.Rect) {
	loads := d.profiler.loads
	if len(loads) == 0 {
		drawHint(u, r, "No entity runs a behavior.")
		return
	}
	event := u.List("debugger/loads", r, ui.ListOptions{Count: len(loads), Selected: -1, RowHeight: rowHeight}, func(row ui.Row) {
		load, rest := loads[row.Index], ui.Inset(row.Rect, 4, 0)
		u.Label(ui.CutRight(&rest, 72), formatDuration(load.Time), theme.Small().In(theme.Text).Right())
		u.Label(ui.CutRight(&rest, 88), plural.Count(load.Entities, "entity"), theme.Small().Right())
		u.Label(rest, path.Base(load.File), theme.Body())
	})
	if event.Selected >= 0 {
		d.host.Reveal(loads[event.Selected].File, "")
	}
}
