package tools_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// A statement does one thing, so the header of an if or a switch may only declare.
func TestNoHeaderHidesAStatement(t *testing.T) {
	files := token.NewFileSet()
	check := func(init ast.Stmt) {
		if assignment, ok := init.(*ast.AssignStmt); init != nil && (!ok || assignment.Tok != token.DEFINE) {
			t.Errorf("%s: give this statement a line of its own", files.Position(init.Pos()))
		}
	}
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			switch statement := node.(type) {
			case *ast.IfStmt:
				check(statement.Init)
			case *ast.SwitchStmt:
				check(statement.Init)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
