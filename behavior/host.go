package behavior

import (
	"errors"
	"io/fs"
	"strings"

	"pinwheel/internal/behavior/compile"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A host is what the machine asks of a world, for a Runtime that has none: names and programs.
type host struct {
	catalog  *ops.Catalog
	files    fs.FS
	programs map[string]*interp.Program // by path; nil for one that does not compile
	names    map[interp.Entity]string
	byName   map[heap.Handle]interp.Entity
	free     []int
	serial   int64
}

func (h *host) Resolve(_ interp.Entity, name heap.Handle) interp.Entity { return h.byName[name] }
func (h *host) Name(e interp.Entity) string                             { return h.names[e] }
func (h *host) Locate(interp.Entity) geom.Vec2                          { return geom.Vec2{} }

func (h *host) Program(path string) *interp.Program {
	if _, tried := h.programs[path]; !tried {
		h.programs[path], _ = h.compile(path)
	}
	return h.programs[path]
}

func (h *host) open(written string) (string, *graph.Document, source.Problems, error) {
	path, err := source.Resolve(".", written)
	if err != nil {
		return "", nil, nil, err
	}
	data, err := fs.ReadFile(h.files, path)
	if err != nil {
		return "", nil, nil, err
	}
	doc, problems := graph.Parse(path, data)
	return path, doc, problems, nil
}

func (h *host) compile(written string) (*interp.Program, error) {
	path, doc, problems, err := h.open(written)
	if err != nil {
		return nil, err
	}
	unit := compile.File(path, doc, problems, compile.Options{Catalog: h.catalog, Open: h.open})
	if unit.Program == nil {
		return nil, errors.New(strings.TrimSpace(unit.Problems.String()))
	}
	return unit.Program, nil
}
