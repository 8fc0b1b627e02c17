package compile

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// addVars declares a file's vars. One with no role is the same var as another file's of that name.
func (c *compiler) addVars(s *scope) {
	s.varIndex = make(map[string]int, len(s.doc.Vars))
	for _, declared := range s.doc.Vars {
		v := c.readVar(s, declared)
		index, shared := c.varIndex[v.Name]
		switch {
		case !shared:
			index = len(c.vars)
			c.varIndex[v.Name] = index
			c.vars = append(c.vars, v)
		case declared.BadType:
		case c.vars[index].Type != v.Type:
			c.errorf(s.within, source.Pos{}, "path", " shares var %q, which is %s here and %s in %s", v.Name, c.vars[index].Type.WithArticle(), v.Type.WithArticle(), s.file)
		case !c.vars[index].Set:
			first := &c.vars[index]
			first.Default, first.Set = v.Default, v.Set
			first.File, first.Pos = v.File, v.Pos
		}
		s.varIndex[declared.Name] = index
	}
}

func (c *compiler) readVar(s *scope, declared graph.Var) ir.Var {
	v := ir.Var{Name: declared.Name, Local: declared.Name, Type: declared.Type, Default: types.Value{Type: declared.Type}, Private: declared.Role != graph.Shared}
	if v.Name == "" {
		c.fileErrorf(s, declared.Pos, "a var needs a name")
	}
	if declared.Default != nil && !declared.BadType {
		value, err := types.FromJSON(v.Type, declared.Default)
		if err != nil {
			c.fileErrorf(s, declared.Default.Pos, "the default of var %q %v", v.Name, err)
		}
		v.Default, v.Set = value, true
		v.File, v.Pos = s.file, declared.Pos
	}
	if v.Private && s.within != nil {
		v.Name, v.Within = s.prefix()+v.Name, s.within.Node
	}
	return v
}
