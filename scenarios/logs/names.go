package logs

import (
	"slices"
	"strings"
	"unicode"

	"example.com/ratelab/algos"
)

// The usual names of fields, best first, as [fold] writes them.
var (
	timeNames = strings.Fields(`timestamp ts startutc time datetime msec timelocal timeiso8601 edgestarttimestamp
		starttime eventtime timegenerated epoch unixtime unixtimestamp createdat date`)
	// These could be something else, and need times under them to be believed.
	possibleTimeNames = strings.Fields(`t at when arrival arrivaltime offset elapsed seconds start`)

	addressNames = strings.Fields(`clientip clientipaddress clientaddr clientaddress clienthost cip
		remoteaddr remoteaddress remoteip remoteipaddress remotehost downstreamremoteaddress
		ip ipaddress ipaddr sourceip sourceipaddress sourceaddress srcip srcaddr callerip calleripaddress
		client`)
	userNames      = strings.Fields(`clientid userid user username remoteuser csusername key apikey uid`)
	forwardedNames = strings.Fields(`xforwardedfor httpxforwardedfor csxforwardedfor forwardedfor forwarded xff
		xrealip httpxrealip realip cfconnectingip httpcfconnectingip trueclientip`)
	peerNames = strings.Fields(`remote peer`)
	keyNames  = slices.Concat(addressNames, userNames, forwardedNames, peerNames, []string{"host", "hostname"})

	addressLikeNames = slices.Concat(addressNames, forwardedNames, peerNames)

	pathNames = strings.Fields(`path csuristem requestpath clientrequestpath uri requesturi clientrequesturi url requesturl request`)

	// An address under one of these is not the client's.
	serverNames = strings.Fields(`server destination dest upstream backend target local host observer agent`)

	unitSuffixes = map[string]algos.Time{
		"s": algos.Second, "sec": algos.Second, "secs": algos.Second, "seconds": algos.Second,
		"ms": algos.Millisecond, "millis": algos.Millisecond, "milliseconds": algos.Millisecond,
		"us": algos.Microsecond, "µs": algos.Microsecond, "micros": algos.Microsecond, "microseconds": algos.Microsecond,
		"ns": algos.Nanosecond, "nanos": algos.Nanosecond, "nanoseconds": algos.Nanosecond,
	}
)

// words cuts a name into its words, in lower case.
func words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// fold makes one of client_ip, Client IP and clientIp.
func fold(name string) string { return strings.Join(words(name), "") }

// unitInName returns the unit that ends a name such as time_ms, or zero.
func unitInName(name string) algos.Time {
	if all := words(name); len(all) > 0 {
		return unitSuffixes[all[len(all)-1]]
	}
	return 0
}

// foldTime folds a name without the unit or zone that may end it.
func foldTime(name string) string {
	all := words(name)
	if last := len(all) - 1; last > 0 && (unitSuffixes[all[last]] != 0 || all[last] == "utc" || all[last] == "gmt") {
		return strings.Join(all[:last], "")
	}
	return strings.Join(all, "")
}

// rank returns the place among names of a field's last part, or of its last
// two, as in client.ip. A field with neither ranks after them all.
func rank(names []string, field string, folded func(string) string) int {
	parts := strings.Split(field, ".")
	last := len(parts) - 1
	spellings := []string{fold(parts[last]), folded(parts[last])}
	if last > 0 {
		if slices.Contains(serverNames, fold(parts[last-1])) {
			return len(names)
		}
		spellings = append(spellings, folded(parts[last-1]+"."+parts[last]))
	}
	if i := slices.IndexFunc(names, func(name string) bool { return slices.Contains(spellings, name) }); i >= 0 {
		return i
	}
	return len(names)
}

func isAmong(names []string, field string) bool { return rank(names, field, foldTime) < len(names) }
