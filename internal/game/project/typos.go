package project

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// A typoChecker warns of the names of game values, events, tags and vars that can never match.
type typoChecker struct {
	*linker
	warningsLeft int // each costs a search of the files, and one for a hint
}

func (l *linker) checkTypos() {
	const maxWarnings = 200
	c, all := &typoChecker{l, maxWarnings}, l.findUsage(NamesValue, ops.NamesEvent, NamesTag, NamesEntityVar)
	c.checkGameValues(all[NamesValue])
	c.checkEvents(all[ops.NamesEvent])
	c.checkTags(all[NamesTag])
	c.checkEntityVars(all[NamesEntityVar])
	c.checkImages()
}

// unmatched visits each use in a role whose name nothing has in the other role.
func (c *typoChecker) unmatched(found *usage, r role, visit func(use)) {
	other := (produces | consumes) &^ r
	for _, u := range found.uses {
		if u.role != r || found.has(u.name(), other) || c.warningsLeft == 0 {
			continue
		}
		if c.isSpelled(u.name()) {
			found.roles[u.name()] |= other
		} else {
			visit(u)
		}
	}
}

func (c *typoChecker) checkGameValues(found *usage) {
	declared := map[string]types.Type{}
	for _, v := range c.GameValues() {
		found.roles[v.Name] = produces | consumes
		declared[v.Name] = v.Type
	}
	c.unmatched(found, consumes, func(u use) {
		written := append(found.namesWith(produces), c.scriptsPass("Game.set", "Game.add")...)
		c.warn(u, "reads the game value %q, which is never declared or written%s", u.name(), source.Hint(u.name(), written))
	})
	inFormulas := sync.OnceValue(c.namesInComponentFormulas)
	c.unmatched(found, produces, func(u use) {
		if inFormulas()[u.name()] || c.isShown(u.name()) {
			found.roles[u.name()] |= consumes
			return
		}
		read := append(found.namesWith(consumes), c.scriptsPass("Game.get")...)
		c.warn(u, "writes the game value %q, which is neither declared nor read%s", u.name(), source.Hint(u.name(), read))
	})
	c.checkTypes(found, declared)
}

func (c *typoChecker) checkEvents(found *usage) {
	c.unmatched(found, consumes, func(u use) {
		sent := append(found.namesWith(produces), c.scriptsPass("Event.send")...)
		c.warnUnlessLookalike(u, sent, "hears the event %q, which is never sent%s")
	})
	heard := append(found.namesWith(consumes), c.scriptsPass("Event.on")...)
	c.unmatched(found, produces, func(u use) {
		if source.Hint(u.name(), heard) != "" {
			c.warnUnlessLookalike(u, heard, "sends the event %q, which is never heard%s")
		} else {
			found.roles[u.name()] |= consumes // so that the next such use needs no search
		}
	})
	c.checkTypes(found, map[string]types.Type{})
}

func (c *typoChecker) checkTags(found *usage) {
	given := append(found.namesWith(produces), c.scriptsPass("Entity.add_tag")...)
	c.unmatched(found, consumes, func(u use) { c.warnUnlessLookalike(u, given, "asks for the tag %q, which nothing has%s") })
	checked := map[heap.Handle]bool{}
	for _, spec := range c.Specs {
		for handle := range spec.Components.Mentions(NamesTag) {
			if checked[handle] || c.warningsLeft == 0 || c.File(spec.File) == nil {
				continue
			}
			checked[handle] = true
			if tag := c.Names.Text(handle); tag != "" && !found.has(tag, produces) && !c.isSpelled(tag) {
				c.warningsLeft--
				c.warnf(spec.File, spec.Pos, "%q asks for the tag %q, which nothing has%s", c.Names.Text(spec.Name), tag, source.Hint(tag, given))
			}
		}
	}
}

func (c *typoChecker) checkEntityVars(found *usage) {
	if len(found.uses) == 0 {
		return
	}
	typesOf := map[string][]types.Type{}
	for _, v := range c.EntityVars() {
		typesOf[v.Name] = append(typesOf[v.Name], v.Type)
	}
	names := c.Choices(NamesEntityVar) // these include "subtree/var"
	for _, u := range found.uses {
		wanted, _ := u.valueType()
		has := typesOf[u.name()]
		switch {
		case c.warningsLeft == 0, slices.ContainsFunc(has, func(t types.Type) bool { return types.Compatible(t, wanted) }):
		case has != nil:
			c.warn(u, "reads the var %q as %s, so it gets zero: the var is %s", u.name(), wanted.WithArticle(), has[0].WithArticle())
		case !slices.Contains(names, u.name()):
			c.warn(u, "reads the var %q, which no behavior has%s", u.name(), source.Hint(u.name(), names))
		}
	}
}

// checkImages reports a mistake once, at the first entity that has it. Prefabs come first in Specs.
func (c *typoChecker) checkImages() {
	sizeOf := func(ref heap.Handle) (image.Point, bool) {
		if f := c.Asset(ref); f != nil && f.Image != nil {
			return f.Image.Size, true
		}
		return image.Point{}, false
	}
	reported := map[string]bool{"": true}
	for _, spec := range c.Specs {
		for t := range spec.Components.Types() {
			if t.CheckImages == nil || c.warningsLeft == 0 {
				continue
			}
			if warning := t.CheckImages(spec.Components, sizeOf, c.Names); !reported[warning] && c.File(spec.File) != nil {
				reported[warning] = true
				c.warningsLeft--
				c.warnf(spec.File, spec.Pos, "%q: %s", c.Names.Text(spec.Name), warning)
			}
		}
	}
}

// checkTypes warns of each use whose type differs from the declared one, or else from that of the first producer.
func (c *typoChecker) checkTypes(found *usage, declared map[string]types.Type) {
	first := map[string]use{}
	for _, u := range found.uses {
		earlier, known := first[u.name()]
		if _, typed := u.valueType(); typed && (!known || earlier.role == consumes && u.role == produces) {
			first[u.name()] = u
		}
	}
	for _, u := range found.uses {
		got, typed := u.valueType()
		if !typed || c.warningsLeft == 0 {
			continue
		}
		want, isDeclared := declared[u.name()]
		other := first[u.name()]
		if !isDeclared {
			want, _ = other.valueType()
		}
		const format = "uses the %s %q as %s, and %s as %s; a name should have one type"
		switch {
		case types.Compatible(got, want):
		case isDeclared:
			c.warn(u, format, u.param.Names, u.name(), got.WithArticle(), "the settings declare it", want.WithArticle())
		default:
			c.warn(u, format, u.param.Names, u.name(), got.WithArticle(), fmt.Sprintf("node %q of %s uses it", other.node.Local, other.node.File), want.WithArticle())
		}
	}
}

// warnUnlessLookalike leaves a name that is wrong only in letter case or spaces to checkLookalikes. The format takes the name and a hint.
func (c *typoChecker) warnUnlessLookalike(u use, candidates []string, format string) {
	isLookalike := func(other string) bool { return other != u.name() && foldName(other) == foldName(u.name()) }
	if !slices.ContainsFunc(candidates, isLookalike) || !slices.ContainsFunc(c.Choices(u.param.Names), isLookalike) {
		c.warn(u, format, u.name(), source.Hint(u.name(), candidates))
	}
}

func foldName(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

func (c *typoChecker) warn(u use, format string, args ...any) {
	c.warningsLeft--
	n := u.node.InFile()
	pin, at := u.locate(c.files[n.File].Doc())
	c.Problems = append(c.Problems, source.Problem{
		File: n.File, Pos: at, Node: n.Local, Pin: pin, Severity: source.Warning,
		Text: fmt.Sprintf("node %q (%s) ", n.Local, n.Op.Name) + fmt.Sprintf(format, args...),
	})
}

// locate returns the pin of a node in the file that has the use, and the place of the name or of the formula's call.
func (u use) locate(doc *graph.Document) (pin string, at source.Pos) {
	n := u.node.InFile()
	written := &doc.Nodes[slices.IndexFunc(doc.Nodes, func(other graph.Node) bool { return other.ID == n.Local })]
	if value := written.Param(u.param.Name); value != nil && n == u.node {
		return u.param.Name, value.Pos
	}
	for in := range n.Inputs() {
		formula := u.graph.CurrentInput(in).Formula
		if formula == nil {
			continue
		}
		if i := slices.IndexFunc(formula.Parts, func(p ir.Part) bool { return p.Input.From == u.node }); i >= 0 {
			return in.Name, written.Binding(in.Name).Formula.PosAt(formula.Parts[i].Start)
		}
	}
	return u.param.Name, n.Pos
}
