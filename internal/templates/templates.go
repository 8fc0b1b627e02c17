// Package templates holds the projects that "pinwheel new" starts from.
package templates

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
)

//go:embed defense empty platformer rpg topdown
var embedded embed.FS

// Platformer marks a program's built-in project as Pinwheel's own sample, which
// is also a template. It lies at the module's root, where only package main can
// embed it, so a program with another built-in project lacks that template.
type Platformer struct{ fs.FS }

// Names lists the templates.
func Names() []string { return []string{"defense", "empty", "platformer", "rpg", "topdown"} }

// Summary says in a line what a template is.
func Summary(name string) string {
	return map[string]string{
		"defense":    "Barn Watch: towers, waves from a table, menus and a saved best score",
		"empty":      "One room to paint, a hero who walks, and a gem to drag in",
		"platformer": "Running, jumping, enemies and levels",
		"rpg":        "The Sun Gem: a village and a cave, dialogue, a shop and save slots",
		"topdown":    "Gem Heist: guards that find paths around walls",
	}[name]
}

// Files returns a template's files by project path. builtIn is the project
// embedded in the program, or nil.
func Files(name string, builtIn fs.FS) (map[string][]byte, error) {
	own, err := fs.Sub(embedded, name)
	if err != nil {
		return nil, err
	}
	parts := []fs.FS{own}
	if name == "platformer" {
		sample, ok := builtIn.(Platformer)
		if !ok {
			return nil, errors.New(`this program lacks the template "platformer", which only the pinwheel command itself carries; use that, or choose another`)
		}
		parts = append(parts, sample)
	}
	files := map[string][]byte{}
	for _, part := range parts {
		err := fs.WalkDir(part, ".", func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[file], err = fs.ReadFile(part, file)
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("cannot read the template %q: %w", name, err)
		}
	}
	return files, nil
}
