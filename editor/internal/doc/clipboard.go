package doc

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// excerpt is a document of some nodes, with the wires among them and the vars that they use.
func (d *Doc) excerpt(set map[string]bool, shown map[string]geom.Vec2) *graph.Document {
	g, spots := &graph.Document{Edges: slices.Clone(d.graph.Edges)}, map[string]Spot{}
	for i, key := range d.Keys() {
		if !set[key] {
			continue
		}
		n := d.graph.Nodes[i].Clone()
		n.ID = key
		g.Nodes = append(g.Nodes, n)
		if at, ok := shown[key]; ok {
			spots[key] = Spot{At: at}
		} else if s, ok := d.Spot(key); ok && set[s.Page] {
			spots[key] = s
		}
	}
	for _, v := range d.graph.Vars {
		if slices.ContainsFunc(g.Nodes, func(n graph.Node) bool { return d.usesVar(&n, v.Name) }) {
			g.Vars = append(g.Vars, v)
		}
	}
	d.forget(g, func(id string) bool { return !set[id] })
	writeSpots(g, d.Keys(), spots)
	return g
}

// Copy is nodes, and all that cannot stand without them, as the text of a
// behavior file. Shown is where they are on screen, and may be nil.
func (d *Doc) Copy(keys []string, shown map[string]geom.Vec2) string {
	return string(d.excerpt(d.whole(keys), shown).Format())
}

// Paste adds the nodes in text under fresh ids, with their top left corner at
// a spot, and returns them in order. A var that the file lacks comes too, and
// one that it has with another type comes under another name.
func (d *Doc) Paste(text string, to Spot) (keys []string, err error) {
	if d.ReadOnly() {
		return nil, ErrReadOnly
	}
	clip := Open("the clipboard", []byte(text), d.catalog)
	if clip.ReadOnly() || len(clip.Keys()) == 0 {
		return nil, errors.New("the clipboard holds no nodes")
	}
	clip.Project = d.Project
	var strays []string
	for _, key := range clip.Keys() {
		if target := clip.Node(key).Text("to"); clip.Is(key, vm.Transition) && clip.Node(target) == nil && !d.Is(target, vm.State) && clip.HasRole(key) {
			strays = append(strays, key)
		}
	}
	clip.Delete(strays...)
	clip.DropDangling()
	d.change(func(g *graph.Document) {
		names, taken, in := map[string]string{}, map[string]bool{}, clip.graph.Clone()
		for i, key := range clip.Keys() {
			stem := cmp.Or(strings.ReplaceAll(in.Nodes[i].ID, "/", "_"), "node")
			id := fresh(stem, func(id string) bool { return taken[id] || d.Node(id) != nil || id != key && clip.Node(id) != nil })
			in.Nodes[i].ID, names[key], taken[id], keys = id, id, true, append(keys, id)
		}
		d.renameNodes(in, names)
		d.renameVarUses(in, bringVars(g, in))
		g.Nodes, g.Edges = append(g.Nodes, in.Nodes...), append(g.Edges, in.Edges...)
		spots := readSpots(in)
		maps.DeleteFunc(spots, func(key string, _ Spot) bool { return !taken[key] })
		writeSpots(g, keys, shifted(spots, to))
	})
	return keys, nil
}

func bringVars(g, in *graph.Document) (renamed map[string]string) {
	renamed = map[string]string{}
	for _, v := range in.Vars {
		name := fresh(v.Name, func(name string) bool {
			had := g.Var(name)
			return had != nil && had.Type != v.Type || name != v.Name && in.Var(name) != nil
		})
		renamed[v.Name], v.Name = name, name
		if g.Var(name) == nil {
			g.Vars = append(g.Vars, v)
		}
	}
	return renamed
}

// shifted moves the spots of the top page so that their top left corner is at to.
func shifted(spots map[string]Spot, to Spot) map[string]Spot {
	corner := geom.V(farthest, farthest)
	for _, s := range spots {
		if s.Page == "" {
			corner = geom.V(min(corner.X, s.At.X), min(corner.Y, s.At.Y))
		}
	}
	for key, s := range spots {
		if s.Page == "" {
			spots[key] = Spot{s.At.Sub(corner).Add(to.At), to.Page}
		}
	}
	return spots
}

// Duplicate is Copy and Paste in one step. The copy of a row, a decorator, a
// service, a state or a transition goes in after its original.
func (d *Doc) Duplicate(keys []string, shown map[string]geom.Vec2, to Spot) (copies []string, err error) {
	set := d.whole(keys)
	originals := slices.DeleteFunc(slices.Clone(d.Keys()), func(key string) bool { return !set[key] })
	d.Together(func() {
		copies, err = d.Paste(d.Copy(keys, shown), to)
		if len(copies) != len(originals) {
			return
		}
		for i, key := range originals {
			if p, ok := d.PlaceOf(key); ok && p.List != graph.Children && !set[p.Owner] {
				p.Index++
				err = errors.Join(err, d.Attach(copies[i], p))
			}
		}
	})
	return copies, err
}

// CanExtract says why nodes cannot become a subtree file, or gives nil.
func (d *Doc) CanExtract(keys []string) error {
	_, err := d.branch(keys)
	return err
}

// branch is the one selected task that owns the other selected tasks.
func (d *Doc) branch(keys []string) (top string, err error) {
	x := d.indexed()
	for _, key := range keys {
		if d.InTree(key) && (top == "" || x.within(top, key)) {
			top = key
		}
	}
	if top == "" || d.CanBeRoot(top) != nil || slices.ContainsFunc(keys, func(key string) bool { return d.InTree(key) && !x.within(key, top) }) {
		return "", errors.New("select one task, or one branch of a tree")
	}
	return top, nil
}

// Extracted says what Extract would do to ids, so that overrides can follow:
// each node inside becomes "top/id", and top becomes the Subtree.
func (d *Doc) Extracted(keys []string) (top string, inside []string) {
	top, _ = d.branch(keys)
	if top == "" {
		return "", nil
	}
	bare, needed := &Doc{catalog: d.catalog, graph: d.graph.Clone()}, map[string]bool{}
	bare.graph.Node(top).Lists[graph.Decorators] = nil
	bare.Reach(top, needed)
	return top, slices.DeleteFunc(slices.Clone(d.Keys()), func(key string) bool { return !needed[key] })
}

// Extract moves a branch of a tree, with all below it, to a new file, and puts
// a Subtree that names path in its place. The effects end with the new file.
// The branch's decorators and weight stay, since they concern its siblings.
func (d *Doc) Extract(keys []string, file, path string, companions ...Change) (Effects, error) {
	if err := d.CanExtract(keys); err != nil {
		return Effects{}, err
	}
	top, inside := d.Extracted(keys)
	var effects Effects
	d.Together(func() {
		old := *d.Node(top)
		d.changeNode(top, func(n *graph.Node) { n.Lists[graph.Decorators], n.Weight = nil, nil })
		needed := map[string]bool{}
		for _, key := range inside {
			needed[key] = true
		}
		inner := d.excerpt(needed, nil)
		inner.Name, inner.Root.ID = top, top
		moved := map[string]bool{top: true}
		d.addPrivate(moved, needed, func(string) bool { return false })
		delete(moved, top)
		d.change(func(g *graph.Document) {
			n := graph.Node{ID: top, Op: OpSubtree, Weight: old.Weight}
			n.Lists[graph.Decorators] = old.Lists[graph.Decorators]
			setParam(&n, "path", source.NewString(path))
			g.Nodes[d.indexed().at[top]] = n
			g.Edges = slices.DeleteFunc(g.Edges, func(e graph.Edge) bool { return e.From.ID == top })
		})
		d.remove(moved)
		effects.Changes = append(slices.Clone(companions), Change{Path: file, After: inner.Format()})
		d.open.Effects = effects
	})
	return effects, nil
}
