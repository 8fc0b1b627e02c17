package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/schema"
	"pinwheel/internal/source"
)

type opsCommand struct {
	JSON      bool   `name:"json" xor:"form" help:"Print a JSON list, with every pin and param."`
	Functions bool   `xor:"form" help:"Print the functions of formulas, and the fields of entities."`
	Schema    string `xor:"form" placeholder:"DIR" help:"Write JSON schemas for text editors into this project, in place of any older ones."`
}

func (c *opsCommand) Run(env *Env) error {
	if c.Schema != "" {
		return c.writeSchemas(env)
	}
	if c.Functions {
		printFunctions(env)
		return nil
	}
	if c.JSON {
		list := source.NewList()
		for _, op := range env.Catalog.Ops() {
			list.Items = append(list.Items, opJSON(op))
		}
		_, err := env.Stdout.Write(source.Format(list, func(path []string) bool { return len(path) == 0 }))
		return err
	}
	for _, group := range env.Catalog.Groups() {
		fmt.Fprintf(env.Stdout, "%s\n", source.OneLine(group[0].Group))
		for _, op := range group {
			var pins []string
			for _, pin := range slices.Concat(op.Params, op.In) {
				pins = append(pins, pin.String())
			}
			signature := op.Name + "(" + strings.Join(pins, ", ") + ")"
			separator := " -> "
			for _, pin := range op.Out {
				signature += separator + pin.String()
				separator = ", "
			}
			fmt.Fprintf(env.Stdout, "  %s\n      %s\n", source.OneLine(signature), source.OneLine(op.Summary))
		}
	}
	return nil
}

func printFunctions(env *Env) {
	group := ""
	for _, f := range typecheck.Functions() {
		if f.Group != group {
			group = f.Group
			fmt.Fprintln(env.Stdout, group)
		}
		fmt.Fprintf(env.Stdout, "  %s -> %s\n      %s\n", f.Signature(), f.Result, f.Summary)
	}
	fmt.Fprintln(env.Stdout, "Fields of an entity")
	for _, f := range env.Catalog.EntityFields() {
		fmt.Fprintf(env.Stdout, "  e.%s -> %s\n      %s\n", f.Name, env.Catalog.FieldType(f), f.Summary)
	}
}

// writeSchemas writes the schemas, and the text editor's settings unless the user has some.
func (c *opsCommand) writeSchemas(env *Env) error {
	store, err := env.open(c.Schema)
	if err != nil {
		return err
	}
	files, err := schema.Files(env.Catalog)
	if err != nil {
		return err
	}
	settings, err := store.Read(schema.EditorFile)
	missing := errors.Is(err, fs.ErrNotExist)
	if missing {
		files[schema.EditorFile] = []byte(schema.EditorSettings)
	}
	if err := writeAll(store, files); err != nil {
		return err
	}
	fmt.Fprintf(env.Stdout, "Wrote the schemas for %d ops to %q.\n", len(env.Catalog.Ops()), filepath.Join(c.Schema, schema.Dir))
	if !missing && !bytes.Contains(settings, []byte(schema.Dir+"/")) {
		fmt.Fprintf(env.Stdout, "To use them, add these to your %s:\n%s", schema.EditorFile, schema.EditorSettings)
	}
	return nil
}

func opJSON(op *ops.Op) *source.Value {
	var o source.ObjectBuilder
	o.AddText("op", op.Name)
	o.AddText("group", op.Group)
	o.AddText("kind", op.Kind.String())
	o.AddText("summary", op.Summary)
	o.Add("params", pinsJSON(op.Params))
	o.Add("inputs", pinsJSON(op.In))
	o.Add("outputs", pinsJSON(op.Out))
	o.Add("ports", source.NewStrings(op.Ports(false)))
	return o.Object()
}

func pinsJSON(pins ops.Pins) *source.Value {
	return source.ListOf(pins, func(pin ops.Pin) *source.Value {
		var o source.ObjectBuilder
		o.AddText("name", pin.Name)
		o.AddText("type", pin.TypeName())
		o.Add("required", source.NewBool(pin.Required()))
		if pin.HasDefault {
			o.Add("default", pin.Default.JSON())
		}
		if pin.Names != "" {
			o.AddText("names", string(pin.Names))
		}
		o.AddUnlessEmpty("choices", source.NewStrings(pin.Choices))
		o.AddUnlessEmpty("fields", pinsJSON(pin.Fields))
		return o.Object()
	})
}
