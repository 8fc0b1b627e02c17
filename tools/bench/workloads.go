package main

import (
	"embed"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"strings"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

//go:embed graphs
var graphs embed.FS

// files is a project of a scene of count entities, and the graph that the first one runs.
func files(count int, components func(i int) string) []project.Change {
	var scene strings.Builder
	for i := range count {
		fmt.Fprintf(&scene, `,{"name": "e%d", "components": {%s}}`+"\n", i, components(i))
	}
	changes := []project.Change{{Path: project.ScenePath("main"), Data: []byte(`{"version": 1, "entities": [` + strings.TrimPrefix(scene.String(), ",") + "]}")}}
	entries, _ := graphs.ReadDir("graphs")
	for _, entry := range entries {
		if strings.Contains(components(0), `"`+entry.Name()) {
			changes = append(changes, graphFile(entry.Name()))
		}
	}
	return changes
}

func graphFile(name string) project.Change {
	data, _ := graphs.ReadFile("graphs/" + name)
	return project.Change{Path: "assets/" + name, Data: data}
}

func behaviorJSON(graph, overrides string) string {
	return fmt.Sprintf(`"behavior_graph": {"graph_path": "%s.behavior", "overrides": {%s}}`, graph, overrides)
}

func motionJSON(at, velocity geom.Vec2) string {
	return fmt.Sprintf(`"transform": {"position": [%v, %v]}, "velocity": {"x": %v, "y": %v}, `, at.X, at.Y, velocity.X, velocity.Y)
}

func load(changes []project.Change) *project.Content {
	content := world.Load(world.Catalog(), changes)
	if len(content.Problems) > 0 {
		log.Fatal(content.Problems)
	}
	return content
}

// A flock is the steering workloads' entities, as hand-written Go would keep them.
type flock struct {
	pos, vel     []geom.Vec2
	speed, phase []float64
	frame        int
}

// newFlock scatters entities so that half are within 200 of the target, mixed at random.
func newFlock(count int) *flock {
	f, random := &flock{}, rand.New(rand.NewPCG(1, 2))
	for range count {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		distance := 100 + 90*random.Float64() + 200*float64(random.IntN(2))
		f.pos, f.vel = append(f.pos, geom.V(cos, sin).Scale(distance)), append(f.vel, geom.V(40*sin, 40*cos))
		f.speed, f.phase = append(f.speed, 30+60*random.Float64()), append(f.phase, 2*math.Pi*random.Float64())
	}
	return f
}

func steerFiles(graph string, count int) []project.Change {
	f := newFlock(count)
	return files(count, func(i int) string {
		overrides := fmt.Sprintf(`"go": {"s": %v}`, f.speed[i])
		if graph == "steer-trig" {
			overrides += fmt.Sprintf(`, "angle": {"b": %v}`, f.phase[i])
		}
		return motionJSON(f.pos[i], f.vel[i]) + behaviorJSON(graph, overrides)
	})
}

func guardFiles(count int) []project.Change {
	return files(count, func(int) string { return behaviorJSON("guard", "") })
}

// swarmFiles gives each entity 32 by 32 pixels of room, whatever their number.
func swarmFiles(count int) []project.Change {
	random, side := rand.New(rand.NewPCG(3, 4)), 32*math.Sqrt(float64(count))
	return files(count, func(int) string {
		at := geom.V(random.Float64(), random.Float64()).Scale(side)
		return motionJSON(at, geom.Vec2{}) + `"tags": ["bug"], "collider": {"size": [8, 8]}, ` + behaviorJSON("swarm", "")
	})
}

func spawnerFiles(count int) []project.Change {
	changes := files(count, func(i int) string {
		return motionJSON(geom.V(0, 20*float64(i)), geom.Vec2{}) + behaviorJSON("spawner", "")
	})
	spark := `{"version": 1, "components": {"tags": ["spark"], "collider": {"radius": 2}, ` + behaviorJSON("spark", "") + "}}"
	return append(changes, graphFile("spark.behavior"), project.Change{Path: project.PrefabPath("spark"), Data: []byte(spark)})
}

// chainFiles is one behavior of that many nodes: flows of a trigger, a read, a sum and a write.
func chainFiles(nodes int) []project.Change {
	var list, edges strings.Builder
	for i := range nodes / 4 {
		fmt.Fprintf(&list, `,{"id": "t%[1]d", "op": "OnTick"}, {"id": "p%[1]d", "op": "GetPosition"},
			{"id": "m%[1]d", "op": "MathVec2", "params": {"op": "Add"}, "in": {"a": {"from": "p%[1]d"}, "b": {"value": [%[1]d, 1]}}},
			{"id": "s%[1]d", "op": "SetVelocity", "in": {"vel": {"from": "m%[1]d"}}}`, i)
		fmt.Fprintf(&edges, `,{"from": "t%[1]d", "to": "s%[1]d"}`, i)
	}
	text := fmt.Sprintf(`{"version": 1, "nodes": [%s], "edges": [%s]}`, list.String()[1:], edges.String()[1:])
	return append(files(1, func(int) string { return behaviorJSON("chain", "") }), project.Change{Path: "assets/chain.behavior", Data: []byte(text)})
}
