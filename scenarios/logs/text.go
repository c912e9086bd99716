package logs

import "bytes"

// bareTimePattern finds a date with its time of day and zone, or nginx's $msec.
var bareTimePattern = lazyPattern(`(?:\d{4}[-/]\d\d[-/]\d\d(?:T| | - )|\d\d/[A-Z][a-z][a-z]/\d{4}:)\d\d:\d\d:\d\d` +
	`(?:\.\d+|,\d{3} )?(?: ?[AP]M\b)?(?:Z| ?[+-]\d\d:?\d\d\b)?|\b[12]\d{9}\.\d{3,9}\b`)

// maxTimeOffset is how far into a line its time is looked for.
const maxTimeOffset = 1 << 10

// textDialect reads any line with a time and an address, as from an AWS load
// balancer, a logfmt logger or an nginx format of one's own.
var textDialect = dialect{
	cut: cutTextLine, noTime: "it has no date and time", mixed: true,
	fields: []webField{{"client", addressNames, textClient}, methodField, pathField, urlField},
}

func cutTextLine(text []byte) (line webLine, ok bool) {
	at := bareTimePattern().FindIndex(text[:min(len(text), maxTimeOffset)])
	if at == nil {
		return line, false
	}
	return webLine{text[:at[0]], text[at[0]:at[1]], text[at[1]:]}, true
}

func textClient(l webLine) []byte {
	if address := firstAddress(l.before); address != nil {
		return address
	}
	return firstAddress(l.after)
}

// isTextLog asks most lines, as one with a time and an address could be in any text.
func isTextLog(head [][]byte) bool {
	return mostly(withoutRemarks(head), func(text []byte) bool {
		line, ok := cutTextLine(text)
		return ok && textClient(line) != nil
	})
}

// nthWord returns a word of a line, counting from one. Quoted text is one word.
func nthWord(text []byte, n int) []byte {
	var space [32][]byte
	if words := splitWords(space[:0], text, n); len(words) == n {
		return clientAddress(words[n-1])
	}
	return nil
}

// valueAfter returns what follows a label such as user=, up to a space or in quotes.
func valueAfter(text, label []byte) (value []byte, found bool) {
	for {
		before, after, ok := bytes.Cut(text, label)
		text = after
		switch {
		case !ok:
			return nil, false
		case len(before) > 0 && !isGap(rune(before[len(before)-1])):
		case bytes.HasPrefix(after, []byte(`"`)):
			value, _ = cutQuoted(after)
			return value, true
		default:
			if end := bytes.IndexAny(after, " \t"); end >= 0 {
				return after[:end], true
			}
			return after, true
		}
	}
}
