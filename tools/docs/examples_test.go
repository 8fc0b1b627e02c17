package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"pinwheel/behavior"
	"pinwheel/internal/source"
)

type block struct{ language, text string }

func blocksOf(page string) (blocks []block) {
	for _, match := range regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, block{match[1], match[2]})
	}
	return blocks
}

// namedExamples is the behaviors of a page that have a name, by which the others can include them.
func namedExamples(page string) map[string]string {
	files := map[string]string{}
	for _, b := range blocksOf(page) {
		if json, _ := source.ParseJSON("", []byte(b.text)); json.Get("nodes") != nil && json.Get("name") != nil {
			files[json.Get("name").Text+".behavior"] = b.text
		}
	}
	return files
}

func startExample(t *testing.T, page, text string) (*behavior.Runtime, behavior.Entity) {
	t.Helper()
	files := fstest.MapFS{"example": {Data: []byte(text)}}
	for name, text := range namedExamples(page) {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	catalog, _ := behavior.NewCatalog()
	rt, _ := behavior.NewRuntime(catalog, behavior.Options{Files: files})
	e, err := rt.Add("example", "E")
	if err != nil {
		t.Fatal(err)
	}
	return rt, e
}

// A block of the language "log" is all that the behavior before it logs in ten seconds.
func TestExamplesLogWhatTheManualSays(t *testing.T) {
	count := 0
	for name, page := range manual(t) {
		blocks := blocksOf(page)
		for i, b := range blocks {
			if b.language != "log" {
				continue
			}
			count++
			rt, _ := startExample(t, page, blocks[i-1].text)
			var log strings.Builder
			for frame := 1; frame <= 600; frame++ {
				if err := rt.Step(); err != nil {
					t.Fatal(err)
				}
				for _, line := range rt.Log() {
					fmt.Fprintf(&log, "frame %d: %s\n", frame, strings.TrimPrefix(line, "E: "))
				}
			}
			if log.String() != b.text {
				t.Errorf("%s says:\n%sand the example logs:\n%s", name, b.text, &log)
			}
		}
	}
	if count < 5 {
		t.Errorf("found only %d", count)
	}
}

func TestFormulasGiveWhatTheManualSays(t *testing.T) {
	page := manual(t)[root+"/docs/formulas.md"]
	example, _ := source.ParseJSON("", []byte(blocksOf(page)[0].text))
	rows := regexp.MustCompile("(?m)^\\| ``?(.+?)``? \\| `([^`]+)` \\|$").FindAllStringSubmatch(page, -1)
	for _, row := range rows {
		rt, e := startExample(t, page, fmt.Sprintf(`{"version": 1, "vars": %s, "root": "set", "nodes": [
			{"id": "set", "op": "SetVar", "params": {"name": "out"}, "in": {"value": {"formula": %s}}}]}`,
			example.Get("vars").WithPath([]string{"out", "type"}, source.NewString("string")), source.NewString("text(["+row[1]+"])")))
		if err := rt.Step(); err != nil {
			t.Fatal(err)
		}
		// In a list, a text has quotes and a vec2 has brackets.
		if out, _ := rt.Var(e, "out"); out.Text() != "["+row[2]+"]" && out.Text() != "[["+row[2]+"]]" {
			t.Errorf("%s gives %s, and the manual says %s", row[1], out.Text(), row[2])
		}
	}
	if len(rows) < 10 {
		t.Errorf("found only %d", len(rows))
	}
}
