package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"pinwheel/internal/game/world"
)

// An outcome is what a command line did.
type outcome struct {
	status         int
	stdout, stderr string
}

func pinwheel(args ...string) outcome {
	var stdout, stderr bytes.Buffer
	status := Run(args, &Env{Catalog: world.Catalog(), Stdout: &stdout, Stderr: &stderr})
	return outcome{status, stdout.String(), stderr.String()}
}

func writeFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

// savedAs is text as other editors save it.
func savedAs(form string, text []byte) []byte {
	switch form {
	case "crlf":
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	case "cr":
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r"))
	case "bom":
		text, _ = unicode.UTF8BOM.NewEncoder().Bytes(text)
	case "utf-16":
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	}
	return text
}

// wants is the lines of a case's "want" file, by their first word. See testdata/cases/README.md.
type wants map[string][]string

func unpack(t *testing.T, path string) (dir string, want wants) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	dir, want = t.TempDir(), wants{}
	for _, f := range archive.Files {
		for line := range strings.Lines(string(f.Data)) {
			if verb, rest, _ := strings.Cut(strings.TrimSpace(line), " "); f.Name == "want" && verb != "" {
				if _, err := strconv.Atoi(verb); err == nil {
					verb, rest = "value", verb+" "+rest
				}
				want[verb] = append(want[verb], rest)
			}
		}
	}
	for _, f := range archive.Files {
		for _, line := range want["saved-as"] {
			if form, ok := strings.CutPrefix(line, f.Name+" "); ok {
				f.Data = savedAs(form, f.Data)
			}
		}
		writeFile(t, filepath.Join(dir, f.Name), f.Data)
	}
	return dir, want
}

// matches is a regexp match, with (?=.*word) meaning that the word is somewhere on the line.
func matches(pattern, line string) bool {
	lookahead := regexp.MustCompile(`\(\?=\.\*([^)]*)\)`)
	rest := lookahead.ReplaceAllString(pattern, "")
	for _, m := range lookahead.FindAllStringSubmatch(pattern, -1) {
		if !regexp.MustCompile(rest + ".*" + m[1]).MatchString(line) {
			return false
		}
	}
	return regexp.MustCompile(rest).MatchString(line)
}

func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("../../../testdata/cases/*/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(filepath.Dir(path))+"/"+strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			dir, want := unpack(t, path)
			checkProblems(t, dir, want)
			for _, frames := range want["frames"] {
				checkRun(t, dir, frames, want)
			}
		})
	}
}

func checkProblems(t *testing.T, dir string, want wants) {
	got := pinwheel("check", dir)
	said := strings.Split(strings.ReplaceAll(got.stdout+got.stderr, dir, ""), "\n")
	for _, kind := range []string{"error", "warning"} {
		for _, pattern := range want[kind] {
			if !slices.ContainsFunc(said, func(line string) bool { return strings.Contains(line, ": "+kind+": ") && matches(pattern, line) }) {
				t.Errorf("check printed no %s like /%s/: %q", kind, pattern, said)
			}
		}
	}
	if got.status != min(1, len(want["error"])) {
		t.Errorf("check exited %d: %q", got.status, said)
	}
}

type frame = map[string]any

func decodeFrames(t *testing.T, got outcome) (frames []frame) {
	t.Helper()
	if got.status != 0 {
		t.Fatalf("sim exited %d: %s", got.status, got.stderr)
	}
	for line := range strings.Lines(got.stdout) {
		var f frame
		if err := json.Unmarshal([]byte(line), &f); err != nil {
			t.Fatalf("%v: %s", err, line)
		}
		frames = append(frames, f)
	}
	return frames
}

func items(f frame, key string) (list []frame) {
	all, _ := f[key].([]any)
	for _, item := range all {
		list = append(list, item.(frame))
	}
	return list
}

func checkRun(t *testing.T, dir, count string, want wants) {
	args := []string{"sim", dir, "--frames", count, "--every", "1"}
	if _, err := os.Stat(filepath.Join(dir, "input.play")); err == nil {
		args = append(args, "--input", filepath.Join(dir, "input.play"))
	}
	got := pinwheel(args...)
	frames := decodeFrames(t, got)
	if fmt.Sprint(len(frames)) != count {
		t.Fatalf("sim printed %d frames", len(frames))
	}
	for _, pattern := range want["stderr"] {
		if !matches(pattern, got.stderr) {
			t.Errorf("sim printed nothing like /%s/: %s", pattern, got.stderr)
		}
	}
	checkLogAndFaults(t, frames, want)
	for _, line := range want["value"] {
		words := strings.SplitN(line, " ", 3)
		number, _ := strconv.Atoi(words[0])
		text, within, _ := strings.Cut(words[2], " ~")
		tolerance, _ := strconv.ParseFloat(within, 64)
		var wanted any
		if err := json.Unmarshal([]byte(text), &wanted); err != nil {
			t.Fatal(err)
		}
		if value := lookUp(frames[number-1], words[1]); !alike(value, wanted, max(tolerance, 1e-6)) {
			t.Errorf("frame %d: %s is %v, want %s", number, words[1], value, text)
		}
	}
	checkSameAgain(t, args, frames)
}

// checkSameAgain holds every case to two more rules: watching changes nothing, and nor does rewinding.
func checkSameAgain(t *testing.T, args []string, frames []frame) {
	for i, f := range decodeFrames(t, pinwheel(append(args, "--brief")...)) {
		if f["hash"] != frames[i]["hash"] {
			t.Fatalf("frame %d has another hash unwatched", i+1)
		}
	}
	half := len(frames) / 2
	for i, f := range decodeFrames(t, pinwheel(append(args, "--rewind-to", fmt.Sprint(half))...))[len(frames):] {
		first := frames[half+i]
		f["metrics"], first["metrics"] = nil, nil
		if fmt.Sprint(f) != fmt.Sprint(first) {
			t.Fatalf("after rewinding:\n%v\nthe first time:\n%v", f, first)
		}
	}
}

func checkLogAndFaults(t *testing.T, frames []frame, want wants) {
	var log, faults []string
	for i, f := range frames {
		for _, l := range items(f, "log") {
			entry := fmt.Sprintf("%d:%s", i+1, l["label"])
			if value, ok := l["value"].(float64); ok {
				entry += fmt.Sprintf("=%.10g", math.Round(value*1e4)/1e4+0)
			}
			log = append(log, entry)
		}
		for _, fault := range items(f, "faults") {
			place := fmt.Sprintf(" %s.%s", fault["entity"], fault["node"])
			faults = append(faults, fmt.Sprint(i+1, place))
			if fault["node"] != nil && !slices.ContainsFunc(want["fault"], func(line string) bool { return strings.HasSuffix(line, place) }) {
				t.Errorf("unexpected fault in frame %d: %v", i+1, fault)
			}
		}
	}
	for _, line := range want["log"] {
		if !slices.Equal(strings.Fields(line), log) {
			t.Errorf("the log is %v, want [%s]", log, line)
		}
	}
	for _, line := range want["fault"] {
		if !slices.Contains(faults, line) {
			t.Errorf("no fault %s", line)
		}
	}
}

func lookUp(f frame, path string) any {
	if path == "count" {
		return float64(len(items(f, "entities")))
	}
	keys := strings.Split(path, ".")
	value := f[keys[0]]
	for _, e := range slices.Backward(items(f, "entities")) {
		if e["name"] == keys[0] {
			value = e
		}
	}
	if value == nil && len(keys) > 1 {
		return "no " + keys[0]
	}
	for _, key := range keys[1:] {
		object, _ := value.(frame)
		value = object[key]
	}
	return value
}

// alike lets got leave out what is empty or false, and have more keys.
func alike(got, want any, tolerance float64) bool {
	switch want := want.(type) {
	case float64:
		number, ok := got.(float64)
		return ok && math.Abs(number-want) <= tolerance
	case []any:
		list, _ := got.([]any)
		return slices.EqualFunc(list, want, func(a, b any) bool { return alike(a, b, tolerance) })
	case frame:
		object, _ := got.(frame)
		for key, value := range want {
			if !alike(object[key], value, tolerance) {
				return false
			}
		}
		return len(want) > 0 || len(object) == 0
	}
	return got == want || got == nil && want == false
}
