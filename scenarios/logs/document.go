package logs

import (
	"bytes"
	"strings"

	"github.com/buger/jsonparser"
)

var documentPattern = lazyPattern("^(```\\w*)?" + `\s*(\[\s*\{\s*"|\{[ \t]*[\r\n]\s*")`)

// isJSONDocument reports whether text is an array of objects, or objects that
// each take several lines, as cloud consoles and jq write them.
func isJSONDocument(start []byte) bool { return documentPattern().Match(start) }

// objectSplitter gives each object of a document as the line that it starts on,
// and empty lines for the others, so that lines keep their numbers.
type objectSplitter struct {
	blank  int  // lines of the last object that are still to be given
	opened bool // the line being read has been given already
}

func (s *objectSplitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for ; advance < len(data); advance++ {
		if s.blank > 0 {
			s.blank--
			return advance, data[:0], nil
		}
		if c := data[advance]; c == '\n' && !s.opened {
			return advance + 1, data[:0], nil
		} else if c == '\n' {
			s.opened = false
		} else if strings.IndexByte("[], \t\r", c) < 0 {
			break
		}
	}
	rest := data[advance:]
	_, kind, length, err := jsonparser.Get(rest)
	if err != nil || kind != jsonparser.Object {
		length = bytes.IndexByte(rest, '\n')
		if length < 0 || rest[0] == '{' {
			if !atEOF || len(rest) == 0 {
				return advance, nil, nil
			}
			length = len(rest)
		}
	}
	s.blank, s.opened = bytes.Count(rest[:length], []byte("\n")), true
	return advance + length, rest[:length], nil
}
