package logs

import (
	"bytes"
	"cmp"
)

const (
	fieldsDirective = "#Fields:"
	// sampleRows is how many rows are studied under a header.
	sampleRows = 20
)

func isFieldsDirective(line []byte) bool {
	line = trim(line)
	return len(line) >= len(fieldsDirective) && bytes.EqualFold(line[:len(fieldsDirective)], []byte(fieldsDirective))
}

// readW3C reads a log of IIS or CloudFront. Each #Fields line names the columns
// below it, and they may change when the server restarts.
func readW3C(in *lines, log *collector) (err error) {
	var directive string
	var chosen *choice
	var cells [][]byte
	for err == nil && in.next() {
		switch {
		case isFieldsDirective(in.text) && string(in.text) != directive:
			directive = string(in.text)
			if chosen, err = chooseW3C(in, log, directive); err != nil {
				err = atLine(in.number, err)
			}
		case isRemark(in.text):
		case chosen == nil:
			err = log.skip(unreadable("no #Fields line above it names its fields and the key"))
		default:
			cells = splitWords(cells[:0], in.text, max(chosen.date, chosen.time, chosen.key)+1)
			err = chosen.addRow(log, cells)
		}
	}
	return err
}

// chooseW3C returns nil if the current directive lacks the earlier rows' key.
func chooseW3C(in *lines, log *collector, directive string) (*choice, error) {
	names := splitWords(nil, trim(trim([]byte(directive))[len(fieldsDirective):]), maxFields)
	var rows [][][]byte
	for _, line := range in.peek(headLines) {
		if len(rows) == sampleRows || isFieldsDirective(line) && string(line) != directive {
			break
		}
		if !isRemark(line) {
			rows = append(rows, splitWords(nil, line, maxFields))
		}
	}
	fields := columns(names, rows)
	if log.requests > 0 {
		if log.info.Key != "" && findNamed(fields, log.info.Key) == absent {
			return nil, nil
		}
		log.options.Key = cmp.Or(log.options.Key, log.info.Key, NoKey)
	}
	return log.choose(fields)
}
