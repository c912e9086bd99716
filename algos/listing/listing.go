// Package listing cuts the code pane's text out of the algorithms' real source,
// and finds in it the line that a step belongs to.
//
// A listing has the functions that take a probe, without the statements that
// only count, narrate or take a shortcut. Every line is otherwise as written.
package listing

import (
	"strings"
	"sync"

	"example.com/ratelab/algos"
	"example.com/ratelab/algos/probe"
)

// Kind says how a token is coloured.
type Kind uint8

// The kinds.
const (
	Plain Kind = iota
	Keyword
	Comment
	Number
	Name // of the function being declared
)

// Token is a piece of a line. Spaces are part of the plain tokens.
type Token struct {
	Text string
	Kind Kind
}

// Line is a line of source. The blank between two functions has Number 0.
type Line struct {
	File   string
	Number int
	Tokens []Token
}

// String returns the line's text.
func (l Line) String() string {
	var text strings.Builder
	for _, token := range l.Tokens {
		text.WriteString(token.Text)
	}
	return text.String()
}

// Listing is a lane's code. It is shared, and must not be changed.
type Listing struct {
	Lines []Line
	// running maps a file's hidden lines to the index in Lines that stands for them.
	running map[string]map[int]int
}

var (
	cacheLock sync.Mutex
	cache     = map[string]*Listing{}
)

// Of returns the listing of the given files of [algos.Source], in that order.
// A name that is not a Go file there adds nothing.
func Of(files []string) *Listing {
	cacheLock.Lock()
	defer cacheLock.Unlock()
	key := strings.Join(files, "\n")
	if cache[key] == nil {
		cache[key] = new(Listing)
		for _, file := range files {
			if source, err := algos.Source.ReadFile(file); err == nil {
				cache[key].add(file, source)
			}
		}
	}
	return cache[key]
}

// Locate returns the index in Lines of the line that is running when a probe is
// called at site: the statement before the call, or else the header above it.
func (l *Listing) Locate(site probe.Site) (line int, ok bool) {
	// What precedes the package's own path depends on where and how it was built.
	const root = "/algos/"
	at := strings.LastIndex(site.File, root)
	if at < 0 {
		return 0, false
	}
	line, ok = l.running[site.File[at+len(root):]][site.Line]
	return line, ok
}

func (l *Listing) add(file string, source []byte) {
	outline := outlineOf(source)
	tokens := tokensOf(source)
	indexOf := map[int]int{}
	for _, function := range outline.functions {
		if len(l.Lines) > 0 {
			l.Lines = append(l.Lines, Line{File: file})
		}
		for number := function.first; number <= function.last; number++ {
			if !outline.hidden[number] {
				indexOf[number] = len(l.Lines)
				l.Lines = append(l.Lines, Line{file, number, indent(tokens[number-1], outline.lifted[number])})
			}
		}
	}
	if l.running == nil {
		l.running = map[string]map[int]int{}
	}
	l.running[file] = map[int]int{}
	for site, number := range outline.running {
		l.running[file][site] = indexOf[number]
	}
}
