package inspector

import (
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
)

// A liveView maps the open behavior's nodes to those of the program that the selected entity runs.
type liveView struct {
	entity interp.Entity // 0 if the selected entity does not run the open behavior
	view   debug.View

	program *interp.Program
	file    string
	nodes   map[string][]*ir.Node // by id in the file, which a program may include more than once
}

func (lv *liveView) update(env Env) {
	e := env.Session.Selected()
	lv.entity = 0
	if e == 0 || env.Doc == nil {
		return
	}
	view, ok := env.Session.View()
	if !ok {
		return
	}
	lv.view = view
	if lv.program == nil || !view.Program().SharesNodes(lv.program.Graph) || lv.file != env.Doc.File {
		lv.program, lv.file, lv.nodes = view.Program(), env.Doc.File, map[string][]*ir.Node{}
		for _, n := range lv.program.Nodes {
			if n.File == lv.file && n.Reader == nil {
				lv.nodes[n.Local] = append(lv.nodes[n.Local], n)
			}
		}
	}
	if lv.program.File == lv.file || len(lv.nodes) > 0 {
		lv.entity = e
	}
}

// programNode is the running program's node for one of the document's, or nil.
func (ins *Inspector) programNode(key string) (found *ir.Node) {
	if ins.liveView.entity == 0 {
		return nil
	}
	for _, n := range ins.liveView.nodes[key] {
		if n.Op == ins.Doc.Op(key) && (found == nil || ins.liveView.view.Status(n.Within) == interp.Running) {
			found = n
		}
	}
	return found
}

func (ins *Inspector) status(key string) interp.Status {
	if n := ins.programNode(key); n != nil {
		return ins.liveView.view.Status(n)
	}
	return interp.Resting
}

func (ins *Inspector) stateView(key string) (debug.StateView, bool) {
	if n := ins.programNode(key); n != nil && n.Op.Kind == ops.State && n.Listed {
		return ins.liveView.view.State(n), true
	}
	return debug.StateView{}, false
}
