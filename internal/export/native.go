package export

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"pinwheel/internal/safefile"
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
	engine, err := io.ReadAll(io.NewSectionReader(self, 0, engineSize))
	if err != nil {
		return "", fmt.Errorf("cannot read this program's own file: %w", err)
	}
	if err := safefile.WriteFile(out, append(engine, packed...), 0o777); err != nil {
		return "", fmt.Errorf("cannot write %q: %w", out, err)
	}
	return out, nil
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
