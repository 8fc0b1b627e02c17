package play

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

// A Condition is what follows "expect" on a line, to be tested in any frame.
type Condition struct{ expectation }

// ParseCondition reads a condition, such as "Hero x > 230".
func ParseCondition(text string) (*Condition, error) {
	c, s := &Condition{}, &scanner{line: text, usage: `SUBJECT == VALUE, such as "scene == level2" or "Hero x > 230"`}
	s.parseExpectation(&c.expectation)
	if !s.atEnd() {
		s.failf("there is more after the value; a name with spaces goes in double quotes")
	}
	return c, s.err
}

// ReadsNodes reports whether the condition looks at a status, and so needs entities to be watched.
func (c *Condition) ReadsNodes() bool { return c.subject == "node" }

// IsExact reports whether the condition asks for a position or a fraction exactly, which other input will hardly give.
func (c *Condition) IsExact() bool {
	return c.operator == "==" && (c.want.Is(source.List) && c.property != nil || c.want.Number != math.Round(c.want.Number))
}

// Test reports whether the condition holds, given the number of faults so far. If it does not, and it compares
// numbers or points, gap is how far apart they are. Otherwise gap is 0 if it holds, and else infinite.
func (c *Condition) Test(w *world.World, faults int) (holds bool, gap float64) {
	if c.entity != "" && c.subject != "exists" && w.Named(c.entity) == 0 { // the error's hint would be slow
		return false, math.Inf(1)
	}
	got, err := c.observe(w, faults)
	switch {
	case err != nil:
	case c.holds(got):
		return true, 0
	case c.operator == "!=":
	case got.Is(source.Number) && c.want.Is(source.Number):
		return false, math.Abs(got.Number - c.want.Number)
	default:
		point, isPoint := got.Vec2()
		if wanted, wantsPoint := c.want.Vec2(); isPoint && wantsPoint {
			return false, point.Sub(wanted).Len()
		}
	}
	return false, math.Inf(1)
}

// Actual describes what the condition is about as it is now, such as "Hero x == 212".
func (c *Condition) Actual(w *world.World, faults int) string {
	got, err := c.observe(w, faults)
	if err != nil {
		return err.Error()
	}
	if got.Is(source.Number) {
		got = source.NewNumber(math.Round(got.Number*100) / 100)
	}
	return fmt.Sprintf("%s == %s", c.leftSide(), got)
}

// CheckNames returns an error, with a hint, if the condition names something that a project does not have.
func (c *Condition) CheckNames(content *project.Content) error {
	switch c.subject {
	case "scene":
		if message, _ := content.Check(project.NamesScene, c.want.Text); message != "" {
			return errors.New(message)
		}
		return nil
	case "game":
		return checkUsed(content, project.NamesValue, c.name)
	case "count":
		return errors.Join(c.checkKind(source.NewNumber(0)), checkUsed(content, project.NamesTag, c.name))
	case "faults":
		return c.checkKind(source.NewNumber(0))
	}
	var names []string
	var err error
	for _, spec := range content.Specs {
		names = append(names, content.Names.Text(spec.Name))
		if spec.Name != heap.HandleOf(c.entity) {
			continue
		}
		err = c.checkSpec(spec)
		if err == nil {
			return nil
		}
	}
	if err == nil {
		return fmt.Errorf("no scene or prefab has an entity %q%s", c.entity, source.Hint(c.entity, names))
	}
	return err
}

// checkKind returns an error unless the value is of the same kind as an example.
func (c *Condition) checkKind(example *source.Value) error {
	if c.want.Kind != example.Kind {
		return fmt.Errorf("%s is never %s; it is a value such as %s", c.leftSide(), c.want, example)
	}
	return nil
}

// checkSpec returns an error if an entity that is made from a spec cannot have the subject.
func (c *Condition) checkSpec(spec *project.Spec) error {
	switch p := c.property; {
	case p != nil && slices.Contains(p.Axes, c.subject):
		return c.checkKind(source.NewNumber(0))
	case p != nil && p.Component != "" && !spec.Components.Contains(p.Component):
		return fmt.Errorf("%q has no %s component", c.entity, p.Component)
	case p != nil:
		return c.checkKind(types.Value{Type: p.Type}.JSON())
	case slices.Contains([]string{"exists", "hidden", "focused", "paused"}, c.subject):
		return c.checkKind(source.NewBool(true))
	case c.subject == "text" && !spec.Components.Contains("text"):
		return fmt.Errorf("%q has no text component", c.entity)
	case c.subject == "parent", c.subject == "text":
		return nil
	case spec.Setup == nil:
		return fmt.Errorf("%q has no behavior", c.entity)
	}
	return c.checkProgram(spec.Setup.Program)
}

func (c *Condition) checkProgram(p *interp.Program) (err error) {
	switch c.subject {
	case "var":
		_, err = varOf(p, c.name)
	case "node":
		_, err = nodeOf(p, c.name)
	case "state":
		var states []string
		for _, n := range p.Nodes {
			if n.Op.Kind == ops.State {
				states = append(states, n.ID)
			}
		}
		if c.want.Text != "" && !slices.Contains(states, c.want.Text) {
			err = fmt.Errorf("%s has no state %q%s", p.File, c.want.Text, source.Hint(c.want.Text, states))
		}
	}
	return err
}

// checkUsed returns an error if nothing in a project can give rise to a game value or a tag.
func checkUsed(content *project.Content, kind ops.Names, name string) error {
	known := content.Choices(kind)
	for _, v := range project.BuiltInValues() {
		known = append(known, v.Name)
	}
	spelled := slices.ContainsFunc(content.Paths(), func(path string) bool {
		chunk := content.Script(path)
		return chunk != nil && chunk.MaySpell(name)
	})
	if spelled || slices.Contains(known, name) || computesNames(content, kind) {
		return nil
	}
	return fmt.Errorf("nothing in the project has the %s %q%s", kind, name, source.Hint(name, known))
}

func computesNames(content *project.Content, kind ops.Names) bool {
	for _, p := range content.Programs() {
		for _, n := range p.Nodes {
			for i := range n.Params {
				if n.Params[i].Names == kind && n.Params[i].Wired() {
					return true
				}
			}
		}
	}
	return false
}
