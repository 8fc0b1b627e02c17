package script

import (
	"bytes"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"pinwheel/internal/source"
)

// uncalledHooks warns of a hook that would never run, because it is local or misspelled.
func uncalledHooks(file string, text []byte, block []ast.Stmt) source.Problems {
	r, hooks := source.Reader{File: file}, []string{"on_start", "on_update"}
	for _, stmt := range block {
		at := source.Pos{Line: stmt.Line(), Col: 1}
		switch stmt := stmt.(type) {
		case *ast.LocalAssignStmt:
			for _, hook := range hooks {
				if slices.Contains(stmt.Names, hook) {
					r.Warnf(at, `%s is local, so the game will not call it; take out "local"`, hook)
				}
			}
		case *ast.FuncDefStmt:
			if name, plain := stmt.Name.Func.(*ast.IdentExpr); plain && !slices.Contains(hooks, name.Value) {
				if hint := source.Hint(name.Value, hooks); hint != "" && bytes.Count(text, []byte(name.Value)) == 1 {
					r.Warnf(at, "nothing calls %s%s", name.Value, hint)
				}
			}
		}
	}
	return r.Problems
}
