package scenarios

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/ratelab/sim"
)

// lineWidth is where a written line of items is broken.
const lineWidth = 72

// WriteSettings returns a line for each setting that is not the default.
func WriteSettings(s sim.Settings) string { return writeSettings(s, everySetting) }

// WriteItems returns the lines of a stream's items, in the order of its input.
func WriteItems(s sim.Settings, stream *sim.Stream) string {
	var out strings.Builder
	writeItems(&out, stream, writingDialect(s))
	return out.String()
}

func everySetting(string) bool { return true }

func writeSettings(s sim.Settings, wanted func(name string) bool) string {
	var out strings.Builder
	for name, value := range values(s) {
		if wanted(name) {
			fmt.Fprintln(&out, name, value)
		}
	}
	return out.String()
}

// values yields the settings that are not the default, and each limit apart.
func values(s sim.Settings) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for _, setting := range settings {
			for value := range strings.SplitSeq(setting.write(s), ", ") {
				if value != "" && !yield(setting.name, value) {
					return
				}
			}
		}
	}
}

func writingDialect(s sim.Settings) dialect {
	s.Notation.Unit = unitOf(s)
	return dialectOf(s)
}

// writeItems writes lines that each hold one operation.
func writeItems(out *strings.Builder, stream *sim.Stream, d dialect) {
	op, width := sim.Request, 0
	for s := range spansOf(stream) {
		word := d.write(s)
		if width > 0 && (s.op != op || width+len(word) >= lineWidth) {
			out.WriteByte('\n')
			width = 0
		}
		if _, named := opWords[s.op.String()]; width > 0 {
			word = " " + word
		} else if named {
			word = s.op.String() + " " + word
		}
		out.WriteString(word)
		op, width = s.op, width+len(word)
	}
	if width > 0 {
		out.WriteByte('\n')
	}
}

func (d dialect) write(s span) string {
	word := s.from.In(d.unit)
	if s.key != "" {
		word = writeKey(s.key) + "@" + word
	}
	if s.points > 1 {
		word += ".." + s.last().In(d.unit)
		if s.step != d.unit {
			word += " " + everyWord + " " + s.step.In(d.unit)
		}
	}
	if s.repeat > 1 {
		word += "x" + strconv.Itoa(s.repeat)
	}
	return word
}

// writeKey quotes a key unless it is sure to be read back as it is.
func writeKey(key string) string {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("./:-_", r)
	}
	if utf8.ValidString(key) && !strings.ContainsFunc(key, odd) {
		return key
	}
	return strconv.Quote(key)
}

// spansOf yields a stream in the order of its input, folded into spans.
func spansOf(stream *sim.Stream) iter.Seq[span] {
	// A shorter range is easier to read as a list.
	const shortestRange = 5
	return func(yield func(span) bool) {
		item, n := inputOrder(stream), stream.Given()
		for i := 0; i < n; {
			first := item(i)
			s := span{key: stream.Name(first.Key), op: first.Op, from: first.At, points: 1, repeat: 1}
			if i+1 < n {
				step, count := item(i+1).At-first.At, 1
				for next := first; i+count < n && item(i+count).At >= next.At; count++ {
					next.At += step
					if item(i+count) != next {
						break
					}
				}
				if step == 0 {
					s.repeat = count
				} else if step > 0 && count >= shortestRange {
					s.step, s.points = step, count
				}
			}
			i += s.len()
			if !yield(s) {
				return
			}
		}
	}
}

// inputOrder returns a function from a position in the input to its item.
func inputOrder(stream *sim.Stream) func(int) sim.Item {
	if !wasSorted(stream) {
		return stream.Item
	}
	running := make([]int32, stream.Len())
	for i := range running {
		running[stream.Origin(i)] = int32(i)
	}
	return func(i int) sim.Item { return stream.Item(int(running[i])) }
}
