package world

import (
	"slices"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/script"
)

// Reload swaps in another version of the project, between frames. Only what
// differs between the two versions touches the running game.
func (w *World) Reload(content *project.Content, renames vm.Renames) {
	old := w.content
	if content == old {
		return
	}
	before, after := specsOf(old, w.SceneName()), specsOf(content, w.SceneName())
	w.beginPhase()
	w.content = content
	type change struct {
		entity   vm.Entity
		from, to *project.Spec
	}
	var changes []change
	var gone []vm.Entity
	for _, e := range w.order {
		r := &w.records[e.Slot()]
		from, to := old.Specs[r.Spec], after[r.Name]
		if !r.Placed {
			to = content.Prefab(r.Name)
		}
		if to == nil {
			gone = append(gone, e)
		} else {
			r.Spec, changes = to.Index, append(changes, change{e, from, to})
		}
	}
	w.remove(gone)
	seed := w.Settings().Seed
	if scene := content.Scene(w.SceneName()); scene != nil {
		w.place(slices.DeleteFunc(slices.Clone(scene.Entities), func(spec *project.Spec) bool {
			return before[spec.Name] != nil || slices.Contains(w.collected, spec.Name)
		}), seed)
	}
	w.beginPhase()
	swap := w.rt.BeginSwap(renames)
	for _, c := range changes {
		w.patch(c.entity, c.from, c.to)
		w.swapBehavior(swap, c.entity, c.from, c.to, seed)
		if chunkOf(old, c.from) != chunkOf(content, c.to) {
			if c.from.Script != c.to.Script || chunkOf(content, c.to) == nil {
				w.scripts.Detach(c.entity)
			}
			w.attachScript(c.entity, seed+float64(c.entity))
		}
	}
	swap.Done()
	w.patchValues(old.Settings.Values)
}

func specsOf(content *project.Content, scene string) map[vm.Symbol]*project.Spec {
	specs := map[vm.Symbol]*project.Spec{}
	if s := content.Scene(scene); s != nil {
		for _, spec := range s.Entities {
			specs[spec.Name] = spec
		}
	}
	return specs
}

func (w *World) swapBehavior(swap *vm.Swap, e vm.Entity, from, to *project.Spec, seed float64) {
	switch running := w.rt.Program(e); {
	case running != nil && to.Setup != nil && from.Setup != nil:
		if running != to.Setup.Program {
			w.rt.ClearFaults(e)
		}
		swap.Move(e, from.Setup, to.Setup)
	case running != nil:
		w.rt.Abort(e)
		w.rt.Release(e)
	case to.Setup != nil:
		if !w.Placed(e) {
			seed += float64(e)
		}
		w.rt.Attach(e, to.Setup, vm.NewStream(seed, to.Name))
	}
}

func chunkOf(content *project.Content, spec *project.Spec) *script.Chunk {
	if f := content.Asset(spec.Script); f != nil && spec.Has&project.HasScript != 0 {
		return f.Chunk
	}
	return nil
}

func (w *World) attachScript(e vm.Entity, seed float64) {
	if spec := w.Spec(e); chunkOf(w.content, spec) != nil {
		w.scripts.Attach(e, chunkOf(w.content, spec), vm.NewStream(seed+0.5, spec.Name))
	}
}

// patch applies the fields that differ between two versions of an entity's files.
func (w *World) patch(e vm.Entity, from, to *project.Spec) {
	if from.Blueprint == to.Blueprint {
		return
	}
	slot, live := e.Slot(), w.Parts(e)
	w.content.Patch(&live, &from.Parts, &to.Parts)
	live.Has = to.Has
	if from.Sprite.Animation != to.Sprite.Animation {
		live.Sprite.Elapsed, live.Sprite.Stopped = 0, false
	}
	w.setParts(e, &live)
	for _, tag := range from.Tags {
		if !slices.Contains(to.Tags, tag) {
			w.tags.remove(slot, tag)
		}
	}
	for _, tag := range to.Tags {
		if !slices.Contains(from.Tags, tag) {
			w.tags.set(slot, tag, 0)
		}
	}
	for _, f := range from.Custom {
		if !slices.ContainsFunc(to.Custom, func(o project.CustomField) bool { return o.Key == f.Key }) {
			w.custom.remove(slot, f.Key)
		}
	}
	for _, f := range to.Custom {
		if !slices.Contains(from.Custom, f) {
			w.custom.set(slot, f.Key, f.Value)
		}
	}
}

// Restart puts one entity back as its files describe it, keeping its id and
// its place. Its OnSpawn and its first Entry run again.
func (w *World) Restart(e vm.Entity) {
	if !w.Alive(e) {
		return
	}
	spec := w.Spec(e)
	parts := spec.Parts
	parts.Transform.Position = w.Locate(e)
	w.setParts(e, &parts)
	w.bounces.remove(e)
	w.lifetimes.remove(e)
	w.rt.ClearFaults(e)
	if spec.Setup != nil {
		w.rt.Reset(e, spec.Setup)
	}
	w.scripts.Detach(e)
	w.attachScript(e, w.Settings().Seed)
}
