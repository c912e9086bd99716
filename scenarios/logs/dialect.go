package logs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// dialect is a kind of log whose lines do not name their fields.
type dialect struct {
	cut    func(text []byte) (webLine, bool)
	noTime unreadable
	// mixed says that a line without the key is something other than a request.
	mixed bool
	// fields starts with the usual key.
	fields []webField
}

// keyCutter finds the key in a line, given whole and cut.
type keyCutter func(text []byte, line webLine) []byte

func (d dialect) read(in *lines, log *collector) error {
	if wanted := log.options.Time; wanted != "" && !isAmong(timeNames, wanted) {
		return noSuchField("--time", wanted, []field{{name: "time"}})
	}
	head := withoutRemarks(in.peek(headLines))
	name, key, err := d.chooseKey(log.options.Key, head)
	log.info.Time, log.info.Key = "time", name
	if log.options.Key == "" {
		fields := d.sample(head)
		log.rival = findRival(fields[0].values, fields)
	}
	for err == nil && in.next() {
		line, ok := d.cut(in.text)
		switch {
		case !ok || in.text[0] == '#':
			err = log.skip(d.noTime)
		case key == nil:
			err = log.add(line.time, nil)
		default:
			if value := key(in.text, line); value == nil && d.mixed {
				err = log.skipOther()
			} else {
				err = log.add(line.time, orNoValue(value))
			}
		}
	}
	return err
}

// chooseKey finds a key by its usual name, its label or its number. It returns
// no cutter for [NoKey].
func (d dialect) chooseKey(wanted string, head [][]byte) (name string, key keyCutter, err error) {
	if strings.EqualFold(wanted, NoKey) {
		return "", nil, nil
	}
	label := []byte(wanted + "=")
	labelled := func(text []byte) bool {
		_, found := valueAfter(text, label)
		return found
	}
	if wanted != "" && mostly(head, labelled) {
		tidy := tidierOf(field{name: wanted})
		return wanted, func(text []byte, _ webLine) []byte {
			if value, found := valueAfter(text, label); found {
				return orNoValue(tidy(value))
			}
			return nil
		}, nil
	}
	var known []field
	for _, f := range d.fields {
		if folded := fold(wanted); wanted == "" || folded == f.name || slices.Contains(f.aliases, folded) {
			return f.name, func(_ []byte, line webLine) []byte { return f.cut(line) }, nil
		}
		known = append(known, field{name: f.name})
	}
	if n, err := strconv.Atoi(wanted); err == nil && n > 0 {
		return "word " + wanted, func(text []byte, _ webLine) []byte { return nthWord(text, n) }, nil
	}
	return "", nil, fmt.Errorf("%w; or give the number of a word, or a label such as user for user=ann",
		noSuchField("--key", wanted, known))
}

// sample returns the first values of the named fields, and of the first words.
func (d dialect) sample(head [][]byte) []field {
	const sampleWords = 32
	fields := make([]field, len(d.fields)+sampleWords)
	for _, text := range head {
		line, ok := d.cut(text)
		if !ok {
			continue
		}
		for i, f := range d.fields {
			fields[i] = field{f.name, append(fields[i].values, f.cut(line))}
		}
		for i, word := range splitWords(nil, text, sampleWords) {
			f := &fields[len(d.fields)+i]
			f.name, f.values = strconv.Itoa(i+1), append(f.values, clientAddress(word))
		}
	}
	return fields
}
