// Alone runs a behavior in a game that has its own entities and its own tick
// rate, with nothing else of Pinwheel. Try: go run ./examples/alone
package main

import (
	"embed"
	"fmt"
	"log"

	"pinwheel/behavior"
)

//go:embed miner.behavior
var files embed.FS

type miner struct{ ore int }

func main() {
	miners := map[behavior.Entity]*miner{}
	catalog, err := behavior.NewCatalog(behavior.Op{
		Name: "Dig", Summary: "Digs some ore.",
		In: []behavior.Pin{{Name: "amount", Type: behavior.FloatType}},
		Run: func(c *behavior.Call) error {
			miners[c.Entity()].ore += int(c.In("amount").Float())
			return nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	rt, err := behavior.NewRuntime(catalog, behavior.Options{Files: files, Rate: 2})
	if err != nil {
		log.Fatal(err)
	}
	e, err := rt.Add("miner.behavior", "Miner")
	if err != nil {
		log.Fatal(err)
	}
	miners[e] = &miner{}

	for tick := 1; tick <= 8; tick++ {
		if err := rt.SetVar(e, "laden", behavior.BoolValue(miners[e].ore >= 4)); err != nil {
			log.Fatal(err)
		}
		if faults := rt.Step(); faults != nil {
			log.Print(faults) // the game goes on
		}
		fmt.Println(tick, rt.State(e), miners[e].ore)
	}
}
