//go:build !linux

package view

func silenceALSA() {}
