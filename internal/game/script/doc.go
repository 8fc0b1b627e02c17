// Package script runs entities' Lua scripts, so that they can be rewound and
// cannot harm the game.
//
// Three rules make that so. A file's own code runs once, cut off from the game,
// and all that it builds is read-only from then on (module.go). What a script
// remembers is in its table `state`, which is written to an immutable image
// after each frame that changed it (image.go). And all work, in Lua or in Go,
// is charged to a budget that counts steps, never time (limits.go). The
// interpreter has no hooks for assignments or `..`, so those are compiled into
// calls (rewrite.go, guards.go).
package script
