package main

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/world"
	"pinwheel/tools/internal/cli"
)

// promises lists, one a line, what a program may rely on. A later version may
// add lines, and must not lose one.
func promises(root string) (string, error) {
	lines := append(flags(), formulaPromises()...)
	for _, dir := range []string{"behavior", "game", "tools"} {
		declared, err := exported(root, dir)
		if err != nil {
			return "", err
		}
		lines = append(lines, declared...)
	}
	for command, file := range map[string]string{"sim": "frame.go", "ops": "ops.go"} {
		keys, err := outputKeys(command, filepath.Join(root, "tools/internal/cli", file))
		if err != nil {
			return "", err
		}
		lines = append(lines, keys...)
	}
	for _, p := range world.Properties() {
		if p.InSim {
			lines = append(lines, "command sim prints entity: "+p.Name)
		}
	}
	for phase := range world.PhaseCount {
		lines = append(lines, "command sim prints phase: "+phase.String())
	}
	for _, op := range world.Catalog().Ops() {
		lines = append(lines, fmt.Sprintf("op %s: %s %v", op.Name, op.Kind, op.Ports(false)))
		for role, pins := range map[string]ops.Pins{"param": op.Params, "input": op.In, "output": op.Out} {
			for _, pin := range pins {
				lines = append(lines, fmt.Sprintf("op %s: %s %s", op.Name, role, pin))
			}
		}
	}
	for _, f := range world.LuaAPI() {
		lines = append(lines, "lua "+signature(f)+" "+f.Returns)
	}
	for _, c := range world.ComponentTypes() {
		lines = append(lines, "component "+c.Name)
		for _, f := range c.Fields {
			lines = append(lines, "component "+c.Name+": "+f.Name+" "+defaultOf(f))
		}
	}
	for i, line := range lines {
		lines[i] = strings.Join(strings.Fields(line), " ")
	}
	record, err := os.ReadFile(filepath.Join(root, "testdata/api.txt"))
	if err != nil {
		return "", err
	}
	lines, err = withRecorded(lines, string(record))
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "\n") + "\n", err
}

func help(args ...string) string {
	var out bytes.Buffer
	cli.Run(append(args, "--help"), &cli.Env{Stdout: &out, Stderr: io.Discard})
	return out.String()
}

func flags() []string {
	// A deeper indent is a wrapped line of a flag's help.
	flagsIn := func(text string) (names []string) {
		for _, flag := range regexp.MustCompile(`(?m)^ {6}(--[a-z-]+=?)`).FindAllStringSubmatch(text, -1) {
			names = append(names, flag[1])
		}
		return names
	}
	var lines []string
	global := flagsIn(help())
	for _, flag := range global {
		lines = append(lines, "command "+flag)
	}
	for _, command := range regexp.MustCompile(`(?m)^  ([a-z]+)\b`).FindAllStringSubmatch(help(), -1) {
		lines = append(lines, "command "+command[1])
		for _, flag := range flagsIn(help(command[1])) {
			if !slices.Contains(global, flag) {
				lines = append(lines, "command "+command[1]+": "+flag)
			}
		}
	}
	return lines
}

// outputKeys lists the JSON keys that a file's functions write. It reads the
// code, since no one run prints them all.
func outputKeys(command, file string) (lines []string, err error) {
	code, err := os.ReadFile(file)
	writer := ""
	for _, m := range regexp.MustCompile(`func (\w+)JSON\(|\.Add\w*\("(\w+)"`).FindAllStringSubmatch(string(code), -1) {
		writer = cmp.Or(m[1], writer)
		if m[2] != "" {
			lines = append(lines, "command "+command+" prints "+writer+": "+m[2])
		}
	}
	return lines, err
}

// exported lists a package's exported declarations, and its structs' exported fields.
func exported(root, dir string) (lines []string, err error) {
	files := token.NewFileSet()
	add := func(prefix string, node ast.Node) {
		var text strings.Builder
		if node != nil {
			_ = format.Node(&text, files, node) // it was parsed, so it prints
		}
		lines = append(lines, "go "+dir+": "+prefix+" "+text.String())
	}
	names, _ := filepath.Glob(filepath.Join(root, dir, "*.go"))
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(files, name, nil, 0)
		if err != nil {
			return nil, err
		}
		ast.FileExports(file)
		ast.Inspect(file, func(node ast.Node) bool { return describe(node, add) })
	}
	return lines, nil
}

// describe adds the lines for one declaration. It returns true if the node is none, so that its children are visited.
func describe(node ast.Node, add func(string, ast.Node)) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		node.Body = nil
		if node.Recv == nil || ast.IsExported(strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*")) {
			add("", node)
		}
	case *ast.ValueSpec:
		add("const "+node.Names[0].Name, nil)
	case *ast.TypeSpec:
		add("type "+node.Name.Name, nil)
		if fields, ok := node.Type.(*ast.StructType); ok {
			for _, field := range fields.Fields.List {
				for _, name := range field.Names {
					add("field "+node.Name.Name+"."+name.Name, field.Type)
				}
			}
		}
	default:
		return true
	}
	return false
}
