package logs

import (
	"bytes"
	"regexp"
	"sync"
)

// trim drops spaces, and the zero bytes that pad fixed-width exports and
// truncated files.
func trim(text []byte) []byte {
	if n := len(text); n > 0 && isPlain(text[0]) && isPlain(text[n-1]) {
		return text
	}
	return bytes.TrimSpace(bytes.Trim(text, "\x00 \ufeff"))
}

func isPlain(c byte) bool { return ' ' < c && c < 0x80 }

// cutQuoted returns the first quoted part of text, or as much of it as there is.
func cutQuoted(text []byte) (part, rest []byte) {
	_, text, _ = bytes.Cut(text, []byte(`"`))
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return text[:i], text[i+1:]
		}
	}
	return text, nil
}

// word returns the nth word of text, counting from zero.
func word(text []byte, n int) []byte {
	for w := range bytes.FieldsSeq(text) {
		n--
		if n < 0 {
			return w
		}
	}
	return nil
}

// splitWords appends up to n cells, which are set apart by tabs or by spaces. A
// cell in quotes may hold spaces.
func splitWords(cells [][]byte, line []byte, n int) [][]byte {
	if bytes.IndexByte(line, '\t') >= 0 {
		return splitPlain(cells, line, '\t', n)
	}
	for len(cells) < n {
		line = bytes.TrimLeft(line, " ")
		if len(line) == 0 {
			break
		}
		var cell []byte
		if line[0] == '"' {
			cell, line = cutQuoted(line)
		} else {
			cell, line, _ = bytes.Cut(line, []byte(" "))
		}
		cells = append(cells, cell)
	}
	return cells
}

// splitPlain appends up to n cells of a line that has no quoting.
func splitPlain(cells [][]byte, line []byte, separator byte, n int) [][]byte {
	for more := true; more && len(cells) < n; {
		var cell []byte
		cell, line, more = bytes.Cut(line, []byte{separator})
		cells = append(cells, cell)
	}
	return cells
}

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
