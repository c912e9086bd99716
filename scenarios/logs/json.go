package logs

import (
	"bytes"
	"slices"
	"strings"

	"github.com/buger/jsonparser"
)

// maxDepth is how deeply nested a field can be.
const maxDepth = 16

var (
	objectPattern = lazyPattern(`^\{\s*"`)
	prefixPattern = lazyPattern(`^[\w.-]+ +\| |^\S+ std(?:out|err) F `)
)

func isJSON(line []byte) bool { return objectPattern().Match(objectOf(line)) }

// objectOf drops what Docker Compose or Kubernetes has put before an object.
func objectOf(line []byte) []byte {
	line = trim(line)
	if len(line) == 0 || line[0] == '{' {
		return line
	}
	return line[len(prefixPattern().Find(line)):]
}

// objectFields is the fields that some objects have.
type objectFields struct {
	fields []field
	paths  [][]string
	byPath map[string]int
}

func (l *objectFields) study(object []byte, parent []string) {
	// What comes before a fault in an object is still worth knowing.
	_ = jsonparser.ObjectEach(object, func(name, value []byte, kind jsonparser.ValueType, _ int) error {
		if len(name) > maxNameBytes {
			return nil
		}
		path := append(slices.Clip(parent), string(name))
		if kind == jsonparser.Object {
			if len(path) < maxDepth {
				l.study(value, path)
			}
			return nil
		}
		id := strings.Join(path, "\x00")
		index, known := l.byPath[id]
		if !known {
			index = len(l.fields)
			if index == maxFields {
				return nil
			}
			l.byPath[id] = index
			l.fields, l.paths = append(l.fields, field{name: strings.Join(path, ".")}), append(l.paths, path)
		}
		if f := &l.fields[index]; len(f.values) < sampleRows {
			f.values = append(f.values, scalar(value, kind))
		}
		return nil
	})
}

// scalar returns a value's text. An array, such as a header's, gives its first.
func scalar(value []byte, kind jsonparser.ValueType) []byte {
	if kind == jsonparser.Array {
		value, kind, _, _ = jsonparser.Get(value, "[0]")
	}
	if kind == jsonparser.Null {
		return nil
	}
	if text, err := jsonparser.Unescape(value, nil); err == nil {
		return text
	}
	return value
}

// jsonHeadLines is generous, as a server may log much else before its first request.
const jsonHeadLines = 5000

func readJSON(in *lines, log *collector) error {
	l := objectFields{byPath: map[string]int{}}
	for _, line := range in.peek(jsonHeadLines) {
		l.study(objectOf(line), nil)
	}
	chosen, err := log.choose(l.fields)
	if err != nil {
		return err
	}
	for err == nil && in.next() {
		object := bytes.TrimSuffix(objectOf(in.text), []byte(","))
		if len(object) < len("{}") || object[0] != '{' || object[len(object)-1] != '}' {
			err = log.skip(unreadable("it is not a whole JSON object"))
			continue
		}
		var key []byte
		if chosen.key != absent {
			value, kind, _, missing := jsonparser.Get(object, l.paths[chosen.key]...)
			key = scalar(value, kind)
			if missing != nil {
				err = log.skipOther()
				continue
			}
		}
		err = chosen.addTo(log, func(index int) []byte {
			if index == chosen.key {
				return key
			}
			value, kind, _, _ := jsonparser.Get(object, l.paths[index]...)
			return scalar(value, kind)
		})
	}
	return err
}
