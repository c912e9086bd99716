package sim

import (
	"maps"
	"slices"

	"example.com/ratelab/algos"
	"example.com/ratelab/algos/probe"
)

// Outcome is what became of one item in one lane, as a set of flags.
type Outcome uint8

// The flags of an outcome.
const (
	Passed         Outcome = 1 << iota // a request that was allowed
	Denied                             // a request that was not
	Answered                           // a question or value that got an answer
	OverLimit                          // passed although a window was full
	DeniedWithRoom                     // denied although no window was
	NewPeak                            // raised the lane's peak by one
)

// Is reports whether o has any of the flags.
func (o Outcome) Is(flags Outcome) bool { return o&flags != 0 }

// tally is 1 if o has the flag, and 0 if not.
func (o Outcome) tally(flag Outcome) int { return int(o & flag / flag) }

// Figures is a lane's score and costs so far.
type Figures struct {
	Allowed int `json:"allowed"`
	Denied  int `json:"denied"`
	probe.Cost
	// Costliest is the most work that a single item took.
	Costliest probe.Count `json:"costliest"`

	Peak           int `json:"peak"`
	OverLimit      int `json:"over_limit"`
	DeniedWithRoom int `json:"denied_with_room"`

	Keys      int         `json:"keys_held"`
	PeakKeys  int         `json:"peak_keys"`
	Held      int         `json:"held"`
	PeakHeld  int         `json:"peak_held"`
	Bytes     algos.Bytes `json:"bytes"`
	PeakBytes algos.Bytes `json:"peak_bytes"`
}

// Named returns the figure with that JSON name, or "work" or "requests".
func (f Figures) Named(name string) (int64, bool) {
	value, known := f.byName()[name]
	return value, known
}

// FigureNames lists the names that [Figures.Named] knows.
func FigureNames() []string { return slices.Sorted(maps.Keys(Figures{}.byName())) }

func (f Figures) byName() map[string]int64 {
	return map[string]int64{
		"allowed": int64(f.Allowed), "denied": int64(f.Denied), "requests": int64(f.Allowed + f.Denied),
		"moved": int64(f.Moved), "examined": int64(f.Examined), "queue_ops": int64(f.QueueOps),
		"copied": int64(f.Copied), "work": int64(f.Work()), "costliest": int64(f.Costliest),
		"peak": int64(f.Peak), "over_limit": int64(f.OverLimit), "denied_with_room": int64(f.DeniedWithRoom),
		"keys_held": int64(f.Keys), "peak_keys": int64(f.PeakKeys),
		"held": int64(f.Held), "peak_held": int64(f.PeakHeld),
		"bytes": int64(f.Bytes), "peak_bytes": int64(f.PeakBytes),
	}
}

func (f *Figures) count(outcomes []Outcome) {
	var allowed, denied int
	for _, o := range outcomes {
		allowed += o.tally(Passed)
		denied += o.tally(Denied)
		if o.Is(OverLimit | DeniedWithRoom | NewPeak) {
			f.OverLimit += o.tally(OverLimit)
			f.DeniedWithRoom += o.tally(DeniedWithRoom)
			f.Peak += o.tally(NewPeak)
		}
	}
	f.Allowed += allowed
	f.Denied += denied
}

func (f *Figures) hold(held algos.Held, keys int) {
	f.Held, f.PeakHeld = held.Items, max(f.PeakHeld, held.Items)
	f.Bytes, f.PeakBytes = held.Bytes, max(f.PeakBytes, held.Bytes)
	f.Keys, f.PeakKeys = keys, max(f.PeakKeys, keys)
}
