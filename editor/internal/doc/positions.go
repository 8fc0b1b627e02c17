package doc

import (
	"math"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A Position is where the user put a node. Page is the key of the node whose page it is on, or ""
// for the top page.
type Position struct {
	At   geom.Vec2
	Page string
}

// maxCoordinate bounds the coordinates read from a file, so that their sums stay exact.
const maxCoordinate = 1e7

func coordinate(v *source.Value) float64 {
	if !v.Is(source.Number) {
		return 0
	}
	return max(-maxCoordinate, min(maxCoordinate, v.Number))
}

func readPosition(v *source.Value) Position {
	return Position{geom.V(coordinate(v.Get("x")), coordinate(v.Get("y"))), source.TextOf(v.Get("in"))}
}

func readPositions(g *graph.Document) map[string]Position {
	fields := g.Editor.Get("positions").Members()
	positions := make(map[string]Position, len(fields))
	for _, f := range fields {
		if f.Value.Get("x").Is(source.Number) && f.Value.Get("y").Is(source.Number) {
			positions[f.Key] = readPosition(f.Value)
		}
	}
	return positions
}

func rounded(x float64) *source.Value { return source.NewNumber(math.Round(x) + 0) }

// writeTo returns v with the position written into it. Its other keys are kept.
func (pos Position) writeTo(v *source.Value) *source.Value {
	return withPage(v.With("x", rounded(pos.At.X)).With("y", rounded(pos.At.Y)), pos.Page)
}

func withPage(v *source.Value, page string) *source.Value {
	if page == "" {
		return v.With("in", nil)
	}
	return v.With("in", source.NewString(page))
}

// Position is the file's position for a node, if it has one.
func (d *Doc) Position(key string) (Position, bool) {
	pos, ok := d.lookup().positions[key]
	return pos, ok
}

// Move sets nodes' positions, by key.
func (d *Doc) Move(positions map[string]Position) {
	d.change(func(g *graph.Document) { writePositions(g, d.Keys(), positions) })
}

func writePositions(g *graph.Document, keys []string, positions map[string]Position) {
	fields, written := slices.Clone(g.Editor.Get("positions").Members()), map[string]bool{}
	for i, f := range fields {
		if pos, ok := positions[f.Key]; ok {
			fields[i].Value, written[f.Key] = pos.writeTo(f.Value), true
		}
	}
	for _, key := range keys {
		if pos, ok := positions[key]; ok && !written[key] {
			fields = append(fields, source.Field{Key: key, Value: pos.writeTo(nil)})
		}
	}
	if len(fields) > 0 {
		g.Editor = g.Editor.With("positions", source.NewObject(fields...))
	}
}

// renamePositions updates the editor's section of a file after nodes are renamed or deleted. The
// positions and comments on a deleted node's page are dropped.
func renamePositions(g *graph.Document, rename func(key string) (to string, keep bool)) {
	renamePage := func(v *source.Value) (*source.Value, bool) {
		page := source.TextOf(v.Get("in"))
		if page == "" {
			return v, true
		}
		page, keep := rename(page)
		return withPage(v, page), keep
	}
	positions, claimed := g.Editor.Get("positions").Members(), map[string]bool{}
	for _, f := range positions {
		if to, _ := rename(f.Key); to != f.Key {
			claimed[to] = true
		}
	}
	var fields []source.Field
	for _, f := range positions {
		key, keep := rename(f.Key)
		if v, pageKept := renamePage(f.Value); keep && pageKept && (key != f.Key || !claimed[key]) {
			fields = append(fields, source.Field{Key: key, Value: v})
		}
	}
	if len(fields) > 0 {
		g.Editor = g.Editor.With("positions", source.NewObject(fields...))
	} else if len(positions) > 0 {
		g.Editor = g.Editor.With("positions", nil)
	}
	var kept []*source.Value
	for _, v := range comments(g) {
		if v, pageKept := renamePage(v); pageKept {
			kept = append(kept, v)
		}
	}
	setComments(g, kept)
}
