package scenarios

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/ratelab/algos"
	"example.com/ratelab/sim"
)

// span is the items that one word stands for, such as alice@0..10 every 2 x3.
type span struct {
	key string
	op  sim.Op
	// There are points times, step apart, and repeat items at each.
	from, step     algos.Time
	points, repeat int
}

func (s span) len() int { return s.points * s.repeat }

func (s span) last() algos.Time { return s.from + s.step*algos.Time(s.points-1) }

// addTo makes the span's items, unless ctx ends first.
func (s span) addTo(ctx context.Context, stream *sim.Stream) error {
	const itemsBetweenChecks = 1 << 16
	item := sim.Item{At: s.from, Key: stream.Key([]byte(s.key)), Op: s.op}
	for range s.points {
		for range s.repeat {
			if stream.Len()%itemsBetweenChecks == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			stream.Add(item)
		}
		item.At += s.step
	}
	return nil
}

// visitor takes spans that follow one another, rounds times over. It must not
// keep the slice.
type visitor func(spans []span, rounds int) error

// dialect is the part of the settings that decides what a number means.
type dialect struct {
	unit algos.Time
	// timed is false where the items are a problem's values, and not times.
	timed bool
}

func dialectOf(s sim.Settings) dialect {
	if !s.Task().Timed {
		return dialect{unit: 1}
	}
	return dialect{unit: s.Notation.Unit, timed: true}
}

func (d dialect) number(text string) (algos.Time, error) {
	if d.timed {
		return ParseTime(text, d.unit)
	}
	n, err := readWhole(text)
	if err != nil {
		return 0, fmt.Errorf("%s %w", quote(text), err)
	}
	return algos.Time(n), nil
}

// plainSigns undoes what word processors and mathematicians do to the signs.
var plainSigns = strings.NewReplacer("×", "x", "*", "x", "−", "-", "–", "-", "…", "..", "...", "..")

// span reads a word that has no key and no spaces: FROM[..TO[everySTEP]][xN].
func (d dialect) span(word string) (s span, err error) {
	s.points, s.repeat = 1, 1
	times, repeat, repeated := strings.Cut(plainSigns.Replace(strings.ToLower(word)), "x")
	times, step, stepped := strings.Cut(times, everyWord)
	from, to, ranged := strings.Cut(times, "..")
	if from == "" || ranged && to == "" || stepped && step == "" || repeated && repeat == "" {
		return s, fmt.Errorf("%s is incomplete: write it as in 999x100, 0..10 or 0..10s every 250ms", quote(word))
	}
	if strings.EqualFold(from, word) {
		from = word // an error quotes it as it was written
	}
	if s.from, err = d.number(from); err != nil {
		if low, high, dashed := strings.Cut(from, "-"); dashed && low != "" && high != "" && strings.Trim(low+high, "0123456789") == "" {
			err = fmt.Errorf("%w: a range is written %s", err, quote(low+".."+high))
		}
		return s, err
	}
	switch {
	case ranged:
		err = d.extend(&s, times, to, step)
	case stepped:
		err = errors.New(everyUsage)
	}
	if err == nil && repeated {
		err = s.multiply(repeat)
	}
	return s, err
}

// extend makes s a range.
func (d dialect) extend(s *span, written, to, step string) error {
	end, err := d.number(to)
	if err != nil {
		return err
	}
	if end < s.from {
		return fmt.Errorf("the range %s runs backwards", quote(written))
	}
	s.step = d.unit
	if step != "" {
		if s.step, err = d.number(step); err != nil {
			return err
		}
	}
	if s.step <= 0 {
		return errors.New("the step after every must be more than zero")
	}
	steps := uint64(end-s.from) / uint64(s.step)
	if steps >= sim.MaxItems {
		return sim.ErrTooMany
	}
	s.points = int(steps) + 1
	return nil
}

func (s *span) multiply(times string) error {
	n, err := readWhole(times)
	switch {
	case errors.Is(err, errTooLarge), n > int64(sim.MaxItems/s.points):
		return sim.ErrTooMany
	case err != nil, n < 0:
		return fmt.Errorf("x takes a count, as in 999x100, not %s", quote(times))
	}
	s.repeat = int(n)
	return nil
}
