package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Find returns the path from the working folder to the project that it is in.
func Find() (dir string, found bool) {
	if IsProject(".") {
		return ".", true
	}
	here, _ := workingFolder() // Without it, there is nothing above to look in.
	for ; here != filepath.Dir(here); here = filepath.Dir(here) {
		dir = filepath.Join(dir, "..")
		// A folder that happens to be named "scenes" must not claim everything below its parent.
		if marks, _ := fs.Glob(os.DirFS(dir), ScenesDir+"/*.scene"); len(marks) > 0 {
			return dir, true
		}
		if _, err := os.Stat(filepath.Join(dir, SettingsFile)); err == nil && IsProject(dir) {
			return dir, true
		}
	}
	return "", false
}

// IsProject reports whether a folder looks like a project.
func IsProject(dir string) bool {
	info, err := os.Stat(filepath.Join(dir, ScenesDir))
	return err == nil && info.IsDir()
}

// CheckRoot returns an error if files that a Go program supplies are not a project.
func CheckRoot(files fs.FS) error {
	if _, err := fs.Stat(files, ScenesDir); err != nil {
		return errors.New("the project's files have no scenes folder at their root; if it is deeper, pass them through fs.Sub")
	}
	return nil
}
