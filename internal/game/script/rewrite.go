package script

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/yuin/gopher-lua/ast"
)

// The guards are locals of every file, under names that no script can spell.
// Runner.guards supplies them, in this order.
const (
	guardSet     = "(set)"
	guardGlobal  = "(global)"
	guardUpvalue = "(upvalue)"
	guardConcat  = "(concat)"
	guardTable   = "(table)"
	guardKey     = "(key)"
	guardSpread  = "(spread)"
)

// A rewriter turns what could break a limit, or hide state, into calls to guards.
type rewriter struct {
	locals   []string // in scope, innermost last
	own      int      // where the current function's locals begin
	depth    int
	literals map[string]bool
	err      error
}

func rewrite(file []ast.Stmt) ([]ast.Stmt, error) {
	w := rewriter{literals: map[string]bool{}}
	guards := &ast.LocalAssignStmt{
		Names: []string{guardSet, guardGlobal, guardUpvalue, guardConcat, guardTable, guardKey, guardSpread},
		Exprs: []ast.Expr{&ast.Comma3Expr{}},
	}
	w.block(file)
	return append([]ast.Stmt{guards}, file...), w.err
}

func (w *rewriter) refuse(at ast.PositionHolder, format string, limit int) {
	if w.err == nil {
		w.err = &fault{at.Line(), fmt.Sprintf(format, limit)}
	}
}

// descend reports whether it is safe to go one level deeper.
func (w *rewriter) descend(at ast.PositionHolder) bool {
	if w.depth >= maxNesting {
		w.refuse(at, "the code is nested over the limit of %d levels", maxNesting)
		return false
	}
	w.depth++
	return true
}

// block rewrites statements in place, in a scope that starts with names.
func (w *rewriter) block(stmts []ast.Stmt, names ...string) {
	outer := len(w.locals)
	w.locals = append(w.locals, names...)
	w.statements(stmts)
	w.locals = w.locals[:outer]
}

func (w *rewriter) statements(stmts []ast.Stmt) {
	for i, stmt := range stmts {
		if w.descend(stmt) {
			stmts[i] = w.statement(stmt)
			w.depth--
		}
	}
}

func (w *rewriter) statement(stmt ast.Stmt) ast.Stmt {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		return w.assignment(s)
	case *ast.FuncDefStmt:
		target := s.Name.Func
		if target == nil {
			target = placed(s, &ast.AttrGetExpr{Object: s.Name.Receiver, Key: literal(s, s.Name.Method)})
			s.Func.ParList.Names = slices.Insert(s.Func.ParList.Names, 0, "self")
		}
		return w.assignment(placed(s, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{s.Func}}))
	case *ast.LocalAssignStmt:
		if len(s.Names) == 1 && len(s.Exprs) == 1 {
			if _, recursive := s.Exprs[0].(*ast.FunctionExpr); recursive {
				w.locals = append(w.locals, s.Names[0])
			}
		}
		w.expressions(s.Exprs)
		w.locals = append(w.locals, s.Names...)
	case *ast.FuncCallStmt:
		s.Expr = w.expression(s.Expr)
	case *ast.DoBlockStmt:
		w.block(s.Stmts)
	case *ast.WhileStmt:
		s.Condition = w.expression(s.Condition)
		w.block(s.Stmts)
	case *ast.RepeatStmt:
		outer := len(w.locals)
		w.statements(s.Stmts)
		s.Condition = w.expression(s.Condition)
		w.locals = w.locals[:outer]
	case *ast.IfStmt:
		s.Condition = w.expression(s.Condition)
		w.block(s.Then)
		w.block(s.Else)
	case *ast.NumberForStmt:
		s.Init, s.Limit, s.Step = w.expression(s.Init), w.expression(s.Limit), w.expression(s.Step)
		w.block(s.Stmts, s.Name)
	case *ast.GenericForStmt:
		w.expressions(s.Exprs)
		w.block(s.Stmts, s.Names...)
	case *ast.ReturnStmt:
		w.expressions(s.Exprs)
	}
	return stmt
}

// assignment stores to several targets by way of temporaries, so that
// everything is read before anything is written.
func (w *rewriter) assignment(s *ast.AssignStmt) ast.Stmt {
	w.expressions(s.Lhs)
	w.expressions(s.Rhs)
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 {
		return w.store(s.Lhs[0], single(s.Rhs[0]))
	}
	read := placed(s, &ast.LocalAssignStmt{})
	temporary := func() ast.Expr {
		name := "(" + strconv.Itoa(len(read.Names)) + ")"
		read.Names = append(read.Names, name)
		return placed(s, &ast.IdentExpr{Value: name})
	}
	for _, target := range s.Lhs {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			read.Exprs = append(read.Exprs, single(field.Object), single(field.Key))
			field.Object, field.Key = temporary(), temporary()
		}
	}
	read.Exprs = append(read.Exprs, s.Rhs...)
	stmts := []ast.Stmt{read}
	for _, target := range s.Lhs {
		stmts = append(stmts, w.store(target, temporary()))
	}
	return placed(s, &ast.DoBlockStmt{Stmts: stmts})
}

func (w *rewriter) store(target, value ast.Expr) ast.Stmt {
	switch t := target.(type) {
	case *ast.AttrGetExpr:
		return placed(t, &ast.FuncCallStmt{Expr: guarded(t, guardSet, t.Object, t.Key, value)})
	case *ast.IdentExpr:
		switch {
		case slices.Contains(w.locals[w.own:], t.Value):
		case slices.Contains(w.locals, t.Value):
			value = guarded(t, guardUpvalue, literal(t, t.Value), value)
		default:
			return placed(t, &ast.FuncCallStmt{Expr: guarded(t, guardGlobal, literal(t, t.Value), value)})
		}
	default:
		w.err = &fault{target.Line(), "only a variable or a field can be assigned"}
	}
	return placed(target, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}})
}

func (w *rewriter) expressions(list []ast.Expr) {
	for i, e := range list {
		list[i] = w.expression(e)
	}
}

func (w *rewriter) expression(expr ast.Expr) ast.Expr {
	if expr == nil || !w.descend(expr) {
		return expr
	}
	defer func() { w.depth-- }()
	switch e := expr.(type) {
	case *ast.NumberExpr:
		w.count(e, e.Value)
	case *ast.StringExpr:
		w.count(e, e.Value)
	case *ast.AttrGetExpr:
		e.Object, e.Key = w.expression(e.Object), w.expression(e.Key)
	case *ast.FuncCallExpr:
		e.Func, e.Receiver = w.expression(e.Func), w.expression(e.Receiver)
		w.expressions(e.Args)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = w.expression(e.Lhs), w.expression(e.Rhs)
	case *ast.RelationalOpExpr:
		e.Lhs, e.Rhs = w.expression(e.Lhs), w.expression(e.Rhs)
	case *ast.ArithmeticOpExpr:
		e.Lhs, e.Rhs = w.expression(e.Lhs), w.expression(e.Rhs)
	case *ast.UnaryMinusOpExpr:
		e.Expr = w.expression(e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = w.expression(e.Expr)
	case *ast.UnaryLenOpExpr:
		e.Expr = w.expression(e.Expr)
	case *ast.StringConcatOpExpr:
		return guarded(e, guardConcat, w.expression(e.Lhs), single(w.expression(e.Rhs)))
	case *ast.TableExpr:
		return w.constructor(e)
	case *ast.FunctionExpr:
		outer := w.own
		w.own = len(w.locals)
		w.block(e.Stmts, e.ParList.Names...)
		w.own = outer
	}
	return expr
}

// count bounds the literals, which take the compiler quadratic time.
func (w *rewriter) count(at ast.Expr, value string) {
	w.literals[value] = true
	if len(w.literals) > maxLiterals {
		w.refuse(at, "the file is over the limit of %d different numbers and strings", maxLiterals)
	}
}

func (w *rewriter) constructor(e *ast.TableExpr) ast.Expr {
	if len(e.Fields) > maxFields {
		w.refuse(e, "the table is over the limit of %d fields", maxFields)
	}
	sparse := len(e.Fields) > tableCost
	for i, field := range e.Fields {
		field.Key, field.Value = w.expression(field.Key), w.expression(field.Value)
		if _, named := field.Key.(*ast.StringExpr); field.Key != nil && !named {
			field.Key = guarded(field.Key, guardKey, single(field.Key))
			sparse = true
		}
		if field.Key != nil {
			single(field.Value)
		} else if i == len(e.Fields)-1 && isMultiple(field.Value) {
			spread := guarded(field.Value, guardSpread, field.Value)
			spread.AdjustRet = false
			field.Value = spread
		}
	}
	if sparse {
		return guarded(e, guardTable, e, placed(e, &ast.TrueExpr{}))
	}
	return guarded(e, guardTable, e)
}

// guarded calls a guard, for one result.
func guarded(at ast.PositionHolder, guard string, args ...ast.Expr) *ast.FuncCallExpr {
	return placed(at, &ast.FuncCallExpr{Func: placed(at, &ast.IdentExpr{Value: guard}), Args: args, AdjustRet: true})
}

func literal(at ast.PositionHolder, text string) ast.Expr {
	return placed(at, &ast.StringExpr{Value: text})
}

func placed[Node ast.PositionHolder](at ast.PositionHolder, node Node) Node {
	node.SetLine(at.Line())
	node.SetLastLine(max(at.Line(), at.LastLine()))
	return node
}

// single cuts an expression to its first value, as parentheses do.
func single(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return expr
}

func isMultiple(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}
