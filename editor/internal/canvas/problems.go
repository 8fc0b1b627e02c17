package canvas

import (
	"slices"
	"strconv"
	"strings"

	"pinwheel/internal/behavior/vm"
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
	faults   []vm.Fault
	byNode   map[*nodeView][]source.Problem
}

func (m *nodeProblems) update(s *diagram, file string, env Env) {
	if m.diagram == s && slices.Equal(m.problems, env.Problems) && slices.Equal(m.faults, env.Faults) {
		return
	}
	*m = nodeProblems{diagram: s, problems: slices.Clone(env.Problems), faults: slices.Clone(env.Faults), byNode: map[*nodeView][]source.Problem{}}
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
		p := s.nodes[problem.Node]
		if p == nil {
			p, problem.Pin = s.containerOf(problem.Node), ""
		}
		m.byNode[p] = append(m.byNode[p], problem)
	}
}

// onPin reports whether one of a node's problems is about the named pin.
func (m *nodeProblems) onPin(p *nodeView, name string) bool {
	return slices.ContainsFunc(m.byNode[p], func(problem source.Problem) bool { return problem.Pin == name })
}

// problemStyle is the color and icon of a node's most severe problem. The color is 0 if it has
// none.
func (c *Canvas) problemStyle(p *nodeView) (draw.Color, draw.Icon) {
	switch problems := source.Problems(c.problems.byNode[p]); {
	case problems.HasErrors() || p.op == nil:
		return theme.Failure, draw.IconError
	case len(problems) > 0:
		return theme.Warning, draw.IconWarning
	}
	return 0, draw.NoIcon
}

func (c *Canvas) problemText(p *nodeView) string {
	var lines []string
	for _, problem := range c.problems.byNode[p] {
		lines = append(lines, problem.Text)
	}
	if len(lines) == 0 && p.op == nil {
		return "There is no op named " + strconv.Quote(p.node.Op) + "."
	}
	return strings.Join(lines[:min(len(lines), 6)], "\n")
}

// paintBadges draws a node's breakpoint and problem badges.
func (c *Canvas) paintBadges(p *nodeView) {
	u, r := c.u, p.bounds()
	left, right := r.Min.Add(geom.V(1, 1)), geom.V(r.Max.X-5, r.Min.Y-1)
	if p.shape == shapeRow {
		left, right = geom.V(r.Min.X-4, r.Min.Y+rowHeight/2), geom.V(r.Max.X+4, r.Min.Y+rowHeight/2)
	}
	if c.env.Breakpoints[p.key] {
		u.Circle(left, 7, theme.Canvas)
		u.Circle(left, 5, theme.Failure)
	}
	color, icon := c.problemStyle(p)
	if color == 0 {
		return
	}
	if color == theme.Failure {
		u.Stroke(r, p.radius(), 1.5, color)
	}
	id, badge := p.id.With("problem"), geom.Around(right, geom.V(7, 7))
	u.Interact(id, badge)
	u.Circle(right, 8.5, theme.Canvas)
	u.Icon(badge, icon, color)
	if u.Hot() == id {
		u.Hint(c.problemText(p), color)
	}
}
