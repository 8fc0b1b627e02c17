package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

const root = "../.."

func TestGeneratedFilesAreCurrent(t *testing.T) {
	all, err := pages(root)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range all {
		got, _ := os.ReadFile(filepath.Join(root, path))
		if diff := cmp.Diff(strings.Split(string(got), "\n"), strings.Split(want, "\n")); diff != "" {
			t.Errorf("%s is stale: go run ./tools/docs.\n%s", path, diff)
		}
	}
}

func TestTheRecordAcceptsOnlyGains(t *testing.T) {
	for _, c := range []struct {
		recorded, now string
		holds         bool
	}{
		{"op Wait: task []", "op Wait: task [exec failed]", true},
		{"op Sequence: composite [exec]", "op Sequence: composite [exec failed]", true},
		{"op If: gate [then]", "op If: gate [thence]", false},
		{"op If: gate [then else]", "op If: gate [then]", false},
		{"op M: param op:Add|Sub", "op M: param op:Add|Sub|Mod", true},
		{"op M: param op:Add|Sub", "op M: param op:Mod|Add|Sub", false},
		{"op M: input x:float=1", "op M: input x:float=10", false},
		{"lua F(x, y?) bool", "lua F(x, y?, z?) bool", true},
		{"lua F(x) bool", "lua F(x, y) bool", false},
		{"lua F(x) bool", "lua F(xy?) bool", false},
		{"lua F(x) bool", "lua G(x) bool", false},
	} {
		if lines, err := withRecorded([]string{c.now}, c.recorded); (err == nil) != c.holds || c.holds && len(lines) != 2 {
			t.Errorf("%+v: got %q, %v", c, lines, err)
		}
	}
}

func manual(t *testing.T) map[string]string {
	names, _ := filepath.Glob(root + "/docs/*.md")
	texts := map[string]string{}
	for _, name := range append(names, root+"/README.md") {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts[name] = string(data)
	}
	return texts
}

// placeOf is where in a project an example would go.
func placeOf(language, text string) string {
	switch {
	case language == "lua":
		return "assets/example.lua"
	case strings.Contains(text, `"nodes"`):
		return "assets/example.behavior"
	case strings.Contains(text, `"entities"`):
		return project.ScenePath("example")
	case strings.Contains(text, `"components"`):
		return project.PrefabPath("example")
	}
	return project.SettingsFile
}

func checkExample(sample *project.Content, page, language, example string) source.Problems {
	if language == "play" {
		_, problems := play.Parse("example.play", []byte(example))
		return problems
	}
	if strings.Contains(example, `"scenes"`) {
		_, problems := saves.Parse("example.json", example)
		return problems
	}
	place := placeOf(language, example)
	changes := []project.Change{{Path: place, Data: []byte(example)}}
	for name, text := range namedExamples(page) {
		changes = append(changes, project.Change{Path: "assets/" + name, Data: []byte(text)})
	}
	problems := sample.With(changes).Problems
	if place == project.SettingsFile {
		// The sample's formulas miss their own settings, which is no fault of the example.
		return slices.DeleteFunc(problems, func(p source.Problem) bool { return p.File != place })
	}
	return problems
}

// Examples are checked as files of the sample, so they may name its assets.
func TestEveryExampleInTheManualCompiles(t *testing.T) {
	sample := world.Load(world.Catalog(), (&project.Store{FS: os.DirFS(root)}).Scan())
	counts := map[string]int{}
	pages := manual(t)
	delete(pages, root+"/docs/tutorial.md") // Its files belong to another project, which a test of the commands builds.
	for name, text := range pages {
		for _, block := range regexp.MustCompile("(?ms)^```(json|lua|play)\n(.*?)^```").FindAllStringSubmatch(text, -1) {
			language, example := block[1], block[2]
			counts[language]++
			if problems := checkExample(sample, text, language, example); problems.HasErrors() {
				t.Errorf("%s:\n%s%s", name, example, problems)
			}
		}
	}
	if len(counts) < 3 {
		t.Errorf("found only %v", counts)
	}
}

func TestEveryLinkLeadsSomewhereAndEveryPageIsListed(t *testing.T) {
	texts := manual(t)
	for name, text := range texts {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`).FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(name), link[1])); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		if page := filepath.Base(name); page != "README.md" && !strings.Contains(texts[root+"/README.md"], "(docs/"+page+")") {
			t.Errorf("the README does not list %s", page)
		}
	}
}
