package compile

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"pinwheel/internal/behavior/core"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/source"
)

func compileAmong(t *testing.T, files map[string]string, name string, tunable map[Field]bool) *Unit {
	o := Options{Catalog: &ops.Catalog{}, Tunable: tunable}
	if err := o.Catalog.Add(core.Ops()...); err != nil {
		t.Fatal(err)
	}
	o.Open = func(path string) (string, *graph.Document, source.Problems, error) {
		if files[path] == "" {
			return "", nil, nil, fs.ErrNotExist
		}
		doc, problems := graph.Parse(path, []byte(files[path]))
		return path, doc, problems, nil
	}
	_, doc, problems, _ := o.Open(name)
	return File(name, doc, problems, o)
}

// Each problem is written beside the line that has it, after ###. There may be no other.
func TestProblems(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/problems.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, f := range archive.Files {
		files[f.Name] = regexp.MustCompile(` *###.*`).ReplaceAllString(string(f.Data), "")
	}
	for _, f := range archive.Files {
		t.Run(f.Name, func(t *testing.T) {
			problems := compileAmong(t, files, f.Name, nil).Problems
			for i, line := range strings.Split(string(f.Data), "\n") {
				for _, want := range strings.Split(line, "###")[1:] {
					pattern := regexp.MustCompile(strings.TrimSpace(want))
					k := slices.IndexFunc(problems, func(p source.Problem) bool { return p.Line == i+1 && pattern.MatchString(p.String()) })
					if k < 0 {
						t.Errorf("line %d has nothing like /%s/", i+1, pattern)
						continue
					}
					problems = slices.Delete(problems, k, k+1)
				}
			}
			if len(problems) > 0 {
				t.Errorf("unexpected:\n%s", problems)
			}
		})
	}
}

func TestOverridesShareAProgramWhereTheyCan(t *testing.T) {
	u := compileAmong(t, map[string]string{"f": `{"version": 1, "vars": {"n": {"type": "float"}}, "nodes": [
		{"id": "t", "op": "OnTimer"}, {"id": "say", "op": "Log", "params": {"label": "a"}, "in": {"value": {"var": "n"}}}, {"id": "idle", "op": "Once"}],
		"edges": [{"from": "t", "to": "say"}]}`}, "f", map[Field]bool{{"t", "interval_seconds"}: true})
	setup := func(overrides, vars string) (*interp.Setup, string) {
		var r source.Reader
		o, _ := source.ParseJSON("", []byte(overrides))
		v, _ := source.ParseJSON("", []byte(vars))
		return u.Setup(&r, o, v), r.Problems.String()
	}
	if s, warnings := setup(`{"t": {"interval_seconds": 3}, "idle": {"x": 1}}`, `{"n": 2}`); s.Program != u.Program || len(s.Tunings) != 1 || len(s.Vars) != 1 || warnings != "" {
		t.Errorf("a number is not a column: %+v %s", s, warnings)
	}
	first, _ := setup(`{"say": {"label": "b"}, "t": {"interval_seconds": 3}}`, `{}`)
	second, _ := setup(`{"say": {"label": "b"}}`, `{}`)
	if first.Program == u.Program || first.Program != second.Program || first.Program.Node("say").Params[0].Value.Text != "b" || len(first.Tunings) != 1 {
		t.Error("the same param override does not give one shared variant")
	}
	s, warnings := setup(`{"sya": {"label": "b"}, "say": {"value": 1, "lable": "b"}, "t": {"interval_seconds": "3"}}`, `{"m": 1, "n": true}`)
	for _, want := range []string{`did you mean "say"`, "is wired", `did you mean "label"`, "without quotes", `no such var`, "must be a float"} {
		if !strings.Contains(warnings, want) || strings.Contains(warnings, "error") || s.Program != u.Program {
			t.Errorf("no warning with %q in:\n%s", want, warnings)
		}
	}
}
