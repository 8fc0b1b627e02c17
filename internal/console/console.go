// Package console gets messages to a person who did not start the program from a terminal: a
// Windows game has no console of its own, and a player in a browser does not read the browser's.
package console

// Attach makes standard output and standard error reach the terminal that started the program, if one did.
func Attach() { attach() }

// Alert shows why the program has failed, where standard error would not be seen. Print it there too.
func Alert(title, message string) { alert(title, message) }
