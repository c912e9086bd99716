package view

import (
	"strings"
	"unicode"
)

// Safe returns a user's text with nothing in it that a terminal would act on.
// White space becomes a plain space; other control characters, those that
// reorder text, and invalid bytes become the replacement character.
func Safe(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
