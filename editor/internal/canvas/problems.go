package canvas

import (
	"slices"
	"strconv"
	"strings"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// nodeProblems assigns the file's problems and faults to the drawn nodes. Those of a node on a
// nested page go to the row or transition that opens that page.
type nodeProblems struct {
	diagram  *diagram
	problems source.Problems
	faults   []interp.Fault
	byNode   map[*nodeView][]source.Problem
}

func (np *nodeProblems) update(dg *diagram, file string, env Env) {
	if np.diagram == dg && slices.Equal(np.problems, env.Problems) && slices.Equal(np.faults, env.Faults) {
		return
	}
	*np = nodeProblems{diagram: dg, problems: slices.Clone(env.Problems), faults: slices.Clone(env.Faults), byNode: map[*nodeView][]source.Problem{}}
	all := slices.Clone(env.Problems)
	for _, f := range env.Faults {
		if f.Node != nil {
			all = append(all, source.Problem{File: f.Node.File, Node: f.Node.Local, Text: "Fault: " + f.Message})
		}
	}
	for _, problem := range all {
		if problem.File != file || problem.Node == "" {
			continue
		}
		nv := dg.nodes[problem.Node]
		if nv == nil {
			nv, problem.Pin = dg.containerOf(problem.Node), ""
		}
		np.byNode[nv] = append(np.byNode[nv], problem)
	}
}

// onPin reports whether one of a node's problems is about the named pin.
func (np *nodeProblems) onPin(nv *nodeView, name string) bool {
	return slices.ContainsFunc(np.byNode[nv], func(problem source.Problem) bool { return problem.Pin == name })
}

// problemStyle is the color and icon of a node's most severe problem. The color is 0 if it has
// none.
func (c *Canvas) problemStyle(nv *nodeView) (draw.Color, draw.Icon) {
	switch problems := source.Problems(c.problems.byNode[nv]); {
	case problems.HasErrors() || nv.op == nil:
		return theme.Failure, draw.IconError
	case len(problems) > 0:
		return theme.Warning, draw.IconWarning
	}
	return 0, draw.NoIcon
}

func (c *Canvas) problemText(nv *nodeView) string {
	var lines []string
	for _, problem := range c.problems.byNode[nv] {
		lines = append(lines, problem.Text)
	}
	if len(lines) == 0 && nv.op == nil {
		return "There is no op named " + strconv.Quote(nv.node.Op) + "."
	}
	return strings.Join(lines[:min(len(lines), 6)], "\n")
}

// paintBadges draws a node's breakpoint and problem badges.
func (c *Canvas) paintBadges(nv *nodeView) {
	u, r := c.u, nv.bounds()
	left, right := r.Min.Add(geom.V(1, 1)), geom.V(r.Max.X-5, r.Min.Y-1)
	if nv.shape == shapeRow {
		left, right = geom.V(r.Min.X-4, r.Min.Y+rowHeight/2), geom.V(r.Max.X+4, r.Min.Y+rowHeight/2)
	}
	if c.env.Breakpoints[nv.key] {
		u.Circle(left, 7, theme.Canvas)
		u.Circle(left, 5, theme.Failure)
	}
	color, icon := c.problemStyle(nv)
	if color == 0 {
		return
	}
	if color == theme.Failure {
		u.Stroke(r, nv.radius(), 1.5, color)
	}
	id, badge := nv.id.With("problem"), geom.Around(right, geom.V(7, 7))
	u.Interact(id, badge)
	u.Circle(right, 8.5, theme.Canvas)
	u.Icon(badge, icon, color)
	if u.Hot() == id {
		u.Hint(c.problemText(nv), color)
	}
}
