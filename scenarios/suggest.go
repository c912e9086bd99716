package scenarios

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Unknown is the error for a word that is not one of the known ones. It
// suggests the nearest, or lists them all if none is near.
func Unknown(what, word string, known []string) error {
	if near, found := nearest(word, known); found {
		return fmt.Errorf("unknown %s %s: did you mean %s?", what, quote(word), near)
	}
	return fmt.Errorf("unknown %s %s: choose from %s", what, quote(word), strings.Join(known, ", "))
}

// nearest returns the known word that word is most likely a slip for.
func nearest(word string, known []string) (near string, found bool) {
	if len(word) > longestQuote {
		return "", false
	}
	word = strings.ToLower(word)
	letters := utf8.RuneCountInString(word)
	best := min(max(2, letters/3), letters-1) + 1
	const short = 4
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(word, candidate)
		// Two changes turn a short word into quite another, unless they swap letters.
		if letters <= short && distance > 1 && sortedLetters(word) != sortedLetters(candidate) {
			distance = math.MaxInt
		}
		if letters >= 3 && strings.Contains(candidate, word) {
			distance = min(distance, 1)
		}
		if distance < best {
			near, best = candidate, distance
		}
	}
	return near, near != ""
}

func sortedLetters(word string) string { return string(slices.Sorted(slices.Values([]rune(word)))) }
