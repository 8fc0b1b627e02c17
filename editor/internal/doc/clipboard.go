package doc

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/geom"
)

// excerpt builds a document of some nodes, with the wires among them and the vars that they use.
func (d *Doc) excerpt(set map[string]bool, onScreen map[string]geom.Vec2) *graph.Document {
	g, positions := &graph.Document{Edges: slices.Clone(d.graph.Edges)}, map[string]Position{}
	usedVars := map[string]bool{}
	for i, key := range d.Keys() {
		if !set[key] {
			continue
		}
		for _, name := range d.VarsUsedBy(key) {
			usedVars[name] = true
		}
		n := d.graph.Nodes[i].Clone()
		n.ID = key
		g.Nodes = append(g.Nodes, n)
		if at, ok := onScreen[key]; ok {
			positions[key] = Position{At: at}
		} else if pos, ok := d.Position(key); ok && set[pos.Page] {
			positions[key] = pos
		}
	}
	for _, v := range d.graph.Vars {
		if usedVars[v.Name] {
			g.Vars = append(g.Vars, v)
		}
	}
	d.dropReferences(g, func(id string) bool { return !set[id] })
	writePositions(g, d.Keys(), positions)
	return g
}

// Copy returns the text of a behavior file that has the nodes and their dependents. onScreen gives
// their positions, and may be nil.
func (d *Doc) Copy(keys []string, onScreen map[string]geom.Vec2) string {
	return string(d.excerpt(d.withDependents(keys), onScreen).Format())
}

// Paste adds the nodes in text under unused ids, with their top left corner at a position, and
// returns their keys in order. Their vars are added too, and renamed if the file has a var of that
// name with another type. Their formulas follow the new names.
func (d *Doc) Paste(text string, to Position) (keys []string, err error) {
	if d.ReadOnly() {
		return nil, ErrReadOnly
	}
	clip := Open("the clipboard", []byte(text), d.catalog)
	if clip.ReadOnly() || len(clip.Keys()) == 0 {
		return nil, errors.New("the clipboard holds no nodes")
	}
	clip.Project = d.Project
	var orphanTransitions []string
	for _, key := range clip.Keys() {
		if target := clip.Node(key).Text("to"); clip.Is(key, ops.Transition) && clip.Node(target) == nil && !d.Is(target, ops.State) && clip.IsAttached(key) {
			orphanTransitions = append(orphanTransitions, key)
		}
	}
	clip.Delete(orphanTransitions...)
	clip.DropDangling()
	d.change(func(g *graph.Document) {
		names, taken, in := map[string]string{}, map[string]bool{}, clip.graph.Clone()
		for i, key := range clip.Keys() {
			stem := cmp.Or(strings.ReplaceAll(in.Nodes[i].ID, "/", "_"), "node")
			inFormulas := len(clip.Readers(key)) > 0 && clip.resolve(key) == typecheck.NamesNode && clip.formulaNaming(key) != ""
			id := UnusedName(stem, func(id string) bool {
				return taken[id] || d.Node(id) != nil || id != key && clip.Node(id) != nil || inFormulas && (d.IsHidden(id) || clip.IsHidden(id))
			})
			in.Nodes[i].ID, names[key], taken[id], keys = id, id, true, append(keys, id)
		}
		d.renameNodeReferences(in, names)
		varNames := d.mergeVars(g, in)
		d.renameVarUses(in, varNames)
		clip.rewriteFormulas(in, renaming{typecheck.NamesNode: names, ops.NamesVar: varNames}.apply)
		g.Nodes, g.Edges = append(g.Nodes, in.Nodes...), append(g.Edges, in.Edges...)
		positions := readPositions(in)
		maps.DeleteFunc(positions, func(key string, _ Position) bool { return !taken[key] })
		writePositions(g, keys, movePositions(positions, to))
	})
	return keys, nil
}

// mergeVars adds the vars of in to g, and returns the name that each has there.
func (d *Doc) mergeVars(g, in *graph.Document) (renamed map[string]string) {
	renamed = map[string]string{}
	for _, v := range in.Vars {
		name := UnusedName(v.Name, func(name string) bool {
			existing := g.Var(name)
			return existing != nil && existing.Type != v.Type || existing == nil && d.checkHidesNothing(name) != nil ||
				name != v.Name && (in.Var(name) != nil || in.Node(name) != nil)
		})
		renamed[v.Name], v.Name = name, name
		if g.Var(name) == nil {
			g.Vars = append(g.Vars, v)
		}
	}
	return renamed
}

// movePositions moves the positions on the top page so that their top left corner is at to.
func movePositions(positions map[string]Position, to Position) map[string]Position {
	corner := geom.V(maxCoordinate, maxCoordinate)
	for _, pos := range positions {
		if pos.Page == "" {
			corner = geom.V(min(corner.X, pos.At.X), min(corner.Y, pos.At.Y))
		}
	}
	for key, pos := range positions {
		if pos.Page == "" {
			positions[key] = Position{pos.At.Sub(corner).Add(to.At), to.Page}
		}
	}
	return positions
}

// Duplicate is Copy and Paste in one step. The copy of a row, a decorator, a
// service, a state or a transition goes in after its original.
func (d *Doc) Duplicate(keys []string, onScreen map[string]geom.Vec2, to Position) (copies []string, err error) {
	set := d.withDependents(keys)
	originals := slices.DeleteFunc(slices.Clone(d.Keys()), func(key string) bool { return !set[key] })
	d.Together(func() {
		copies, err = d.Paste(d.Copy(keys, onScreen), to)
		if len(copies) != len(originals) {
			return
		}
		for i, key := range originals {
			if slot, ok := d.SlotOf(key); ok && slot.List != graph.Children && !set[slot.Owner] {
				slot.Index++
				err = errors.Join(err, d.Attach(copies[i], slot))
			}
		}
	})
	return copies, err
}
