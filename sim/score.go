package sim

import (
	"slices"
	"sort"

	"example.com/ratelab/algos"
)

// scorer holds a lane to the rule itself, going by what that lane let through.
type scorer struct {
	policy  algos.Policy
	longest algos.Time // the greatest age that any rule counts
	// clocks has each key's newest time, if items can come late.
	clocks []algos.Time
	// history has each key's times, ascending. Old ones go, unless a late hit
	// could still land among them.
	history [][]algos.Time
	// shared says that keys do not have limits of their own.
	shared bool
	peak   int
}

func newScorer(stream *Stream, settings Settings) *scorer {
	keys := max(stream.Keys(), 1)
	s := &scorer{policy: settings.Policy, history: make([][]algos.Time, keys), shared: settings.Task().SharedLimit}
	for _, rule := range s.policy.Rules {
		s.longest = max(s.longest, s.policy.Edge.Reach(rule.Window))
	}
	if !stream.InOrder() {
		s.clocks = make([]algos.Time, keys)
	}
	return s
}

// score returns the outcome with what the rule says of it added.
func (s *scorer) score(item Item, outcome Outcome) Outcome {
	key, now := item.Key, item.At
	if s.shared {
		key = 0
	}
	if s.clocks != nil {
		now = max(now, s.clocks[key])
		s.clocks[key] = now
	}
	switch {
	case item.Op == Hit:
		outcome |= s.add(key, item.At, now)
	case outcome == Passed:
		if s.full(key, now) {
			outcome |= OverLimit
		}
		outcome |= s.add(key, now, now)
	case outcome == Denied && !s.full(key, now):
		outcome |= DeniedWithRoom
	}
	return outcome
}

func (s *scorer) full(key Key, now algos.Time) bool {
	times := s.history[key]
	for _, rule := range s.policy.Rules {
		if len(times) >= rule.Limit && now-times[len(times)-rule.Limit] < s.policy.Edge.Reach(rule.Window) {
			return true
		}
	}
	return false
}

// add files a time, and returns NewPeak if some window now holds more than any did.
func (s *scorer) add(key Key, at, now algos.Time) Outcome {
	times := s.history[key]
	if len(times) == cap(times) && s.clocks == nil {
		times = s.trim(times, now)
	}
	place := len(times)
	if at < now {
		place = sort.Search(len(times), func(i int) bool { return times[i] > at })
		times = slices.Insert(times, place, at)
	} else {
		times = append(times, at)
	}
	s.history[key] = times

	reach := s.policy.Edge.Reach(s.policy.Rules[0].Window)
	for last := max(place, s.peak); last < min(place+s.peak+1, len(times)); last++ {
		if times[last]-times[last-s.peak] < reach {
			s.peak++
			return NewPeak
		}
	}
	return 0
}

// trim drops the times that no rule counts, if that frees half the room.
func (s *scorer) trim(times []algos.Time, now algos.Time) []algos.Time {
	gone := sort.Search(len(times), func(i int) bool { return now-times[i] < s.longest })
	if gone > 0 && 2*gone >= len(times) {
		return slices.Delete(times, 0, gone)
	}
	return slices.Grow(times, len(times)+1)
}
