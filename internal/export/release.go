package export

import (
	"bytes"
	"context"
	"debug/buildinfo"
	"path/filepath"
	"runtime/debug"

	"pinwheel/internal/zipfile"
)

// playersFile lies beside a released program, and holds its parts.
const playersFile = "players.zip"

// identity is the comment of a players file: the program that it belongs to, and its version.
func identity(info *debug.BuildInfo) string { return info.Path + " " + info.Main.Version }

// A Release is this program for people who have no Go: one zip file for each system, which
// holds the program and the players that it needs to export for all of them and for the web.
type Release struct {
	Name     string // of the program
	Systems  []Target
	Source   string // see Request
	Progress func(step string)
}

// Write compiles the release into a folder, and returns the paths of its files. Only an earlier release is replaced.
func (r Release) Write(ctx context.Context, dir string) (paths []string, err error) {
	var parts []part
	for _, t := range r.Systems {
		path := filepath.Join(dir, r.folder(t)+".zip")
		if err := checkFile(path, isExportZip); err != nil {
			return nil, err
		}
		paths = append(paths, path)
		parts = append(parts, desktopPlayer(t))
	}
	parts = append(parts, webPlayer(), webEditor(), webLoader())
	maker := players{source: r.Source, progress: r.Progress, stamp: true}
	built, err := maker.compile(ctx, parts)
	if err != nil {
		return nil, err
	}
	maker.report("Packing.")
	allPlayers, err := playersZip(parts, built)
	if err != nil {
		return nil, err
	}
	for i, t := range r.Systems {
		program := file{Name: r.Name, Data: built[i], Mode: executableMode}
		if t.goos() == "windows" {
			program.Name += t.extension()
		}
		files := inFolder(r.folder(t), []file{program, {Name: playersFile, Data: allPlayers}})
		packed, err := zipfile.Pack(files, zipfile.Options{Comment: exportComment})
		if err == nil {
			err = writeFile(paths[i], packed, 0o666)
		}
		if err != nil {
			return nil, err
		}
	}
	return paths, nil
}

func (r Release) folder(t Target) string { return r.Name + "-" + t.slug() }

// playersZip takes the identity from the first part, which must be a desktop player.
func playersZip(parts []part, built [][]byte) ([]byte, error) {
	info, err := buildinfo.Read(bytes.NewReader(built[0]))
	if err != nil {
		return nil, err
	}
	files := make([]file, len(parts))
	for i, p := range parts {
		files[i] = file{Name: p.name, Data: built[i]}
	}
	return zipfile.Pack(files, zipfile.Options{Comment: identity(info)})
}
