package logs

import (
	"bytes"
	"errors"
	"slices"
)

const (
	separators = ",;\t|"
	// maxTitleLines is how far down a header is looked for.
	maxTitleLines = 50
)

// header is a table's row of names.
type header struct {
	index     int // among the first lines
	separator byte
	fields    []field
	merit     merit
}

// merit is the sum of the reasons to believe that a row is the header.
type merit uint8

const (
	named  merit = 1 // it has a usual name for a time
	proven merit = 2 // the rows below it hold times
)

// findHeader looks in the first n lines. It tries each separator that they
// have, and takes the one that gives the most columns.
func findHeader(head [][]byte, n int, time string) (best header, found bool) {
	n = min(n, maxTitleLines)
	for i, separator := range []byte(separators) {
		used := slices.ContainsFunc(head[:n], func(line []byte) bool { return bytes.IndexByte(line, separator) >= 0 })
		if n == 0 || i > 0 && !used {
			continue
		}
		h, ok := headerAmong(splitRows(head[:min(n+sampleRows, len(head))], separator), n, time)
		if ok && (!found || h.merit > best.merit || h.merit == best.merit && len(h.fields) > len(best.fields)) {
			best, found = h, true
			best.separator = separator
		}
	}
	return best, found
}

func splitRows(head [][]byte, separator byte) [][][]byte {
	splitter := newRowSplitter(separator)
	rows := make([][][]byte, len(head))
	for i := range rows {
		if !isRemark(head[i]) || isNumbered(head[i], separator) {
			for _, cell := range splitter.split(head[i]) {
				rows[i] = append(rows[i], bytes.Clone(cell))
			}
		}
	}
	return rows
}

// isNumbered reports whether a row's first cell is like # or #1001.
func isNumbered(row []byte, separator byte) bool {
	rest, hashed := bytes.CutPrefix(row, []byte("#"))
	_, rest = cutDigits(rest)
	return hashed && len(rest) > 0 && rest[0] == separator
}

// headerAmong finds the row that names the times below it. Titles, export
// details and names of groups of columns may stand above it, so of equally good
// rows the last before the times is taken.
func headerAmong(rows [][][]byte, n int, wanted string) (h header, found bool) {
	column, begun := absent, false
	for i, row := range rows[:n] {
		begun = begun || found && column < len(row) && scaleOf(row[column]) != noScale
		if begun && h.merit == named+proven {
			break
		}
		if isBlank(row) || slices.ContainsFunc(row, func(cell []byte) bool { return scaleOf(cell) == dated }) {
			continue
		}
		next := header{index: i, fields: columns(row, rows[i+1:min(i+1+sampleRows, len(rows))])}
		_, time := findTime(next.fields, wanted)
		if time == absent || scaleOf(row[time]) != noScale {
			continue
		}
		if wanted != "" || isAmong(timeNames, next.fields[time].name) {
			next.merit += named
		}
		if commonScale(next.fields[time].values) != noScale {
			next.merit += proven
		}
		if !found || next.merit > h.merit || next.merit == h.merit && next.merit >= proven && !begun {
			h, column, found, begun = next, time, true, false
		}
	}
	return h, found
}

func isBlank(row [][]byte) bool {
	return !slices.ContainsFunc(row, func(cell []byte) bool { return len(trim(cell)) > 0 })
}

func readTable(in *lines, log *collector) error {
	head := in.peek(headLines)
	h, found := findHeader(head, len(head), log.options.Time)
	if !found {
		if h, found = findHeader(head, len(head), ""); !found {
			h = firstRow(head)
		}
	}
	if slices.ContainsFunc(h.fields, func(f field) bool { return scaleOf([]byte(f.name)) == dated }) {
		return errors.New("the table has no header: put a row of names above it, such as time,user")
	}
	chosen, err := log.choose(h.fields)
	if err != nil {
		return err
	}
	if h.separator == '\t' {
		log.info.Format = "tsv"
	}
	for range h.index + 1 {
		in.next()
	}
	splitter := newRowSplitter(h.separator)
	for err == nil && in.next() {
		splitter.join(in)
		row := splitter.split(in.text)
		// Files joined end to end repeat the header.
		repeated := chosen.time < len(row) && string(trim(row[chosen.time])) == h.fields[chosen.time].name
		if !repeated && !isBlank(row) {
			err = chosen.addRow(log, row)
		}
	}
	// Spreadsheets that separate cells with semicolons write 1200 as 1.200.
	if seen := log.clock.marks; err == nil && h.separator == ';' && seen.has(doubtfulPoint|bareHundreds) && !seen.has(decimalPoint) {
		return errPoints
	}
	return err
}

// firstRow takes the first row for the header, so that a refusal can list its names.
func firstRow(head [][]byte) (h header) {
	first := slices.IndexFunc(head, hasText)
	if first < 0 {
		return h
	}
	for _, separator := range []byte(separators) {
		if names := newRowSplitter(separator).split(head[first]); len(names) > len(h.fields) {
			h = header{index: first, separator: separator, fields: columns(names, nil)}
		}
	}
	return h
}
