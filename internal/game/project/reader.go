package project

import (
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/component"
	"pinwheel/internal/source"
)

// A reader reads one file, and collects its problems and its references to other files.
type reader struct {
	component.Reader
	env  *Environment
	refs []ref

	cleanPaths map[string]string // by how they are written
}

// A ref is a place where one file names another.
type ref struct {
	names ops.Names
	name  string
	at    source.Pos
}

func (env *Environment) newReader(path string) *reader {
	r := &reader{env: env, cleanPaths: map[string]string{}}
	r.Reader = component.Reader{Reader: source.Reader{File: path}, Types: env.ComponentTypes, Names: env.Names, Asset: r.asset}
	return r
}

// asset reads a path, records it as a reference, and returns its clean form relative to assets/.
func (r *reader) asset(v *source.Value, label string, names ops.Names) string {
	written := r.String(v, label)
	if written == "" {
		return ""
	}
	clean, known := r.cleanPaths[written]
	if !known {
		path, err := source.Resolve(AssetsDir, written)
		if err != nil {
			r.Errorf(v.Pos, "%s: %v", label, err)
			return ""
		}
		clean = AssetRef(path)
		r.cleanPaths[written] = clean
	}
	r.refs = append(r.refs, ref{names, written, v.Pos})
	return clean
}

// Version is the newest format of scenes, prefabs and settings.
const Version = 1

// parseJSON returns nil unless data is JSON in a version of the format that we can read.
func (r *reader) parseJSON(data []byte) *source.Value {
	v, problems := source.ParseJSON(r.File, data)
	r.Problems = problems
	if v == nil || !r.Version(v, Version) {
		return nil
	}
	return v
}
