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
	marks  marks      // of all the numbers so far
}

const (
	errNoTime     unreadable = "the time is missing"
	errNotTime    unreadable = "the time is not in a known form"
	errTimeRange  unreadable = "the time is out of range"
	errOtherScale unreadable = "the time is of another kind than the rest"
)

var (
	errMidnight = errors.New("the times pass midnight and have no date")
	errPoints   = errors.New("the points in the times could mark decimals or thousands: write them without thousands separators")
)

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
	if c.scale == dated && areOffsets(values, unit) {
		c.scale = relative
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
	if n.marks == doubtfulComma {
		return 0, fmt.Errorf("the comma in the time %s,%s could mark decimals or thousands: write it without one",
			n.whole, n.fraction)
	}
	c.marks |= n.marks
	if c.marks.has(doubtfulPoint | continental) {
		return 0, errPoints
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
