package behavior

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pinwheel/internal/behavior/core"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

const maxState = 1024

// A Catalog is the ops that need no world, and yours. Runtimes can share one.
type Catalog ops.Catalog

// NewCatalog checks your ops' declarations. It does not know the names of the ops that need a world.
func NewCatalog(ops ...Op) (*Catalog, error) {
	all := core.Ops()
	for _, op := range ops {
		if err := op.check(); err != nil {
			return nil, fmt.Errorf("op %q: %w", op.Name, err)
		}
		all = append(all, op.declare())
	}
	return catalogOf(all)
}

func catalogOf(all []ops.Op) (*Catalog, error) {
	c := &ops.Catalog{}
	if err := c.Add(all...); err != nil {
		return nil, err
	}
	return (*Catalog)(c), nil
}

func (op Op) check() error {
	switch {
	case !regexp.MustCompile(`^[\pL\pM\pN_.]+$`).MatchString(op.Name):
		return errors.New("it needs a Name of letters, digits, underscores and dots")
	case (op.Run == nil) == (op.Tick == nil):
		return errors.New("it needs either Run or Tick")
	case op.Tick == nil && (op.Start != nil || op.Cancel != nil):
		return errors.New("only a task, which has Tick, can have Start or Cancel")
	case op.Tick != nil && len(op.Out) > 0:
		return errors.New("a task cannot have outputs")
	case op.State < 0 || op.State > maxState:
		return errors.New("its State must be from 0 to 1,024")
	case slices.ContainsFunc(slices.Concat(op.In, op.Out), func(p Pin) bool { return p.Choices != nil }):
		return errors.New("only a param can have Choices")
	case slices.ContainsFunc(op.Out, func(p Pin) bool { return p.Default != nil }):
		return errors.New("an output cannot have a Default")
	}
	for _, pins := range [][]Pin{slices.Concat(op.Params, op.In), op.Out} {
		for i, p := range pins {
			if err := p.check(pins[:i]); err != nil {
				return fmt.Errorf("pin %q: %w", p.Name, err)
			}
		}
	}
	declared := op.declare()
	return declared.CheckCaption()
}

func (p Pin) check(earlier []Pin) error {
	switch {
	case !regexp.MustCompile(`^[\pL\pM\pN_]+$`).MatchString(p.Name):
		return errors.New("it needs a Name of letters, digits and underscores")
	case slices.ContainsFunc(earlier, func(o Pin) bool { return o.Name == p.Name }):
		return errors.New("its Name is repeated")
	case p.Type > RecordType:
		return fmt.Errorf("there is no %v", p.Type)
	case p.Choices != nil && (p.Type != StringType || len(p.Choices) == 0):
		return errors.New("to have Choices it must be of StringType, and have at least one")
	}
	for i, choice := range p.Choices {
		if slices.ContainsFunc(p.Choices[:i], func(o string) bool { return strings.EqualFold(o, choice) }) {
			return fmt.Errorf("the choice %q is repeated; files may write one in any letter case", choice)
		}
	}
	t, err := p.declaredType()
	if err != nil {
		return err
	}
	switch d := p.Default; {
	case d == nil:
	case !fits(d.v, t):
		return fmt.Errorf("its Type is %v, and its Default's is %v", t, d.TypeName())
	case !d.v.Finite():
		return errors.New("its Default is not a finite number")
	case d.v.Any(func(v types.Value) bool { return v.Type == types.Entity && v.X != 0 }):
		return errors.New("an entity's Default can only be none")
	case p.Choices != nil && !slices.Contains(p.Choices, d.Text()):
		return errors.New("its Default is not one of its Choices")
	}
	return nil
}
