package logs

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// field is a column, or a place in JSON objects, with its first few values.
type field struct {
	name   string
	values [][]byte
}

const (
	absent = -1
	// maxFields is how many of a line's fields are looked at.
	maxFields = 4096
	// maxNameBytes is more than the name of a time or a key takes.
	maxNameBytes = 200
	// maxListed is how many fields a message lists.
	maxListed = 40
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

func rivalAmong(fields []field, key int) rival {
	tidied := make([]field, len(fields))
	for i, f := range fields {
		tidied[i] = asKeys(f)
	}
	if key == absent {
		return findRival(nil, tidied)
	}
	return findRival(tidied[key].values, tidied)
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

// noValue is the key of requests that leave theirs empty, as web logs write it.
var noValue = []byte("-")

func orNoValue(key []byte) []byte {
	if len(key) == 0 {
		return noValue
	}
	return key
}

// addRow gives the log the request in a row of cells.
func (c *choice) addRow(log *collector, cells [][]byte) error {
	if max(c.date, c.time, c.key) >= len(cells) {
		return log.skip(unreadable("the row has too few fields"))
	}
	return c.addTo(log, func(index int) []byte { return cells[index] })
}

// columns names the cells of some rows.
func columns(names [][]byte, rows [][][]byte) []field {
	fields := make([]field, len(names))
	for i, name := range names {
		fields[i].name = excerpt(trim(name))
		for _, row := range rows {
			if i < len(row) {
				fields[i].values = append(fields[i].values, row[i])
			}
		}
	}
	return fields
}

// findTime returns the field with the time, and the one with its date if that is apart.
func findTime(fields []field, wanted string) (date, time int) {
	time = findNamed(fields, wanted)
	if wanted == "" {
		time = guessTime(fields)
	}
	if time == absent {
		return absent, absent
	}
	partner := func(word string, is func(field) bool) int {
		return slices.IndexFunc(fields, func(f field) bool { return strings.Contains(fold(f.name), word) && is(f) })
	}
	switch {
	case holdsTimesOfDay(fields[time]):
		if day := partner("date", holdsDays); day != absent {
			return day, time
		}
		return partner("", holdsDays), time
	case holdsDays(fields[time]):
		if clock := partner("time", holdsTimesOfDay); clock != absent {
			return time, clock
		}
	}
	return absent, time
}

func holdsTimesOfDay(f field) bool { return commonScale(f.values) == timeOfDay }

func holdsDays(f field) bool {
	return commonScale(f.values) == dated && !slices.ContainsFunc(f.values, func(value []byte) bool {
		_, isNumber := parseNumber(trim(value))
		return isNumber || isWrittenDate(value)
	})
}

// guessTime goes by values as well as names, since "time" is often a duration.
func guessTime(fields []field) int {
	return best(fields, func(f field) (place int, ok bool) {
		place = rank(timeNames, f.name, foldTime)
		usual := place < len(timeNames)
		all := words(f.name)
		possible := usual || isAmong(possibleTimeNames, f.name) || len(all) > 0 && all[len(all)-1] == "at"
		timely := possible || strings.Contains(fold(f.name), "time") || strings.Contains(fold(f.name), "date")
		if !timely && !slices.ContainsFunc(f.values, isWrittenDate) {
			return 0, false
		}
		tier := len(timeNames) + 1
		switch s := commonScale(f.values); {
		case s == dated && timely && !holdsDays(f):
			return place, true
		case s == dated && usual, s == timeOfDay && timely:
			return tier + place, true
		case s == relative && possible:
			return 2*tier + place, true
		case s == dated:
			return 3*tier + place, true
		}
		return 4*tier + place, usual
	})
}

// isWrittenDate reports whether text is a date that could be nothing else.
func isWrittenDate(text []byte) bool {
	return bytes.IndexByte(text, ':') >= 0 && scaleOf(text) == dated
}

func findUsual(fields []field, names []string) int {
	return best(fields, func(f field) (int, bool) {
		place := rank(names, f.name, fold)
		return place, place < len(names)
	})
}

// findNamed finds the field that a user means: by its name, by another
// spelling of it, or by the end of its path.
func findNamed(fields []field, wanted string) int {
	return best(fields, func(f field) (int, bool) {
		switch {
		case wanted == "":
			return 0, false
		case f.name == wanted:
			return 0, true
		case fold(f.name) == fold(wanted):
			return 1, true
		}
		return 2, rank([]string{fold(wanted)}, f.name, fold) == 0
	})
}

// best returns the field with the lowest place, and of those the least nested.
func best(fields []field, place func(field) (int, bool)) int {
	found, lowest, shallowest := absent, 0, 0
	for i, f := range fields {
		at, ok := place(f)
		depth := strings.Count(f.name, ".")
		if ok && (found == absent || at < lowest || at == lowest && depth < shallowest) {
			found, lowest, shallowest = i, at, depth
		}
	}
	return found
}

func noSuchField(flag, wanted string, fields []field) error {
	return fmt.Errorf("%s: the log has no field %q; it has %s", flag, wanted, listFields(fields))
}

func listFields(fields []field) string {
	var names []string
	for _, f := range fields {
		if len(names) == maxListed {
			return strings.Join(names, ", ") + " and more"
		}
		if f.name != "" {
			names = append(names, fmt.Sprintf("%q", excerpt(f.name)))
		}
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

// tidierOf returns what makes a key of a field's value.
func tidierOf(f field) func(value []byte) []byte {
	switch {
	case fold(f.name) == "path":
		return withoutQuery
	case mostly(f.values, isWebLine): // as Docker and CloudWatch wrap them
		return func(value []byte) []byte {
			line, _ := cutWebLine(value)
			return line.client()
		}
	case isAmong(addressLikeNames, f.name), mostly(f.values, func(value []byte) bool { return isAddress(clientAddress(value)) }):
		return clientAddress
	}
	return trim
}

// asKeys returns a field with its values as they would be if it were the key.
func asKeys(f field) field {
	keys, tidy := field{name: f.name}, tidierOf(f)
	for _, value := range f.values {
		keys.values = append(keys.values, tidy(value))
	}
	return keys
}

// withoutQuery returns the path of a target, or of a whole request line.
func withoutQuery(target []byte) []byte {
	if bytes.Contains(target, []byte(" HTTP/")) {
		target = word(target, 1)
	}
	path, _, _ := bytes.Cut(trim(target), []byte("?"))
	return path
}
