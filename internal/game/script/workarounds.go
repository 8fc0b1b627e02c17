package script

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// Each function here replaces a form that gopher-lua compiles wrongly with one
// that means the same in Lua 5.1. TestAgreesWithLua has an example of each.

// assignLocal returns target = value. The compiler uses the target's register
// as scratch space for a call or for and/or, while the old value may still be
// needed, so those go through a temporary.
func assignLocal(target *ast.IdentExpr, value ast.Expr) ast.Stmt {
	switch value.(type) {
	case *ast.FuncCallExpr, *ast.LogicalOpExpr:
		read := at(target, &ast.LocalAssignStmt{Exprs: []ast.Expr{value}})
		return doBlock(target, read, assignOne(target, target, temporary(read)))
	}
	return assignOne(target, target, value)
}

// splitLocalFunctions turns "local function f" into "local f; f = function".
// The compiler cannot tell it from "local f = function", in which the function
// must not see f.
func splitLocalFunctions(stmts []ast.Stmt) (split []ast.Stmt) {
	for _, stmt := range stmts {
		split = append(split, stmt)
		// Of the local statements, the parser gives a last line to this form alone.
		if s, ok := stmt.(*ast.LocalAssignStmt); ok && s.LastLine() != 0 {
			split = append(split, assignOne(s, variable(s, s.Names[0]), s.Exprs[0]))
			s.Exprs = nil
		}
	}
	return split
}

// iterateFromLocals evaluates the expressions of a generic for loop into three
// locals first. The compiler counts the loop's names where it should count three.
func iterateFromLocals(s *ast.GenericForStmt) ast.Stmt {
	read := at(s, &ast.LocalAssignStmt{Exprs: s.Exprs})
	s.Exprs = []ast.Expr{temporary(read), temporary(read), temporary(read)}
	return doBlock(s, read, s)
}

// closeUpvaluesAfter wraps a loop or a goto in a block that appears to have an
// upvalue, so that leaving the block closes the upvalues inside it and no others.
// Otherwise break closes too few, and goto closes all of the function's.
func closeUpvaluesAfter(stmt ast.Stmt) ast.Stmt {
	declaration := at(stmt, &ast.LocalAssignStmt{})
	body := at(stmt, &ast.ReturnStmt{Exprs: []ast.Expr{temporary(declaration)}})
	closure := at(stmt, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: []ast.Stmt{body}})
	never := at(stmt, &ast.IfStmt{
		Condition: at(stmt, &ast.FalseExpr{}),
		Then:      []ast.Stmt{at(stmt, &ast.ReturnStmt{Exprs: []ast.Expr{closure}})},
	})
	return doBlock(stmt, declaration, never, stmt)
}

// A backward jump that lands on another jump is sent to the wrong place. The
// three pad functions put some other instruction where such a jump lands.

func noOp(pos ast.PositionHolder) ast.Stmt {
	declaration := &ast.LocalAssignStmt{Names: []string{"(0)"}}
	declaration.SetLine(pos.Line()) // with no last line; see splitLocalFunctions
	return doBlock(pos, declaration)
}

func padBody(loop ast.Stmt, body []ast.Stmt) []ast.Stmt { return slices.Insert(body, 0, noOp(loop)) }

// padLabels leaves labels that end a block last, where they are outside the scope of its locals.
func padLabels(stmts []ast.Stmt) (padded []ast.Stmt) {
	afterLabel := false
	for _, stmt := range stmts {
		_, isLabel := stmt.(*ast.LabelStmt)
		if afterLabel && !isLabel {
			padded = append(padded, noOp(stmt))
		}
		padded = append(padded, stmt)
		afterLabel = isLabel
	}
	return padded
}

// padCondition turns a while loop's condition into "0 == 0 and condition",
// unless it is a variable or compares one.
func padCondition(condition ast.Expr) ast.Expr {
	first := condition
	if comparison, ok := first.(*ast.RelationalOpExpr); ok {
		first = comparison.Lhs
	}
	if _, ok := first.(*ast.IdentExpr); ok {
		return condition
	}
	zero := at(condition, &ast.NumberExpr{Value: "0"})
	always := at(condition, &ast.RelationalOpExpr{Operator: "==", Lhs: zero, Rhs: zero})
	return at(condition, &ast.LogicalOpExpr{Operator: "and", Lhs: always, Rhs: condition})
}

// avoidRepeatedFlush reorders a constructor's fields. The compiler stores list
// items in batches, and stores a full batch again, with the wrong values, if a
// keyed field or a call of many values follows it. So the batch's last item is
// moved after such fields, or into that call of guardItems.
func avoidRepeatedFlush(fields []*ast.Field) []*ast.Field {
	items := 0
	for i, field := range fields {
		afterFullBatch := items > 0 && items%lua.FieldsPerFlush == 0
		switch {
		case field.Key != nil && afterFullBatch:
			fields[i-1], fields[i] = field, fields[i-1]
		case isMultiple(field.Value) && afterFullBatch:
			call := field.Value.(*ast.FuncCallExpr)
			call.Args = slices.Insert(call.Args, 0, fields[i-1].Value)
			return slices.Delete(fields, i-1, i)
		case field.Key == nil:
			items++
		}
	}
	return fields
}

// normalizeNumeral respells a numeral so that the compiler reads it correctly,
// and reports whether it is valid.
func normalizeNumeral(e *ast.NumberExpr) bool {
	x, ok := parseNumber(e.Value)
	if ok {
		e.Value = strconv.FormatFloat(x, 'e', -1, 64)
	}
	return ok
}
