package export_test

import (
	"archive/zip"
	"bytes"
	"debug/pe"
	"encoding/binary"
	"encoding/xml"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"pinwheel/internal/export"
	"pinwheel/internal/gamezip"
)

// released returns a copy of the command that has no Go, and has a players file beside it.
func released(t *testing.T, players string) program {
	t.Helper()
	dir := t.TempDir()
	p := program{path: filepath.Join(dir, "pinwheel.exe"), dir: t.TempDir()}.withoutGo()
	must(t, os.WriteFile(p.path, []byte(read(t, pinwheel.path)), 0o777))
	write(t, filepath.Join(dir, "players.zip"), players)
	return p
}

// standIns is a players file in which each player is only its own name, but for that of Windows.
func standIns(t *testing.T, identity string) string {
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for _, name := range []string{"windows-amd64", "darwin-arm64", "darwin-amd64", "linux-amd64", "linux-arm64", "player.wasm", "editor.wasm", "wasm_exec.js"} {
		data := []byte(name)
		if name == "windows-amd64" {
			data = consoleProgram(t)
		}
		entry, err := archive.Create(name)
		must(t, err)
		_, err = entry.Write(data)
		must(t, err)
	}
	must(t, archive.SetComment(identity))
	must(t, archive.Close())
	return packed.String()
}

// consoleProgram is the headers of a Windows executable, with one empty section.
func consoleProgram(t *testing.T) []byte {
	const alignment = 1024
	program := make([]byte, 2*alignment)
	_, err := binary.Encode(program, binary.LittleEndian, struct {
		DOS       [60]byte
		Header    uint32
		Signature [4]byte
		File      pe.FileHeader
		Optional  pe.OptionalHeader64
		Section   pe.SectionHeader32
	}{
		[60]byte{'M', 'Z'}, 64, [4]byte{'P', 'E'},
		pe.FileHeader{Machine: pe.IMAGE_FILE_MACHINE_AMD64, NumberOfSections: 1, SizeOfOptionalHeader: 240},
		pe.OptionalHeader64{Magic: 0x20b, SectionAlignment: alignment, FileAlignment: alignment, SizeOfImage: 2 * alignment,
			SizeOfHeaders: alignment, Subsystem: pe.IMAGE_SUBSYSTEM_WINDOWS_CUI, NumberOfRvaAndSizes: 16},
		pe.SectionHeader32{VirtualSize: alignment, VirtualAddress: alignment, SizeOfRawData: alignment, PointerToRawData: alignment},
	})
	must(t, err)
	return program
}

func openZip(t *testing.T, path string) *zip.Reader {
	t.Helper()
	data := read(t, path)
	archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	must(t, err)
	return archive
}

// listing has each file's name, with a star after an executable one.
func listing(archive *zip.Reader) string {
	var names []string
	for _, f := range archive.File {
		if f.Mode()&0o111 != 0 {
			f.Name += "*"
		}
		names = append(names, f.Name)
	}
	return strings.Join(names, " ")
}

func checkHasProject(t *testing.T, data string) {
	t.Helper()
	game := gamezip.Unpack(strings.NewReader(data), int64(len(data)))
	if game == nil {
		t.Fatal("there is no game in the export")
	}
	_, err := fs.Stat(game.Project, "scenes/main.scene")
	must(t, err)
}

func TestAReleaseExportsForEveryTargetWithoutGo(t *testing.T) {
	if export.Host() != "linux/amd64" {
		t.Skip("the host's own player is not a stand-in")
	}
	const title = `Fox & <Hound> 狐`
	dir := newProject(t, "empty")
	settings := filepath.Join(dir, "pinwheel.json")
	write(t, settings, strings.Replace(read(t, settings), `"my game"`, strconv.Quote(title), 1))
	p := released(t, standIns(t, "pinwheel (devel)")).in(dir)
	exported := func(name string) string { return read(t, filepath.Join(dir, name)) }

	t.Run("windows", func(t *testing.T) {
		p.run(t, 0, `"fox.exe"`, "export", "--target", "windows/amd64", "--out", "fox")
		game := strings.NewReader(exported("fox.exe"))
		checkHasProject(t, exported("fox.exe"))
		headers, err := pe.NewFile(game)
		must(t, err)
		if subsystem := headers.OptionalHeader.(*pe.OptionalHeader64).Subsystem; subsystem != pe.IMAGE_SUBSYSTEM_WINDOWS_GUI {
			t.Errorf("its subsystem is %d, so it opens a console", subsystem)
		}
		resources, err := winres.LoadFromEXE(game)
		must(t, err)
		about, err := version.FromBytes(resources.Get(winres.RT_VERSION, winres.ID(1), version.LangDefault))
		must(t, err)
		if got := about.Table().GetMainTranslation()[version.ProductName]; got != title {
			t.Errorf("its name is %q", got)
		}
		_, err = resources.GetIcon(winres.ID(1))
		must(t, err)
	})

	t.Run("macOS", func(t *testing.T) {
		p.run(t, 0, `"Fox.app"`, "export", "--target", "darwin/amd64", "--out", "Fox/")
		signature := filepath.Join(dir, "Fox.app/Contents/_CodeSignature/CodeResources")
		must(t, os.Mkdir(filepath.Dir(signature), 0o777))
		write(t, signature, "of the last export")
		p.run(t, 0, `"Fox.app"`, "export", "--target", "darwin/arm64", "--out", "Fox.app")
		if _, err := os.Stat(signature); err == nil {
			t.Error("an old signature is left")
		}
		if got := exported("Fox.app/Contents/MacOS/game"); got != "darwin-arm64" {
			t.Errorf("the executable is %.40q, and not the player untouched", got)
		}
		checkHasProject(t, exported("Fox.app/Contents/Resources/game.zip"))
		var plist struct {
			Strings []string `xml:"dict>string"`
		}
		must(t, xml.Unmarshal([]byte(exported("Fox.app/Contents/Info.plist")), &plist))
		if !slices.Contains(plist.Strings, title) || !slices.Contains(plist.Strings, "game") {
			t.Errorf("Info.plist has %q", plist.Strings)
		}
		icon := []byte(exported("Fox.app/Contents/Resources/icon.icns"))
		first, err := png.Decode(bytes.NewReader(icon[16:]))
		must(t, err)
		if int(binary.BigEndian.Uint32(icon[4:])) != len(icon) || first.Bounds().Dx() != 32 {
			t.Errorf("the icon starts %q", icon[:16])
		}
	})

	t.Run("linux", func(t *testing.T) {
		p.run(t, 0, "linux/arm64", "export", "--target", "linux/arm64", "--out", "fox")
		checkHasProject(t, exported("fox"))
		if !strings.HasPrefix(exported("fox"), "linux-arm64PK") {
			t.Errorf("it starts %.20q", exported("fox"))
		}
	})

	t.Run("web", func(t *testing.T) {
		p.run(t, 0, "Exported", "export", "--web", "--out", "site", "--editor")
		if exported("site/game.wasm") != "editor.wasm" || exported("site/player.wasm") != "player.wasm" {
			t.Error("an export with the editor needs both players")
		}
		write(t, filepath.Join(dir, "site/notes.txt"), "mine")
		p.run(t, 0, "Exported", "export", "--web", "--out", "site")
		if _, err := os.Stat(filepath.Join(dir, "site/player.wasm")); err == nil || exported("site/game.wasm") != "player.wasm" {
			t.Error("exporting again left the editor's files")
		}
		if exported("site/notes.txt") != "mine" {
			t.Error("exporting again changed a file of the user's")
		}
	})

	t.Run("zip files", func(t *testing.T) {
		for flag, want := range map[string]string{
			"--web":                  "index.html wasm_exec.js game.wasm game.zip",
			"--target=windows/amd64": "Fox.exe*",
			"--target=linux/arm64":   "Fox*",
			"--target=darwin/arm64":  "Fox.app/Contents/Info.plist Fox.app/Contents/MacOS/game* Fox.app/Contents/Resources/game.zip Fox.app/Contents/Resources/icon.icns",
		} {
			p.run(t, 0, "Exported", "export", flag, "--out", "dist/Fox.ZIP")
			if got := listing(openZip(t, filepath.Join(dir, "dist/Fox.ZIP"))); got != want {
				t.Errorf("%s packs %s, want %s", flag, got, want)
			}
		}
		write(t, filepath.Join(dir, "backup.zip"), standIns(t, ""))
		p.run(t, 1, "not an earlier export", "export", "--web", "--out", "backup.zip")
	})

	t.Run("a missing icon", func(t *testing.T) {
		must(t, os.Remove(filepath.Join(dir, "assets/sprites/game_icon.png")))
		for _, flag := range []string{"--web", "--target=windows/amd64", "--target=darwin/arm64"} {
			p.run(t, 0, `warning: there is no image "sprites/game_icon.png"`, "export", flag, "--out", "bare.zip")
		}
	})
}

func TestExportSaysWhatItLacks(t *testing.T) {
	dir := newProject(t, "empty")
	p := pinwheel.in(dir)
	for _, flag := range []string{"--web", "--target=darwin/amd64"} {
		p.withoutGo().run(t, 1, "there is no players.zip beside this program, and there is no go command", "export", flag, "--out", "out")
		p.run(t, 1, `the source of this program (the Go package "pinwheel")`, "export", flag, "--out", "out", "--source", t.TempDir())
	}
	released(t, standIns(t, "other v1.0.0")).in(dir).run(t, 1, `is for "other v1.0.0"`, "export", "--web", "--out", "out")
	released(t, "<html>").in(dir).run(t, 1, "players.zip\" cannot be read", "export", "--web", "--out", "out")
	p.run(t, 2, `"windows/amd64"`, "export", "--target", "window/amd64", "--out", "out")
	p.run(t, 2, "not both", "export", "--web", "--target", "linux/amd64", "--out", "out")
	if left, _ := filepath.Glob(filepath.Join(dir, "out*")); left != nil {
		t.Errorf("a refusal left %v", left)
	}
}

func TestReleaseBuildsPlayersThatExportUses(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the names of the files are those of Linux")
	}
	// A program of the same name stands in for Pinwheel, since it compiles at once.
	source, host := t.TempDir(), "linux-"+runtime.GOARCH
	write(t, filepath.Join(source, "go.mod"), "module pinwheel\ngo 1.26\n")
	write(t, filepath.Join(source, "main.go"), "package main\nfunc main() {}\n")
	pinwheel.in(source).run(t, 0, "Wrote", "release", "--out", "dist", "--source", ".", "--target", string(export.Host()))

	release := openZip(t, filepath.Join(source, "dist", "pinwheel-"+host+".zip"))
	players, err := fs.ReadFile(release, "pinwheel-"+host+"/players.zip")
	must(t, err)
	if got, want := listing(release), "pinwheel-"+host+"/pinwheel* pinwheel-"+host+"/players.zip"; got != want {
		t.Errorf("the release has %s, want %s", got, want)
	}
	p := released(t, string(players))
	p.run(t, 0, "Exported", "export", "--web", "--editor", "--out", "site")
	if !strings.HasPrefix(read(t, filepath.Join(p.dir, "site", "game.wasm")), "\x00asm") {
		t.Error("game.wasm is not WebAssembly")
	}
}

func TestADamagedGameSaysSoAndDoesNotPlayTheSample(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("a game for macOS is a bundle")
	}
	dir := newProject(t, "empty")
	pinwheel.in(dir).run(t, 0, "Exported", "export", "--out", "game.exe")
	whole, engine := read(t, filepath.Join(dir, "game.exe")), read(t, pinwheel.path)
	copyOf := func(name, data string) program {
		p := program{path: filepath.Join(dir, name), dir: t.TempDir()}
		must(t, os.MkdirAll(filepath.Dir(p.path), 0o777))
		must(t, os.WriteFile(p.path, []byte(data), 0o777))
		return p
	}
	copyOf("cut.exe", whole[:len(whole)-100]).run(t, 1, "damaged or incomplete", "test")
	if runtime.GOOS == "windows" {
		return
	}
	flipped := []byte(whole)
	flipped[len(engine)+100] ^= 1
	copyOf("flipped", string(flipped)).run(t, 1, "damaged or incomplete", "test")

	// The layout of a bundle works on any system.
	app := copyOf("Fox.app/"+gamezip.BundleExecutable, engine)
	copyOf("Fox.app/"+gamezip.InBundle, "PK")
	app.run(t, 1, "damaged or incomplete", "test")
	copyOf("Fox.app/"+gamezip.InBundle, whole)
	if got, want := hash(t, app), hash(t, pinwheel.in(dir)); got != want {
		t.Errorf("the bundle reaches state %s, and its project %s", got, want)
	}
}
