package cli

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"testing"
)

func TestAProjectOfRelease2OpensWholeAndPlaysTheSame(t *testing.T) {
	const dir = "../../../testdata/release2"
	for _, args := range [][]string{{"check", dir}, {"fmt", "--check", dir}} {
		if got := pinwheel(args...); got != (outcome{}) {
			t.Errorf("%s: %+v", args[0], got)
		}
	}
	pinwheel("test", dir, "--coverage").want(t, 0, "10 passed, 0 failed", "the tests entered 119 of 119 nodes")
}

// folderDigest covers the name and the bytes of every file.
func folderDigest(dir string) (string, error) {
	files, digest := os.DirFS(dir), sha256.New()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		fmt.Fprintf(digest, "%q %x\n", name, sha256.Sum256(data))
		return err
	})
	return fmt.Sprintf("%.8x", digest.Sum(nil)), err
}

func TestFrozenFilesAreNotEdited(t *testing.T) {
	for dir, want := range map[string]string{
		"v1":        "6a62e2f2a339eeb4",
		"release2":  "0eb72d4be3448924",
		"saves/v1":  "099a032816706bda",
		"editor/v1": "472c8a5dc6c4c71c",
	} {
		got, err := folderDigest("../../../testdata/" + dir)
		if err != nil || got != want {
			t.Errorf("testdata/%s has the digest %s, want %s (%v). It stands for users' files: restore it, and change the reader", dir, got, want, err)
		}
	}
}
