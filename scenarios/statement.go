package scenarios

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// statement is one line of a scenario.
type statement struct {
	place
	// keyword is in lower case. It is empty for items, comments and blank lines.
	keyword string
	// text is the line after its keyword.
	text string
	// whole is the line as it was written.
	whole string
}

// The keywords that are neither settings nor cues.
const (
	titleWord   = "title"
	summaryWord = "summary"
)

// keywords returns every word that can begin a line, sorted.
func keywords() []string {
	words := []string{titleWord, summaryWord}
	words = slices.AppendSeq(words, maps.Keys(opWords))
	words = append(words, cueWords[:]...)
	for _, s := range settings {
		words = append(words, s.name)
	}
	slices.Sort(words)
	return words
}

func isKeyword(word string) bool {
	return isSetting(word) || word == titleWord || word == summaryWord || slices.Contains(cueWords[:], word)
}

// statements yields the lines of text, whose line ends are all \n.
func statements(source, text string) iter.Seq[statement] {
	return func(yield func(statement) bool) {
		at := place{source: source}
		for line := range strings.Lines(text) {
			at.line++
			keyword, rest := cutKeyword(strings.TrimSpace(line))
			if !yield(statement{at, keyword, rest, line}) {
				return
			}
		}
	}
}

// cutKeyword splits "limit 3/1s", "Limit: 3/1s" or "limit = 3/1s".
func cutKeyword(line string) (keyword, rest string) {
	if line == "" || isDigit(line[0]) {
		return "", line
	}
	word, rest := cutField(line)
	if strings.Contains(word, "@") {
		return "", line
	}
	if end := strings.IndexAny(word, ":="); end >= 0 {
		word, rest = word[:end], line[end:]
	}
	word = strings.ToLower(word)
	if !isKeyword(word) {
		return "", line
	}
	if rest != "" && (rest[0] == ':' || rest[0] == '=') {
		rest = strings.TrimSpace(rest[1:])
	}
	return word, rest
}

// cutField splits off the first word of text, which starts with no space.
func cutField(text string) (field, rest string) {
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimSpace(text[end:])
}

// uncommented drops a trailing comment from text that is not prose.
func uncommented(text string) string {
	text, _, _ = strings.Cut(text, "#")
	return strings.TrimSpace(text)
}

// withUnixLineEnds turns the line ends of Windows and the old Mac OS into \n.
func withUnixLineEnds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
