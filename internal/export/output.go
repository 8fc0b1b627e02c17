package export

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"pinwheel/internal/gamezip"
	"pinwheel/internal/safefile"
)

// A file is a part of an export. One that is marked Remove may have been left by an earlier export.
type file = safefile.Change

const executableMode = 0o777

// exportComment marks a zip file as one that a later export or release may replace.
const exportComment = "pinwheel export"

// checkFile fails unless a path is free, or holds an earlier export.
func checkFile(out string, isEarlier func(path string) bool) error {
	if _, err := os.Lstat(out); err == nil && !isEarlier(out) {
		return fmt.Errorf("%q exists and is not an earlier export, so it is left alone", out)
	}
	return nil
}

func isExportZip(path string) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer archive.Close()
	return archive.Comment == exportComment
}

func writeFile(out string, data []byte, mode fs.FileMode) error {
	if err := safefile.WriteFile(out, data, mode); err != nil {
		return fmt.Errorf("cannot write %q: %w", out, err)
	}
	return nil
}

// writeFolder checks the folder before it calls build, which can be slow. An earlier export has its project at the path archive.
func writeFolder(out, archive string, build func() ([]file, error)) error {
	folder := safefile.Folder{Path: out}
	if err := folder.Recover(); err != nil {
		return err
	}
	if err := checkFolder(out, archive); err != nil {
		return err
	}
	files, err := build()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder %q: %w", out, safefile.Cause(err))
	}
	if err := folder.Apply(files...); err != nil {
		return fmt.Errorf("cannot write in %q: %w", out, err)
	}
	return nil
}

// checkFolder fails unless dir is missing, is an earlier export, or has only hidden files, as a new repository does.
func checkFolder(dir, archive string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || gamezip.IsIn(filepath.Join(dir, archive)) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("this export is a folder, and %q cannot be one: %w", dir, errors.Unwrap(err))
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			return fmt.Errorf("the folder %q holds %q and is not an earlier export, so it is left alone", dir, entry.Name())
		}
	}
	return nil
}

// inFolder puts a folder's name before those of the files.
func inFolder(folder string, files []file) []file {
	for i := range files {
		files[i].Name = folder + "/" + files[i].Name
	}
	return files
}
