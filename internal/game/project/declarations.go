package project

import (
	"fmt"
	"slices"

	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// A GameValue is a value that outlives a scene.
type GameValue struct {
	Name  string
	Value types.Value
	// Typed says that the settings spell out its type, which ops then take as their default.
	Typed bool
	Saved bool // it is kept from one run to the next
}

// gameValue reads either a plain value, or a declaration like that of a var.
func (r *reader) gameValue(f source.Field) GameValue {
	what := fmt.Sprintf("game value %q", f.Key)
	if !f.Value.Is(source.Object) {
		value, err := types.FromJSON(inferType(f.Value), f.Value)
		if err != nil {
			r.Errorf(f.Value.Pos, `%s must be a number, true or false, text, or [x, y]; declare any other as {"type": "float[]", "default": […]}`, what)
		}
		return GameValue{Name: f.Key, Value: value}
	}
	r.Object(f.Value, what, "type", "default", "saved")
	return GameValue{Name: f.Key, Value: r.typedDefault(f.Value, what), Typed: true, Saved: r.Bool(f.Value.Get("saved"), `"saved"`, false)}
}

// typedDefault returns a declaration's default, or else the zero of its type.
func (r *reader) typedDefault(declaration *source.Value, what string) types.Value {
	spelling, written := r.Require(declaration, what, "type"), declaration.Get("default")
	t, err := types.FromText(r.String(spelling, "the type of "+what))
	if err != nil && spelling.Is(source.String) {
		r.Errorf(spelling.Pos, "%s has an unknown type %.100q%v", what, spelling.Text, err)
	}
	if err != nil || written == nil {
		return types.Value{Type: t}
	}
	value, err := types.FromJSON(t, written)
	if err != nil {
		r.Errorf(written.Pos, "the default of %s %v", what, err)
	}
	return value
}

// inferType returns the type of a game value from the way that it is written.
func inferType(written *source.Value) types.Type {
	switch written.Kind {
	case source.Bool:
		return types.Bool
	case source.String:
		return types.String
	case source.List:
		return types.Vec2
	}
	return types.Float
}

// Value returns the declaration of a game value, if the settings have one.
func (s *Settings) Value(name string) (GameValue, bool) {
	if i := slices.IndexFunc(s.Values, func(v GameValue) bool { return v.Name == name }); i >= 0 {
		return s.Values[i], true
	}
	return GameValue{}, false
}

var _ ops.Declarations = (*Content)(nil)

// GameValues lists the game values that the settings declare, and then the other built-in ones.
func (c *Content) GameValues() ops.Pins { return c.gameValues }

// EntityVars lists each name and type that some behavior gives a var, once.
func (c *Content) EntityVars() ops.Pins { return c.entityVars }

// DefaultType returns the type that an op gives a game value if its node names none.
func (c *Content) DefaultType(gameValue string) types.Type {
	if v, ok := c.Settings.Value(gameValue); ok && v.Typed {
		return v.Value.Type
	}
	return types.Float
}

func (l *linker) linkDeclarations() {
	for _, v := range l.Settings.Values {
		l.gameValues = append(l.gameValues, ops.Pin{Name: v.Name, Type: v.Value.Type})
	}
	for _, v := range BuiltInValues() {
		if l.gameValues.Index(v.Name) < 0 {
			l.gameValues = append(l.gameValues, ops.Pin{Name: v.Name, Type: v.Value.Type})
		}
	}
	seen := map[types.Field]bool{}
	for _, f := range l.ofKind(Behavior) {
		if f.Removed || f.goodDoc == nil {
			continue
		}
		for _, v := range f.goodDoc.Vars {
			if key := (types.Field{Name: v.Name, Type: v.Type}); !seen[key] {
				seen[key] = true
				l.entityVars = append(l.entityVars, ops.Pin{Name: v.Name, Type: v.Type})
			}
		}
	}
	l.entityVarsChanged = !slices.EqualFunc(l.entityVars, l.last.entityVars, func(a, b ops.Pin) bool { return a.Name == b.Name && a.Type == b.Type })
}

// A compilerView is only the part of the content that the compiler asks about.
// A compiled behavior holds on to it, and would otherwise keep every old version in memory.
type compilerView struct {
	*Content
	askedForEntityVars bool
}

func (l *linker) newCompilerView() *compilerView {
	return &compilerView{Content: &Content{
		Environment: l.Environment, Settings: l.Settings, fileIndex: l.fileIndex, hintsLeft: l.view.hintsLeft, actions: l.actions,
		gameValues: l.gameValues, entityVars: l.entityVars,
	}}
}

// EntityVars notes the question, so that a new var recompiles only the behaviors that it can affect.
func (v *compilerView) EntityVars() ops.Pins {
	v.askedForEntityVars = true
	return v.entityVars
}
