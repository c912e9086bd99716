package logs

import (
	"bytes"
	"slices"
	"strings"
)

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
		return place, place < len(names) && !isStray(f, fields)
	})
}

// isStray reports whether f is inside something that is more often a plain
// value, as user.id is in a log where most users are names.
func isStray(f field, fields []field) bool {
	return slices.ContainsFunc(fields, func(outer field) bool {
		return len(outer.values) > len(f.values) && strings.HasPrefix(f.name, outer.name+".")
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
