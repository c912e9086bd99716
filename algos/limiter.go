// Package algos has the rate-limiting algorithms, one to a file.
//
// An algorithm has no clock and does no I/O: time is a parameter, in whole
// nanoseconds, and all arithmetic is exact. Each reports its work to a
// [probe.Probe], which may be nil.
package algos

import (
	"example.com/ratelab/algos/probe"
	"example.com/ratelab/algos/view"
)

// Limiter is one key's state under one algorithm. The times given to it are
// never negative and never decrease; [Client] sees to that.
type Limiter interface {
	// Advance lets time pass: items leave, tokens refill, counts reset.
	Advance(now Time, p *probe.Probe)
	// Check advances to now and reports whether a request would be allowed.
	Check(now Time, p *probe.Probe) bool
	// Record counts a request. It follows Advance or Check at the same time.
	Record(now Time, p *probe.Probe)
	// Count advances to now and returns the figure that Check goes by.
	Count(now Time, p *probe.Probe) int
	// Capacity is the Count at which Check starts to fail.
	Capacity() int
	// Wait returns the exact time until Check will pass. It follows a Check
	// that failed at the same time.
	Wait(now Time) Time
	// Idle reports whether, from now on, a new limiter would do the same.
	Idle(now Time) bool

	Held() Held
	Clone() Limiter

	// Draw pictures the state as the scene's step left it.
	Draw(s Scene) view.Picture
	// Explain narrates the scene's step in a sentence.
	Explain(s Scene) string
}

// lateFiler is a Limiter that can record a hit at a time before now.
// The others take a late hit as happening now.
type lateFiler interface {
	File(at, now Time, p *probe.Probe)
}

// Bytes is an amount of memory.
type Bytes int64

// Held is what a structure stores.
type Held struct {
	Items int
	// Bytes is the storage that the algorithm calls for.
	Bytes Bytes
	// Spared is the part of Bytes that a shortcut has not had to allocate.
	Spared Bytes
}

// Plus returns the sum of h and other.
func (h Held) Plus(other Held) Held {
	return Held{h.Items + other.Items, h.Bytes + other.Bytes, h.Spared + other.Spared}
}

// Minus returns h without other.
func (h Held) Minus(other Held) Held {
	return Held{h.Items - other.Items, h.Bytes - other.Bytes, h.Spared - other.Spared}
}

// Scene is a moment to draw or explain.
type Scene struct {
	probe.Event
	Notation
	Now Time
}

// Steps that many algorithms take. An algorithm may add its own.
const (
	advanced probe.Step = "advanced"
	checked  probe.Step = "checked"  // the value is the count compared
	recorded probe.Step = "recorded" // the value is the position, in a queue
	filed    probe.Step = "filed late"
	dropped  probe.Step = "dropped" // the value is the late hit's time
	counted  probe.Step = "counted"
)

// gaugeMark is the mark that the shared steps put on a gauge.
func gaugeMark(s Scene) view.Mark {
	switch s.Step {
	case advanced:
		return view.Moved
	case checked:
		return view.Read
	case recorded:
		return view.Joined
	}
	return view.Plain
}
