package scenarios

import (
	"fmt"

	"example.com/ratelab/sim"
)

// maxGroup is the most words in a bracket that can be repeated, which spares a
// long list from being held twice.
const maxGroup = 100

// group is the items in the latest bracket, kept in case it ends as [7 -1]x100.
type group struct {
	spans []span
	// whole says that spans has all of the bracket: it is short, and holds no other.
	whole bool
}

func (g *group) open() { g.spans, g.whole = g.spans[:0], true }

func (g *group) add(s span) {
	g.whole = g.whole && len(g.spans) < maxGroup
	if g.whole {
		g.spans = append(g.spans, s)
	}
}

// close takes the text after a ], and emits the items again if it asks for that.
func (g *group) close(text string, emit visitor) (rest string, err error) {
	whole := g.whole
	g.whole = false
	word, rest := cutWord(text, endsTime)
	word = plainSigns.Replace(word)
	if len(word) < 2 || word[0] != 'x' && word[0] != 'X' || !isDigit(word[1]) {
		return text, nil
	}
	if !whole {
		return "", fmt.Errorf("a repeated bracket holds at most %d words, and no other bracket", maxGroup)
	}
	all := span{}
	for _, s := range g.spans {
		all.points += s.len()
		if all.points > sim.MaxItems {
			return "", sim.ErrTooMany
		}
	}
	if all.points == 0 {
		return rest, nil
	}
	if err := all.multiply(word[1:]); err != nil {
		return "", err
	}
	if all.repeat == 0 {
		return "", fmt.Errorf("a bracket is repeated at least once, not %s", quote(word))
	}
	return rest, emit(g.spans, all.repeat-1)
}
