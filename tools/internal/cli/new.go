package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pinwheel/internal/console"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
	"pinwheel/internal/schema"
	"pinwheel/internal/source"
	"pinwheel/internal/templates"
)

type newCommand struct {
	Dir      string `arg:"" help:"The folder to make. It may exist if it is empty."`
	Template string `default:"empty" placeholder:"NAME" help:"What to start from: empty (the default), platformer, topdown, defense or rpg."`
}

func (c *newCommand) Run(env *Env) error {
	if c.Dir == "" {
		return usagef("the folder needs a name")
	}
	if !slices.Contains(templates.Names(), c.Template) {
		return usagef("there is no template %q%s", c.Template, source.HintOrList(c.Template, templates.Names()))
	}
	absolute, _ := filepath.Abs(c.Dir)
	files, err := env.newProject(c.Template, strings.ToValidUTF8(filepath.Base(absolute), "?"))
	if err != nil {
		return err
	}
	store, err := project.Create(c.Dir)
	if err != nil {
		return err
	}
	if err := checkEmpty(c.Dir, files); err != nil {
		return err
	}
	if err := writeAll(store, files); err != nil {
		return err
	}
	fmt.Fprintf(env.Stdout, `Made %q from the template %s. To play it:

  %s play %s

F1 opens the editor while it runs. Its README.md says what to try first.
`, c.Dir, c.Template, console.Quote(env.name()), console.Quote(c.Dir))
	return nil
}

// newProject returns the files of a project with a name, made from a template.
func (env *Env) newProject(template, name string) (map[string][]byte, error) {
	files, err := templates.Files(template, env.Sample)
	if err != nil {
		return nil, err
	}
	schemas, err := schema.Files(env.Catalog)
	if err != nil {
		return nil, err
	}
	maps.Copy(files, schemas)
	files[schema.EditorFile] = []byte(schema.EditorSettings)
	files[project.SettingsFile] = personalize(files[project.SettingsFile], template, name)
	return files, nil
}

// checkEmpty fails unless dir has only hidden files, as a new
// repository does, none of which would be overwritten.
func checkEmpty(dir string, files map[string][]byte) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("%q cannot be a project's folder: %w", dir, errors.Unwrap(err))
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			return fmt.Errorf("the folder %q is not empty: it holds %q; name a new folder", dir, entry.Name())
		}
	}
	for name := range files {
		_, err := os.Lstat(filepath.Join(dir, name))
		folder, folderErr := os.Stat(filepath.Dir(filepath.Join(dir, name)))
		if !errors.Is(err, fs.ErrNotExist) || folderErr == nil && !folder.IsDir() {
			return fmt.Errorf("the folder %q is not empty: %q is in the way; name a new folder", dir, name)
		}
	}
	return nil
}

// writeAll writes all the files, or none.
func writeAll(store *project.Store, files map[string][]byte) error {
	var changes []project.Change
	for _, name := range slices.Sorted(maps.Keys(files)) {
		changes = append(changes, project.Change{Path: name, Data: files[name]})
	}
	err := store.Apply(changes...)
	if err != nil && store.Dir != "" {
		return fmt.Errorf("cannot write in %q: %w", store.Dir, err)
	}
	return err
}

// personalize gives the settings an id that no other game has, and an empty project its name as its title.
func personalize(settings []byte, template, name string) []byte {
	v, _ := source.ParseJSON(project.SettingsFile, settings)
	if template == "empty" {
		v = v.With("title", source.NewString(name))
	}
	id := saves.Slug(name) + "-" + strings.ToLower(rand.Text()[:8])
	return project.FormatJSON(project.SettingsKind, v.With("id", source.NewString(id)))
}
