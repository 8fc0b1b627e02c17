package ops

import (
	"fmt"
	"slices"
	"sync"

	"pinwheel/internal/behavior/types"
)

// A Catalog is the ops that behaviors may use, in the order they were added.
type Catalog struct {
	ops     []*Op
	byName  map[string]*Op
	builtIn map[string]*Op // including any that a user's op has replaced
	fields  []EntityField

	userCode sync.Mutex
}

// UserCode is held while a user's op that is not safe on several cores runs
// in a world, so that the worlds that share the catalog take turns.
func (c *Catalog) UserCode() *sync.Mutex { return &c.userCode }

// Add puts ops into the catalog. A name can be taken only once, except as reservedNames says.
func (c *Catalog) Add(ops ...Op) error {
	if c.byName == nil {
		c.byName, c.builtIn = map[string]*Op{}, map[string]*Op{}
	}
	for _, op := range ops {
		if existing := c.byName[op.Name]; existing != nil {
			if !op.mayReplace(existing) {
				return fmt.Errorf("there is already an op named %q; give yours another name, such as \"my.%s\"", op.Name, op.Name)
			}
			c.ops = slices.DeleteFunc(c.ops, func(listed *Op) bool { return listed == existing })
		}
		if op.Kind == Trigger && op.Params.Index(WhileBusy().Name) < 0 {
			op.Params = append(slices.Clip(op.Params), WhileBusy())
		}
		if !op.Is(Hidden) {
			c.ops = append(c.ops, &op)
		}
		if !op.Is(Foreign) {
			c.builtIn[op.Name] = &op
		}
		c.byName[op.Name] = &op
	}
	return nil
}

// Op finds an op that files may name, or gives nil.
func (c *Catalog) Op(name string) *Op {
	if op := c.byName[name]; !op.Is(Hidden) {
		return op
	}
	return nil
}

// Intrinsic finds a built-in op that a formula compiles to, Hidden or not, or gives nil.
// The names of Hidden ops start with "#", so that no user's op can clash with one.
func (c *Catalog) Intrinsic(name string) *Op { return c.builtIn[name] }

// An EntityField is a field that entities have in formulas, such as e.position.
type EntityField struct {
	Name, Summary string
	OfAny         string // the data op that reads it, whose one input is the entity
	OfSelf        string // if set, a data op with no inputs that gives the same for self, and is quicker
}

// AddEntityFields puts fields into the catalog, which must have their ops.
func (c *Catalog) AddEntityFields(fields ...EntityField) { c.fields = append(c.fields, fields...) }

// EntityFields lists the fields of entities. The caller must not change it.
func (c *Catalog) EntityFields() []EntityField { return c.fields }

// FieldType is the type of one of the EntityFields.
func (c *Catalog) FieldType(f EntityField) types.Type { return c.builtIn[f.OfAny].Out[0].Type }

// Ops lists every op that files may name. The caller must not change it.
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
