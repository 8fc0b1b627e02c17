package world

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/script"
)

// Script is the value of the script component.
type Script struct{ Path heap.Handle }

// A script's state is in the script runner, so the component has no columns.
type scriptColumns struct{}

var _ declarer = (*scriptColumns)(nil)

func (*scriptColumns) declare() componentDecl {
	format := &component.Format[Script]{
		Name: "script", Summary: "A Lua script.",
		Fields: []component.FieldOf[Script]{
			component.Asset("path", project.NamesScript, "A .lua file.", func(s *Script) *heap.Handle { return &s.Path }),
		},
	}
	return componentDecl{
		format: format.Type(),
		start:  (*World).attachScript,
		reload: (*World).reloadScript,
		restart: func(w *World, e interp.Entity, _ component.Set) {
			w.scripts.Detach(e)
			w.attachScript(e, w.sceneSeed())
		},
		despawn: func(w *World, e interp.Entity) { w.scripts.Detach(e) },
	}
}

// scriptOf returns the path of a spec's script and its last version that compiled. Both are zero if it has no script.
func scriptOf(content *project.Content, spec *project.Spec) (heap.Handle, *script.Chunk) {
	path := component.Get[Script](spec.Components).Path
	if f := content.Asset(path); f != nil {
		return path, f.Chunk
	}
	return path, nil
}

func (w *World) attachScript(e interp.Entity, seed float64) {
	const seedOffset = 0.5 // so that the script's random numbers differ from the behavior's
	spec := w.Spec(e)
	if _, chunk := scriptOf(w.content, spec); chunk != nil {
		w.scripts.Attach(e, chunk, interp.NewStream(seed+seedOffset, spec.Name))
	}
}

// reloadScript keeps a script's state if only the content of its file has changed.
func (w *World) reloadScript(c *entityChange) {
	oldPath, oldChunk := scriptOf(c.oldContent, c.from)
	path, chunk := scriptOf(w.content, c.to)
	if chunk == oldChunk {
		return
	}
	if path != oldPath || chunk == nil {
		w.scripts.Detach(c.entity)
	}
	w.attachScript(c.entity, c.seed+float64(c.entity))
}
