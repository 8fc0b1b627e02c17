package source

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Comparing costs the product of two lengths, for every candidate.
const (
	longestHinted  = 200
	mostCandidates = 2000
)

// Hint is `; did you mean "X"?` for the candidate nearest to word, or "" if
// none is near. It is made to end a message.
func Hint(word string, candidates []string) string {
	if len(word) > longestHinted {
		return ""
	}
	folded := strings.ToLower(strings.TrimSpace(word))
	best, bestDistance := "", max(2, len(folded)/3)+1
	for _, candidate := range candidates[:min(len(candidates), mostCandidates)] {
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

// HintOrList is Hint, or when nothing is near, the whole of a short list.
func HintOrList(word string, candidates []string) string {
	if hint := Hint(word, candidates); hint != "" || len(candidates) == 0 || len(candidates) > 16 {
		return hint
	}
	return "; the choices are " + strings.Join(candidates, ", ")
}
