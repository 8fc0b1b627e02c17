package ops

import (
	"fmt"
	"slices"
	"sync"
)

// A Catalog is the ops that behaviors may use, in the order they were added.
type Catalog struct {
	ops    []*Op
	byName map[string]*Op

	// UserCode is held while a user's op that is not safe on several cores runs
	// in a world, so that the worlds that share the catalog take turns.
	UserCode sync.Mutex
}

// Add puts ops into the catalog. A name can be taken only once.
func (c *Catalog) Add(ops ...Op) error {
	if c.byName == nil {
		c.byName = map[string]*Op{}
	}
	for _, op := range ops {
		if c.byName[op.Name] != nil {
			return fmt.Errorf("there is already an op named %q; give yours another name, such as \"my.%s\"", op.Name, op.Name)
		}
		op.State += op.Words
		op.Words = 0
		c.ops = append(c.ops, &op)
		c.byName[op.Name] = &op
	}
	return nil
}

// Op finds an op by name, or gives nil.
func (c *Catalog) Op(name string) *Op { return c.byName[name] }

// Ops lists every op. The caller must not change it.
func (c *Catalog) Ops() []*Op { return c.ops }

// Names lists every op's name.
func (c *Catalog) Names() []string {
	names := make([]string, len(c.ops))
	for i, op := range c.ops {
		names[i] = op.Name
	}
	return names
}

// InGroup sets the palette group of each op.
func InGroup(group string, ops ...Op) []Op {
	for i := range ops {
		ops[i].Group = group
	}
	return ops
}

// Groups lists the ops by palette group, in the order in which groups first appear.
func (c *Catalog) Groups() (groups [][]*Op) {
	for _, op := range c.ops {
		i := slices.IndexFunc(groups, func(group []*Op) bool { return group[0].Group == op.Group })
		if i < 0 {
			i = len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], op)
	}
	return groups
}
