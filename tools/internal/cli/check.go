package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/projectzip"
	"pinwheel/internal/source"
)

type checkCommand struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Project folders or single files. The default is the current project."`
}

// A target is the part of a project that a path on the command line names.
type target struct {
	store      *project.Store
	only       string // a project path of a file or a folder, or "" for all
	standalone bool   // whether it is a file that belongs to no project
}

func (t target) includes(path string) bool {
	return t.only == "" || path == t.only || strings.HasPrefix(path, t.only+"/")
}

// locate finds the project that contains a path.
func (env *Env) locate(path string) (t target, err error) {
	if path == "" || project.IsProject(path) || projectzip.Is(path) {
		t.store, err = env.open(path)
		return t, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return t, usagef("there is no file or folder %q", path)
	}
	absolute, _ := filepath.Abs(path)
	dir := filepath.Join(path, "..")
	for ancestor := filepath.Dir(absolute); ; ancestor, dir = filepath.Dir(ancestor), filepath.Join(dir, "..") {
		rest, _ := filepath.Rel(ancestor, absolute)
		t.only = filepath.ToSlash(rest)
		first, _, _ := strings.Cut(t.only, "/")
		if project.IsProject(ancestor) && (slices.Contains([]string{project.AssetsDir, project.ScenesDir, project.SettingsFile}, first) || project.IsPlay(path)) {
			t.store, err = project.Open(dir)
			return t, err
		}
		if ancestor == filepath.Dir(ancestor) {
			break
		}
	}
	if info.IsDir() {
		return t, usagef("%q is not a project: it has no scenes folder", path)
	}
	t.only, t.standalone = filepath.Base(path), true
	t.store, err = project.Open(filepath.Dir(path))
	return t, err
}

// eachTarget runs a command on each path, and fails if any of them did.
func (env *Env) eachTarget(paths []string, run func(target) (ok bool)) error {
	var failure error
	if len(paths) == 0 {
		paths = []string{""}
	}
	for _, path := range paths {
		t, err := env.locate(path)
		if err != nil {
			return err
		}
		if !run(t) {
			failure = errReported
		}
	}
	return failure
}

func (c *checkCommand) Run(env *Env) error {
	return env.eachTarget(c.Paths, func(t target) bool {
		problems := env.problemsOf(t)
		report(env.Stdout, t.store.Dir, problems)
		return !problems.HasErrors()
	})
}

func (env *Env) problemsOf(t target) (problems source.Problems) {
	plays := []string{t.only}
	switch {
	case project.IsPlay(t.only):
	case t.standalone:
		return env.standaloneProblems(t)
	default:
		plays = t.store.Plays()
		content := world.LoadStore(env.Catalog, t.store)
		problems = content.Verify(t.includes, project.KindOf(t.only) == project.Map)
		problems = append(problems, project.PortabilityProblems(slices.Concat(content.Paths(), plays))...)
		start := content.Settings.StartScene
		if err := checkScene(content, start); err != nil {
			problems = append(problems, source.Problem{File: project.ScenePath(start), Severity: source.Warning, Text: fmt.Sprintf("the game starts in scene %s, and %v", start, err)})
		}
		// A behavior's problems include those of its subtrees.
		if included := content.Includes(t.only); len(included) > 0 {
			return slices.DeleteFunc(problems, func(p source.Problem) bool { return !slices.Contains(included, p.File) })
		}
	}
	for _, name := range plays {
		_, playProblems := play.Read(t.store, name)
		problems = append(problems, playProblems...)
	}
	return slices.DeleteFunc(problems, func(p source.Problem) bool { return !t.includes(p.File) }).Sorted()
}

// standaloneProblems checks a file as the only one of a project, with its
// sibling files as the assets that it may refer to.
func (env *Env) standaloneProblems(t target) (problems source.Problems) {
	name := project.AssetsDir + "/" + t.only
	switch project.KindOf(t.only) {
	case project.SceneKind:
		name = project.ScenesDir + "/" + t.only
	case project.PrefabKind:
		name = project.PrefabsDir + "/" + t.only
	case project.SettingsKind:
		name = t.only
	case project.Other:
		return source.Problems{{File: t.only, Text: "this is not a kind of file that Pinwheel reads"}}
	}
	data, err := t.store.Read(t.only)
	files := []project.Change{{Path: name, Data: data, Err: err}}
	entries, _ := os.ReadDir(t.store.Dir)
	for _, entry := range entries {
		if kind := project.KindOf(entry.Name()); entry.Name() != t.only && (kind == project.Behavior || project.KindOf(t.only) == project.Map && kind != project.Other) {
			data, err := t.store.Read(entry.Name())
			files = append(files, project.Change{Path: project.AssetsDir + "/" + entry.Name(), Data: data, Err: err})
		}
	}
	content := world.Load(env.Catalog, files)
	for _, p := range content.Verify(target{only: name}.includes, true) {
		if p.File == name || slices.Contains(content.Includes(name), p.File) {
			p.File = filepath.Base(p.File)
			problems = append(problems, p)
		}
	}
	return problems
}
