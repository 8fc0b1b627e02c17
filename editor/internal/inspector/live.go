package inspector

import "pinwheel/internal/behavior/vm"

// A liveView maps the open behavior's nodes to those of the program that the selected entity runs.
type liveView struct {
	entity vm.Entity // 0 if the selected entity does not run the open behavior
	view   vm.View

	program *vm.Program
	file    string
	nodes   map[string][]*vm.Node // by id in the file, which a program may include more than once
}

func (l *liveView) update(env Env) {
	e := env.Session.Selected()
	l.entity = 0
	if e == 0 || env.Doc == nil {
		return
	}
	view, ok := env.Session.World().Behaviors().View(e)
	if !ok {
		return
	}
	l.view = view
	if l.program != view.Program() || l.file != env.Doc.File {
		l.program, l.file, l.nodes = view.Program(), env.Doc.File, map[string][]*vm.Node{}
		for _, n := range l.program.Nodes {
			if n.File == l.file {
				l.nodes[n.Local] = append(l.nodes[n.Local], n)
			}
		}
	}
	if l.program.File == l.file || len(l.nodes) > 0 {
		l.entity = e
	}
}

// programNode is the running program's node for one of the document's, or nil.
func (r *Inspector) programNode(key string) (found *vm.Node) {
	if r.liveView.entity == 0 {
		return nil
	}
	for _, n := range r.liveView.nodes[key] {
		if n.Op == r.Doc.Op(key) && (found == nil || r.liveView.view.Status(n.Within) == vm.Running) {
			found = n
		}
	}
	return found
}

func (r *Inspector) status(key string) vm.Status {
	if n := r.programNode(key); n != nil {
		return r.liveView.view.Status(n)
	}
	return vm.Resting
}

func (r *Inspector) stateView(key string) (vm.StateView, bool) {
	if n := r.programNode(key); n != nil && n.Op.Kind == vm.State && n.Priority() >= 0 {
		return r.liveView.view.State(n), true
	}
	return vm.StateView{}, false
}
