package scenarios

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/ratelab/sim"
)

// opWords turn the items after them, as far as a semicolon or the end of the
// line, into something other than requests.
var opWords = map[string]sim.Op{
	sim.Hit.String():     sim.Hit,
	sim.Allowed.String(): sim.Allowed,
	sim.Count.String():   sim.Count,
}

// flagsOnly are the flags that are not statements, so that a scenario from a
// stranger can open no connection and no file.
var flagsOnly = []string{"redis", "key", "time", "format", "json", "decisions"}

// misnomers are words that people expect the language to have, with what it has instead.
var misnomers = map[string]string{
	algosFlag:  "in a scenario, --algos is written compare",
	everyWord:  everyUsage,
	"send":     "requests need no keyword: write just their times, as in 1 2 3",
	"wait":     "there is no wait: give the next request a later time",
	"window":   "the window is part of the limit, as in limit 100/1s",
	"question": "a question begins with ask or choose",
}

// errForeign is a word that is like none in the language.
var errForeign = errors.New("unknown word")

// itemReader reads lines of items. It holds what carries over a line's end.
type itemReader struct {
	dialect
	emit visitor
	// latest saves making a slice for each word.
	latest [1]span

	op sim.Op
	// bare says that op's word has had no item yet.
	bare bool
	// depth counts the open brackets, the outermost of them at opened.
	depth  int
	opened place
	group  group
}

// read takes the next statement, which may be anything.
func (r *itemReader) read(st statement) error {
	if st.keyword != "" {
		return r.close()
	}
	for text, fresh := st.text, true; ; {
		if spaceless := skipSpace(text); len(spaceless) < len(text) {
			text, fresh = spaceless, true
		}
		if text == "" || text[0] == '#' {
			break
		}
		var err error
		if fresh && r.depth == 0 {
			word, _ := cutWord(text, func(r rune) bool { return r != ',' && endsTime(r) })
			err = r.refuseThousands(word)
		}
		fresh = text[0] == ';'
		if err == nil {
			text, err = r.next(text, st.place)
		}
		if err != nil {
			return st.wrap(err)
		}
	}
	if r.depth > 0 {
		return nil
	}
	return st.wrap(r.endOp())
}

// close refuses a bracket that is still open.
func (r *itemReader) close() error {
	if r.depth > 0 {
		return r.opened.wrap(errors.New("this [ is never closed"))
	}
	return nil
}

func (r *itemReader) endOp() error {
	if r.bare {
		return fmt.Errorf("%s needs a time, as in: %s 100", r.op, r.op)
	}
	r.op = sim.Request
	return nil
}

// next takes the sign or item that text starts with.
func (r *itemReader) next(text string, at place) (rest string, err error) {
	switch c := text[0]; {
	case c == ',', c == ';' && r.depth > 0:
	case c == ';':
		err = r.endOp()
	case c == '[' && bracketedHost(text) == 0:
		r.depth++
		if r.depth == 1 {
			r.opened = at
		}
		r.bare = false
		r.group.open()
	case c == ']':
		r.depth--
		if r.depth < 0 {
			return "", errors.New("this ] closes no [")
		}
		return r.group.close(text[1:], r.emit)
	default:
		return r.item(text)
	}
	return text[1:], err
}

func (r *itemReader) item(text string) (rest string, err error) {
	if key, at, rest, plain := r.cutPlain(text); plain {
		return rest, r.take(span{key: key, from: at, points: 1, repeat: 1})
	}
	key, rest, keyed, err := cutKey(text)
	if err != nil {
		return "", err
	}
	word, rest := cutTimes(rest)
	first, _ := utf8.DecodeRuneInString(word)
	switch {
	case unicode.IsControl(first):
		return "", fmt.Errorf("%s is a control character: was this copied from a terminal with its colours?", quote(string(first)))
	case keyed && !r.timed:
		return "", fmt.Errorf("this problem takes plain numbers, with no key such as %s", quote(key))
	case word == "":
		return "", fmt.Errorf("the key %s needs a time after its @", quote(key))
	case !keyed && unicode.IsLetter(first):
		return rest, r.opWord(word)
	case !keyed && (strings.HasPrefix(word, "//") || first == '`'):
		return "", fmt.Errorf("%s is not part of a scenario: a comment begins with #", quote(word))
	}
	s, err := r.span(word)
	if err != nil {
		return "", err
	}
	s.key = key
	return rest, r.take(s)
}

func (r *itemReader) take(s span) error {
	s.op, r.bare = r.op, false
	if !r.timed {
		s.op = sim.Value
	}
	if s.len() == 0 {
		return nil
	}
	r.group.add(s)
	r.latest[0] = s
	return r.emit(r.latest[:], 1)
}

// opWord takes a word that has no time in it.
func (r *itemReader) opWord(word string) error {
	lower := strings.TrimSuffix(strings.ToLower(word), ":")
	op, isOp := opWords[lower]
	switch {
	case isOp && !r.timed:
		return fmt.Errorf("this problem takes plain numbers, with no %s", op)
	case isOp:
		err := r.endOp()
		r.op, r.bare = op, true
		return err
	case isKeyword(lower):
		return fmt.Errorf("%s must begin a line of its own", lower)
	case misnomers[lower] != "":
		return errors.New(misnomers[lower])
	case slices.Contains(flagsOnly, lower):
		return fmt.Errorf("%s is not a statement, only the flag --%s: a scenario opens no connection and no file", lower, lower)
	}
	if _, near := nearest(lower, keywords()); near {
		return Unknown("word", word, keywords())
	}
	if !r.timed {
		return fmt.Errorf("%w %s: this problem takes plain numbers", errForeign, quote(word))
	}
	return fmt.Errorf("%w %s: expected a time (100), a key and a time (alice@100) or a statement (limit 3/1s)", errForeign, quote(word))
}
