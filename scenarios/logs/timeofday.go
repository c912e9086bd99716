package logs

import (
	"bytes"

	"example.com/ratelab/algos"
)

// dayTime is a time of day, and the step that it was written to.
type dayTime struct{ elapsed, step algos.Time }

// cutTimeOfDay cuts text around its time of day. It is done by hand because the
// parts on either side seldom change, and need not be parsed again.
func cutTimeOfDay(text []byte) (before []byte, day dayTime, after []byte, ok bool) {
	colon := bytes.IndexByte(text, ':')
	if colon < 0 {
		return text, dayTime{step: algos.Day}, nil, len(text) > 0
	}
	start := colon
	for start > 0 && isDigit(text[start-1]) {
		start--
	}
	if colon-start == len("2006") { // as in 02/Jan/2006:15:04:05
		start, colon = colon+1, colon+len(":15")
	}
	if colon == start || colon-start > 2 || colon >= len(text) || !allDigits(text[start:colon]) {
		return nil, day, nil, false
	}
	hour := valueOf(text[start:colon])
	minute, after, ok := cutSixtieths(text[colon:])
	if !ok {
		return nil, day, nil, false
	}
	day = dayTime{minute * algos.Minute, algos.Minute}
	if second, rest, ok := cutSixtieths(after); ok {
		day.elapsed, day.step, after = day.elapsed+second*algos.Second, algos.Second, rest
		if len(after) > 1 && (after[0] == '.' || after[0] == ',') {
			var digits []byte
			digits, after = cutDigits(after[1:])
			fraction, _ := number{fraction: digits}.in(algos.Second)
			day.elapsed += fraction
		}
	}
	if len(after) >= 2 && after[1] != '+' && after[1] != '-' { // a web log's zone needs no look
		hour, after = cutMeridiem(hour, after)
	}
	day.elapsed += hour * algos.Hour
	return text[:start], day, after, hour < 24
}

// cutSixtieths cuts a colon and two digits. It takes 60, for a leap second.
func cutSixtieths(text []byte) (n algos.Time, rest []byte, ok bool) {
	if len(text) < 3 || text[0] != ':' || !isDigit(text[1]) || !isDigit(text[2]) {
		return 0, text, false
	}
	n = valueOf(text[1:3])
	return n, text[3:], n <= 60
}

func cutMeridiem(hour algos.Time, text []byte) (algos.Time, []byte) {
	word := bytes.TrimSpace(text)
	switch {
	case len(word) < 2 || hour > 12:
	case bytes.EqualFold(word[:2], []byte("am")):
		return hour % 12, word[2:]
	case bytes.EqualFold(word[:2], []byte("pm")):
		return hour%12 + 12, word[2:]
	}
	return hour, text
}
