package main

import (
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/game/world"
)

func functionsPage() string {
	p := newPage("Functions and fields", "These are what a [formula](formulas.md) can call and read. An argument with `?` may be left out.\n"+
		"A formula can also call any data [op](ops.md) by its name.")
	functions := typecheck.Functions()
	for i, f := range functions {
		if i == 0 || f.Group != functions[i-1].Group {
			p.section(f.Group)
			p.table("Function", "Gives", "Does")
		}
		p.row(code(f.Signature()), f.Result, f.Summary)
	}
	p.section("Fields of an entity")
	p.WriteString("\nThey are read as `self.health` or `target.position`. Another entity reads as the phase began. An empty one, or one that lacks\n" +
		"the component, gives zero.\n")
	p.table("Field", "Type", "Means")
	catalog := world.Catalog()
	for _, f := range catalog.EntityFields() {
		p.row(code(f.Name), catalog.FieldType(f).String(), f.Summary)
	}
	p.row(code("vars.NAME"), "that of the var", "A var of its behavior.")
	return p.String()
}

func formulaPromises() (lines []string) {
	for _, f := range typecheck.Functions() {
		lines = append(lines, "formula "+f.Signature()+" "+f.Result)
	}
	for _, name := range typecheck.BuiltInNames() {
		lines = append(lines, "formula name "+name)
	}
	catalog := world.Catalog()
	for _, f := range catalog.EntityFields() {
		lines = append(lines, "formula field "+f.Name+" "+catalog.FieldType(f).String())
	}
	return append(lines, "formula field vars.NAME")
}
