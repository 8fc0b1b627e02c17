package canvas

import (
	"strconv"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/theme"
)

func titleStyle() draw.TextStyle { s := theme.Title(); s.Size = 13; return s }

func labelStyle() draw.TextStyle { s := theme.Dim(); s.Size = 12; return s }

func rowStyle() draw.TextStyle { s := theme.Body(); s.Size = 12.5; return s }

func noteStyle() draw.TextStyle { return theme.Small().In(theme.TextDim.Mix(theme.PinVec2, 0.3)) }

// StatusStyle is the text, icon and color that show a status. Resting has none.
func StatusStyle(s vm.Status) (text string, icon draw.Icon, color draw.Color) {
	return [...]string{"", "Running", "Succeeded", "Failed", "Canceled", "Deferred", "Skipped"}[s],
		[...]draw.Icon{draw.NoIcon, draw.IconRunning, draw.IconCheck, draw.IconCross, draw.IconCanceled, draw.IconDeferred, draw.IconSkipped}[s],
		[...]draw.Color{0, theme.Running, theme.Success, theme.Failure, theme.Canceled, theme.Deferred, theme.Skipped}[s]
}

// GroupStyle is the text and color that show the status of a state's Entry, Active or Exit group.
func GroupStyle(s vm.StateView, group graph.List) (text string, color draw.Color) {
	status := s.Groups[group-graph.Entry]
	text, _, color = StatusStyle(status)
	switch {
	case status == vm.Resting:
		return "Waiting", theme.TextDim
	case status == vm.Succeeded:
		text = "Complete"
	case status == vm.Running && s.Suspended:
		color = theme.Suspended
	case status == vm.Running && group == graph.Active:
		text += " · pass " + strconv.Itoa(max(1, s.Pass))
	}
	return text, color
}

// KindColor is the color of an op's kind, on its nodes and in the palette. A nil op is an unknown
// one.
func KindColor(op *vm.Op) draw.Color {
	if op == nil {
		return theme.Failure
	}
	return [...]draw.Color{
		vm.Trigger: theme.Failure, vm.Data: theme.Success, vm.Gate: theme.TextDim, vm.Action: theme.Accent, vm.Task: theme.PinString,
		vm.Composite: theme.Suspended, vm.Decorator: theme.PinBool, vm.Service: theme.PinFloat,
		vm.Machine: theme.Running, vm.State: theme.Running, vm.Transition: theme.TextDim,
	}[op.Kind]
}
