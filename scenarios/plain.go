package scenarios

import (
	"math"

	"example.com/ratelab/algos"
)

// cutPlain is the quick way through a long list. It takes an item such as 100 or
// alice@100, if another like it follows or nothing does.
func (d dialect) cutPlain(text string) (key string, at algos.Time, rest string, plain bool) {
	const mostDigits = 18 // that cannot overflow
	key = plainKey(text)
	if key != "" {
		text = text[len(key)+len("@"):]
	}
	var n algos.Time
	end := 0
	for ; end < min(len(text), mostDigits) && isDigit(text[end]); end++ {
		n = n*10 + algos.Time(text[end]-'0')
	}
	if end == 0 || n > math.MaxInt64/d.unit || key != "" && !d.timed {
		return "", 0, "", false
	}
	rest = text[end:]
	next := rest
	for next != "" && (next[0] == ' ' || next[0] == ',') {
		next = next[1:]
	}
	plain = next == "" || len(next) < len(rest) && (isDigit(next[0]) || plainKey(next) != "")
	return key, n * d.unit, rest, plain
}

// plainKey returns the key that text starts with, if it has only everyday characters.
func plainKey(text string) string {
	for i := range len(text) {
		switch c := text[i]; {
		case c == '@':
			return text[:i]
		case isDigit(c), 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z':
		case c != '.' && c != '/' && c != ':' && c != '_' && c != '-':
			return ""
		}
	}
	return ""
}
