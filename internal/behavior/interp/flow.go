package interp

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
)

func ifOp() ops.Op {
	return ops.Op{
		Name: "If", Kind: ops.Gate, In: ops.Pins{ops.Bool("cond")}, ControlPorts: []string{"then", "else"},
		Summary: "A branch: passes control to then or to else.",
		Code: Code{control: &control{emit: func(a *assembler, n *node) {
			branch := a.emit(instruction{opcode: opIf, node: n})
			a.emitEdges(n, 0)
			a.code[branch].split = a.here()
			a.emitEdges(n, 1)
			a.code[branch].end = a.here()
		}}},
	}
}

func doOp() ops.Op {
	return ops.Op{
		Name: "Do", Kind: ops.Task, ControlPorts: []string{graph.DefaultPort},
		Summary: "Runs a flow, and succeeds.",
		Code: Code{control: &control{tick: func(w *walker, t *task, _ bool) Status {
			w.fire(t.flow, w.sel())
			return Succeeded
		}}},
	}
}
