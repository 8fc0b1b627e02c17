package typecheck

import (
	"cmp"
	"slices"
	"strings"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

func (c *completer) addName(kind CandidateKind, name, typeName, help string) {
	c.candidates = append(c.candidates, Candidate{Kind: kind, Label: name, Insert: formula.QuoteName(name), Type: typeName, Help: help})
}

// addGroup adds a name that needs a dot and another name after it.
func (c *completer) addGroup(kind CandidateKind, name, help string) {
	c.candidates = append(c.candidates, Candidate{Kind: kind, Label: name, Insert: name + ".", Help: help})
}

func (c *completer) addPins(kind CandidateKind, pins ops.Pins, help string) {
	for _, p := range pins {
		c.addName(kind, p.Name, p.Type.String(), help)
	}
}

func (c *completer) addKeywords(words ...string) {
	help := map[string]string{
		"and": "Both hold. The right side is skipped if the left is false.", "or": "Either holds. The right side is skipped if the left is true.",
		"in": "Whether a list has an item, or a text has a part.", "not": "The opposite of a bool.",
		"true": "The bool that holds.", "false": "The bool that does not hold.", "null": "The empty entity.",
	}
	for _, word := range words {
		candidate := Candidate{Kind: KeywordCandidate, Label: word, Insert: word, Help: help[word]}
		if !endsOperand(formula.Token{Kind: formula.SymbolToken, Text: word}) {
			candidate.Insert += " "
		}
		c.candidates = append(c.candidates, candidate)
	}
}

// addCall adds a function or an op. Its label leaves out what has been typed before a dot.
func (c *completer) addCall(kind CandidateKind, f Function, label string) {
	insert := label + "("
	if len(f.Args) == 0 {
		insert += ")"
	}
	c.candidates = append(c.candidates, Candidate{Kind: kind, Label: label, Insert: insert, Type: f.Result, Signature: f.Signature(), Help: f.Summary})
}

func (c *completer) addOps(prefix string) {
	for _, op := range c.Catalog.Ops() {
		if label, ok := strings.CutPrefix(op.Name, prefix); ok && Callable(op) {
			c.addCall(OpCandidate, functionOf(op), label)
		}
	}
}

// addNames adds all that can start an operand, in the order in which names hide each other.
func (c *completer) addNames() {
	for _, p := range slices.Backward(c.parameters) {
		c.addName(ParameterCandidate, p.Name, p.Type.String(), "Each item of the list in turn.")
	}
	for _, v := range c.doc.Vars {
		c.addName(VarCandidate, v.Name, v.Type.String(), "A var of this behavior.")
	}
	c.addName(BuiltInCandidate, "self", "entity", "This entity.")
	c.addGroup(BuiltInCandidate, "game", "The game values that the project's settings declare.")
	c.addName(BuiltInCandidate, "dt", "float", "The seconds in one frame.")
	c.addName(BuiltInCandidate, "age", "float", "The seconds since this entity was spawned.")
	c.addName(BuiltInCandidate, "pi", "float", "Half a turn, in radians.")
	for i := range c.doc.Nodes {
		n := &c.doc.Nodes[i]
		if _, out := c.Pins(n); len(out) > 0 && n.ID != "" {
			c.addName(OutputCandidate, n.ID, out[0].Type.String(), cmp.Or(n.Note, "The "+n.Op+" node, with "+strings.Join(out.Names(), ", ")+"."))
		}
	}
	c.addKeywords("not", "true", "false", "null")
	for _, f := range c.Functions() {
		c.addCall(FunctionCandidate, f, f.Name)
	}
	c.addOps("")
}

// addMembers adds what can follow an operand and a dot.
func (c *completer) addMembers(operand string) {
	c.addOps(operand + ".")
	syntax, err := formula.Parse(operand)
	if err != nil {
		return
	}
	if c.isBuiltIn(syntax, "game") {
		c.addPins(VarCandidate, c.gameValues(), "A game value, which all entities share.")
		return
	}
	if syntax.Kind == formula.Field && syntax.Name == "vars" && c.check(syntax.Args[0], noHint).Type == types.Entity {
		c.addPins(VarCandidate, c.entityVars(), "A var of that entity's behavior.")
		return
	}
	value := c.check(syntax, types.Vec2)
	if n := c.nodeNamed(syntax); n != nil {
		_, out := c.Pins(n)
		c.addPins(OutputCandidate, out, "An output of the "+n.Op+" node.")
	} else if syntax.Kind == formula.Call && len(value.Out) > 1 {
		c.addPins(OutputCandidate, value.Out, "An output of "+syntax.Name+".")
	}
	c.addFields(value.Type)
}

func (c *completer) addFields(t types.Type) {
	switch t {
	case types.Vec2:
		c.addName(FieldCandidate, "x", "float", "Its first number, which grows to the right.")
		c.addName(FieldCandidate, "y", "float", "Its second number, which grows downward.")
	case types.Entity:
		for _, f := range c.Catalog.EntityFields() {
			c.addName(FieldCandidate, f.Name, c.Catalog.Intrinsic(f.OfAny).Out[0].Type.String(), f.Summary)
		}
		c.addGroup(FieldCandidate, "vars", "The vars of its behavior.")
	}
	for _, f := range t.Fields() {
		c.addName(FieldCandidate, f.Name, f.Type.String(), "A field of the record.")
	}
}

// addTexts adds the names that a text can be where it stands, in the quotes that the user opened.
func (c *completer) addTexts(whole ops.Pin, before []formula.Token, quote byte) {
	pin := c.pinOfText(whole, before)
	kind, names := pin.Names, pin.Choices
	if pin.Type == types.Entity {
		kind = ops.Names(types.Entity.String())
	}
	if names == nil && kind != "" && c.names != nil {
		names = c.names(kind)
	}
	for _, name := range names {
		insert := formula.QuoteText(name)
		if quote == '"' && !strings.ContainsAny(name, `"'`) {
			insert = strings.ReplaceAll(insert, "'", `"`)
		}
		c.candidates = append(c.candidates, Candidate{Kind: TextCandidate, Label: name, Insert: insert, Type: cmp.Or(string(kind), pin.Name)})
	}
}

// pinOfText is a pin that says what a text after some tokens names.
func (c *completer) pinOfText(whole ops.Pin, before []formula.Token) ops.Pin {
	b := c.innermost()
	if n := len(before); n >= 3 && isSymbol(before[n-1], "==", "!=") && before[n-2].Text == "state" && isSymbol(before[n-3], ".") {
		return ops.Pin{Name: "state", Choices: c.stateNames()}
	}
	if op := c.Catalog.Op(b.callee); op != nil && b.argument < len(op.Params)+len(op.In) {
		return slices.Concat(op.Params, op.In)[b.argument]
	}
	switch f := c.function(b.callee); {
	case b.callee == "":
		return whole
	case f != nil && b.argument < len(f.Args) && f.Args[b.argument] == string(ops.NamesTag):
		return ops.Named("tag", ops.NamesTag)
	case b.callee == "with" && b.argument == 1:
		return ops.Pin{Name: "field", Choices: c.checkText(b.first).Type.FieldNames()}
	}
	return ops.Pin{}
}

func (c *completer) stateNames() (names []string) {
	for _, n := range c.doc.Nodes {
		if op := c.Catalog.Op(n.Op); op != nil && op.Kind == ops.State {
			names = append(names, n.ID)
		}
	}
	return names
}
