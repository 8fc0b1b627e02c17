package editor

import (
	"math"

	"pinwheel/editor/internal/gameview"
	"pinwheel/editor/internal/inspector"
	"pinwheel/editor/internal/timeline"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/theme"
)

// enlarged is which view fills the middle of the window, if either.
type enlarged uint8

const (
	enlargedNone enlarged = iota
	enlargedGame
	enlargedCanvas
)

// layout is the sizes of the docks. A size of 0 follows the window until the user drags it.
type layout struct {
	left, game, assets, right, bottom ui.Split
	lists                             ui.Split // replaces left while the game is enlarged
	enlarged                          enlarged
}

func defaultLayout() layout {
	return layout{
		left:   ui.Split{Min: 320, Keep: 240},
		game:   ui.Split{Min: 140, Keep: 90},
		assets: ui.Split{Min: 120, Keep: 120},
		lists:  ui.Split{Size: 220, Min: 160, Keep: 320},
		right:  ui.Split{Min: inspector.MinWidth, Keep: 560},
		bottom: ui.Split{Min: 64, Keep: 280, Collapsed: true},
	}
}

func (e *editor) toggleEnlarged(which enlarged) {
	if e.layout.enlarged == which {
		which = enlargedNone
	}
	e.layout.enlarged = which
	if which == enlargedGame {
		e.focus = e.game
	}
}

// split is ui.Split with a default size, which applies until the user picks one.
func (e *editor) split(id ui.ID, r *ui.Rect, side ui.Side, s *ui.Split, defaultSize float64) ui.Rect {
	if s.Size != 0 {
		return e.u.Split("split/"+id, r, side, s)
	}
	s.Size = math.Floor(defaultSize)
	part := e.u.Split("split/"+id, r, side, s)
	if s.Size == math.Floor(defaultSize) {
		s.Size = 0
	}
	return part
}

const timelineMargin = 4

// placeDocks divides r among the docks. It returns the largest view's rectangle, and the card
// along the bottom that holds the bottom dock's tabs, that dock and the timeline.
func (e *editor) placeDocks(r ui.Rect) (main, bottomCard ui.Rect) {
	l, window := &e.layout, e.u.Window()
	var rects [dockCount]ui.Rect
	r.Min.X, r.Max.X, r.Max.Y = r.Min.X+theme.Gap, r.Max.X-theme.Gap, r.Max.Y-4

	bottomCard = ui.CutBottom(&r, tabStripHeight+timeline.Height+timelineMargin)
	bottomCard.Min.Y -= e.split("bottom", &r, ui.SideBottom, &l.bottom, window.H()/6).H()
	inside := bottomCard
	ui.CutBottom(&inside, timelineMargin)
	rects[dockTimeline] = ui.Inset(ui.CutBottom(&inside, timeline.Height), theme.Pad, 0)
	ui.CutTop(&inside, tabStripHeight)
	rects[dockBottom] = ui.Inset(inside, 4, 2)

	rects[dockRight] = e.split("right", &r, ui.SideRight, &l.right, min(320, max(inspector.Width, window.W()/6)))
	switch l.enlarged {
	case enlargedCanvas:
		rects[dockCenter] = r
	case enlargedGame:
		left := e.u.Split("split/lists", &r, ui.SideLeft, &l.lists)
		rects[dockAssets] = ui.CutBottom(&left, math.Floor(left.H()/2))
		ui.CutBottom(&left, theme.Gap)
		rects[dockScene], rects[dockGame] = left, r
	default:
		left := e.split("left", &r, ui.SideLeft, &l.left, window.W()*0.315)
		if !left.Empty() {
			view := e.session.Content().Settings.View
			rects[dockGame] = e.split("game", &left, ui.SideTop, &l.game, left.W()*view.Y/view.X+gameview.ToolbarHeight)
			rects[dockAssets] = e.split("assets", &left, ui.SideRight, &l.assets, left.W()/2)
		}
		rects[dockScene], rects[dockCenter] = left, r
	}
	for d, rect := range rects {
		e.docks[d].rect = rect
	}
	return r, bottomCard
}

// drawOpen draws the whole editor.
func (e *editor) drawOpen() {
	u, r := e.u, e.u.Window()
	u.Fill(r, 0, theme.Background)
	topBar := ui.CutTop(&r, theme.BarHeight)
	e.drawLinkBar(&r)
	main, bottomCard := e.placeDocks(r)
	e.updateFocus(topBar)
	u.PlaceToasts(ui.Inset(main, 0, gameview.ToolbarHeight)) // This keeps them off the toolbar and the status bar.

	for d := range dockBottom {
		u.ReadOnly(e.readOnly(), func() { e.drawDock(d) })
	}
	u.Fill(bottomCard, theme.CardRadius, theme.Panel)
	e.drawDock(dockTimeline)
	e.drawBottomDock(ui.Inset(ui.CutTop(&bottomCard, tabStripHeight), 4, 0))
	e.drawTopBar(topBar)
	e.runPanelShortcuts()
	e.drawPalette()
	e.find.update()
	e.drawFocusOutline()
}

// A tabStripButton is a panel of the bottom dock that has a button beside the tabs.
type tabStripButton interface{ drawButton(r ui.Rect) }

// drawBottomDock draws the dock that can collapse to its tab strip.
func (e *editor) drawBottomDock(strip ui.Rect) {
	u, split, state := e.u, &e.layout.bottom, &e.docks[dockBottom]
	panels, titles := state.panels, state.titles()
	icon, shown := draw.IconChevronDown, state.selected
	if split.Collapsed {
		icon, shown = draw.IconChevronUp, -1
	}
	if u.IconButton("bottom/fold", ui.Inset(ui.CutRight(&strip, 24), 0, 2), icon, "Show or hide this panel ("+u.ChordLabel("Ctrl+J")+")") {
		split.Collapsed = !split.Collapsed
	}
	if chosen := u.TextTabs("bottom/tabs", strip, titles, shown); chosen != shown {
		e.showPanel(panels[chosen])
	}
	for _, title := range titles {
		ui.CutLeft(&strip, u.ButtonWidth(title))
	}
	button := ui.CutRight(&strip, 56)
	if shown < 0 || panels[shown] != e.problems {
		e.problems.drawFirst(ui.Inset(strip, theme.Pad, 3))
	}
	if shown < 0 || state.rect.Empty() {
		return
	}
	if p, ok := panels[shown].(tabStripButton); ok {
		p.drawButton(ui.Inset(button, 0, 3))
	}
	panels[shown].draw(state.rect)
}
