package algos

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/ratelab/algos/view"
)

// Bounds on a policy.
const (
	MaxWindow = 36500 * Day // twice this still fits in a Time
	MaxRules  = 16
	MaxSlots  = 1_000_000
	// maxDefaultSlots caps the one-per-unit default of circular-counter.
	maxDefaultSlots = 1000
)

// Rule allows Limit requests in any Window.
type Rule struct {
	Limit  int
	Window Time
}

// String writes the rule as a scenario would, as in 100/1s.
func (r Rule) String() string { return fmt.Sprintf("%d/%s", r.Limit, r.Window) }

// InWords writes the rule for a sentence, as in "1,000 in any 1s".
func (r Rule) InWords() string { return view.Number(r.Limit) + " in any " + r.Window.String() }

// Validate reports why the rule cannot be used.
func (r Rule) Validate() error {
	switch {
	case r.Limit < 1:
		return errors.New("the limit must be at least 1")
	case r.Window < 1:
		return errors.New("the window must be longer than zero")
	case r.Window > MaxWindow:
		return fmt.Errorf("the window is too large: at most %s", MaxWindow)
	}
	return nil
}

// Edge says whether a request made exactly one window ago still counts.
type Edge uint8

// The edges.
const (
	Open   Edge = iota // the window is (t−W, t]
	Closed             // the window is [t−W, t]
)

// String returns "open" or "closed".
func (e Edge) String() string { return [...]string{"open", "closed"}[e] }

// Reach returns the age at which a request has left the window.
func (e Edge) Reach(window Time) Time { return window + Time(e) }

// Policy is everything that an algorithm is told to enforce.
type Policy struct {
	Rules []Rule
	Edge  Edge
	// Burst is the capacity of the buckets. Zero means each rule's limit.
	Burst int
	// Slots is the size of circular-counter's ring. Zero means one slot for
	// each Resolution in the window, and at most 1,000.
	Slots int
	// Resolution is the finest step between times. Zero means a nanosecond.
	Resolution Time
}

// Validate reports why the policy cannot be used.
func (p Policy) Validate() error {
	switch {
	case len(p.Rules) == 0:
		return errors.New("no limit is set")
	case len(p.Rules) > MaxRules:
		return fmt.Errorf("too many limits: at most %d", MaxRules)
	case p.Edge > Closed:
		return errors.New("the edge must be open or closed")
	case p.Burst < 0:
		return errors.New("the burst cannot be negative")
	case p.Slots < 0 || p.Slots > MaxSlots:
		return fmt.Errorf("slots must be from 1 to %s", view.Number(MaxSlots))
	}
	for _, rule := range p.Rules {
		if err := rule.Validate(); err != nil {
			return err
		}
	}
	return nil
}

// terms is one rule with the policy's defaults filled in. All the keys under
// that rule share it.
type terms struct {
	Rule
	edge  Edge
	reach Time
	burst int
	slots int
}

func (p Policy) terms(rule Rule) *terms {
	return &terms{
		Rule:  rule,
		edge:  p.Edge,
		reach: p.Edge.Reach(rule.Window),
		burst: p.BurstFor(rule),
		slots: p.SlotsFor(rule),
	}
}

// BurstFor returns the capacity of a bucket under one of the rules.
func (p Policy) BurstFor(rule Rule) int { return cmp.Or(p.Burst, rule.Limit) }

// SlotsFor returns the size of circular-counter's ring under one of the rules.
func (p Policy) SlotsFor(rule Rule) int {
	perUnit := min(max(rule.Window/max(p.Resolution, 1), 1), maxDefaultSlots)
	// Slots thinner than a nanosecond could change no verdict.
	return int(min(cmp.Or(Time(p.Slots), perUnit), rule.Window))
}

// Capacity is the limit, for every algorithm that is not a bucket.
func (t *terms) Capacity() int { return t.Limit }

// expired reports whether a request made at then has left the window.
func (t *terms) expired(then, now Time) bool { return now-then >= t.reach }

// verdict ends a sentence that has stated the count.
func (t *terms) verdict(count int64) string {
	if count < int64(t.Limit) {
		return fmt.Sprintf("under the limit of %s, so there is room.", view.Number(t.Limit))
	}
	return fmt.Sprintf("and the limit is %s, so there is no room.", view.Number(t.Limit))
}

// outOf writes count against the limit, as in "3 of 4".
func (t *terms) outOf(count int) string {
	return view.Number(count) + " of " + view.Number(t.Limit)
}

// explainDropped narrates a hit that came too late to count.
func explainDropped(s Scene) string {
	return fmt.Sprintf("The hit for %s arrives at %s, when it has already left the window, so it is dropped.",
		s.At(Time(s.Value)), s.At(s.Now))
}
