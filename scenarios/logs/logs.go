// Package logs reads request logs into streams: web-server logs, W3C logs,
// tables, JSON and plain text. It tells from the first lines which of these it
// has, and which fields are the time and the key.
package logs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/ratelab/algos"
	"example.com/ratelab/sim"
)

// Bounds on a log, besides [sim.MaxItems] on its lines.
const (
	MaxLine     = 16 << 20 // bytes in one line
	maxKeyBytes = 1 << 30  // bytes in all the different keys
)

// NoKey is the [Options.Key] that makes all requests share one limit.
const NoKey = "none"

// Options override what Read would recognise. The zero value overrides nothing.
type Options struct {
	// Format is one of [Formats].
	Format string
	// Time and Key name fields, as a.b when nested.
	Time, Key string
	// Unit is what a small number means. Zero means the unit in the field's
	// name, as in time_s, or else a millisecond.
	Unit algos.Time
	// Dates is "dmy" or "mdy", for a log whose dates could be either.
	Dates string
}

// Info says what was read as what.
type Info struct {
	Format string `json:"format"`
	Time   string `json:"time"`      // the field
	Form   string `json:"time_form"` // how its values are written
	Key    string `json:"key"`       // the field; empty if all requests share a limit
	// Resolution is the finest step between the log's times.
	Resolution algos.Time `json:"resolution_ns"`
	// Dates says that times count from the Unix epoch. If they do not, Unit is
	// what they were written in.
	Dates bool       `json:"dates"`
	Unit  algos.Time `json:"-"`
	// Skipped counts the lines that could not be read, and Bad has the first few.
	Skipped int       `json:"skipped"`
	Bad     []BadLine `json:"bad_lines"`
	// Doubts are sentences on guesses that may be wrong, and how to correct them.
	Doubts []string `json:"doubts"`
}

// Notation returns how the log's times are best written.
func (i *Info) Notation() algos.Notation { return algos.Notation{Unit: i.Unit, Dates: i.Dates} }

// BadLine is a line that could not be read. Its text is the user's, cut short.
type BadLine struct {
	Line  int    `json:"line"`
	Cause string `json:"cause"`
	Text  string `json:"text"`
}

// Sniff reports whether text that begins with head is a log.
func Sniff(head []byte) bool {
	_, found := detect(newLines(context.Background(), bytes.NewReader(head)), Options{})
	return found
}

// Read reads a log of UTF-8 text. The stream is in the order of its lines.
func Read(ctx context.Context, r io.Reader, options Options) (*sim.Stream, *Info, error) {
	in := newLines(ctx, r)
	log, err := newCollector(in, options)
	if err != nil {
		return nil, nil, err
	}
	format, err := chooseFormat(in, options)
	if err == nil {
		log.info.Format = format.name
		err = format.read(in, log)
	}
	// A failure to read is the cause of whatever else went wrong.
	if in.err != nil {
		return nil, nil, in.err
	}
	if err != nil {
		return nil, nil, err
	}
	return log.finish()
}

// unreadable is the cause for which one line is skipped. Any other error
// refuses the whole log.
type unreadable string

func (u unreadable) Error() string { return string(u) }

var errEmpty = errors.New("the log has no requests")

func atLine(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }

// maxExcerpt is how many characters of a user's text a message repeats.
const maxExcerpt = 100

func excerpt[T string | []byte](text T) string {
	runes := []rune(string(text[:min(len(text), 4*maxExcerpt+1)]))
	if len(runes) > maxExcerpt {
		return string(runes[:maxExcerpt]) + "…"
	}
	return string(runes)
}
