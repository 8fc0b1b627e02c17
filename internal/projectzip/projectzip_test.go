package projectzip

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func sample() map[string][]byte {
	return map[string][]byte{"scenes/main.scene": []byte("{}"), "tests/é.play": []byte("wait 1"), ".vscode/settings.json": {}}
}

func pack(t testing.TB, files map[string][]byte) []byte {
	data, err := Pack(files)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// renamed is the sample with other paths, and with extra files.
func renamed(rename func(string) string, extra ...string) map[string][]byte {
	files := map[string][]byte{}
	for name, data := range sample() {
		files[rename(name)] = data
	}
	for _, name := range extra {
		files[name] = []byte("extra")
	}
	return files
}

func TestAProjectIsFoundHoweverItWasZipped(t *testing.T) {
	for how, files := range map[string]map[string][]byte{
		"by the editor": sample(),
		"by the Finder": renamed(func(name string) string { return "my game/" + name },
			"__MACOSX/scenes/._main.scene", "my game/.DS_Store", "my game/scenes/._main.scene", "my game/.git/HEAD", "beside.txt"),
		"by PowerShell": renamed(func(name string) string { return strings.ReplaceAll("repo/game/"+name, "/", `\`) }),
		"by Explorer":   renamed(func(name string) string { return "gr\x94\xe1er/" + name }),
		"as a web game": {"index.html": {}, "game.zip": pack(t, sample())},
	} {
		got, err := Unpack(pack(t, files))
		if diff := cmp.Diff(sample(), got); err != nil || diff != "" {
			t.Errorf("zipped %s: %v\n%s", how, err, diff)
		}
	}
}

func TestABadZipSaysWhy(t *testing.T) {
	withEntry := func(header zip.FileHeader) []byte {
		var packed bytes.Buffer
		archive := zip.NewWriter(&packed)
		header.Name = "scenes/main.scene"
		entry, _ := archive.CreateRaw(&header)
		_, _ = entry.Write([]byte("{}"))
		archive.Close()
		return packed.Bytes()
	}
	for why, data := range map[string][]byte{
		"is not a zip file":  pack(t, sample())[:60],
		"holds no project":   pack(t, map[string][]byte{"photo.png": {}}),
		"over the limit":     withEntry(zip.FileHeader{UncompressedSize64: 1 << 40, CompressedSize64: 2}),
		"main.scene: zip: c": withEntry(zip.FileHeader{UncompressedSize64: 2, CompressedSize64: 2, CRC32: 1}),
	} {
		if _, err := Unpack(data); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("got %v, want %q", err, why)
		}
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add(pack(f, sample()))
	f.Add(pack(f, renamed(func(name string) string { return name }, "../up.lua", "/root.lua", "scenes/main.scene/x")))
	f.Add(pack(f, renamed(func(name string) string { return name }, "../up.lua", "a//b", ".", "c/./d")))
	f.Fuzz(func(t *testing.T, data []byte) {
		files, _ := Unpack(data)
		for name := range files {
			if !fs.ValidPath(name) || name == "." {
				t.Errorf("a file is named %q", name)
			}
		}
	})
}
