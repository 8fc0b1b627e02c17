package export_test

import (
	"image"
	"image/png"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// pinwheel is the real command, since an export is a copy of the program that makes it.
var pinwheel program

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "export")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	pinwheel, err = build(dir, "pinwheel")
	if err != nil {
		log.Panic(err)
	}
	m.Run()
}

// A program is an executable, with where and how to run it.
type program struct {
	path, dir string
	env       []string
}

func build(dir string, args ...string) (program, error) {
	p := program{path: filepath.Join(dir, "pinwheel.exe"), dir: dir}
	command := exec.Command("go", append([]string{"build", "-buildvcs=false", "-ldflags=-w", "-o", p.path}, args...)...)
	command.Stderr = os.Stderr
	return p, command.Run()
}

func (p program) in(dir string) program { p.dir = dir; return p }

func (p program) withoutGo() program { p.env = []string{"PATH="}; return p }

// run fails the test unless the program has this status and prints this text. It gives all that was printed.
func (p program) run(t *testing.T, status int, text string, args ...string) string {
	t.Helper()
	command := exec.Command(p.path, args...)
	command.Dir = p.dir
	command.Env = append(command.Environ(), p.env...)
	out, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != status || !strings.Contains(string(out), text) {
		t.Fatalf("%q gave %v, want status %d and %q in:\n%.2000s", args, err, status, text, out)
	}
	return string(out)
}

func newProject(t *testing.T, template string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my game")
	pinwheel.run(t, 0, "pinwheel play ", "new", dir, "--template", template)
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(text), 0o666))
}

// keep saves a screenshot for "go test -artifacts".
func keep(t *testing.T, name string, shot image.Image) image.Image {
	t.Helper()
	file, err := os.Create(filepath.Join(t.ArtifactDir(), name+".png"))
	must(t, err)
	defer file.Close()
	must(t, png.Encode(file, shot))
	return shot
}

// The colors of the empty template's hero and gems.
func foxOrange(r, g, b uint8) bool { return r > 220 && g > 110 && g < 170 && b < 90 }
func gemBlue(r, g, b uint8) bool   { return r < 140 && g > 130 && b > 210 }

// count is how many pixels have some color, in a 16-pixel cell of a 320 by 180 view that fills the shot.
func count(shot image.Image, cell image.Point, color func(r, g, b uint8) bool) (pixels int) {
	side := 16 * shot.Bounds().Dx() / 320
	for i := range side * side {
		r, g, b, _ := shot.At(cell.X*side+i%side, cell.Y*side+i/side).RGBA()
		if color(uint8(r>>8), uint8(g>>8), uint8(b>>8)) {
			pixels++
		}
	}
	return pixels
}
