package ir

import (
	"fmt"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/types"
)

// String lists the graph: a line for each var and each node, with what the passes have noted.
func (g *Graph) String() string {
	var out strings.Builder
	for _, v := range g.Vars {
		fmt.Fprintf(&out, "var %s %s", v.Name, v.Type)
		if v.Set {
			fmt.Fprintf(&out, " = %s", v.Default.JSON())
		}
		out.WriteString("\n")
	}
	if g.Root != nil {
		fmt.Fprintf(&out, "root %s\n", g.Root.ID)
	}
	for _, n := range g.Nodes {
		g.printNode(&out, n)
	}
	return out.String()
}

func (g *Graph) printNode(out *strings.Builder, n *Node) {
	var args []string
	for i := range n.Params {
		if p := &n.Params[i]; p.Numbers != nil {
			args = append(args, fmt.Sprintf("%s: %v", p.Name, p.Numbers))
		} else if p.Source != Unbound {
			args = append(args, p.Name+": "+g.describe(&p.Input))
		}
	}
	for i := range n.In {
		if in := &n.In[i]; in.Source != Unbound {
			args = append(args, in.Name+": "+g.describe(in))
		}
	}
	fmt.Fprintf(out, "%s = %s(%s)", n.ID, n.Op.Name, strings.Join(args, ", "))
	for _, pin := range n.Out {
		fmt.Fprintf(out, " %s", pin.Type)
	}
	if weight := g.CurrentNode(n).Weight; weight != 1 {
		fmt.Fprintf(out, " weight %v", weight)
	}
	for port, targets := range n.Next {
		printIDs(out, n.Op.Ports(n.Listed)[port], targets)
	}
	for list, owned := range n.Lists {
		printIDs(out, graph.List(list).String(), owned)
	}
	if n.Shared {
		out.WriteString(" ; shared")
	}
	if n.Waits {
		fmt.Fprintf(out, " ; %s waits for it", n.Flow.ID)
	}
	if n.Folded != nil {
		fmt.Fprintf(out, " ; folded to %s", joinValues(g.CurrentNode(n).Folded))
	}
	if n.Fused != nil {
		fmt.Fprintf(out, " ; fused with %s as %s", n.Fused.Other.ID, n.Fused.Fusion.Name)
	}
	out.WriteString("\n")
}

func (g *Graph) describe(in *Input) string {
	in = g.CurrentInput(in)
	var text string
	switch in.Source {
	case Wire:
		text = in.From.ID + "." + in.From.Out[in.Index].Name
	case FromVar:
		text = "$" + g.Vars[in.Index].Name
	case Tunable:
		text = "tunable " + in.Value.JSON().String()
	default:
		text = in.Value.JSON().String()
	}
	if in.Scaled() {
		text += fmt.Sprintf(" * %v + %v", in.Scale, in.Offset)
	}
	return text
}

func printIDs(out *strings.Builder, label string, nodes []*Node) {
	if len(nodes) == 0 {
		return
	}
	ids := make([]string, len(nodes))
	for i, n := range nodes {
		ids[i] = n.ID
	}
	fmt.Fprintf(out, " %s[%s]", label, strings.Join(ids, " "))
}

func joinValues(values []types.Value) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = v.JSON().String()
	}
	return strings.Join(texts, ", ")
}
