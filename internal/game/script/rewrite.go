package script

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/yuin/gopher-lua/ast"
)

// A rewriter walks a file's syntax tree, and replaces whatever could break a
// limit or hide state with a call to a guard.
type rewriter struct {
	locals   []local // in scope, innermost last
	function function
	depth    int
	literals map[string]bool
	err      error
}

type local struct {
	name      string
	isCounter bool // of a numeric for loop
}

// A function is what the rewriter knows of the function that it is in.
type function struct {
	isFile      bool
	firstLocal  int // its locals are rewriter.locals[firstLocal:]
	closures    int // how many function expressions it has had so far
	usesVarargs bool
}

func rewrite(file []ast.Stmt) ([]ast.Stmt, error) {
	guards := &ast.LocalAssignStmt{Exprs: []ast.Expr{&ast.Comma3Expr{}}}
	for g := range guardCount {
		guards.Names = append(guards.Names, g.name())
	}
	w := rewriter{function: function{isFile: true}, literals: map[string]bool{}}
	file = w.block(file)
	return append([]ast.Stmt{guards}, file...), w.err
}

// errorf records an error, unless there is one already.
func (w *rewriter) errorf(at ast.PositionHolder, format string, args ...any) {
	if w.err == nil {
		w.err = &lineError{at.Line(), fmt.Sprintf(format, args...)}
	}
}

// tooDeep reports whether the nesting limit has been reached, which is an error.
func (w *rewriter) tooDeep(at ast.PositionHolder) bool {
	if w.depth >= maxNesting {
		w.errorf(at, "the code is nested over the limit of %d levels", maxNesting)
	}
	return w.depth >= maxNesting
}

func (w *rewriter) declare(names ...string) {
	for _, name := range names {
		w.locals = append(w.locals, local{name: name})
	}
}

// resolve returns the index in w.locals of the variable with a name, or -1 for a global.
func (w *rewriter) resolve(name string) int {
	for i, l := range slices.Backward(w.locals) {
		if l.name == name {
			return i
		}
	}
	return -1
}

// block rewrites statements in a new scope, which starts with names.
func (w *rewriter) block(stmts []ast.Stmt, names ...string) []ast.Stmt {
	outer := len(w.locals)
	w.declare(names...)
	stmts = w.statements(stmts)
	w.locals = w.locals[:outer]
	return stmts
}

func (w *rewriter) statements(stmts []ast.Stmt) (rewritten []ast.Stmt) {
	for _, stmt := range splitLocalFunctions(padLabels(stmts)) {
		if w.tooDeep(stmt) {
			break
		}
		w.depth++
		rewritten = append(rewritten, w.statement(stmt))
		w.depth--
	}
	return rewritten
}

func (w *rewriter) statement(stmt ast.Stmt) ast.Stmt {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		return w.assignment(s)
	case *ast.FuncDefStmt:
		target := s.Name.Func
		if target == nil {
			target = at(s, &ast.AttrGetExpr{Object: s.Name.Receiver, Key: stringLiteral(s, s.Name.Method)})
			s.Func.ParList.Names = slices.Insert(s.Func.ParList.Names, 0, "self")
		}
		return w.assignment(assignOne(s, target, s.Func))
	case *ast.LocalAssignStmt:
		w.expressions(s.Exprs)
		w.declare(s.Names...)
	case *ast.FuncCallStmt:
		s.Expr = w.expression(s.Expr)
	case *ast.DoBlockStmt:
		s.Stmts = w.block(s.Stmts)
	case *ast.IfStmt:
		s.Condition = w.expression(s.Condition)
		s.Then, s.Else = w.block(s.Then), w.block(s.Else)
	case *ast.WhileStmt, *ast.RepeatStmt, *ast.NumberForStmt, *ast.GenericForStmt:
		before := w.function.closures
		stmt = w.loop(stmt)
		if w.function.closures > before {
			return closeUpvaluesAfter(stmt)
		}
	case *ast.GotoStmt:
		return closeUpvaluesAfter(s)
	case *ast.ReturnStmt:
		w.expressions(s.Exprs)
	}
	return stmt
}

func (w *rewriter) loop(stmt ast.Stmt) ast.Stmt {
	outer := len(w.locals)
	defer func() { w.locals = w.locals[:outer] }()
	switch s := stmt.(type) {
	case *ast.WhileStmt:
		s.Condition = padCondition(w.expression(s.Condition))
		s.Stmts = w.statements(s.Stmts)
	case *ast.RepeatStmt:
		s.Stmts = padBody(s, w.statements(s.Stmts))
		s.Condition = w.expression(s.Condition)
	case *ast.NumberForStmt:
		s.Init, s.Limit, s.Step = w.expression(s.Init), w.expression(s.Limit), w.expression(s.Step)
		w.locals = append(w.locals, local{name: s.Name, isCounter: true})
		s.Stmts = w.statements(s.Stmts)
	case *ast.GenericForStmt:
		w.expressions(s.Exprs)
		s.Stmts = padBody(s, w.block(s.Stmts, s.Names...))
		return iterateFromLocals(s)
	}
	return stmt
}

// assignment stores to several targets by way of temporaries, so that
// everything is read before anything is written.
func (w *rewriter) assignment(s *ast.AssignStmt) ast.Stmt {
	for _, target := range s.Lhs {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			field.Object, field.Key = w.expression(field.Object), w.expression(field.Key)
		}
	}
	w.expressions(s.Rhs)
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 {
		return w.store(s.Lhs[0], single(s.Rhs[0]))
	}
	read := at(s, &ast.LocalAssignStmt{})
	for _, target := range s.Lhs {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			read.Exprs = append(read.Exprs, single(field.Object), single(field.Key))
			field.Object, field.Key = temporary(read), temporary(read)
		}
	}
	read.Exprs = append(read.Exprs, s.Rhs...)
	stmts := []ast.Stmt{read}
	for _, target := range s.Lhs {
		stmts = append(stmts, w.store(target, temporary(read)))
	}
	return doBlock(s, stmts...)
}

// store returns the statement that assigns one value. Both are already rewritten.
func (w *rewriter) store(target, value ast.Expr) ast.Stmt {
	switch t := target.(type) {
	case *ast.AttrGetExpr:
		return at(t, &ast.FuncCallStmt{Expr: guardField.call(t, t.Object, t.Key, value)})
	case *ast.IdentExpr:
		switch i := w.resolve(t.Value); {
		case i < 0:
			return at(t, &ast.FuncCallStmt{Expr: guardGlobal.call(t, stringLiteral(t, t.Value), value)})
		case i < w.function.firstLocal:
			return assignOne(t, t, guardUpvalue.call(t, stringLiteral(t, t.Value), value))
		}
		return assignLocal(t, value)
	}
	w.errorf(target, "only a variable or a field can be assigned")
	return doBlock(target)
}

func (w *rewriter) expressions(list []ast.Expr) {
	for i, e := range list {
		list[i] = w.expression(e)
	}
}

func (w *rewriter) expression(expr ast.Expr) ast.Expr {
	if expr == nil || w.tooDeep(expr) {
		return expr
	}
	w.depth++
	defer func() { w.depth-- }()
	switch e := expr.(type) {
	case *ast.NumberExpr:
		w.countLiteral(e, e.Value)
		isNumber := normalizeNumeral(e)
		if !isNumber {
			w.errorf(e, "%.40q is not a number", e.Value)
		}
	case *ast.StringExpr:
		w.countLiteral(e, e.Value)
	case *ast.Comma3Expr:
		return w.varargs(e)
	case *ast.AttrGetExpr:
		e.Object, e.Key = w.expression(e.Object), w.operand(e.Key, w.mayBeLongString(e.Key))
	case *ast.FuncCallExpr:
		e.Func, e.Receiver = w.expression(e.Func), w.expression(e.Receiver)
		w.expressions(e.Args)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = w.expression(e.Lhs), w.expression(e.Rhs)
	case *ast.RelationalOpExpr:
		// Comparing takes no longer than reading either operand.
		costly := w.mayBeLongString(e.Lhs) && w.mayBeLongString(e.Rhs)
		e.Lhs, e.Rhs = w.expression(e.Lhs), w.operand(e.Rhs, costly)
	case *ast.ArithmeticOpExpr:
		e.Lhs, e.Rhs = w.expression(e.Lhs), w.expression(e.Rhs)
		switch e.Operator {
		case "%":
			return guardModulo.call(e, e.Lhs, single(e.Rhs))
		case "^":
			return guardPower.call(e, e.Lhs, single(e.Rhs))
		}
	case *ast.UnaryMinusOpExpr:
		e.Expr = w.expression(e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = w.expression(e.Expr)
	case *ast.UnaryLenOpExpr:
		e.Expr = w.expression(e.Expr)
	case *ast.StringConcatOpExpr:
		return guardConcat.call(e, w.expression(e.Lhs), single(w.expression(e.Rhs)))
	case *ast.TableExpr:
		return w.constructor(e)
	case *ast.FunctionExpr:
		return w.closure(e)
	}
	return expr
}

// operand rewrites a key or an operand of a comparison. If it is costly, the script is charged for its length.
func (w *rewriter) operand(e ast.Expr, costly bool) ast.Expr {
	e = w.expression(e)
	if costly {
		return guardRead.call(e, single(e))
	}
	return e
}

// mayBeLongString spares the commonest keys and operands the time of a guard.
// It takes arithmetic and loop counters to be numbers.
func (w *rewriter) mayBeLongString(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.StringExpr:
		return len(e.Value) > 256
	case *ast.IdentExpr:
		i := w.resolve(e.Value)
		return i < 0 || !w.locals[i].isCounter
	case *ast.AttrGetExpr, *ast.FuncCallExpr, *ast.Comma3Expr, *ast.LogicalOpExpr, *ast.StringConcatOpExpr:
		return true
	}
	return false
}

// countLiteral limits the literals, on which the compiler takes quadratic time.
func (w *rewriter) countLiteral(e ast.Expr, value string) {
	w.literals[value] = true
	if len(w.literals) > maxLiterals {
		w.errorf(e, "the file is over the limit of %d different numbers and strings", maxLiterals)
	}
}

func (w *rewriter) varargs(e *ast.Comma3Expr) ast.Expr {
	w.function.usesVarargs = true
	call := guardVarargs.call(e, e)
	call.AdjustRet = e.AdjustRet
	if w.function.isFile {
		call.Args = nil // a file's real arguments are the guards
	}
	return call
}

func (w *rewriter) closure(e *ast.FunctionExpr) ast.Expr {
	w.function.closures++
	outer := w.function
	w.function = function{firstLocal: len(w.locals)}
	names := e.ParList.Names
	if e.ParList.HasVargs {
		names = append(slices.Clip(names), "arg")
	}
	e.Stmts = w.block(e.Stmts, names...)
	if e.ParList.HasVargs && !w.function.usesVarargs {
		// Lua 5.1 then gathers the arguments in a new table, arg.
		charge := at(e, &ast.FuncCallStmt{Expr: guardTable.call(e, variable(e, "arg"))})
		e.Stmts = slices.Insert(e.Stmts, 0, ast.Stmt(charge))
	}
	w.function = outer
	return guardClosure.call(e, e)
}

func (w *rewriter) constructor(e *ast.TableExpr) ast.Expr {
	if len(e.Fields) > maxFields {
		w.errorf(e, "the table is over the limit of %d fields", maxFields)
	}
	mayBeSparse := len(e.Fields) > tableCost
	for i, field := range e.Fields {
		field.Key, field.Value = w.expression(field.Key), w.expression(field.Value)
		if _, named := field.Key.(*ast.StringExpr); field.Key != nil && !named {
			field.Key = guardKey.call(field.Key, single(field.Key))
			mayBeSparse = true
		}
		if field.Key == nil && i == len(e.Fields)-1 && isMultiple(field.Value) {
			items := guardItems.call(field.Value, field.Value)
			items.AdjustRet = false
			field.Value = items
		} else {
			single(field.Value)
		}
	}
	e.Fields = avoidRepeatedFlush(e.Fields)
	if mayBeSparse {
		return guardTable.call(e, e, at(e, &ast.TrueExpr{}))
	}
	return guardTable.call(e, e)
}

// The functions below build syntax. Each new node takes its lines from an existing one, pos.

func at[Node ast.PositionHolder](pos ast.PositionHolder, node Node) Node {
	node.SetLine(pos.Line())
	node.SetLastLine(max(pos.Line(), pos.LastLine()))
	return node
}

// call returns a call of the guard, for one result.
func (g guard) call(pos ast.PositionHolder, args ...ast.Expr) *ast.FuncCallExpr {
	return at(pos, &ast.FuncCallExpr{Func: variable(pos, g.name()), Args: args, AdjustRet: true})
}

func variable(pos ast.PositionHolder, name string) ast.Expr {
	return at(pos, &ast.IdentExpr{Value: name})
}

func stringLiteral(pos ast.PositionHolder, s string) ast.Expr {
	return at(pos, &ast.StringExpr{Value: s})
}

func assignOne(pos ast.PositionHolder, target, value ast.Expr) *ast.AssignStmt {
	return at(pos, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}})
}

func doBlock(pos ast.PositionHolder, stmts ...ast.Stmt) ast.Stmt {
	return at(pos, &ast.DoBlockStmt{Stmts: stmts})
}

// temporary adds a variable that no script can spell to a declaration, and returns it.
func temporary(declaration *ast.LocalAssignStmt) ast.Expr {
	name := "(" + strconv.Itoa(len(declaration.Names)) + ")"
	declaration.Names = append(declaration.Names, name)
	return variable(declaration, name)
}

// single cuts a rewritten expression to its first value, as parentheses do.
func single(expr ast.Expr) ast.Expr {
	if call, ok := expr.(*ast.FuncCallExpr); ok {
		call.AdjustRet = true
	}
	return expr
}

// isMultiple reports whether a rewritten expression can have any number of values.
func isMultiple(expr ast.Expr) bool {
	call, ok := expr.(*ast.FuncCallExpr)
	return ok && !call.AdjustRet
}
