// Package sim runs several lanes over one stream: it steps them, scores them
// against the rule and seeks to any item. It knows no terminal and no clock.
package sim

import (
	"example.com/ratelab/algos"
	"example.com/ratelab/algos/probe"
	"example.com/ratelab/algos/view"
)

// Machine is one lane's state: a limiter for every key, or a practice problem's
// solution. It is deterministic, since going back is done by replaying.
type Machine interface {
	// Apply takes the item at that position in the stream. A verdict is 1 or 0.
	Apply(index int, item Item, p *probe.Probe) (answer int64, answered bool)
	Held() algos.Held
	// Show pictures the state as e left it, and narrates e. An event with no
	// Step asks for the picture alone.
	Show(e probe.Event) (view.Picture, string)
	Clone() Machine
}

// keyHolder is a Machine that keeps state for each key, in a client on each
// server that has seen it.
type keyHolder interface{ Keys() (keys, clients int) }

// waiter is a Machine that can tell, after a denial, when a retry will pass.
type waiter interface{ Wait() algos.Time }

// Contender is something that can be given a lane.
type Contender struct {
	algos.About
	New func(*Stream) Machine
}

// Verdict returns the answer that stands for a request's being allowed or not.
func Verdict(allowed bool) int64 {
	if allowed {
		return 1
	}
	return 0
}

// Names returns the name of each contender.
func Names(contenders []Contender) []string {
	names := make([]string, len(contenders))
	for i, contender := range contenders {
		names[i] = contender.Name
	}
	return names
}
