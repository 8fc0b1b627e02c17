package ui_test

import (
	"errors"
	"testing"

	"pinwheel/editor/internal/ui"
)

func TestAnErrorBecomesASentence(t *testing.T) {
	for text, shown := range map[string]string{
		"élan is taken":          "Élan is taken.",
		"main.scene is missing.": "main.scene is missing.",
		"one fails\ntwo fails":   "One fails; two fails.",
	} {
		want(t, text, ui.Sentence(errors.New(text)), shown)
	}
}
