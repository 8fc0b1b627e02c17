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
	"pinwheel/internal/source"
)

// excerpt builds a document of some nodes, with the wires among them and the vars that they use.
// It has the comment frames with some indexes, and those on the nodes' own pages.
func (d *Doc) excerpt(set map[string]bool, onScreen map[string]geom.Vec2, frames []int) *graph.Document {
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
	var copied []*source.Value
	for i, v := range comments(d.graph) {
		if slices.Contains(frames, i) {
			copied = append(copied, withPage(v, ""))
		} else if set[readPosition(v).Page] {
			copied = append(copied, v)
		}
	}
	setComments(g, copied)
	return g
}

// Copy returns the text of a behavior file that has the nodes and their dependents. onScreen gives
// their positions, and may be nil. frames are the indexes of the comment frames to go with them.
func (d *Doc) Copy(keys []string, onScreen map[string]geom.Vec2, frames ...int) string {
	return string(d.excerpt(d.withDependents(keys), onScreen, frames).Format())
}

// Paste adds the nodes and comment frames in text, the nodes under unused ids, with their top
// left corner at a position, and returns their keys in order. Their vars are added too, and renamed
// if the file has a var of that name with another type. Their formulas follow the new names.
func (d *Doc) Paste(text string, to Position) (keys []string, err error) {
	if d.ReadOnly() {
		return nil, d.WhyReadOnly()
	}
	clip := Open("the clipboard", []byte(text), d.catalog)
	if clip.ReadOnly() || len(clip.Keys())+len(clip.Comments()) == 0 {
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
			in.Nodes[i].ID, names[key] = id, id
			taken[id] = true
			keys = append(keys, id)
		}
		d.renameNodeReferences(in, names)
		varNames := d.mergeVars(g, in)
		d.renameVarUses(in, varNames)
		clip.rewriteFormulas(in, renaming{typecheck.NamesNode: names, ops.NamesVar: varNames}.apply)
		g.Nodes, g.Edges = append(g.Nodes, in.Nodes...), append(g.Edges, in.Edges...)
		positions := readPositions(in)
		maps.DeleteFunc(positions, func(key string, _ Position) bool { return !taken[key] })
		frames := comments(in)
		move := mover(positions, frames, to)
		for key, pos := range positions {
			positions[key] = move(pos)
		}
		for i, v := range frames {
			frames[i] = move(readPosition(v)).writeTo(v)
		}
		writePositions(g, keys, positions)
		setComments(g, append(comments(g), frames...))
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

// mover returns a function that moves what is on the top page, so that the top left corner of all
// the nodes and comment frames there is at to.
func mover(nodes map[string]Position, frames []*source.Value, to Position) func(Position) Position {
	all := slices.Collect(maps.Values(nodes))
	for _, v := range frames {
		all = append(all, readPosition(v))
	}
	corner := geom.V(maxCoordinate, maxCoordinate)
	for _, pos := range all {
		if pos.Page == "" {
			corner = geom.V(min(corner.X, pos.At.X), min(corner.Y, pos.At.Y))
		}
	}
	return func(pos Position) Position {
		if pos.Page != "" {
			return pos
		}
		return Position{pos.At.Sub(corner).Add(to.At), to.Page}
	}
}

// Duplicate is Copy and Paste in one step. The copy of a row, a decorator, a
// service, a state or a transition goes in after its original.
func (d *Doc) Duplicate(keys []string, onScreen map[string]geom.Vec2, to Position, frames ...int) (copies []string, err error) {
	set := d.withDependents(keys)
	originals := slices.DeleteFunc(slices.Clone(d.Keys()), func(key string) bool { return !set[key] })
	d.Together(func() {
		copies, err = d.Paste(d.Copy(keys, onScreen, frames...), to)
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
