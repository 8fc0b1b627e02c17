// Package dom has what Go code in a page needs besides syscall/js. It is empty on other systems.
package dom
