package logs

import (
	"bufio"
	"bytes"
	"encoding/csv"
)

// maxRowLines is how many lines a row with line breaks in its cells may span.
const maxRowLines = 100

// rowSplitter cuts a table's rows into cells. It gives encoding/csv one row at
// a time, so that a quote left open spoils that row and not all those after it.
type rowSplitter struct {
	separator byte
	cells     [][]byte
	text      []byte // behind the cells of a row with quotes

	row    bytes.Reader
	buffer *bufio.Reader
	csv    *csv.Reader
}

func newRowSplitter(separator byte) *rowSplitter {
	s := &rowSplitter{separator: separator}
	s.buffer = bufio.NewReader(&s.row)
	s.csv = csv.NewReader(s.buffer)
	s.csv.Comma, s.csv.FieldsPerRecord, s.csv.ReuseRecord = rune(separator), -1, true
	s.csv.TrimLeadingSpace = separator != '\t'
	return s
}

// split returns a row's cells, which are valid until the next call. It takes
// stray quotes as text.
func (s *rowSplitter) split(row []byte) [][]byte {
	if bytes.IndexByte(row, '"') < 0 {
		s.cells = splitPlain(s.cells[:0], row, s.separator, maxFields)
		return s.cells
	}
	record, _ := s.parse(bytes.TrimRight(row, " "), true)
	s.cells, s.text = s.cells[:0], s.text[:0]
	for _, cell := range record[:min(len(record), maxFields)] {
		s.text = append(s.text, cell...)
		s.cells = append(s.cells, s.text[len(s.text)-len(cell):])
	}
	return s.cells
}

func (s *rowSplitter) parse(row []byte, lazily bool) ([]string, error) {
	s.row.Reset(row)
	s.buffer.Reset(&s.row)
	s.csv.LazyQuotes = lazily
	return s.csv.Read()
}

// join makes the current line a whole row, if a quoted cell runs on below it.
func (s *rowSplitter) join(in *lines) {
	if !leavesQuoteOpen(in.text) {
		return
	}
	in.text = bytes.Clone(in.text)
	below := in.peek(maxRowLines)
	for i, line := range below {
		if !leavesQuoteOpen(line) {
			continue
		}
		row := bytes.Join(append([][]byte{in.text}, below[:i+1]...), []byte("\n"))
		if _, err := s.parse(row, false); err == nil && s.row.Len()+s.buffer.Buffered() == 0 {
			for range i + 1 {
				in.next()
			}
			in.text = row
		}
		return
	}
}

func leavesQuoteOpen(line []byte) bool { return bytes.Count(line, []byte(`"`))%2 == 1 }
