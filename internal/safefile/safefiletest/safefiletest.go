// Package safefiletest interrupts code that changes files, at each of its steps.
package safefiletest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const stepVariable, dirVariable = "PINWHEEL_TEST_KILL_AT", "PINWHEEL_TEST_KILL_IN"

// An Operation changes files in a folder. It passes beforeStep to its safefile.Folder.
type Operation func(dir string, beforeStep func() error) error

// InterruptEachStep runs an operation again and again, on a new folder from prepare. Each of its
// steps fails once, and at each a child process that runs it is killed. Verify is called after
// every run, and is told whether the operation reported success. A test can call this only once.
func InterruptEachStep(t *testing.T, prepare func() (dir string), run Operation, verify func(dir string, succeeded bool)) {
	if step, err := strconv.Atoi(os.Getenv(stepVariable)); err == nil {
		_ = run(os.Getenv(dirVariable), atStep(step, killSelf))
		t.Fatal("the step was never reached")
	}
	steps, dir := 0, prepare()
	if err := run(dir, func() error { steps++; return nil }); err != nil || steps == 0 {
		t.Fatalf("with no interruption it took %d steps, and gave %v", steps, err)
	}
	verify(dir, true)
	for step := range steps {
		t.Logf("failing step %d", step)
		dir := prepare()
		err := run(dir, atStep(step, func() error { return errors.New("the disk is full") }))
		verify(dir, err == nil)

		t.Logf("killing at step %d", step)
		dir = prepare()
		child := exec.Command(os.Args[0], "-test.run=^"+strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^")+"$")
		child.Env = append(os.Environ(), fmt.Sprint(stepVariable, "=", step), dirVariable+"="+dir)
		if output, err := child.CombinedOutput(); err == nil || len(output) > 0 {
			t.Fatalf("the child was not killed: %v\n%s", err, output)
		}
		verify(dir, false)
	}
}

func atStep(step int, do func() error) func() error {
	return func() error {
		step--
		if step == -1 {
			return do()
		}
		return nil
	}
}

func killSelf() error {
	self, err := os.FindProcess(os.Getpid())
	if err == nil {
		err = self.Kill()
	}
	if err != nil {
		panic(err)
	}
	select {}
}

// Files returns the content of each file under a folder, by its path.
func Files(t *testing.T, dir string) map[string]string {
	t.Helper()
	files, all := map[string]string{}, os.DirFS(dir)
	err := fs.WalkDir(all, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(all, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
