package inspector

import "pinwheel/internal/behavior/vm"

// running ties the open behavior to the selected entity, if that runs it.
type running struct {
	entity vm.Entity // 0 if it does not
	view   vm.View

	program *vm.Program
	file    string
	nodes   map[string][]*vm.Node // by id in the file, which a program may splice in more than once
}

func (l *running) follow(env Env) {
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

// live is the running counterpart of one of the document's nodes, or nil.
func (r *Rail) live(key string) (found *vm.Node) {
	if r.running.entity == 0 {
		return nil
	}
	for _, n := range r.running.nodes[key] {
		if n.Op == r.Doc.Op(key) && (found == nil || r.running.view.Status(n.Within) == vm.Running) {
			found = n
		}
	}
	return found
}

func (r *Rail) status(key string) vm.Status {
	if n := r.live(key); n != nil {
		return r.running.view.Status(n)
	}
	return vm.Resting
}

func (r *Rail) stateView(key string) (vm.StateView, bool) {
	if n := r.live(key); n != nil && n.Op.Kind == vm.State && n.Priority() >= 0 {
		return r.running.view.State(n), true
	}
	return vm.StateView{}, false
}
