package export

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/natefinch/atomic"
)

// Native writes this executable with a game after it, and returns the file's name.
func Native(out string, c Contents) (string, error) {
	if info, err := os.Stat(out); err == nil && info.IsDir() || strings.HasSuffix(filepath.ToSlash(out), "/") {
		return "", fmt.Errorf("%q is a folder; name the file to write, such as %q", out, filepath.Join(out, "game"))
	}
	if runtime.GOOS == "windows" && !strings.EqualFold(filepath.Ext(out), ".exe") {
		out += ".exe"
	}
	if _, err := os.Lstat(out); err == nil && !isExport(out) {
		return "", fmt.Errorf("%q exists and is not an earlier export, so it is left alone", out)
	}
	self, engineSize, err := openSelf()
	if err != nil {
		return "", fmt.Errorf("cannot read this program's own file: %w", err)
	}
	defer self.Close()
	if g := unpack(self, engineSize); g != nil {
		engineSize = g.engineSize
	}
	packed, err := c.pack(engineSize)
	if err != nil {
		return "", err
	}
	return out, write(out, io.MultiReader(io.NewSectionReader(self, 0, engineSize), bytes.NewReader(packed)), 0o755)
}

func openSelf() (file *os.File, size int64, err error) {
	path, err := os.Executable()
	if err != nil {
		return nil, 0, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, err
	}
	file, err = os.Open(path)
	return file, info.Size(), err
}

// write replaces a file atomically, and makes its folders.
func write(path string, from io.Reader, mode fs.FileMode) error {
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = atomic.WriteFile(path, from)
	}
	if err == nil {
		err = os.Chmod(path, mode)
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if err != nil {
		return fmt.Errorf("cannot write %q: %w", path, err)
	}
	return nil
}
