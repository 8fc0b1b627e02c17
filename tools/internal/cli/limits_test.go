//go:build linux && !race

package cli

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	memoryCap = 3 << 30
	timeCap   = 3 * time.Minute // against a hang; it says nothing of speed
	childArgs = "PINWHEEL_CAPPED_ARGS"
)

// TestCappedChild is not a test: it is the command line, in the process that capped starts.
func TestCappedChild(t *testing.T) {
	if os.Getenv(childArgs) == "" {
		t.Skip("runs only as a child")
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: memoryCap, Max: memoryCap}); err != nil {
		t.Fatal(err)
	}
	got := pinwheel(strings.Split(os.Getenv(childArgs), "\n")...)
	const tail = 2000
	fmt.Println("status", got.status, got.stderr[:min(tail, len(got.stderr))])
	if _, faults, ok := strings.Cut(got.stdout, `"faults"`); ok {
		fmt.Println("faults", faults[:min(tail, len(faults))])
	}
}

func capped(t *testing.T, args ...string) string {
	ctx, cancel := context.WithTimeout(t.Context(), timeCap)
	defer cancel()
	child := exec.CommandContext(ctx, os.Args[0], "-test.run=^TestCappedChild$")
	child.Env = append(os.Environ(), childArgs+"="+strings.Join(args, "\n"))
	out, err := child.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %.2000s", err, out)
	}
	return string(out)
}

type files = map[string]string

func repeated(count int, format string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(format)
	}
	return strings.Join(items, ",")
}

func behaving(body string) files {
	return files{
		"scenes/main.scene": `{"version": 1, "entities": [{"name": "E", "components": {"behavior_graph": {"graph_path": "0.behavior"}}}]}`,
		"assets/0.behavior": `{"version": 1, ` + body + "}",
	}
}

// fan is a flow that runs its last node that many times, and so about as many nodes again for each thousand.
func fan(last string, runs int) string {
	edges := []string{repeated(runs/1000, `{"from": "t", "to": "hub"}`), repeated(1000, `{"from": "hub", "to": "last"}`), repeated(runs%1000, `{"from": "t", "to": "last"}`)}
	return `"nodes": [{"id": "t", "op": "OnSpawn"}, {"id": "hub", "op": "Sequence"}, {"id": "last", ` + last + `}], "edges": [` + strings.Trim(strings.Join(edges, ","), ",") + "]"
}

// Each limit, by how far it is passed: 0 or 1.
func limits() map[string]func(over int) files {
	return map[string]func(int) files{
		"limit of 32 MiB": func(over int) files {
			return files{"scenes/main.scene": `{"version": 1}` + strings.Repeat(" ", 32<<20-14+over)}
		},
		"limit of 128": func(over int) files {
			return behaving(`"editor": {"deep": ` + strings.Repeat("[", 126+over) + strings.Repeat("]", 126+over) + "}")
		},
		"limit of 20,000 nodes": func(over int) files {
			count := 19_999 + over
			return behaving(`"nodes": [{"id": "0", "op": "OnTick"}, ` + repeated(count, `{"id": "@", "op": "Once"}`) + `], "edges": [` + repeated(count, `{"from": "#", "to": "@"}`) + "]")
		},
		"limit of 256 tasks": func(over int) files {
			depth := 255 + over
			return behaving(`"root": "0", "nodes": [` + repeated(depth, `{"id": "#", "op": "Sequence", "children": ["@"]}`) + fmt.Sprintf(`, {"id": "%d", "op": "Hold"}]`, depth))
		},
		"limit of 32": func(over int) files {
			all := behaving("")
			for i := range 32 + over {
				all[fmt.Sprintf("assets/%d.behavior", i)] = fmt.Sprintf(`{"version": 1, "root": "s", "nodes": [{"id": "s", "op": "Subtree", "params": {"path": "%d.behavior"}}]}`, i+1)
			}
			all[fmt.Sprintf("assets/%d.behavior", 32+over)] = `{"version": 1}`
			return all
		},
		"limit of 1,000,000": func(over int) files { return behaving(fan(`"op": "Sequence"`, 999_000+over)) },
		"limit of 200,000 entities": func(over int) files {
			return files{"scenes/main.scene": `{"version": 1, "entities": [` + repeated(200_000+over, `{"name": "#"}`) + "]}"}
		},
		"at its limit of 200,000": func(over int) files {
			all := behaving(fan(`"op": "SpawnEntity", "params": {"prefab_id": "p"}, "in": {"at": {"value": [0, 0]}}`, 199_999+over))
			all["assets/prefabs/p.prefab"] = `{"version": 1}`
			return all
		},
		"limited to 100,000 events": func(over int) files { return behaving(fan(`"op": "EmitEvent", "params": {"name": "x"}`, 100_000+over)) },
		"limit of 8,192": func(over int) files {
			var data bytes.Buffer
			_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, 8192+over, 8192)))
			return files{"scenes/main.scene": `{"version": 1}`, "assets/big.png": data.String()}
		},
		"16 million": func(over int) files {
			var data bytes.Buffer
			zipped := zlib.NewWriter(&data)
			_, _ = zipped.Write(make([]byte, 4*4000*(4000+over)))
			_ = zipped.Close()
			return files{"scenes/main.scene": `{"version": 1, "entities": [{"name": "Map", "components": {"tilemap": {"path": "big.tmj"}}}]}`, "assets/big.tmj": fmt.Sprintf(`{"orientation": "orthogonal", "width": 4000, "height": %[1]d, "tilewidth": 8, "tileheight": 8, "tilesets": [],
				"layers": [{"type": "tilelayer", "name": "a", "width": 4000, "height": %[1]d, "encoding": "base64", "compression": "zlib", "data": "%s"}]}`, 4000+over, base64.StdEncoding.EncodeToString(data.Bytes()))}
		},
	}
}

func TestEachLimitJustUnderAndJustOver(t *testing.T) {
	for message, project := range limits() {
		t.Run(message, func(t *testing.T) {
			for over := range 2 {
				dir := t.TempDir()
				for name, text := range project(over) {
					writeFile(t, filepath.Join(dir, name), []byte(text))
				}
				got := capped(t, "sim", dir, "--frames", "1", "--brief")
				if over == 0 && (!strings.HasPrefix(got, "status 0") || strings.Contains(got, "faults")) || over == 1 && !strings.Contains(got, message) {
					t.Errorf("over by %d: %.700s", over, got)
				}
			}
		})
	}
}

// Each of these slips is a few nodes, and grows without end.
func TestARunawayGameIsAFaultAndNoCrash(t *testing.T) {
	const edge = `, "edges": [{"from": "start", "to": "act"}, {"from": "on", "to": "act"}]`
	for message, nodes := range map[string]string{
		"limit of 1,000,000 commands": `{"id": "on", "op": "OnEvent", "params": {"name": "x"}}, {"id": "act", "op": "EmitEvent", "params": {"name": "x"}}`,
		"limit of 4,000,000 pairs":    `{"id": "on", "op": "OnCollision"}, {"id": "act", "op": "SpawnEntity", "params": {"prefab_id": "p"}, "in": {"at": {"value": [0, 0]}}}`,
	} {
		dir, all := t.TempDir(), behaving(`"nodes": [{"id": "start", "op": "OnSpawn"}, `+nodes+"]"+edge)
		all["assets/prefabs/p.prefab"] = `{"version": 1, "components": {"collider": {}, "behavior_graph": {"graph_path": "0.behavior"}}}`
		all["scenes/main.scene"] = `{"version": 1, "entities": [` + repeated(100, `{"name": "#", "prefab": "p"}`) + "]}"
		for name, text := range all {
			writeFile(t, filepath.Join(dir, name), []byte(text))
		}
		if got := capped(t, "sim", dir, "--frames", "4", "--brief"); !strings.HasPrefix(got, "status 0") || !strings.Contains(got, message) {
			t.Errorf("%s: %.2500s", message, got)
		}
	}
}
