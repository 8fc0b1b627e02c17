package canvas

import (
	"slices"
	"testing"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
)

// The editor knows nothing of these ops but their declarations.
func TestNewControlNodesGetTheirDeclaredPorts(t *testing.T) {
	for _, op := range []ops.Op{
		{Name: "Repeater", Kind: ops.Gate, ControlPorts: []string{"body", "done"}},
		{Name: "Errand", Kind: ops.Task, Traits: ops.AlsoGate, ControlPorts: []string{graph.DefaultPort, "failed"}},
	} {
		t.Run(op.Name, func(t *testing.T) {
			r := newRig(t, empty)
			op.Group, op.Summary, op.Code = "Flow", "For a test.", interp.Code{Run: func(*interp.Batch) {}}
			if err := r.d.Catalog().Add(op); err != nil {
				t.Fatal(err)
			}
			r.addAt(100, 200, "OnSpawn")
			r.pull("on_spawn/port/"+graph.DefaultPort, 350, 200, op.Name)
			key := r.c.singleSelected()
			r.pull(key+"/port/"+op.ControlPorts[1], 700, 400, "Once")
			r.pull(key+"/port/"+op.ControlPorts[0], 700, 100, "Once")
			r.written(`"out": "` + op.ControlPorts[1] + `"`)

			var ports []string
			for _, w := range r.c.diagram.wires {
				if w.From.Node == key {
					ports = append(ports, w.From.Name)
				}
			}
			if !slices.Equal(ports, op.ControlPorts) {
				t.Errorf("wires leave %v, want %v", ports, op.ControlPorts)
			}
			if r.d.IsRoot(key) || Describe(r.d, key) != ops.Words(op.Name) {
				t.Errorf("on an edge it is described as %q in\n%s", Describe(r.d, key), r.d.Bytes())
			}
		})
	}
}
