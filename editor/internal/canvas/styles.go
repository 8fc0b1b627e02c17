package canvas

import (
	"strconv"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/draw"
	"pinwheel/internal/theme"
)

func titleStyle() draw.TextStyle { s := theme.Title(); s.Size = 13; return s }

func labelStyle() draw.TextStyle { s := theme.Dim(); s.Size = 12; return s }

func rowStyle() draw.TextStyle { s := theme.Body(); s.Size = 12.5; return s }

func noteStyle() draw.TextStyle { return theme.Small().In(theme.TextDim.Mix(theme.PinVec2, 0.3)) }

// StatusStyle is the text, icon and color that show a status. Resting has none.
func StatusStyle(s interp.Status) (text string, icon draw.Icon, color draw.Color) {
	return [...]string{"", "Running", "Succeeded", "Failed", "Canceled", "Deferred", "Skipped"}[s],
		[...]draw.Icon{draw.NoIcon, draw.IconRunning, draw.IconCheck, draw.IconCross, draw.IconCanceled, draw.IconDeferred, draw.IconSkipped}[s],
		[...]draw.Color{0, theme.Running, theme.Success, theme.Failure, theme.Canceled, theme.Deferred, theme.Skipped}[s]
}

// GroupStyle is the text and color that show the status of a state's Entry, Active or Exit group.
func GroupStyle(s debug.StateView, group graph.List) (text string, color draw.Color) {
	status := s.Groups[group-graph.Entry]
	text, _, color = StatusStyle(status)
	switch {
	case status == interp.Resting:
		return "Waiting", theme.TextDim
	case status == interp.Succeeded:
		text = "Complete"
	case status == interp.Running && s.Suspended:
		color = theme.Suspended
	case status == interp.Running && group == graph.Active:
		text += " · pass " + strconv.Itoa(max(1, s.Pass))
	}
	return text, color
}

// KindColor is the color of an op's kind, on its nodes and in the palette. A nil op is an unknown
// one.
func KindColor(op *ops.Op) draw.Color {
	if op == nil {
		return theme.Failure
	}
	return [...]draw.Color{
		ops.Trigger: theme.Failure, ops.Data: theme.Success, ops.Gate: theme.TextDim, ops.Action: theme.Accent, ops.Task: theme.PinString,
		ops.Composite: theme.Suspended, ops.Decorator: theme.PinBool, ops.Service: theme.PinFloat,
		ops.Machine: theme.Running, ops.State: theme.Running, ops.Transition: theme.TextDim,
	}[op.Kind]
}
