package refs

import (
	"cmp"
	"slices"
	"strings"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/binding"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

// An Entity is one entry of a scene or a prefab, or the file's root.
type Entity struct {
	*source.Value
	Name     string // with those of its ancestors in the file. It is "" for the root
	Behavior string // the path of the one that it runs, or ""
}

// EachEntity visits a scene's or a prefab's entities, and returns the file with each replaced by what visit returned.
func EachEntity(content *project.Content, root *source.Value, visit func(Entity) *source.Value) *source.Value {
	// Patched is the prefab's child of the entry's name, or nil.
	var entity func(e *source.Value, name string, patched *project.Spec) *source.Value
	entity = func(e *source.Value, name string, patched *project.Spec) *source.Value {
		if id := source.TextOf(e.Get("prefab")); id != "" && (patched == nil || patched.Prefab != id) {
			patched = content.Prefab(heap.HandleOf(id))
		}
		behavior := BehaviorOf(content, patched)
		if own := source.TextOf(e.Get("components", "behavior_graph", "graph_path")); own != "" {
			behavior = AssetPath(own)
		}
		e = visit(Entity{e, name, behavior})
		for _, key := range []string{"entities", "children"} {
			if list := e.Get(key); list.Is(source.List) {
				e = e.With(key, source.ListOf(list.Items, func(child *source.Value) *source.Value {
					short := source.TextOf(child.Get("name"))
					return entity(child, strings.TrimPrefix(name+"/"+short, "/"), cmp.Or(patched, &project.Spec{}).Child(heap.HandleOf(short)))
				}))
			}
		}
		return e
	}
	return entity(root, "", nil)
}

// BehaviorOf returns the path of the behavior that a spec runs, or "". The spec may be nil.
func BehaviorOf(content *project.Content, spec *project.Spec) string {
	if spec != nil && component.Has[world.BehaviorGraph](spec.Components) {
		return AssetPath(content.Names.Text(spec.Behavior))
	}
	return ""
}

// PrefabBehavior is BehaviorOf for the prefab with an id.
func PrefabBehavior(content *project.Content, id string) string {
	return BehaviorOf(content, content.Prefab(heap.HandleOf(id)))
}

// CompiledNode finds a node in a behavior's program by its id there, such as "outer/inner", or returns nil.
func CompiledNode(content *project.Content, behavior, id string) *ir.Node {
	if p := content.Program(project.AssetRef(behavior)); p != nil {
		return p.Node(id)
	}
	return nil
}

// RunsVar reports whether a behavior, with its Subtrees, has a var.
func RunsVar(content *project.Content, behavior, name string) bool {
	p := content.Program(project.AssetRef(behavior))
	return p != nil && slices.Contains(p.VarNames(), name)
}

// at makes a key and its value the place of what is added next.
func (s *scanner) at(key string, v *source.Value) {
	s.Line, s.Text = v.Line, key+": "+v.String()
}

func (s *scanner) scanSettings(data []byte) {
	root, _ := source.ParseJSON(s.File, data)
	for _, list := range []struct {
		key  string
		kind ops.Names
	}{{"values", project.NamesValue}, {"actions", project.NamesAction}} {
		for _, f := range root.Get(list.key).Members() {
			s.at(f.Key, f.Value)
			s.add(list.kind, f.Key, Declares)
			if list.kind == project.NamesValue {
				s.addTexts(cmp.Or(f.Value.Get("default"), f.Value))
			}
		}
	}
	s.addKey(root, "icon", project.NamesImage)
	s.addKey(root, "start_scene", ops.NamesScene)
}

// addKey adds the name, or the list of names, that an object may have under a key.
func (s *scanner) addKey(object *source.Value, key string, kind ops.Names) {
	if v := object.Get(key); v != nil {
		s.at(key, v)
		for _, name := range append([]*source.Value{v}, v.Items...) {
			s.add(kind, source.TextOf(name), Reads)
		}
	}
}

func (s *scanner) scanEntities(data []byte) {
	root, _ := source.ParseJSON(s.File, data)
	if root == nil {
		return
	}
	s.addKey(root, "audio_refs", ops.NamesSound)
	names := formulaNames{s.content.Choices(project.NamesEntityVar), s.content.Choices(project.NamesValue)}
	EachEntity(s.content, root, func(e Entity) *source.Value {
		s.Entity = e.Name
		if e.Name != "" && project.KindOf(s.File) == project.SceneKind {
			s.Line, s.Text = e.Line, "an entity of the scene"
			s.add(project.NamesEntity, e.Name, Declares)
		}
		s.addKey(e.Value, "prefab", ops.NamesPrefab)
		s.scanComponents(e, names)
		s.scanBehaviorGraph(e.Behavior, e.Get("components", "behavior_graph"))
		return e.Value
	})
}

func (s *scanner) scanComponents(e Entity, names formulaNames) {
	components := e.Get("components")
	for _, t := range s.content.ComponentTypes {
		for _, f := range t.Fields {
			v := components.Get(t.Name, f.Name)
			if !v.Is(source.String) {
				continue
			}
			s.at(strings.Join(slices.Compact([]string{t.Name, f.Name}), " "), v)
			role := Reads
			if f.IsTarget || f.Names == ops.NamesEvent {
				role = Writes
			}
			s.add(f.Names, v.Text, role)
			switch f.Syntax {
			case component.FormulaSyntax:
				s.addBinding(e.Behavior, v.Text, role, names)
			case component.TemplateSyntax:
				for inside := range binding.Placeholders(v.Text) {
					s.addBinding(e.Behavior, inside, role, names)
				}
			}
		}
	}
	for _, bound := range components.Get("bind").Members() {
		s.at("bind "+bound.Key, bound.Value)
		s.addBinding(e.Behavior, source.TextOf(bound.Value), Reads, names)
	}
	for _, animation := range components.Get("sprite", "animations").Members() {
		s.at(animation.Key, animation.Value)
		s.add(ops.NamesAnimation, animation.Key, Declares)
	}
	if tags := components.Get("tags"); tags != nil {
		s.at("tags", tags)
		for _, tag := range tags.Items {
			s.add(ops.NamesTag, source.TextOf(tag), Writes)
		}
	}
}

// formulaNames is the names that the project's vars and game values have.
type formulaNames struct{ vars, values []string }

// addBinding adds the names in a component's formula. One by itself is the entity's var if it has
// one, and otherwise may be an ancestor's var or a game value.
func (s *scanner) addBinding(behavior, text string, role Role, names formulaNames) {
	addBare := func(name string) {
		if RunsVar(s.content, behavior, name) {
			s.addVar(behavior, name, role)
			return
		}
		if slices.Contains(names.vars, name) {
			s.addVar("", name, role)
		}
		if slices.Contains(names.values, name) {
			s.add(project.NamesValue, name, role)
		}
	}
	syntax, err := formula.Parse(text)
	if err != nil {
		addBare(text) // in a text, a name needs no backquotes
		return
	}
	for e := range syntax.All() {
		switch isField := e.Kind == formula.Field && e.Args[0].Kind == formula.Name; {
		case e.Kind == formula.Name:
			addBare(e.Name)
		case !isField:
		case e.Args[0].Name == "game":
			s.add(project.NamesValue, e.Name, role)
		case e.Args[0].Name == "self":
			s.addVar(behavior, e.Name, role)
		default:
			s.addVar("", e.Name, role)
			s.add(project.NamesEntity, e.Args[0].Name, Reads)
		}
	}
}

func (s *scanner) scanBehaviorGraph(behavior string, written *source.Value) {
	for _, v := range written.Get("vars").Members() {
		s.at(v.Key+" starts as", v.Value)
		s.addVar(behavior, v.Key, Writes)
		s.addTexts(v.Value)
	}
	for _, node := range written.Get("overrides").Members() {
		n := CompiledNode(s.content, behavior, node.Key)
		if n == nil {
			continue
		}
		param := func(name string) string {
			if k := n.Op.Params.Index(name); k >= 0 {
				return cmp.Or(source.TextOf(node.Value.Get(name)), n.Param(k).Text)
			}
			return ""
		}
		for _, f := range node.Value.Members() {
			s.at("overrides "+node.Key+" "+f.Key, f.Value)
			s.addSetVar(n.Op, f.Key, param)
			if k := n.Op.Params.Index(f.Key); k >= 0 {
				s.addPin(n.File, n.Op, n.Op.Params[k], f.Value)
			} else if k := slices.IndexFunc(n.In, func(in ir.Input) bool { return in.Name == f.Key }); k >= 0 {
				s.addPin(n.File, n.Op, n.In[k].Pin, f.Value)
			}
		}
	}
}
