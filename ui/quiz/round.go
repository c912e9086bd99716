package quiz

import (
	"fmt"
	"strings"

	"example.com/ratelab/ui/theme"
)

// standing is how an item of a round has gone so far.
type standing uint8

const (
	waiting standing = iota
	right            // at the first try
	missed           // and still to come back
	mended           // right after a miss
	skipped
)

func (s standing) mark() string {
	return [...]string{
		waiting: theme.Faint.Paint("·"), right: theme.Good.Paint("✓"), missed: theme.Bad.Paint("✗"),
		mended: theme.Notice.Paint("+"), skipped: theme.Faint.Paint("-"),
	}[s]
}

// round is a queue of items in which each one missed goes to the back.
type round[T any] struct {
	items     []T
	standings []standing
	queue     []int // indexes of items, the current one first
}

func newRound[T any](items []T) round[T] {
	r := round[T]{items: items, standings: make([]standing, len(items))}
	for i := range items {
		r.queue = append(r.queue, i)
	}
	return r
}

func (r *round[T]) over() bool { return len(r.queue) == 0 }

func (r *round[T]) current() T { return r.items[r.queue[0]] }

func (r *round[T]) standing() standing { return r.standings[r.queue[0]] }

// judge marks the current item, which stays current until next.
func (r *round[T]) judge(correct bool) {
	switch s := &r.standings[r.queue[0]]; {
	case !correct:
		*s = missed
		r.queue = append(r.queue, r.queue[0])
	case *s == missed:
		*s = mended
	default:
		*s = right
	}
}

func (r *round[T]) next() {
	if r.standing() == waiting {
		r.standings[r.queue[0]] = skipped
	}
	r.queue = r.queue[1:]
}

func (r *round[T]) place() string { return fmt.Sprintf("%d of %d", r.queue[0]+1, len(r.items)) }

func (r *round[T]) marks() string {
	var marks strings.Builder
	for _, s := range r.standings {
		marks.WriteString(s.mark())
	}
	return marks.String()
}

// score counts each mark of the round, which also says what the marks mean.
func (r *round[T]) score() []string {
	var counts [skipped + 1]int
	for _, s := range r.standings {
		counts[s]++
	}
	lines := []string{right.mark() + theme.Bold.Paint(fmt.Sprintf(" %d of %d right at the first try", counts[right], len(r.items)))}
	for s, meaning := range [...]string{missed: "missed", mended: "right after a miss", skipped: "skipped"} {
		if meaning != "" && counts[s] > 0 {
			lines = append(lines, fmt.Sprintf("%s %d %s", standing(s).mark(), counts[s], meaning))
		}
	}
	return lines
}
