package export

import (
	"bytes"
	"context"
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
func findMain(ctx context.Context, given string) (mainPackage, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return mainPackage{}, errors.New("there is no go command on the PATH; get a release, or install Go from https://go.dev/dl")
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
	for _, dir := range dirs {
		if dir == "" {
			continue
		}
		m.dir = dir
		name, err := m.run(ctx, Host(), "list", "-find", "-tags", m.tags, "-f", "{{.Name}}", m.path)
		if err == nil && name == "main" {
			return m, nil
		}
	}
	looked := "where it was built, or in the current folder"
	if given != "" {
		looked = fmt.Sprintf("in %q", given)
	}
	return m, fmt.Errorf("the source of this program (the Go package %q) is not %s; name its folder with --source", m.path, looked)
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

func (m mainPackage) run(ctx context.Context, t Target, args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir, command.Stderr = m.dir, &stderr
	command.Env = append(command.Environ(), "GOOS="+t.goos(), "GOARCH="+t.goarch(), "CGO_ENABLED=0")
	output, err := command.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		return "", fmt.Errorf("go %s: %w: %s", args[0], err, strings.Join(strings.Fields(stderr.String()), " "))
	}
	return strings.TrimSpace(string(output)), nil
}

// compile makes parts from this program's source as it is now.
func (p players) compile(ctx context.Context, parts []part) ([][]byte, error) {
	main, err := findMain(ctx, p.source)
	if err != nil {
		return nil, fmt.Errorf("cannot compile the players: %w", err)
	}
	built := make([][]byte, len(parts))
	for i, part := range parts {
		if part == webLoader() {
			built[i], err = main.loader(ctx)
		} else {
			p.report("Compiling %s. The first time can take a few minutes.", part.name)
			built[i], err = main.build(ctx, part, p.stamp)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot compile %s: %w", part.name, err)
		}
	}
	return built, nil
}

func (m mainPackage) build(ctx context.Context, p part, stamp bool) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "pinwheel")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() //nolint:forbidigo // The folder is our own.
	built := filepath.Join(scratch, p.name)
	args := []string{"build", "-trimpath", "-ldflags=-s -w", "-tags", strings.Trim(m.tags+","+p.tag, ","), "-o", built}
	if !stamp {
		args = append(args, "-buildvcs=false")
	}
	if _, err := m.run(ctx, p.target, append(args, m.path)...); err != nil {
		return nil, err
	}
	program, err := os.ReadFile(built)
	if p.target == Web {
		program = mergeData(program)
	}
	return program, err
}

func (m mainPackage) loader(ctx context.Context) ([]byte, error) {
	root, err := m.run(ctx, Web, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	script, err := os.ReadFile(filepath.Join(root, "lib", "wasm", webLoader().name))
	if err != nil {
		return nil, fmt.Errorf("this installation of Go lacks its script for browsers: %w", err)
	}
	return script, nil
}
