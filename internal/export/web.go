package export

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"pinwheel/internal/safefile"
)

//go:embed index.html
var pageTemplate string

const webArchive = "game.zip"

// Web writes a folder for any static web server. It compiles this program for
// browsers, from the source in a folder that it finds itself if source is "".
func Web(out string, c Contents, source string, progress func(string)) error {
	folder := safefile.Folder{Path: out}
	if err := folder.Recover(); err != nil {
		return err
	}
	if err := checkWebDir(out); err != nil {
		return err
	}
	packed, err := c.pack(0)
	if err != nil {
		return err
	}
	main, err := findMain(source)
	if err != nil {
		return err
	}
	progress("Compiling for browsers. The first time can take a minute.")
	wasm, loader, err := main.compile()
	if err != nil {
		return err
	}
	var page bytes.Buffer
	sizes := struct {
		Title string
		Bytes int
	}{c.Title, len(wasm) + len(packed)}
	if err := template.Must(template.New("").Parse(pageTemplate)).Execute(&page, sizes); err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder %q: %w", out, safefile.Cause(err))
	}
	err = folder.Apply(
		safefile.Change{Name: webArchive, Data: packed}, safefile.Change{Name: "game.wasm", Data: wasm},
		safefile.Change{Name: "wasm_exec.js", Data: loader}, safefile.Change{Name: "index.html", Data: page.Bytes()})
	if err != nil {
		return fmt.Errorf("cannot write in %q: %w", out, err)
	}
	return nil
}

// checkWebDir fails unless dir is missing, is an earlier export, or has only
// hidden files, as a new repository does.
func checkWebDir(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || isExport(filepath.Join(dir, webArchive)) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("a web export is a folder, and %q cannot be one: %w", dir, errors.Unwrap(err))
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			return fmt.Errorf("the folder %q holds %q and is not an earlier export, so it is left alone", dir, entry.Name())
		}
	}
	return nil
}
