package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/script"
	"pinwheel/internal/game/world"
)

type page struct{ strings.Builder }

func newPage(title, introduction string) *page {
	p := &page{}
	fmt.Fprintf(p, "# %s\n\n<!-- Written by: go run ./tools/docs -->\n\n%s\n", title, introduction)
	return p
}

func (p *page) section(title string) { fmt.Fprintf(p, "\n## %s\n", title) }

func (p *page) table(headings ...string) {
	p.WriteString("\n")
	p.row(headings...)
	fmt.Fprintf(p, "|%s\n", strings.Repeat("---|", len(headings)))
}

func (p *page) row(cells ...string) {
	for _, cell := range cells {
		fmt.Fprintf(p, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
	}
	p.WriteString("|\n")
}

func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + text + "`"
}

func pinList(pins ops.Pins) string {
	var list []string
	for _, pin := range pins {
		text := code(pin.String())
		if pin.Aliases != nil {
			text += " or " + code(strings.Join(pin.Aliases, " "))
		}
		if pin.Fields != nil {
			text += " of " + pinList(pin.Fields)
		}
		list = append(list, text)
	}
	return strings.Join(list, ", ")
}

func opsPage() string {
	p := newPage("Ops", "A pin is written `name:type=default`. One with `?` may be left out, and one with no default must be given.\n"+
		"A param with a list of choices defaults to the first, except `op`, which is required. Angles are radians, clockwise.\n"+
		"A param `type` also takes a list or a record, such as `\"float[]\"`. An input of type `any` takes the type of what feeds it.\n"+
		"[Behaviors](behaviors.md) says where each kind of op can go.")
	for _, group := range world.Catalog().Groups() {
		p.section(group[0].Group)
		p.table("Op", "Kind", "Params", "Inputs", "Outputs", "Does")
		for _, op := range group {
			p.row(code(op.Name), op.Kind.String(), pinList(op.Params), pinList(op.In), pinList(op.Out), op.Summary)
		}
	}
	return p.String()
}

func defaultOf(f component.Field) string {
	switch value := f.Default(); {
	case value == nil:
		return ""
	case f.Kind == component.LayersField && len(value.Items) == 32:
		return "all"
	default:
		return value.String()
	}
}

func componentsPage() string {
	p := newPage("Components", "These are the keys of an entity's `components`, in a [scene or a prefab](scenes.md). Every field may be left out.\n"+
		"Paths start at `assets/`. A color is `\"#rrggbb\"`, `\"#rrggbbaa\"`, or three or four numbers from 0 to 1.")
	for _, c := range world.ComponentTypes() {
		p.section(c.Name)
		fmt.Fprintf(p, "\n%s\n", c.Summary)
		if len(c.Fields) > 0 {
			p.table("Field", "Default", "Means")
		}
		for _, f := range c.Fields {
			choices := ""
			if f.Choices != nil {
				choices = " One of " + code(strings.Join(f.Choices, "`, `")) + "."
			}
			p.row(code(f.Name), code(defaultOf(f)), f.Summary+choices)
		}
	}
	return p.String()
}

func signature(f script.Func) string {
	var params []string
	for _, param := range f.Params {
		name := param.Name
		if param.Optional {
			name += "?"
		}
		params = append(params, name)
	}
	return f.Name + "(" + strings.Join(params, ", ") + ")"
}

func luaPage() string {
	p := newPage("Lua functions", "These are what a [script](scripts.md) can call. An argument with `?` may be left out.\n"+
		"A function of `Entity` does nothing, and gives `nil`, for an entity that is `nil` or gone. A getter also gives `nil`\n"+
		"if the entity lacks the component, and a setter is then an error.")
	library := func(f script.Func) string {
		if name, _, dotted := strings.Cut(f.Name, "."); dotted && unicode.IsUpper(rune(name[0])) {
			return name
		}
		return "Other"
	}
	funcs := world.LuaAPI()
	slices.SortStableFunc(funcs, func(a, b script.Func) int { return strings.Compare(library(a), library(b)) })
	for i, f := range funcs {
		if i == 0 || library(f) != library(funcs[i-1]) {
			p.section(library(f))
			p.table("Function", "Gives", "Does")
		}
		p.row(code(signature(f)), f.Returns, f.Summary)
	}
	return p.String()
}
