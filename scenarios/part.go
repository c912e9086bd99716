package scenarios

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/ratelab/sim"
)

// part is text that was written at one time: a file, the flags or a typed line.
// A part's settings replace those of the parts before it, and its items follow
// theirs.
type part struct {
	source, text string
	settings     []statement

	// The rest is found by scan, and holds for one dialect.
	dialect        dialect
	items          int
	cues           []Cue // After counts the part's own items, in input order
	title, summary string
}

// newPart makes the first pass over text, which finds its settings.
func newPart(source, text string) part {
	p := part{source: source, text: withUnixLineEnds(withValidUTF8(text))}
	for st := range statements(p.source, p.text) {
		if isSetting(st.keyword) {
			p.settings = append(p.settings, st)
		}
	}
	return p
}

func (p *part) sets(name string) bool {
	return slices.ContainsFunc(p.settings, func(st statement) bool { return st.keyword == name })
}

// scan checks everything but the settings, and counts the items without making
// them. There is room for at most room.
func (p *part) scan(ctx context.Context, d dialect, room int) error {
	if p.dialect == d && p.items <= room {
		return nil
	}
	p.dialect, p.items, p.cues = d, 0, nil
	count := func(spans []span, rounds int) error {
		for _, s := range spans {
			p.items += s.len() * rounds
			if p.items > room {
				return sim.ErrTooMany
			}
		}
		return nil
	}
	return p.walk(ctx, count, p.note)
}

// note keeps a statement that is neither items nor a setting.
func (p *part) note(st statement) error {
	if kind, is := cueKind(st.keyword); is {
		cue, err := parseCue(kind, st.text)
		cue.After, cue.Line = p.items, st.line
		p.cues = append(p.cues, cue)
		return err
	}
	switch st.keyword {
	case titleWord:
		p.title = st.text
	case summaryWord:
		p.summary = st.text
	default:
		return nil
	}
	if st.text == "" {
		return fmt.Errorf("%s needs some text after it", st.keyword)
	}
	return nil
}

// spans passes each span of a scanned part to visit.
func (p *part) spans(ctx context.Context, visit visitor) error {
	return p.walk(ctx, visit, func(statement) error { return nil })
}

func (p *part) walk(ctx context.Context, visit visitor, onKeyword func(statement) error) error {
	const linesBetweenChecks = 1 << 14
	reader := itemReader{dialect: p.dialect, emit: visit}
	var above statement
	for st := range statements(p.source, p.text) {
		if st.line%linesBetweenChecks == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if st.source == "" && strings.ContainsRune(st.whole, 0) {
			return errNotText // once saved, it could not be opened again
		}
		if err := reader.read(st); err != nil {
			return explainBrokenLine(err, above, st)
		}
		above = st
		if st.keyword != "" {
			if err := onKeyword(st); err != nil {
				return st.wrap(err)
			}
		}
	}
	return reader.close()
}

// explainBrokenLine adds to the error in a line that looks like the rest of the
// text above it, which is what an editor that wraps lines leaves.
func explainBrokenLine(err error, above, st statement) error {
	const looked = 200
	kind, isCue := cueKind(above.keyword)
	if !isCue || kind == Expect || !prose().MatchString(st.text[:min(len(st.text), looked)]) {
		return err
	}
	return fmt.Errorf("%w; if this is more of the %s above, join the two lines", err, kind)
}

// prose matches two words in a row, or one that ends a sentence.
var prose = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|\s)\pL+([,:;]? \pL+([\s,.?!]|$)|[.?!]$)`)
})

// inForce returns the settings statements that no later part has replaced.
func inForce(parts []part) []statement {
	var stated []statement
	for _, p := range parts {
		// Each problem has lanes of its own.
		newLanes := p.sets(problemWord) && problemIn(p.settings) != problemIn(stated)
		stated = slices.DeleteFunc(stated, func(st statement) bool {
			return p.sets(st.keyword) || newLanes && st.keyword == compareWord
		})
		stated = append(stated, p.settings...)
	}
	return stated
}

// problemIn returns the problem that the statements name. Its being unknown is
// for resolve to report.
func problemIn(stated []statement) string {
	var s sim.Settings
	for _, st := range stated {
		if st.keyword == problemWord && readProblem(&s, uncommented(st.text)) != nil {
			return st.text
		}
	}
	return s.Problem
}
