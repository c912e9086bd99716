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
		case IsControl(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// IsControl reports whether a terminal would act on r, or reorder text for it.
func IsControl(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
