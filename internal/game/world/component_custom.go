package world

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/component"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// Custom is the value of the custom component: numbers that the project itself
// defines. Each belongs to a component name and a field name of the project's choosing.
type Custom []CustomField

// A CustomField is one number of the custom component.
type CustomField struct {
	Key   heap.Handle // of the text that CustomKey returns
	Value float64
}

const customKeySeparator = "\x00"

// CustomKey joins the two names of a custom field.
func CustomKey(component, field string) string { return component + customKeySeparator + field }

// SplitCustomKey is the inverse of CustomKey.
func SplitCustomKey(key string) (component, field string) {
	component, field, _ = strings.Cut(key, customKeySeparator)
	return component, field
}

type customColumns struct {
	custom keyedLists
}

func (c *customColumns) declare() componentDecl {
	format := &component.Format[Custom]{
		Name: "custom", Summary: "Numbers of your own: {Component: {field: 1}}.",
		Read:   readCustom,
		Schema: `{"type": ["object"], "additionalProperties": {"type": ["object"], "additionalProperties": {"type": ["number"]}}}`,
	}
	return componentDecl{
		format:  format.Type(),
		add:     c.addCustom,
		patch:   c.patchCustom,
		restart: func(_ *World, e interp.Entity, from component.Set) { c.addCustom(e, from) },
		despawn: func(_ *World, e interp.Entity) { c.custom.clear(e.Slot()) },
		lua: []luaFunc{
			entityFunc("get_custom", "component:string field:string", "number", "A number of its custom component, or 0.", func(call luaCall) error {
				key := heap.HandleOf(CustomKey(call.text(1), call.text(2)))
				call.Spend(c.custom.searchSteps(call.slot(), key))
				return call.returns(types.FloatValue(c.custom.get(call.slot(), key)))
			}),
			entityFunc("set_custom", "component:string field:string value:float", "", "Sets a number of its custom component.", func(call luaCall) error {
				key := call.w.Intern(CustomKey(call.text(1), call.text(2)))
				call.Spend(keyWriteSteps + c.custom.searchSteps(call.slot(), key))
				fits := c.custom.set(call.slot(), key, call.number(3), maxCustomFields)
				if !fits {
					return errors.New(tooManyFields)
				}
				call.w.locks.lockKey(call.slot(), key)
				return nil
			}),
		},
	}
}

func (fields Custom) index(key heap.Handle) int {
	return slices.IndexFunc(fields, func(f CustomField) bool { return f.Key == key })
}

// readCustom adds to the inherited fields, and replaces those of the same names.
func readCustom(r *component.Reader, written *source.Value, inherited Custom) Custom {
	fields := slices.Clone(inherited)
	for _, group := range r.Map(written, "custom") {
		for _, f := range r.Map(group.Value, fmt.Sprintf("custom component %q", group.Key)) {
			field := CustomField{r.Names.Intern(CustomKey(group.Key, f.Key)), r.Number(f.Value, fmt.Sprintf("custom field %q", f.Key), 0)}
			if i := inherited.index(field.Key); i >= 0 {
				fields[i] = field
			} else {
				fields = append(fields, field)
			}
		}
	}
	if len(fields) > maxCustomFields {
		r.Errorf(written.Pos, "%s", tooManyFields)
		return nil
	}
	return fields
}

const tooManyFields = "an entity is limited to 10,000 custom fields"

func (c *customColumns) addCustom(e interp.Entity, from component.Set) {
	var last int32
	for _, f := range component.Get[Custom](from) {
		last = c.custom.appendAfter(e.Slot(), last, keyedNumber(f))
	}
}

func (c *customColumns) patchCustom(e interp.Entity, beforeSet, afterSet component.Set) {
	before, after := component.Get[Custom](beforeSet), component.Get[Custom](afterSet)
	if slices.Equal(before, after) {
		return
	}
	for _, f := range before {
		if after.index(f.Key) < 0 {
			c.custom.remove(e.Slot(), f.Key)
		}
	}
	for _, f := range after {
		if !slices.Contains(before, f) {
			c.custom.set(e.Slot(), f.Key, f.Value, maxCustomFields)
		}
	}
}

// CustomFields lists a living entity's custom fields, in the order in which they were added.
func (c *customColumns) CustomFields(e interp.Entity) (fields Custom) {
	for item := range c.custom.all(e.Slot()) {
		fields = append(fields, CustomField(item))
	}
	return fields
}

// customKeyParam returns the key that a node's first two params name. It does not allocate for names of ordinary length.
func (l lane) customKeyParam() heap.Handle {
	var buffer [64]byte
	key := append(buffer[:0], l.textParam(0)...)
	key = append(key, customKeySeparator...)
	key = append(key, l.textParam(1)...)
	return heap.HandleOf(string(key))
}

func getCustomField(l lane) geom.Vec2 { return fromFloat(l.custom.get(l.slot, l.customKeyParam())) }

func setCustomField(l lane) {
	key := l.customKeyParam()
	if l.locks.hasKey(l.slot, key) {
		l.skip()
		return
	}
	if l.Text(key) == "" {
		l.Intern(CustomKey(l.textParam(0), l.textParam(1)))
	}
	if !l.Alive(l.self) {
		return
	}
	fits := l.custom.set(l.slot, key, l.float(0), maxCustomFields)
	if !fits {
		l.fault(tooManyFields)
	}
}
