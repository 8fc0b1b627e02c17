package graph

import (
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

//go:fix inline
type (
	Type  = types.Type
	Value = types.Value
)

//go:fix inline
const (
	Float  = types.Float
	Bool   = types.Bool
	Vec2   = types.Vec2
	Entity = types.Entity
	String = types.String
)

//go:fix inline
func TypeNames() []string { return types.Names() }

//go:fix inline
func ParseType(name string) (types.Type, bool) { return types.Parse(name) }

//go:fix inline
func FloatValue(x float64) types.Value { return types.FloatValue(x) }

//go:fix inline
func BoolValue(b bool) types.Value { return types.BoolValue(b) }

//go:fix inline
func Vec2Value(v geom.Vec2) types.Value { return types.Vec2Value(v) }

//go:fix inline
func StringValue(text string) types.Value { return types.StringValue(text) }

//go:fix inline
func Truth(b bool) float64 { return types.Truth(b) }

//go:fix inline
func Literal(t types.Type, json *source.Value) (types.Value, error) { return types.FromJSON(t, json) }
