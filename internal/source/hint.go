package source

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// An edit distance takes time in the product of two lengths, so both inputs are limited.
const (
	maxHintLength = 200
	maxCandidates = 2000
)

// Hint returns `; did you mean "X"?` for the candidate nearest to word, or "" if
// none is near. Append it to a message.
func Hint(word string, candidates []string) string {
	if len(word) > maxHintLength {
		return ""
	}
	folded := strings.ToLower(strings.TrimSpace(word))
	best, bestDistance := "", max(2, len(folded)/3)+1
	for _, candidate := range candidates[:min(len(candidates), maxCandidates)] {
		if gap := len(candidate) - len(folded); candidate == word || max(gap, -gap) > bestDistance {
			continue
		}
		distance := levenshtein.ComputeDistance(folded, strings.ToLower(candidate))
		if distance < len(candidate) && (distance < bestDistance || distance == bestDistance && candidate < best) {
			best, bestDistance = candidate, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// HintOrList is Hint, but when nothing is near it lists the candidates, if they are few.
func HintOrList(word string, candidates []string) string {
	if hint := Hint(word, candidates); hint != "" || len(candidates) == 0 || len(candidates) > 16 {
		return hint
	}
	return "; the choices are " + strings.Join(candidates, ", ")
}
