// Package script runs entities' Lua scripts, so that they can be rewound and
// cannot freeze the game. It does so by three rules:
//
//   - A file's own code runs once, with no access to the game, and all that it
//     builds is read-only afterwards (module.go).
//   - What a script remembers is in its table `state`, which is serialized
//     after each frame that changed it (state.go).
//   - All work, in Lua or in Go, is charged to a budget that counts steps and
//     never time (budget.go).
//
// The interpreter has no hooks for assignments or operators, so the syntax
// tree is rewritten to call guards: Go functions that enforce the rules
// (rewrite.go, guards.go). The rewriting also avoids the forms that the
// interpreter's compiler gets wrong (workarounds.go).
package script
