package world

import (
	"reflect"

	"pinwheel/internal/behavior/heap"
)

// state is everything that is simulated, apart from behaviors and scripts.
//
// It is made of columns, which findColumns discovers by reflection. Embedded
// structs only group them. Any other field is a column: a list, a bySlot, a
// table, a keyedLists, or a single value of plain data. So declaring a field is
// enough for it to be saved, restored, hashed and encoded, and for the heap to
// keep the values of its handles. The tag `state:"unhashed"` leaves a column out of
// the hash, and `state:"-"` marks working memory that is not a column.
type state struct {
	entityColumns
	componentColumns
	hierarchyColumns
	lifetimeColumns
	bounceColumns
	pathColumns
	inputColumns
	widgetColumns
	interfaceColumns
	dialogueColumns
	effectColumns
	fadeColumns
	valueColumns
	saveColumns

	scene   heap.Handle
	runSeed runSeed
	ticks   int64 // the frames in which the game was not paused
	paused  bool

	columns     []namedColumn   `state:"-"`
	slotColumns []slotColumn    `state:"-"`
	tables      []sparseColumn  `state:"-"`
	groups      []reflect.Value `state:"-"` // pointers to the embedded structs
}

// componentColumns lists the components, in the order of the manual and the
// inspector. Each member has a declare method.
type componentColumns struct {
	transformColumns
	velocityColumns
	tagsColumns
	behaviorColumns //nolint:unused // it has no fields, and is reached only by reflection
	spriteColumns
	colliderColumns
	bodyColumns
	healthColumns
	hitboxColumns
	textColumns
	boxColumns
	panelColumns
	buttonColumns
	barColumns
	sliderColumns
	layoutColumns
	listColumns
	bindColumns
	cameraColumns
	tilemapColumns
	scriptColumns //nolint:unused // likewise
	visibilityColumns
	pauseColumns
	persistColumns
	customColumns
}

type namedColumn struct {
	column
	name   string
	hashed bool
}

// findColumns fills in the lists of columns. They point into s, so s must not be copied afterwards.
func (s *state) findColumns() { s.addColumnsOf(reflect.ValueOf(s)) }

func (s *state) addColumnsOf(group reflect.Value) {
	for field, value := range group.Elem().Fields() {
		// NewAt gives access to unexported fields.
		pointer, tag := reflect.NewAt(field.Type, value.Addr().UnsafePointer()), field.Tag.Get("state")
		switch {
		case tag == "-":
		case field.Anonymous:
			s.groups = append(s.groups, pointer)
			s.addColumnsOf(pointer)
		default:
			s.addColumn(namedColumn{asColumn(pointer), field.Name, tag != "unhashed"})
		}
	}
}

func asColumn(pointer reflect.Value) column {
	if c, ok := reflect.TypeAssert[column](pointer); ok {
		return c
	}
	return singleValue{pointer}
}

func (s *state) addColumn(c namedColumn) {
	s.columns = append(s.columns, c)
	switch c := c.column.(type) {
	case slotColumn:
		s.slotColumns = append(s.slotColumns, c)
	case sparseColumn:
		s.tables = append(s.tables, c)
	}
}

// groupsWith returns the groups of columns that implement an interface, in order.
func groupsWith[I any](s *state) (found []I) {
	for _, pointer := range s.groups {
		if group, ok := reflect.TypeAssert[I](pointer); ok {
			found = append(found, group)
		}
	}
	return found
}

// copyFrom makes s equal to another state, and returns the bytes that s then holds.
func (s *state) copyFrom(from *state) (bytes int) {
	for i, c := range s.columns {
		bytes += c.copyFrom(from.columns[i].column)
	}
	return bytes
}
