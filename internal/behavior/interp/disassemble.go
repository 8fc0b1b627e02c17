package interp

import (
	"fmt"
	"strconv"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
)

// Disassemble lists a program's instructions and tasks. An operand is a
// register (r3), a column of the entity's state (s2), or a constant.
func (p *Program) Disassemble() string {
	d := &disassembler{Program: p}
	p.restoreLiterals(&d.heap)
	fmt.Fprintf(&d.out, "%d columns, %d registers\n", p.columns, p.registers)
	labels := map[int32][]string{}
	for i := range p.nodes {
		n := &p.nodes[i]
		if n.Shared || n.Op.Kind == ops.Trigger {
			labels[n.block.from] = append(labels[n.block.from], n.ID)
		}
		if n.inputs.from < n.inputs.to {
			labels[n.inputs.from] = append(labels[n.inputs.from], n.ID+" inputs")
		}
		if n.flow.from < n.flow.to {
			labels[n.flow.from] = append(labels[n.flow.from], n.ID+" flow")
		}
	}
	for pc := range p.code {
		for _, label := range labels[int32(pc)] {
			fmt.Fprintf(&d.out, "%s:\n", label)
		}
		fmt.Fprintf(&d.out, "%4d  %s\n", pc, d.instruction(int32(pc)))
	}
	if len(p.tasks) > 0 {
		d.out.WriteString("tasks:\n")
	}
	for i := range p.tasks {
		d.task(&p.tasks[i])
	}
	return d.out.String()
}

type disassembler struct {
	*Program
	heap heap.Heap
	out  strings.Builder
}

func (d *disassembler) instruction(pc int32) string {
	in := &d.code[pc]
	switch in.opcode {
	case opIf:
		return fmt.Sprintf("if %s else %d end %d", d.operands(in.node.in), in.split, in.end)
	case opCall:
		return "call " + in.node.ID
	case opNeed:
		return "need " + in.node.ID
	case opAffine:
		input := d.CurrentInput(in.input)
		return fmt.Sprintf("%s = %s * %v + %v", d.operand(in.to), d.operand(in.from), input.Scale, input.Offset)
	case opFind:
		return fmt.Sprintf("%s = find %s", d.operand(in.to), d.operand(in.from))
	case opControl:
		text := d.call(in.node)
		if in.label != "" {
			text = in.label + " " + in.node.ID
		}
		if in.split > pc {
			text += fmt.Sprintf(" else %d", in.split)
		}
		return fmt.Sprintf("%s end %d", text, in.end)
	case opIfTraced:
		return fmt.Sprintf("if traced end %d", in.end)
	}
	n := in.node
	text := d.call(n)
	switch {
	case n.Fused != nil:
		text += " ; fused as " + n.Fused.Fusion.Name
	case n.FusedInto != nil:
		text += " ; only if traced"
	case n.Op.Kind != ops.Data && in.end > pc+1:
		text += fmt.Sprintf(" end %d", in.end)
	}
	return text
}

// call is a node as `outputs = Op[params](inputs)`.
func (d *disassembler) call(n *node) string {
	text := n.Op.Name
	var params []string
	for k, p := range n.Params {
		if p.Source == ir.Tunable || p.Wired() {
			params = append(params, d.operand(n.params[k]))
		} else if p.Source != ir.Unbound {
			params = append(params, d.CurrentInput(&n.Params[k].Input).Value.JSON().String())
		}
	}
	if params != nil {
		text += "[" + strings.Join(params, ", ") + "]"
	}
	text += "(" + d.operands(n.in) + ")"
	if len(n.out) > 0 {
		text = d.operands(n.out) + " = " + text
	}
	return text
}

func (d *disassembler) task(t *task) {
	depth := 0
	for parent := t.parent; parent >= 0; parent = d.tasks[parent].parent {
		depth++
	}
	fmt.Fprintf(&d.out, "%4d  %s%s: %s", t.self, strings.Repeat("  ", depth), t.ID, d.call(t.node))
	if t.polled {
		d.out.WriteString(" ; polled")
	}
	d.out.WriteString("\n")
}

func (d *disassembler) operands(list []operand) string {
	texts := make([]string, len(list))
	for i, o := range list {
		texts[i] = d.operand(o)
	}
	return strings.Join(texts, ", ")
}

func (d *disassembler) operand(o operand) string {
	switch o.bank {
	case bankRegisters:
		return fmt.Sprint("r", o.index)
	case bankState:
		return fmt.Sprint("s", o.index)
	}
	x, y := d.constants[o.index], d.constants[o.index+1]
	if o.wide {
		return fmt.Sprintf("[%v, %v]", x, y)
	}
	if text := d.heap.Text(heap.Handle(x)); text != "" {
		return strconv.Quote(text)
	}
	if tuple := d.heap.Tuple(heap.Handle(x)); tuple != nil {
		return fmt.Sprint("tuple", tuple)
	}
	return fmt.Sprint(x)
}
