package logs

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"example.com/ratelab/algos"
)

// scale is what a log's times count from. One log keeps to one scale.
type scale uint8

const (
	noScale   scale = iota
	timeOfDay       // from midnight
	relative        // from a start that the log does not give
	dated           // from the Unix epoch
)

// reading is a time, and what it would be with day and month swapped. The two
// differ only while the log has not shown which comes first.
type reading struct{ at, swapped algos.Time }

// clock reads one log's times.
type clock struct {
	calendar
	scale scale
	unit  algos.Time // of small numbers
	// epochUnit is what the last epoch number counted.
	epochUnit algos.Time
	// finest is the finest step that a time was written to, down to a second
	// or the unit.
	finest algos.Time
	last   algos.Time // of day
}

const (
	errNoTime     unreadable = "the time is missing"
	errNotTime    unreadable = "the time is not in a known form"
	errTimeRange  unreadable = "the time is out of range"
	errOtherScale unreadable = "the time is of another kind than the rest"
)

var errMidnight = errors.New("the times pass midnight and have no date")

func newClock(order dateOrder) *clock {
	return &clock{calendar: calendar{order: order}, scale: dated, unit: algos.Millisecond, finest: algos.Day}
}

// scaleOf returns the scale that a value is on, if it is a time at all.
func scaleOf(text []byte) scale {
	text = trim(text)
	if n, ok := parseNumber(text); ok {
		if n.epochUnit() != 0 {
			return dated
		}
		return relative
	}
	date, _, rest, ok := cutTimeOfDay(text)
	switch {
	case ok && len(date) == 0 && len(rest) == 0:
		return timeOfDay
	case !ok || !bytes.ContainsAny(date, "0123456789"):
		return noScale
	}
	if _, err := new(calendar).midnight(date, rest); errors.Is(err, errNotTime) {
		return noScale
	}
	return dated
}

// commonScale returns the scale that most of the values are on.
func commonScale(values [][]byte) scale {
	var votes [dated + 1]int
	for _, value := range values {
		votes[scaleOf(value)]++
	}
	votes[noScale] = 0
	return scale(slices.Index(votes[:], slices.Max(votes[:])))
}

// calibrate sets the scale from a field's first values, so that an odd one
// cannot decide it. The unit is the user's, if any.
func (c *clock) calibrate(field string, values [][]byte, unit algos.Time) error {
	if s := commonScale(values); s != noScale {
		c.scale = s
	}
	if unit == 0 {
		unit = unitInName(field)
	}
	if unit != 0 {
		c.unit = unit
	} else if c.scale == relative && areSpreadsheetDays(values) {
		return fmt.Errorf("times such as %q could be a spreadsheet's day numbers: "+
			"export them as dates, or give --unit if they are not", excerpt(values[0]))
	}
	return nil
}

func (c *clock) read(text []byte) (reading, error) {
	text = trim(text)
	if len(text) == 0 {
		return reading{}, errNoTime
	}
	if n, ok := parseNumber(text); ok {
		at, err := c.readNumber(n)
		return reading{at, at}, err
	}
	date, day, rest, ok := cutTimeOfDay(text)
	if !ok {
		return reading{}, errNotTime
	}
	var midnight reading
	var err error
	if len(date) == 0 && len(rest) == 0 {
		err = c.checkTimeOfDay(day.elapsed)
	} else if midnight, err = c.midnight(date, rest); err == nil && c.scale != dated {
		err = errOtherScale
	}
	if err != nil {
		return reading{}, err
	}
	if min(midnight.at, midnight.swapped)+day.elapsed < 0 {
		return reading{}, errTimeRange
	}
	c.finest = min(c.finest, day.step)
	return reading{midnight.at + day.elapsed, midnight.swapped + day.elapsed}, nil
}

func (c *clock) checkTimeOfDay(at algos.Time) error {
	if c.scale != timeOfDay {
		return errOtherScale
	}
	if c.last != 0 && max(at-c.last, c.last-at) > 12*algos.Hour {
		return errMidnight
	}
	c.last = at
	return nil
}

func (c *clock) readNumber(n number) (algos.Time, error) {
	if n.doubtful {
		return 0, fmt.Errorf("the comma in the time %s,%s could mark decimals or thousands: write it without one",
			n.whole, n.fraction)
	}
	unit, step := c.unit, min(c.unit, algos.Second)
	if c.scale != relative {
		unit, step = n.epochUnit(), algos.Second
		if unit == 0 || c.scale != dated {
			return 0, errOtherScale
		}
		c.epochUnit = unit
		// A spreadsheet rounds a long number to 1.77348E+12.
		if n.exponent > len(n.fraction) {
			rounded, _ := number{whole: []byte("1"), exponent: n.exponent - len(n.fraction)}.in(unit)
			step = max(step, rounded)
		}
	}
	at, ok := n.in(unit)
	if !ok {
		return 0, errTimeRange
	}
	c.finest = min(c.finest, step)
	return at, nil
}

// describe says how the times were read.
func (c *clock) describe() string {
	switch {
	case c.scale == timeOfDay:
		return "times of day"
	case c.scale == relative:
		return unitNames[c.unit]
	case c.epochUnit != 0:
		return "epoch " + unitNames[c.epochUnit]
	}
	form := "dates" + [...]string{"", ", day first", ", month first"}[c.order]
	if c.zoneless {
		form += ", taken as UTC"
	}
	return form
}

var unitNames = map[algos.Time]string{
	algos.Second: "seconds", algos.Millisecond: "milliseconds",
	algos.Microsecond: "microseconds", algos.Nanosecond: "nanoseconds",
}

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
