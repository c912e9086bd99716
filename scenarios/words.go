package scenarios

import (
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	everyWord  = "every"
	everyUsage = "every follows a range, as in 0..10s every 250ms"
)

// skipSpace drops leading white space.
func skipSpace(text string) string { return strings.TrimLeftFunc(text, unicode.IsSpace) }

// cutWord splits text before its first space or stop.
func cutWord(text string, stop func(rune) bool) (word, rest string) {
	for i, r := range text {
		if ('0' > r || r > '9') && (stop(r) || unicode.IsSpace(r)) {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

func endsKey(r rune) bool { return r == ',' || r == ';' || r == '[' || r == ']' }

func endsTime(r rune) bool { return endsKey(r) || r == '#' }

// closingQuotes gives the marks that can close a key, by the one that opens it.
var closingQuotes = map[rune]string{'"': `"”`, '“': `”"`, '„': `“”`, '\'': `'’`, '‘': `’'`}

// cutKey splits off the key, if any, of the item that text starts with.
func cutKey(text string) (key, rest string, keyed bool, err error) {
	if first, size := utf8.DecodeRuneInString(text); !isDigit(text[0]) && closingQuotes[first] != "" {
		key, rest, err = cutQuotedKey(text, size, closingQuotes[first])
		return key, rest, true, err
	}
	_, rest = cutWord(text[bracketedHost(text):], endsKey)
	word := text[:len(text)-len(rest)]
	if after, spaced := strings.CutPrefix(skipSpace(rest), "@"); spaced {
		if _, isOp := opWords[strings.ToLower(word)]; !isOp {
			return word, skipSpace(after), true, nil
		}
	}
	at := strings.LastIndexByte(word, '@')
	if at < 0 {
		return "", text, false, nil
	}
	return word[:at], skipSpace(text[at+1:]), true, nil
}

func cutQuotedKey(text string, opener int, closers string) (key, rest string, err error) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil {
		if rest, ends := strings.CutPrefix(text[len(quoted):], "@"); ends {
			key, err = strconv.Unquote(quoted)
			return key, skipSpace(rest), err
		}
	}
	for i, r := range text[opener:] {
		if strings.ContainsRune(closers, r) {
			if rest, ends := strings.CutPrefix(skipSpace(text[opener+i+utf8.RuneLen(r):]), "@"); ends {
				return text[opener : opener+i], skipSpace(rest), nil
			}
		}
	}
	return "", "", errors.New(`quotes go round a key that is followed by its time, as in "two words"@5`)
}

// bracketedHost returns the length of the brackets that start a key such as
// [::1]:80@5, or zero if text starts otherwise.
func bracketedHost(text string) int {
	if text[0] != '[' {
		return 0
	}
	host, rest := cutWord(text[1:], endsTime)
	if !strings.HasPrefix(rest, "]") || strings.Contains(host, "@") {
		return 0
	}
	if after, _ := cutWord(rest[1:], endsTime); !strings.Contains(after, "@") {
		return 0
	}
	return len(text) - len(rest) + 1
}

// cutTimes splits off the part of an item after its key, closing up the spaces
// in "250 ms", "999 x 100" and "0 .. 10 every 2".
func cutTimes(text string) (word, rest string) {
	const mostPieces = 12
	word, rest = cutWord(text, endsTime)
	for range mostPieces {
		ahead := skipSpace(rest)
		if word == "" || ahead == "" || isDigit(ahead[0]) && isDigit(word[len(word)-1]) {
			break
		}
		next, after := cutWord(ahead, endsTime)
		if next == "" || !continues(word, next) || strings.Contains(next, "@") || strings.HasPrefix(skipSpace(after), "@") {
			break
		}
		word, rest = word+next, after
	}
	return word, rest
}

// continues reports whether next is more of the same item as word.
func continues(word, next string) bool {
	word, next = plainSigns.Replace(strings.ToLower(word)), plainSigns.Replace(strings.ToLower(next))
	if !isDigit(word[0]) && word[0] != '-' && word[0] != '.' {
		return false
	}
	for _, sign := range [...]string{"x", "..", everyWord} {
		after, starts := strings.CutPrefix(next, sign)
		if strings.HasSuffix(word, sign) || starts && (after == "" || isDigit(after[0])) {
			return true
		}
	}
	name, _, _ := strings.Cut(next, "..")
	name, _, _ = strings.Cut(name, "x")
	_, isUnit := unitNamed(name)
	return isUnit && isDigit(word[len(word)-1])
}
