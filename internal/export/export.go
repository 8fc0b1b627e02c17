// Package export makes games to hand to players, and releases of Pinwheel itself.
//
// A game is a player and a [gamezip] archive. The player is this program, built for the game's
// target. It is the running executable, or comes from a release's players.zip, or is compiled with Go.
package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
	"pinwheel/internal/gamezip"
	"pinwheel/internal/zipfile"
)

// A Request says what to export. Its functions only read it, so they may run on any goroutine.
type Request struct {
	Content  *project.Content // the files, compiled
	Files    []project.Change
	Target   Target            // "" is the host
	Editor   bool              // whether players may open the editor
	Source   string            // a folder to compile the player from; "" uses a release's players, or else finds the source
	Progress func(step string) // told of each slow step as it starts; may be nil
}

// Write exports a game, and returns a sentence that says what it made. The game is a file or a folder,
// as its target needs, or a zip file if out ends in ".zip". Only an earlier export is replaced.
func Write(ctx context.Context, r Request, out string) (summary string, err error) {
	r.Target = cmp.Or(r.Target, Host())
	if err := r.check(); err != nil {
		return "", err
	}
	switch {
	case hasExtension(out, ".zip"):
		err = r.writeZip(ctx, out)
	case r.Target == Web:
		err = writeFolder(out, gamezip.Name, func() ([]file, error) { return r.site(ctx) })
	case r.Target.goos() == "darwin":
		out = withExtension(filepath.Clean(out), r.Target.extension())
		err = writeFolder(out, gamezip.InBundle, func() ([]file, error) { return r.bundle(ctx) })
	default:
		out, err = r.writeExecutable(ctx, out)
	}
	if err != nil {
		return "", err
	}
	return r.summary(out), nil
}

// Zip returns a game as a zip file, and writes nothing. A web game has index.html at its top, as itch.io needs.
func Zip(ctx context.Context, r Request) ([]byte, error) {
	r.Target = cmp.Or(r.Target, Host())
	if err := r.check(); err != nil {
		return nil, err
	}
	return r.zip(ctx, saves.Slug(r.Content.Settings.Title))
}

func (r Request) check() error {
	if r.Content.Problems.HasErrors() {
		return errors.New("the project has errors, so nothing was exported")
	}
	start := r.Content.Settings.StartScene
	if message, _ := r.Content.Check(project.NamesScene, start); message != "" {
		return fmt.Errorf("the game starts in scene %s, and %s", start, message)
	}
	return nil
}

func (r Request) players() players { return players{source: r.Source, progress: r.Progress} }

// zip calls a desktop game by name.
func (r Request) zip(ctx context.Context, name string) ([]byte, error) {
	name = withExtension(name, r.Target.extension())
	var files []file
	var err error
	switch {
	case r.Target == Web:
		files, err = r.site(ctx)
	case r.Target.goos() == "darwin":
		files, err = r.bundle(ctx)
		files = inFolder(name, files)
	default:
		files = []file{{Name: name, Mode: executableMode}}
		files[0].Data, err = r.executable(ctx)
	}
	if err != nil {
		return nil, err
	}
	return zipfile.Pack(files, zipfile.Options{Comment: exportComment})
}

func (r Request) writeZip(ctx context.Context, out string) error {
	if err := checkFile(out, isExportZip); err != nil {
		return err
	}
	name := strings.TrimSuffix(filepath.Base(out), filepath.Ext(out))
	data, err := r.zip(ctx, cmp.Or(name, "game"))
	if err != nil {
		return err
	}
	return writeFile(out, data, 0o666)
}

// writeExecutable returns the file's name, with the extension that the target needs.
func (r Request) writeExecutable(ctx context.Context, out string) (string, error) {
	if info, err := os.Stat(out); err == nil && info.IsDir() || strings.HasSuffix(filepath.ToSlash(out), "/") {
		return "", fmt.Errorf("%q is a folder; name the file to write, such as %q", out, filepath.Join(out, "game"))
	}
	out = withExtension(out, r.Target.extension())
	if err := checkFile(out, gamezip.IsIn); err != nil {
		return "", err
	}
	data, err := r.executable(ctx)
	if err != nil {
		return "", err
	}
	return out, writeFile(out, data, executableMode)
}

// executable is the player with the project after it.
func (r Request) executable(ctx context.Context) ([]byte, error) {
	player, err := r.players().desktop(ctx, r.Target)
	if err == nil && r.Target.goos() == "windows" {
		player, err = windowsGame(player, r.Content)
	}
	if err != nil {
		return nil, err
	}
	packed, err := gamezip.Pack(r.Files, r.Editor, int64(len(player)))
	return append(player, packed...), err
}

func (r Request) summary(out string) string {
	title, zipped := r.Content.Settings.Title, hasExtension(out, ".zip")
	switch {
	case r.Target == Web && zipped:
		return fmt.Sprintf("Exported %q to %q. Upload it to itch.io as an HTML game, or unpack it on any static web server.", title, out)
	case r.Target == Web:
		return fmt.Sprintf("Exported %q to the folder %q. Put it on any static web server.", title, out)
	case !zipped && runtime.GOOS == "windows" && r.Target.goos() != "windows":
		return fmt.Sprintf("Exported %q to %q, for %s. Windows cannot mark it as a program, so hand players an export to a .zip file.", title, out, r.Target)
	case !zipped && r.Target.goos() == "darwin":
		return fmt.Sprintf("Exported %q to %q. That bundle is the whole game, for %s.", title, out, r.Target)
	}
	return fmt.Sprintf("Exported %q to %q. That one file is the whole game, for %s.", title, out, r.Target)
}

func hasExtension(name, extension string) bool {
	return strings.EqualFold(filepath.Ext(name), extension)
}

func withExtension(name, extension string) string {
	if hasExtension(name, extension) {
		return name
	}
	return name + extension
}
