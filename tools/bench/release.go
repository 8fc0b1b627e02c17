package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"pinwheel/internal/game/project"
)

//go:embed probe/main.go
var probeSource []byte

// The times that a probe prints.
const (
	loadTime = iota
	frameTime
	behaviorTime
)

// against races this tree against an earlier commit. Each round starts a probe that was built from each.
func (b bench) against(commit string) {
	work, err := os.MkdirTemp("", "pinwheel-bench")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(work)
	earlier, current := buildProbes(commit, work)
	for i, m := range []struct {
		name, target         string
		files                []project.Change
		time, untimed, cores int
	}{
		{"busy machines", "3×", busyMachines().files(10_000), behaviorTime, settleFrames, 1},
		{"busy trees", "3×", busyTrees().files(10_000), behaviorTime, settleFrames, 1},
		{"steer", "1×", steerFiles("steer", 10_000), behaviorTime, 1, 1},
		{"spawning, whole frame", "1×", spawnerFiles(2000), frameTime, settleFrames, 1},
		{"swarm, whole frame of 100,000 entities", "2×", swarmFiles(100_000), frameTime, 1, 1},
		{"the same on two cores", "16.7 ms", swarmFiles(100_000), frameTime, 1, 2},
		{"loading 100,000 entities", "1.5×", steerFiles("steer", 100_000), loadTime, 0, 1},
		{"loading 20,000 nodes", "1×", chainFiles(20_000), loadTime, 0, 1},
	} {
		store, err := project.Create(filepath.Join(work, fmt.Sprint("project", i)))
		if err == nil {
			err = store.Apply(m.files...)
		}
		if err != nil {
			log.Fatal(err)
		}
		probe := func(program string) contender {
			return func() time.Duration { return runProbe(program, store.Dir, m.untimed, m.cores)[m.time] }
		}
		r := alternate(max(3, b.rounds/3), probe(earlier), probe(current))
		row(m.name+", against "+commit, times(r.ratio(0, 1))+" faster", m.target, millis(r.time(1))+" and "+millis(r.time(0)))
	}
}

func buildProbes(commit, work string) (earlier, current string) {
	tree := filepath.Join(work, "tree")
	earlier, current = filepath.Join(work, "earlier"), filepath.Join(work, "current")
	output(exec.Command("git", "clone", "--quiet", "--shared", "--no-checkout", ".", tree))
	output(exec.Command("git", "-C", tree, "checkout", "--quiet", commit))
	if err := os.WriteFile(filepath.Join(tree, "tools", "probe.go"), probeSource, 0o666); err != nil {
		log.Fatal(err)
	}
	output(exec.Command("go", "build", "-C", tree, "-o", earlier, "tools/probe.go"))
	output(exec.Command("go", "build", "-o", current, "./tools/bench/probe"))
	return earlier, current
}

func runProbe(program, dir string, untimed, cores int) (spent [3]time.Duration) {
	probe := exec.Command(program, dir, fmt.Sprint(untimed), "20")
	probe.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", cores))
	if _, err := fmt.Fscan(bytes.NewReader(output(probe)), &spent[loadTime], &spent[frameTime], &spent[behaviorTime]); err != nil {
		log.Fatal(err)
	}
	return spent
}

func output(command *exec.Cmd) []byte {
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		log.Fatalf("%v: %v", command, err)
	}
	return out
}
