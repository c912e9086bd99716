package algos

import (
	"fmt"
	"math"

	"example.com/ratelab/algos/probe"
	"example.com/ratelab/algos/view"
)

// allRules enforces several rules at once, with a limiter for each. Checking
// them all before recording in any keeps a denied request out of every rule.
type allRules struct {
	rules []*terms
	each  []Limiter
}

func (a *allRules) Check(now Time, p *probe.Probe) bool {
	room := true
	for i, rule := range a.each {
		p.Enter(i)
		room = rule.Check(now, p) && room
	}
	return room
}

func (a *allRules) Record(now Time, p *probe.Probe) {
	for i, rule := range a.each {
		p.Enter(i)
		rule.Record(now, p)
	}
}

func (a *allRules) Advance(now Time, p *probe.Probe) {
	for i, rule := range a.each {
		p.Enter(i)
		rule.Advance(now, p)
	}
}

func (a *allRules) File(at, now Time, p *probe.Probe) {
	for i, rule := range a.each {
		p.Enter(i)
		file(rule, at, now, p)
	}
}

// Count and Capacity speak of the first rule.
func (a *allRules) Count(now Time, p *probe.Probe) int { return a.each[0].Count(now, p) }
func (a *allRules) Capacity() int                      { return a.each[0].Capacity() }

func (a *allRules) remaining(now Time) int {
	least := math.MaxInt
	for _, rule := range a.each {
		least = min(least, remaining(rule, now))
	}
	return least
}

// Wait is the longest of the rules' waits, since room that opens stays open.
func (a *allRules) Wait(now Time) Time {
	var longest Time
	for _, rule := range a.each {
		if !rule.Check(now, nil) {
			longest = max(longest, rule.Wait(now))
		}
	}
	return longest
}

func (a *allRules) Idle(now Time) bool {
	for _, rule := range a.each {
		if !rule.Idle(now) {
			return false
		}
	}
	return true
}

func (a *allRules) Held() (held Held) {
	for _, rule := range a.each {
		held = held.Plus(rule.Held())
	}
	return held
}

func (a *allRules) Clone() Limiter {
	clone := &allRules{a.rules, make([]Limiter, len(a.each))}
	for i, rule := range a.each {
		clone.each[i] = rule.Clone()
	}
	return clone
}

func (a *allRules) Draw(s Scene) (picture view.Picture) {
	for i, rule := range a.each {
		part := s
		if i != s.Part {
			part.Event = probe.Event{}
		}
		rows := rule.Draw(part)
		rows[0].Label = a.rules[i].String() + " " + rows[0].Label
		picture = append(picture, rows...)
	}
	return picture
}

func (a *allRules) Explain(s Scene) string {
	return fmt.Sprintf("Rule %s: %s", a.rules[s.Part].Rule, a.each[s.Part].Explain(s))
}
