package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// Each block of the tutorial is the file that the text before it names last.
func TestTheTutorialMakesAGameThatPassesItsTest(t *testing.T) {
	page, err := os.ReadFile("../../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(t.TempDir(), "gems")
	expectRun(t, Env{}, 0, "", "new", dir)
	nameOrBlock := regexp.MustCompile("(?ms)`([\\w/]+\\.(?:json|behavior|scene|play))`|^```(?:json|play)\n(.*?)^```")
	name := ""
	for _, match := range nameOrBlock.FindAllStringSubmatch(string(page), -1) {
		if match[1] != "" {
			name = match[1]
			continue
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(match[2]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	expectRun(t, Env{}, 0, "", "check", dir)
	expectRun(t, Env{}, 0, "150 frames, 5 expectations", "test", dir)
}
