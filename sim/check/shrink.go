package check

import (
	"context"
	"hash/maphash"
	"slices"
)

// shrinker takes steps that each make a failing input strictly simpler.
type shrinker struct {
	Problem
	best  input
	fails func(input) bool
	over  func() bool

	steps int
	seed  maphash.Seed
	tried map[uint64]bool
}

// smallest shrinks a failing input until no step helps, or ctx ends.
func (p Problem) smallest(ctx context.Context, in input, fails func(input) bool) input {
	s := &shrinker{
		Problem: p, best: in, fails: fails, over: func() bool { return ctx.Err() != nil },
		seed: maphash.MakeSeed(), tried: map[uint64]bool{},
	}
	for before := -1; s.steps > before && !s.over(); {
		before = s.steps
		s.dropItems()
		if p.timed() {
			s.simplifyRules()
			s.mergeKeys()
			s.closeGaps()
		} else {
			s.lowerValues()
		}
	}
	return s.best
}

// try keeps a change to the best input if the result is new, valid and fails.
func (s *shrinker) try(change func(*input)) bool {
	if s.over() {
		return false
	}
	candidate := s.best.clone()
	change(&candidate)
	if !s.valid(candidate) {
		return false
	}
	text := s.text(candidate)
	hash := maphash.String(s.seed, text)
	if s.tried[hash] || text == s.text(s.best) {
		return false
	}
	s.tried[hash] = true
	if !s.fails(candidate) {
		return false
	}
	s.best = candidate
	s.steps++
	return true
}

// dropItems removes runs of items, from half the input down to single ones. It
// starts at the end, since what follows the first wrong answer is never needed.
func (s *shrinker) dropItems() {
	for run := len(s.best.items); run > 1; {
		run = (run + 1) / 2
		stride := run
		if run <= 2 {
			stride = 1 // a join and its take may have to go together
		}
		for end := len(s.best.items); end > 0 && !s.over(); end = min(end-stride, len(s.best.items)) {
			s.try(func(in *input) {
				start := max(end-run, 0)
				in.items = slices.Delete(in.items, start, end)
				in.person -= max(min(in.person, end)-start, 0)
				in.person = min(in.person, max(len(in.items)-1, 0))
			})
		}
	}
}

// lower brings a number down from now towards floor: to one of the least
// values if it can, and otherwise by ever smaller strides.
func (s *shrinker) lower(now, floor int64, set func(in *input, from, to int64)) {
	const least = 3
	try := func(to int64) bool { return s.try(func(in *input) { set(in, now, to) }) }
	for to := floor; to < min(floor+least, now); to++ {
		if try(to) {
			return
		}
	}
	for stride := (now - floor) / 2; stride > 0; stride /= 2 {
		if try(now - stride) {
			now -= stride
		}
	}
}

func (s *shrinker) simplifyRules() {
	for i := range slices.Backward(s.best.rules) {
		s.try(func(in *input) { in.rules = slices.Delete(in.rules, i, i+1) })
	}
	for i := range s.best.rules {
		s.lower(s.best.rules[i].limit, 1, func(in *input, _, to int64) { in.rules[i].limit = to })
		for _, roundUp := range []int64{0, 1} {
			s.lower(s.best.rules[i].window, 1, func(in *input, from, to int64) {
				in.rules[i].window = to
				for j, it := range in.items { // each keeps its place among the windows
					in.items[j].number = it.number/from*to + (it.number%from*to+roundUp*(from-1))/from
				}
			})
		}
		s.lower(s.best.rules[i].window, 1, func(in *input, _, to int64) { in.rules[i].window = to })
	}
}

func (s *shrinker) mergeKeys() {
	s.try(func(in *input) {
		for i := range in.items {
			in.items[i].key = in.items[0].key
		}
	})
}

// closeGaps brings each time, with all that follow it, nearer the one before.
func (s *shrinker) closeGaps() {
	previous := int64(0)
	for i := 0; i < len(s.best.items) && !s.over(); i++ {
		s.lower(s.best.items[i].number, previous, func(in *input, from, to int64) {
			for j := i; j < len(in.items); j++ {
				in.items[j].number -= from - to
			}
		})
		s.lower(s.best.items[i].number, previous, func(in *input, _, to int64) { in.items[i].number = to })
		previous = s.best.items[i].number
	}
}

// lowerValues lowers each value, first along with its equals and then alone.
func (s *shrinker) lowerValues() {
	for i := 0; i < len(s.best.items) && !s.over(); i++ {
		s.lower(s.best.items[i].number, 1, func(in *input, from, to int64) {
			for j, it := range in.items {
				if it.number == from {
					in.items[j].number = to
				}
			}
		})
		s.lower(s.best.items[i].number, 1, func(in *input, _, to int64) { in.items[i].number = to })
	}
}
