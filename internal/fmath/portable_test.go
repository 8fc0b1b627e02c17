package fmath_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// goForARM runs the go command with arm64 as its target, in the module's root.
func goForARM(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir = "../.."
	cmd.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%.2000s", args, err, out)
	}
	return string(out)
}

// simulationPackages lists every engine package but those that only draw or
// play sound, so a new package is checked without being named here.
func simulationPackages(t *testing.T) []string {
	presentation := regexp.MustCompile(`^pinwheel/internal/game/(view|sound)(/|$)`)
	all := goForARM(t, "list", "./behavior/...", "./game/...", "./internal/behavior/...", "./internal/game/...", "./internal/geom", "./internal/fmath", "./examples/ownop")
	return slices.DeleteFunc(strings.Fields(all), presentation.MatchString)
}

// fusedLines returns file:line for each fused multiply-add in the packages'
// assembly. It adds the function, since the line may be in an inlined callee.
func fusedLines(t *testing.T, packages ...string) (lines []string) {
	assembly := goForARM(t, append([]string{"build", "-gcflags=-S"}, packages...)...)
	function := ""
	for line := range strings.Lines(assembly) {
		if name, _, found := strings.Cut(line, " STEXT "); found {
			function = path.Base(name)
		}
		before, instruction, _ := strings.Cut(line, ")\t")
		for _, fused := range []string{"FMADD", "FMSUB", "FNMADD", "FNMSUB"} {
			if strings.HasPrefix(instruction, fused) {
				_, position, _ := strings.Cut(before, "(")
				lines = append(lines, position+": in "+function)
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// directMathLines returns file:line for each use, outside fmath, of a function
// of package math that is not exact.
func directMathLines(t *testing.T, packages ...string) (lines []string) {
	inexact := strings.Fields(`Acos Acosh Asin Asinh Atan Atan2 Atanh Cbrt Cos Cosh Erf Erfc Erfcinv Erfinv Exp Exp2 Expm1
		Gamma Hypot J0 J1 Jn Lgamma Log Log10 Log1p Log2 Pow Sin Sincos Sinh Tan Tanh Y0 Y1 Yn`)
	const listFiles = `{{if ne .Name "fmath"}}{{range .GoFiles}}{{$.Dir}}/{{println .}}{{end}}{{end}}`
	positions := token.NewFileSet()
	for name := range strings.Lines(goForARM(t, append([]string{"list", "-f", listFiles}, packages...)...)) {
		file, err := parser.ParseFile(positions, strings.TrimSpace(name), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			use, ok := node.(*ast.SelectorExpr)
			if ok && fmt.Sprint(use.X) == "math" && slices.Contains(inexact, use.Sel.Name) {
				at := positions.Position(use.Pos())
				lines = append(lines, fmt.Sprintf("%s:%d", at.Filename, at.Line))
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func TestSimulationIsPortable(t *testing.T) {
	packages := simulationPackages(t)
	for _, line := range fusedLines(t, packages...) {
		t.Errorf("%s: a fused multiply-add on arm64; write the product with fmath.Mul", line)
	}
	for _, line := range directMathLines(t, packages...) {
		t.Errorf("%s: this function of package math differs between processors; use package fmath", line)
	}
}

func TestTheChecksFindUnportableCode(t *testing.T) {
	const fixture = "./internal/fmath/testdata/unportable"
	code, err := os.ReadFile("testdata/unportable/unportable.go")
	if err != nil {
		t.Fatal(err)
	}
	for mark, found := range map[string][]string{"// want fused": fusedLines(t, fixture), "// want math": directMathLines(t, fixture)} {
		var want, got []string
		for i, line := range strings.Split(string(code), "\n") {
			if strings.Contains(line, mark) {
				want = append(want, fmt.Sprintf("unportable.go:%d", i+1))
			}
		}
		for _, line := range found {
			position, _, _ := strings.Cut(line, ": in ")
			got = append(got, filepath.Base(position))
		}
		if diff := cmp.Diff(want, got); diff != "" || len(want) == 0 {
			t.Errorf("%s (-want +got):\n%s", mark, diff)
		}
	}
}
