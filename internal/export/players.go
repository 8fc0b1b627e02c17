package export

import (
	"bytes"
	"context"
	"fmt"
	"os"

	"pinwheel/internal/gamezip"
)

// playerTag is the build tag that leaves the editor and the commands out of package tools.
const playerTag = "pinwheel_player"

// A part is a file that games are made from, and that depends on the program and not on the project.
type part struct {
	name   string // in a release's players.zip
	target Target
	tag    string // a build tag, or ""
}

func desktopPlayer(t Target) part { return part{name: t.slug(), target: t} }
func webPlayer() part             { return part{name: "player.wasm", target: Web, tag: playerTag} }
func webEditor() part             { return part{name: "editor.wasm", target: Web} }

// webLoader is Go's script for starting WebAssembly. It must be of the release of Go that compiled the players.
func webLoader() part { return part{name: "wasm_exec.js", target: Web} }

// players finds or makes parts.
type players struct {
	source   string // see Request
	progress func(step string)
	stamp    bool // whether builds record their version from the source's repository
}

func (p players) report(format string, args ...any) {
	if p.progress != nil {
		p.progress(fmt.Sprintf(format, args...))
	}
}

// get returns parts of one target, all from one place: those that came with this program, or else from Go.
func (p players) get(ctx context.Context, parts ...part) ([][]byte, error) {
	if p.source != "" {
		return p.compile(ctx, parts)
	}
	found, whyNot := released(ctx, parts)
	if whyNot == nil || Host() == Web {
		return found, whyNot
	}
	if _, err := findMain(ctx, ""); err != nil {
		return nil, fmt.Errorf("exporting for %s needs a release's players or else Go, but %w, and %w", parts[0].target.Title(), whyNot, err)
	}
	return p.compile(ctx, parts)
}

// desktop returns the player for a system. For the host, that is this program without any game that it carries.
func (p players) desktop(ctx context.Context, t Target) ([]byte, error) {
	if t != Host() || p.source != "" {
		found, err := p.get(ctx, desktopPlayer(t))
		if err != nil {
			return nil, err
		}
		return found[0], nil
	}
	var self []byte
	path, err := os.Executable()
	if err == nil {
		self, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read this program's own file: %w", err)
	}
	if g := gamezip.Unpack(bytes.NewReader(self), int64(len(self))); g != nil {
		return self[:g.EngineSize], nil
	}
	return self, nil
}
