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
	// shownBy reports whether a line could only be of this format. No one line shows a table or text.
	shownBy func(line []byte) bool
	read    func(*lines, *collector) error
}

var (
	tableFormat = format{"csv", []string{"tsv", "table"}, never, readTable}
	textFormat  = format{"text", []string{"alb", "elb", "logfmt"}, never, textDialect.read}

	formats = []format{
		{"json", []string{"jsonl", "ndjson", "caddy"}, isJSON, readJSON},
		{"w3c", []string{"iis"}, isFieldsDirective, readW3C},
		{"web", []string{"nginx", "apache", "common", "combined", "clf"}, isWebLine, webDialect.read},
		textFormat,
		tableFormat,
	}
)

func never([]byte) bool { return false }

// Formats returns the names that [Options.Format] takes.
func Formats() (names []string) {
	for _, f := range formats {
		names = append(append(names, f.name), f.aliases...)
	}
	return names
}

// detect returns the format that shows first, since one may be quoted inside another.
func detect(in *lines, options Options) (first format, found bool) {
	head := in.peek(headLines)
	above := slices.IndexFunc(head, func(line []byte) bool {
		i := slices.IndexFunc(formats, func(f format) bool { return f.shownBy(line) })
		found = i >= 0
		if found {
			first = formats[i]
		}
		return found
	})
	if !found {
		above = len(head)
	}
	if _, isTable := findHeader(head, above, options.Time); isTable {
		return tableFormat, true
	}
	if !found && isTextLog(head) {
		return textFormat, true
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
		return tableFormat, nil
	}
	return format{}, errors.New("not a log: its first lines hold no web-log line, JSON object, #Fields: line, " +
		"time beside an address, or table header with a time field (name a table's with --time)")
}
