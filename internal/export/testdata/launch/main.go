// Launch becomes the program that its arguments name, so that a window test can
// run a file that the test itself has made.
package main

import (
	"log"
	"os"
	"syscall"
)

func main() { log.Fatal(syscall.Exec(os.Args[1], os.Args[1:], os.Environ())) }
