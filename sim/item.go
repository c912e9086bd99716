package sim

import (
	"example.com/ratelab/algos"
)

// Op is what an item asks of a lane.
type Op uint8

// The operations.
const (
	Request Op = iota // check, and record if allowed
	Hit               // record without checking
	Allowed           // check without recording
	Count             // how many are in the window
	Value             // a practice problem's next number, held in At
	Finish            // a practice problem's input is complete
)

// String returns the word for op.
func (op Op) String() string {
	return [...]string{"request", "hit", "allowed", "count", "value", "finish"}[op]
}

// Key numbers a stream's keys in the order that they first appear.
type Key int32

// Item is one entry of a stream.
type Item struct {
	At  algos.Time
	Key Key
	Op  Op
}
