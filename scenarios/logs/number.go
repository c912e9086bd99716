package logs

import (
	"bytes"
	"math"
	"strconv"

	"example.com/ratelab/algos"
)

// number is a decimal kept as its digits, so that none is lost to a float.
type number struct {
	whole, fraction []byte
	exponent        int
	marks           marks
}

// marks says what a number's commas and points could mean.
type marks uint8

const (
	doubtfulComma marks = 1 << iota // as in 1,234
	doubtfulPoint                   // as in 1.234
	continental                     // a decimal comma, or points between thousands
	decimalPoint                    // as in 0.234 or 1.25
	bareHundreds                    // as in 400
)

func (m marks) has(all marks) bool { return m&all == all }

// maxExponent is far past any time, and keeps loops over digits short.
const maxExponent = 40

// Spreadsheets group digits as 1,234,567.8, as 1.234.567,8 or with spaces.
var groupedPattern = lazyPattern(`^(\d{1,3}(?:,\d{3})+)(?:\.(\d+))?$|^(\d{1,3}(?:[. '\x{a0}\x{202f}]\d{3})+)(?:[.,](\d+))?$`)

func parseNumber(text []byte) (n number, ok bool) {
	var rest []byte
	n.whole, rest = cutDigits(text)
	if len(rest) == 0 {
		if len(text) == len("400") {
			n.marks = bareHundreds
		}
		return n, len(text) > 0
	}
	if rest[0] == '-' || rest[0] == '/' || rest[0] == ':' {
		return n, false
	}
	if mark := rest[0]; mark == '.' || mark == ',' {
		n.fraction, rest = cutDigits(rest[1:])
		n.marks = n.marksOf(mark)
	}
	switch {
	case len(n.whole)+len(n.fraction) == 0:
		return n, false
	case len(rest) == 0:
		return n, true
	case rest[0] == 'e' || rest[0] == 'E':
		exponent, err := strconv.Atoi(string(rest[1:]))
		n.exponent, n.marks = exponent, 0
		return n, err == nil && -maxExponent <= exponent && exponent <= maxExponent
	case bytes.IndexByte(rest, ':') >= 0:
		return n, false
	}
	return parseGrouped(text)
}

// marksOf judges the one mark that stands before n's fraction.
func (n number) marksOf(mark byte) marks {
	grouped := len(n.fraction) == 3 && len(n.whole) > 0 && len(n.whole) <= 3 && n.whole[0] != '0'
	switch {
	case grouped && mark == ',':
		return doubtfulComma
	case grouped:
		return doubtfulPoint
	case mark == ',':
		return continental
	}
	return decimalPoint
}

func parseGrouped(text []byte) (n number, ok bool) {
	parts := groupedPattern().FindSubmatch(text)
	if parts == nil {
		return n, false
	}
	for _, c := range bytes.Join([][]byte{parts[1], parts[3]}, nil) {
		if isDigit(c) {
			n.whole = append(n.whole, c)
		}
	}
	n.fraction = bytes.Join([][]byte{parts[2], parts[4]}, nil)
	if bytes.IndexByte(parts[3], '.') >= 0 {
		n.marks = continental
	}
	return n, true
}

// in returns n units, which are a power of ten, dropping what is finer than a
// nanosecond. It reports whether the result fits.
func (n number) in(unit algos.Time) (t algos.Time, ok bool) {
	digits := len(n.whole) + n.exponent
	for ; unit > 1; unit /= 10 {
		digits++
	}
	for i := range digits {
		var digit algos.Time
		if i < len(n.whole) {
			digit = algos.Time(n.whole[i] - '0')
		} else if i-len(n.whole) < len(n.fraction) {
			digit = algos.Time(n.fraction[i-len(n.whole)] - '0')
		}
		if t >= math.MaxInt64/10 {
			return 0, false
		}
		t = 10*t + digit
	}
	return t, true
}

// An epoch time is taken to lie between these, in seconds: 1979 and 2255.
const firstEpoch, lastEpoch = 3e8, 9e9

// epochUnit returns what n counts if it is an epoch time, and otherwise zero.
func (n number) epochUnit() algos.Time {
	whole, _ := n.in(1)
	for unit := algos.Second; unit > 0; unit, whole = unit/1000, whole/1000 {
		if firstEpoch <= whole && whole < lastEpoch {
			return unit
		}
	}
	return 0
}

// A log from outside these years, 2000 to 2100, is unlikely.
const firstLikely, lastLikely = 946_684_800 * algos.Second, 4_102_444_800 * algos.Second

// areOffsets reports whether numbers as large as epoch times count from the
// log's own start, as nanoseconds do after a third of a second. The unit is the
// one stated, if any.
func areOffsets(values [][]byte, unit algos.Time) bool {
	var small, finer bool
	first, last := algos.Time(math.MaxInt64), algos.Time(0)
	for _, value := range values {
		n, ok := parseNumber(trim(value))
		if epochUnit := n.epochUnit(); ok && epochUnit != 0 {
			at, _ := n.in(epochUnit)
			first, last = min(first, at), max(last, at)
			finer = finer || unit != 0 && unit < epochUnit
		} else if ok {
			small = true
		}
	}
	const decade = 3650 * algos.Day
	return finer && (small || first < firstLikely || last > lastLikely) || small && last-first > decade
}

// A spreadsheet numbers the days of this century from firstSerial to lastSerial.
const firstSerial, lastSerial = 36526, 73050

func areSpreadsheetDays(values [][]byte) (fractions bool) {
	for _, value := range values {
		if n, ok := parseNumber(trim(value)); ok {
			if day, _ := n.in(1); day < firstSerial || day > lastSerial {
				return false
			}
			fractions = fractions || len(n.fraction) > 0
		}
	}
	return fractions
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func cutDigits(text []byte) (digits, rest []byte) {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return text[:n], text[n:]
}

func allDigits(text []byte) bool {
	_, rest := cutDigits(text)
	return len(rest) == 0
}

// valueOf reads a few digits.
func valueOf(digits []byte) (n algos.Time) {
	for _, c := range digits {
		n = 10*n + algos.Time(c-'0')
	}
	return n
}
