//go:build !windows && !js

package console

func attach() {}

func alert(_, _ string) {}
