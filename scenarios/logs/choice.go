package logs

import (
	"fmt"
	"strings"
)

// choice is the fields that a request is read from, by index.
type choice struct {
	// date is absent unless the time holds only the time of day.
	date, time, key int
	tidy            func(key []byte) []byte
	joined          []byte
}

// choose picks the time and the key, and notes them in the log's Info.
func (c *collector) choose(fields []field) (*choice, error) {
	chosen := &choice{key: absent}
	chosen.date, chosen.time = findTime(fields, c.options.Time)
	if chosen.time == absent {
		if c.options.Time != "" {
			return nil, noSuchField("--time", c.options.Time, fields)
		}
		if len(fields) == 0 {
			return nil, fmt.Errorf("no fields were found: is it a %s log?", c.info.Format)
		}
		return nil, fmt.Errorf("no field looks like a time: name one of %s with --time", listFields(fields))
	}
	time := fields[chosen.time]
	if chosen.date != absent {
		time = field{name: fields[chosen.date].name + " + " + time.name}
	}
	c.info.Time = time.name
	if err := c.clock.calibrate(time.name, time.values, c.options.Unit); err != nil {
		return nil, err
	}

	switch wanted := c.options.Key; {
	case strings.EqualFold(wanted, NoKey):
	case wanted == "":
		chosen.key = findUsual(fields, keyNames)
		c.rival = rivalAmong(fields, chosen.key)
	default:
		chosen.key = findNamed(fields, wanted)
		if chosen.key == absent && fold(wanted) == "path" {
			chosen.key = findUsual(fields, pathNames)
		}
		if chosen.key == absent {
			return nil, noSuchField("--key", wanted, fields)
		}
	}
	if chosen.key != absent {
		c.info.Key = fields[chosen.key].name
		chosen.tidy = tidierOf(fields[chosen.key])
		if fold(c.options.Key) == "path" {
			chosen.tidy = withoutQuery
		}
	}
	return chosen, nil
}

// addTo gives the log the request whose fields get returns.
func (c *choice) addTo(log *collector, get func(index int) []byte) error {
	time := get(c.time)
	if c.date != absent {
		c.joined = append(append(append(c.joined[:0], trim(get(c.date))...), ' '), trim(time)...)
		time = c.joined
		if time[len(time)-1] == ' ' {
			return log.skip(errNoTime)
		}
	}
	if c.key == absent {
		return log.add(time, nil)
	}
	return log.add(time, orNoValue(c.tidy(get(c.key))))
}

// addRow gives the log the request in a row of cells.
func (c *choice) addRow(log *collector, cells [][]byte) error {
	if max(c.date, c.time, c.key) >= len(cells) {
		return log.skip(unreadable("the row has too few fields"))
	}
	return c.addTo(log, func(index int) []byte { return cells[index] })
}
