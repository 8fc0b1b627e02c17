//go:build pinwheel_player

package main

import "pinwheel/tools"

// A web export's player leaves the sample out, to keep the download small.
func main() { tools.Main(tools.Options{}) }
