package ops

import (
	"slices"
	"strings"

	"pinwheel/internal/behavior/types"
)

// Names says what a string pin names, so that it can be checked and picked from a list.
type Names string

// The host may add its own.
const (
	NamesVar      Names = "var"
	NamesState    Names = "state"
	NamesEvent    Names = "event"
	NamesBehavior Names = "behavior"
	NamesCooldown Names = "cooldown"
	NamesType     Names = "type" // any type, though its Choices are only the simple ones

	NamesPrefab    Names = "prefab"
	NamesScene     Names = "scene"
	NamesSound     Names = "sound"
	NamesMusic     Names = "music"
	NamesAnimation Names = "animation"
	NamesTag       Names = "tag"
)

func (n Names) mayBeComputed() bool {
	return slices.Contains([]Names{NamesPrefab, NamesScene, NamesSound, NamesMusic, NamesAnimation, NamesTag, NamesEvent}, n)
}

// A Pin is an input, an output or a param.
type Pin struct {
	Name       string
	Type       types.Type
	Default    types.Value
	HasDefault bool
	Suggested  float64 // what the editor first gives a required pin
	Optional   bool    // may be left out, and then has no value
	AtStart    bool    // a task reads it when it starts, not on every tick
	Lazy       bool    // the op's own code decides when the input is worked out
	AnyType    bool    // the input takes the type of what feeds it: see Site.InputType
	IsList     bool    // with AnyType: of any list
	Names      Names
	Defines    bool     // the node gives its entity the tag that this names, where other ops ask for one
	Choices    []string // for a string param, all that it can be
	Aliases    []string // other spellings of the first Choices
	Meanings   []string // if set, what each of the Choices does, in a few words
	Multiline  bool     // a string that players read, which may have several lines
	Fields     []Pin    // for a param that is an object of numbers
}

func Float(name string) Pin     { return Pin{Name: name, Type: types.Float} }
func Bool(name string) Pin      { return Pin{Name: name, Type: types.Bool} }
func Vec2(name string) Pin      { return Pin{Name: name, Type: types.Vec2} }
func EntityPin(name string) Pin { return Pin{Name: name, Type: types.Entity} }
func String(name string) Pin    { return Pin{Name: name, Type: types.String} }

// Prose is a string that players read.
func Prose(name string) Pin { return Pin{Name: name, Type: types.String, Multiline: true} }

// Choice is a param that is one of a list, by default the first.
func Choice(name string, choices ...string) Pin {
	return Pin{Name: name, Type: types.String, Choices: choices, Default: types.StringValue(choices[0]), HasDefault: true}
}

// Named is a string that names something.
func Named(name string, names Names) Pin { return Pin{Name: name, Type: types.String, Names: names} }

// TypeParam is the param "type", by which a node chooses the type of its pins: see Site.TypeParam.
func TypeParam() Pin {
	p := Choice("type", types.Names()...)
	p.Names = NamesType
	return p
}

// WhileBusy is the last param of every trigger. It counts only if the trigger's flow can wait.
func WhileBusy() Pin { return Choice("while_busy", "ignore", "restart") }

// Or gives the pin a default: x for a float or a bool, and for both halves of a vec2.
func (p Pin) Or(x float64) Pin {
	p.Default, p.HasDefault = types.Value{Type: p.Type, X: x}, true
	if p.Type == types.Vec2 {
		p.Default.Y = x
	}
	return p
}

// Suggest sets the first value of a required pin on which zero would do nothing, or do harm.
func (p Pin) Suggest(x float64) Pin {
	p.Suggested = x
	return p
}

// OrNone lets the pin be left out.
func (p Pin) OrNone() Pin {
	p.Optional = true
	return p
}

// ReadAtStart makes a task read the pin only when it starts.
func (p Pin) ReadAtStart() Pin {
	p.AtStart = true
	return p
}

// Required reports whether a node must give the pin a value.
func (p Pin) Required() bool { return !p.HasDefault && !p.Optional }

// Pins is a list of pins.
type Pins []Pin

// Index finds a pin by name, or gives -1.
func (ps Pins) Index(name string) int {
	return slices.IndexFunc(ps, func(p Pin) bool { return p.Name == name })
}

// Names lists the pins' names.
func (ps Pins) Names() []string {
	names := make([]string, len(ps))
	for i, p := range ps {
		names[i] = p.Name
	}
	return names
}

// Gives is a list of one pin called "value", which most data ops have as their outputs.
func Gives(t types.Type) Pins { return Pins{{Name: "value", Type: t}} }

// TypeName is the pin's type, or "object" for one with Fields.
func (p Pin) TypeName() string {
	if p.Fields != nil {
		return "object"
	}
	if p.IsList {
		return "any[]"
	}
	if p.AnyType {
		return "any"
	}
	return p.Type.String()
}

// String is the pin as the reference writes it: "name:type=default", with ? if it may be left out.
func (p Pin) String() string {
	switch {
	case p.Choices != nil:
		return p.Name + ":" + strings.Join(p.Choices, "|")
	case p.HasDefault:
		return p.Name + ":" + p.TypeName() + "=" + p.Default.JSON().String()
	case p.Optional:
		return p.Name + ":" + p.TypeName() + "?"
	}
	return p.Name + ":" + p.TypeName()
}
