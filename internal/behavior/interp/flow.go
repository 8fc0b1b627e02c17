package interp

import "pinwheel/internal/behavior/ops"

func ifOp() ops.Op {
	return ops.Op{
		Name: "If", Kind: ops.Gate, In: ops.Pins{ops.Bool("cond")}, ControlPorts: []string{"then", "else"},
		Summary: "A branch: passes control to then or to else.",
		Code:    Code{control: &control{emit: func(a *assembler, n *node) { a.emitPorts(instruction{opcode: opIf, node: n}) }}},
	}
}
