package logs

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/ratelab/algos"
)

// dateOrder says how to read a date such as 03/04/2026.
type dateOrder uint8

const (
	eitherOrder dateOrder = iota
	dayFirst
	monthFirst
)

func parseDateOrder(text string) (dateOrder, error) {
	order, known := map[string]dateOrder{"": eitherOrder, "dmy": dayFirst, "mdy": monthFirst}[strings.ToLower(text)]
	if !known {
		return order, fmt.Errorf("unknown order of dates %q: use dmy or mdy", text)
	}
	return order, nil
}

// The years whose every instant is a Time.
const firstYear, lastYear = 1970, 2261

const (
	// maxDateBytes is more than any date and zone take.
	maxDateBytes = 100
	// maxDays is how many days are remembered.
	maxDays = 1 << 14
)

var (
	plainLayouts = []string{
		"2006-1-2", "2/Jan/2006", "2006/1/2", "2006.1.2", "2.1.2006", "2.1.06", "20060102",
		"2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2-Jan-2006", "2-Jan-06",
	}
	dayFirstLayouts   = []string{"2/1/2006", "2-1-2006", "2/1/06"}
	monthFirstLayouts = []string{"1/2/2006", "1-2-2006", "1/2/06"}

	// namedZones are hours east of UTC: the zones of RFC 2822, and Central Europe's.
	namedZones = map[string]algos.Time{
		"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "CET": 1, "CEST": 2,
		"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
	}

	// A name may follow an offset, as Go, Java and JavaScript write it.
	offsetPattern  = lazyPattern(`^(?:GMT|UTC)?([+-])(\d\d?)(?::?([0-5]\d))?(?:$| ?[\[(].*| [A-Z]+$)`)
	weekdayPattern = lazyPattern(`(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]* `)
	// The year may come last, as in Mon Jan 2 15:04:05 UTC 2006.
	lateYearPattern = lazyPattern(`^(.*?) ?\b([12]\d\d\d)$`)
)

// calendar finds the instant at which a written day began.
type calendar struct {
	order    dateOrder
	doubtful string // the first date that could be read in both orders
	zoneless bool

	// The last day found is kept apart from the others, as nearly every line has it.
	date, zone string
	began      reading
	days       map[[2]string]reading
}

// undecided reports whether the dates so far could be read in two ways.
func (c *calendar) undecided() bool { return c.order == eitherOrder && c.doubtful != "" }

func (c *calendar) errUndecided() error {
	return fmt.Errorf("the day and the month cannot be told apart in dates such as %q: "+
		"give --dates dmy or --dates mdy", c.doubtful)
}

func (c *calendar) midnight(date, zone []byte) (reading, error) {
	if string(date) == c.date && string(zone) == c.zone {
		return c.began, nil
	}
	if len(date)+len(zone) > maxDateBytes {
		return reading{}, errNotTime
	}
	day := [2]string{string(date), string(zone)}
	began, known := c.days[day]
	if !known {
		order := c.order
		var err error
		if began, err = c.parse(day[0], day[1]); err != nil {
			return reading{}, err
		}
		if c.days == nil || c.order != order || len(c.days) == maxDays {
			c.days = map[[2]string]reading{}
		}
		c.days[day] = began
	}
	c.date, c.zone, c.began = day[0], day[1], began
	return began, nil
}

func (c *calendar) parse(date, zone string) (reading, error) {
	date = strings.Join(strings.FieldsFunc(date, func(r rune) bool { return strings.ContainsRune(" ,@[", r) }), " ")
	date = weekdayPattern().ReplaceAllString(strings.TrimRight(date, "Tt:_- "), "")
	zone = strings.Trim(zone, " ]")
	offset, known := zoneOffset(zone)
	if late := lateYearPattern().FindStringSubmatch(zone); !known && late != nil {
		date, zone = date+" "+late[2], late[1]
		offset, known = zoneOffset(zone)
	}
	day, swapped, err := c.parseDate(date)
	switch {
	case err != nil:
		return reading{}, err
	case !known && strings.ContainsAny(zone, " \t;|,"): // more than a time
		return reading{}, errNotTime
	case !known:
		return reading{}, unreadable("the time zone is not known: write it as an offset such as +01:00")
	case day.Year() < firstYear || day.Year() > lastYear:
		return reading{}, errTimeRange
	}
	c.zoneless = c.zoneless || zone == ""
	return reading{algos.Time(day.UnixNano()) - offset, algos.Time(swapped.UnixNano()) - offset}, nil
}

func (c *calendar) parseDate(date string) (day, swapped time.Time, err error) {
	if day, ok := parseAny(plainLayouts, date); ok {
		return day, day, nil
	}
	day, canBeDayFirst := parseAny(dayFirstLayouts, date)
	swapped, canBeMonthFirst := parseAny(monthFirstLayouts, date)
	switch {
	case !canBeDayFirst && !canBeMonthFirst:
		return day, swapped, errNotTime
	case c.order == dayFirst && !canBeDayFirst, c.order == monthFirst && !canBeMonthFirst:
		return day, swapped, errors.New("the date " + date + " has its day and month in the other order than the rest")
	case c.order == dayFirst || !canBeMonthFirst:
		c.order = dayFirst
		return day, day, nil
	case c.order == monthFirst || !canBeDayFirst:
		c.order = monthFirst
		return swapped, swapped, nil
	case c.doubtful == "" && !day.Equal(swapped):
		c.doubtful = date
	}
	return day, swapped, nil
}

func parseAny(layouts []string, date string) (time.Time, bool) {
	for _, layout := range layouts {
		if day, err := time.Parse(layout, date); err == nil {
			return day, true
		}
	}
	return time.Time{}, false
}

// zoneOffset returns how far a zone is ahead of UTC. No zone is UTC.
func zoneOffset(zone string) (offset algos.Time, known bool) {
	if hours, named := namedZones[strings.ToUpper(zone)]; named || zone == "" {
		return hours * algos.Hour, true
	}
	parts := offsetPattern().FindSubmatch([]byte(zone))
	if parts == nil {
		return 0, false
	}
	offset = valueOf(parts[2])*algos.Hour + valueOf(parts[3])*algos.Minute
	if parts[1][0] == '-' {
		return -offset, offset < algos.Day
	}
	return offset, offset < algos.Day
}
