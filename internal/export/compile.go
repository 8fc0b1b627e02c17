package export

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
)

// A mainPackage says how the go command can find this program's source.
type mainPackage struct {
	dir, path string // run go in dir, and name the package by path
	tags      string
}

// findMain looks in the folder given, or else where the program was built and in the current folder.
func findMain(given string) (mainPackage, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return mainPackage{}, errors.New("a web export needs Go to compile the game for browsers, and there is no go command on the PATH; install it from https://go.dev/dl, or export without --web")
	}
	m := mainPackage{path: "."}
	dirs := []string{buildDir()}
	if info, ok := debug.ReadBuildInfo(); ok {
		if info.Path != "command-line-arguments" { // which is what "go run main.go" records
			m.path, dirs = info.Path, append(dirs, ".")
		}
		for _, setting := range info.Settings {
			if setting.Key == "-tags" {
				m.tags = setting.Value
			}
		}
	}
	if given != "" {
		dirs = []string{given}
	}
	for _, m.dir = range dirs {
		if name, err := m.run("list", "-find", "-tags", m.tags, "-f", "{{.Name}}", m.path); m.dir != "" && err == nil && name == "main" {
			return m, nil
		}
	}
	looked := "where it was built, or in the current folder"
	if given != "" {
		looked = fmt.Sprintf("in %q", given)
	}
	return m, fmt.Errorf("a web export needs the source of this program (the Go package %q), and it is not %s; name its folder with --source, or export without --web", m.path, looked)
}

// buildDir returns the folder that held func main when it was compiled, or "" if the build left paths out.
func buildDir() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if frame.Function == "main.main" && filepath.IsAbs(frame.File) {
			return filepath.Dir(frame.File)
		}
	}
	return ""
}

func (m mainPackage) run(args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.Command("go", args...)
	command.Dir, command.Stderr = m.dir, &stderr
	command.Env = append(command.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w: %s", args[0], err, strings.Join(strings.Fields(stderr.String()), " "))
	}
	return strings.TrimSpace(string(output)), nil
}

// compile returns the program as WebAssembly, and the loader script of the same Go release.
func (m mainPackage) compile() (wasm, loader []byte, err error) {
	scratch, err := os.MkdirTemp("", "pinwheel")
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() //nolint:forbidigo // The folder is our own.
	built := filepath.Join(scratch, "game.wasm")
	if _, err := m.run("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-tags", m.tags, "-o", built, m.path); err != nil {
		return nil, nil, fmt.Errorf("cannot compile the game for browsers: %w", err)
	}
	root, err := m.run("env", "GOROOT")
	if err != nil {
		return nil, nil, err
	}
	loader, err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, nil, fmt.Errorf("this installation of Go lacks its script for browsers: %w", err)
	}
	wasm, err = os.ReadFile(built)
	return wasm, loader, err
}
