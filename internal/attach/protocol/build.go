package protocol

import (
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"

	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/digest"
	"pinwheel/internal/game/world"
)

// version rises with each change to the messages.
const version = 1

// A Build is what two programs must have in common to run the same game.
type Build struct {
	Protocol   int
	Release    string            // of Pinwheel, or "" if the go command recorded none
	Components uint64            // a digest of their declarations
	Ops        map[string]uint64 // likewise, for each
}

// BuildOf describes this program, which has a catalog of ops.
func BuildOf(catalog *ops.Catalog) Build {
	b := Build{Protocol: version, Release: release(), Ops: map[string]uint64{}}
	for _, op := range catalog.Ops() {
		declaration := fmt.Sprint(op.Kind, op.State)
		for _, pins := range []ops.Pins{op.In, op.Out, op.Params} {
			declaration += "\n"
			for _, p := range pins {
				declaration += fmt.Sprintf("%q%q%q%q", p.Name, p.Type, p.Default, p.Choices)
			}
		}
		b.Ops[op.Name] = digest.Text(declaration)
	}
	var names []string
	for _, t := range world.ComponentTypes() {
		for _, f := range t.Fields {
			names = append(names, t.Name+"."+f.Name)
		}
	}
	b.Components = digest.Text(strings.Join(names, " "))
	return b
}

func release() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append([]*debug.Module{&info.Main}, info.Deps...) {
			if module.Path == "pinwheel" && module.Replace == nil && module.Version != "(devel)" {
				return module.Version
			}
		}
	}
	return ""
}

// Accepts returns an error if a client's build cannot follow this one, a host's.
func (b Build) Accepts(client Build) error {
	if b.Release != "" && client.Release != "" && b.Release != client.Release {
		return fmt.Errorf("the game runs on Pinwheel %s, and this editor is %s; attach with the program that runs the game", b.Release, client.Release)
	}
	if b.Protocol != client.Protocol || b.Components != client.Components {
		return errors.New("the game runs on another version of Pinwheel; attach with the program that runs the game")
	}
	either := maps.Clone(b.Ops)
	maps.Copy(either, client.Ops)
	differing := slices.DeleteFunc(slices.Sorted(maps.Keys(either)), func(name string) bool { return b.Ops[name] == client.Ops[name] })
	if len(differing) == 0 {
		return nil
	}
	const mostNamed = 5
	if len(differing) > mostNamed {
		differing = append(differing[:mostNamed], fmt.Sprintf("and %d more", len(differing)-mostNamed))
	}
	return fmt.Errorf("the game and this editor have different ops (%s); attach with the program that runs the game", strings.Join(differing, ", "))
}
