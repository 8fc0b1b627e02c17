package cli

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"

	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

type fmtCommand struct {
	Check bool     `help:"Change nothing, and fail if a file would change."`
	Paths []string `arg:"" optional:"" name:"path" help:"Project folders or single files. The default is the current project."`
}

func (c *fmtCommand) Run(env *Env) error {
	return env.eachTarget(c.Paths, func(t target) bool {
		files := []project.Change{{Path: t.only}}
		if t.standalone {
			files[0].Data, files[0].Err = t.store.Read(t.only)
		} else {
			files = t.store.Scan()
		}
		ok := true
		for _, f := range files {
			kinds := []project.Kind{project.Behavior, project.SceneKind, project.PrefabKind, project.SettingsKind}
			if !t.includes(f.Path) || !slices.Contains(kinds, project.KindOf(f.Path)) {
				continue
			}
			formatted := c.format(env, t.store, f)
			ok = ok && formatted
		}
		return ok
	})
}

// format formats one file, and prints its name if it changes.
func (c *fmtCommand) format(env *Env, store *project.Store, f project.Change) (ok bool) {
	fail := func(why string, err error) bool {
		report(env.Stderr, store.Dir, source.Problems{{File: f.Path, Text: why + err.Error()}})
		return false
	}
	if f.Err != nil {
		return fail("cannot be read: ", f.Err)
	}
	formatted, problems := project.Format(f.Path, f.Data)
	report(env.Stderr, store.Dir, problems)
	if formatted == nil || bytes.Equal(formatted, f.Data) {
		return formatted != nil
	}
	if !c.Check {
		if err := store.Write(f.Path, formatted); err != nil {
			return fail("cannot be written: ", err)
		}
	}
	fmt.Fprintln(env.Stdout, source.OneLine(filepath.Join(store.Dir, filepath.FromSlash(f.Path))))
	return !c.Check
}
