package logs

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// format is one kind of log.
type format struct {
	name    string
	aliases []string
	// begins returns the index of the first line that shows the format.
	begins func(head [][]byte, options Options) (index int, found bool)
	read   func(*lines, *collector) error
}

var formats = []format{
	{"json", []string{"jsonl", "ndjson", "caddy"}, anyLine(isJSON), readJSON},
	{"w3c", []string{"iis"}, anyLine(isFieldsDirective), readW3C},
	{"csv", []string{"tsv", "table"}, beginsTable, readTable},
	{"web", []string{"nginx", "apache", "common", "combined", "clf"}, anyLine(isWebLine), readWeb},
}

// Formats returns the names that [Options.Format] takes.
func Formats() (names []string) {
	for _, f := range formats {
		names = append(append(names, f.name), f.aliases...)
	}
	return names
}

func anyLine(shows func(line []byte) bool) func([][]byte, Options) (int, bool) {
	return func(head [][]byte, _ Options) (int, bool) {
		index := slices.IndexFunc(head, shows)
		return index, index >= 0
	}
}

// detect returns the format that shows first, since one may be quoted inside another.
func detect(in *lines, options Options) (first format, found bool) {
	head := in.peek(headLines)
	earliest := len(head)
	for _, f := range formats {
		if index, shows := f.begins(head, options); shows && index < earliest {
			first, earliest, found = f, index, true
		}
	}
	return first, found
}

func chooseFormat(in *lines, options Options) (format, error) {
	name := strings.ToLower(options.Format)
	for _, f := range formats {
		if f.name == name || slices.Contains(f.aliases, name) {
			return f, nil
		}
	}
	if name != "" {
		return format{}, fmt.Errorf("unknown log format %q: use one of %s", options.Format, strings.Join(Formats(), ", "))
	}
	if f, found := detect(in, options); found {
		return f, nil
	}
	if !slices.ContainsFunc(in.peek(headLines), hasText) {
		return format{}, errEmpty
	}
	if options.Time != "" { // the table reader can say which columns there are
		return chooseFormat(in, Options{Format: "csv"})
	}
	return format{}, errors.New("not a log: its first lines hold no web-log line, JSON object, " +
		"#Fields: line or table header with a time field (name a table's with --time)")
}
