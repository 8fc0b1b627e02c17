// Package plural writes counts for messages.
package plural

import (
	"fmt"
	"strings"
)

// Count is a number with a regular English noun, as in "1 entity" or "2 entities".
func Count[N int | int64](n N, noun string) string {
	stem, endsInY := strings.CutSuffix(noun, "y")
	switch {
	case n == 1:
	case endsInY && strings.TrimRight(stem, "aeiou") == stem:
		noun = stem + "ies"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
